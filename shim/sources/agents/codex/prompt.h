/* Codex records which messages are the user's, but its front ends add to them. */
#pragma once

#include "shim/sources/json.h"

/* Replaces the contents of `out` with what a person typed of a message, which is a string or a list
 * of blocks. */
void codex_put_typed(struct buf *out, struct json content);
