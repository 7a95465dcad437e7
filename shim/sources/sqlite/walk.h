/* Reads a table of messages a session at a time. Each pass takes the sessions that have rows since
 * the last pass, or rows that may be rewritten. One that is not in the cache is read from its
 * start, quietly as far as its rows are old, so its turns and seq do not depend on where the walk
 * began. */
#pragma once

#include "cursor.h"
#include "shim/sources/source.h"

enum {
    MAX_ANCESTORS = 16
};

struct walk {
    const struct schema *schema;
    void *context;
    struct reader *reader;
    struct table conversations;

    unsigned pass; /* counts from one */
    enum : char {
        WALK_IDLE,
        WALK_NEW_ROWS,
        WALK_OPEN_ROWS
    } phase;
    struct cursor start; /* this pass is for the rows after this one... */
    struct cursor end;   /* ...and up to this one */
    int64_t old_to;      /* `start`, or before a row that has been rewritten since */
    bool waits;          /* a row has asked to be read again in a moment */
    int64_t session_row; /* the last in the table of sessions that this pass has taken */

    /* The conversation in hand is last. Those before it wait to learn of their parents. */
    struct conversation *stack[MAX_ANCESTORS];
    size_t depth;
    bool is_parent_read;
    /* The rowids that it has still to read, once they have been listed. */
    struct buf rows;
    size_t n_rows_read;
    bool is_listed;
};

bool walk_accepts(sqlite3 *db, const struct schema *schema);
/* These are as in a database_format. `context` goes to the schema's functions. */
int64_t walk_end(sqlite3 *db, const struct schema *schema);
void walk_open(struct walk *walk, const struct schema *schema, void *context, struct reader *reader,
               int64_t from);
enum read_status walk_read(struct walk *walk, sqlite3 *db);
void walk_finish(struct walk *walk);
void walk_close(struct walk *walk);

/* After READ_IDLE: the position of the newest row, and one before the oldest row that is being
 * written, or INT64_MAX. A later reading may start at the lesser of the two. */
int64_t walk_newest(const struct walk *walk);
int64_t walk_oldest_open(const struct walk *walk);
