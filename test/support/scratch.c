#include "scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "must.h"

static char *root;
static pid_t root_owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_root(void)
{
    if (getpid() == root_owner)
        nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_dir(void)
{
    if (!root) {
        const char *parent = getenv("TMPDIR");
        root = textf("%s/harness-telemetry-XXXXXX", parent && *parent ? parent : "/tmp");
        root_owner = getpid();
        MUST(mkdtemp(root) && atexit(remove_root) == 0);
    }
    char *dir = textf("%s/XXXXXX", root);
    MUST(mkdtemp(dir));
    return dir;
}

const char *scratch_write(const char *dir, const char *name, const char *contents)
{
    const char *path = textf("%s/%s", dir, name);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    MUST(fd >= 0);
    MUST(write(fd, contents, strlen(contents)) == (ssize_t)strlen(contents));
    MUST(close(fd) == 0);
    return path;
}

const char *scratch_read(const char *path)
{
    struct buf file = {0};
    bool read = file_read(path, SIZE_MAX / 2, &file) == 0;
    const char *contents = read ? textf("%.*s", STR_ARG(buf_str(&file))) : NULL;
    buf_free(&file);
    return contents;
}
