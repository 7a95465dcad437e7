/* What the plugin's calls to the file system meet. NULL lets a call through. */
#pragma once

#include <sys/types.h>

extern ssize_t (*_Atomic instead_of_write)(int fd, const void *bytes, size_t len);
/* These return an errno value to fail the call with, or zero. */
extern int (*_Atomic before_rename)(void);
extern int (*_Atomic before_sync)(void);

/* For instead_of_write: it stalls once, and then writes. */
ssize_t stalled_write(int fd, const void *bytes, size_t len);
/* For before_sync, where many instances would wait for the disk. */
int skip_sync(void);

ssize_t __real_write(int fd, const void *bytes, size_t len);
