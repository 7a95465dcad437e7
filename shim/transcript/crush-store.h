/* Where Crush keeps its databases, and how to open one without disturbing it. */
#pragma once

#include <sqlite3.h>

#include "base/buf.h"

#define CRUSH_DATABASE "crush.db"
#define CRUSH_PROJECTS "projects.json"

/* Appends the folder that holds the list of projects; nothing if there is no home. */
void crush_put_data_dir(struct buf *out);
/* Visits each database in a list of projects once, with its project's folder. */
void crush_visit_projects(const char *list_path,
                          void (*visit)(void *context, const char *database, struct str cwd),
                          void *context);

/* Read-only, with its WAL, and creating no file. As sqlite3_open: close *db whatever it returns. */
int crush_open(const char *path, sqlite3 **db);
/* The rowid of the last message: zero if there is none, and negative if it cannot be read. */
int64_t crush_last_row(const char *path);
