/* The global file, its drop-ins and the project files. */
#pragma once

#include "plugin/config/consent.h"
#include "plugin/config/telemetry.h"

/* `name` is the path as the host gave it, and `path` is absolute. */
bool files_read_global(struct load *load, const char *name, const char *path,
                       struct telemetry *telemetry, struct consent *consent);
/* A file that does not load is no failure: it is logged, and its project has a `problem`. That
 * project keeps the name that it had in `previous`, which may be NULL. */
void files_read_projects(struct load *load, const ht_str *paths, size_t n_paths,
                         struct consent *consent, const struct consent *previous);
