/* Folders, compared by where they really are. */
#pragma once

#include "base/buf.h"

/* Replaces `out` with the path that has no symbolic link, ".", ".." or spare slash. What does not
 * exist here, as in a transcript from another machine, is only tidied. A relative path names no
 * known place, and comes out empty. */
void path_resolve(struct buf *out, struct str path);

/* These take resolved paths. The root's parent is empty, and nothing lies in an empty folder. */
struct str path_parent(struct str path);
bool path_is_within(struct str path, struct str folder);
