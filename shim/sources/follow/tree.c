#include "tree.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/table.h"

#define ARRIVALS (IN_CREATE | IN_MOVED_TO | IN_ATTRIB | IN_MOVE_SELF | IN_ONLYDIR | IN_MASK_ADD)
#define CHANGES (ARRIVALS | IN_MODIFY | IN_DELETE | IN_MOVED_FROM | IN_EXCL_UNLINK)

struct folder {
    struct table_entry entry; /* by descriptor */
    int descriptor;
    enum interest interest;
    bool leads_to_root; /* it is a root, or is watched for one */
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
        return nullptr;
    tree->events = *events;
    tree->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (tree->fd >= 0)
        return tree;
    free(tree);
    return nullptr;
}

static void remove_folder(struct tree *tree, struct folder *folder)
{
    table_remove(&tree->folders, &folder->entry);
    free(folder->path);
    free(folder);
}

void tree_free(struct tree *tree)
{
    if (!tree)
        return;
    TABLE_FOR_EACH (folder, folder, &tree->folders)
        remove_folder(tree, folder);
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
    if (!error || is_missing(error) || error == EEXIST || (error == ENOSPC && tree->is_at_limit))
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

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static struct folder *folder_of(struct tree *tree, int descriptor)
{
    struct folder *folder = table_find(&tree->folders, key_of(&descriptor));
    if (folder || !(folder = calloc(1, sizeof *folder)))
        return folder;
    folder->descriptor = descriptor;
    folder->entry.key = key_of(&folder->descriptor);
    if (table_add(&tree->folders, &folder->entry))
        return folder;
    free(folder);
    return nullptr;
}

/* Returns 0 or an errno value. Links can give a folder a second path, under which it would be
 * walked again and maybe for ever: that is EEXIST. A folder that has moved takes its new path. */
static int watch(struct tree *tree, const char *path, enum interest interest, bool leads_to_root)
{
    int descriptor =
        inotify_add_watch(tree->fd, path, interest == INTEREST_ARRIVALS ? ARRIVALS : CHANGES);
    struct folder *folder = descriptor < 0 ? nullptr : folder_of(tree, descriptor);
    if (!folder)
        return errno;
    folder->leads_to_root |= leads_to_root;
    if (!folder->path || strcmp(folder->path, path) != 0) {
        if (folder->path && folder->interest >= interest && is_same_file(folder->path, path))
            return EEXIST;
        free(folder->path);
        if (!(folder->path = strdup(path))) {
            remove_folder(tree, folder);
            return ENOMEM;
        }
    }
    folder->interest = MAX_OF(folder->interest, interest);
    return 0;
}

/* Writes to a linked file are announced where it really is, so it is followed there. */
static void follow_link(struct tree *tree, const char *path)
{
    struct buf own = {}, target = {};
    char *folder = nullptr, text[PATH_MAX];
    ssize_t len = readlink(path, text, sizeof text);
    buf_printf(&own, "%.*s/", STR_ARG(path_parent(str_from(path))));
    if (len > 0 && buf_cstr(&own) && (folder = realpath(own.data, nullptr)))
        path_put_normal(&target, str_from(folder), (struct str){text, (size_t)len});
    char *real = target.len && buf_cstr(&target) ? realpath(path, nullptr) : nullptr;
    if (target.len && !target.failed)
        tree_add(tree, real ? real : target.data, INTEREST_ITSELF);
    free(real);
    free(folder);
    buf_free(&target);
    buf_free(&own);
}

static void walk(struct tree *tree, const char *path, enum interest interest, bool is_root);

/* `type` is a DT_ value, and `interest` is that of the entry's folder. */
static void visit(struct tree *tree, const char *path, unsigned type, enum interest interest)
{
    struct stat status;
    if (type == DT_UNKNOWN)
        type = lstat(path, &status) == 0 ? IFTODT(status.st_mode) : DT_REG;
    bool is_folder =
        type == DT_DIR || (type == DT_LNK && stat(path, &status) == 0 && S_ISDIR(status.st_mode));
    if (is_folder && interest == INTEREST_SUBFOLDERS)
        walk(tree, path, interest, false);
    else if (type == DT_LNK && !is_folder && tree->events.wants(path))
        follow_link(tree, path);
    else if (type == DT_REG && tree->events.wants(path))
        tree->events.touched(tree->events.context, path);
}

/* A folder is watched before it is listed, so that no file slips between the two. */
static void walk(struct tree *tree, const char *path, enum interest interest, bool is_root)
{
    int error = watch(tree, path, interest, is_root);
    struct dirent **entries = nullptr;
    int n_entries = error ? 0 : scandir(path, &entries, nullptr, nullptr);
    if (error || n_entries < 0)
        report(tree, path, error ? error : errno);

    struct buf child = {};
    for (int i = 0; i < n_entries; i++) {
        const char *name = entries[i]->d_name;
        buf_clear(&child);
        buf_printf(&child, "%s/%s", path[1] ? path : "", name);
        if (!buf_cstr(&child))
            report(tree, path, ENOMEM);
        else if (!str_is_one_of(str_from(name), ". .."))
            visit(tree, child.data, entries[i]->d_type, interest);
        free(entries[i]);
    }
    free(entries);
    buf_free(&child);
}

/* Watches the nearest folder that exists above a path. Returns the length of its name. */
static size_t watch_above(struct tree *tree, const struct root *root)
{
    enum interest interest =
        root->interest == INTEREST_ITSELF ? INTEREST_ITSELF : INTEREST_ARRIVALS;
    for (struct str folder = path_parent(root->entry.key);; folder = path_parent(folder)) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%.*s", STR_ARG(folder.len ? folder : STR("/")));
        int error = watch(tree, name, interest, true);
        if (!is_missing(error) || !folder.len) {
            report(tree, name, error);
            return folder.len;
        }
        interest = INTEREST_ARRIVALS;
    }
}

