/* Holds each session's items until its spans are due, since a span's parent and end may depend on
 * the items round it. */
#pragma once

#include "base/clock.h"
#include "base/table.h"
#include "sinks/traces/outbox.h"

#define FORGET_AFTER (24 * HOUR)

enum {
    MAX_SESSIONS = 256
};

/* Zero it, and set the outbox. */
struct sessions {
    struct outbox *outbox;
    struct table traces; /* the least recently active first */
    size_t n_bytes;
};

/* Starts to fetch what taking this unplaced record will read. */
void sessions_prefetch(const struct sessions *sessions, const struct record *record);
/* Takes over a record that is not placed, and counts it in the outbox. */
void sessions_take_unplaced(struct sessions *sessions, struct record *record, int64_t now);
/* Takes over a placed record, already counted, whose span is new and has no end. */
void sessions_take_unended(struct sessions *sessions, struct record *record, int64_t now);
/* Notes any other placed record, since it can still end or parent a span that waits here. */
void sessions_note(struct sessions *sessions, struct record *record, int64_t now);

/* Exports one harness's sessions, or with NULL all. */
void sessions_export(struct sessions *sessions, const struct str *harness);
/* Exports the least recently active session that holds anything. */
void sessions_export_oldest(struct sessions *sessions);
/* Exports and forgets what is due, taking no session for idle since before `not_before`. Returns
 * when to call again. */
int64_t sessions_tick(struct sessions *sessions, int64_t idle_flush, int64_t not_before,
                      int64_t now);
/* Exports and forgets all. */
void sessions_close(struct sessions *sessions);
