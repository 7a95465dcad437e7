#include "projects.h"

#include <errno.h>
#include <sys/stat.h>

#include "crush.h"
#include "shim/sources/model/times.h"

#include "base/file.h"
#include "base/path.h"

enum {
    MAX_LIST_BYTES = 16 << 20
};

static bool put_data_folder(struct buf *out)
{
    return store_put_path(out, "CRUSH_GLOBAL_DATA", "") ||
           store_put_path(out, "XDG_DATA_HOME", "crush") ||
           store_put_path(out, "HOME", ".local/share/crush");
}

void crush_list_stores(const struct store_visitor *visitor)
{
    struct buf path = {};
    if (put_data_folder(&path) && buf_cstr(&path))
        visitor->visit(visitor->context, &(struct store){CRUSH, path.data, .is_shallow = true});
    buf_free(&path);
}

/* ---- One list -------------------------------------------------------------------------------- */

struct list {
    struct buf text;
    struct json_parser parser;
    struct buf data_folder;
    struct json projects;
    const char *error; /* NULL also where there is no list */
};

static void list_open(struct list *list, const char *path)
{
    *list = (struct list){};
    int error = file_read_regular(path, MAX_LIST_BYTES, &list->text);
    if (error) {
        bool is_absent = error == ENOENT || error == ENOTDIR || error == ENXIO;
        list->error = is_absent ? nullptr : strerror(error);
        return;
    }
    /* Crush can leave stray bytes after the document. */
    struct str text = buf_str(&list->text);
    text = str_skip(text, str_starts_with(text, STR("\xef\xbb\xbf")) ? 3 : 0);
    struct json document = json_parse_first(&list->parser, &text);
    list->projects = json_get(document, "projects");
    list->error = json_exists(document) ? nullptr : list->parser.error;
}

static void list_close(struct list *list)
{
    buf_free(&list->text);
    json_parser_free(&list->parser);
    buf_free(&list->data_folder);
}

/* The folder that holds a project's database, or NULL. */
static const char *data_folder_of(struct list *list, struct json project)
{
    struct str folder = json_get_str(project, "data_dir");
    buf_clear(&list->data_folder);
    path_put_normal(&list->data_folder, json_get_str(project, "path"),
                    folder.len ? folder : STR(".crush"));
    const char *path = buf_cstr(&list->data_folder);
    return path && path[0] == '/' ? path : nullptr;
}

void crush_read_index(const char *path, const struct store_visitor *visitor)
{
    struct list list;
    list_open(&list, path);
    JSON_FOR_EACH (project, list.projects) {
        const char *folder = data_folder_of(&list, project);
        if (folder)
            visitor->visit(visitor->context, &(struct store){CRUSH, folder, .is_shallow = true});
    }
    list_close(&list);
}

/* ---- One database's projects ----------------------------------------------------------------- */

void crush_projects_free(struct crush_projects *projects)
{
    buf_free(&projects->folders);
    buf_free(&projects->latest);
}

static void put_lists(struct buf *out, const struct workspace *workspace)
{
    if (put_data_folder(out))
        list_add(out, STR("/" CRUSH_PROJECTS));
    LIST_FOR_EACH (index, buf_str(&workspace->indexes)) {
        if (str_equal(path_name(index), STR(CRUSH_PROJECTS)) && !list_has(buf_str(out), index))
            list_add(out, index);
    }
}

static uint64_t stamp_of(struct str lists)
{
    uint64_t stamp = 0;
    LIST_FOR_EACH (path, lists) {
        struct stat status;
        if (stat(path.data, &status) != 0)
            continue;
        const int64_t facts[] = {(int64_t)stamp, (int64_t)status.st_ino, status.st_size,
                                 status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        stamp = table_hash((struct str){(const char *)facts, sizeof facts});
    }
    return stamp | 1;
}

/* Files are compared and not paths, since a project may reach the database through a link. */
static bool holds_database(struct list *list, struct json project, const struct stat *database)
{
    struct stat status;
    if (!data_folder_of(list, project))
        return false;
    buf_put(&list->data_folder, STR("/" CRUSH_DATABASE));
    return buf_cstr(&list->data_folder) && stat(list->data_folder.data, &status) == 0 &&
           status.st_dev == database->st_dev && status.st_ino == database->st_ino;
}

static void add_projects(struct crush_projects *projects, struct list *list,
                         const struct stat *database, int64_t *latest_use)
{
    JSON_FOR_EACH (project, list->projects) {
        if (!holds_database(list, project, database))
            continue;
        struct str folder = json_get_str(project, "path");
        int64_t used_at = time_from_json(json_get(project, "last_accessed"));
        list_add(&projects->folders, folder);
        if (used_at > *latest_use) {
            *latest_use = used_at;
            buf_set(&projects->latest, folder);
        }
    }
}

static bool read_lists(struct crush_projects *projects, struct reader *reader, struct str lists)
{
    struct stat database = {};
    stat(reader->path, &database);
    buf_clear(&projects->folders);
    buf_clear(&projects->latest);
    int64_t latest_use = -1;
    bool is_damaged = false;
    LIST_FOR_EACH (path, lists) {
        struct list list;
        list_open(&list, path.data);
        add_projects(projects, &list, &database, &latest_use);
        if (list.error && !reader->may_wait)
            reader_error(reader, "its folder is unknown: %s: %s", path.data, list.error);
        is_damaged |= list.error || list.parser.failed || list.data_folder.failed;
        list_close(&list);
    }

    if (!projects->folders.len) {
        struct str folder = path_parent(str_from(reader->path));
        if (str_equal(path_name(folder), STR(".crush")))
            buf_set(&projects->latest, path_parent(folder));
        list_add(&projects->folders, buf_str(&projects->latest));
    }
    /* A list that cannot be read may name any project as sharing the database. */
    if (is_damaged)
        list_add(&projects->folders, STR(""));
    return !is_damaged || !reader->may_wait;
}

bool crush_projects_update(struct crush_projects *projects, struct reader *reader)
{
    struct buf lists = {};
    put_lists(&lists, reader->workspace);
    uint64_t stamp = lists.failed ? 0 : stamp_of(buf_str(&lists));
    if (stamp && stamp != projects->stamp)
        projects->stamp = read_lists(projects, reader, buf_str(&lists)) ? stamp : 0;
    if (!stamp || projects->folders.failed || projects->latest.failed) {
        reader_error(reader, "out of memory");
        reader->is_stopped = true;
    }
    buf_free(&lists);
    return projects->stamp && !reader->is_stopped;
}
