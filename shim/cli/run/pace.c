#include "pace.h"

#include "pipe.h"
#include "signals.h"

#include "base/clock.h"

/* The plugin cannot wake us, so a wait for it is a series of naps. */
#define SHORTEST_NAP (100 * MICROSECOND)
#define LONGEST_NAP (20 * MILLISECOND)
#define SHORT_WAIT (50 * MILLISECOND)

/* Each nap is half the wait so far, so a short wait ends promptly and a long one costs nothing.
 * `since` starts at zero. */
static void nap(int64_t *since)
{
    int64_t now = clock_now();
    if (!*since)
        *since = now;
    signals_wait(-1, now + MIN_OF(MAX_OF((now - *since) / 2, SHORTEST_NAP), LONGEST_NAP));
}

static uint64_t intake_bytes(const ht_item *item)
{
    const ht_str strings[] = {
        item->harness,     item->adapter, item->session_key, item->session_id, item->session_title,
        item->session_cwd, item->model,   item->timestamp,   item->name,       item->text,
        item->action,      item->key,     item->parent_key,  item->turn_key,   item->traceparent,
    };
    uint64_t n_bytes = HT_ITEM_OVERHEAD;
    for (size_t i = 0; i < ARRAY_LEN(strings); i++)
        n_bytes += MIN_OF(strings[i].len, HT_MAX_STRING);
    for (size_t i = 0; i < MIN_OF(item->n_targets, HT_MAX_TARGETS); i++)
        n_bytes += MIN_OF(item->targets[i].len, HT_MAX_STRING);
    for (size_t i = 0; i < item->n_attributes; i++)
        n_bytes += HT_ATTRIBUTE_OVERHEAD + MIN_OF(item->attributes[i].name.len, HT_MAX_STRING) +
                   MIN_OF(item->attributes[i].string.len, HT_MAX_STRING);
    return n_bytes;
}

ht_status pace_offer_lossless(struct pace *pace, const ht_item *item)
{
    for (int64_t since = 0;; nap(&since)) {
        ht_status status = host_offer(&pace->run->host, item);
        if (status != HT_BUSY || !run_carry_on(pace->run))
            return status;
    }
}

/* ---- A service ------------------------------------------------------------------------------- */

/* How long a healthy signal may go without making room, before it is left to lose its oldest. That
 * keeps a slow one from using up the time or the memory that the others need. */
static int64_t longest_wait(struct pace *pace)
{
    struct run *run = pace->run;
    run_carry_on(run);
    if (pace->pipe && pipe_reader_has_ended(pace->pipe) && run->options->n_operands < 2)
        run_begin_stopping(run);
    int64_t time_left = run->waits_until - clock_now();
    if (run->waits_until != NEVER)
        return time_left > 0 ? MAX_OF(time_left / 4, SHORT_WAIT) : 0;
    return pace->pipe && pipe_reader_is_full(pace->pipe) ? SHORT_WAIT : NEVER;
}

static void wait_for_room(struct pace *pace, uint64_t n_bytes)
{
    struct run *run = pace->run;
    const ht_stats *stats = &run->snapshot.stats;
    for (int64_t since = 0;; nap(&since)) {
        int64_t limit = longest_wait(pace);
        bool is_over = !limit || (since && clock_now() - since > limit);
        host_stats(&run->host, &run->snapshot);
        pace->room = stats->intake_room;
        for (size_t i = 0; i < stats->n_signals; i++) {
            const ht_signal_stats *signal = &run->snapshot.signals[i];
            pace->is_passed[i] =
                limit != NEVER && (pace->is_passed[i] || (is_over && !signal->room));
            if (signal->health == HT_HEALTH_OK && !pace->is_passed[i])
                pace->room = MIN_OF(pace->room, signal->room);
        }
        /* An empty intake is as roomy as it gets. */
        pace->room_bytes = MAX_OF(stats->intake_room_bytes, stats->intake_pending ? 0 : n_bytes);
        if (pace->room && pace->room_bytes >= n_bytes)
            return;
    }
}

ht_status pace_offer_live(struct pace *pace, const ht_item *item)
{
    uint64_t n_bytes = intake_bytes(item);
    if (!pace->room || pace->room_bytes < n_bytes)
        wait_for_room(pace, n_bytes);
    ht_status status = host_offer(&pace->run->host, item);
    if (status == HT_OK) {
        pace->room--;
        pace->room_bytes -= n_bytes;
    }
    return status;
}

/* ---- Acknowledged mode ----------------------------------------------------------------------- */

static uint64_t signals_with_room(const struct pace *pace)
{
    uint64_t signals = 0;
    for (size_t i = 0; i < MAX_SIGNALS; i++)
        signals |= (uint64_t)(pace->signal_room[i] > 0) << i;
    return signals;
}

/* Items in the intake count against every signal's room, so the answer waits until they have left
 * it. That takes only the plugin's own CPU time. */
static void read_room(struct pace *pace, uint64_t wanted)
{
    struct snapshot *snapshot = &pace->run->snapshot;
    for (int64_t since = 0;; nap(&since)) {
        host_stats(&pace->run->host, snapshot);
        for (size_t i = 0; i < snapshot->stats.n_signals; i++)
            pace->signal_room[i] = snapshot->signals[i].room;
        if (!(wanted & ~signals_with_room(pace)) || !snapshot->stats.intake_pending)
            return;
    }
}

ht_status pace_offer_to_ready(struct pace *pace, ht_item *item)
{
    uint64_t wanted = item->signals;
    for (int64_t since = 0;; nap(&since)) {
        if (since || wanted & ~signals_with_room(pace))
            read_room(pace, wanted);
        if (!(item->signals = wanted & signals_with_room(pace)))
            return HT_BUSY;
        ht_status status = host_offer(&pace->run->host, item);
        for (size_t i = 0; status == HT_OK && i < MAX_SIGNALS; i++)
            pace->signal_room[i] -= item->signals >> i & 1;
        if (status != HT_BUSY)
            return status;
    }
}

void pace_drain(struct pace *pace)
{
    struct run *run = pace->run;
    host_offer(&run->host, &(ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_FLUSH});
    for (int64_t since = 0; run->options->live ? longest_wait(pace) > 0 : run_carry_on(run);
         nap(&since)) {
        run_reload(run);
        host_stats(&run->host, &run->snapshot);
        if (snapshot_is_drained(&run->snapshot, run->options->live))
            return;
    }
}
