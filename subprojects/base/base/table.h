/* A hash table from strings to entries, which also keeps them in order of use. The entries are
 * embedded in the caller's objects, and the caller owns them and their keys. A zeroed table is
 * empty. */
#pragma once

#include <stdint.h>

#include "str.h"

struct table_entry {
    struct str key;
    uint64_t hash;
    struct table_entry *next_in_bucket;
    struct table_entry *older;
    struct table_entry *newer;
};

struct table {
    struct table_entry **buckets;
    size_t n_buckets;
    size_t n_entries;
    struct table_entry *oldest;
    struct table_entry *newest;
};

/* Oldest first. The entry must be the first member of `type`. The body may remove and free it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its variable */
#define TABLE_FOR_EACH(type, item, table)                                               \
    for (struct type *item = (void *)(table)->oldest, *item##_next;                     \
         (item) && (item##_next = (void *)((struct table_entry *)(item))->newer, true); \
         (item) = item##_next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Quick and well spread, and no defence against chosen keys. */
uint64_t table_hash(struct str key);

/* The entry with this key, or NULL. */
void *table_find(const struct table *table, struct str key);
/* Adds an entry whose key is set and not yet present, as the newest. False: out of memory. */
bool table_add(struct table *table, struct table_entry *entry);
void table_remove(struct table *table, struct table_entry *entry);
/* Makes an entry the newest. */
void table_touch(struct table *table, struct table_entry *entry);
/* Frees the table's own memory, not the entries. */
void table_free(struct table *table);
