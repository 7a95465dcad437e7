#include "sinks/record/record.h"

#include <stdlib.h>

struct str record_body(const struct record *record)
{
    struct record_strings strings = record_strings(record);
    return strings.text.len || record->type == RECORD_TOOL ? strings.text : strings.name;
}

/* A failed tool call is the agent at work. ERROR is kept for a failed turn, so that it can page. */
struct severity record_severity(const struct record *record)
{
    if (record->type == RECORD_ERROR)
        return (struct severity){STR("ERROR"), STR("17")};
    if (record->is_error)
        return (struct severity){STR("WARN"), STR("13")};
    return (struct severity){STR("INFO"), STR("9")};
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
