/* Whole files. */
#pragma once

#include "buf.h"

/* Appends a file's bytes. Returns 0 or an errno value: EFBIG past `limit` bytes. On success
 * out->data is not NULL. */
int file_read(const char *path, size_t limit, struct buf *out);
