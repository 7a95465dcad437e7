#include "feed.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "attribution.h"
#include "base/clock.h"
#include "cli.h"
#include "metrics.h"
#include "patience.h"
#include "refusals.h"
#include "say.h"
#include "signals.h"
#include "text.h"

/* How often the stats are looked at while something is pending. */
#define EXPORT_CHECK_INTERVAL (200 * MILLISECOND)
#define SERVICE_CHECK_INTERVAL SECOND
/* A service that is told to stop takes this long at most to read what was already written. */
#define GRACE (250 * MILLISECOND)
/* The plugin cannot wake us, so a wait for it is a series of naps. */
#define SHORTEST_NAP (100 * MICROSECOND)
#define LONGEST_NAP (20 * MILLISECOND)

struct feed {
    const struct options *options;
    struct host host;
    struct snapshot snapshot;
    struct attribution attribution;
    struct refusals refusals;
    struct metrics metrics;
    struct patience patience[MAX_SIGNALS];
    bool shows_progress;

    /* What a service may still offer before it reads the stats again. */
    uint64_t room;
    uint64_t room_bytes;

    uint64_t n_read;
    uint64_t n_taken;
    int64_t first_taken_at;
    int64_t check_at;      /* NEVER while nothing can change, so an idle run never wakes */
    int64_t grace_ends_at; /* NEVER until a signal asks to stop */
    bool told_of_bad_time;
    bool gave_up;
    bool cut_short; /* the rest of the input was not read */
    bool skipped;   /* some of it was unreadable */
};

/* ---- What is due between items --------------------------------------------------------------- */

static void reload(struct feed *feed)
{
    struct str path = buf_str(&feed->host.config_path);
    if (host_reload(&feed->host)) {
        attribution_invalidate(&feed->attribution);
        SAY(HT_LOG_INFO, "configuration reloaded", {"config", path});
    } else {
        say_line("%s", feed->host.error);
        SAY(HT_LOG_ERROR, "reload failed: the earlier consent stays", {"config", path});
    }
}

static void reload_if_requested(struct feed *feed)
{
    if (reload_requested && atomic_exchange(&reload_requested, false))
        reload(feed);
}

static void show_progress(const struct feed *feed)
{
    char line[80];
    uint64_t n_pending = 0;
    FOR_EACH_SIGNAL (signal, &feed->snapshot)
        n_pending = MAX_OF(n_pending, signal->pending);
    snprintf(line, sizeof line, "%" PRIu64 " items read, %" PRIu64 " withheld, %" PRIu64 " pending",
             feed->n_read, feed->n_read - feed->n_taken,
             n_pending + feed->snapshot.stats.intake_pending);
    say_progress(line);
}

static void give_up_on_dead_collectors(struct feed *feed, int64_t now)
{
    FOR_EACH_SIGNAL (signal, &feed->snapshot) {
        struct patience *patience = &feed->patience[signal - feed->snapshot.signals];
        const struct setting *endpoint = host_endpoint(&feed->host, signal->name);
        const char *why = patience_lost(patience, signal, feed->first_taken_at, now);
        if (!why || !endpoint)
            continue;
        SAY(HT_LOG_ERROR, why, {"signal", str_from(signal->name)},
            {"endpoint", str_from(endpoint->value)},
            {"endpoint_source", str_from(endpoint->source)},
            {"error", str_from(signal->last_error)});
        feed->gave_up = true;
    }
}

static void schedule_check(struct feed *feed)
{
    if (!feed->options->live)
        feed->check_at = clock_now() + EXPORT_CHECK_INTERVAL;
    else if (feed->metrics.path)
        feed->check_at = clock_now() + SERVICE_CHECK_INTERVAL;
}

static void check(struct feed *feed, int64_t now)
{
    host_stats(&feed->host, &feed->snapshot);
    metrics_update(&feed->metrics, &feed->snapshot);
    if (feed->shows_progress)
        show_progress(feed);
    if (!feed->options->live)
        give_up_on_dead_collectors(feed, now);

    feed->check_at = NEVER;
    if (!snapshot_is_drained(&feed->snapshot, false) || feed->metrics.failing)
        schedule_check(feed);
}

