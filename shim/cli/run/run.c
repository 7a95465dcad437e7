#include "run.h"

#include <errno.h>
#include <inttypes.h>

#include "signals.h"

#include "base/clock.h"
#include "shim/cli/cli.h"
#include "shim/cli/print/say.h"
#include "shim/cli/print/stats.h"
#include "shim/cli/print/text.h"

int run_start(struct run *run, const struct options *options, struct host_mode mode)
{
    *run = (struct run){
        .options = options,
        .consent = {.host = &run->host,
                    .fallback = options->harness,
                    .falls_back_to_agent = options->command == COMMAND_EXPORT,
                    .is_service = options->live},
        .metrics.path = options->metrics_file,
        .check_at = NEVER,
        .grace_ends_at = NEVER,
        .waits_until = NEVER,
    };
    if (!signals_catch(options->live)) {
        complain("cannot catch signals: %s", strerror(errno));
        return EXIT_LOSS;
    }
    int status = host_start(&run->host, options, mode);
    if (status != EXIT_OK)
        return status;

    run_take_snapshot(run);
    if (run->snapshot.stats.n_signals) {
        warn_of_configuration(&run->consent);
    } else {
        host_explain_silence(&run->host, nullptr);
        if (host_exports(&run->host))
            return EXIT_USAGE;
    }
    metrics_update(&run->metrics, &run->snapshot);
    return run->metrics.failing ? EXIT_USAGE : EXIT_OK;
}

void run_free(struct run *run)
{
    metrics_deinit(&run->metrics);
    withheld_free(&run->withheld);
    consent_free(&run->consent);
    host_deinit(&run->host);
}

/* ---- Items ----------------------------------------------------------------------------------- */

bool run_admit(struct run *run, struct item *item)
{
    bool is_activity = item_is_activity(item);
    run->n_read += is_activity;
    if (!host_exports(&run->host))
        return false;
    /* Neither says anything of the work. */
    if (item->abi.kind == HT_ITEM_FLUSH || (!is_activity && item->abi.harness.len))
        return true;

    struct verdict verdict = consent_decide(&run->consent, item);
    run->has_skipped |= verdict.reason == WITHHELD_NO_MEMORY;
    if (verdict.reason != ALLOWED && is_activity)
        withheld_note(&run->withheld, item, &verdict);
    item->abi.harness = ht_str_of(verdict.name);
    if (verdict.hides_title)
        item->abi.session_title = (ht_str){};
    return verdict.reason == ALLOWED;
}

static void note_bad_time(struct run *run, const ht_item *item)
{
    if (!item->timestamp.len || item->time || run->has_told_of_bad_time)
        return;
    run->has_told_of_bad_time = true;
    SAY(HT_LOG_WARN, "a time cannot be read, so items like this one are dated as they arrive",
        {"session", str_of(item->session_id.len ? item->session_id : item->session_key)},
        {"fix", STR("write it with a zone, as in 2026-02-04T15:15:39Z")});
}

void run_note_offer(struct run *run, const struct item *item, ht_status status)
{
    if (status == HT_WITHHELD) {
        struct str name = str_of(item->abi.harness);
        withheld_note(&run->withheld, item,
                      &(struct verdict){.reason = WITHHELD_NOT_OPTED_IN,
                                        .name = name,
                                        .by = roster_find(&run->host.roster, name)});
    } else if (status == HT_OK || status == HT_DROPPED) {
        note_bad_time(run, &item->abi);
        if (run->n_taken++ == 0)
            run->first_taken_at = clock_now();
        run_schedule_check(run);
    } else if (status < 0) {
        complain("the plugin refused an item, with status %d", status);
        run->has_skipped = true;
    }
}

void run_error(void *context, const char *path, uint64_t line, const char *message)
{
    ((struct run *)context)->has_skipped = true;
    if (line)
        say_line("%s:%" PRIu64 ": %s", path, line, message);
    else
        say_line("%s: %s", path, message);
}

/* ---- The end --------------------------------------------------------------------------------- */

static void amend_snapshot(struct run *run, bool is_final)
{
    for (size_t i = 0; i < run->snapshot.stats.n_signals; i++)
        run->snapshot.signals[i].dropped_observer += run->n_lost[i];
    if (run->amend)
        run->amend(run->context, &run->snapshot, is_final);
}

void run_take_snapshot(struct run *run)
{
    host_stats(&run->host, &run->snapshot);
    amend_snapshot(run, false);
}

void run_stop(struct run *run)
{
    host_shutdown(&run->host, &run->snapshot);
    amend_snapshot(run, true);
}

int run_report(struct run *run)
{
    say_progress(nullptr);
    metrics_update(&run->metrics, &run->snapshot);
    withheld_say_totals(&run->withheld);
    if (run->is_cut_short)
        complain("stopped before the end of the input");
    else if (!run->n_read && !run->options->live && !run->has_skipped)
        complain("nothing was exported: the input holds no items%s",
                 run->options->has_since ? " that are recent enough" : "");
    else if (run->n_read && (run->n_read == run->withheld.total || !host_exports(&run->host)))
        complain("nothing was exported: %" PRIu64 " read, all withheld", run->n_read);

    struct buf stats = {};
    stats_put(&stats, &run->snapshot, run->options->stats);
    bool has_lost = !text_print(&stats) || run->is_cut_short || run->has_skipped;
    FOR_EACH_SIGNAL (signal, &run->snapshot)
        has_lost |= signal_n_lost(signal) > 0;
    return has_lost ? EXIT_LOSS : EXIT_OK;
}
