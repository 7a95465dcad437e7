/* The items that a trial sends, all in memory, so that reading them is not measured. */
#pragma once

#include <stddef.h>

#include "harness_telemetry.h"

struct workload {
    const char *path; /* of the item stream */
    ht_item *items;   /* tool calls and marks */
    size_t n_items;
};

/* Exits if it holds no item. */
struct workload workload_read(const char *path);

/* Past the end it starts again, with other seqs, so that no span repeats. */
static inline ht_item workload_item(const struct workload *workload, size_t index)
{
    ht_item item = workload->items[index % workload->n_items];
    item.seq += (int64_t)(index / workload->n_items) * 1000000;
    return item;
}
