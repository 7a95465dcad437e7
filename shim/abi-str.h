/* Between the ABI's strings and our own. */
#pragma once

#include "harness_telemetry.h"

#include "base/str.h"

static inline struct str str_of(ht_str s)
{
    return (struct str){s.data, s.len};
}

static inline ht_str ht_str_of(struct str s)
{
    return (ht_str){s.data, s.len};
}

/* Copies a string, terminated, to `*room`, and moves that past it. */
static inline struct str str_keep(char **room, ht_str text)
{
    struct str copy = {*room, text.len};
    if (text.len)
        memcpy(*room, text.data, text.len);
    (*room)[text.len] = '\0';
    *room += text.len + 1;
    return copy;
}
