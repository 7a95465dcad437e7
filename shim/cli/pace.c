#include "pace.h"

#include "base/clock.h"
#include "signals.h"

/* The plugin cannot wake us, so a wait for it is a series of naps. */
#define SHORTEST_NAP (100 * MICROSECOND)
#define LONGEST_NAP (20 * MILLISECOND)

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
static bool wait_for_room(struct pace *pace, uint64_t n_bytes)
{
    struct upkeep *upkeep = pace->upkeep;
    const ht_stats *stats = &upkeep->snapshot.stats;
    for (int64_t since = 0;; nap(&since)) {
        host_stats(upkeep->host, &upkeep->snapshot);
        pace->room = snapshot_room(&upkeep->snapshot);
        /* An empty intake is as roomy as it gets. */
        pace->room_bytes = MAX_OF(stats->intake_room_bytes, stats->intake_pending ? 0 : n_bytes);
        if (pace->room && pace->room_bytes >= n_bytes)
            return true;
        if (!upkeep_may_read_on(upkeep))
            return false;
    }
}

static ht_status offer_live(struct pace *pace, const ht_item *item)
{
    uint64_t n_bytes = intake_bytes(item);
    if ((!pace->room || pace->room_bytes < n_bytes) && !wait_for_room(pace, n_bytes))
        return HT_BUSY;
    ht_status status = host_offer(pace->upkeep->host, item);
    if (status == HT_OK) {
        pace->room--;
        pace->room_bytes -= n_bytes;
    }
    return status;
}

static ht_status offer_lossless(struct upkeep *upkeep, const ht_item *item)
{
    for (int64_t since = 0;; nap(&since)) {
        ht_status status = host_offer(upkeep->host, item);
        if (status != HT_BUSY || !upkeep_may_read_on(upkeep))
            return status;
    }
}

ht_status pace_offer(struct pace *pace, const ht_item *item)
{
    return pace->upkeep->is_service ? offer_live(pace, item) : offer_lossless(pace->upkeep, item);
}

void pace_drain(struct pace *pace)
{
    struct upkeep *upkeep = pace->upkeep;
    host_offer(upkeep->host, &(ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_FLUSH});
    for (int64_t since = 0; !stop_requested && upkeep_carry_on(upkeep); nap(&since)) {
        upkeep_reload(upkeep);
        host_stats(upkeep->host, &upkeep->snapshot);
        if (snapshot_is_drained(&upkeep->snapshot, upkeep->is_service))
            return;
    }
}
