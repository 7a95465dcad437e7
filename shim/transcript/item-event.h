/* The members of an item stream's event, found in either of two ways. */
#pragma once

#include "parser.h"

/* In the order in which agent-trace writes them. */
enum event_member {
    EVENT_SEQ,
    EVENT_TS,
    EVENT_TOOL,
    EVENT_ACTION,
    EVENT_TARGETS,
    EVENT_OUTSIDE,
    EVENT_RESULT_BYTES,
    EVENT_IS_ERROR,
    EVENT_SUMMARY,
    EVENT_END_TS,
    N_EVENT_MEMBERS
};

struct event {
    json_object *members[N_EVENT_MEMBERS]; /* borrowed; NULL where absent, and maybe where empty */
    size_t n_outside;
};

struct event event_from_object(json_object *object);
/* The short cut, for a line laid out as agent-trace writes it. Returns the value that *event
 * borrows from, for the caller to put. NULL: the line has to be parsed as it came. */
json_object *event_from_line(struct event *event, struct str line, struct parser *parser,
                             struct buf *scratch);
