/* One run of `export` or `watch`: the plugin, consent, and what is done between items and within
 * waits. One thread does it all, so whoever waits calls in here. */
#pragma once

#include "deadline.h"
#include "metrics.h"
#include "shim/cli/consent/withheld.h"

struct run {
    const struct options *options;
    struct host host;
    struct consent consent;
    struct withheld withheld;

    struct snapshot snapshot;
    /* Optional: adds to a snapshot what only the command knows. */
    void (*amend)(void *context, struct snapshot *snapshot, bool is_final);
    void *context;
    struct metrics metrics;
    struct deadline deadlines[MAX_SIGNALS];

    uint64_t n_read;
    uint64_t n_taken;
    uint64_t n_lost[MAX_SIGNALS]; /* items that never reached the plugin */
    int64_t first_taken_at;
    bool has_told_of_bad_time;

    int64_t check_at;      /* NEVER while nothing can change, so an idle run never wakes */
    int64_t checks_until;  /* a batch may be on its way until then */
    int64_t grace_ends_at; /* NEVER until a signal asks to stop */
    int64_t waits_until;   /* NEVER until a service is stopping; then it waits for no collector */
    bool has_given_up;
    bool is_cut_short; /* the rest of the input was not read */
    bool has_skipped;  /* some of the input was unreadable */
};

/* Returns an exit status, and has said what went wrong. The run must not move afterwards. Free it
 * either way. */
int run_start(struct run *run, const struct options *options, struct host_mode mode);
/* Shuts the plugin down. */
void run_stop(struct run *run);
/* Prints the closing stats, and returns the exit status. */
int run_report(struct run *run);
void run_free(struct run *run);

/* Whether the item may leave. If so it has its harness's name, until the next call. */
bool run_admit(struct run *run, struct item *item);
/* Counts what the plugin said to an item. */
void run_note_offer(struct run *run, const struct item *item, ht_status status);
/* An output's `error`, with the run for its context. */
void run_error(void *context, const char *path, uint64_t line, const char *message);

/* ---- control.c ------------------------------------------------------------------------------- */

/* Acts on a SIGHUP. That replaces the roster, so no admitted item may be in hand. */
void run_reload(struct run *run);
/* The stats may have changed, so they are to be looked at soon. */
void run_schedule_check(struct run *run);
void run_take_snapshot(struct run *run);
/* A service's input has ended or it has been told to stop, so shutdown_timeout starts to run. */
void run_begin_stopping(struct run *run);

/* Does what is due. False: the run ends here, with work left. */
bool run_carry_on(struct run *run);
/* Waits until `fd` is readable, the deadline, a signal or signals_wake. `fd` may be -1. */
bool run_sleep(struct run *run, int fd, int64_t deadline);
