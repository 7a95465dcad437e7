/* Gives a workload's items what today's sources do: keys, an end, and six attributes. */
#pragma once

#include "harness_telemetry.h"

/* Zero it. The item borrows from it until the next call. */
struct keyer {
    char key[32];
    char turn_key[32];
    ht_attribute attributes[6];
};

/* `index` makes the item's key unique. */
void keyer_extend(struct keyer *keyer, ht_item *item, uint64_t index);
