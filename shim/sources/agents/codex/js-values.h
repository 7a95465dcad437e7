/* Works out, as JSON, the values that a script spells out: literals, the constants that it has
 * given them to, their members, and strings that are made of those. */
#pragma once

#include "js-lexer.h"

#include "base/buf.h"

enum {
    JS_MAX_BINDINGS = 32
};

struct js_binding {
    struct str name;
    struct js_lexer value; /* empty if it is unknown */
    bool is_element;       /* the value is a list, and this is the variable of a loop over it */
    /* A pattern binds a part of an element: its member of this name, or the one at this index. */
    bool is_member;
    size_t index_plus_one;
};

/* The latest bindings, in a ring. Blocks are not tracked, so a name means its latest. */
struct js_scope {
    struct js_binding bindings[JS_MAX_BINDINGS];
    size_t n_bindings;
    size_t budget; /* of bytes to read for values, which keeps the work linear */
};

void js_bind(struct js_scope *scope, struct js_binding binding);

struct js_value {
    bool is_literal; /* all of it is known */
    bool has_more;   /* it depends on a loop that has another round */
};

/* Appends the expression at `place`, as it is in this round of any loop. Null stands for what is
 * computed, except in a string, where that is left as written or becomes an ellipsis. */
struct js_value js_put_value(struct buf *out, struct js_scope *scope, struct js_lexer place,
                             size_t round);
