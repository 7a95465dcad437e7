/* Paths as text, in POSIX or Windows form, since a path may come from another machine. Nothing
 * here looks at the disk. A normal path has forward slashes, and no "." or inner "..". */
#pragma once

#include "buf.h"

/* Appends `path` in normal form, taken from `base` unless it is absolute. Either may be empty. */
void path_put_normal(struct buf *out, struct str base, struct str path);

/* Whether `path` lies at or under `folder`, both normal, and if so what follows it. Every
 * relative path lies under an empty folder. `rest` may be NULL. */
bool path_is_under(struct str path, struct str folder, struct str *rest);

/* Whether it starts with a drive or a server. */
bool path_is_windows(struct str path);
/* What follows the last slash. */
struct str path_name(struct str path);
/* What precedes the last slash, which is nothing for "/a". */
struct str path_parent(struct str path);
/* The path of a file:// URI, which replaces the contents of `out`. Any other text is its own path.
 */
struct str path_of_uri(struct buf *out, struct str uri);
