/* One enabled signal: a bounded queue, and the thread that delivers it through a sink. */
#pragma once

#include "harness_telemetry.h"

#include "sinks/runner/log.h"
#include "sinks/sink.h"

struct runner_setup {
    const struct sink_type *type;
    struct sink_setup sink;
    const struct sink_options *options;
    struct log *log;
    bool lossless;
};

/* Returns NULL when out of memory or threads. */
struct runner *runner_start(const struct runner_setup *setup);

/* What the feeder has done since it last spoke. It is booked in one step with the units, so that
 * the counters balance at any moment. */
struct progress {
    size_t n_items; /* converted items that it has dealt with */
    size_t n_lost;  /* units that it had no memory to hold */
    size_t n_held;  /* units that wait in it now */
};

/* Takes over the units. In lossless mode it waits for room; otherwise the oldest make way. */
void runner_push(struct runner *runner, const struct unit *units, size_t n_units,
                 struct progress progress);
/* What is queued goes without waiting for a full batch. */
void runner_flush(struct runner *runner);

/* dropped_observer is left to the caller, for whom it returns the sum of n_items. */
uint64_t runner_stats(struct runner *runner, ht_signal_stats *stats);

/* Shutdown, in order. Each step may be repeated, and implies the ones before it. */
enum runner_phase {
    RUNNER_RUNNING,
    RUNNER_CLOSING,   /* one attempt for each batch; nothing waits, and nothing is evicted */
    RUNNER_FED,       /* no more units will come, so the thread ends with the queue */
    RUNNER_ABANDONED, /* what is left is counted as lost, and the counters are closed */
};

void runner_advance(struct runner *runner, enum runner_phase phase);
/* Waits until the thread has ended, or the deadline. */
void runner_wait(struct runner *runner, int64_t deadline);
/* Abandons it. Its memory goes once the thread has ended too. */
void runner_release(struct runner *runner);
