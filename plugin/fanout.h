/* The enabled signals, as one: whatever is given here goes to each of them. */
#pragma once

#include "plugin/config/config.h"
#include "sinks/runner/runner.h"
#include "sinks/scrub.h"

enum {
    MAX_CHUNK = 64, /* records handed on at once, to spread the cost of each runner's lock */
};

/* A zeroed one has none. */
struct fanout {
    struct signal {
        struct runner *runner;
        const struct stage_type *stage_type; /* NULL when it has no stage, or no longer */
        void *stage;
    } signals[MAX_SIGNALS];
    unsigned count;
};

/* False when out of memory or threads. Those that started are still to be released. */
bool fanout_start(struct fanout *fanout, const struct settings *settings, struct scrubber *scrubber,
                  struct runner_host host);
void fanout_release(struct fanout *fanout);

/* For any thread. */
void fanout_advance(const struct fanout *fanout, enum runner_phase phase);
void fanout_wait(const struct fanout *fanout, int64_t deadline);
void fanout_retry_now(const struct fanout *fanout);

/* Records, each with a reference for each signal in its set. In a set, bit N is signal N. */
struct chunk {
    size_t n;
    struct record *records[MAX_CHUNK];
    uint8_t signals[MAX_CHUNK];
};

/* The rest is for the one thread that feeds them. */
void fanout_take(struct fanout *fanout, const struct chunk *chunk);
void fanout_count_unconverted(struct fanout *fanout, uint8_t signals);
void fanout_exit(struct fanout *fanout, struct str harness);
void fanout_flush(struct fanout *fanout);
/* Does what is due, and returns when to call again. */
int64_t fanout_tick(struct fanout *fanout);
/* Hands on all that stages hold. Nothing may be fed after it. */
void fanout_finish(struct fanout *fanout);
