/* One followed transcript: a JSON Lines file or a Crush database. It is always parsed from its
 * start, so that seq and open calls are as in a full read, but its history is kept back. */
#pragma once

#include "seen.h"
#include "shim/transcript/transcript.h"

/* What the tails of one follower share. */
struct tail_output {
    const struct transcript_output *theirs;
    bool stopped;
};

enum {
    SEAM_SIZE = 64
};

/* Set the first two groups of members, and zero the rest. */
struct tail {
    const char *path;
    struct tail_output *output;
    bool is_database;

    int64_t history;       /* the bytes, or the rows, that were there before following began */
    int64_t history_until; /* when they were last written */
    int64_t replay_from;   /* items of the history from this time on are emitted; or NEVER */

    bool is_failing; /* and has been reported */
    struct crush *crush;
    struct transcript *transcript;
    int64_t offset;
    char seam[SEAM_SIZE]; /* the bytes before the offset, by which a rewrite shows */
    struct seen seen;
};

/* Reads a bounded part of what is new in a file. True: there is more. */
bool tail_read_file(struct tail *tail);
/* The same for a database. A failure is reported only on the last try, since a database that is
 * being created or is locked soon mends. */
bool tail_read_database(struct tail *tail, struct str cwd, bool is_last_try);

/* Frees the parser. What has been read of a file becomes history, so reading can go on later. */
void tail_close(struct tail *tail);
