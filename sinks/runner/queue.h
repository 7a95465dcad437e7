/* First in, first out. It is a list of blocks, so its memory follows its length both ways. A
 * zeroed one is empty. */
#pragma once

#include "sinks/sink.h"

struct queue {
    struct queue_block *oldest;
    struct queue_block *newest;
    size_t length;
    size_t n_bytes; /* the sum of its units' */
};

/* Takes over the unit, unless it is out of memory. */
bool queue_push(struct queue *queue, const struct unit *unit);
/* Moves out the oldest units, and returns how many. An empty queue holds no memory. */
size_t queue_pop(struct queue *queue, struct unit *units, size_t max_units);
