/* Where a value starts and ends, under the quoting of shells, JSON, YAML, SQL and prose. */
#pragma once

#include "grade.h"

struct value {
    struct span span; /* without its quotes */
    size_t next;      /* past its closing quote */
    bool quoted;
};

/* Reads at most `limit` bytes. A quote that never closes ends with its line, or at a cut. */
struct value value_at(const struct scan *scan, size_t at, size_t limit);
/* Enough of the value to grade it. */
static inline struct value value_peek(const struct scan *scan, size_t at)
{
    return value_at(scan, at, GRADE_LIMIT);
}

/* Marks all of the value at `at`, of which value_peek gave `head`. */
void mark_value(struct scan *scan, size_t at, struct value head);
/* Marks the value at `at` if it has at least this grade. Returns whether it had. */
bool mark_value_if(struct scan *scan, size_t at, enum grade least);
/* Marks the password of a user:password, or a key that stands as the user. */
bool mark_account(struct scan *scan, struct span account, char separator, enum grade least);
/* Marks the values in a list of cookies that could hold a session. */
void mark_cookies(struct scan *scan, size_t at);

struct quote {
    const char *close;
    size_t len; /* the same for both ends */
};

struct quote read_quote(const struct scan *scan, size_t at);

/* The quote that stands here, escaped or not. Without one, it has no length. */
static inline struct quote quote_at(const struct scan *scan, size_t at)
{
    char c = peek(scan, at);
    return is_any(c, "\"'`\\&%") || !is_ascii(c) ? read_quote(scan, at) : (struct quote){0};
}

static inline size_t quote_len(const struct scan *scan, size_t at)
{
    return quote_at(scan, at).len;
}
