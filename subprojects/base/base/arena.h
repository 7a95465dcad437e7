/* Memory for many small objects that all end together. A zeroed arena is empty. */
#pragma once

#include "str.h"

struct arena {
    struct arena_block *newest;
    size_t n_free; /* bytes at the start of the newest block */
};

/* Zeroed, and aligned for pointers and 64-bit integers. NULL: out of memory. */
void *arena_alloc(struct arena *arena, size_t size);
/* A terminated copy. NULL: out of memory. */
char *arena_copy(struct arena *arena, struct str text);
void arena_free(struct arena *arena);
