#include "path.h"

#include <stdlib.h>
#include <unistd.h>

void path_put_absolute(struct buf *out, const char *path)
{
    char *cwd = path[0] == '/' ? NULL : get_current_dir_name();
    path_put_normal(out, str_from(cwd), str_from(path));
    free(cwd);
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
