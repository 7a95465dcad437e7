/* Paths, resolved by their text alone, as the daemon resolves them. */
#pragma once

#include "plugin/config/load.h"

/* A path that the host gave. A relative one starts at the working directory. NULL: failed. */
const char *path_from_host(struct load *load, struct str path);

/* A path that a file gives. "~" and "~/x" expand, and a relative one starts at `directory`. The
 * result is absolute and clean. Returns what is wrong with the path, or NULL. */
const char *path_resolve(struct load *load, const char *directory, struct str path,
                         const char **resolved);

/* An absolute path without ".", ".." or empty components; and the same for its directory. */
const char *path_clean(struct load *load, const char *path);
const char *path_directory(struct load *load, const char *path);
