#include "project.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "shim/transcript/path.h"
#include "text.h"

static void note_opt_out(uintptr_t context, const ht_harness *reported)
{
    enum project_verdict *verdict = (void *)context; /* NOLINT(performance-no-int-to-ptr) */
    if (reported->opt == HT_OPT_OUT)
        *verdict = reported->line ? PROJECT_OPTS_OUT : PROJECT_UNREADABLE;
}

/* The plugin reads it on its own, to no other effect. */
static enum project_verdict check_file(const struct host *host, struct str file)
{
    enum project_verdict verdict = PROJECT_OPEN;
    ht_str project = ht_str_of(file);
    ht_init_args args = host_common_args(HT_INIT_CHECK_ONLY);
    args.project_files = &project;
    args.n_project_files = 1;
    args.context = (uintptr_t)&verdict;
    args.report_harness = note_opt_out;

    bool read = args.env && host->plugin->init(&args, NULL, NULL) >= 0;
    free((void *)args.env);
    return read ? verdict : PROJECT_UNREADABLE;
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

enum project_verdict project_check_above(const struct host *host, struct str cwd, struct buf *path)
{
    /* The root comes last, as the empty folder. */
    struct str folder = cwd;
    for (bool more = cwd.len; more; more = folder.len, folder = path_parent(folder)) {
        if (folder.len >= PATH_MAX)
            continue;
        buf_clear(path);
        buf_printf(path, "%.*s/harness.toml", STR_ARG(folder));
        if (!buf_cstr(path))
            return PROJECT_UNREADABLE;
        struct stat file;
        if (lstat(path->data, &file) != 0)
            continue;
        if (stat(path->data, &file) != 0)
            return PROJECT_UNREADABLE;
        if (!S_ISREG(file.st_mode) || is_same_file(&file, host->config_path.data))
            continue;
        enum project_verdict verdict = check_file(host, buf_str(path));
        if (verdict != PROJECT_OPEN)
            return verdict;
    }
    return PROJECT_OPEN;
}
