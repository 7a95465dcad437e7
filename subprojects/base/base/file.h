/* Whole files, and their times. */
#pragma once

#include <sys/stat.h>

#include "buf.h"

/* Appends a file's bytes. Returns 0 or an errno value: EFBIG past `limit` bytes. On success
 * out->data is not NULL. */
int file_read(const char *path, size_t limit, struct buf *out);

/* These two are for a file that nobody named. They refuse a FIFO or a device with ENXIO, since
 * reading one may never end. The first returns a descriptor, or -1 with errno set. */
int file_open_regular(const char *path);
int file_read_regular(const char *path, size_t limit, struct buf *out);

/* In nanoseconds since the epoch. A birth is zero if the file system does not record it. */
int64_t file_time(struct statx_timestamp time);
int64_t file_born_at(const struct statx *status);

/* Makes the folders above a path, for this user alone. A failure shows when the path is used. The
 * text is changed for the time of the call. */
void file_make_parents(char *path);
