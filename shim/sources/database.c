#include "database.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

enum {
    BUSY_TIMEOUT_MS = 200,
    /* In a database's header. */
    JOURNAL_MODE_OFFSET = 18,
    JOURNAL_MODE_WAL = 2
};

static bool has_sibling(const char *path, const char *suffix)
{
    char *sibling = sqlite3_mprintf("%s%s", path, suffix);
    bool exists = sibling && access(sibling, F_OK) == 0;
    sqlite3_free(sibling);
    return exists;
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
 * it cannot. Both exist while the agent runs, so without them there is nobody to share locks with.
 */
static int open_read_only(const char *path, sqlite3 **db)
{
    bool has_wal = has_sibling(path, "-wal");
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

bool database_accepts(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    sqlite3_finalize(statement);
    return status == SQLITE_OK;
}

int64_t database_integer(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *query = NULL;
    int status = sqlite3_prepare_v2(db, sql, -1, &query, NULL);
    if (status == SQLITE_OK)
        status = sqlite3_step(query);
    int64_t value = status == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return status == SQLITE_ROW || status == SQLITE_DONE ? value : -1;
}

/* Opens it, and reads its schema. Close *db whatever this returns. */
static bool connect_to(const char *path, sqlite3 **db)
{
    return open_read_only(path, db) == SQLITE_OK &&
           database_integer(*db, "SELECT count(*) FROM sqlite_master") >= 0;
}

/* The format that knows this schema. Without one, *agent is the agent whose file has this name. */
static const struct database_format *format_of(sqlite3 *db, const char *path, const char **agent)
{
    for (const struct source *const *source = sources; *source; source++) {
        for (size_t i = 0; i < ARRAY_LEN((*source)->databases); i++) {
            const struct database_format *format = (*source)->databases[i];
            if (format && format->recognises(db))
                return format;
            if (format && fnmatch(format->file_name, path_name(str_from(path)).data, 0) == 0)
                *agent = (*source)->agent;
        }
    }
    return NULL;
}

int64_t database_end(const char *path)
{
    sqlite3 *db;
    int64_t end = -1;
    if (connect_to(path, &db)) {
        const struct database_format *format = format_of(db, path, &(const char *){0});
        end = format ? format->end(db) : 0;
    }
    sqlite3_close(db);
    return end;
}

/* An agent that has just made its database may not have made the tables yet. */
static enum read_status adopt_format(struct database *database, bool is_found)
{
    struct reader *reader = database->reader;
    const char *agent = NULL;
    const struct database_format *format = format_of(database->db, reader->path, &agent);
    if (!format && reader->may_wait)
        return READ_LATER;
    if (!format && agent)
        reader_error(reader, "the schema is not one that %s is known to use", agent);
    else if (!format && !is_found)
        reader_error(reader, "the schema is not that of a known agent");
    if (!format)
        return agent ? READ_FAILED : READ_FOREIGN;

    if (!(database->state = calloc(1, format->state_size))) {
        reader_error(reader, "out of memory");
        return READ_FAILED;
    }
    database->format = format;
    format->open(database->state, reader, database->resume_at);
    return READ_MORE;
}

/* A lock, or a checkpoint under a reading without locks, is over in a moment. */
static enum read_status fail(struct database *database)
{
    if (database->reader->may_wait)
        return READ_LATER;
    reader_error(database->reader, "%s", sqlite3_errmsg(database->db));
    return READ_FAILED;
}

static enum read_status read_some(struct database *database, bool is_found)
{
    if (!database->db && !connect_to(database->reader->path, &database->db))
        return fail(database);
    if (!database->format)
        return adopt_format(database, is_found);
    enum read_status status =
        database->format->read(database->state, database->db, &database->resume_at);
    return status == READ_FAILED ? fail(database) : status;
}

static void disconnect(struct database *database)
{
    sqlite3_close_v2(database->db);
    database->db = NULL;
}

enum read_status database_read(struct database *database, bool is_found)
{
    enum read_status status = read_some(database, is_found);
    if (database->reader->is_stopped)
        status = READ_FOREIGN;
    if (status != READ_MORE)
        disconnect(database);
    return status;
}

void database_finish(struct database *database)
{
    if (database->format)
        database->format->finish(database->state);
}

void database_free(struct database *database)
{
    if (database->format)
        database->format->close(database->state);
    free(database->state);
    disconnect(database);
}
