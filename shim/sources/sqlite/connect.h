/* Opens another program's database so that the program cannot tell: no file is created, changed or
 * deleted, and the database file is never locked. */
#pragma once

#include <sqlite3.h>

/* An extended code of SQLITE_IOERR that SQLite itself never gives. */
#define DATABASE_CHANGED SQLITE_IOERR_DATA

/* The connection is in a transaction. It is good for one short reading, and none may outlive
 * another's opening, since SQLite would give both the same index of the WAL. Once the database file
 * has been written to, its reads fail with DATABASE_CHANGED. Close *db whatever this returns. */
int connect_read_only(const char *path, sqlite3 **db);
