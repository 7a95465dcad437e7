#include "plugin/config/path.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "base/path.h"
#include "plugin/config/text.h"

const char *path_from_host(struct load *load, struct str path)
{
    char cwd[PATH_MAX];
    if (!path.len || memchr(path.data, '\0', path.len))
        load_fail(load, NOWHERE, "the path \"%s\" is empty or holds NUL", load_show(load, path));
    else if (path.data[0] == '/')
        return load_copy(load, path).data;
    else if (getcwd(cwd, sizeof cwd))
        return load_printf(load, "%s/%.*s", cwd, STR_ARG(path));
    else
        load_fail(load, NOWHERE, "%.*s: no working directory to start from: %s", STR_ARG(path),
                  load_strerror(load, errno));
    return NULL;
}

/* `directory` is absolute, and `path` is taken from it whatever it starts with. */
static const char *join(struct load *load, const char *directory, struct str path)
{
    struct buf normal = {0};
    path_put_normal(&normal, STR(""),
                    str_from(load_printf(load, "%s/%.*s", directory, STR_ARG(path))));
    return load_take(load, &normal).data;
}

const char *path_resolve(struct load *load, const char *directory, struct str path,
                         const char **resolved)
{
    if (text_has_control(path))
        return "holds a control character; write a backslash as \\\\";
    if (str_equal(path, STR("~")) || str_starts_with(path, STR("~/"))) {
        if (load->home[0] != '/')
            return "starts with ~, but HOME is not set to an absolute path; write it in full";
        directory = load->home;
        path = str_skip(path, 2);
    } else if (str_starts_with(path, STR("/"))) {
        directory = "/";
    }
    *resolved = join(load, directory, path);
    return NULL;
}

const char *path_clean(struct load *load, const char *path)
{
    return join(load, path, STR(""));
}

const char *path_directory(struct load *load, const char *path)
{
    return join(load, path, STR(".."));
}
