/* A session's fields come with each of its items. They are scrubbed and hashed only once. */
#pragma once

#include "base/table.h"
#include "plugin/packed-item.h"
#include "sinks/record/record.h"
#include "sinks/scrub.h"

/* Zero it, and set the first two. */
struct session_cache {
    struct scrubber *scrubber;
    bool omit_title;
    struct table sessions;
    size_t n_bytes;
    struct buf scratch;
};

/* The item's session, borrowed until the next call. NULL when out of memory. */
struct session_fields *session_cache_get(struct session_cache *cache,
                                         const struct unpacked_item *item);
void session_cache_free(struct session_cache *cache);
