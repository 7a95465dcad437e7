/* Text as an operator types it. */
#pragma once

#include "base/str.h"

/* Without Unicode white space at either end, as Go's strings.TrimSpace leaves it. */
struct str text_trim(struct str text);
bool text_has_control(struct str text);
/* In any letter case. */
bool text_mentions(struct str text, struct str word);

/* Whether at most `n_typos` insertions, deletions, changes and swaps turn `text` into `name`, one
 * of our own keys. Only letters and digits count, in either case. */
bool text_is_near(struct str text, struct str name, size_t n_typos);
