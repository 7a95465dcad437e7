/* The side of a runner that other threads call. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "sinks/runner/private.h"

static void runner_free(void *owner)
{
    struct runner *runner = owner;
    if (runner->sink)
        runner->type->close(runner->sink);
    scrubber_free(runner->scrubber);
    buf_free(&runner->payload);
    free(runner->tickets);
    free(runner->batch);
    log_unref(runner->host.log);
    pthread_cond_destroy(&runner->acknowledgement_ended);
    pthread_cond_destroy(&runner->has_room);
    pthread_cond_destroy(&runner->has_work);
    pthread_mutex_destroy(&runner->lock);
    free(runner);
}

struct runner *runner_start(const struct runner_setup *setup)
{
    struct runner *runner = calloc(1, sizeof *runner);
    if (!runner)
        return NULL;
    runner->type = setup->type;
    runner->queue_size = setup->options->queue_size;
    runner->batch_size = setup->options->batch_size;
    runner->batch_interval = setup->options->batch_interval;
    runner->index = setup->index;
    runner->host = setup->host;
    log_ref(runner->host.log);
    runner_grant_room(runner);
    runner->retry.seed = (unsigned)(clock_wall() ^ getpid() ^ (intptr_t)runner);
    snprintf(runner->counters.name, sizeof runner->counters.name, "%s", runner->type->name);
    pthread_mutex_init(&runner->lock, NULL);
    clock_cond_init(&runner->has_work);
    clock_cond_init(&runner->has_room);
    pthread_cond_init(&runner->acknowledgement_ended, NULL);

    runner->scrubber = scrubber_new(setup->options, SCRUB_REPLIES);
    runner->batch = malloc(runner->batch_size * sizeof *runner->batch);
    bool needs_tickets = runner_is_acknowledged(runner);
    if (needs_tickets)
        runner->tickets = malloc(runner->batch_size * MAX_UNIT_TICKETS * sizeof *runner->tickets);
    runner->sink = runner->type->open(&setup->sink);
    struct thread_job job = {runner->type->name, runner_deliver_all, runner_free, runner};
    if (runner->scrubber && runner->batch && (runner->tickets || !needs_tickets) && runner->sink &&
        thread_start(&runner->thread, job))
        return runner;
    runner_free(runner);
    return NULL;
}

/* A stage releases whole sessions at once, so its units may use the budget that they came from. */
static size_t queue_limit(const struct runner *runner)
{
    if (runner->host.mode != MODE_EVICTING || runner->phase != RUNNER_RUNNING)
        return SIZE_MAX;
    const struct stage_type *stage = runner->type->stage;
    if (!stage || runner->failures.is_outage || runner->queue.length <= runner->queue_size)
        return runner->queue_size;
    size_t spare_units = stage->max_units - MIN_OF(runner->n_held, stage->max_units);
    size_t spare_bytes = stage->max_bytes - MIN_OF(runner->n_held_bytes, stage->max_bytes);
    size_t mean_bytes = runner->queue.n_bytes / runner->queue.length + 1;
    return runner->queue_size + MIN_OF(spare_units, spare_bytes / mean_bytes);
}

static size_t queue_room(const struct runner *runner)
{
    return runner->queue_size - MIN_OF(runner->queue.length, runner->queue_size);
}

void runner_grant_room(struct runner *runner)
{
    uint64_t limit = runner->n_items + queue_room(runner);
    if (runner_is_acknowledged(runner) && limit > runner->item_limit)
        runner->item_limit = limit;
}

uint64_t runner_item_limit(struct runner *runner)
{
    return runner->item_limit;
}

int64_t runner_last_full_at(struct runner *runner)
{
    if (!runner_is_acknowledged(runner))
        return 0;
    pthread_mutex_lock(&runner->lock);
    int64_t time = queue_room(runner) ? runner->last_full_at : clock_now();
    pthread_mutex_unlock(&runner->lock);
    return time;
}

static void release_unlocked(struct runner *runner, const struct unit *units, size_t n_units)
{
    pthread_mutex_unlock(&runner->lock);
    for (size_t i = 0; i < n_units; i++)
        unit_release(&units[i]);
    pthread_mutex_lock(&runner->lock);
}

void runner_evict(struct runner *runner)
{
    for (size_t limit; runner->queue.length > (limit = queue_limit(runner));) {
        struct unit oldest[64];
        size_t n_units = MIN_OF(runner->queue.length - limit, ARRAY_LEN(oldest));
        n_units = queue_pop(&runner->queue, oldest, n_units);
        runner->counters.dropped_queue += n_units;
        release_unlocked(runner, oldest, n_units);
    }
}

void runner_release_encoded(struct runner *runner, size_t max_units)
{
    while (max_units && runner->n_released < runner->n_encoded) {
        struct unit encoded[128];
        size_t n_units =
            MIN_OF(runner->n_encoded - runner->n_released, MIN_OF(max_units, ARRAY_LEN(encoded)));
        memcpy(encoded, runner->batch + runner->n_released, n_units * sizeof *encoded);
        runner->n_released += n_units;
        max_units -= n_units;
        release_unlocked(runner, encoded, n_units);
    }
}

static void send_now(struct runner *runner)
{
    runner->send_at = 0;
    if (runner->queue.length)
        pthread_cond_signal(&runner->has_work);
}

