/* A JSON Lines format. A new one is one module, and one line in format.c. */
#pragma once

#include "session.h"

/* A crash can leave a run of NULs where a file had, or would have had, any number of lines. */
#define NUL_HOLE STR("\0\0\0\0\0\0\0\0")

/* The start of each format's own state, all of which is zero at first and owns no memory. */
struct reader {
    const struct format *format;
    struct session session;
};

struct format {
    const char *agent; /* NULL when the records name it */
    size_t size;       /* of its state */
    /* Whether this record shows that the input is in this format. */
    bool (*recognises)(json_object *record);
    void (*read)(struct reader *reader, json_object *record);

    /* The rest are optional. */

    /* The ID of the session that this record is part of, if it says. */
    struct str (*session_id)(const struct session *session, json_object *record);
    /* A short cut, tried before parsing. True: the line has been read, or would change nothing. */
    bool (*skim)(struct reader *reader, struct str line);
    /* Parses a line more cheaply, as by leaving a part out. NULL: parse it as usual. */
    json_object *(*parse_part)(struct reader *reader, struct str line);
    /* Sees what there is of a line that could not be read. */
    void (*lose)(struct reader *reader, struct str line);
};

extern const struct format format_item_stream;
extern const struct format format_claude;
extern const struct format format_codex;
extern const struct format format_pi;

/* The format that this record shows, or NULL. */
const struct format *format_of(json_object *record);

/* Returns NULL when out of memory. */
struct reader *reader_new(const struct format *format, struct source *source);
void reader_free(struct reader *reader);
void reader_read(struct reader *reader, json_object *record);
