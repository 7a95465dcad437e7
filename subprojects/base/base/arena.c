#include "arena.h"

#include <stdint.h>
#include <stdlib.h>

#ifndef ARENA_BLOCK_SIZE
#define ARENA_BLOCK_SIZE 4000
#endif

struct arena_block {
    struct arena_block *older;
    int64_t data[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
    if (!arena->newest || size > arena->n_free) {
        size_t capacity = MAX_OF(size, ARENA_BLOCK_SIZE);
        struct arena_block *block = calloc(1, sizeof *block + capacity);
        if (!block)
            return NULL;
        block->older = arena->newest;
        *arena = (struct arena){block, capacity};
    }
    arena->n_free -= size;
    return (char *)arena->newest->data + arena->n_free;
}

char *arena_copy(struct arena *arena, struct str text)
{
    char *copy = arena_alloc(arena, text.len + 1);
    if (copy && text.len)
        memcpy(copy, text.data, text.len);
    return copy;
}

void arena_free(struct arena *arena)
{
    for (struct arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
