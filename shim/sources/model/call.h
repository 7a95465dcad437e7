/* Pairs tool calls with their results. Only the transcript closes a call, never a timer. */
#pragma once

#include "session.h"

/* A zeroed one is a success, at the session's time. */
struct outcome {
    bool is_error;
    bool has_exit_code; /* one that is not zero is an error too */
    int64_t exit_code;
    size_t n_bytes; /* of the result */
    int64_t ended_at;
};

static inline struct outcome outcome_of_exit(int64_t exit_code, size_t n_bytes)
{
    return (struct outcome){.has_exit_code = true, .exit_code = exit_code, .n_bytes = n_bytes};
}

static inline bool outcome_has_failed(const struct outcome *outcome)
{
    return outcome->is_error || (outcome->has_exit_code && outcome->exit_code);
}

/* A call that awaits its result. */
struct call {
    struct table_entry entry; /* by the agent's ID */
    struct item *item;        /* a format may correct its `time` */
    enum tool_kind kind;
    /* Set by call_continue. */
    bool is_background;
    uint64_t handle;
    struct outcome so_far;

    uint64_t note; /* for the format's own use; zero at first */
    char id[];
};

/* Opens a call at the session's time. For TOOL_SUBAGENT it also emits the `subagent` mark, and
 * links the launch under the call's ID. Returns NULL for a call that has been read before, and on
 * a reported fault. */
struct call *call_open(struct session *session, const struct tool_use *use);
/* The open call with this ID, or NULL. */
struct call *call_find(struct session *session, struct str id);

/* The result says only that the work goes on, under a handle such as a process's number. The call
 * stays open past its turn. If no more is heard of it, `so_far` stands. */
void call_continue(struct session *session, struct call *call, struct str handle,
                   struct outcome so_far);
/* The call that goes on under this handle, or NULL. */
struct call *call_find_handle(struct session *session, struct str handle);

enum shell_result {
    SHELL_UNFINISHED,
    SHELL_SUCCEEDED,
    SHELL_FAILED,
};

/* For an agent whose shell keeps its folder from call to call, and whose transcript does not say
 * where it is: moves the session among the folders where this call's `cd` commands may leave it. */
void call_follow_shell(struct session *session, const struct call *call, enum shell_result result);

/* These free the call. */
void call_close(struct session *session, struct call *call, struct outcome outcome);
/* No result will come. The call has failed, unless it went on in the background. */
void call_abandon(struct session *session, struct call *call);
void call_abandon_foreground(struct session *session);
void call_abandon_all(struct session *session);
/* Emits nothing. */
void call_forget(struct session *session, struct call *call);
