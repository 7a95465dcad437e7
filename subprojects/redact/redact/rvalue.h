/* The value that an assignment gives to a label. assignment.c finds where it starts. */
#pragma once

#include "label.h"

#define MAX_NAME 64

/* How surely the value is a literal that belongs to the label. */
enum tie {
    TIE_VARIABLE, /* NAME=value */
    TIE_LITERAL,  /* name=value, name: "value", --name value */
    TIE_LOOSE,    /* name: value, name = value, which may be code or a sentence */
    TIE_ARGUMENT, /* ("name", "value"), name == "value" */
    N_TIES,
};

/* Each returns whether it has dealt with what stands at `at`. */
/* A value in any form: a header's scheme, a block, a list, a default, an account or a phrase. */
bool mark_assigned(struct scan *scan, const struct label *label, size_t at, enum tie tie);
/* A single value. */
bool mark_if_secret(struct scan *scan, const struct label *label, size_t at, enum tie tie);

static inline bool is_line_rest_empty(const struct scan *scan, size_t at)
{
    at = skip_blanks(scan, at);
    return is_at(scan, at, LINE_END) || is_escaped_break(scan, at) || peek(scan, at) == '#';
}

/* Past the blanks and the one line break that stand here, and the next line's indent. */
static inline size_t skip_to_next_line(const struct scan *scan, size_t at)
{
    at = skip_blanks(scan, at);
    at += peek(scan, at) == '\r';
    at += is_escaped_break(scan, at) ? 2 : peek(scan, at) == '\n';
    return skip_blanks(scan, at);
}