/* Does what is due. False: the run ends here, with work left. */
static bool carry_on(struct feed *feed)
{
    if (feed->gave_up)
        return false;
    int64_t now = clock_now();
    if (now >= feed->check_at)
        check(feed, now);
    if (stop_requested && feed->grace_ends_at == NEVER)
        feed->grace_ends_at = feed->options->live ? now + GRACE : now;
    return !feed->gave_up && now < feed->grace_ends_at;
}

/* As carry_on, for a caller that holds input which would be left behind. */
static bool may_read_on(struct feed *feed)
{
    if (carry_on(feed))
        return true;
    feed->cut_short = true;
    return false;
}

/* Each nap is half the wait so far, so a short wait ends promptly and a long one costs nothing.
 * `since` starts at zero. */
static void nap(int64_t *since)
{
    int64_t now = clock_now();
    if (!*since)
        *since = now;
    signals_wait(-1, now + MIN_OF(MAX_OF((now - *since) / 2, SHORTEST_NAP), LONGEST_NAP));
}

bool feed_wait(struct feed *feed, int fd)
{
    for (;;) {
        reload_if_requested(feed);
        if (!may_read_on(feed))
            return false;
        bool stopping = feed->grace_ends_at != NEVER;
        if (signals_wait(fd, stopping ? 0 : feed->check_at))
            return true;
        if (stopping)
            return false;
    }
}

/* ---- Items ----------------------------------------------------------------------------------- */

static uint64_t intake_bytes(const ht_item *item)
{
    const ht_str strings[] = {
        item->harness,       item->adapter,     item->session_key, item->session_id,
        item->session_title, item->session_cwd, item->model,       item->timestamp,
        item->name,          item->text,        item->action,
    };
    uint64_t n_bytes = HT_ITEM_OVERHEAD;
    for (size_t i = 0; i < ARRAY_LEN(strings); i++)
        n_bytes += MIN_OF(strings[i].len, HT_MAX_STRING);
    for (size_t i = 0; i < MIN_OF(item->n_targets, HT_MAX_TARGETS); i++)
        n_bytes += MIN_OF(item->targets[i].len, HT_MAX_STRING);
    return n_bytes;
}

/* A service waits for the intake and the healthy signals only. The others lose their oldest. */
static bool wait_for_room(struct feed *feed, uint64_t n_bytes)
{
    const ht_stats *stats = &feed->snapshot.stats;
    for (int64_t since = 0;; nap(&since)) {
        host_stats(&feed->host, &feed->snapshot);
        feed->room = snapshot_room(&feed->snapshot);
        /* An empty intake is as roomy as it gets. */
        feed->room_bytes = MAX_OF(stats->intake_room_bytes, stats->intake_pending ? 0 : n_bytes);
        if (feed->room && feed->room_bytes >= n_bytes)
            return true;
        if (!may_read_on(feed))
            return false;
    }
}

static ht_status offer_live(struct feed *feed, const ht_item *item)
{
    uint64_t n_bytes = intake_bytes(item);
    if ((!feed->room || feed->room_bytes < n_bytes) && !wait_for_room(feed, n_bytes))
        return HT_BUSY;
    ht_status status = feed->host.plugin->on_item(feed->host.instance, item);
    if (status == HT_OK) {
        feed->room--;
        feed->room_bytes -= n_bytes;
    }
    return status;
}

static ht_status offer_lossless(struct feed *feed, const ht_item *item)
{
    for (int64_t since = 0;; nap(&since)) {
        ht_status status = feed->host.plugin->on_item(feed->host.instance, item);
        if (status != HT_BUSY || !may_read_on(feed))
            return status;
    }
}

static void note_bad_time(struct feed *feed, const ht_item *item)
{
    if (!item->timestamp.len || item->time || feed->told_of_bad_time)
        return;
    feed->told_of_bad_time = true;
    SAY(HT_LOG_WARN, "a time cannot be read, so items like this one are dated as they arrive",
        {"session", str_of(item->session_id.len ? item->session_id : item->session_key)},
        {"fix", STR("write it with a zone, as in 2026-02-04T15:15:39Z")});
}

static void offer(struct feed *feed, const ht_item *item)
{
    ht_status status = feed->options->live ? offer_live(feed, item) : offer_lossless(feed, item);
    if (status == HT_WITHHELD) {
        refusals_note(&feed->refusals, &feed->host.roster, str_of(item->harness));
    } else if (status == HT_OK || status == HT_DROPPED) {
        note_bad_time(feed, item);
        if (feed->n_taken++ == 0)
            feed->first_taken_at = clock_now();
    } else if (status < 0) {
        complain("the plugin refused an item, with status %d", status);
        feed->skipped = true;
    }
}

