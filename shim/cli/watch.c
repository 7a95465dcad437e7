/* The watch command: follows the agents' stores until it is told to stop. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"
#include "print/say.h"
#include "run/pace.h"
#include "run/signals.h"
#include "run/state.h"

#include "base/clock.h"
#include "shim/sources/follow/follow.h"

static_assert(MAX_SIGNALS - POSITION_MAX_SIGNALS <= 0);

struct receipt {
    uint64_t signal;
    uint64_t ticket;
};

struct watch {
    struct run run;
    struct pace pace;
    struct follow *follow;
    uint64_t n_unacknowledged[MAX_SIGNALS];
    bool is_paused;

    pthread_mutex_t lock; /* the plugin's threads add receipts */
    struct buf receipts;
};

/* ---- Acknowledgements ------------------------------------------------------------------------ */

/* A receipt that there is no memory for leaves its item to be offered again after a restart. */
static void on_acknowledgement(void *context, const ht_acknowledgement *acknowledgement)
{
    struct watch *watch = context;
    pthread_mutex_lock(&watch->lock);
    bool is_first = !watch->receipts.len;
    for (size_t i = 0; i < acknowledgement->n_tickets; i++) {
        struct receipt receipt = {acknowledgement->signal, acknowledgement->tickets[i]};
        buf_put(&watch->receipts, (struct str){(const char *)&receipt, sizeof receipt});
    }
    pthread_mutex_unlock(&watch->lock);
    if (is_first)
        signals_wake();
}

static void take_receipts(struct watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    struct buf taken = watch->receipts;
    watch->receipts = (struct buf){};
    pthread_mutex_unlock(&watch->lock);

    const struct receipt *receipts = (const void *)taken.data;
    for (size_t i = 0; i < taken.len / sizeof *receipts; i++) {
        follow_acknowledge(watch->follow, receipts[i].signal, receipts[i].ticket);
        watch->n_unacknowledged[receipts[i].signal]--;
    }
    if (taken.len)
        run_schedule_check(&watch->run);
    buf_free(&taken);
}

/* What a signal holds is part of its backlog once it cannot deliver it. */
static void add_backlog(void *context, struct snapshot *snapshot, bool is_final)
{
    struct watch *watch = context;
    take_receipts(watch);
    for (size_t i = 0; i < snapshot->stats.n_signals; i++) {
        ht_signal_stats *signal = &snapshot->signals[i];
        bool is_stuck = is_final || signal->health != HT_HEALTH_OK;
        signal->backlog =
            follow_backlog(watch->follow, i) + (is_stuck ? watch->n_unacknowledged[i] : 0);
        follow_set_backlog(watch->follow, i, signal->backlog);
    }
}

/* ---- What the follower asks ------------------------------------------------------------------ */

static bool admits(void *watch, struct item *item)
{
    return run_admit(&((struct watch *)watch)->run, item);
}

/* A plugin of ABI 1.0 acknowledges nothing, so an item is done with once it has been offered. */
static unsigned offer(void *context, const struct item *item, uint64_t ticket, unsigned signals)
{
    struct watch *watch = context;
    bool acknowledges = watch->run.host.plugin->abi_minor >= 1;
    ht_item abi = item->abi;
    abi.ticket = ticket;
    abi.signals = signals;
    ht_status status = acknowledges ? pace_offer_to_ready(&watch->pace, &abi)
                                    : pace_offer_live(&watch->pace, &abi);
    run_note_offer(&watch->run, item, status);
    for (uint32_t i = 0; i < MAX_SIGNALS; i++) {
        if (!(abi.signals >> i & 1))
            continue;
        watch->n_unacknowledged[i]++;
        if (status != HT_OK || !acknowledges)
            on_acknowledgement(
                watch, &(ht_acknowledgement){.signal = i, .tickets = &ticket, .n_tickets = 1});
    }
    return (unsigned)abi.signals;
}

static unsigned healthy(void *context)
{
    const struct snapshot *snapshot = &((struct watch *)context)->run.snapshot;
    unsigned signals = 0;
    for (size_t i = 0; i < snapshot->stats.n_signals; i++)
        signals |= (unsigned)(snapshot->signals[i].health == HT_HEALTH_OK) << i;
    return signals;
}

static void on_error(void *watch, const char *path, uint64_t line, const char *message)
{
    run_error(&((struct watch *)watch)->run, path, line, message);
}

static void on_position_error(void *watch, const char *message)
{
    (void)watch;
    say_line("%s", message);
}

