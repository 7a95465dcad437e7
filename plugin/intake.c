#include "plugin/intake.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "plugin/gate.h"
#include "plugin/packed-item.h"

/* Only as much of a page as has been used is resident. */
enum {
    ITEM_ROOM = 8 * 1024 * 1024,   /* the largest item takes a third */
    NOTICE_ROOM = 2 * 1024 * 1024, /* an exit after each item of the longest queue */
    PAGE_SIZE = ITEM_ROOM + NOTICE_ROOM,
    USUAL_ITEM_SIZE = 640,
    CACHE_LINE = 64,
};

/* After work the consumer naps, and lets items gather. Only a quarter-full intake wakes it then,
 * so a busy host seldom pays for a wake-up. After an empty nap it sleeps until the next item. */
#define NAP MILLISECOND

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
    bool lossless;

    char *filling;
    size_t len;
    size_t items_len; /* the rest is notices */
    size_t last_item; /* its offset */
    size_t n_items;
    bool then_flush;
    bool is_urgent;
    bool is_closed;
    enum consumer consumer;
    uint64_t n_taken;
    uint64_t n_dropped;

    char *draining;
    _Atomic uint64_t n_finished; /* so that the consumer does not make callers wait */
};

struct intake *intake_new(size_t capacity, bool lossless, struct consent *consent)
{
    struct intake *intake = malloc(sizeof *intake);
    if (!intake) {
        consent_free(consent);
        return NULL;
    }
    *intake = (struct intake){
        .gate.consent = consent,
        .capacity = capacity,
        .lossless = lossless,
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

static ht_status append_item(struct intake *intake, const ht_item *item, size_t size)
{
    bool is_full = intake->n_taken - intake->n_finished == intake->capacity ||
                   size > ITEM_ROOM - intake->items_len;
    if (is_full && intake->lossless && !intake->is_closed)
        return HT_BUSY;
    if (is_full || intake->is_closed) {
        intake->n_dropped++;
        return HT_DROPPED;
    }
    item_pack(intake->filling + intake->len, item);
    intake->last_item = intake->len;
    intake->len += size;
    intake->items_len += size;
    intake->n_taken++;
    prefetch_next(intake);
    if (++intake->n_items >= intake->capacity / 4 || intake->len >= ITEM_ROOM / 4)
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
    if (intake->len - intake->items_len + size > NOTICE_ROOM) {
        intake->then_flush |= kind != ITEM_UNKNOWN_PROJECT;
        return;
    }
    item_pack(end, &notice);
    if (intake->len - intake->last_item != size || memcmp(end - size, end, size) != 0) {
        intake->last_item = intake->len;
        intake->len += size;
    }
}

static ht_status admit(struct intake *intake, const ht_item *item, size_t size)
{
    if (item->kind == HT_ITEM_EXIT || item->kind == HT_ITEM_FLUSH) {
        append_notice(intake, item->kind, item->harness);
        return HT_OK;
    }
    if (item->flags & HT_ITEM_OPT_OUT)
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

ht_status intake_offer(struct intake *intake, const ht_item *item)
{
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
        .n_taken = intake->n_taken,
        .n_finished = intake->n_finished,
        .n_dropped = intake->n_dropped,
        .room_bytes = ITEM_ROOM - intake->items_len,
    };
    pthread_mutex_unlock(&intake->lock);
    counts.room = intake->capacity - (counts.n_taken - counts.n_finished);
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
    int64_t nap_ends_at = clock_now() + NAP;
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
    intake->len = intake->items_len = intake->last_item = intake->n_items = 0;
    intake->then_flush = intake->is_urgent = false;
    pthread_mutex_unlock(&intake->lock);
    return page;
}

void intake_finish(struct intake *intake, size_t n_items)
{
    intake->n_finished += n_items;
}
