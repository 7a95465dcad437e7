#include "path.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

static bool has_drive(struct str path)
{
    return path.len > 2 && isalpha((unsigned char)path.data[0]) && path.data[1] == ':' &&
           (path.data[2] == '/' || path.data[2] == '\\');
}

bool path_is_windows(struct str path)
{
    return has_drive(path) || str_starts_with(path, STR("\\\\"));
}

static bool is_absolute(struct str path)
{
    return path_is_windows(path) || str_starts_with(path, STR("/")) ||
           str_starts_with(path, STR("~/"));
}

/* Adds one name to the path that starts at `root`, past any leading slash. */
static void put_name(struct buf *out, size_t root, struct str name)
{
    if (!name.len || str_equal(name, STR(".")))
        return;
    if (str_equal(name, STR(".."))) {
        struct str so_far = str_skip(buf_str(out), root);
        if (so_far.len && !str_equal(path_name(so_far), name)) {
            out->len = root + path_parent(so_far).len;
            return;
        }
    }
    if (out->len > root)
        buf_put_char(out, '/');
    buf_put(out, name);
}

static void put_names(struct buf *out, size_t root, struct str path, bool on_windows)
{
    while (path.len) {
        struct str name = str_split(&path, '/');
        while (on_windows && name.len)
            put_name(out, root, str_split(&name, '\\'));
        put_name(out, root, name);
    }
}

void path_put_resolved(struct buf *out, struct str base, struct str path)
{
    if (is_absolute(path) || !base.len) {
        base = path;
        path = STR("");
    }
    if (str_starts_with(base, STR("/")) || str_starts_with(base, STR("\\\\")))
        buf_put_char(out, '/');
    size_t root = out->len;
    put_names(out, root, base, path_is_windows(base));
    put_names(out, root, path, path_is_windows(base));
}

void path_put_absolute(struct buf *out, const char *path)
{
    char *cwd = path[0] == '/' ? NULL : get_current_dir_name();
    path_put_resolved(out, str_from(cwd), str_from(path));
    free(cwd);
}

bool path_is_under(struct str path, struct str folder, struct str *rest)
{
    if (!folder.len) {
        *rest = path;
        return !is_absolute(path) && !str_equal(str_split(&path, '/'), STR(".."));
    }
    if (str_ends_with(folder, STR("/")))
        folder.len--;
    *rest = str_skip(path, folder.len + 1);
    if (path.len < folder.len || (path.len > folder.len && path.data[folder.len] != '/'))
        return false;
    return has_drive(folder) ? strncasecmp(path.data, folder.data, folder.len) == 0
                             : str_starts_with(path, folder);
}

struct str path_name(struct str path)
{
    const char *slash = path.len ? memrchr(path.data, '/', path.len) : NULL;
    return slash ? str_skip(path, (size_t)(slash - path.data) + 1) : path;
}

struct str path_parent(struct str path)
{
    size_t n_name = path_name(path).len;
    return str_head(path, path.len > n_name ? path.len - n_name - 1 : 0);
}

bool path_put_from_env(struct buf *out, const char *variable, const char *below)
{
    const char *folder = getenv(variable);
    if (!folder || !*folder)
        return false;
    path_put_absolute(out, folder);
    if (*below)
        buf_printf(out, "/%s", below);
    return true;
}
