/* Reads an agent's SQLite store through its format, without disturbing the agent. Nothing stays
 * open between calls, so any number of inputs may read one file. */
#pragma once

#include "source.h"

#define DATABASE_MAGIC "SQLite format 3"

/* Set the first four members, and zero the rest. */
struct database {
    struct reader *reader;
    int64_t resume_at;
    bool is_found; /* these two are as for an input */
    bool is_followed;

    const struct database_format *format; /* NULL until the schema is known */
    void *state;
};

enum read_status database_read(struct database *database);
void database_finish(struct database *database);
void database_free(struct database *database);

/* The position of the newest row: zero if its schema is unknown, and negative on an error. */
int64_t database_end(const char *path);
