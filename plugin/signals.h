/* The enabled signals, as one: whatever is given here goes to each of them. */
#pragma once

#include "plugin/config/config.h"
#include "sinks/runner/runner.h"
#include "sinks/scrub.h"

enum {
    MAX_SIGNALS = 8,
    MAX_CHUNK = 64, /* records handed on at once, to spread the cost of each runner's lock */
};

/* A zeroed one has none. */
struct signals {
    struct signal {
        struct runner *runner;
        const struct stage_type *stage_type; /* NULL when it has no stage, or no longer */
        void *stage;
    } each[MAX_SIGNALS];
    unsigned count;
};

/* False when out of memory or threads. Those that started are still to be released. */
bool signals_start(struct signals *signals, const struct settings *settings,
                   struct scrubber *scrubber, struct log *log, bool lossless);
void signals_release(struct signals *signals);

/* For any thread. */
void signals_advance(const struct signals *signals, enum runner_phase phase);
void signals_wait(const struct signals *signals, int64_t deadline);

/* The rest is for the one thread that feeds them. Each record has a reference for each signal. */
void signals_take(struct signals *signals, struct record *const *records, size_t n_records);
void signals_exit(struct signals *signals, struct str harness);
void signals_flush(struct signals *signals);
/* Does what is due, and returns when to call again. */
int64_t signals_tick(struct signals *signals);
/* Hands on all that stages hold. Nothing may be fed after it. */
void signals_finish(struct signals *signals);
