/* The folders whose project files have been seen to opt out. They are kept in a text file, one a
 * line, which every command and configuration shares and the user may edit. */
#pragma once

#include "base/buf.h"

/* A zeroed one is ready. */
struct remembered {
    struct buf path;    /* of the file, once it has been read */
    struct buf unsaved; /* the lines that it could not take */
};

/* Appends the lines. */
void remembered_read(struct remembered *remembered, struct buf *lines);
void remembered_add(struct remembered *remembered, struct str folder);
void remembered_free(struct remembered *remembered);
