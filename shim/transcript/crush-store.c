#include "crush-store.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "parser.h"
#include "path.h"

#include "base/file.h"
#include "base/timestamp.h"

enum {
    MAX_LIST_BYTES = 16 << 20,
    BUSY_TIMEOUT_MS = 200,
    /* In a database's header. */
    JOURNAL_MODE_OFFSET = 18,
    JOURNAL_MODE_WAL = 2
};

void crush_put_data_dir(struct buf *out)
{
    if (!path_put_from_env(out, "CRUSH_GLOBAL_DATA", "") &&
        !path_put_from_env(out, "XDG_DATA_HOME", "crush"))
        path_put_from_env(out, "HOME", ".local/share/crush");
}

/* Crush can leave stray bytes after the document, so this takes the first value alone. */
static json_object *read_list(const char *path)
{
    struct buf text = {0};
    json_object *list = NULL;
    if (file_read(path, MAX_LIST_BYTES, &text) == 0 && buf_cstr(&text))
        list = json_tokener_parse(text.data);
    buf_free(&text);
    return list;
}

static int64_t last_accessed(json_object *project)
{
    return timestamp_parse(member_str(project, "last_accessed"));
}

void crush_projects_free(struct crush_projects *projects)
{
    json_object_put(projects->by_database);
}

/* Several projects can share a database. It belongs to the one that used it last. */
static void add_project(struct crush_projects *projects, const char *database, json_object *project)
{
    if (!projects->by_database)
        projects->by_database = json_object_new_object();
    if (projects->by_database &&
        last_accessed(project) >= last_accessed(member(projects->by_database, database)) &&
        json_object_object_add(projects->by_database, database, json_object_get(project)) != 0)
        json_object_put(project);
}

void crush_projects_read(struct crush_projects *projects, const char *list_path,
                         void (*visit)(void *context, const char *database), void *context)
{
    json_object *list = read_list(list_path);
    struct buf database = {0};
    JSON_FOR_EACH (project, member(list, "projects")) {
        struct str data_dir = member_str(project, "data_dir");
        buf_clear(&database);
        path_put_normal(&database, member_str(project, "path"),
                        data_dir.len ? data_dir : STR(".crush"));
        buf_put(&database, STR("/" CRUSH_DATABASE));
        if (!buf_cstr(&database) || database.data[0] != '/')
            continue;
        add_project(projects, database.data, project);
        if (visit)
            visit(context, database.data);
    }
    buf_free(&database);
    json_object_put(list);
}

void crush_projects_read_default(struct crush_projects *projects)
{
    struct buf list = {0};
    crush_put_data_dir(&list);
    if (list.len)
        buf_put(&list, STR("/" CRUSH_PROJECTS));
    if (buf_cstr(&list))
        crush_projects_read(projects, list.data, NULL, NULL);
    buf_free(&list);
}

struct str crush_projects_cwd(const struct crush_projects *projects, const char *database)
{
    struct str cwd = member_str(member(projects->by_database, database), "path");
    struct str folder = path_parent(str_from(database));
    return !cwd.len && str_equal(path_name(folder), STR(".crush")) ? path_parent(folder) : cwd;
}

static bool has_sibling(const char *path, const char *suffix)
{
    char *sibling = sqlite3_mprintf("%s%s", path, suffix);
    bool exists = sibling && access(sibling, F_OK) == 0;
    sqlite3_free(sibling);
    return exists;
}

bool crush_has_wal(const char *path)
{
    return has_sibling(path, "-wal");
}

static bool is_in_wal_mode(const char *path)
{
    char mode = 0;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool is_wal = pread(fd, &mode, 1, JOURNAL_MODE_OFFSET) == 1 && mode == JOURNAL_MODE_WAL;
    close(fd);
    return is_wal;
}

/* Even a read-only connection creates the WAL and its index when they are missing, or fails where
 * it cannot. Both exist while Crush runs, so without them there is nobody to share locks with. */
int crush_open(const char *path, sqlite3 **db)
{
    bool has_wal = crush_has_wal(path);
    bool lacks_index = has_wal && !has_sibling(path, "-shm");
    struct buf uri = {0};
    buf_put(&uri, STR("file:"));
    for (const char *c = path; *c; c++)
        buf_printf(&uri, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    if (lacks_index)
        buf_put(&uri, STR("?vfs=unix-none"));
    else if (!has_wal && is_in_wal_mode(path))
        buf_put(&uri, STR("?immutable=1"));

    *db = NULL;
    int status = buf_cstr(&uri)
                     ? sqlite3_open_v2(uri.data, db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL)
                     : SQLITE_NOMEM;
    buf_free(&uri);
    if (status != SQLITE_OK)
        return status;
    sqlite3_busy_timeout(*db, BUSY_TIMEOUT_MS);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* This keeps the index in memory. */
    return lacks_index ? sqlite3_exec(*db, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL)
                       : SQLITE_OK;
}

int64_t crush_last_row(const char *path)
{
    sqlite3 *db;
    sqlite3_stmt *query = NULL;
    int64_t row = -1;
    /* Naming `parts` tells Crush's table from any other program's. */
    if (crush_open(path, &db) == SQLITE_OK &&
        sqlite3_prepare_v2(db, "SELECT max(rowid), parts FROM messages", -1, &query, NULL) ==
            SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW)
        row = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(db);
    return row;
}
