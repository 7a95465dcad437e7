#include "sinks/traces/recent-ids.h"

#include <stdlib.h>

/* Where the ID is, or would go. An ID is already a hash. */
static uint64_t *slot_of(const struct id_set *set, uint64_t id)
{
    size_t mask = set->n_slots - 1;
    size_t at = id & mask;
    while (set->slots[at] && set->slots[at] != id)
        at = (at + 1) & mask;
    return &set->slots[at];
}

static bool set_has(const struct id_set *set, uint64_t id)
{
    return set->n_ids && *slot_of(set, id);
}

static bool set_grow(struct id_set *set)
{
    struct id_set larger = {.n_slots = set->n_slots ? set->n_slots * 2 : 16, .n_ids = set->n_ids};
    if (!(larger.slots = calloc(larger.n_slots, sizeof *larger.slots)))
        return false;
    for (size_t i = 0; i < set->n_slots; i++) {
        if (set->slots[i])
            *slot_of(&larger, set->slots[i]) = set->slots[i];
    }
    free(set->slots);
    *set = larger;
    return true;
}

bool recent_ids_has(const struct recent_ids *recent, uint64_t id)
{
    return set_has(&recent->newer, id) || set_has(&recent->older, id);
}

static void set_prefetch(const struct id_set *set, uint64_t id)
{
    if (set->n_slots)
        __builtin_prefetch(&set->slots[id & (set->n_slots - 1)]);
}

void recent_ids_prefetch(const struct recent_ids *recent, uint64_t id)
{
    set_prefetch(&recent->newer, id);
    set_prefetch(&recent->older, id);
}

bool recent_ids_add(struct recent_ids *recent, uint64_t id)
{
    struct id_set *set = &recent->newer;
    if (set->n_ids == recent->capacity) {
        free(recent->older.slots);
        recent->older = *set;
        *set = (struct id_set){0};
    }
    if (set->n_ids == set->n_slots / 4 * 3 && !set_grow(set))
        return false;
    *slot_of(set, id) = id;
    set->n_ids++;
    return true;
}

void recent_ids_free(struct recent_ids *recent)
{
    free(recent->newer.slots);
    free(recent->older.slots);
}
