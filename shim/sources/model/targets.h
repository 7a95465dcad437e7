/* The files that one call names: listed if they lie in the session's folder, else only counted. */
#pragma once

#include "base/buf.h"

/* A zeroed one is ready. */
struct targets {
    struct buf inside; /* a list of at most HT_MAX_TARGETS, relative to the session's folder */
    size_t n_inside;
    int64_t n_outside;

    struct buf root;
    struct buf workdir;
    struct buf path;
};

void targets_free(struct targets *targets);
/* Empties the list, for a call that is made in `folder` by a session that began in `root`. */
void targets_start(struct targets *targets, struct str root, struct str folder);
/* Relative paths are taken from there on. */
void targets_change_directory(struct targets *targets, struct str path);
/* Returns the path as a summary should show it, until the next call. */
struct str targets_add(struct targets *targets, struct str path);
/* Whether memory ran out. */
bool targets_failed(const struct targets *targets);

/* The home folder of the user who worked in this folder, as far as its name tells; or nothing. */
struct str home_of(struct str folder);
