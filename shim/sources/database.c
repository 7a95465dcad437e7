#include "database.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "sqlite/connect.h"

#include "base/path.h"

enum {
    MAX_ATTEMPTS = 100,
    RETRY_DELAY_MS = 10,
};

/* These come of an agent that opens, closes or checkpoints its database, and pass in a moment. */
static bool is_transient(sqlite3 *db)
{
    int code = sqlite3_errcode(db);
    return code == SQLITE_BUSY || code == SQLITE_CANTOPEN || code == SQLITE_IOERR ||
           code == SQLITE_READONLY || code == SQLITE_PROTOCOL;
}

/* A format leaves its statements to be finalised here, which keeps its last error on record. */
static void disconnect(sqlite3 *db)
{
    for (sqlite3_stmt *statement; db && (statement = sqlite3_next_stmt(db, nullptr));)
        sqlite3_finalize(statement);
    sqlite3_close(db);
}

static int authorize(void *tables, int action, const char *table, const char *, const char *,
                     const char *)
{
    bool is_allowed = action != SQLITE_READ || str_is_one_of(str_from(table), tables);
    return is_allowed ? SQLITE_OK : SQLITE_DENY;
}

static void confine(sqlite3 *db, const struct database_format *format)
{
    sqlite3_set_authorizer(db, authorize, (void *)format->tables);
}

/* The format that knows this schema. A file that has an agent's name is only ever that agent's,
 * since one program may have grown out of another, and *agent is then set. */
static const struct database_format *format_of(sqlite3 *db, const char *path, const char **agent)
{
    const struct database_format *found = nullptr;
    for (const struct source *const *source = sources; *source; source++) {
        const struct database_format *format = (*source)->database;
        if (!format)
            continue;
        confine(db, format);
        bool is_recognised = format->recognises(db);
        if (fnmatch(format->file_name, path_name(str_from(path)).data, 0) == 0) {
            *agent = (*source)->agent;
            return is_recognised ? format : nullptr;
        }
        found = is_recognised && !found ? format : found;
    }
    if (found)
        confine(db, found);
    return found;
}

int64_t database_end(const char *path)
{
    for (int attempt = 1;; attempt++) {
        sqlite3 *db;
        int64_t end = -1;
        if (connect_read_only(path, &db) == SQLITE_OK) {
            const struct database_format *format = format_of(db, path, &(const char *){});

            end = format ? format->end(db) : 0;
        }
        bool is_final = end >= 0 || !is_transient(db) || attempt == MAX_ATTEMPTS;
        disconnect(db);
        if (is_final)
            return end;
        sqlite3_sleep(RETRY_DELAY_MS);
    }
}

static bool has_tables(sqlite3 *db)
{
    sqlite3_stmt *query = nullptr;
    sqlite3_set_authorizer(db, nullptr, nullptr);
    sqlite3_prepare_v2(db, "SELECT 1 FROM sqlite_master", -1, &query, nullptr);
    return sqlite3_step(query) != SQLITE_DONE;
}

/* An agent that has just made its database may not have made the tables yet, or not all. */
static enum read_status adopt_format(struct database *database, sqlite3 *db)
{
    struct reader *reader = database->reader;
    const char *agent = nullptr;
    const struct database_format *format = format_of(db, reader->path, &agent);
    if (!format && database->is_followed && !has_tables(db))
        return READ_IDLE;
    if (!format && reader->may_wait)
        return READ_LATER;
    if (!format && agent)
        reader_error(reader, "the schema is not one that %s is known to use", agent);
    else if (!format && !database->is_found)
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

/* READ_FAILED has been reported, unless it sets *is_sqlites. */
static enum read_status read_once(struct database *database, sqlite3 **db, bool *is_sqlites)
{
    *is_sqlites = connect_read_only(database->reader->path, db) != SQLITE_OK;
    if (*is_sqlites)
        return READ_FAILED;
    if (!database->format)
        return adopt_format(database, *db);
    confine(*db, database->format);
    if (!database->format->recognises(*db)) {
        if (database->reader->may_wait)
            return READ_LATER;
        reader_error(database->reader, "the schema has changed to one that is not known");
        return READ_FAILED;
    }
    enum read_status status = database->format->read(database->state, *db, &database->resume_at);
    *is_sqlites = status == READ_FAILED;
    return status;
}

enum read_status database_read(struct database *database)
{
    struct reader *reader = database->reader;
    int64_t position = reader->position;
    for (int attempt = 1;; attempt++) {
        sqlite3 *db;
        bool has_failed;
        enum read_status status = read_once(database, &db, &has_failed);
        bool may_retry = has_failed && is_transient(db) && attempt < MAX_ATTEMPTS;
        /* However long an agent stays busy, that is no fault. */
        bool is_overtaken =
            database->is_followed && sqlite3_extended_errcode(db) == DATABASE_CHANGED;
        if (may_retry && reader->position != position)
            status = READ_MORE;
        else if (has_failed && (reader->may_wait || is_overtaken))
            status = READ_LATER;
        else if (has_failed && !may_retry)
            reader_error(reader, "%s", sqlite3_errmsg(db));
        disconnect(db);
        if (reader->is_stopped)
            return READ_FOREIGN;
        if (status != READ_FAILED || !may_retry)
            return status;
        sqlite3_sleep(RETRY_DELAY_MS);
    }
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
}
