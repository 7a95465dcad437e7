/* The side of a runner that other threads call. */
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
    buf_free(&runner->frame.head);
    free(runner->batch);
    log_unref(runner->log);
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
    runner->lossless = setup->lossless;
    runner->log = log_ref(setup->log);
    runner->retry.seed = (unsigned)(clock_wall() ^ getpid() ^ (intptr_t)runner);
    snprintf(runner->counters.name, sizeof runner->counters.name, "%s", runner->type->name);
    pthread_mutex_init(&runner->lock, NULL);
    clock_cond_init(&runner->has_work);
    clock_cond_init(&runner->has_room);

    runner->scrubber = scrubber_new(setup->options, SCRUB_REPLIES);
    runner->batch = malloc(runner->batch_size * sizeof *runner->batch);
    runner->sink = runner->type->open(&setup->sink, &runner->frame);
    struct thread_job job = {runner->type->name, runner_deliver_all, runner_free, runner};
    if (runner->scrubber && runner->batch && runner->sink && !runner->frame.head.failed &&
        thread_start(&runner->thread, job))
        return runner;
    runner_free(runner);
    return NULL;
}

/* A stage releases whole sessions at once, so its units may use the budget that they came from. */
static size_t queue_limit(const struct runner *runner)
{
    if (runner->lossless || runner->phase != RUNNER_RUNNING)
        return SIZE_MAX;
    const struct stage_type *stage = runner->type->stage;
    if (!stage || runner->failures.is_outage)
        return runner->queue_size;
    return runner->queue_size + stage->budget - MIN_OF(runner->n_held, stage->budget);
}

static void release_unlocked(struct runner *runner, const struct unit *units, size_t n_units)
{
    pthread_mutex_unlock(&runner->lock);
    for (size_t i = 0; i < n_units; i++)
        unit_release(&units[i]);
    pthread_mutex_lock(&runner->lock);
}

void runner_shed(struct runner *runner)
{
    for (size_t limit; runner->queue.length > (limit = queue_limit(runner));) {
        struct unit oldest[64];
        size_t n_units = MIN_OF(runner->queue.length - limit, ARRAY_LEN(oldest));
        n_units = queue_pop(&runner->queue, oldest, n_units);
        runner->counters.dropped_queue += n_units;
        release_unlocked(runner, oldest, n_units);
    }
}

void runner_release_spent(struct runner *runner, size_t max_units)
{
    while (max_units && runner->n_released < runner->n_spent) {
        struct unit spent[128];
        size_t n_units =
            MIN_OF(runner->n_spent - runner->n_released, MIN_OF(max_units, ARRAY_LEN(spent)));
        memcpy(spent, runner->batch + runner->n_released, n_units * sizeof *spent);
        runner->n_released += n_units;
        max_units -= n_units;
        release_unlocked(runner, spent, n_units);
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
static void forget_stale_failures(struct runner *runner, int64_t now)
{
    if (!runner->queue.length && !runner->n_in_flight && now >= runner->failures.stale_at)
        runner->failures = (struct failures){0};
}

void runner_push(struct runner *runner, const struct unit *units, size_t n_units,
                 struct progress progress)
{
    pthread_mutex_lock(&runner->lock);
    if (runner->lossless && n_units)
        wait_for_room(runner, n_units);
    bool starts_batch = n_units && !runner->queue.length;
    if (starts_batch) {
        int64_t now = clock_now();
        forget_stale_failures(runner, now);
        runner->send_at = clock_after(now, runner->batch_interval);
    }

    size_t n_queued = 0;
    if (runner->phase != RUNNER_ABANDONED) {
        while (n_queued < n_units && queue_push(&runner->queue, &units[n_queued]))
            n_queued++;
        runner->counters.dropped_queue += n_units - n_queued + progress.n_lost;
        runner->n_items += progress.n_items;
        runner->n_held = progress.n_held;
    }
    if (starts_batch || runner->queue.length >= runner->batch_size)
        pthread_cond_signal(&runner->has_work);

    runner_shed(runner);
    runner_release_spent(runner, 2 * progress.n_items);
    pthread_mutex_unlock(&runner->lock);

    while (n_queued < n_units)
        unit_release(&units[n_queued++]);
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

uint64_t runner_stats(struct runner *runner, ht_signal_stats *stats)
{
    int64_t now = clock_now();
    pthread_mutex_lock(&runner->lock);
    forget_stale_failures(runner, now);
    *stats = runner->counters;
    stats->health = health(runner, now);
    if (runner->phase != RUNNER_ABANDONED) {
        stats->queue_length = runner->queue.length;
        stats->pending = runner->queue.length + runner->n_in_flight + runner->n_held;
        stats->room = runner->queue_size - MIN_OF(runner->queue.length, runner->queue_size);
    }
    uint64_t n_items = runner->n_items;
    pthread_mutex_unlock(&runner->lock);
    return n_items;
}

void runner_advance(struct runner *runner, enum runner_phase phase)
{
    pthread_mutex_lock(&runner->lock);
    if (phase > runner->phase) {
        runner->phase = phase;
        if (phase == RUNNER_ABANDONED) {
            runner->counters.failed += runner->n_in_flight;
            runner->counters.dropped_queue += runner->queue.length + runner->n_held;
            if (runner->n_in_flight)
                snprintf(runner->counters.last_error, sizeof runner->counters.last_error,
                         "abandoned at the shutdown deadline");
            if (runner->sink && runner->type->interrupt)
                runner->type->interrupt(runner->sink);
        }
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
