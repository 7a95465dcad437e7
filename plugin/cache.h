/* Remembers what was lately made from a run of bytes, within a budget. Items say the same things
 * again and again, and scrubbing or hashing them costs far more than a lookup. */
#pragma once

#include "base/table.h"

/* Zero it, and set the first two. */
struct cache {
    size_t max_bytes;
    void (*release)(struct str value); /* may be NULL */
    struct table entries;
    size_t n_bytes;
};

/* The value lasts until the next cache_add. Without one, its data is NULL. */
struct str cache_find(struct cache *cache, struct str key);
/* Copies a key that is not there, and its value, which keeps `n_other_bytes` allocated. False when
 * out of memory. */
bool cache_add(struct cache *cache, struct str key, struct str value, size_t n_other_bytes);
void cache_free(struct cache *cache);
