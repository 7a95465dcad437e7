/* libconfig 1.5 cannot be given just any text. It exits the process on some @include lines, wraps
 * large integers, drops \x00, misreads \u, passes over an unclosed comment or string, leaks a
 * string that it did not expect, and is quadratic in the size of a group. */
#pragma once

#include "base/buf.h"
#include "toml/toml.h"

/* Refuses all of those but the integers, which it makes 64 bits wide. Otherwise it appends the
 * same settings on the same lines, without comments. */
bool cfg_screen(struct str text, struct buf *out, struct toml_error *error);
