#include "intmap.h"

#include <assert.h>
#include <stdlib.h>

struct intmap_slot {
    uint64_t key;
    uint64_t value; /* zero in a free slot */
};

/* The key's slot, or the free one where it belongs. A quarter of the slots are always free. */
static struct intmap_slot *slot_of(const struct intmap *map, uint64_t key)
{
    size_t mask = map->n_slots - 1;
    size_t i = key & mask;
    while (map->slots[i].value && map->slots[i].key != key)
        i = (i + 1) & mask;
    return &map->slots[i];
}

uint64_t intmap_get(const struct intmap *map, uint64_t key)
{
    return map->n_slots ? slot_of(map, key)->value : 0;
}

static bool grow(struct intmap *map)
{
    struct intmap old = *map;
    size_t n_slots = old.n_slots ? old.n_slots * 2 : 8;
    struct intmap_slot *slots = calloc(n_slots, sizeof *slots);
    if (!slots)
        return false;
    *map = (struct intmap){slots, n_slots, old.n_entries};
    for (size_t i = 0; i < old.n_slots; i++) {
        if (old.slots[i].value)
            *slot_of(map, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
    return true;
}

bool intmap_set(struct intmap *map, uint64_t key, uint64_t value)
{
    assert(value);
    if (!intmap_get(map, key)) {
        if (map->n_entries >= map->n_slots / 4 * 3 && !grow(map))
            return false;
        map->n_entries++;
    }
    *slot_of(map, key) = (struct intmap_slot){key, value};
    return true;
}

void intmap_free(struct intmap *map)
{
    free(map->slots);
    *map = (struct intmap){0};
}
