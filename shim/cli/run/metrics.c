#include "metrics.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shim/cli/print/say.h"
#include "shim/cli/print/stats.h"

/* Returns NULL, or why it failed. */
static const char *replace_file(const char *path, const char *text)
{
    /* A rename would put a file in the place of /dev/null. */
    struct stat old;
    if (lstat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return "it is not a regular file";

    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= (int)sizeof draft)
        return strerror(ENAMETOOLONG);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return strerror(errno);

    /* It holds only counts, and its reader is usually another user. */
    bool written = fchmod(fd, 0644) == 0 && dprintf(fd, "%s", text) >= 0;
    if (close(fd) == 0 && written && rename(draft, path) == 0)
        return NULL;
    const char *why = strerror(errno);
    unlink(draft);
    return why;
}

void metrics_update(struct metrics *metrics, const struct snapshot *snapshot)
{
    if (!metrics->path)
        return;
    struct buf text = {0};
    stats_put(&text, snapshot, STATS_PROMETHEUS);

    if (metrics->failing || !metrics->written.data ||
        !str_equal(buf_str(&text), buf_str(&metrics->written))) {
        const char *why =
            buf_cstr(&text) ? replace_file(metrics->path, text.data) : "out of memory";
        if (why && !metrics->failing)
            say_line("%s: cannot write the metrics: %s", metrics->path, why);
        metrics->failing = why;
    }
    buf_free(&metrics->written);
    metrics->written = text;
}

void metrics_deinit(struct metrics *metrics)
{
    buf_free(&metrics->written);
}
