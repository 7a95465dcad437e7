/* Finds the calls of `tools.NAME(...)` in a script, and as much of their arguments as it spells
 * out. Nothing is run, so a call in a loop is found once, and one in a branch is found whether or
 * not it was made. */
#pragma once

#include "base/buf.h"

enum {
    JS_MAX_CONSTANTS = 32
};

struct js_lexer {
    struct str rest;
    bool follows_value; /* so a slash divides, and starts no regular expression */
};

struct js_scanner {
    struct js_lexer lexer;
    /* The latest constants, in a ring. */
    struct {
        struct str name;
        struct js_lexer value;
    } constants[JS_MAX_CONSTANTS];
    size_t n_constants;
    size_t budget; /* of bytes to read for arguments, which keeps the work linear */
    bool has_branched;
    bool is_parallel; /* it has used Promise, so a failed call need not have stopped the next */
};

struct js_call {
    struct str name;
    bool is_literal;     /* all of its argument is known */
    bool is_conditional; /* it may have been made any number of times */
};

void js_scanner_init(struct js_scanner *scanner, struct str source);
/* False after the last. `argument` becomes a JSON array of the call's first argument, in which
 * null stands for what is computed. */
bool js_next_call(struct js_scanner *scanner, struct js_call *call, struct buf *argument);
