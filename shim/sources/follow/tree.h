/* Watches folders with inotify, and says which files in them may have changed. */
#pragma once

#include "base/str.h"

struct tree_events {
    void *context;
    /* A walk came upon this path, or something happened to it: it may have been made, written,
     * moved or deleted. */
    void (*touched)(void *context, const char *path);
    /* Whether a file of this name matters. */
    bool (*wants)(const char *path);
    void (*error)(void *context, const char *path, const char *message);
};

/* How much of a path matters. Each includes the one before. */
enum interest {
    INTEREST_ARRIVALS, /* it is the nearest folder that exists above a missing root */
    INTEREST_ITSELF,   /* a file, or the folder that holds such a one */
    INTEREST_FILES,
    INTEREST_SUBFOLDERS
};

struct tree;

/* NULL, with errno set, on failure. */
struct tree *tree_new(const struct tree_events *events);
void tree_free(struct tree *tree);

/* Watches a root from now on, or from when it appears, and walks it. `path` is absolute and normal.
 * It may be called from an event. */
void tree_add(struct tree *tree, const char *path, enum interest interest);

/* Readable when there are events. */
int tree_fd(const struct tree *tree);
/* Delivers some of them, without waiting. False: there were none. */
bool tree_read(struct tree *tree);
