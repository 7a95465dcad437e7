#include "source.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

const struct source *source_find(struct str agent)
{
    for (const struct source *const *source = sources; agent.len && *source; source++) {
        bool is_named = str_equal_fold(agent, str_from((*source)->agent));
        for (struct str rest = str_from((*source)->aliases); rest.len;)
            is_named |= str_equal_fold(agent, str_split(&rest, ' '));
        if (is_named)
            return *source;
    }
    return NULL;
}

const struct source *source_of_index(const char *path)
{
    for (const struct source *const *source = sources; *source; source++) {
        const char *name = (*source)->index_name;
        if (name && str_equal(path_name(str_from(path)), str_from(name)))
            return *source;
    }
    return NULL;
}

void sources_list_stores(const struct store_visitor *visitor)
{
    for (const struct source *const *source = sources; *source; source++) {
        if ((*source)->list_stores)
            (*source)->list_stores(visitor);
    }
}

void store_put_absolute(struct buf *out, const char *path)
{
    char *cwd = path[0] == '/' ? NULL : get_current_dir_name();
    path_put_normal(out, str_from(cwd), str_from(path));
    free(cwd);
}

bool store_put_path(struct buf *out, const char *variable, const char *below)
{
    const char *folder = getenv(variable);
    if (!folder || !*folder)
        return false;
    store_put_absolute(out, folder);
    if (*below)
        buf_printf(out, "/%s", below);
    return true;
}

void store_visit(const struct store_visitor *visitor, struct store store, const char *variable,
                 const char *below, const char *below_home)
{
    struct buf path = {0};
    if ((store_put_path(&path, variable, below) ||
         (below_home && store_put_path(&path, "HOME", below_home))) &&
        (store.path = buf_cstr(&path)))
        visitor->visit(visitor->context, &store);
    buf_free(&path);
}
