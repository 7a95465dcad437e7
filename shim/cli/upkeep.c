#include "upkeep.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "say.h"
#include "signals.h"

/* How often the stats are looked at while something is pending. */
#define EXPORT_CHECK_INTERVAL (200 * MILLISECOND)
#define SERVICE_CHECK_INTERVAL SECOND
/* A service that is told to stop takes this long at most to read what was already written. */
#define GRACE (250 * MILLISECOND)

static bool is_watched_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

void upkeep_init(struct upkeep *upkeep, struct host *host, const struct options *options)
{
    *upkeep = (struct upkeep){
        .host = host,
        .is_service = options->live,
        .shows_progress = !options->live && is_watched_terminal(),
        .metrics.path = options->metrics_file,
        .check_at = NEVER,
        .grace_ends_at = NEVER,
    };
}

void upkeep_deinit(struct upkeep *upkeep)
{
    metrics_deinit(&upkeep->metrics);
}

void upkeep_reload(struct upkeep *upkeep)
{
    if (!reload_requested || !atomic_exchange(&reload_requested, false))
        return;
    struct str path = buf_str(&upkeep->host->config_path);
    if (host_reload(upkeep->host)) {
        SAY(HT_LOG_INFO, "configuration reloaded", {"config", path});
    } else {
        say_line("%s", upkeep->host->error);
        SAY(HT_LOG_ERROR, "reload failed: the earlier consent stays", {"config", path});
    }
}

static void show_progress(const struct upkeep *upkeep)
{
    char line[80];
    uint64_t n_pending = 0;
    FOR_EACH_SIGNAL (signal, &upkeep->snapshot)
        n_pending = MAX_OF(n_pending, signal->pending);
    snprintf(line, sizeof line, "%" PRIu64 " items read, %" PRIu64 " withheld, %" PRIu64 " pending",
             upkeep->n_read, upkeep->n_read - upkeep->n_taken,
             n_pending + upkeep->snapshot.stats.intake_pending);
    say_progress(line);
}

static void give_up_on_dead_collectors(struct upkeep *upkeep, int64_t now)
{
    FOR_EACH_SIGNAL (signal, &upkeep->snapshot) {
        struct patience *patience = &upkeep->patience[signal - upkeep->snapshot.signals];
        const struct setting *endpoint = host_endpoint(upkeep->host, signal->name);
        const char *why = patience_lost(patience, signal, upkeep->first_taken_at, now);
        if (!why || !endpoint)
            continue;
        SAY(HT_LOG_ERROR, why, {"signal", str_from(signal->name)},
            {"endpoint", str_from(endpoint->value)},
            {"endpoint_source", str_from(endpoint->source)},
            {"error", str_from(signal->last_error)});
        upkeep->gave_up = true;
    }
}

void upkeep_schedule(struct upkeep *upkeep)
{
    if (upkeep->check_at != NEVER)
        return;
    if (!upkeep->is_service)
        upkeep->check_at = clock_now() + EXPORT_CHECK_INTERVAL;
    else if (upkeep->metrics.path)
        upkeep->check_at = clock_now() + SERVICE_CHECK_INTERVAL;
}

static void check(struct upkeep *upkeep, int64_t now)
{
    host_stats(upkeep->host, &upkeep->snapshot);
    metrics_update(&upkeep->metrics, &upkeep->snapshot);
    if (upkeep->shows_progress)
        show_progress(upkeep);
    if (!upkeep->is_service)
        give_up_on_dead_collectors(upkeep, now);

    upkeep->check_at = NEVER;
    if (!snapshot_is_drained(&upkeep->snapshot, false) || upkeep->metrics.failing)
        upkeep_schedule(upkeep);
}

bool upkeep_carry_on(struct upkeep *upkeep)
{
    if (upkeep->gave_up)
        return false;
    int64_t now = clock_now();
    if (now >= upkeep->check_at)
        check(upkeep, now);
    if (stop_requested && upkeep->grace_ends_at == NEVER)
        upkeep->grace_ends_at = upkeep->is_service ? now + GRACE : now;
    return !upkeep->gave_up && now < upkeep->grace_ends_at;
}

bool upkeep_may_read_on(struct upkeep *upkeep)
{
    if (upkeep_carry_on(upkeep))
        return true;
    upkeep->cut_short = true;
    return false;
}

bool upkeep_wait(struct upkeep *upkeep, int fd)
{
    for (;;) {
        upkeep_reload(upkeep);
        if (!upkeep_may_read_on(upkeep))
            return false;
        bool stopping = upkeep->grace_ends_at != NEVER;
        if (signals_wait(fd, stopping ? 0 : upkeep->check_at))
            return true;
        if (stopping)
            return false;
    }
}
