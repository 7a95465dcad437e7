/* Watches folders with inotify, and tells what becomes of the files in them. */
#pragma once

#include <sys/stat.h>

#include "base/str.h"

struct tree_events {
    void *context;
    /* A walk came upon it, or it was moved here. It may be known already. */
    void (*found)(void *context, const char *path, const struct stat *status);
    /* It was created or written to. */
    void (*written)(void *context, const char *path);
    /* Within the watched folders. `gone` follows for the old name, and `found` for the new. */
    void (*renamed)(void *context, const char *from, const char *to);
    /* A file, or a folder with all that is under it. */
    void (*gone)(void *context, const char *path, bool is_folder);
    void (*error)(void *context, const char *path, const char *message);
};

struct tree;

/* NULL, with errno set, on failure. */
struct tree *tree_new(const struct tree_events *events);
void tree_free(struct tree *tree);

/* Watches a folder from now on, or from when it appears, and finds its files. `path` is absolute
 * and resolved. It may be called from an event. */
void tree_add(struct tree *tree, const char *path, bool is_recursive);

/* Readable when there are events. */
int tree_fd(const struct tree *tree);
/* Delivers some of them, without waiting. False: there were none. */
bool tree_read(struct tree *tree);
