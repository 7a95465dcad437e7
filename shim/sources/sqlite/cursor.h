/* Cursors in a table of messages. A rowid alone will not do, since SQLite gives the numbers of
 * deleted last rows to the next ones, so a row's position is its second of creation and then its
 * rowid. It is even: the odd number after it is for what changes while that row is the newest. */
#pragma once

#include "schema.h"

struct cursor {
    int64_t row;
    int64_t position;
    uint64_t id_hash;
};

int64_t row_position(int64_t row, int64_t created_at);
int64_t row_position_time(int64_t position);

/* Each returns false on an SQLite error. */

/* The last row at or before `row`, or a zeroed cursor. */
bool cursor_find(sqlite3 *db, const struct schema *schema, int64_t row, struct cursor *cursor);
/* The last rowid before those that have been added since this position. */
bool row_position_find(sqlite3 *db, const struct schema *schema, int64_t position, int64_t *row);

/* Compiles what sqlite3_mprintf makes of these. NULL on an error. */
sqlite3_stmt *statement_of(sqlite3 *db, const char *format, ...);
