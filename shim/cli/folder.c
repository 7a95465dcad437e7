#include "folder.h"

#include <limits.h>
#include <stdlib.h>

#include "shim/transcript/path.h"

static void follow_links(struct buf *path)
{
    char real[PATH_MAX];
    if (path->len < PATH_MAX && buf_cstr(path) && realpath(path->data, real)) {
        buf_clear(path);
        buf_put(path, str_from(real));
    }
}

void folder_resolve(struct buf *out, struct str path)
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
