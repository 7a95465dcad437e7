/* Databases as Crush and OpenCode make them, for tests, fuzz targets and benchmarks. */
#pragma once

#include <sqlite3.h>

#include "base/str.h"

/* With the columns and indexes that bear on a reader. */
extern const char crush_tables[], opencode_v1_tables[], opencode_v2_tables[];

/* Opens it for writing, in WAL mode, and runs the SQL. */
sqlite3 *store_create(const char *path, const char *tables);
/* Runs what sqlite3_mprintf makes of these. */
void store_run(sqlite3 *db, const char *format, ...);

/* Inserts a row, or rewrites the one with its ID in place. Times are in seconds. */
void crush_put_session(sqlite3 *db, const char *id, const char *parent_id, int64_t time);
void crush_put_message(sqlite3 *db, const char *session, const char *id, const char *role,
                       int64_t time, const char *parts);
/* `table` is "session" or "session_v2". */
void opencode_put_session(sqlite3 *db, const char *table, const char *id, const char *parent_id,
                          const char *folder, int64_t time);
/* Without a type, it is a message of version 1. */
void opencode_put_message(sqlite3 *db, const char *session, const char *id, const char *type,
                          int64_t time, const char *data);
void opencode_put_part(sqlite3 *db, const char *message, const char *id, const char *data);
