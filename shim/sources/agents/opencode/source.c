#include <stdlib.h>

#include "opencode.h"

#include "base/path.h"

static void visit(const struct store_visitor *visitor, struct buf *path)
{
    if (path->len && buf_cstr(path))
        visitor->visit(visitor->context, &(struct store){OPENCODE, path->data, .is_shallow = true});
}

/* OPENCODE_DB names another database, absolutely or from the data folder. */
static void list_stores(const struct store_visitor *visitor)
{
    struct buf data = {}, other = {};
    if (!store_put_path(&data, "XDG_DATA_HOME", "opencode"))
        store_put_path(&data, "HOME", ".local/share/opencode");
    visit(visitor, &data);

    struct str name = str_from(getenv("OPENCODE_DB"));
    path_put_normal(&other, buf_str(&data), path_parent(name));
    if (str_starts_with(buf_str(&other), STR("/")) && !str_equal(buf_str(&other), buf_str(&data)))
        visit(visitor, &other);
    buf_free(&data);
    buf_free(&other);
}

const struct source source_opencode = {
    .agent = OPENCODE,
    .list_stores = list_stores,
    .private_names = "auth.json mcp-auth.json",
    .records = {&opencode_export},
    .database = &opencode_store,
};
