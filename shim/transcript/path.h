/* Paths of this process. */
#pragma once

#include "base/path.h"

/* Appends a path in normal form, taken from the working directory. */
void path_put_absolute(struct buf *out, const char *path);
/* Appends `below`, under the folder that a variable names. False if it is unset or empty. */
bool path_put_from_env(struct buf *out, const char *variable, const char *below);
