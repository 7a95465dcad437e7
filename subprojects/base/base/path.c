#include "path.h"

static bool has_drive(struct str path)
{
    return path.len >= 2 && ascii_is_letter(path.data[0]) && path.data[1] == ':' &&
           (path.len == 2 || path.data[2] == '/' || path.data[2] == '\\');
}

bool path_is_windows(struct str path)
{
    return has_drive(path) || str_starts_with(path, STR("\\\\"));
}

static bool is_absolute(struct str path)
{
    return path_is_windows(path) || str_starts_with(path, STR("/")) ||
           str_starts_with(path, STR("~/")) || str_equal(path, STR("~"));
}

struct builder {
    struct buf *out;
    size_t start; /* of the names, past any leading slash */
    bool is_rooted;
};

static void put_name(const struct builder *path, struct str name)
{
    struct buf *out = path->out;
    if (!name.len || str_equal(name, STR(".")))
        return;
    if (str_equal(name, STR(".."))) {
        struct str so_far = str_skip(buf_str(out), path->start);
        bool can_climb =
            so_far.len && !str_equal(path_name(so_far), name) && !str_equal(so_far, STR("~"));
        if (can_climb || path->is_rooted) {
            out->len = path->start + path_parent(so_far).len;
            return;
        }
    }
    if (out->len > path->start)
        buf_put_char(out, '/');
    buf_put(out, name);
}

static void put_names(const struct builder *path, struct str names, bool on_windows)
{
    while (names.len) {
        struct str name = str_split(&names, '/');
        while (on_windows && name.len)
            put_name(path, str_split(&name, '\\'));
        put_name(path, name);
    }
}

void path_put_normal(struct buf *out, struct str base, struct str path)
{
    bool on_windows = path_is_windows(base) || path_is_windows(path);
    if (is_absolute(path) || !base.len) {
        base = path;
        path = STR("");
    }
    bool is_rooted = str_starts_with(base, STR("/")) || str_starts_with(base, STR("\\\\"));
    if (is_rooted)
        buf_put_char(out, '/');
    struct builder builder = {out, out->len, is_rooted};
    put_names(&builder, base, on_windows);
    put_names(&builder, path, on_windows);
}

bool path_is_under(struct str path, struct str folder, struct str *rest)
{
    if (str_ends_with(folder, STR("/"))) {
        folder.len--;
    } else if (!folder.len) {
        if (rest)
            *rest = path;
        return !is_absolute(path) && !str_equal(str_split(&path, '/'), STR(".."));
    }
    if (rest)
        *rest = str_skip(path, folder.len + 1);
    if (!path.len || (path.len > folder.len && path.data[folder.len] != '/'))
        return false;
    path = str_head(path, folder.len);
    return has_drive(folder) ? str_equal_fold(path, folder) : str_equal(path, folder);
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

struct str path_of_uri(struct buf *out, struct str uri)
{
    if (!str_starts_with(uri, STR("file://")))
        return uri;
    struct str path = str_skip(uri, strlen("file://"));
    if (!str_starts_with(path, STR("/")))
        path = str_skip(uri, strlen("file:"));
    else if (path.len > 2 && path.data[2] == ':')
        path = str_skip(path, 1);
    buf_clear(out);
    for (size_t i = 0; i < path.len; i++) {
        int high = path.data[i] == '%' && i + 2 < path.len ? ascii_hex_value(path.data[i + 1]) : -1;
        int low = high >= 0 ? ascii_hex_value(path.data[i + 2]) : -1;
        buf_put_char(out, low >= 0 ? (char)(high * 16 + low) : path.data[i]);
        i += low >= 0 ? 2 : 0;
    }
    return buf_str(out);
}
