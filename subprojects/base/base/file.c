#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int read_all(int fd, size_t limit, struct buf *out)
{
    for (size_t start = out->len; out->len - start <= limit;) {
        if (!buf_reserve(out, 4096))
            return ENOMEM;
        ssize_t n_read = read(fd, out->data + out->len, out->capacity - out->len - 1);
        if (n_read == 0)
            return 0;
        if (n_read > 0)
            out->len += (size_t)n_read;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

int file_read(const char *path, size_t limit, struct buf *out)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return errno;
    int error = read_all(fd, limit, out);
    close(fd);
    return error;
}
