/* Holds each keyed turn's span until the turn ends. Its children do not wait with it, so an open
 * turn costs little, and many more sessions may have one than sessions.c tracks. */
#pragma once

#include "base/table.h"
#include "sinks/traces/outbox.h"

enum {
    MAX_OPEN_TURNS = 16384
};

/* Zero it, and set the outbox. */
struct turns {
    struct outbox *outbox;
    struct table sessions; /* those with an open turn, the least recently active first */
    size_t n_open;
    size_t n_bytes;
};

bool turns_is_open(const struct turns *turns, const struct record *turn);
/* Takes over a keyed prompt whose span is new, and has been counted in the outbox. */
void turns_open(struct turns *turns, struct record *prompt, int64_t now);
/* Lets any other record keep its session active, and extend, fail or close its turn. Returns
 * whether the turn's span now depends on it, and so will acknowledge it. */
bool turns_note(struct turns *turns, struct record *record, int64_t now);

/* These are as their namesakes in sessions.h, but the second exports one turn. */
void turns_export(struct turns *turns, const struct str *harness);
void turns_export_oldest(struct turns *turns);
int64_t turns_tick(struct turns *turns, int64_t idle_flush, int64_t not_before, int64_t now);
void turns_close(struct turns *turns);
