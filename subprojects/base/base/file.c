#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clock.h"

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

static int read_and_close(int fd, size_t limit, struct buf *out)
{
    if (fd < 0)
        return errno;
    int error = read_all(fd, limit, out);
    close(fd);
    return error;
}

int file_read(const char *path, size_t limit, struct buf *out)
{
    return read_and_close(open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY), limit, out);
}

int file_open_regular(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    if (S_ISREG(status.st_mode))
        return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    errno = S_ISDIR(status.st_mode) ? EISDIR : ENXIO;
    return -1;
}

int file_read_regular(const char *path, size_t limit, struct buf *out)
{
    return read_and_close(file_open_regular(path), limit, out);
}

int64_t file_time(struct statx_timestamp time)
{
    return MIN_OF(MAX_OF(time.tv_sec, 0), NEVER / SECOND - 1) * SECOND + time.tv_nsec;
}

int64_t file_born_at(const struct statx *status)
{
    return status->stx_mask & STATX_BTIME ? file_time(status->stx_btime) : 0;
}

void file_make_parents(char *path)
{
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}
