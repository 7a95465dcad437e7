/* A private file of whole lines that rotates by rename. It is opened anew for each append, so it
 * cannot go on writing to a file that was removed or replaced, and it is locked meanwhile, so
 * several writers can share a path. */
#pragma once

#include <stdint.h>

#include "base/str.h"

/* Set all but the last member. */
struct rotating_file {
    char *path; /* absolute; closing frees it */
    int64_t max_bytes;
    int keep;
    bool syncs_each_append;
    bool needs_sync;
};

struct file_failure {
    const char *step; /* NULL: none failed */
    int error;
};

/* Says why no file can be written at this path, whatever its permissions, or returns NULL. */
const char *rotating_file_check(const char *path);
/* Appends all of the lines or none. They must fit in an empty file. */
struct file_failure rotating_file_append(struct rotating_file *file, struct str lines);
/* Syncs what was written. */
void rotating_file_close(struct rotating_file *file);
