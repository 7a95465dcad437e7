/* What a runner counts, and what it tells the host about it. */
#include <assert.h>
#include <stdio.h>

#include "sinks/runner/private.h"

enum {
    ERROR_SIZE = sizeof((ht_signal_stats *)0)->last_error
};

/* One terminated line, whatever the destination said. */
static void describe(struct runner *runner, const struct attempt *attempt,
                     char description[ERROR_SIZE])
{
    struct buf detail = {0};
    scrubber_update(runner->scrubber);
    scrub_reply(runner->scrubber, &detail, str_trim(attempt->detail),
                ERROR_SIZE - sizeof attempt->problem - strlen(": "));
    struct str shown = detail.failed ? STR("") : buf_str(&detail);
    snprintf(description, ERROR_SIZE, "%s%s%.*s", attempt->problem, shown.len ? ": " : "",
             STR_ARG(shown));
    buf_free(&detail);
}

/* False when it is kept quiet. */
static bool warn(struct runner *runner, const char *message, const char *kind,
                 const char *description, uint64_t n_lost)
{
    int64_t count = throttle_count(&runner->throttle, kind, clock_now());
    if (count)
        LOG(runner->host.log, HT_LOG_WARN, message, {STR("signal"), str_from(runner->type->name)},
            {STR("error"), str_from(description)}, {STR("count"), LOG_NUMBER(count)},
            {STR("lost"), LOG_NUMBER(n_lost)});
    return count;
}

static uint64_t count_lost(const ht_signal_stats *counters)
{
    return counters->rejected + counters->failed + counters->dropped_queue;
}

void runner_count_undelivered(const struct runner *runner, ht_signal_stats *counters,
                              uint64_t *loss, uint64_t n_units)
{
    *(runner_is_acknowledged(runner) ? &counters->backlog : loss) += n_units;
}

bool runner_acknowledge(struct runner *runner, const uint64_t *tickets, size_t n_tickets)
{
    while (n_tickets && runner->is_abandoning && runner->phase != RUNNER_ABANDONED)
        pthread_cond_wait(&runner->acknowledgement_ended, &runner->lock);
    if (runner->phase == RUNNER_ABANDONED)
        return false;
    if (!n_tickets)
        return true;

    ht_acknowledgement acknowledgement = {sizeof acknowledgement, runner->index, tickets,
                                          n_tickets};
    runner->n_acknowledging++;
    pthread_mutex_unlock(&runner->lock);
    runner->host.acknowledge(runner->host.context, &acknowledgement);
    pthread_mutex_lock(&runner->lock);
    runner->n_acknowledging--;
    pthread_cond_broadcast(&runner->acknowledgement_ended);
    return true;
}

static void count_failure(struct runner *runner, size_t n_units)
{
    assert(n_units <= runner->n_in_flight);
    runner->counters.failed += n_units;
    runner->n_in_flight -= n_units;
}

static void note_failure(struct runner *runner, unsigned n_more, bool is_outage)
{
    runner->failures = (struct failures){
        .count = MIN_OF(runner->failures.count + n_more, FAILING_AFTER),
        .is_outage = is_outage,
        .expires_at = MAX_OF(clock_now(), runner->retry.not_before) + SECOND,
    };
}

static bool has_retried_long(const struct runner *runner)
{
    return runner->failures.is_outage || clock_now() - runner->retry.began_at >= OUTAGE_AFTER;
}

static void count_attempt(struct runner *runner, const struct attempt *attempt, size_t n_units,
                          enum next_step step)
{
    ht_signal_stats *counters = &runner->counters;
    counters->requests_answered += attempt->answered + attempt->was_repeated;
    counters->requests_retryable += attempt->was_repeated;
    if (attempt->result != RESULT_DELIVERED) {
        bool is_retryable = attempt->result == RESULT_RETRY || step != STEP_FINISH;
        counters->requests_retryable += is_retryable;
        counters->requests_permanent += !is_retryable;
        note_failure(runner, 1, attempt->result == RESULT_RETRY && has_retried_long(runner));
        if (step == STEP_FINISH)
            count_failure(runner, n_units);
        if (step == STEP_HALT) {
            counters->backlog += runner->n_in_flight;
            runner->n_in_flight = 0;
        }
        return;
    }
    size_t n_rejected = (size_t)MIN_OF(MAX_OF(attempt->n_rejected, 0), (int64_t)n_units);
    counters->requests_success++;
    counters->rejected += n_rejected;
    counters->exported += n_units - n_rejected;
    counters->last_success_at = clock_wall();
    runner->n_in_flight -= n_units;
    runner->failures = (struct failures){0};
}

void runner_count_attempt(struct runner *runner, const struct attempt *attempt, size_t n_units,
                          enum next_step step)
{
    char description[ERROR_SIZE] = "";
    if (attempt->problem[0])
        describe(runner, attempt, description);

    pthread_mutex_lock(&runner->lock);
    ht_signal_stats *counters = &runner->counters;
    bool is_open =
        runner_acknowledge(runner, runner->tickets, step == STEP_FINISH ? runner->n_tickets : 0);
    if (is_open) {
        count_attempt(runner, attempt, n_units, step);
        if (description[0])
            memcpy(counters->last_error, description, ERROR_SIZE);
        runner_evict(runner);
    }
    uint64_t n_dropped = counters->dropped_queue;
    uint64_t n_lost = count_lost(counters);
    pthread_mutex_unlock(&runner->lock);

    if (!is_open)
        return;
    bool was_logged = false;
    if (attempt->result != RESULT_DELIVERED)
        was_logged = warn(runner, "telemetry export failed", attempt->problem, description, n_lost);
    else if (description[0])
        was_logged =
            warn(runner, "telemetry export partly accepted", attempt->problem, description, n_lost);
    else if (n_dropped > runner->n_dropped_logged)
        was_logged = warn(runner, "telemetry dropped", "queue full", "the queue was full", n_lost);
    if (was_logged)
        runner->n_dropped_logged = n_dropped;
}

void runner_count_expiry(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    bool is_open = runner->phase != RUNNER_ABANDONED;
    if (is_open) {
        assert(!runner_is_acknowledged(runner));
        count_failure(runner, runner->n_in_flight);
        runner->counters.batches_expired++;
        note_failure(runner, FAILING_AFTER, true);
        runner_evict(runner);
    }
    uint64_t n_lost = count_lost(&runner->counters);
    pthread_mutex_unlock(&runner->lock);

    if (is_open)
        warn(runner, "telemetry dropped", "expired", "a batch ran out of time for retries", n_lost);
}
