#include "tree.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/table.h"
#include "shim/transcript/path.h"

#define ARRIVALS (IN_CREATE | IN_MOVED_TO | IN_MOVE_SELF | IN_ONLYDIR | IN_MASK_ADD)
#define CHANGES (ARRIVALS | IN_MODIFY | IN_DELETE | IN_MOVED_FROM | IN_EXCL_UNLINK)

/* How much of a folder matters. Each includes the one before. */
enum interest {
    ROOTS, /* it is the nearest that exists above a missing root */
    FILES,
    SUBFOLDERS
};

struct folder {
    struct table_entry entry; /* by descriptor */
    int descriptor;
    enum interest interest;
    char *path;
};

struct root {
    struct table_entry entry; /* by path */
    enum interest interest;
    char path[];
};

struct tree {
    struct tree_events events;
    int fd;
    struct table folders;
    struct table roots;
    bool is_at_limit;
};

struct tree *tree_new(const struct tree_events *events)
{
    struct tree *tree = calloc(1, sizeof *tree);
    if (!tree)
        return NULL;
    tree->events = *events;
    tree->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (tree->fd >= 0)
        return tree;
    free(tree);
    return NULL;
}

static void folder_free(struct folder *folder)
{
    if (folder)
        free(folder->path);
    free(folder);
}

void tree_free(struct tree *tree)
{
    if (!tree)
        return;
    TABLE_FOR_EACH (folder, folder, &tree->folders)
        folder_free(folder);
    TABLE_FOR_EACH (root, root, &tree->roots)
        free(root);
    table_free(&tree->folders);
    table_free(&tree->roots);
    close(tree->fd);
    free(tree);
}

int tree_fd(const struct tree *tree)
{
    return tree->fd;
}

/* ---- Setting watches ------------------------------------------------------------------------- */

static bool is_missing(int error)
{
    return error == ENOENT || error == ENOTDIR;
}

static void report(struct tree *tree, const char *path, int error)
{
    if (is_missing(error) || (error == ENOSPC && tree->is_at_limit))
        return;
    tree->is_at_limit |= error == ENOSPC;
    tree->events.error(tree->events.context, path,
                       error == ENOSPC ? "this and further folders cannot be watched: raise the "
                                         "sysctl fs.inotify.max_user_watches"
                                       : strerror(error));
}

static struct str key_of(const int *descriptor)
{
    return (struct str){(const char *)descriptor, sizeof *descriptor};
}

static struct folder *add_folder(struct tree *tree, int descriptor, const char *path)
{
    struct folder *folder = calloc(1, sizeof *folder);
    if (!folder)
        return NULL;
    folder->descriptor = descriptor;
    folder->entry.key = key_of(&folder->descriptor);
    folder->path = strdup(path);
    if (folder->path && table_add(&tree->folders, &folder->entry))
        return folder;
    folder_free(folder);
    return NULL;
}

/* Returns 0 or an errno value. Links can give a folder a second path, under which its files would
 * be read again: that is EEXIST. */
static int watch(struct tree *tree, const char *path, enum interest interest)
{
    int descriptor = inotify_add_watch(tree->fd, path, interest == ROOTS ? ARRIVALS : CHANGES);
    if (descriptor < 0)
        return errno;
    struct folder *folder = table_find(&tree->folders, key_of(&descriptor));
    if (!folder && !(folder = add_folder(tree, descriptor, path)))
        return ENOMEM;
    if (interest != ROOTS && strcmp(folder->path, path) != 0) {
        char *copy = folder->interest == ROOTS ? strdup(path) : NULL;
        if (!copy)
            return folder->interest == ROOTS ? ENOMEM : EEXIST;
        free(folder->path);
        folder->path = copy;
    }
    folder->interest = MAX_OF(folder->interest, interest);
    return 0;
}

static bool enter(struct tree *tree, const FTSENT *entry, enum interest interest)
{
    if (entry->fts_level != FTS_ROOTLEVEL && interest != SUBFOLDERS)
        return false;
    int error = watch(tree, entry->fts_path, interest);
    if (error && error != EEXIST)
        report(tree, entry->fts_path, error);
    return !error;
}

/* Each folder is watched before it is listed, so that no file slips between the two. */
static void walk(struct tree *tree, const char *path, enum interest interest)
{
    FTS *entries = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, NULL);
    if (!entries) {
        report(tree, path, errno);
        return;
    }
    for (FTSENT *entry; (entry = fts_read(entries));) {
        if (entry->fts_info == FTS_F)
            tree->events.found(tree->events.context, entry->fts_path, entry->fts_statp);
        else if (entry->fts_info == FTS_D && !enter(tree, entry, interest))
            fts_set(entries, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            report(tree, entry->fts_path, entry->fts_errno);
    }
    fts_close(entries);
}

