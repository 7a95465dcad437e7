#include "sinks/runner/queue.h"

#include <stdlib.h>

struct queue_block {
    struct queue_block *newer;
    size_t begin, end;
    struct unit units[127];
};

bool queue_push(struct queue *queue, const struct unit *unit)
{
    struct queue_block *block = queue->newest;
    if (!block || block->end == ARRAY_LEN(block->units)) {
        if (!(block = malloc(sizeof *block)))
            return false;
        block->newer = NULL;
        block->begin = block->end = 0;
        *(queue->newest ? &queue->newest->newer : &queue->oldest) = block;
        queue->newest = block;
    }
    block->units[block->end++] = *unit;
    queue->length++;
    queue->n_bytes += unit->n_bytes;
    return true;
}

size_t queue_pop(struct queue *queue, struct unit *units, size_t max_units)
{
    size_t n_units = 0;
    while (n_units < max_units && queue->oldest) {
        struct queue_block *block = queue->oldest;
        while (n_units < max_units && block->begin < block->end) {
            queue->n_bytes -= block->units[block->begin].n_bytes;
            units[n_units++] = block->units[block->begin++];
        }
        if (block->begin == block->end) {
            if (!(queue->oldest = block->newer))
                queue->newest = NULL;
            free(block);
        }
    }
    queue->length -= n_units;
    return n_units;
}
