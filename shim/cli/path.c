#include "path.h"

#include <limits.h>
#include <stdlib.h>

struct str path_parent(struct str path)
{
    const char *slash = path.len > 1 ? memrchr(path.data, '/', path.len) : NULL;
    return str_head(path, slash ? MAX_OF((size_t)(slash - path.data), 1) : 0);
}

bool path_is_within(struct str path, struct str folder)
{
    return folder.len && str_starts_with(path, folder) &&
           (folder.len == 1 || path.len == folder.len || path.data[folder.len] == '/');
}

static void follow_links(struct buf *path)
{
    char real[PATH_MAX];
    if (path->len < PATH_MAX && buf_cstr(path) && realpath(path->data, real)) {
        buf_clear(path);
        buf_put(path, str_from(real));
    }
}

void path_resolve(struct buf *out, struct str path)
{
    buf_clear(out);
    if (!str_starts_with(path, STR("/")))
        return;
    buf_put_char(out, '/');
    while (path.len && !out->failed) {
        struct str name = str_split(&path, '/');
        if (str_equal(name, STR(".."))) {
            out->len = MAX_OF(path_parent(buf_str(out)).len, 1);
        } else if (name.len && !str_equal(name, STR("."))) {
            if (out->len > 1)
                buf_put_char(out, '/');
            buf_put(out, name);
            follow_links(out);
        }
    }
}
