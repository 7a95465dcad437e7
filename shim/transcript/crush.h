/* Crush: one SQLite database a project, which holds all of its sessions. */
#pragma once

#include "transcript.h"

#define SQLITE_MAGIC "SQLite format 3"

struct crush;

/* Returns NULL when out of memory. */
struct crush *crush_new(const char *path, const struct transcript_output *output);
void crush_free(struct crush *crush);

enum crush_status {
    CRUSH_DONE,
    CRUSH_MORE,
    CRUSH_FAILED /* not reported, as the next attempt may work: see crush_error */
};

/* Reads some of what has changed since the last call. The database is open only meanwhile.
 * `cwd` is the project's folder, for the sessions that are new. */
enum crush_status crush_read(struct crush *crush, struct str cwd);
const char *crush_error(const struct crush *crush);
/* Emits the calls still open. */
void crush_finish(struct crush *crush);

/* Within the output's callbacks: the rowid of the message being read. */
int64_t crush_row(const struct crush *crush);
