/* What every reader keeps of one session, and its way out to the output. */
#pragma once

#include "parser.h"
#include "transcript.h"

/* What the sessions of one input share. */
struct source {
    struct transcript_output output;
    const char *name; /* for errors */
    uint64_t line;
    bool stopped; /* the output wants no more */
    struct parser parser;
};

void source_free(struct source *source);
/* Reports a fault at the current line. */
__attribute__((format(printf, 2, 3))) void source_error(struct source *source, const char *format,
                                                        ...);

struct session {
    struct source *source;
    struct buf harness;
    struct buf agent;
    struct buf key;
    struct buf id;
    struct buf title;
    struct buf cwd;
    struct buf model;
    int64_t started_at;
};

/* Leaves the session empty, and still on its source. */
void session_clear(struct session *session);
/* Sets the key that the agent's name and the transcript's path give. */
void session_derive_key(struct session *session, struct str path);
/* Adds the session's fields to an item, and hands it to the output. */
void session_emit(struct session *session, ht_item *item);

static inline void field_set(struct buf *field, struct str value)
{
    buf_clear(field);
    buf_put(field, value);
}

static inline ht_str to_abi(struct str s)
{
    return (ht_str){s.data, s.len};
}
