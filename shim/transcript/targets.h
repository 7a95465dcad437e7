/* The files that one call names: listed if they lie in the session's folder, else only counted. */
#pragma once

#include "harness_telemetry.h"

#include "base/buf.h"

/* A zeroed one is ready. */
struct targets {
    struct buf inside; /* one after another, relative to the session's folder */
    size_t ends[HT_MAX_TARGETS];
    size_t n_inside;
    int64_t n_outside;

    struct buf cwd;
    struct buf workdir;
    struct buf path;
};

void targets_free(struct targets *targets);
/* Empties the list, for a call of a session in this folder. */
void targets_start(struct targets *targets, struct str cwd);
/* Relative paths are taken from there on. */
void targets_change_directory(struct targets *targets, struct str path);
/* Returns the path as a summary should show it, until the next call. */
struct str targets_add(struct targets *targets, struct str path);

struct str targets_at(const struct targets *targets, size_t index);
/* Whether memory ran out. */
bool targets_failed(const struct targets *targets);
