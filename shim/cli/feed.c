#include "feed.h"

#include <errno.h>
#include <inttypes.h>

#include "attribution.h"
#include "base/clock.h"
#include "cli.h"
#include "pace.h"
#include "refusals.h"
#include "say.h"
#include "signals.h"
#include "text.h"

struct feed {
    const struct options *options;
    struct host host;
    struct upkeep upkeep;
    struct pace pace;
    struct attribution attribution;
    struct refusals refusals;
    bool told_of_bad_time;
    bool skipped; /* some of the input was unreadable */
};

/* ---- Items ----------------------------------------------------------------------------------- */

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
    ht_status status = pace_offer(&feed->pace, item);
    if (status == HT_WITHHELD) {
        refusals_note(&feed->refusals, &feed->host.roster, str_of(item->harness));
    } else if (status == HT_OK || status == HT_DROPPED) {
        note_bad_time(feed, item);
        if (feed->upkeep.n_taken++ == 0)
            feed->upkeep.first_taken_at = clock_now();
    } else if (status < 0) {
        complain("the plugin refused an item, with status %d", status);
        feed->skipped = true;
    }
}

static bool on_item(void *context, ht_item *item)
{
    struct feed *feed = context;
    upkeep_reload(&feed->upkeep);
    if (!upkeep_may_read_on(&feed->upkeep))
        return false;

    bool is_activity = item->kind == HT_ITEM_TOOL || item->kind == HT_ITEM_MARK;
    feed->upkeep.n_read += is_activity;
    if (host_exports(&feed->host) &&
        (item->harness.len || attribute_item(&feed->attribution, item))) {
        if (is_activity)
            offer(feed, item);
        else
            host_offer(&feed->host, item);
    }
    upkeep_schedule(&feed->upkeep);
    return !feed->upkeep.cut_short;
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

static int start(struct feed *feed)
{
    const struct options *options = feed->options;
    struct upkeep *upkeep = &feed->upkeep;
    if (!signals_catch(options->live)) {
        complain("cannot catch signals: %s", strerror(errno));
        return EXIT_LOSS;
    }
    int status = host_start(&feed->host, options, options->live ? 0 : HT_INIT_LOSSLESS);
    if (status != EXIT_OK)
        return status;

    host_stats(&feed->host, &upkeep->snapshot);
    if (!upkeep->snapshot.stats.n_signals) {
        host_explain_silence(&feed->host);
        if (host_exports(&feed->host))
            return EXIT_USAGE;
    }
    metrics_update(&upkeep->metrics, &upkeep->snapshot);
    return upkeep->metrics.failing ? EXIT_USAGE : EXIT_OK;
}

static int finish(struct feed *feed)
{
    struct upkeep *upkeep = &feed->upkeep;
    host_shutdown(&feed->host, &upkeep->snapshot);
    say_progress(NULL);
    metrics_update(&upkeep->metrics, &upkeep->snapshot);
    if (upkeep->cut_short)
        complain("stopped before the end of the input");
    else if (!upkeep->n_read && !feed->options->live && !feed->skipped)
        complain("nothing was exported: the input holds no items");
    else if (upkeep->n_read && !upkeep->n_taken)
        complain("nothing was exported: %" PRIu64 " read, all withheld", upkeep->n_read);

    struct buf stats = {0};
    snapshot_put(&stats, &upkeep->snapshot, feed->options->stats);
    bool lost =
        !text_print(&stats) || upkeep->cut_short || feed->skipped || feed->attribution.failed;
    FOR_EACH_SIGNAL (signal, &upkeep->snapshot)
        lost |= signal_n_lost(signal) > 0;
    return lost ? EXIT_LOSS : EXIT_OK;
}

int feed_run(const struct options *options, feed_reader *read)
{
    struct feed feed = {
        .options = options,
        .attribution.host = &feed.host,
        .attribution.fallback = options->harness,
        .attribution.falls_back_to_agent = options->command == COMMAND_EXPORT,
        .pace.upkeep = &feed.upkeep,
    };
    upkeep_init(&feed.upkeep, &feed.host, options);
    int status = start(&feed);
    if (status == EXIT_OK) {
        read(&feed, options, &(struct transcript_output){&feed, on_item, on_error});
        pace_drain(&feed.pace);
        status = finish(&feed);
    }
    upkeep_deinit(&feed.upkeep);
    refusals_deinit(&feed.refusals);
    attribution_deinit(&feed.attribution);
    host_deinit(&feed.host);
    return status;
}

bool feed_wait(struct feed *feed, int fd)
{
    return upkeep_wait(&feed->upkeep, fd);
}

const struct host *feed_host(const struct feed *feed)
{
    return &feed->host;
}
