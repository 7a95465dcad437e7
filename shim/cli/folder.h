/* Folders, compared by where they really are. */
#pragma once

#include "base/buf.h"

/* Replaces `out` with the path that has no symbolic link, ".", ".." or spare slash. What does not
 * exist here, as in a transcript from another machine, is only tidied. A relative path names no
 * known place, and comes out empty. */
void folder_resolve(struct buf *out, struct str path);
