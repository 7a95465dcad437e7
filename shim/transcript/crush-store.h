/* Where Crush keeps its databases, and how to open one without disturbing it. */
#pragma once

#include <sqlite3.h>

#include "base/buf.h"

#define CRUSH_DATABASE "crush.db"
#define CRUSH_PROJECTS "projects.json"

/* Appends the folder that holds the list of projects; nothing if there is no home. */
void crush_put_data_dir(struct buf *out);

/* Each database's project, which the database itself does not record. A zeroed one is empty. */
struct crush_projects {
    struct json_object *by_database;
};

void crush_projects_free(struct crush_projects *projects);
/* Adds those of a list, and names each of its databases to `visit`, which may be NULL. */
void crush_projects_read(struct crush_projects *projects, const char *list_path,
                         void (*visit)(void *context, const char *database), void *context);
/* Adds those of this user's list. */
void crush_projects_read_default(struct crush_projects *projects);
/* The project's folder, until the next read. For a database that no list names, its own place
 * has to tell, and the result may be empty. `database` is absolute and resolved. */
struct str crush_projects_cwd(const struct crush_projects *projects, const char *database);

bool crush_has_wal(const char *path);
/* Read-only, with its WAL, and creating no file. As sqlite3_open: close *db whatever it returns. */
int crush_open(const char *path, sqlite3 **db);
/* The rowid of the last message: zero if there is none, and negative if it cannot be read. */
int64_t crush_last_row(const char *path);
