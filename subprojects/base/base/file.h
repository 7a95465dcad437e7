/* Whole files. */
#pragma once

#include "buf.h"

/* Appends a file's bytes. Returns 0 or an errno value: EFBIG past `limit` bytes. On success
 * out->data is not NULL. */
int file_read(const char *path, size_t limit, struct buf *out);

/* These two are for a file that nobody named. They refuse a FIFO or a device with ENXIO, since
 * reading one may never end. The first returns a descriptor, or -1 with errno set. */
int file_open_regular(const char *path);
int file_read_regular(const char *path, size_t limit, struct buf *out);
