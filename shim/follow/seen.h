/* Remembers what a file has held, so that rewriting it does not replay its items. The latest are
 * known exactly, and older ones by their time. A zeroed one is empty. */
#pragma once

#include "harness_telemetry.h"

#include "base/buf.h"

struct seen {
    struct buf hashes;
    int64_t latest;          /* the time of the latest of them */
    int64_t forgotten_until; /* items up to this time are no longer among them */

    /* The same, at the last rewrite. Only what came before that can be a repeat. */
    size_t n_bytes_before;
    int64_t before_until;
};

/* False: the file held this item before it was rewritten. */
bool seen_add(struct seen *seen, const ht_item *item);
void seen_note_rewrite(struct seen *seen);
/* Frees the hashes. All that is dated up to `until`, or up to their latest, counts as seen. */
void seen_forget(struct seen *seen, int64_t until);

/* When the transcript completed an item. Zero if it does not say. */
static inline int64_t item_time(const ht_item *item)
{
    return item->time ? MAX_OF(item->time, item->end_time) : 0;
}
