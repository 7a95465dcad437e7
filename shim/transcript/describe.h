/* What may be said of a tool call: its action, a summary and the files that it names. All of it
 * comes from the call's input, and only from members that hold no file content. */
#pragma once

#include "parser.h"
#include "summary.h"
#include "targets.h"

/* One call, as an agent's record gives it. */
struct tool_use {
    struct str id;
    struct str name;
    json_object *input;   /* NULL when it is plain text */
    struct str raw_input; /* a patch or a script */
};

/* Holds the description of one call at a time. A zeroed one is ready. */
struct description {
    struct str action; /* static */
    struct summary summary;
    struct targets targets;
    struct buf command;
};

void description_free(struct description *description);
/* False when out of memory. */
bool describe(struct description *description, const struct tool_use *use, struct str cwd);
