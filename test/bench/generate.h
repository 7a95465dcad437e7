/* Made-up item streams, the same on every run. */
#pragma once

#include <stddef.h>

enum flavour {
    TEXT_PLAIN,
    TEXT_NON_ASCII,
    TEXT_ESCAPES,
    TEXT_SECRETS,
};

struct shape {
    const char *name;
    size_t n_items;
    size_t n_sessions; /* they take turns, item by item */
    size_t text_len;   /* on average */
    size_t n_targets;
    enum flavour flavour;
};

/* Returns the path of a scratch file. */
const char *generate_stream(const struct shape *shape);