/* Watches the nearest folder that exists, at or above a path. Returns the length of its name. */
static size_t watch_nearest(struct tree *tree, const char *path)
{
    for (struct str folder = str_from(path);; folder = path_parent(folder)) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%.*s/", STR_ARG(folder));
        name[MIN_OF(MAX_OF(folder.len, 1), sizeof name - 1)] = '\0';
        int error = watch(tree, name, ROOTS);
        if (!is_missing(error) || !folder.len) {
            if (error && folder.len < strlen(path))
                report(tree, name, error);
            return folder.len;
        }
    }
}

static void attach(struct tree *tree, const struct root *root)
{
    /* The next folder down may appear just before the watch is set, so look until none has. */
    size_t reached = watch_nearest(tree, root->path);
    for (size_t before = SIZE_MAX; reached != before && reached != root->entry.key.len;) {
        before = reached;
        reached = watch_nearest(tree, root->path);
    }
    if (reached == root->entry.key.len)
        walk(tree, root->path, root->interest);
}

void tree_add(struct tree *tree, const char *path, bool is_recursive)
{
    struct str key = str_from(path);
    if (table_find(&tree->roots, key))
        return;
    struct root *root = malloc(sizeof *root + key.len + 1);
    if (root) {
        root->entry.key = (struct str){memcpy(root->path, path, key.len + 1), key.len};
        root->interest = is_recursive ? SUBFOLDERS : FILES;
    }
    if (root && table_add(&tree->roots, &root->entry)) {
        attach(tree, root);
        return;
    }
    free(root);
    report(tree, path, ENOMEM);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void attach_under(struct tree *tree, const char *path)
{
    TABLE_FOR_EACH (root, root, &tree->roots)
        if (path_is_under(root->entry.key, str_from(path), &(struct str){0}))
            attach(tree, root);
}

static void lose_folder(struct tree *tree, const char *path)
{
    TABLE_FOR_EACH (folder, folder, &tree->folders) {
        if (path_is_under(str_from(folder->path), str_from(path), &(struct str){0})) {
            inotify_rm_watch(tree->fd, folder->descriptor);
            table_remove(&tree->folders, &folder->entry);
            folder_free(folder);
        }
    }
    tree->events.gone(tree->events.context, path, true);
    attach_under(tree, path);
}

/* False when the event's folder is no longer watched. */
static bool locate(struct tree *tree, const struct inotify_event *event, char path[PATH_MAX],
                   enum interest *interest)
{
    const struct folder *folder = table_find(&tree->folders, key_of(&event->wd));
    if (!folder)
        return false;
    *interest = folder->interest;
    const char *slash = event->len && folder->path[1] ? "/" : "";
    return snprintf(path, PATH_MAX, "%s%s%s", folder->path, slash, event->len ? event->name : "") <
           PATH_MAX;
}

static void handle_folder(struct tree *tree, uint32_t mask, const char *path,
                          enum interest interest)
{
    if (mask & (IN_IGNORED | IN_MOVE_SELF | IN_MOVED_FROM | IN_DELETE))
        lose_folder(tree, path);
    if (!(mask & (IN_CREATE | IN_MOVED_TO)))
        return;
    if (interest == SUBFOLDERS)
        walk(tree, path, SUBFOLDERS);
    attach_under(tree, path);
}

static void handle_file(struct tree *tree, uint32_t mask, const char *path)
{
    if (mask & (IN_CREATE | IN_MODIFY))
        tree->events.written(tree->events.context, path);
    else if (mask & IN_MOVED_TO)
        walk(tree, path, FILES);
    else if (mask & (IN_DELETE | IN_MOVED_FROM))
        tree->events.gone(tree->events.context, path, false);
}

static bool is_folder(const struct inotify_event *event, const char *path)
{
    /* A link to a folder is announced as a file. */
    struct stat status;
    return !event->len || (event->mask & IN_ISDIR) ||
           ((event->mask & (IN_CREATE | IN_MOVED_TO)) && stat(path, &status) == 0 &&
            S_ISDIR(status.st_mode));
}

/* `next` is the event after this one, or NULL. */
static void handle(struct tree *tree, const struct inotify_event *event,
                   const struct inotify_event *next)
{
    char path[PATH_MAX];
    char new_path[PATH_MAX];
    enum interest interest;
    enum interest new_interest;
    if (event->mask & IN_Q_OVERFLOW)
        attach_under(tree, "/");
    if (!locate(tree, event, path, &interest))
        return;
    if (is_folder(event, path)) {
        handle_folder(tree, event->mask, path, interest);
    } else if (interest != ROOTS) {
        if ((event->mask & IN_MOVED_FROM) && next && next->cookie == event->cookie &&
            locate(tree, next, new_path, &new_interest) && new_interest != ROOTS)
            tree->events.renamed(tree->events.context, path, new_path);
        handle_file(tree, event->mask, path);
    }
}

bool tree_read(struct tree *tree)
{
    alignas(struct inotify_event) char bytes[16 * 1024];
    ssize_t n = read(tree->fd, bytes, sizeof bytes);
    for (ssize_t at = 0; at < n;) {
        const struct inotify_event *event = (const void *)(bytes + at);
        at += (ssize_t)(sizeof *event + event->len);
        handle(tree, event, at < n ? (const void *)(bytes + at) : NULL);
    }
    return n > 0;
}
