#include "cursor.h"

#include "shim/sources/model/times.h"

#include "base/clock.h"

static constexpr int SECONDS_SHIFT = 29;
static constexpr int64_t ROW_MASK = (INT64_C(1) << (SECONDS_SHIFT - 1)) - 1;

int64_t row_position(int64_t row, int64_t created_at)
{
    return created_at / SECOND << SECONDS_SHIFT | (row & ROW_MASK) << 1;
}

int64_t row_position_time(int64_t position)
{
    return time_from_unix(position >> SECONDS_SHIFT);
}

sqlite3_stmt *statement_of(sqlite3 *db, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    sqlite3_stmt *statement = nullptr;
    if (sql)
        sqlite3_prepare_v2(db, sql, -1, &statement, nullptr);
    sqlite3_free(sql);
    return statement;
}

static int64_t position_at(sqlite3_stmt *query)
{
    return row_position(sqlite3_column_int64(query, 0),
                        time_from_unix(sqlite3_column_int64(query, 1)));
}

bool cursor_find(sqlite3 *db, const struct schema *schema, int64_t row, struct cursor *cursor)
{
    sqlite3_stmt *query = statement_of(
        db, "SELECT rowid, %s, id FROM %s WHERE rowid BETWEEN 1 AND %lld ORDER BY 1 DESC",
        schema->created_at, schema->messages, (long long)row);
    int status = query ? sqlite3_step(query) : SQLITE_ERROR;
    *cursor = (struct cursor){};
    if (status == SQLITE_ROW)
        *cursor = (struct cursor){sqlite3_column_int64(query, 0), position_at(query),
                                  table_hash(column_str(query, 2))};
    return status == SQLITE_ROW || status == SQLITE_DONE;
}

bool row_position_find(sqlite3 *db, const struct schema *schema, int64_t position, int64_t *row)
{
    struct cursor cursor;
    if (!cursor_find(db, schema, position >> 1 & ROW_MASK, &cursor))
        return false;
    *row = cursor.row;
    if (!position || cursor.position >> 1 == position >> 1)
        return true;

    /* Its row is gone, or is in another table, so the times have to tell. */
    if (!cursor_find(db, schema, INT64_MAX, &cursor))
        return false;
    *row = cursor.row;
    sqlite3_stmt *query = statement_of(
        db, "SELECT rowid, %s FROM %s WHERE %s >= %lld", schema->created_at, schema->messages,
        schema->created_at, (long long)(position >> SECONDS_SHIFT) * schema->ticks_per_second);
    int status = SQLITE_ERROR;
    while (query && (status = sqlite3_step(query)) == SQLITE_ROW) {
        if (position_at(query) > position)
            *row = MIN_OF(*row, MAX_OF(sqlite3_column_int64(query, 0), 1) - 1);
    }
    return status == SQLITE_DONE;
}
