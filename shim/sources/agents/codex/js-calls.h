/* Finds the calls of `tools.NAME(...)` in a script, and as much of their arguments as it spells
 * out. Nothing is run. A call in a branch is found whether or not it was made, and one in a loop is
 * found once, unless the loop is over a list that the script spells out. */
#pragma once

#include "js-values.h"

enum {
    JS_MAX_OPEN_LISTS = 8
};

struct js_call {
    struct str name;
    bool is_literal;     /* all of its argument is known */
    bool is_conditional; /* it may have been made any number of times */
};

struct js_scanner {
    struct js_lexer lexer;
    struct js_scope scope;
    bool has_branched;
    bool is_parallel; /* it has used Promise, so a failed call need not have stopped the next */

    struct js_lexer open_lists[JS_MAX_OPEN_LISTS];
    size_t n_open_lists;

    /* The latest call, and its next round if it is in a loop that has more. */
    struct str name;
    struct js_lexer argument;
    size_t round;
};

void js_scanner_init(struct js_scanner *scanner, struct str source);
/* False after the last. `argument` becomes a JSON array of the call's first argument. */
bool js_next_call(struct js_scanner *scanner, struct js_call *call, struct buf *argument);
