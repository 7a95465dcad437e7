#include "plugin/intake.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "plugin/gate.h"
#include "plugin/packed-item.h"

/* Only as much of a page as has been used is resident. */
enum {
    ITEM_ROOM = 8 * 1024 * 1024,   /* the largest item takes 7 MiB */
    NOTICE_ROOM = 2 * 1024 * 1024, /* an exit after each item of the longest queue */
    PAGE_SIZE = ITEM_ROOM + NOTICE_ROOM,
    USUAL_ITEM_SIZE = 640,
    CACHE_LINE = 64,
};

/* After work the consumer naps, and lets items gather. Only a quarter-full intake wakes it then,
 * so a busy host seldom pays for a wake-up. After an empty nap it sleeps until the next item.
 * A host that replays is in no hurry, and the more that gathers, the warmer the caches stay. */
#define NAP MILLISECOND
#define LOSSLESS_NAP (20 * MILLISECOND)

enum consumer {
    CONSUMER_AWAKE,
    CONSUMER_NAPPING,
    CONSUMER_ASLEEP,
};

struct intake {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    struct gate gate;
    size_t capacity;
    enum delivery_mode mode;
    const struct fanout *fanout;

    char *filling;
    size_t len;
    /* What each kind has taken of its room. Items may be packed smaller, so len can be less. */
    size_t items_len;
    size_t notices_len;
    struct str last_session;
    size_t last_item; /* its offset */
    size_t n_items;
    bool then_flush;
    bool is_urgent;
    bool is_closed;
    enum consumer consumer;
    uint64_t n_taken;
    uint64_t n_dropped;
    struct offers offers[MAX_SIGNALS];

    char *draining;
    _Atomic uint64_t n_finished; /* so that the consumer does not make callers wait */
};

struct intake *intake_new(size_t capacity, enum delivery_mode mode, const struct fanout *fanout,
                          struct consent *consent)
{
    struct intake *intake = malloc(sizeof *intake);
    if (!intake) {
        consent_free(consent);
        return NULL;
    }
    *intake = (struct intake){
        .gate.consent = consent,
        .capacity = capacity,
        .mode = mode,
        .fanout = fanout,
        .filling = malloc(PAGE_SIZE),
        .draining = malloc(PAGE_SIZE),
    };
    pthread_mutex_init(&intake->lock, NULL);
    clock_cond_init(&intake->wake);
    if (intake->filling && intake->draining)
        return intake;
    intake_free(intake);
    return NULL;
}

void intake_free(struct intake *intake)
{
    if (!intake)
        return;
    gate_free(&intake->gate);
    free(intake->filling);
    free(intake->draining);
    pthread_cond_destroy(&intake->wake);
    pthread_mutex_destroy(&intake->lock);
    free(intake);
}

