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

/* Marks all of the value at `at`. */
void mark_value(struct scan *scan, size_t at);
/* The same, if it has at least this grade. Returns whether it had. */
bool mark_value_if(struct scan *scan, size_t at, enum grade least);
/* Marks the password of a user:password, or a key that stands as the user. */
bool mark_account(struct scan *scan, struct span account, char separator, enum grade least);
/* Marks the values in a list of cookies that could hold a session. */
void mark_cookies(struct scan *scan, size_t at);

/* The length of the quote that stands here, escaped or not, or zero. */
size_t quote_len(const struct scan *scan, size_t at);
