/* The one conversion of an item: redaction, its ID, then the caps. */
#pragma once

#include "plugin/session-cache.h"

/* For one thread at a time. */
struct converter {
    struct scrubber *scrubber;
    bool omit_prompts;
    struct session_cache sessions;
    struct buf strings;
    struct buf identity; /* what the ID is a hash of */
};

/* The scrubber is borrowed. */
void converter_init(struct converter *converter, struct scrubber *scrubber, bool omit_prompts);
void converter_free(struct converter *converter);

/* For a tool call or a mark whose observed_at is known. NULL when out of memory. */
struct record *convert(struct converter *converter, const struct unpacked_item *unpacked,
                       unsigned n_refs);