static void on_lost(void *context, const char *path, const uint64_t *n_items)
{
    struct run *run = &((struct watch *)context)->run;
    run_error(run, path, 0, "deleted, or moved out of the stores, before all of it was delivered");
    for (size_t i = 0; i < MAX_SIGNALS; i++)
        run->n_lost[i] += n_items[i];
    run_schedule_check(run);
}

/* ---- The command ----------------------------------------------------------------------------- */

static void announce_store(void *context, const struct store *store)
{
    (void)context;
    struct field fields[] = {{"store", str_from(store->path)}, {"agent", str_from(store->agent)}};
    const char *message =
        access(store->path, F_OK) == 0 ? "watching" : "watching for a store to appear";
    say_fields(HT_LOG_INFO, message, fields, store->agent ? 2 : 1);
}

static void announce_stores(const struct options *options)
{
    if (!options->n_operands)
        sources_list_stores(&(struct store_visitor){nullptr, announce_store});
    for (size_t i = 0; i < options->n_operands; i++)
        announce_store(nullptr, &(struct store){.path = options->operands[i]});
}

static struct follow *start_following(struct watch *watch, const struct options *options)
{
    const struct snapshot *snapshot = &watch->run.snapshot;
    const char *names[MAX_SIGNALS];
    for (size_t i = 0; i < snapshot->stats.n_signals; i++)
        names[i] = snapshot->signals[i].name;
    struct buf folder = {};
    struct follow *follow = nullptr;
    if (!state_put_folder(&folder, &watch->run.host))
        complain("there is no folder for the position of watch: set HOME or XDG_STATE_HOME");
    else
        follow = follow_new(&(struct follow_options){options->operands, options->n_operands,
                                                     folder.data, names, snapshot->stats.n_signals,
                                                     options->has_since, options->since},
                            &(struct follow_host){watch, admits, offer, healthy, on_error,
                                                  on_position_error, on_lost});
    buf_free(&folder);
    return follow;
}

/* The transcripts keep, so it costs nothing to wait until consent is clear again. */
static bool waits_for_consent(struct watch *watch)
{
    bool waits = consent_is_in_doubt(&watch->run.consent);
    if (waits != watch->is_paused)
        say_fields(waits ? HT_LOG_WARN : HT_LOG_INFO,
                   waits ? "paused until the configuration is mended" : "going on after the pause",
                   nullptr, 0);
    return watch->is_paused = waits;
}

/* Told to stop, it still takes what can be taken at once. The rest is there for the next start. */
static void follow_until_stopped(struct watch *watch)
{
    struct run *run = &watch->run;
    for (;;) {
        run_reload(run);
        bool is_stopping = stop_requested;
        if (!run_carry_on(run))
            return;
        take_receipts(watch);
        bool reads = watch->follow && !waits_for_consent(watch);
        int64_t next_at = reads              ? follow_step(watch->follow)
                          : watch->is_paused ? clock_now() + SECOND
                                             : NEVER;
        if (is_stopping && next_at > clock_now() + 50 * MILLISECOND)
            return;
        if (next_at)
            signals_wait(reads ? follow_fd(watch->follow) : -1,
                         stop_requested ? MIN_OF(next_at, clock_now() + MILLISECOND)
                                        : MIN_OF(next_at, run->check_at));
    }
}

static void say_backlog(const struct snapshot *snapshot)
{
    FOR_EACH_SIGNAL (signal, snapshot) {
        char count[24];
        snprintf(count, sizeof count, "%" PRIu64, signal->backlog);
        if (signal->backlog)
            SAY(HT_LOG_INFO, "stopped with a backlog, which the next start will send",
                {"signal", str_from(signal->name)}, {"items", str_from(count)});
    }
}

int run_watch(const struct options *options)
{
    struct watch watch = {.pace.run = &watch.run, .lock = PTHREAD_MUTEX_INITIALIZER};
    struct run *run = &watch.run;
    int status = run_start(
        run, options, (struct host_mode){.acknowledge = on_acknowledgement, .context = &watch});
    /* A plugin that exports nothing must not move the position. */
    if (status == EXIT_OK && host_exports(&run->host) &&
        !(watch.follow = start_following(&watch, options)))
        status = EXIT_USAGE;
    if (status == EXIT_OK) {
        run->amend = watch.follow ? add_backlog : nullptr;
        run->context = &watch;
        /* Only now, so that all that is written after these lines is exported. */
        announce_stores(options);
        follow_until_stopped(&watch);
        run_stop(run);
        run->has_skipped |= watch.follow && !follow_save(watch.follow);
        say_backlog(&run->snapshot);
        status = run_report(run);
    }
    run_free(run);
    follow_free(watch.follow);
    buf_free(&watch.receipts);
    return status;
}
