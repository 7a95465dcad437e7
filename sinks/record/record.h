/* An item as the sinks see it: redacted, capped, valid UTF-8, and never changed again. All
 * signals share one copy, from their own threads. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "harness_telemetry.h"

#include "base/str.h"

/* In bytes, the ellipsis included. */
enum {
    CAP_BODY = 4096,
    CAP_ATTRIBUTE = 1024,
    CAP_TARGET = 512,
    CAP_SPAN_NAME = 256,
    CAP_ATTRIBUTE_NAME = 256,
};

struct trace_id {
    char bytes[16];
};

/* The span within which a session runs, such as a CI job's. */
struct trace_context {
    struct trace_id trace_id;
    uint64_t span_id; /* zero for none */
};

/* What an item said of its session. Items that say the same share one. */
struct session_fields {
    atomic_uint n_refs;
    uint32_t size; /* of its allocation */
    struct trace_id trace_id;
    struct trace_context caller;
    int64_t started_at; /* zero when unknown */
    struct str harness, adapter, id, title, cwd, model;
    char strings[];
};

enum record_type {
    RECORD_TOOL,
    RECORD_TURN,            /* a prompt that opens a turn */
    RECORD_MID_TURN_PROMPT, /* a prompt that was typed during another's turn */
    RECORD_PROMPTLESS_TURN, /* a turn-end that has its turn's span */
    RECORD_COMPACTION,
    RECORD_SUBAGENT,
    RECORD_RESPONSE,
    /* The rest have no span. */
    RECORD_ERROR,
    RECORD_TURN_END,
    RECORD_OTHER_MARK,
    N_RECORD_TYPES
};

/* What only an item of ABI 1.1 has. An ID is zero for none. */
struct record_extension {
    uint64_t ticket;
    uint64_t parent_id;
    uint64_t turn_id; /* a turn's is its own */
    struct trace_id trace_id;
};

/* Half a million of these may wait in sessions, so it is one small allocation. */
struct record {
    atomic_uint n_refs;
    uint8_t type;
    uint8_t n_targets;
    uint8_t n_attributes;
    bool is_error : 1;
    bool has_key : 1;
    bool is_placed : 1; /* keys give its span's parent, and the items round it do not */
    bool is_extended : 1;
    uint64_t id; /* eight bytes of a hash, in their order in memory */
    struct session_fields *session;
    int64_t seq;
    int64_t time;
    int64_t observed_at;
    int64_t span_start;
    int64_t span_end; /* zero when unknown */
    int64_t result_bytes;
    int64_t outside_count;
    /* One if is_extended, else none. The strings follow, each after its length: the name, the
     * text, the action, the targets, and each attribute's name and value. */
    struct record_extension extension[];
};

static inline const struct record_extension *record_extension(const struct record *record)
{
    static const struct record_extension none;
    return record->is_extended ? record->extension : &none;
}

typedef uint16_t record_string_len;

/* In place of a value's length, it says that eight bytes of an integer follow. */
#define RECORD_INTEGER UINT16_MAX

/* Returns the string at the cursor, and moves on to the next. */
static inline struct str record_next_string(const char **cursor)
{
    record_string_len len;
    memcpy(&len, *cursor, sizeof len);
    struct str string = {*cursor + sizeof len, len};
    *cursor = string.data + len;
    return string;
}

enum value_type {
    VALUE_TEXT,
    VALUE_INTEGER,
    VALUE_BOOLEAN,
    VALUE_LIST, /* of `integer` strings, for record_next_string to read from text.data */
};

enum {
    FIELD_NAME_ROOM = 24
};

struct attribute {
    struct str name;
    enum value_type type;
    bool is_built_in; /* its name needs no escaping, and lies in FIELD_NAME_ROOM bytes */
    struct str text;
    int64_t integer;
};

/* A copy of a fixed size needs no call. There must be that much room. Returns the name's end. */
static inline char *copy_built_in_name(char *to, struct str name)
{
    return (char *)memcpy(to, name.data, FIELD_NAME_ROOM) + name.len;
}

/* Returns the host's attribute at the cursor, and moves on to the next. */
static inline struct attribute record_next_attribute(const char **cursor)
{
    struct attribute attribute = {.name = record_next_string(cursor)};
    record_string_len len;
    memcpy(&len, *cursor, sizeof len);
    if (len == RECORD_INTEGER) {
        attribute.type = VALUE_INTEGER;
        memcpy(&attribute.integer, *cursor + sizeof len, sizeof attribute.integer);
        *cursor += sizeof len + sizeof attribute.integer;
    } else {
        attribute.text = record_next_string(cursor);
    }
    return attribute;
}

struct record_strings {
    struct str name; /* of the tool, or the mark's type */
    struct str text; /* the summary, or the note */
    struct str action;
    const char *targets; /* a cursor */
};

static inline struct record_strings record_strings(const struct record *record)
{
    const char *cursor = (const char *)(record->extension + record->is_extended);
    struct str name = record_next_string(&cursor);
    struct str text = record_next_string(&cursor);
    struct str action = record_next_string(&cursor);
    return (struct record_strings){name, text, action, cursor};
}

static inline bool record_has_span(const struct record *record)
{
    return record->type < RECORD_ERROR;
}

static inline bool record_is_turn(const struct record *record)
{
    return record->type == RECORD_TURN || record->type == RECORD_PROMPTLESS_TURN;
}

/* These four give raw bytes. */
static inline struct str trace_id_bytes(const struct trace_id *id)
{
    return (struct str){id->bytes, sizeof id->bytes};
}

static inline struct str session_trace_id(const struct session_fields *session)
{
    return trace_id_bytes(&session->trace_id);
}

/* Of the trace that the record lies in, which need not be its session's. */
static inline struct str record_trace_id(const struct record *record)
{
    return trace_id_bytes(record->is_extended ? &record->extension->trace_id
                                              : &record->session->trace_id);
}

static inline struct str id_bytes(const uint64_t *id)
{
    return (struct str){(const char *)id, sizeof *id};
}

/* A record is written on one core and read, a while later, on another. A loop that asks for the
 * next few ahead of time does not wait for each. */
static inline void record_prefetch(const struct record *record)
{
    const size_t cache_line = 64, usual_size = 448;
    for (size_t offset = 0; offset < usual_size; offset += cache_line)
        __builtin_prefetch((const char *)record + offset);
}

/* A cursor at its first attribute. */
const char *record_attributes(const struct record *record);
/* Of its allocation, without its session's. */
size_t record_size(const struct record *record);
struct str record_body(const struct record *record);

struct severity {
    struct str text;
    int number; /* OTLP's */
};

struct severity record_severity(const struct record *record);

struct session_fields *session_fields_ref(struct session_fields *session);
void session_fields_unref(struct session_fields *session);
struct record *record_ref(struct record *record);
void record_unref(struct record *record);