static void attach(struct tree *tree, const struct root *root)
{
    /* The next folder down may appear just before the watch is set, so look until none has. */
    bool is_there = root->interest > INTEREST_ITSELF && access(root->path, R_OK) == 0;
    for (size_t reached = 0, before = SIZE_MAX; !is_there && reached != before;) {
        before = reached;
        reached = watch_above(tree, root);
    }
    if (root->interest == INTEREST_ITSELF)
        tree->events.touched(tree->events.context, root->path);
    else
        walk(tree, root->path, root->interest, true);
}

void tree_add(struct tree *tree, const char *path, enum interest interest)
{
    struct str key = str_from(path);
    struct root *root = table_find(&tree->roots, key);
    if (root && root->interest >= interest)
        return;
    if (!root && (root = malloc(sizeof *root + key.len + 1))) {
        root->entry.key = (struct str){memcpy(root->path, path, key.len + 1), key.len};
        if (!table_add(&tree->roots, &root->entry)) {
            free(root);
            root = nullptr;
        }
    }
    if (!root) {
        report(tree, path, ENOMEM);
        return;
    }
    root->interest = interest;
    attach(tree, root);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void attach_under(struct tree *tree, const char *path)
{
    TABLE_FOR_EACH (root, root, &tree->roots) {
        if (path_is_under(root->entry.key, str_from(path), nullptr))
            attach(tree, root);
    }
}

/* It was deleted or has moved. If it moved within the tree, it has its new path by now. */
static void handle_self(struct tree *tree, struct folder *folder, uint32_t mask, const char *path)
{
    bool leads_to_root = folder->leads_to_root;
    if (!(mask & IN_IGNORED) && inotify_add_watch(tree->fd, path, ARRIVALS) == folder->descriptor)
        return;
    inotify_rm_watch(tree->fd, folder->descriptor);
    remove_folder(tree, folder);
    if (leads_to_root)
        attach_under(tree, path);
}

static void handle_entry(struct tree *tree, struct folder folder, uint32_t mask, char *path)
{
    /* A database's changes go to its write-ahead log. */
    struct str name = str_from(path);
    if (str_ends_with(name, STR("-wal"))) {
        /* Under root, SQLite sets the log's owner at each opening, so each reading would cause
         * another. */
        if (mask == IN_ATTRIB)
            return;
        path[name.len -= strlen("-wal")] = '\0';
    }
    const struct root *root = table_find(&tree->roots, name);
    bool has_arrived = mask & (IN_CREATE | IN_MOVED_TO | IN_ATTRIB);

    if (root && root->interest == INTEREST_ITSELF)
        attach(tree, root);
    else if (folder.interest >= INTEREST_FILES && (has_arrived || !(mask & IN_ISDIR)))
        visit(tree, path, DT_UNKNOWN, folder.interest);
    struct stat status;
    if (has_arrived && folder.leads_to_root && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        attach_under(tree, path);
}

static void handle(struct tree *tree, const struct inotify_event *event)
{
    if (event->mask & IN_Q_OVERFLOW)
        attach_under(tree, "/");
    struct folder *folder = table_find(&tree->folders, key_of(&event->wd));
    char path[PATH_MAX];
    if (!folder || snprintf(path, sizeof path, "%s%s%s", folder->path,
                            event->len && folder->path[1] ? "/" : "",
                            event->len ? event->name : "") >= (int)sizeof path)
        return;
    if (event->len)
        handle_entry(tree, *folder, event->mask, path);
    else if (event->mask & (IN_IGNORED | IN_MOVE_SELF))
        handle_self(tree, folder, event->mask, path);
    else if (folder->interest >= INTEREST_FILES)
        walk(tree, path, folder->interest, false);
}

bool tree_read(struct tree *tree)
{
    alignas(struct inotify_event) char bytes[16 * 1024];
    ssize_t n_read = read(tree->fd, bytes, sizeof bytes);
    for (ssize_t at = 0; at < n_read;) {
        const struct inotify_event *event = (const void *)(bytes + at);
        at += (ssize_t)(sizeof *event + event->len);
        handle(tree, event);
    }
    return n_read > 0;
}
