/* What a run does besides items: it reloads, publishes the stats, and learns when to stop. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "run.h"
#include "signals.h"

#include "base/clock.h"
#include "shim/cli/print/say.h"

/* How often the stats are looked at while something is pending. */
#define EXPORT_CHECK_INTERVAL (200 * MILLISECOND)
#define SERVICE_CHECK_INTERVAL SECOND
/* By this long after a batch has left its queue, it is delivered or its signal is not healthy. */
#define BATCH_IN_DOUBT (15 * SECOND)
/* A service that is told to stop takes this long at most to read what was already written. */
#define GRACE (250 * MILLISECOND)

void run_reload(struct run *run)
{
    if (!reload_requested || !atomic_exchange(&reload_requested, false))
        return;
    struct str path = buf_str(&run->host.config_path);
    if (host_reload(&run->host)) {
        SAY(HT_LOG_INFO, "configuration reloaded", {"config", path});
        warn_of_configuration(&run->consent);
    } else {
        consent_accept_fault(&run->consent);
        say_line("%s", run->host.error);
        SAY(HT_LOG_ERROR, "reload failed: the earlier consent stays", {"config", path});
    }
}

static void show_progress(const struct run *run)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0))
        return;
    char line[80];
    uint64_t n_pending = 0;
    FOR_EACH_SIGNAL (signal, &run->snapshot)
        n_pending = MAX_OF(n_pending, signal->pending);
    snprintf(line, sizeof line, "%" PRIu64 " items read, %" PRIu64 " withheld, %" PRIu64 " pending",
             run->n_read, run->withheld.total, n_pending + run->snapshot.stats.intake_pending);
    say_progress(line);
}

static void give_up_on_dead_collectors(struct run *run, int64_t now)
{
    FOR_EACH_SIGNAL (signal, &run->snapshot) {
        struct deadline *deadline = &run->deadlines[signal - run->snapshot.signals];
        const struct setting *endpoint = host_endpoint(&run->host, signal->name);
        const char *why = deadline_passed(deadline, signal, run->first_taken_at, now);
        if (!why || !endpoint)
            continue;
        SAY(HT_LOG_ERROR, why, {"signal", str_from(signal->name)},
            {"endpoint", str_from(endpoint->value)},
            {"endpoint_source", str_from(endpoint->source)},
            {"error", str_from(signal->last_error)});
        run->has_given_up = true;
    }
}

void run_schedule_check(struct run *run)
{
    if (run->check_at != NEVER || (run->options->live && !run->metrics.path && !run->amend))
        return;
    int64_t now = clock_now();
    run->check_at = now + (run->options->live ? SERVICE_CHECK_INTERVAL : EXPORT_CHECK_INTERVAL);
    run->checks_until = now + BATCH_IN_DOUBT;
}

/* A turn's span may wait for minutes, during which nothing changes. `watch` is woken when it goes.
 */
static bool may_change(const struct run *run, int64_t now)
{
    bool is_moving = !run->amend || run->snapshot.stats.intake_pending;
    FOR_EACH_SIGNAL (signal, &run->snapshot)
        is_moving |= signal->queue_length || signal->health != HT_HEALTH_OK;
    return !snapshot_is_drained(&run->snapshot, false) && (is_moving || now < run->checks_until);
}

static void check(struct run *run, int64_t now)
{
    run_take_snapshot(run);
    metrics_update(&run->metrics, &run->snapshot);
    if (!run->options->live) {
        show_progress(run);
        give_up_on_dead_collectors(run, now);
    }
    int64_t checks_until = run->checks_until;
    run->check_at = NEVER;
    if (may_change(run, now) || run->metrics.failing)
        run_schedule_check(run);
    if (!may_change(run, NEVER))
        run->checks_until = checks_until;
}

/* The last fifth of the time is kept for what has not been offered, and for the plugin's flush. */
void run_begin_stopping(struct run *run)
{
    if (run->waits_until != NEVER)
        return;
    host_offer(&run->host, &(ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_STOPPING});
    host_stats(&run->host, &run->snapshot);
    int64_t time_left =
        run->host.plugin->abi_minor ? run->snapshot.stats.shutdown_time_left : 4 * GRACE;
    run->waits_until = MIN_OF(clock_after(clock_now(), time_left - time_left / 5), NEVER - 1);
}

bool run_carry_on(struct run *run)
{
    if (run->has_given_up)
        return false;
    int64_t now = clock_now();
    if (now >= run->check_at)
        check(run, now);
    if (stop_requested && run->grace_ends_at == NEVER) {
        run->grace_ends_at = run->options->live ? now + GRACE : now;
        if (run->options->live)
            run_begin_stopping(run);
    }
    return !run->has_given_up && now < run->grace_ends_at;
}

bool run_sleep(struct run *run, int fd, int64_t deadline)
{
    return signals_wait(fd, stop_requested ? 0 : MIN_OF(deadline, run->check_at));
}