static bool on_item(void *context, ht_item *item)
{
    struct feed *feed = context;
    reload_if_requested(feed);
    if (!may_read_on(feed))
        return false;

    bool is_activity = item->kind == HT_ITEM_TOOL || item->kind == HT_ITEM_MARK;
    feed->n_read += is_activity;
    if (host_exports(&feed->host) &&
        (item->harness.len || attribute_item(&feed->attribution, item))) {
        if (is_activity)
            offer(feed, item);
        else
            feed->host.plugin->on_item(feed->host.instance, item);
    }
    if (feed->check_at == NEVER)
        schedule_check(feed);
    return !feed->cut_short;
}

static void on_error(void *context, const char *path, uint64_t line, const char *message)
{
    struct feed *feed = context;
    feed->skipped = true;
    if (line)
        say_line("%s:%" PRIu64 ": %s", path, line, message);
    else
        say_line("%s: %s", path, message);
}

/* ---- Beginning and end ----------------------------------------------------------------------- */

/* Shutdown has a deadline and makes no retries, so a slow collector is waited for here. */
static void drain(struct feed *feed)
{
    ht_item flush = {.size = sizeof flush, .kind = HT_ITEM_FLUSH};
    feed->host.plugin->on_item(feed->host.instance, &flush);
    for (int64_t since = 0; !stop_requested && carry_on(feed); nap(&since)) {
        reload_if_requested(feed);
        host_stats(&feed->host, &feed->snapshot);
        if (snapshot_is_drained(&feed->snapshot, feed->options->live))
            return;
    }
}

static int start(struct feed *feed)
{
    const struct options *options = feed->options;
    if (!signals_catch(options->live)) {
        complain("cannot catch signals: %s", strerror(errno));
        return EXIT_LOSS;
    }
    int status = host_start(&feed->host, options, options->live ? 0 : HT_INIT_LOSSLESS);
    if (status != EXIT_OK)
        return status;

    host_stats(&feed->host, &feed->snapshot);
    if (!feed->snapshot.stats.n_signals) {
        host_explain_silence(&feed->host);
        if (host_exports(&feed->host))
            return EXIT_USAGE;
    }
    metrics_update(&feed->metrics, &feed->snapshot);
    return feed->metrics.failing ? EXIT_USAGE : EXIT_OK;
}

static int finish(struct feed *feed)
{
    host_shutdown(&feed->host, &feed->snapshot);
    say_progress(NULL);
    metrics_update(&feed->metrics, &feed->snapshot);
    if (feed->cut_short)
        complain("stopped before the end of the input");
    else if (!feed->n_read && !feed->options->live && !feed->skipped)
        complain("nothing was exported: the input holds no items");
    else if (feed->n_read && !feed->n_taken)
        complain("nothing was exported: %" PRIu64 " read, all withheld", feed->n_read);

    struct buf stats = {0};
    snapshot_put(&stats, &feed->snapshot, feed->options->stats);
    bool lost = !text_print(&stats) || feed->cut_short || feed->skipped || feed->attribution.failed;
    FOR_EACH_SIGNAL (signal, &feed->snapshot)
        lost |= signal_n_lost(signal) > 0;
    return lost ? EXIT_LOSS : EXIT_OK;
}

static bool is_watched_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

int feed_run(const struct options *options, feed_reader *read)
{
    struct feed feed = {
        .options = options,
        .attribution.host = &feed.host,
        .attribution.fallback = options->harness,
        .attribution.falls_back_to_agent = options->command == COMMAND_EXPORT,
        .metrics.path = options->metrics_file,
        .shows_progress = !options->live && is_watched_terminal(),
        .check_at = NEVER,
        .grace_ends_at = NEVER,
    };
    int status = start(&feed);
    if (status == EXIT_OK) {
        read(&feed, options, &(struct transcript_output){&feed, on_item, on_error});
        drain(&feed);
        status = finish(&feed);
    }
    metrics_deinit(&feed.metrics);
    refusals_deinit(&feed.refusals);
    attribution_deinit(&feed.attribution);
    host_deinit(&feed.host);
    return status;
}

const struct host *feed_host(const struct feed *feed)
{
    return &feed->host;
}
