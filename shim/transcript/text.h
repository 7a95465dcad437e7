/* Small searches that the readers share. */
#pragma once

#include "base/str.h"

/* What precedes the first `marker`, or all of the text. */
static inline struct str text_before(struct str text, struct str marker)
{
    const char *found = text.len ? memmem(text.data, text.len, marker.data, marker.len) : NULL;
    return found ? str_head(text, (size_t)(found - text.data)) : text;
}

/* What follows the first `marker`, or nothing. */
static inline struct str text_after(struct str text, struct str marker)
{
    return str_skip(text, text_before(text, marker).len + marker.len);
}

static inline struct str text_between(struct str text, struct str open, struct str close)
{
    return text_before(text_after(text, open), close);
}

/* Whether `word` is one of the words of `list`, which spaces separate. */
static inline bool is_one_of(struct str word, const char *list)
{
    for (struct str rest = str_from(list); rest.len;)
        if (str_equal(str_split(&rest, ' '), word))
            return true;
    return false;
}
