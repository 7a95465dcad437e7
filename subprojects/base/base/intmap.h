/* A hash table from hashes to integers. The keys must be well spread already, as those of
 * table_hash are. Nothing is ever removed. A zeroed map is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct intmap {
    struct intmap_slot *slots;
    size_t n_slots;
    size_t n_entries;
};

/* Zero for a key that is absent. */
uint64_t intmap_get(const struct intmap *map, uint64_t key);
/* `value` is not zero. False: out of memory, which replacing a value never is. */
bool intmap_set(struct intmap *map, uint64_t key, uint64_t value);
void intmap_free(struct intmap *map);
