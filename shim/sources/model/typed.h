/* Parts what a person typed from what an agent wraps around it, for a transcript that stores the
 * two in one string. Use the agent's own record of who wrote what first, wherever it has one. */
#pragma once

#include "base/buf.h"

/* Appends the text without the elements that an agent put before or after it, and on a new line if
 * `out` is not empty. An agent's element is one whose name has a hyphen or an underscore, which no
 * HTML element has, or is one of `other_names`. Where it is unclear how far such an element
 * reaches, more is left out. */
void typed_put(struct buf *out, struct str text, const char *other_names);
/* The same for a text that has no such elements. */
void typed_put_whole(struct buf *out, struct str text);
