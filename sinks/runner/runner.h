/* One enabled signal: a bounded queue, and the thread that delivers it through a sink. */
#pragma once

#include "harness_telemetry.h"

#include "sinks/runner/log.h"
#include "sinks/sink.h"

/* What a full queue does. */
enum delivery_mode {
    MODE_EVICTING,
    MODE_LOSSLESS,     /* the feeder waits */
    MODE_ACKNOWLEDGED, /* the feeder is given no more; and no batch is given up */
};

/* The host, as every runner sees it. */
struct runner_host {
    enum delivery_mode mode;
    struct log *log;
    void (*acknowledge)(uintptr_t context, const ht_acknowledgement *acknowledgement);
    uintptr_t context;
};

struct runner_setup {
    const struct sink_type *type;
    struct sink_setup sink;
    const struct sink_options *options;
    struct runner_host host;
    uint32_t index; /* among the enabled signals */
};

/* Returns NULL when out of memory or threads. */
struct runner *runner_start(const struct runner_setup *setup);

/* What the feeder has done since it last spoke. It is counted in one step with the units, so that
 * the counters balance at any moment. */
struct progress {
    size_t n_items; /* converted items that it has dealt with */
    size_t n_lost;  /* units that it had no memory to hold */
    size_t n_held;  /* units that wait in it now */
    size_t n_held_bytes;
    const uint64_t *tickets; /* of items that are nothing to this signal */
    size_t n_tickets;
};

/* Takes over the units. Only in lossless mode does it wait for room. */
void runner_push(struct runner *runner, const struct unit *units, size_t n_units,
                 struct progress progress);
/* Counts an item that there was no memory to convert. */
void runner_count_unconverted(struct runner *runner);
/* What is queued goes without waiting for a full batch. */
void runner_flush(struct runner *runner);
/* In acknowledged mode, ends the wait between two attempts. */
void runner_retry_now(struct runner *runner);

/* In acknowledged mode, how many items may be offered to it in all since the start. The number
 * never falls, so room that a host has once been told of stays its own. Takes no lock. */
uint64_t runner_item_limit(struct runner *runner);
/* In acknowledged mode, the latest time at which the queue was full, and else zero. Until then a
 * session may have looked idle only because the host could not offer its items. */
int64_t runner_last_full_at(struct runner *runner);

/* What the intake has done with the items that were offered to one signal. */
struct offers {
    uint64_t n_taken;
    uint64_t n_dropped;
};

void runner_stats(struct runner *runner, struct offers offers, ht_signal_stats *stats);

/* Shutdown, in order. Each step may be repeated, and implies the ones before it. */
enum runner_phase {
    RUNNER_RUNNING,
    RUNNER_CLOSING,   /* one attempt for each batch; nothing waits, and nothing is evicted */
    RUNNER_FED,       /* no more units will come, so the thread ends with the queue */
    RUNNER_ABANDONED, /* what is left is counted, and the counters are final */
};

/* To abandon it waits for an acknowledgement that is running. None follows. */
void runner_advance(struct runner *runner, enum runner_phase phase);
/* Waits until the thread has ended, or the deadline. */
void runner_wait(struct runner *runner, int64_t deadline);
/* Abandons it. Its memory goes once the thread has ended too. */
void runner_release(struct runner *runner);
