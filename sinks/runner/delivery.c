/* A runner's thread: takes a batch, encodes it, and tries until it is delivered or given up. */
#include <assert.h>

#include "sinks/runner/private.h"

/* A payload is overdue after this long, or after this many times what the last one took. */
#define OVERDUE_AFTER (2 * SECOND)
#define OVERDUE_FACTOR 4

enum {
    PREFETCH_AHEAD = 3 /* units */
};

static int64_t overdue_after(const struct runner *runner, int64_t now)
{
    return now + MAX_OF(OVERDUE_AFTER, OVERDUE_FACTOR * runner->last_latency);
}

/* With the lock held. */
static int64_t next_batch_at(const struct runner *runner)
{
    if (runner->phase >= RUNNER_FED)
        return 0;
    if (!runner->queue.length || runner->has_halted)
        return NEVER;
    int64_t ready_at = runner->queue.length >= runner->batch_size ? 0 : runner->send_at;
    return runner->phase == RUNNER_CLOSING ? 0 : MAX_OF(ready_at, runner->retry.not_before);
}

/* Waits for a batch. Returns its size, or zero when the thread is to end. */
static size_t take_batch(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    int64_t now;
    while ((now = clock_now()) < next_batch_at(runner))
        clock_wait(&runner->has_work, &runner->lock, next_batch_at(runner));
    runner_release_encoded(runner, SIZE_MAX);
    runner->n_encoded = runner->n_released = 0;

    size_t n_units = 0;
    if (runner->phase != RUNNER_ABANDONED && !runner->has_halted) {
        assert(runner->n_in_flight == 0);
        if (runner->queue.length >= runner->queue_size)
            runner->last_full_at = now;
        n_units = queue_pop(&runner->queue, runner->batch, runner->batch_size);
        runner_grant_room(runner);
    }
    runner->n_in_flight = n_units;
    runner->overdue_at = overdue_after(runner, now);
    pthread_cond_signal(&runner->has_room);
    pthread_mutex_unlock(&runner->lock);
    return n_units;
}

/* Returns how many of the units fit in one payload: at least one. */
static size_t encode(struct runner *runner, const struct unit *units, size_t n_units)
{
    const struct sink_type *type = runner->type;
    struct buf *payload = &runner->payload;
    buf_clear(payload);
    runner->n_tickets = 0;
    if (type->start)
        type->start(runner->sink, payload);

    size_t n_fitting = 0;
    for (; n_fitting < n_units; n_fitting++) {
        if (n_fitting + PREFETCH_AHEAD < n_units)
            record_prefetch(units[n_fitting + PREFETCH_AHEAD].record);
        size_t len_before = payload->len;
        type->encode(runner->sink, payload, &units[n_fitting]);
        if (n_fitting && payload->len + MAX_FINISH >= PAYLOAD_LIMIT) {
            payload->len = len_before;
            break;
        }
        if (runner->tickets)
            runner->n_tickets +=
                unit_tickets(&units[n_fitting], runner->tickets + runner->n_tickets);
    }
    if (type->finish)
        type->finish(runner->sink, payload);
    return n_fitting;
}

static void mark_encoded(struct runner *runner, size_t n_units)
{
    pthread_mutex_lock(&runner->lock);
    runner->n_encoded = n_units;
    pthread_mutex_unlock(&runner->lock);
}

/* Shutdown cuts the wait short, and so does runner_retry_now. */
static enum runner_phase wait_for_attempt(struct runner *runner)
{
    int64_t *time = &runner->retry.not_before;
    pthread_mutex_lock(&runner->lock);
    while (runner->phase == RUNNER_RUNNING && !runner->retries_now && clock_now() < *time)
        clock_wait(&runner->has_work, &runner->lock, *time);
    if (runner->retries_now)
        *time = 0;
    runner->retries_now = false;
    enum runner_phase phase = runner->phase;
    pthread_mutex_unlock(&runner->lock);
    return phase;
}

static struct attempt attempt_once(struct runner *runner, int64_t now)
{
    if (runner->payload.failed)
        return (struct attempt){.result = RESULT_MENDABLE, .problem = "out of memory"};
    struct attempt attempt = {0};
    runner->type->deliver(runner->sink, buf_str(&runner->payload), runner->retry.give_up_at - now,
                          &attempt);
    if (attempt.result == RESULT_DELIVERED) {
        int64_t end = clock_now();
        runner->last_latency = end - now;
        pthread_mutex_lock(&runner->lock);
        runner->overdue_at = overdue_after(runner, end);
        pthread_mutex_unlock(&runner->lock);
    }
    return attempt;
}

static enum next_step step_after(const struct runner *runner, enum result result,
                                 enum runner_phase phase)
{
    if (runner_is_acknowledged(runner) && (result == RESULT_RETRY || result == RESULT_MENDABLE))
        return phase == RUNNER_RUNNING ? STEP_RETRY : STEP_HALT;
    return result == RESULT_RETRY && phase == RUNNER_RUNNING ? STEP_RETRY : STEP_FINISH;
}

/* Delivers the batch's units from `first` on, as far as they fit in one payload. Returns where the
 * next payload starts, which is `end` when the rest of the batch has been given up. */
static size_t deliver_payload(struct runner *runner, size_t first, size_t end)
{
    struct retry *retry = &runner->retry;
    retry_begin(retry, clock_now(), runner_is_acknowledged(runner) ? NEVER : RETRY_TIME_LIMIT);
    for (size_t n_units = 0;;) {
        if (!n_units || runner->payload.failed) {
            n_units = encode(runner, runner->batch + first, end - first);
            if (!runner->payload.failed)
                mark_encoded(runner, first + n_units);
        }
        enum runner_phase phase = wait_for_attempt(runner);
        int64_t now = clock_now();
        if (phase == RUNNER_ABANDONED || now >= retry->give_up_at)
            break;

        struct attempt attempt = attempt_once(runner, now);
        enum next_step step = step_after(runner, attempt.result, phase);
        bool in_time =
            step != STEP_RETRY || retry_schedule(retry, attempt.retry_after, clock_now());
        runner_count_attempt(runner, &attempt, n_units, step);
        runner->has_halted = step == STEP_HALT;
        if (step != STEP_RETRY)
            return runner->has_halted ? end : first + n_units;
        if (!in_time)
            break;
    }
    runner_count_expiry(runner);
    return end;
}

void runner_deliver_all(void *owner)
{
    struct runner *runner = owner;
    for (size_t n_units; (n_units = take_batch(runner));) {
        for (size_t n_done = 0; n_done < n_units;)
            n_done = deliver_payload(runner, n_done, n_units);
        mark_encoded(runner, n_units);
    }

    /* Closing may block or raise SIGPIPE, and freeing takes time: neither is for the host. */
    pthread_mutex_lock(&runner->lock);
    struct queue undelivered = runner->queue;
    runner->queue = (struct queue){0};
    if (runner->phase != RUNNER_ABANDONED) {
        assert(runner->has_halted || !undelivered.length);
        runner->counters.backlog += undelivered.length;
    }
    void *sink = runner->sink;
    runner->sink = NULL;
    pthread_mutex_unlock(&runner->lock);
    runner->type->close(sink);
    for (struct unit unit; queue_pop(&undelivered, &unit, 1);)
        unit_release(&unit);
}
