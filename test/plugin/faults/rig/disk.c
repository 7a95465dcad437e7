#include "disk.h"

#include <errno.h>
#include <stddef.h>

#include "inside.h"
#include "simulation.h"

ssize_t (*_Atomic instead_of_write)(int fd, const void *bytes, size_t len);
int (*_Atomic before_rename)(void);
int (*_Atomic before_sync)(void);

int __real_rename(const char *from, const char *to);
int __real_fdatasync(int fd);

ssize_t stalled_write(int fd, const void *bytes, size_t len)
{
    instead_of_write = NULL;
    stall();
    return __real_write(fd, bytes, len);
}

int skip_sync(void)
{
    return EINVAL;
}

ssize_t __wrap_write(int fd, const void *bytes, size_t len)
{
    ssize_t (*hook)(int, const void *, size_t) = is_inside_plugin() ? instead_of_write : NULL;
    return (hook ? hook : __real_write)(fd, bytes, len);
}

static bool is_refused_by(int (*hook)(void))
{
    return hook && is_inside_plugin() && (errno = hook());
}

int __wrap_rename(const char *from, const char *to)
{
    return is_refused_by(before_rename) ? -1 : __real_rename(from, to);
}

int __wrap_fdatasync(int fd)
{
    return is_refused_by(before_sync) ? -1 : __real_fdatasync(fd);
}
