/* Cuts bytes into records, finds their format, and gives each record to that format. A record is a
 * line, or if it is pretty-printed all from a line "{" to a line "}". */
#pragma once

#include "shim/sources/source.h"

enum {
    /* An input with this many damaged lines before it shows a format is something else. */
    MAX_DAMAGED_AT_START = 20
};

/* Set the first three members, and zero the rest. */
struct lines {
    struct reader *reader;
    bool is_found;
    bool must_be_document;

    const struct record_format *format; /* NULL until a record has shown it */
    void *state;

    struct buf partial;        /* the start of a record whose end has not come */
    bool is_overlong;          /* that record is past the limit, and the rest of it is dropped */
    bool is_pretty;            /* that record began with a line "{" */
    int64_t pretty_line_start; /* the offset of its latest line */

    bool has_no_offsets;  /* the bytes are not the file's, so every position is zero */
    int64_t offset;       /* of the next byte */
    int64_t record_start; /* the offset of the record being read */
    uint64_t n_lines;     /* that have ended */
    uint64_t record_line; /* `n_lines` at that offset */

    /* Until the format is known. */
    unsigned n_unknown;
    unsigned n_damaged;
    uint32_t damaged_lines[MAX_DAMAGED_AT_START];
};

void lines_free(struct lines *lines);
/* It takes no more bytes once the reader has stopped, or waits. */
void lines_feed(struct lines *lines, struct str bytes);
/* After the reader has asked to wait: returns the offset from which to feed again. */
int64_t lines_rewind(struct lines *lines);
/* No more bytes are there for now: reads a last record that is whole but for its newline. */
void lines_pause(struct lines *lines);
void lines_finish(struct lines *lines);

/* A crash can leave a run of NULs where a file had, or would have had, any number of lines. */
#define NUL_HOLE STR("\0\0\0\0\0\0\0\0")
