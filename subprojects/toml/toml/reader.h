/* What the reader's files share. Each function that returns false has set the error. */
#pragma once

#include "base/buf.h"
#include "base/table.h"

#include "toml.h"

struct reader {
    struct str rest; /* not read yet */
    unsigned line;
    struct arena *arena;
    struct table index; /* every member of every table */
    struct buf scratch;
    struct toml_error *error;
};

static inline bool reader_fail(struct reader *reader, const char *problem)
{
    reader->error->problem = problem;
    reader->error->line = reader->line;
    return false;
}

static inline bool reader_out_of_memory(struct reader *reader)
{
    return reader_fail(reader, NULL);
}

/* The next byte, or NUL at the end. */
static inline char reader_peek(const struct reader *reader)
{
    return reader->rest.len ? reader->rest.data[0] : '\0';
}

/* Fails on what comes next. Text pasted from a page looks right, so that cause is named first. */
static inline bool reader_unexpected(struct reader *reader, const char *expected)
{
    return reader_fail(reader, reader_peek(reader) & 0x80
                                   ? "a no-break space, a curly quote or another non-ASCII "
                                     "character outside a string; retype it"
                                   : expected);
}

static inline struct str reader_take(struct reader *reader, size_t len)
{
    struct str taken = str_head(reader->rest, len);
    reader->rest = str_skip(reader->rest, len);
    return taken;
}

static inline bool reader_accept(struct reader *reader, struct str expected)
{
    return str_starts_with(reader->rest, expected) && reader_take(reader, expected.len).len;
}

static inline bool reader_accept_newline(struct reader *reader)
{
    bool found = reader_accept(reader, STR("\n")) || reader_accept(reader, STR("\r\n"));
    reader->line += found;
    return found;
}

static inline void reader_skip_blanks(struct reader *reader)
{
    while (reader_peek(reader) == ' ' || reader_peek(reader) == '\t')
        reader_take(reader, 1);
}

/* Copies text into the arena. */
static inline bool reader_keep(struct reader *reader, struct str text, struct str *kept)
{
    *kept = (struct str){arena_copy(reader->arena, text), text.len};
    return kept->data || reader_out_of_memory(reader);
}

/* At a quote: reads any of the four kinds of string, or for a key only the two on one line. */
bool toml_read_string(struct reader *reader, bool is_key, struct str *text);
/* Reads a boolean, a number or a date. */
bool toml_read_scalar(struct reader *reader, struct toml_value *value);
