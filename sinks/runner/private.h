/* Shared by the runner's files: runner.c, which other threads call, delivery.c, which is its own
 * thread, and counters.c. */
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
    bool is_outage;     /* retries have gone on too long for a restart of the destination */
    int64_t expires_at; /* a runner that has no work forgets them at this time */
};

struct runner {
    /* Fixed at the start. */
    const struct sink_type *type;
    uint32_t index;
    size_t queue_size;
    size_t batch_size;
    int64_t batch_interval;
    struct runner_host host;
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
    size_t n_held_bytes;
    size_t n_in_flight;
    size_t n_encoded;   /* the first units of the batch, which its thread no longer reads */
    size_t n_released;  /* of those */
    int64_t overdue_at; /* valid only while a batch is in flight */
    struct failures failures;
    uint64_t n_items; /* that have reached it, converted or not */
    ht_signal_stats counters;

    /* For acknowledged mode, under the same lock. */
    _Atomic uint64_t item_limit;
    int64_t last_full_at;
    bool retries_now;
    unsigned n_acknowledging; /* threads that are in the host's callback */
    bool is_abandoning;       /* it waits for those, and no other may start */
    pthread_cond_t acknowledgement_ended;

    /* The thread's own. */
    struct unit *batch;
    struct buf payload;
    uint64_t *tickets; /* of the payload; NULL outside acknowledged mode */
    size_t n_tickets;
    struct retry retry;
    bool has_halted; /* it makes no more attempts, and what is left is backlog */
    int64_t last_latency;
    struct scrubber *scrubber;
    struct throttle throttle;
    uint64_t n_dropped_logged;
};

/* One failure may be a stale connection, and a few seconds of them a restart. */
#define FAILING_AFTER 2
#define OUTAGE_AFTER (10 * SECOND)

static inline bool runner_is_acknowledged(const struct runner *runner)
{
    return runner->host.mode == MODE_ACKNOWLEDGED;
}

/* These are called with the lock held. The first three let go of it meanwhile. */

/* Evicts the oldest until the queue fits. */
void runner_evict(struct runner *runner);
/* Releases units that have been encoded. The thread that made them does most of that, as it brings
 * more: a free on another thread would fight its malloc for the allocator's lock. */
void runner_release_encoded(struct runner *runner, size_t max_units);
/* Gives the host the tickets. False if the counters are final, and it was not told. Else the
 * caller must count their units before it lets go of the lock, so that the final stats agree with
 * the acknowledgements. */
bool runner_acknowledge(struct runner *runner, const uint64_t *tickets, size_t n_tickets);
/* Raises the item limit to what the queue now has room for. */
void runner_grant_room(struct runner *runner);
/* Counts units that will not be delivered: as backlog in acknowledged mode, else in `loss`, which
 * is one of `counters`. */
void runner_count_undelivered(const struct runner *runner, ht_signal_stats *counters,
                              uint64_t *loss, uint64_t n_units);

/* The thread. */
void runner_deliver_all(void *owner);

/* What becomes of a payload after an attempt. */
enum next_step {
    STEP_FINISH, /* it is counted by the attempt's result, and acknowledged */
    STEP_RETRY,
    STEP_HALT, /* all that is in flight is backlog */
};

/* Counts one attempt at `n_units`, and warns of what went wrong. */
void runner_count_attempt(struct runner *runner, const struct attempt *attempt, size_t n_units,
                          enum next_step step);
/* Counts all that is in flight as failed, for want of time. */
void runner_count_expiry(struct runner *runner);
