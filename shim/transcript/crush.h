/* Crush: one SQLite database a project, which holds all of its sessions. */
#pragma once

#include "transcript.h"

#include "base/buf.h"

#define SQLITE_MAGIC "SQLite format 3"

struct crush;

/* `cwd` is the project's folder. When it is empty, the database's own place has to tell. Returns
 * NULL when out of memory. */
struct crush *crush_new(const char *path, struct str cwd, const struct transcript_output *output);
void crush_free(struct crush *crush);

enum crush_status {
    CRUSH_DONE,
    CRUSH_MORE,
    CRUSH_FAILED /* not reported, as the next attempt may work: see crush_error */
};

/* Reads some of what has changed since the last call. The database is open only meanwhile. */
enum crush_status crush_read(struct crush *crush);
const char *crush_error(const struct crush *crush);
/* Emits the calls still open. */
void crush_finish(struct crush *crush);

/* Within the output's callbacks: the rowid of the message being read. */
int64_t crush_row(const struct crush *crush);
