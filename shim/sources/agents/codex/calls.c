/* The calls that the model makes directly. Those that it makes from a script are in scripts.c. */
#include <inttypes.h>
#include <stdio.h>

#include "output.h"
#include "rollout.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"
#include "base/path.h"

/* A call's note: an item has put its outcome in `so_far`, which overrules its output. */
#define HAS_VERDICT 1

struct handle {
    char text[24];
};

static struct str handle_of(struct handle *handle, int64_t process)
{
    snprintf(handle->text, sizeof handle->text, "%" PRId64, process);
    return str_from(handle->text);
}

/* Sets a call's start from its duration, if it was written down late. */
static void backdate(struct call *call, int64_t ended_at, int64_t duration)
{
    if (duration > 0 && duration < ended_at)
        call->item->abi.time = MIN_OF(call->item->abi.time, ended_at - duration);
}

/* ---- Results --------------------------------------------------------------------------------- */

void calls_take_result(struct rollout *rollout, struct call *call, const struct result *result)
{
    struct session *session = &rollout->session;
    struct outcome outcome = result->outcome;
    outcome.n_bytes += call->is_background ? call->so_far.n_bytes : 0;
    backdate(call, session->time, result->duration);
    struct handle handle;
    if (result->process)
        call_continue(session, call, handle_of(&handle, result->process), outcome);
    else
        call_close(session, call, outcome);
}

void calls_take_poll(struct rollout *rollout, struct str id, int64_t process,
                     const struct result *result)
{
    struct session *session = &rollout->session;
    struct handle handle;
    struct call *command = call_find_handle(session, handle_of(&handle, process));
    if (command && (result->is_known || result->is_aborted)) {
        calls_take_result(rollout, command, result);
        return;
    }

    /* A poll is a call of its own only for a failure that no command has been given. */
    bool is_told = result->is_known && rollout->tools.has_command_ends;
    struct call *poll =
        outcome_has_failed(&result->outcome) && !is_told && !result->is_aborted
            ? call_open(session, &(struct tool_use){.id = id, .name = STR("write_stdin")})
            : NULL;
    if (poll)
        call_close(session, poll, result->outcome);
}

void calls_link_subagent(struct rollout *rollout, const struct call *launch, struct json output)
{
    struct str name = JSON_ANY_STR(output, "agent_id", "task_name");
    if (name.len && launch->kind == TOOL_SUBAGENT)
        session_link(&rollout->session, name, launch->item);
}

/* ---- Calls and outputs ----------------------------------------------------------------------- */

static void note_poll(struct rollout *rollout, struct str id, struct json arguments)
{
    uint64_t process = (uint64_t)json_get_int(arguments, "session_id");
    if (!intmap_set(&rollout->tools.polls, table_hash(id), process ? process : UINT64_MAX))
        reader_error(rollout->session.reader, "out of memory");
}

static struct json arguments_of(struct json_parser *parser, struct json call)
{
    struct json arguments = json_get(call, "arguments");
    if (json_kind(arguments) == JSON_STRING)
        return json_parse(parser, json_str(arguments));
    return json_exists(arguments) ? arguments : json_get(call, "action");
}

void calls_read_call(struct rollout *rollout, struct json call, struct str type)
{
    struct session *session = &rollout->session;
    struct workspace *workspace = session->reader->workspace;
    struct str name = json_get_str(call, "name");
    struct tool_use use =
        codex_use_of_name(&workspace->scratch, json_get_str(call, "namespace"),
                          name.len ? name : str_head(type, type.len - strlen("_call")));
    use.id = json_get_str(call, "call_id");
    use.text = json_get_str(call, "input");
    if (str_equal(use.name, STR("exec")) && use.text.len) {
        scripts_begin(rollout, use.id, use.text);
        return;
    }

    use.input = arguments_of(&workspace->inner, call);
    if (use.kind == TOOL_SUBAGENT)
        use.text = json_get_str(use.input, "agent_type");
    if (codex_is_poll(use.name)) {
        note_poll(rollout, use.id, use.input);
        return;
    }
    if (str_equal(use.name, STR("wait")) && scripts_read_wait(rollout, use.id, use.input))
        return;

    /* The provider runs a call that has no ID, and no output follows. */
    bool is_hosted = !use.id.len;
    if (is_hosted)
        use.id = time_key_next(&rollout->tools.key, session, session->time);
    struct call *opened = call_open(session, &use);
    if (opened && is_hosted)
        call_close(session, opened,
                   (struct outcome){.is_error = json_has(call, "status", "failed")});
}

void calls_read_output(struct rollout *rollout, struct json output)
{
    struct session *session = &rollout->session;
    struct json_parser *parser = &session->reader->workspace->inner;
    struct str id = json_get_str(output, "call_id");
    struct json body = json_get(output, "output");
    if (scripts_read_output(rollout, id, body))
        return;
    struct call *call = call_find(session, id);
    uint64_t process = call ? 0 : intmap_get(&rollout->tools.polls, table_hash(id));
    if (call ? call->is_background : !process)
        return;

    struct str text = codex_output_first_text(body);
    struct result result =
        codex_result_of(parser, call ? str_of(call->item->abi.name) : STR("write_stdin"), text);
    if (call && call->note == HAS_VERDICT)
        result = (struct result){.outcome = call->so_far};
    result.outcome.is_error |= json_kind(json_get(body, "success")) == JSON_FALSE;
    result.outcome.n_bytes = json_kind(body) == JSON_STRING ? text.len : codex_output_size(body);
    if (call && call->kind == TOOL_SUBAGENT)
        calls_link_subagent(rollout, call, json_parse(parser, text));
    if (call)
        calls_take_result(rollout, call, &result);
    else
        calls_take_poll(rollout, id, (int64_t)process, &result);
}

