/* What both readings of a command ask of its words. */
#pragma once

#include "base/str.h"

#define PAGERS "cat head tail nl"

static inline bool is_any_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static inline bool is_assignment(struct str word)
{
    size_t n = 0;
    while (n < word.len && (ascii_is_alnum(word.data[n]) || word.data[n] == '_'))
        n++;
    return n > 0 && n < word.len && word.data[n] == '=';
}

/* Whether a pager's argument is a file, and not an option, a count or a pattern. */
static inline bool is_operand(struct str word)
{
    bool is_count = true;
    for (size_t i = 0; i < word.len; i++) {
        if (is_any_of(word.data[i], "<>$*?{}`"))
            return false;
        is_count &= ascii_is_digit(word.data[i]);
    }
    return !is_count && !is_any_of(word.data[0], "-+");
}
