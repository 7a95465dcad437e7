#include "sinks/record/record.h"

#include <stdlib.h>

const char *record_attributes(const struct record *record)
{
    const char *cursor = record_strings(record).targets;
    for (size_t i = 0; i < record->n_targets; i++)
        record_next_string(&cursor);
    return cursor;
}

size_t record_size(const struct record *record)
{
    const char *cursor = record_attributes(record);
    for (size_t i = 0; i < record->n_attributes; i++)
        record_next_attribute(&cursor);
    return (size_t)(cursor - (const char *)record);
}

struct str record_body(const struct record *record)
{
    struct record_strings strings = record_strings(record);
    return strings.text.len || record->type == RECORD_TOOL ? strings.text : strings.name;
}

/* A failed tool call is the agent at work. ERROR is kept for a failed turn, so that it can page. */
struct severity record_severity(const struct record *record)
{
    if (record->type == RECORD_ERROR)
        return (struct severity){STR("ERROR"), 17};
    if (record->type == RECORD_TOOL && record->is_error)
        return (struct severity){STR("WARN"), 13};
    return (struct severity){STR("INFO"), 9};
}

struct session_fields *session_fields_ref(struct session_fields *session)
{
    atomic_fetch_add(&session->n_refs, 1);
    return session;
}

void session_fields_unref(struct session_fields *session)
{
    if (session && atomic_fetch_sub(&session->n_refs, 1) == 1)
        free(session);
}

struct record *record_ref(struct record *record)
{
    atomic_fetch_add(&record->n_refs, 1);
    return record;
}

void record_unref(struct record *record)
{
    if (record && atomic_fetch_sub(&record->n_refs, 1) == 1) {
        session_fields_unref(record->session);
        free(record);
    }
}