void calls_read_user_command(struct rollout *rollout, struct str text)
{
    struct session *session = &rollout->session;
    struct str result_text = str_after(text, STR("\n</command>\n<result>\n"));
    struct tool_use use = {
        .id = time_key_next(&rollout->tools.key, session, session->time),
        .name = STR("user_shell"),
        .kind = TOOL_SHELL,
        .text = str_between(text, STR("<command>\n"), STR("\n</command>\n")),
    };
    if (!session->turn.is_open)
        turn_leave(session);
    struct call *call = result_text.len ? call_open(session, &use) : NULL;
    if (!call)
        return;
    struct outcome outcome = codex_result_of_header(result_text).outcome;
    outcome.n_bytes = str_after(result_text, STR("\nOutput:\n")).len;
    int64_t seconds = 0;
    codex_number_after(str_after(result_text, STR("\n")), STR("Duration: "), &seconds);
    backdate(call, session->time, duration_from_ms(MIN_OF(MAX_OF(seconds, 0), INT32_MAX) * 1000));
    call_close(session, call, outcome);
}

/* ---- Items and events ------------------------------------------------------------------------ */

static void link_launch(struct session *session, struct json end)
{
    const struct call *launch = call_find(session, JSON_ANY_STR(end, "call_id", "event_id", "id"));
    struct str child = JSON_ANY_STR(end, "agent_thread_id", "new_thread_id");
    if (!child.len)
        child = json_str(json_first(json_get(end, "receiver_thread_ids")));
    /* An item from within a script has an ID that the script does not know. */
    if (!launch && (json_has(end, "kind", "started") || json_has(end, "tool", "spawn_agent"))) {
        TABLE_FOR_EACH (call, call, &session->calls)
            launch = call->kind == TOOL_SUBAGENT ? call : launch;
    }
    if (launch && launch->kind == TOOL_SUBAGENT && child.len)
        session_link(session, child, launch->item);
}

static int64_t start_of(const struct session *session, struct json event, struct json end)
{
    int64_t started_at = time_from_unix(json_get_int(event, "started_at_ms"));
    struct json duration = json_get(end, "duration");
    int64_t seconds = json_get_int(duration, "secs");
    int64_t nanoseconds = json_get_int(duration, "nanos");
    if (!started_at && json_exists(duration) && seconds >= 0 && seconds < session->time / SECOND &&
        nanoseconds >= 0 && nanoseconds < SECOND)
        started_at = session->time - seconds * SECOND - nanoseconds;
    return MIN_OF(started_at, session->time);
}

void calls_read_end(struct rollout *rollout, struct json event, struct json end, struct str type)
{
    struct session *session = &rollout->session;
    struct buf *text = &session->reader->workspace->scratch;
    bool is_command = str_is_one_of(type, "CommandExecution exec_command_end");
    bool is_patch = str_is_one_of(type, "FileChange patch_apply_end");
    bool is_mcp = str_is_one_of(type, "McpToolCall mcp_tool_call_end");
    if (str_is_one_of(type, "SubAgentActivity sub_agent_activity CollabAgentToolCall "
                            "collab_agent_spawn_end"))
        link_launch(session, end);
    if (!is_command && !is_patch && !is_mcp &&
        !str_is_one_of(type, "DynamicToolCall dynamic_tool_call_response"))
        return;
    if (json_has(end, "status", "in_progress") ||
        json_has(end, "source", "unified_exec_interaction"))
        return;
    rollout->tools.has_command_ends |= is_command;

    struct str id = JSON_ANY_STR(end, "call_id", "id");
    struct outcome outcome = codex_outcome_of(end);
    struct call *call = call_find(session, id);
    if (call && call->is_background) {
        call_close(session, call, outcome);
        return;
    }
    if (call) {
        call->so_far = outcome;
        call->note = HAS_VERDICT;
        return;
    }
    /* Any other is of a call that has been closed, or that another thread has made. */
    if (!str_starts_with(id, STR("exec-")))
        return;

    struct json invocation = json_get(end, "invocation");
    struct tool_use use;
    if (is_command)
        use = (struct tool_use){.name = CODEX_COMMAND,
                                .kind = TOOL_SHELL,
                                .input = end,
                                .workdir = path_of_uri(text, json_get_str(end, "cwd"))};
    else if (is_patch)
        use = codex_use_of_changes(text, json_get(end, "changes"));
    else if (is_mcp)
        use = codex_use_of_mcp(text, json_exists(invocation) ? invocation : end);
    else
        use = codex_use_of_name(text, json_get_str(end, "namespace"), json_get_str(end, "tool"));
    if (!json_exists(use.input))
        use.input = json_get(end, "arguments");
    use.id = id;
    rollout->tools.records_commands |= is_command && rollout->is_paginated;
    scripts_read_item(rollout, &use, outcome, start_of(session, event, end));
}

void calls_end_turn(struct rollout *rollout)
{
    scripts_forget(rollout, false);
    intmap_free(&rollout->tools.polls);
    intmap_free(&rollout->tools.waits);
}

void calls_clear(struct rollout *rollout)
{
    calls_end_turn(rollout);
    scripts_forget(rollout, true);
    table_free(&rollout->tools.scripts);
    intmap_free(&rollout->tools.interrupted);
}
