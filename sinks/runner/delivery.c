/* A runner's thread: takes a batch, encodes it, and tries until it is delivered or given up. */
#include "sinks/runner/private.h"

/* A payload is overdue after this long, or after this many times what the last one took. */
#define OVERDUE_AFTER (2 * SECOND)
#define OVERDUE_FACTOR 4

static int64_t overdue_after(const struct runner *runner, int64_t now)
{
    return now + MAX_OF(OVERDUE_AFTER, OVERDUE_FACTOR * runner->last_latency);
}

/* With the lock held. */
static int64_t next_batch_at(const struct runner *runner)
{
    if (runner->phase >= RUNNER_FED)
        return 0;
    if (!runner->queue.length)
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
    runner_release_spent(runner, SIZE_MAX);
    runner->n_spent = runner->n_released = 0;

    size_t n_units = 0;
    if (runner->phase != RUNNER_ABANDONED)
        n_units = queue_pop(&runner->queue, runner->batch, runner->batch_size);
    runner->n_in_flight = n_units;
    runner->overdue_at = overdue_after(runner, now);
    pthread_cond_signal(&runner->has_room);
    pthread_mutex_unlock(&runner->lock);
    return n_units;
}

/* Returns how many of the units fit in one payload: at least one. */
static size_t encode(struct runner *runner, const struct unit *units, size_t n_units)
{
    const struct frame *frame = &runner->frame;
    struct buf *payload = &runner->payload;
    buf_clear(payload);
    buf_put(payload, buf_str(&frame->head));

    size_t n_encoded = 0;
    for (; n_encoded < n_units; n_encoded++) {
        size_t len_before = payload->len;
        if (n_encoded)
            buf_put(payload, frame->separator);
        runner->type->encode(runner->sink, payload, &units[n_encoded]);
        if (n_encoded && payload->len + frame->tail.len >= PAYLOAD_LIMIT) {
            payload->len = len_before;
            break;
        }
    }
    buf_put(payload, frame->tail);
    return n_encoded;
}

/* Shutdown cuts the wait short. */
static enum runner_phase wait_until(struct runner *runner, int64_t time)
{
    pthread_mutex_lock(&runner->lock);
    while (runner->phase == RUNNER_RUNNING && clock_now() < time)
        clock_wait(&runner->has_work, &runner->lock, time);
    enum runner_phase phase = runner->phase;
    pthread_mutex_unlock(&runner->lock);
    return phase;
}

static struct attempt attempt_once(struct runner *runner, int64_t now)
{
    if (runner->payload.failed)
        return (struct attempt){.result = RESULT_FAILED, .problem = "out of memory"};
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

/* False when the rest of the batch is to be given up with it. */
static bool deliver_payload(struct runner *runner, size_t n_units)
{
    struct retry *retry = &runner->retry;
    retry_begin(retry, clock_now());
    for (;;) {
        enum runner_phase phase = wait_until(runner, retry->not_before);
        int64_t now = clock_now();
        if (phase == RUNNER_ABANDONED || now >= retry->give_up_at)
            return false;

        struct attempt attempt = attempt_once(runner, now);
        bool is_last = attempt.result != RESULT_RETRY || phase != RUNNER_RUNNING;
        bool in_time = is_last || retry_schedule(retry, attempt.retry_after, clock_now());
        runner_count_attempt(runner, &attempt, n_units, is_last);
        if (is_last || !in_time)
            return in_time;
    }
}

static void mark_spent(struct runner *runner, size_t n_units)
{
    pthread_mutex_lock(&runner->lock);
    runner->n_spent = n_units;
    pthread_mutex_unlock(&runner->lock);
}

static void deliver_batch(struct runner *runner, size_t n_units)
{
    size_t n_done = 0;
    bool in_time = true;
    while (in_time && n_done < n_units) {
        size_t n_encoded = encode(runner, runner->batch + n_done, n_units - n_done);
        n_done += n_encoded;
        mark_spent(runner, n_done);
        in_time = deliver_payload(runner, n_encoded);
        if (!in_time)
            runner_count_expiry(runner);
    }
    if (n_done < n_units)
        mark_spent(runner, n_units);
}

void runner_deliver_all(void *owner)
{
    struct runner *runner = owner;
    for (size_t n_units; (n_units = take_batch(runner));)
        deliver_batch(runner, n_units);

    /* Closing may block or raise SIGPIPE, and freeing takes time: neither is for the host. */
    pthread_mutex_lock(&runner->lock);
    struct queue undelivered = runner->queue;
    runner->queue = (struct queue){0};
    void *sink = runner->sink;
    runner->sink = NULL;
    pthread_mutex_unlock(&runner->lock);
    runner->type->close(sink);
    for (struct unit unit; queue_pop(&undelivered, &unit, 1);)
        unit_release(&unit);
}
