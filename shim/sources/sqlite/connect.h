/* Opens another program's database so that the program cannot tell: no file is created, changed or
 * deleted, and the database file is never locked. */
#pragma once

#include <sqlite3.h>

/* The connection is in a transaction. It is good for one short reading, and none may outlive
 * another's opening, since SQLite would give both the same index of the WAL. Once the database file
 * has been written to, its reads fail with SQLITE_IOERR. Close *db whatever this returns. */
int connect_read_only(const char *path, sqlite3 **db);
