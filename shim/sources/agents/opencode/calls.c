/* OpenCode's calls. A command that fails is `completed`, and only its metadata tells. */
#include "opencode.h"

static tool_names tools = {
    [TOOL_SHELL] = "bash shell",          [TOOL_READ] = "read",
    [TOOL_EDIT] = "edit multiedit write", [TOOL_SEARCH] = "glob grep list",
    [TOOL_PATCH] = "apply_patch patch",   [TOOL_SUBAGENT] = "task subagent",
};

bool opencode_is_pending(struct json state)
{
    return str_is_one_of(json_get_str(state, "status"), "pending streaming");
}

struct outcome opencode_command_outcome(struct json metadata, struct outcome outcome)
{
    struct json exit = json_get(metadata, "exit");
    outcome.has_exit_code = json_to_int(exit, &outcome.exit_code);
    /* In version 1, a command that was killed has a null in place of its code. */
    outcome.is_error |= json_kind(exit) == JSON_NULL || json_is_set(json_get(metadata, "signal")) ||
                        json_get_bool(metadata, "timeout");
    return outcome;
}

const struct item *opencode_launch(const struct conversation *parent, struct str id,
                                   struct str title)
{
    const struct item *launch = conversation_launch(parent, id);
    /* A call may name its subagent only when it ends. Until then, its description is the title. */
    uint64_t description = table_hash(str_before(title, STR(" (@")));
    TABLE_FOR_EACH (call, call, &parent->session.calls) {
        if (!launch && call->kind == TOOL_SUBAGENT && call->note == description)
            launch = call->item;
    }
    return launch;
}

/* The tool `execute` runs a script. Its own calls have no times but the script's. */
static void read_nested_calls(struct thread *thread, struct call *script, struct json calls,
                              int64_t ended_at)
{
    /* call_open makes room by closing the oldest call, which must not be this one. */
    table_touch(&thread->session->calls, &script->entry);
    size_t index = 0;
    JSON_FOR_EACH (nested, calls) {
        buf_set(&thread->call_id, script->entry.key);
        buf_printf(&thread->call_id, "/%zu", index++);
        struct str name = json_get_str(nested, "tool");
        struct call *call =
            call_open(thread->session,
                      &(struct tool_use){buf_str(&thread->call_id), name, tool_kind_of(tools, name),
                                         .input = json_get(nested, "input")});
        if (!call)
            continue;
        call->item->abi.parent_key = script->item->abi.key;
        call->item->abi.time = script->item->abi.time;
        call_close(thread->session, call,
                   (struct outcome){.is_error = !json_has(nested, "status", "completed"),
                                    .ended_at = ended_at});
    }
}

void opencode_read_call(struct thread *thread, const struct tool_state *tool)
{
    struct session *session = thread->session;
    /* Some providers start their IDs anew in each response. */
    buf_set(&thread->call_id, tool->message_id);
    buf_put_char(&thread->call_id, '/');
    buf_put(&thread->call_id, tool->id);
    struct tool_use use = {buf_str(&thread->call_id), tool->name, tool_kind_of(tools, tool->name),
                           .input = json_get(tool->state, "input")};
    struct call *call = call_find(session, use.id);
    if (!call && !(call = call_open(session, &use)))
        return;
    if (tool->started_at)
        call->item->abi.time = tool->started_at;

    struct json metadata = json_get(tool->state, "metadata");
    if (use.kind == TOOL_SUBAGENT) {
        struct str child = JSON_ANY_STR(metadata, "sessionId", "sessionID");
        call->note = child.len ? 0 : table_hash(json_get_str(use.input, "description"));
        if (child.len && thread->conversation)
            conversation_link(thread->conversation, child, call->item);
    }

    struct str status = json_get_str(tool->state, "status");
    if (!str_is_one_of(status, "completed error"))
        return;
    struct outcome outcome = {
        /* The tool `invalid` stands in for a call that was malformed. */
        .is_error = str_equal(status, STR("error")) || str_equal(tool->name, STR("invalid")),
        .n_bytes = tool->n_bytes,
        .ended_at = tool->ended_at,
    };
    if (str_equal(tool->name, STR("execute"))) {
        outcome.is_error |= json_get_bool(metadata, "error");
        read_nested_calls(thread, call, json_get(metadata, "toolCalls"), tool->ended_at);
    }
    struct str job = json_get_str(metadata, "shellID");
    if (use.kind != TOOL_SHELL)
        call_close(session, call, outcome);
    else if (job.len && !outcome.is_error && json_has(metadata, "status", "running"))
        call_continue(session, call, job, outcome);
    else
        call_close(session, call, opencode_command_outcome(metadata, outcome));
}
