/* An item as the sinks see it: redacted, capped, valid UTF-8, and never changed again. All
 * signals share one copy, from their own threads. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/str.h"

/* In bytes, the ellipsis included. */
enum {
    CAP_BODY = 4096,
    CAP_ATTRIBUTE = 1024,
    CAP_TARGET = 512,
    CAP_SPAN_NAME = 256,
};

enum {
    TRACE_ID_DIGITS = 32
};

/* What an item said of its session. Items that say the same share one. */
struct session_fields {
    atomic_uint n_refs;
    char trace_id[TRACE_ID_DIGITS];
    int64_t started_at; /* zero when unknown */
    struct str harness, adapter, id, title, cwd, model;
    char strings[];
};

enum record_type {
    RECORD_TOOL,
    RECORD_TURN, /* a user-message mark */
    RECORD_COMPACTION,
    RECORD_SUBAGENT,
    RECORD_ERROR,
    RECORD_OTHER_MARK,
};

/* Half a million of these may wait in sessions, so it is one small allocation. */
struct record {
    atomic_uint n_refs;
    uint8_t type;
    bool is_error;
    uint8_t n_targets;
    uint64_t id; /* eight bytes of a hash, in their order in memory */
    struct session_fields *session;
    int64_t seq;
    int64_t time;
    int64_t observed_at;
    int64_t span_start;
    int64_t span_end; /* zero when unknown */
    int64_t result_bytes;
    int64_t outside_count;
    char strings[]; /* name, text, action, then the targets, each after its length */
};

typedef uint16_t record_string_len;

/* Returns the string at the cursor, and moves on to the next. */
static inline struct str record_next_string(const char **cursor)
{
    record_string_len len;
    memcpy(&len, *cursor, sizeof len);
    struct str string = {*cursor + sizeof len, len};
    *cursor = string.data + len;
    return string;
}

struct record_strings {
    struct str name; /* of the tool, or the mark's type */
    struct str text; /* the summary, or the note */
    struct str action;
    const char *targets; /* a cursor */
};

static inline struct record_strings record_strings(const struct record *record)
{
    const char *cursor = record->strings;
    struct str name = record_next_string(&cursor);
    struct str text = record_next_string(&cursor);
    struct str action = record_next_string(&cursor);
    return (struct record_strings){name, text, action, cursor};
}

static inline bool record_has_span(const struct record *record)
{
    return record->type != RECORD_ERROR && record->type != RECORD_OTHER_MARK;
}

static inline struct str record_trace_id(const struct record *record)
{
    return (struct str){record->session->trace_id, TRACE_ID_DIGITS};
}

struct str record_body(const struct record *record);

struct severity {
    struct str text;
    struct str number; /* OTLP's */
};

struct severity record_severity(const struct record *record);

struct session_fields *session_fields_ref(struct session_fields *session);
void session_fields_unref(struct session_fields *session);
struct record *record_ref(struct record *record);
void record_unref(struct record *record);
