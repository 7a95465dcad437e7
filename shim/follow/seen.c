#include "seen.h"

#include "base/table.h"
#include "shim/abi-str.h"

enum {
    MAX_HASH_BYTES = 8192 * sizeof(uint64_t)
};

/* Without the seq where there is a time, since a rewrite may drop earlier records. */
static uint64_t hash_of(const ht_item *item)
{
    uint64_t parts[] = {
        table_hash(str_of(item->name)),
        table_hash(str_of(item->text)),
        (uint64_t)(item->time ? item_time(item) : item->seq),
    };
    return table_hash((struct str){(const char *)parts, sizeof parts});
}

bool seen_add(struct seen *seen, const ht_item *item)
{
    uint64_t hash = hash_of(item);
    struct str bytes = {(const char *)&hash, sizeof hash};
    if ((item->time && item_time(item) <= seen->before_until) ||
        str_contains(str_head(buf_str(&seen->hashes), seen->n_bytes_before), bytes))
        return false;
    if (seen->hashes.len >= MAX_HASH_BYTES)
        seen_forget(seen, 0);
    buf_put(&seen->hashes, bytes);
    seen->latest = MAX_OF(seen->latest, item_time(item));
    return true;
}

void seen_note_rewrite(struct seen *seen)
{
    seen->n_bytes_before = seen->hashes.len;
    seen->before_until = seen->forgotten_until;
}

void seen_forget(struct seen *seen, int64_t until)
{
    buf_free(&seen->hashes);
    seen->n_bytes_before = 0;
    seen->forgotten_until = MAX_OF(seen->forgotten_until, MAX_OF(seen->latest, until));
}
