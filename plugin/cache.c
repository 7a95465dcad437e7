#include "plugin/cache.h"

#include <stdlib.h>

struct cached {
    struct table_entry entry;
    size_t n_bytes;
    size_t value_len;
    char bytes[]; /* the value, then the key */
};

static void evict_oldest(struct cache *cache)
{
    struct cached *cached = (struct cached *)cache->entries.oldest;
    table_remove(&cache->entries, &cached->entry);
    cache->n_bytes -= cached->n_bytes;
    if (cache->release)
        cache->release((struct str){cached->bytes, cached->value_len});
    free(cached);
}

struct str cache_find(struct cache *cache, struct str key)
{
    struct cached *cached = (struct cached *)cache->entries.newest;
    if (!cached || !str_equal(cached->entry.key, key)) {
        if (!(cached = table_find(&cache->entries, key)))
            return (struct str){0};
        table_touch(&cache->entries, &cached->entry);
    }
    return (struct str){cached->bytes, cached->value_len};
}

bool cache_add(struct cache *cache, struct str key, struct str value, size_t n_other_bytes)
{
    while (cache->n_bytes > cache->max_bytes)
        evict_oldest(cache);
    size_t size = sizeof(struct cached) + value.len + key.len;
    struct cached *cached = malloc(size);
    if (!cached)
        return false;
    cached->n_bytes = size + n_other_bytes;
    cached->value_len = value.len;
    memcpy(cached->bytes, value.data, value.len);
    cached->entry.key = (struct str){memcpy(cached->bytes + value.len, key.data, key.len), key.len};
    if (!table_add(&cache->entries, &cached->entry)) {
        free(cached);
        return false;
    }
    cache->n_bytes += cached->n_bytes;
    return true;
}

void cache_free(struct cache *cache)
{
    while (cache->entries.oldest)
        evict_oldest(cache);
    table_free(&cache->entries);
}
