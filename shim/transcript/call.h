/* Pairs tool calls with their results. Only the transcript closes a call, never a timer. */
#pragma once

#include "session.h"

/* A call that awaits its result, already reduced to what its item will hold. */
struct call {
    struct table_entry entry; /* by the call's ID */
    ht_item item;
    bool has_seq; /* false: it is numbered when it closes */

    /* For each reader's own rules. They start at zero. */
    uint64_t owner;       /* Claude Code: the agent that made it */
    uint64_t response;    /* Claude Code: the response that it is part of */
    int64_t row_finished; /* Crush: when its row got a finish part */
    bool has_verdict;     /* Codex: item.flags stands, whatever the output says */

    ht_str targets[]; /* followed by the bytes of every string */
};

/* Dated as the session is now. Returns NULL if that ID is open already, or on a reported fault. */
struct call *call_open(struct session *session, const struct tool_use *use);
/* The open call with this ID, or NULL. */
struct call *call_find(struct session *session, struct str id);

/* These three free the call. */
void call_close(struct session *session, struct call *call, size_t result_bytes, bool is_error);
/* No result will come: emits the call as failed, with no end time. */
void call_abandon(struct session *session, struct call *call);
void call_forget(struct session *session, struct call *call);

void call_abandon_all(struct session *session);
