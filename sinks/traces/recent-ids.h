/* The span IDs that have been seen lately: at least the last `capacity`, and at most twice as
 * many. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct id_set {
    uint64_t *slots; /* zero is an empty slot, and no valid span ID */
    uint32_t n_slots;
    uint32_t n_ids;
};

/* Zero it, and set the capacity. */
struct recent_ids {
    uint32_t capacity; /* three quarters of a power of two wastes no slot */
    struct id_set newer, older;
};

bool recent_ids_has(const struct recent_ids *recent, uint64_t id);
/* Starts to fetch what the other two calls will read, since a large set is seldom in the cache. */
void recent_ids_prefetch(const struct recent_ids *recent, uint64_t id);
/* For an ID that it does not have. False: out of memory. */
bool recent_ids_add(struct recent_ids *recent, uint64_t id);
void recent_ids_free(struct recent_ids *recent);
