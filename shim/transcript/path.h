/* Paths as text, in POSIX or Windows form: a transcript may come from another machine. */
#pragma once

#include "base/buf.h"

/* Appends `path`, taken from `base` unless it is absolute, with forward slashes and with "." and
 * ".." resolved. Either may be empty. */
void path_put_resolved(struct buf *out, struct str base, struct str path);
/* The same, from this process's working directory. */
void path_put_absolute(struct buf *out, const char *path);

/* Whether `path` lies at or under `folder`, both resolved, and if so what follows it. Every
 * relative path lies under an empty folder. */
bool path_is_under(struct str path, struct str folder, struct str *rest);

/* Whether it starts with a drive or a server. */
bool path_is_windows(struct str path);
struct str path_name(struct str path);
/* What precedes the last slash. */
struct str path_parent(struct str path);

/* Appends `below`, under the folder that a variable names. False if it is unset or empty. */
bool path_put_from_env(struct buf *out, const char *variable, const char *below);
