#include "stores.h"

#include <stdio.h>
#include <stdlib.h>

const char crush_tables[] =
    "CREATE TABLE sessions (id TEXT PRIMARY KEY, parent_session_id TEXT, title TEXT,"
    "  created_at INTEGER, summary_message_id TEXT);"
    "CREATE TABLE messages (id TEXT PRIMARY KEY, session_id TEXT, role TEXT, parts TEXT,"
    "  model TEXT, created_at INTEGER, updated_at INTEGER, provider TEXT,"
    "  is_summary_message INTEGER DEFAULT 0);"
    "CREATE INDEX messages_by_time ON messages (created_at);"
    "CREATE INDEX messages_by_session ON messages (session_id, created_at);";

#define SESSION_COLUMNS                                                              \
    "id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT, title TEXT, version TEXT," \
    "time_created INTEGER"
#define TIMES "time_created INTEGER, time_updated INTEGER"

const char opencode_v1_tables[] =
    "CREATE TABLE session (" SESSION_COLUMNS ");"
    "CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, " TIMES ", data TEXT);"
    "CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, data TEXT);"
    "CREATE INDEX message_by_session ON message (session_id, time_created, id);"
    "CREATE INDEX part_by_message ON part (message_id, id);";

const char opencode_v2_tables[] =
    "CREATE TABLE session_v2 (" SESSION_COLUMNS ", fork_session_id TEXT);"
    "CREATE TABLE session_message (id TEXT PRIMARY KEY, session_id TEXT, type TEXT,"
    "  seq INTEGER, " TIMES ", data TEXT);"
    "CREATE UNIQUE INDEX by_seq ON session_message (session_id, seq);"
    "CREATE INDEX by_type ON session_message (session_id, type, seq);"
    "CREATE INDEX by_time ON session_message (time_created);";

void store_run(sqlite3 *db, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    if (!sql || sqlite3_exec(db, sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
        fprintf(stderr, "%s: %s\n", sqlite3_errmsg(db), format);
        abort();
    }
    sqlite3_free(sql);
}

sqlite3 *store_create(const char *path, const char *tables)
{
    sqlite3 *db;
    if (sqlite3_open(path, &db) != SQLITE_OK)
        abort();
    store_run(db, "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; %s", tables);
    return db;
}

void crush_put_session(sqlite3 *db, const char *id, const char *parent_id, int64_t time)
{
    store_run(db, "INSERT OR IGNORE INTO sessions VALUES (%Q, %Q, 'New Session', %lld, NULL)", id,
              parent_id, (long long)time);
}

void crush_put_message(sqlite3 *db, const char *session, const char *id, const char *role,
                       int64_t time, const char *parts)
{
    store_run(db,
              "INSERT INTO messages (id, session_id, role, parts, model, created_at, updated_at) "
              "VALUES (%Q, %Q, %Q, %Q, 'm', %lld, %lld) ON CONFLICT (id) "
              "DO UPDATE SET parts = excluded.parts, updated_at = excluded.updated_at",
              id, session, role, parts, (long long)time, (long long)time);
}

void opencode_put_session(sqlite3 *db, const char *table, const char *id, const char *parent_id,
                          const char *folder, int64_t time)
{
    store_run(db,
              "INSERT OR IGNORE INTO %s (id, parent_id, directory, title, version, time_created) "
              "VALUES (%Q, %Q, %Q, 'New session - today', '1.0', %lld * 1000)",
              table, id, parent_id, folder, (long long)time);
}

void opencode_put_message(sqlite3 *db, const char *session, const char *id, const char *type,
                          int64_t time, const char *data)
{
#define REWRITE "ON CONFLICT (id) DO UPDATE SET data = excluded.data"
    if (!type)
        store_run(db, "INSERT INTO message VALUES (%Q, %Q, %lld * 1000, 0, %Q) " REWRITE, id,
                  session, (long long)time, data);
    else
        store_run(db,
                  "INSERT INTO session_message VALUES (%Q, %Q, %Q, "
                  "(SELECT max(rowid) FROM session_message), %lld * 1000, 0, %Q) " REWRITE,
                  id, session, type, (long long)time, data);
}

void opencode_put_part(sqlite3 *db, const char *message, const char *id, const char *data)
{
    store_run(db, "INSERT INTO part VALUES (%Q, %Q, %Q) " REWRITE, id, message, data);
}
