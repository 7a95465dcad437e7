/* Turns Crush's messages into items. crush.c finds the rows, and this reads them. */
#pragma once

#include "session.h"

struct crush_message {
    struct str role;
    int64_t created_at; /* as Crush writes it */
    bool is_in_subagent;
    json_object *parts;
};

/* Crush rewrites an assistant's row as the response grows. This is how far one has been read. */
struct crush_progress {
    /* Its marks take the seq at the row's place, which does not depend on when they are seen. */
    int64_t seq;
    size_t n_calls;
    bool is_begun;
};

/* Reads what is new in a row. False: it has not finished, so read it again after a change. */
bool crush_read_message(struct session *session, const struct crush_message *message,
                        struct crush_progress *progress);
void crush_mark_compaction(struct session *session, int64_t created_at);
