#include "sinks/file/rotating-file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_MODE = 0600,
    FOLDER_MODE = 0700,
    /* A link could send transcripts anywhere, and opening a FIFO could block. */
    OPEN_FLAGS = O_RDWR | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY,
    /* Each time, another writer rotated the file while this one waited for it. */
    MAX_OPENS = 100,
};

static const struct file_failure no_failure;

static struct file_failure failed(const char *step)
{
    return (struct file_failure){step, errno};
}

const char *rotating_file_check(const char *path)
{
    struct stat status;
    if (lstat(path, &status) < 0) {
        if (errno == ENOTDIR || errno == ELOOP)
            return "lies under something that is not a directory";
        return errno == ENAMETOOLONG ? "is too long a path" : NULL;
    }
    if (S_ISLNK(status.st_mode))
        return "is a symbolic link, which is never followed; give the path that it leads to";
    if (S_ISDIR(status.st_mode))
        return "is a directory; give the path of a file, such as events.jsonl in it";
    return S_ISREG(status.st_mode) ? NULL : "is a pipe, a socket or a device; give a regular file";
}

static bool make_folders(char *path)
{
    bool made = true;
    for (char *slash = path; made && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        /* The host's umask may have taken the owner's rights too. */
        made = mkdir(path, FOLDER_MODE) == 0 ? chmod(path, FOLDER_MODE) == 0 : errno == EEXIST;
        *slash = '/';
    }
    return made;
}

static int open_or_create(char *path)
{
    int fd = open(path, OPEN_FLAGS | O_CREAT, FILE_MODE);
    if (fd < 0 && errno == ENOENT && make_folders(path))
        fd = open(path, OPEN_FLAGS | O_CREAT, FILE_MODE);
    return fd;
}

static bool is_at_path(const struct stat *status, const char *path)
{
    struct stat named;
    return lstat(path, &named) == 0 && named.st_dev == status->st_dev &&
           named.st_ino == status->st_ino;
}

/* Number zero is the file itself. */
static const char *numbered(char name[PATH_MAX], const char *path, int number)
{
    return number && snprintf(name, PATH_MAX, "%s.%d", path, number) > 0 ? name : path;
}

/* Shifts only as far as the first free number. So after a kill halfway, the next rotation fills
 * the gap, and no file is deleted early. */
static bool rotate(const struct rotating_file *file)
{
    char from[PATH_MAX], to[PATH_MAX];
    struct stat status;
    int number = 1;
    while (number < file->keep && lstat(numbered(to, file->path, number), &status) == 0)
        number++;
    for (; number > 0; number--) {
        if (rename(numbered(from, file->path, number - 1), numbered(to, file->path, number)) < 0)
            return false;
    }
    return true;
}

static bool write_all(int fd, struct str bytes)
{
    while (bytes.len) {
        ssize_t n_written = write(fd, bytes.data, bytes.len);
        if (n_written < 0 && errno != EINTR)
            return false;
        bytes = str_skip(bytes, (size_t)MAX_OF(n_written, 0));
    }
    return true;
}

/* Ends a line that a crash left torn, so that it cannot swallow the next. */
static bool end_torn_line(int fd, off_t *size)
{
    char last = '\n';
    if (*size && pread(fd, &last, 1, *size - 1) < 0)
        return false;
    *size += last != '\n';
    return last == '\n' || write_all(fd, STR("\n"));
}

/* Makes the name of a new file last, where the file system can. */
static void sync_folder(char *path)
{
    char *slash = strrchr(path, '/');
    *slash = '\0';
    int fd = open(slash == path ? "/" : path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    *slash = '/';
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

/* Leaves *is_done false when the path is to be opened again. */
static struct file_failure append_to(struct rotating_file *file, int fd, struct str lines,
                                     bool *is_done)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return failed("cannot examine the events file");
    if (!S_ISREG(status.st_mode))
        return (struct file_failure){"the events file is not a regular file", EINVAL};
    if (!is_at_path(&status, file->path))
        return no_failure;
    if ((status.st_mode & ALLPERMS) != FILE_MODE && fchmod(fd, FILE_MODE) < 0)
        return failed("cannot make the events file private");

    off_t size = status.st_size;
    bool is_full = size && size + (off_t)lines.len > file->max_bytes;
    if (!is_full && !end_torn_line(fd, &size))
        return failed("cannot write the events file");
    if (size && size + (off_t)lines.len > file->max_bytes)
        return rotate(file) ? no_failure : failed("cannot rotate the events file");

    *is_done = true;
    file->needs_sync = !file->syncs_each_append;
    if (file->syncs_each_append && !size)
        sync_folder(file->path);
    if (write_all(fd, lines) && (!file->syncs_each_append || fdatasync(fd) == 0))
        return no_failure;
    struct file_failure failure = failed("cannot write the events file");
    return ftruncate(fd, size) == 0 ? failure : failed("cannot cut a partial write back");
}

struct file_failure rotating_file_append(struct rotating_file *file, struct str lines)
{
    for (int n_opens = 0; n_opens < MAX_OPENS; n_opens++) {
        int fd = open_or_create(file->path);
        if (fd < 0)
            return failed(errno == ELOOP ? "the events file is a symbolic link"
                                         : "cannot open the events file");
        /* Where the file system has no locks, one writer is still safe. */
        flock(fd, LOCK_EX);
        bool is_done = false;
        struct file_failure failure = append_to(file, fd, lines, &is_done);
        /* Closing would not unlock it while a child of the host is between fork and exec. */
        flock(fd, LOCK_UN);
        /* A network file system may report a full disk only now. */
        if (close(fd) < 0 && !failure.step)
            failure = failed("cannot write the events file");
        if (failure.step || is_done)
            return failure;
    }
    return (struct file_failure){"the events file keeps being replaced", EAGAIN};
}

void rotating_file_close(struct rotating_file *file)
{
    int fd = file->needs_sync ? open(file->path, OPEN_FLAGS) : -1;
    if (fd >= 0) {
        fdatasync(fd);
        close(fd);
    }
    free(file->path);
}
