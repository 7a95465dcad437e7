/* Keeps a tail for each transcript that the tree finds, and decides what of it is history. */
#include "follow.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "tree.h"
#include "turns.h"

#include "base/clock.h"
#include "base/table.h"
#include "shim/transcript/crush-store.h"
#include "shim/transcript/path.h"

/* A transcript written this recently is parsed ahead, so that its next line is not kept waiting. */
#define RECENT HOUR

struct follow {
    struct tail_output output;
    struct tree *tree;
    int epoll;
    int64_t started_at;
    int64_t since;
    bool is_starting;

    struct table files;
    struct crush_projects projects;
    struct turns turns;
};

static void report(void *context, const char *path, const char *message)
{
    const struct transcript_output *output = ((struct follow *)context)->output.theirs;
    output->error(output->context, path, 0, message);
}

bool follow_step(struct follow *follow)
{
    if (follow->output.stopped)
        return false;
    bool had_events = tree_read(follow->tree);
    bool has_more = turns_take(&follow->turns, &follow->projects);
    return (has_more || had_events) && !follow->output.stopped;
}

/* ---- Files come and go ----------------------------------------------------------------------- */

static bool is_database(struct str path)
{
    return str_ends_with(path, STR(".db"));
}

/* With no history. NULL if the name is not a transcript's, or on a reported fault. */
static struct file *add_file(struct follow *follow, struct str path)
{
    if (!is_database(path) && !str_ends_with(path, STR(".jsonl")))
        return NULL;
    struct file *file = calloc(1, sizeof *file + path.len + 1);
    if (file) {
        file->entry.key = (struct str){memcpy(file->path, path.data, path.len), path.len};
        file->tail = (struct tail){.path = file->path,
                                   .output = &follow->output,
                                   .is_database = is_database(path),
                                   .replay_from = NEVER};
    }
    if (file && table_add(&follow->files, &file->entry))
        return file;
    free(file);
    report(follow, path.data, strerror(ENOMEM));
    return NULL;
}

static void remove_file(struct follow *follow, struct file *file)
{
    turns_leave(file);
    table_remove(&follow->files, &file->entry);
    tail_close(&file->tail);
    free(file);
}

static int64_t nanoseconds(int64_t seconds, int64_t fraction)
{
    return MIN_OF(MAX_OF(seconds, 0), NEVER / SECOND - 1) * SECOND + fraction;
}

