#include "store.h"

#include <dirent.h>
#include <unistd.h>

#include "shim/sources/lineage.h"

#include "base/path.h"

struct search {
    struct buf *path;
    struct str session_id;
    bool is_found;
};

void claude_list_stores(const struct store_visitor *visitor)
{
    store_visit(visitor, (struct store){.agent = CLAUDE_CODE}, "CLAUDE_CONFIG_DIR", "projects",
                ".claude/projects");
}

static void note_store(void *exists, const struct store *store)
{
    *(bool *)exists |= access(store->path, F_OK) == 0;
}

bool claude_has_store(void)
{
    bool exists = false;
    claude_list_stores(&(struct store_visitor){&exists, note_store});
    return exists;
}

static bool is_in_id(char c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_';
}

struct str claude_plain_id(struct str id)
{
    return str_span(id, is_in_id) == id.len ? id : STR("");
}

static void search_project(struct search *search, struct str store, struct str project)
{
    buf_clear(search->path);
    buf_printf(search->path, "%.*s/%.*s/%.*s.jsonl", STR_ARG(store), STR_ARG(project),
               STR_ARG(search->session_id));
    search->is_found = buf_cstr(search->path) && access(search->path->data, F_OK) == 0;
}

static void search_store(void *context, const struct store *store)
{
    struct search *search = context;
    DIR *projects = search->is_found ? nullptr : opendir(store->path);
    if (!projects)
        return;
    for (const struct dirent *project; !search->is_found && (project = readdir(projects));) {
        if (project->d_name[0] != '.')
            search_project(search, str_from(store->path), str_from(project->d_name));
    }
    closedir(projects);
}

/* A subagent's file lies under PROJECT/SESSION/subagents/, or in early versions in PROJECT/. */
static struct str project_of(struct str path)
{
    for (struct str folder = path_parent(path); folder.len; folder = path_parent(folder)) {
        if (str_equal(path_name(folder), STR("subagents")))
            return path_parent(path_parent(folder));
    }
    return path_parent(path);
}

/* A session's file moves to another project on entering a worktree, and a fork may be in any. */
bool claude_find_file(struct buf *path, const struct reader *reader, struct str session_id)
{
    struct search search = {.path = path, .session_id = claude_plain_id(session_id)};
    struct str own_path = str_from(reader->path);
    if (!search.session_id.len)
        return false;
    if (own_path.len) {
        struct str project = project_of(own_path);
        struct buf store = {};
        buf_set(&store, path_parent(project));
        search_project(&search, buf_str(&store), path_name(project));
        if (buf_cstr(&store))
            search_store(&search, &(struct store){.path = store.data});
        buf_free(&store);
    }
    claude_list_stores(&(struct store_visitor){&search, search_store});
    return search.is_found && !str_equal(buf_str(path), own_path);
}

const struct item *claude_find_session(struct reader *reader, struct str session_id)
{
    struct buf path = {};
    const struct item *session = claude_find_file(&path, reader, session_id)
                                     ? lineage_find(reader, path.data, STR(""))
                                     : nullptr;
    buf_free(&path);
    return session;
}
