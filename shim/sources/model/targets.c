#include "targets.h"

#include <stdlib.h>

#include "item.h"

#include "base/path.h"

enum {
    MAX_PATH = 4096 /* anything longer names no file */
};

void targets_free(struct targets *targets)
{
    buf_free(&targets->inside);
    buf_free(&targets->root);
    buf_free(&targets->workdir);
    buf_free(&targets->path);
}

void targets_start(struct targets *targets, struct str root, struct str folder)
{
    targets->n_inside = 0;
    targets->n_outside = 0;
    buf_clear(&targets->inside);
    buf_clear(&targets->root);
    path_put_normal(&targets->root, str_head(root, MAX_PATH), STR(""));
    buf_set(&targets->workdir, buf_str(&targets->root));
    if (!str_equal(root, folder))
        targets_change_directory(targets, folder);
}

bool targets_failed(const struct targets *targets)
{
    return targets->inside.failed || targets->root.failed || targets->workdir.failed ||
           targets->path.failed;
}

struct str home_of(struct str folder)
{
    struct str own = str_from(getenv("HOME"));
    if (own.len > 1 && path_is_under(folder, own, NULL))
        return own;
    struct str rest = folder;
    size_t len = str_split(&rest, '/').len + 1;
    struct str homes = str_split(&rest, '/');
    len += homes.len + 1 + str_split(&rest, '/').len;
    return str_is_one_of(homes, "home Users") ? str_head(folder, len) : STR("");
}

static struct str resolve(struct targets *targets, struct str path)
{
    struct str base = buf_str(&targets->workdir);
    bool is_from_home = str_starts_with(path, STR("~/")) || str_equal(path, STR("~"));
    struct str home = is_from_home ? home_of(buf_str(&targets->root)) : STR("");
    /* Git Bash writes D:\app as /d/app. */
    bool has_bash_drive = path_is_windows(buf_str(&targets->root)) && path.len > 2 &&
                          path.data[0] == '/' && path.data[2] == '/';
    char drive[] = {has_bash_drive ? path.data[1] : '\0', ':'};
    if (home.len) {
        base = home;
        path = str_skip(path, strlen("~/"));
    } else if (has_bash_drive) {
        base = (struct str){drive, sizeof drive};
        path = str_skip(path, strlen("/d/"));
    }
    buf_clear(&targets->path);
    path_put_normal(&targets->path, base, path);
    return buf_str(&targets->path);
}

struct str targets_add(struct targets *targets, struct str path)
{
    if (!path.len || path.len > MAX_PATH || memchr(path.data, '\0', path.len) ||
        str_equal(path, STR("/dev/null")))
        return STR("");
    path = resolve(targets, path);
    struct str inside;
    if (!path_is_under(path, buf_str(&targets->root), &inside)) {
        targets->n_outside++;
        return path;
    }
    if (inside.len && targets->n_inside < HT_MAX_TARGETS &&
        !memchr(inside.data, '\0', inside.len) && !list_has(buf_str(&targets->inside), inside)) {
        list_add(&targets->inside, inside);
        targets->n_inside++;
    }
    return inside;
}

void targets_change_directory(struct targets *targets, struct str path)
{
    if (path.len && resolve(targets, path).len <= MAX_PATH)
        buf_set(&targets->workdir, buf_str(&targets->path));
}