static int64_t written_at(const struct stat *status)
{
    return nanoseconds(status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
}

/* A file that turns up later, in a moved folder or a newly listed project, can be old too. */
static bool has_history(const struct follow *follow, const char *path, const struct stat *status)
{
    struct statx birth;
    return follow->is_starting || written_at(status) < follow->started_at ||
           (statx(AT_FDCWD, path, 0, STATX_BTIME, &birth) == 0 && (birth.stx_mask & STATX_BTIME) &&
            nanoseconds(birth.stx_btime.tv_sec, birth.stx_btime.tv_nsec) < follow->started_at);
}

static void set_history(struct follow *follow, struct file *file, const struct stat *status)
{
    struct tail *tail = &file->tail;
    int64_t replay_from = follow->started_at - follow->since;
    bool is_recent = written_at(status) >= follow->started_at - MAX_OF(follow->since, RECENT);
    if (tail->is_database) {
        /* Rows of the history may yet be rewritten, so the times of their items decide. The WAL,
         * which may hold all that is recent, exists while Crush runs. */
        int64_t last_row = crush_last_row(file->path);
        tail->history = last_row < 0 ? NEVER : last_row;
        tail->replay_from = replay_from;
        if (is_recent || crush_has_wal(file->path))
            turns_read_ahead(&follow->turns, file);
        return;
    }
    tail->history = status->st_size;
    tail->history_until = written_at(status);
    if (follow->since && tail->history_until >= replay_from)
        tail->replay_from = replay_from;
    if (is_recent)
        turns_read_ahead(&follow->turns, file);
}

static void watch_project(void *context, const char *database)
{
    struct follow *follow = context;
    char *folder = strndup(database, path_parent(str_from(database)).len);
    if (folder)
        tree_add(follow->tree, folder, false);
    else
        report(follow, database, strerror(ENOMEM));
    free(folder);
}

/* True if the file is Crush's list of projects. */
static bool read_projects(struct follow *follow, const char *path)
{
    if (!str_ends_with(str_from(path), STR("/" CRUSH_PROJECTS)))
        return false;
    crush_projects_read(&follow->projects, path, watch_project, follow);
    return true;
}

static void on_found(void *context, const char *path, const struct stat *status)
{
    struct follow *follow = context;
    struct file *file = table_find(&follow->files, str_from(path));
    if (file) {
        /* A walk after lost events must not wake every old file. */
        if (!follow->is_starting &&
            (file->tail.is_database || file->queue || file->tail.history != status->st_size))
            turns_wake(&follow->turns, file);
    } else if (!read_projects(follow, path) && (file = add_file(follow, str_from(path)))) {
        if (has_history(follow, path, status))
            set_history(follow, file, status);
        else
            turns_wake(&follow->turns, file);
    }
}

static void on_written(void *context, const char *path)
{
    struct follow *follow = context;
    struct str name = str_from(path);
    if (str_ends_with(name, STR(".db-wal")))
        name.len -= STR("-wal").len;
    struct file *file = table_find(&follow->files, name);
    if (file || (!read_projects(follow, path) && (file = add_file(follow, name))))
        turns_wake(&follow->turns, file);
}

/* The path is the session's key, so it goes on as a new session, from where it had got to. */
static void on_renamed(void *context, const char *from, const char *to)
{
    struct follow *follow = context;
    struct file *old = table_find(&follow->files, str_from(from));
    if (!old || old->tail.is_database || table_find(&follow->files, str_from(to)))
        return;
    struct file *file = add_file(follow, str_from(to));
    if (file)
        file->tail.history = MAX_OF(old->tail.history, old->tail.offset);
}

static void on_gone(void *context, const char *path, bool is_folder)
{
    struct follow *follow = context;
    if (!is_folder) {
        struct file *file = table_find(&follow->files, str_from(path));
        if (file)
            remove_file(follow, file);
        return;
    }
    TABLE_FOR_EACH (file, file, &follow->files)
        if (path_is_under(file->entry.key, str_from(path), &(struct str){0}))
            remove_file(follow, file);
}

/* ---- Start and end --------------------------------------------------------------------------- */

static void add_store(void *context, const char *agent, const char *path)
{
    (void)agent;
    struct follow *follow = context;
    struct buf absolute = {0};
    struct stat status;
    path_put_absolute(&absolute, path);
    if (!buf_cstr(&absolute))
        report(follow, path, strerror(ENOMEM));
    else if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
        report(follow, path, "not a folder");
    else
        tree_add(follow->tree, absolute.data, true);
    buf_free(&absolute);
}

static bool poll_for(struct follow *follow, int fd)
{
    return epoll_ctl(follow->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN}) ==
           0;
}

static bool open_descriptors(struct follow *follow)
{
    turns_init(&follow->turns);
    follow->epoll = epoll_create1(EPOLL_CLOEXEC);
    follow->tree =
        tree_new(&(struct tree_events){follow, on_found, on_written, on_renamed, on_gone, report});
    return follow->turns.timer >= 0 && follow->epoll >= 0 && follow->tree &&
           poll_for(follow, follow->turns.timer) && poll_for(follow, tree_fd(follow->tree));
}

struct follow *follow_new(const struct follow_options *options,
                          const struct transcript_output *output)
{
    struct follow *follow = calloc(1, sizeof *follow);
    if (!follow)
        return NULL;
    if (!open_descriptors(follow)) {
        int error = errno;
        follow_free(follow);
        errno = error;
        return NULL;
    }

    /* The clock that dates files, which lags the exact one. */
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    follow->started_at = nanoseconds(now.tv_sec, now.tv_nsec);
    follow->output.theirs = output;
    follow->since = options->since;

    follow->is_starting = true;
    if (options->n_stores)
        crush_projects_read_default(&follow->projects);
    else
        follow_list_stores(add_store, follow);
    for (size_t i = 0; i < options->n_stores; i++)
        add_store(follow, NULL, options->stores[i]);
    follow->is_starting = false;
    turns_schedule(&follow->turns);
    return follow;
}

void follow_free(struct follow *follow)
{
    if (!follow)
        return;
    TABLE_FOR_EACH (file, file, &follow->files)
        remove_file(follow, file);
    table_free(&follow->files);
    crush_projects_free(&follow->projects);
    tree_free(follow->tree);
    turns_deinit(&follow->turns);
    close(follow->epoll);
    free(follow);
}

int follow_fd(const struct follow *follow)
{
    return follow->epoll;
}
