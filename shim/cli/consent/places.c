#include "places.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

enum {
    MAX_PLACES = 1 << 20,
    MAX_LINKS = 40, /* as the kernel has it */
};

void places_free(struct places *places)
{
    table_free(&places->table);
    arena_free(&places->arena);
    buf_free(&places->path);
    *places = (struct places){};
}

bool place_is_under(const struct place *place, const struct place *folder)
{
    while (place && place != folder)
        place = place->parent;
    return place;
}

static struct place *walk(struct places *places, struct place *from, struct str path,
                          struct place **link, int n_links);

/* .git is a folder, or a file that says "gitdir: PATH". That path is GIT_DIR/worktrees/NAME for a
 * linked worktree, and a repository of its own for a submodule. */
static void find_repository(struct places *places, struct place *folder, int n_links)
{
    struct place *git = walk(places, folder, STR(".git"), nullptr, n_links + 1);
    if (!git || !git->exists)
        return;
    folder->worktree = folder->main = folder;
    folder->git_dir = git;
    struct buf text = {};
    if (!git->is_folder && file_read_regular(place_path(git).data, PATH_MAX, &text) == 0)
        git = walk(places, folder, str_trim(str_after(buf_str(&text), STR("gitdir:"))), nullptr,
                   n_links + 1);
    buf_free(&text);
    if (!git || !git->parent)
        return;
    folder->git_dir = git;
    if (!str_equal(path_name(place_path(git->parent)), STR("worktrees")))
        return;
    git = folder->git_dir = git->parent->parent;
    folder->main = str_equal(path_name(place_path(git)), STR(".git")) ? git->parent : git;
}

/* An inode's number is used again, and a device's may change at a restart. The lists of remembered
 * folders store the result. */
static uint64_t identity_of(uint64_t inode, int64_t born_at)
{
    const uint64_t parts[] = {inode, (uint64_t)born_at};
    return table_hash((struct str){(const char *)parts, sizeof parts});
}

static void examine(struct places *places, struct place *place, int n_links)
{
    struct statx status;
    if ((place->parent && !place->parent->is_folder) ||
        statx(AT_FDCWD, place_path(place).data, AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT,
              STATX_TYPE | STATX_INO | STATX_BTIME | STATX_CTIME, &status) != 0)
        return;
    place->exists = true;
    place->is_folder = S_ISDIR(status.stx_mode);
    place->born_at = file_born_at(&status);
    place->changed_at = file_time(status.stx_ctime);
    place->identity = place->born_at ? identity_of(status.stx_ino, place->born_at) : 0;
    if (place->is_folder && !str_equal(path_name(place_path(place)), STR(".git")))
        find_repository(places, place, n_links);
    if (!S_ISLNK(status.stx_mode) || n_links >= MAX_LINKS)
        return;
    struct buf target = {};
    ssize_t len = buf_reserve(&target, PATH_MAX)
                      ? readlink(place_path(place).data, target.data, PATH_MAX)
                      : -1;
    places->failed |= target.failed;
    if (len > 0)
        place->target = walk(places, place->parent, (struct str){target.data, (size_t)len}, nullptr,
                             n_links + 1);
    buf_free(&target);
}

static struct place *add(struct places *places, struct place *parent, struct str path, int n_links)
{
    struct place *place = arena_alloc(&places->arena, sizeof *place);
    path.data = arena_copy(&places->arena, path);
    if (place && path.data)
        *place = (struct place){
            .entry.key = path, .parent = parent, .worktree = parent ? parent->worktree : nullptr};
    if (!place || !path.data || places->table.n_entries == MAX_PLACES ||
        !table_add(&places->table, &place->entry)) {
        places->failed = true;
        return nullptr;
    }
    if (!parent)
        places->root = place;
    examine(places, place, n_links);
    return place;
}

