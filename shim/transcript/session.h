/* What every reader keeps of one session, and its way out to the output. */
#pragma once

#include "describe.h"
#include "parser.h"
#include "transcript.h"

#include "base/table.h"
#include "shim/abi-str.h"

/* What the sessions of one input share. */
struct source {
    struct transcript_output output;
    const char *name; /* for errors */
    struct buf path;  /* absolute; empty for a stream */
    uint64_t line;
    bool stopped; /* nothing more is wanted */
    struct parser parser;
    struct description description;
    struct buf scratch;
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

    int64_t seq;          /* of the next tool call */
    struct table calls;   /* those that await their result, oldest first */
    struct str timestamp; /* of the record being read, and borrowed from it */
    int64_t time;         /* of the last record that had one */
};

/* Leaves the session empty, and still on its source. Open calls are forgotten. */
void session_clear(struct session *session);
/* Sets the key that the agent's name and the transcript's path give. */
void session_derive_key(struct session *session, struct str path);
/* The same for one of several sessions in a file, which their IDs tell apart. */
void session_derive_shared_key(struct session *session);
/* What follows happened in this folder, or in an unknown one if it is empty. Consent goes by the
 * folder, so the open calls and the title stay behind. */
void session_move(struct session *session, struct str cwd);
/* Dates the items that follow. Without a valid time they take that of an earlier record. */
void session_set_timestamp(struct session *session, struct str timestamp);

/* An item of this kind, at the session's present seq and time. */
ht_item session_item(const struct session *session, uint32_t kind);
/* Adds the session's fields to an item, and hands it to the output. */
void session_emit(struct session *session, ht_item *item);
void session_mark(struct session *session, struct str type, struct str note);
/* Marks a provider error as "CODE (STATUS): TEXT", less what is absent. */
void session_mark_error(struct session *session, struct str code, int64_t status, struct str text);

#define MARK_PROMPT STR("user-message")
#define MARK_SUBAGENT STR("subagent")
#define MARK_COMPACTION STR("compaction")
#define MARK_ABORTED STR("turn-aborted")

/* For a field whose first value stands. */
static inline void set_once(struct buf *field, struct str value)
{
    if (!field->len)
        buf_set(field, value);
}
