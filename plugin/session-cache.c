#include "plugin/session-cache.h"

#include <stdlib.h>

#include "base/sha256.h"

/* About three thousand ordinary sessions. */
enum {
    MAX_BYTES = 2 * 1024 * 1024
};

struct cached {
    struct table_entry entry;
    struct session_fields *session;
    size_t n_bytes;
    char key[];
};

static bool make_trace_id(struct buf *scratch, struct str session_key, char *trace_id)
{
    uint8_t digest[SHA256_SIZE];
    buf_clear(scratch);
    buf_put(scratch, STR("trace:"));
    buf_put(scratch, str_head(session_key, HT_MAX_STRING));
    if (scratch->failed || !sha256(buf_str(scratch), digest))
        return false;
    buf_clear(scratch);
    buf_put_hex(scratch, digest, TRACE_ID_DIGITS / 2);
    return !scratch->failed && memcpy(trace_id, scratch->data, TRACE_ID_DIGITS);
}

/* Leaves its strings in the scratch buffer too. */
static struct session_fields *make_session(struct session_cache *cache, const ht_item *item)
{
    struct buf *strings = &cache->scratch;
    struct session_fields made = {.n_refs = 1, .started_at = MAX_OF(item->session_started_at, 0)};
    if (!make_trace_id(strings, str_of(item->session_key), made.trace_id))
        return NULL;

    const struct {
        ht_str given;
        struct str *kept;
    } fields[] = {
        {item->harness, &made.harness},
        {item->adapter, &made.adapter},
        {item->session_id, &made.id},
        {cache->omit_title ? (ht_str){0} : item->session_title, &made.title},
        {item->session_cwd, &made.cwd},
        {item->model, &made.model},
    };
    buf_clear(strings);
    for (size_t i = 0; i < ARRAY_LEN(fields); i++) {
        size_t start = strings->len;
        scrub(cache->scrubber, strings, str_of(fields[i].given), CAP_ATTRIBUTE);
        fields[i].kept->len = strings->len - start;
    }

    struct session_fields *session = strings->failed ? NULL : malloc(sizeof made + strings->len);
    if (!session)
        return NULL;
    const char *at = memcpy(session->strings, strings->data, strings->len);
    for (size_t i = 0; i < ARRAY_LEN(fields); at += fields[i++].kept->len)
        fields[i].kept->data = at;
    return memcpy(session, &made, sizeof made);
}

static void evict_oldest(struct session_cache *cache)
{
    struct cached *cached = (struct cached *)cache->sessions.oldest;
    table_remove(&cache->sessions, &cached->entry);
    cache->n_bytes -= cached->n_bytes;
    session_fields_unref(cached->session);
    free(cached);
}

static struct cached *add(struct session_cache *cache, const struct unpacked_item *item)
{
    struct str key = item->session;
    struct cached *cached = malloc(sizeof *cached + key.len);
    if (!cached)
        return NULL;
    cached->entry.key = (struct str){memcpy(cached->key, key.data, key.len), key.len};
    cached->session = make_session(cache, &item->item);
    if (!cached->session || !table_add(&cache->sessions, &cached->entry)) {
        session_fields_unref(cached->session);
        free(cached);
        return NULL;
    }
    cached->n_bytes = sizeof *cached + key.len + sizeof(struct session_fields) + cache->scratch.len;
    cache->n_bytes += cached->n_bytes;
    return cached;
}

struct session_fields *session_cache_get(struct session_cache *cache,
                                         const struct unpacked_item *item)
{
    struct cached *cached = (struct cached *)cache->sessions.newest;
    if (cached && str_equal(cached->entry.key, item->session))
        return cached->session;

    if ((cached = table_find(&cache->sessions, item->session))) {
        table_touch(&cache->sessions, &cached->entry);
        return cached->session;
    }
    while (cache->n_bytes > MAX_BYTES)
        evict_oldest(cache);
    cached = add(cache, item);
    return cached ? cached->session : NULL;
}

void session_cache_free(struct session_cache *cache)
{
    while (cache->sessions.oldest)
        evict_oldest(cache);
    table_free(&cache->sessions);
    buf_free(&cache->scratch);
}
