/* Where the host's threads leave items for ours. Callers append to one page while the consumer
 * reads the other, so the lock is held only for a consent lookup and a copy. */
#pragma once

#include "harness_telemetry.h"

#include "plugin/fanout.h"

/* An item kind of our own. `harness` was withheld for want of its project file, and on_item
 * cannot log that itself. */
enum {
    ITEM_UNKNOWN_PROJECT = UINT8_MAX
};

/* Takes over the consent, even when it is out of memory and returns NULL. The fanout is borrowed,
 * and must have started before the first offer. */
struct intake *intake_new(size_t capacity, enum delivery_mode mode, const struct fanout *fanout,
                          struct consent *consent);
void intake_free(struct intake *intake);

/* For any thread. The item is a tool call, a mark, an exit or a flush. Its `signals` are cut down
 * to those that are enabled, and its ticket to none outside acknowledged mode. */
ht_status intake_offer(struct intake *intake, ht_item *item);
void intake_replace_consent(struct intake *intake, struct consent *consent);
/* The consumer gets what is left, and then the end. */
void intake_close(struct intake *intake);

/* In tool calls and marks: the other kinds are never counted. */
struct intake_counts {
    uint64_t n_pending;
    uint64_t room;
    uint64_t room_bytes;
    struct offers offers[MAX_SIGNALS];
};

struct intake_counts intake_counts(struct intake *intake);

struct intake_page {
    struct str items; /* packed, in order */
    bool then_flush;  /* stands in for the exits and flushes that did not fit */
    bool is_last;
    uint64_t n_dropped; /* since the start */
};

/* For the consumer: waits for items until the deadline. The page lasts until the next call. */
struct intake_page intake_take(struct intake *intake, int64_t deadline);
/* For the consumer: gives back the room of items that it has handed on. */
void intake_finish(struct intake *intake, size_t n_items);