/* A name that no file can have stands for its folder. */
static struct place *child_of(struct places *places, struct place *folder, struct str name,
                              int n_links)
{
    struct buf *path = &places->path;
    size_t start = folder->parent ? place_path(folder).len + 1 : 1;
    if (folder->recent && str_equal(str_skip(place_path(folder->recent), start), name))
        return folder->recent;
    if (name.len > NAME_MAX || place_path(folder).len + name.len >= PATH_MAX - 1)
        return folder;
    buf_set(path, folder->parent ? place_path(folder) : STR(""));
    buf_put_char(path, '/');
    buf_put(path, name);
    if ((places->failed |= path->failed))
        return nullptr;
    struct place *child = table_find(&places->table, buf_str(path));
    return folder->recent = child ? child : add(places, folder, buf_str(path), n_links);
}

static struct place *walk(struct places *places, struct place *from, struct str path,
                          struct place **link, int n_links)
{
    struct place *place = str_starts_with(path, STR("/")) ? places->root : from;
    while (place && path.len) {
        struct str name = str_split(&path, '/');
        if (str_equal(name, STR("..")))
            place = place->parent ? place->parent : place;
        else if (name.len && !str_equal(name, STR(".")))
            place = child_of(places, place, name, n_links);
        if (place && place->target) {
            if (link)
                *link = place;
            place = place->target;
        }
    }
    return place;
}

static struct place *find_windows(struct places *places, struct str path, struct place **link)
{
    struct buf normal = {};
    buf_put(&normal, STR("/mnt/"));
    size_t start = normal.len;
    path_put_normal(&normal, STR(""), path);
    if (!normal.failed && str_starts_with(str_skip(path, 1), STR(":"))) {
        normal.data[start] = ascii_lower(normal.data[start]);
        normal.data[start + 1] = '/';
    }
    places->failed |= normal.failed;
    struct place *place = walk(places, nullptr, buf_str(&normal), link, 0);
    buf_free(&normal);
    return place;
}

struct place *places_find(struct places *places, struct place *base, struct str path,
                          struct place **link)
{
    if (link)
        *link = nullptr;
    if (places->failed || (!places->root && !add(places, nullptr, STR("/"), 0)))
        return nullptr;
    struct place *known =
        str_starts_with(path, STR("/")) ? table_find(&places->table, path) : nullptr;
    if (known && !known->target)
        return known;
    return path_is_windows(path) ? find_windows(places, path, link)
                                 : walk(places, base, path, link, 0);
}

struct place *places_in_main(struct places *places, const struct place *place)
{
    const struct place *top = place->worktree;
    if (!top || top->main == top)
        return nullptr;
    return places_find(places, top->main, str_skip(place_path(place), place_path(top).len + 1),
                       nullptr);
}

static void put_place(struct buf *list, const struct place *place)
{
    buf_put(list, (struct str){(const char *)&place, sizeof(struct place *)});
}

/* GIT_DIR/worktrees/NAME/gitdir names each linked worktree's .git, even after it is deleted. */
static void put_linked_worktrees(struct buf *tops, struct places *places, struct place *git_dir)
{
    struct place *list = places_find(places, git_dir, STR("worktrees"), nullptr);
    DIR *names = list && list->is_folder ? opendir(place_path(list).data) : nullptr;
    struct buf text = {};
    for (const struct dirent *name; names && (name = readdir(names));) {
        struct place *own = places_find(places, list, str_from(name->d_name), nullptr);
        struct place *file = own ? places_find(places, own, STR("gitdir"), nullptr) : nullptr;
        buf_clear(&text);
        if (!file || file_read_regular(place_path(file).data, PATH_MAX, &text) != 0)
            continue;
        struct str folder = path_parent(str_trim(buf_str(&text)));
        const struct place *top = folder.len ? places_find(places, own, folder, nullptr) : nullptr;
        if (top)
            put_place(tops, top);
    }
    buf_free(&text);
    if (names)
        closedir(names);
}

struct place *const *places_worktrees(struct places *places, const struct place *top)
{
    static struct place *const none[] = {nullptr};
    struct place *first = top->main;
    if (first->worktrees)
        return first->worktrees;
    struct buf tops = {};
    put_place(&tops, first);
    put_linked_worktrees(&tops, places, top->git_dir);
    put_place(&tops, nullptr);
    void *copy = tops.failed ? nullptr : arena_alloc(&places->arena, tops.len);
    first->worktrees = copy ? memcpy(copy, tops.data, tops.len) : nullptr;
    places->failed |= !copy;
    buf_free(&tops);
    return copy ? first->worktrees : none;
}
