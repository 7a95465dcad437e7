#include "table.h"

#include <stdlib.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t table_hash(struct str key)
{
    uint64_t hash = key.len;
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= key.len; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < key.len; at++)
        word = word << 8 | (uint8_t)key.data[at];
    return mix(mix(hash, word), 0);
}

static struct table_entry **bucket_of(const struct table *table, uint64_t hash)
{
    return &table->buckets[hash & (table->n_buckets - 1)];
}

static void link_in_bucket(struct table *table, struct table_entry *entry)
{
    struct table_entry **bucket = bucket_of(table, entry->hash);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static void link_as_newest(struct table *table, struct table_entry *entry)
{
    entry->older = table->newest;
    entry->newer = NULL;
    *(table->newest ? &table->newest->newer : &table->oldest) = entry;
    table->newest = entry;
}

static void unlink_from_order(struct table *table, struct table_entry *entry)
{
    *(entry->older ? &entry->older->newer : &table->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &table->newest) = entry->older;
}

static bool table_grow(struct table *table)
{
    size_t n_buckets = MAX_OF(table->n_buckets * 2, 16);
    struct table_entry **buckets = calloc(n_buckets, sizeof(struct table_entry *));
    if (!buckets)
        return false;
    free(table->buckets);
    table->buckets = buckets;
    table->n_buckets = n_buckets;
    for (struct table_entry *entry = table->oldest; entry; entry = entry->newer)
        link_in_bucket(table, entry);
    return true;
}

void *table_find(const struct table *table, struct str key)
{
    if (!table->n_entries)
        return NULL;
    uint64_t hash = table_hash(key);
    struct table_entry *entry = *bucket_of(table, hash);
    while (entry && !(entry->hash == hash && str_equal(entry->key, key)))
        entry = entry->next_in_bucket;
    return entry;
}

bool table_add(struct table *table, struct table_entry *entry)
{
    if (table->n_entries == table->n_buckets && !table_grow(table))
        return false;
    entry->hash = table_hash(entry->key);
    link_in_bucket(table, entry);
    link_as_newest(table, entry);
    table->n_entries++;
    return true;
}

void table_remove(struct table *table, struct table_entry *entry)
{
    struct table_entry **link = bucket_of(table, entry->hash);
    while (*link != entry)
        link = &(*link)->next_in_bucket;
    *link = entry->next_in_bucket;
    unlink_from_order(table, entry);
    table->n_entries--;
}

void table_touch(struct table *table, struct table_entry *entry)
{
    unlink_from_order(table, entry);
    link_as_newest(table, entry);
}

void table_free(struct table *table)
{
    free(table->buckets);
    *table = (struct table){0};
}
