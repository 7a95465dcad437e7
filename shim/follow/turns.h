/* Decides which transcript is read next, so that a long read does not hold up a new line. */
#pragma once

#include <sys/queue.h>

#include "tail.h"

#include "base/table.h"
#include "shim/transcript/crush-store.h"

struct queue {
    TAILQ_HEAD(, file) files;
    size_t len;
};

struct file {
    struct table_entry entry; /* by path */
    struct tail tail;
    struct queue *queue; /* NULL while it is at rest */
    TAILQ_ENTRY(file) link;
    int64_t delay; /* a database's, and when it ends */
    int64_t due;
    char path[];
};

struct turns {
    int timer;            /* readable when a turn is due */
    struct queue live;    /* just written; each gets one turn */
    struct queue backlog; /* long reads, one at a time, beside the live ones */
    struct queue delayed;
    struct queue idle;
};

/* On failure the timer is negative, and errno is set. */
void turns_init(struct turns *turns);
void turns_deinit(struct turns *turns);

/* The file was written to. */
void turns_wake(struct turns *turns, struct file *file);
void turns_read_ahead(struct turns *turns, struct file *file);
void turns_leave(struct file *file);

/* Sets the timer for the next turn. True: that is now. */
bool turns_schedule(struct turns *turns);
/* Gives a turn to one live file and one of the backlog, and sets the timer likewise. */
bool turns_take(struct turns *turns, const struct crush_projects *projects);
