/* The span IDs that a session has seen lately: at least the last RECENT_IDS, and at most twice as
 * many. A zeroed one is empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    RECENT_IDS = 6144
};

struct id_set {
    uint64_t *slots; /* zero is an empty slot, and no valid span ID */
    uint32_t n_slots;
    uint32_t n_ids;
};

struct recent_ids {
    struct id_set newer, older;
};

bool recent_ids_has(const struct recent_ids *recent, uint64_t id);
/* For an ID that it does not have. False: out of memory. */
bool recent_ids_add(struct recent_ids *recent, uint64_t id);
void recent_ids_free(struct recent_ids *recent);
