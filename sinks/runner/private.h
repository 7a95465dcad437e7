/* Shared by the runner's two halves: runner.c, which other threads call, and delivery.c with
 * counters.c, which are its own thread. */
#pragma once

#include "sinks/runner/queue.h"
#include "sinks/runner/retry.h"
#include "sinks/runner/runner.h"
#include "sinks/runner/thread.h"
#include "sinks/runner/throttle.h"
#include "sinks/scrub.h"

/* Since the last success. */
struct failures {
    unsigned count;
    bool is_outage;   /* retries have gone on too long for a blip */
    int64_t stale_at; /* from then on, they say nothing of a runner that has no work */
};

struct runner {
    /* Fixed at the start. */
    const struct sink_type *type;
    size_t queue_size;
    size_t batch_size;
    int64_t batch_interval;
    bool lossless;
    struct log *log;
    struct thread thread;

    /* Never held across I/O, encoding or a callback. */
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_cond_t has_room;
    enum runner_phase phase;
    void *sink; /* NULL once closed */
    struct queue queue;
    int64_t send_at; /* when a partial batch goes */
    size_t n_held;
    size_t n_in_flight;
    size_t n_spent;     /* the first units of the batch, which its thread no longer reads */
    size_t n_released;  /* of those */
    int64_t overdue_at; /* of what is in flight */
    struct failures failures;
    uint64_t n_items;
    ht_signal_stats counters;

    /* The thread's own. */
    struct unit *batch;
    struct frame frame;
    struct buf payload;
    struct retry retry;
    int64_t last_latency;
    struct scrubber *scrubber;
    struct throttle throttle;
    uint64_t n_dropped_told;
};

/* One failure may be a stale connection, and a few seconds of them a restart. */
#define FAILING_AFTER 2
#define OUTAGE_AFTER (10 * SECOND)

/* With the lock held, which it lets go meanwhile: evicts the oldest until the queue fits. */
void runner_shed(struct runner *runner);

/* Likewise: releases units that have been encoded. The thread that made them does most of that,
 * as it brings more: a free on another thread would fight its malloc for the allocator's lock. */
void runner_release_spent(struct runner *runner, size_t max_units);

/* The thread. */
void runner_deliver_all(void *owner);

/* Books one attempt at `n_units`, and warns of what went wrong. */
void runner_count_attempt(struct runner *runner, const struct attempt *attempt, size_t n_units,
                          bool is_last);
/* Books all that is in flight as failed, for want of time. */
void runner_count_expiry(struct runner *runner);