/* A session's spans may be more than the queue holds. They go in when it is empty. */
static void wait_for_room(struct runner *runner, size_t n_units)
{
    while (runner->phase == RUNNER_RUNNING && runner->queue.length &&
           runner->queue.length + n_units > runner->queue_size) {
        if (runner->queue.length < runner->batch_size)
            send_now(runner);
        clock_wait(&runner->has_room, &runner->lock, NEVER);
    }
}

/* Only an attempt can show that the destination is back, and with no work none is made. */
static void forget_expired_failures(struct runner *runner, int64_t now)
{
    if (!runner->queue.length && !runner->n_in_flight && now >= runner->failures.expires_at)
        runner->failures = (struct failures){0};
}

void runner_push(struct runner *runner, const struct unit *units, size_t n_units,
                 struct progress progress)
{
    pthread_mutex_lock(&runner->lock);
    if (runner->host.mode == MODE_LOSSLESS && n_units)
        wait_for_room(runner, n_units);
    bool is_open = runner_acknowledge(runner, progress.tickets, progress.n_tickets);
    bool starts_batch = n_units && !runner->queue.length;
    if (starts_batch) {
        int64_t now = clock_now();
        forget_expired_failures(runner, now);
        runner->send_at = clock_after(now, runner->batch_interval);
    }

    size_t n_queued = 0;
    if (is_open) {
        while (n_queued < n_units && queue_push(&runner->queue, &units[n_queued]))
            n_queued++;
        runner_count_undelivered(runner, &runner->counters, &runner->counters.dropped_queue,
                                 n_units - n_queued + progress.n_lost);
        runner->n_items += progress.n_items;
        runner->n_held = progress.n_held;
        runner->n_held_bytes = progress.n_held_bytes;
        runner_grant_room(runner);
    }
    if (starts_batch || runner->queue.length >= runner->batch_size)
        pthread_cond_signal(&runner->has_work);

    runner_evict(runner);
    runner_release_encoded(runner, 2 * progress.n_items);
    pthread_mutex_unlock(&runner->lock);

    while (n_queued < n_units)
        unit_release(&units[n_queued++]);
}

void runner_count_unconverted(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    if (runner->phase != RUNNER_ABANDONED) {
        runner_count_undelivered(runner, &runner->counters, &runner->counters.dropped_observer, 1);
        runner->n_items++;
        runner_grant_room(runner);
    }
    pthread_mutex_unlock(&runner->lock);
}

void runner_retry_now(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    runner->retries_now = runner_is_acknowledged(runner) && runner->n_in_flight;
    if (runner->retries_now)
        pthread_cond_signal(&runner->has_work);
    pthread_mutex_unlock(&runner->lock);
}

void runner_flush(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    send_now(runner);
    pthread_mutex_unlock(&runner->lock);
}

static uint32_t health(const struct runner *runner, int64_t now)
{
    if (runner->failures.count >= FAILING_AFTER)
        return HT_HEALTH_FAILING;
    return runner->n_in_flight && now > runner->overdue_at ? HT_HEALTH_STALLED : HT_HEALTH_OK;
}

void runner_stats(struct runner *runner, struct offers offers, ht_signal_stats *stats)
{
    int64_t now = clock_now();
    pthread_mutex_lock(&runner->lock);
    forget_expired_failures(runner, now);
    *stats = runner->counters;
    stats->health = health(runner, now);
    stats->dropped_observer += offers.n_dropped;
    /* The offers were read first, so the runner may have seen more. */
    uint64_t n_taken = MAX_OF(offers.n_taken, runner->n_items);
    uint64_t n_in_intake = n_taken - runner->n_items;
    if (runner->phase == RUNNER_ABANDONED) {
        runner_count_undelivered(runner, stats, &stats->dropped_observer, n_in_intake);
    } else {
        stats->queue_length = runner->queue.length;
        stats->pending = runner->queue.length + runner->n_in_flight + runner->n_held;
        if (runner_is_acknowledged(runner)) {
            assert(n_taken <= runner->item_limit);
            stats->room = runner->item_limit - n_taken;
        } else {
            stats->room = queue_room(runner) - MIN_OF(queue_room(runner), n_in_intake);
        }
    }
    pthread_mutex_unlock(&runner->lock);
}

static void abandon(struct runner *runner)
{
    runner->is_abandoning = true;
    while (runner->n_acknowledging)
        pthread_cond_wait(&runner->acknowledgement_ended, &runner->lock);
    pthread_cond_broadcast(&runner->acknowledgement_ended);

    ht_signal_stats *counters = &runner->counters;
    runner_count_undelivered(runner, counters, &counters->failed, runner->n_in_flight);
    runner_count_undelivered(runner, counters, &counters->dropped_queue,
                             runner->queue.length + runner->n_held);
    if (runner->n_in_flight)
        snprintf(counters->last_error, sizeof counters->last_error,
                 "abandoned at the shutdown deadline");
    if (runner->sink && runner->type->interrupt)
        runner->type->interrupt(runner->sink);
}

void runner_advance(struct runner *runner, enum runner_phase phase)
{
    pthread_mutex_lock(&runner->lock);
    if (phase > runner->phase) {
        if (phase == RUNNER_ABANDONED)
            abandon(runner);
        runner->phase = phase;
        pthread_cond_signal(&runner->has_work);
        pthread_cond_signal(&runner->has_room);
    }
    pthread_mutex_unlock(&runner->lock);
}

void runner_wait(struct runner *runner, int64_t deadline)
{
    thread_wait(&runner->thread, deadline);
}

void runner_release(struct runner *runner)
{
    runner_advance(runner, RUNNER_ABANDONED);
    thread_release(&runner->thread);
}