/* The consumer's core read this memory last. Fetching it back now spares the next call the wait. */
static void prefetch_next(const struct intake *intake)
{
    size_t end = MIN_OF(intake->len + USUAL_ITEM_SIZE, PAGE_SIZE);
    for (size_t at = intake->len; at < end; at += CACHE_LINE)
        __builtin_prefetch(intake->filling + at, 1);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is a name to declare. */
#define FOR_EACH_OFFERED(index, item)                      \
    for (unsigned rest = (unsigned)(item)->signals, index; \
         rest && (index = (unsigned)__builtin_ctz(rest), true); rest &= rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool signals_have_room(const struct intake *intake, const ht_item *item)
{
    FOR_EACH_OFFERED (index, item) {
        if (intake->offers[index].n_taken >=
            runner_item_limit(intake->fanout->signals[index].runner))
            return false;
    }
    return true;
}

/* HT_OK if there is room. */
static ht_status check_room(const struct intake *intake, const ht_item *item, size_t size)
{
    assert(intake->n_taken - intake->n_finished <= intake->capacity);
    bool has_room = !intake->is_closed && intake->n_taken - intake->n_finished < intake->capacity &&
                    size <= ITEM_ROOM - intake->items_len;
    if (intake->mode == MODE_ACKNOWLEDGED)
        return has_room && signals_have_room(intake, item) ? HT_OK : HT_BUSY;
    if (has_room)
        return HT_OK;
    return intake->mode == MODE_LOSSLESS && !intake->is_closed ? HT_BUSY : HT_DROPPED;
}

static ht_status append_item(struct intake *intake, const ht_item *item, size_t size)
{
    ht_status status = check_room(intake, item, size);
    FOR_EACH_OFFERED (index, item) {
        intake->offers[index].n_taken += status == HT_OK;
        intake->offers[index].n_dropped += status == HT_DROPPED;
    }
    if (status != HT_OK) {
        intake->n_dropped += status == HT_DROPPED;
        return status;
    }
    intake->last_item = intake->len;
    intake->len += item_pack(intake->filling + intake->len, item, &intake->last_session);
    intake->items_len += size;
    intake->n_taken++;
    prefetch_next(intake);
    if (++intake->n_items >= intake->capacity / 4 || intake->items_len >= ITEM_ROOM / 4)
        intake->is_urgent = true;
    return HT_OK;
}

/* These take no item's place. One merges with its twin. */
static void append_notice(struct intake *intake, uint32_t kind, ht_str harness)
{
    ht_item notice = {.kind = kind, .harness = harness};
    size_t size = item_packed_size(&notice);
    char *end = intake->filling + intake->len;
    intake->is_urgent = true;
    if (intake->notices_len + size > NOTICE_ROOM) {
        intake->then_flush |= kind != ITEM_UNKNOWN_PROJECT;
        return;
    }
    intake->last_session = (struct str){};
    item_pack(end, &notice, &(struct str){});
    if (intake->len - intake->last_item != size || memcmp(end - size, end, size) != 0) {
        intake->last_item = intake->len;
        intake->len += size;
        intake->notices_len += size;
    }
}

static ht_status admit(struct intake *intake, const ht_item *item, size_t size)
{
    if (item->kind == HT_ITEM_EXIT || item->kind == HT_ITEM_FLUSH) {
        append_notice(intake, item->kind, item->harness);
        return HT_OK;
    }
    if (item->flags & HT_ITEM_OPT_OUT || !item->signals)
        return HT_WITHHELD;
    /* No opt-out could be seen, or sessions would merge. */
    if (!item->harness.len || !item->session_key.len)
        return HT_ERROR_ARGUMENT;
    enum verdict verdict = gate_decide(&intake->gate, str_of(item->harness));
    if (verdict == VERDICT_UNKNOWN_PROJECT)
        append_notice(intake, ITEM_UNKNOWN_PROJECT, item->harness);
    return verdict == VERDICT_EXPORT ? append_item(intake, item, size) : HT_WITHHELD;
}

static void unlock_and_wake(struct intake *intake)
{
    bool wakes = intake->consumer != CONSUMER_AWAKE &&
                 (intake->is_urgent || (intake->consumer == CONSUMER_ASLEEP && intake->len));
    if (wakes)
        intake->consumer = CONSUMER_AWAKE;
    pthread_mutex_unlock(&intake->lock);
    if (wakes)
        pthread_cond_signal(&intake->wake);
}

ht_status intake_offer(struct intake *intake, ht_item *item)
{
    uint64_t enabled = (UINT64_C(1) << intake->fanout->count) - 1;
    item->signals = item->signals ? item->signals & enabled : enabled;
    if (intake->mode != MODE_ACKNOWLEDGED)
        item->ticket = 0;
    size_t size = item_packed_size(item);
    if (!size)
        return HT_ERROR_ARGUMENT;
    pthread_mutex_lock(&intake->lock);
    ht_status status = admit(intake, item, size);
    unlock_and_wake(intake);
    return status;
}

void intake_replace_consent(struct intake *intake, struct consent *consent)
{
    pthread_mutex_lock(&intake->lock);
    struct consent *old = intake->gate.consent;
    intake->gate.consent = consent;
    pthread_mutex_unlock(&intake->lock);
    consent_free(old);
}

void intake_close(struct intake *intake)
{
    pthread_mutex_lock(&intake->lock);
    intake->is_closed = intake->is_urgent = true;
    unlock_and_wake(intake);
}

struct intake_counts intake_counts(struct intake *intake)
{
    pthread_mutex_lock(&intake->lock);
    struct intake_counts counts = {
        .n_pending = intake->n_taken - intake->n_finished,
        .room_bytes = ITEM_ROOM - intake->items_len,
    };
    memcpy(counts.offers, intake->offers, sizeof counts.offers);
    pthread_mutex_unlock(&intake->lock);
    counts.room = intake->capacity - counts.n_pending;
    return counts;
}

static void rest(struct intake *intake, enum consumer how, int64_t deadline)
{
    intake->consumer = how;
    while (intake->consumer == how && clock_wait(&intake->wake, &intake->lock, deadline))
        continue;
    intake->consumer = CONSUMER_AWAKE;
}

struct intake_page intake_take(struct intake *intake, int64_t deadline)
{
    int64_t nap_ends_at = clock_now() + (intake->mode == MODE_LOSSLESS ? LOSSLESS_NAP : NAP);
    pthread_mutex_lock(&intake->lock);
    if (!intake->is_urgent)
        rest(intake, CONSUMER_NAPPING, MIN_OF(nap_ends_at, deadline));
    if (!intake->is_urgent && !intake->len)
        rest(intake, CONSUMER_ASLEEP, deadline);

    char *bytes = intake->filling;
    struct intake_page page = {
        {bytes, intake->len}, intake->then_flush, intake->is_closed, intake->n_dropped};
    intake->filling = intake->draining;
    intake->draining = bytes;
    intake->len = intake->items_len = intake->notices_len = 0;
    intake->last_item = intake->n_items = 0;
    intake->last_session = (struct str){};
    intake->then_flush = intake->is_urgent = false;
    pthread_mutex_unlock(&intake->lock);
    return page;
}

void intake_finish(struct intake *intake, size_t n_items)
{
    intake->n_finished += n_items;
}
