/* The model's responses, their tool calls, and the results of those. */
#include "claude.h"

#define POLLS "BashOutput TaskOutput AgentOutputTool"
#define STOPS "KillBash KillShell TaskStop"

static tool_names tools = {
    [TOOL_SHELL] = "Bash PowerShell Monitor",
    [TOOL_READ] = "Read NotebookRead",
    [TOOL_EDIT] = "Edit Write MultiEdit NotebookEdit",
    [TOOL_SEARCH] = "Grep Glob LS",
    [TOOL_SUBAGENT] = "Agent Task",
};

/* ---- Results --------------------------------------------------------------------------------- */

/* Of a result's text, with its blocks joined by newlines. A server's tool may give one bare. */
static size_t content_size(struct json content)
{
    if (json_is_object(content))
        return json_str_len(json_get(content, "text"));
    size_t size = json_str_len(content);
    JSON_FOR_EACH (block, content) {
        size_t n = json_str_len(json_get(block, "text"));
        if (!n)
            n = json_str_len(json_get(block, "content"));
        size += n + (size && n);
    }
    return size;
}

static bool end_task_of(struct thread *thread, struct str task_id, struct outcome outcome)
{
    struct call *call = call_find_handle(&thread->session, task_id);
    if (!call)
        return false;
    outcome.n_bytes = call->so_far.n_bytes;
    outcome.has_exit_code &= call->kind == TOOL_SHELL;
    call_close(&thread->session, call, outcome);
    return true;
}

void claude_end_task(struct threads *threads, struct str task_id, struct str status,
                     struct str summary, int64_t time)
{
    if (!str_is_one_of(status, "completed failed killed stopped"))
        return;
    struct outcome outcome = {.is_error = str_equal(status, STR("failed")), .ended_at = time};
    /* The summary quotes a description before it gives the code. */
    if (str_is_one_of(status, "completed failed"))
        outcome.has_exit_code =
            str_to_int(str_after_last(summary, STR("exit code ")), &outcome.exit_code);
    if (end_task_of(&threads->main, task_id, outcome))
        return;
    TABLE_FOR_EACH (thread, thread, &threads->subagents) {
        if (end_task_of(thread, task_id, outcome))
            return;
    }
}

static void read_poll_result(struct thread *thread, struct json details)
{
    struct json task =
        json_is_object(json_get(details, "task")) ? json_get(details, "task") : details;
    struct str status = json_get_str(task, "status");
    struct outcome outcome = {.is_error = str_equal(status, STR("failed"))};
    outcome.has_exit_code = json_to_int(json_get(task, "exitCode"), &outcome.exit_code);
    if (str_is_one_of(status, "completed failed"))
        end_task_of(thread, JSON_ANY_STR(task, "shellId", "task_id"), outcome);
}

/* A stream does not say where the shell is, so its commands have to. */
static void follow_shell(struct session *session, const struct call *call, struct str output,
                         bool has_succeeded)
{
    struct str reset_to = str_trim(str_after_last(output, STR("Shell cwd was reset to ")));
    if (reset_to.len && str_equal(reset_to, buf_str(&session->began)))
        session_move(session, reset_to);
    else
        call_follow_shell(session, call, has_succeeded ? SHELL_SUCCEEDED : SHELL_FAILED);
}

/* `details` is what Claude Code keeps of the result for itself. */
static void read_result(struct threads *threads, struct thread *thread, struct json block,
                        struct json details)
{
    struct session *session = &thread->session;
    struct call *call = call_find(session, json_get_str(block, "tool_use_id"));
    if (!call) {
        read_poll_result(thread, details);
        return;
    }
    struct json content = json_get(block, "content");
    struct outcome outcome = {
        .is_error = json_get_bool(block, "is_error") ||
                    str_ends_with(json_get_str(content, "type"), STR("_error")),
        .n_bytes = content_size(content),
    };
    struct str task_id = STR("");
    if (call->kind == TOOL_SUBAGENT) {
        struct str agent_id = json_get_str(details, "agentId");
        if (agent_id.len)
            session_link(session, agent_id, call->item);
        task_id = json_has(details, "status", "async_launched") ? agent_id : task_id;
    } else if (call->kind == TOOL_SHELL) {
        task_id = json_get_str(details, "backgroundTaskId");
        struct str text = outcome.is_error ? claude_first_text(content) : STR("");
        if (str_starts_with(text, STR("Exit code ")))
            outcome.has_exit_code =
                str_to_int(str_skip(text, strlen("Exit code ")), &outcome.exit_code);
        /* It calls some other codes a success too, such as that of a grep that finds nothing. */
        outcome.has_exit_code |= !outcome.is_error && !task_id.len &&
                                 !json_is_set(json_get(details, "returnCodeInterpretation"));
        if (threads->is_stream && !task_id.len)
            follow_shell(session, call, claude_first_text(content),
                         !outcome.is_error && outcome.has_exit_code);
    }
    if (task_id.len && !outcome.is_error)
        call_continue(session, call, task_id, outcome);
    else
        call_close(session, call, outcome);
}

bool claude_read_results(struct threads *threads, struct thread *thread, struct json record)
{
    bool has_results = false;
    struct json details =
        json_get(record, threads->is_stream ? "tool_use_result" : "toolUseResult");
    JSON_FOR_EACH (block, json_get(json_get(record, "message"), "content")) {
        if (!json_has(block, "type", "tool_result"))
            continue;
        /* The details are of one call, and would send a second into the background too. */
        read_result(threads, thread, block, has_results ? (struct json){0} : details);
        has_results = true;
    }
    thread->asked_at = thread->session.time;
    thread->is_response_whole |= has_results && !threads->is_stream;
    return has_results;
}

/* ---- Responses ------------------------------------------------------------------------------- */

static void read_call(struct thread *thread, struct json block)
{
    struct session *session = &thread->session;
    struct tool_use use = {
        .id = json_get_str(block, "id"),
        .name = json_get_str(block, "name"),
        .input = json_get(block, "input"),
    };
    use.kind = tool_kind_of(tools, use.name);
    if (use.kind == TOOL_OTHER) {
        struct str task_id = JSON_ANY_STR(use.input, "task_id", "bash_id", "shell_id", "agentId");
        if (str_is_one_of(use.name, POLLS) && call_find_handle(session, task_id))
            return;
        if (str_is_one_of(use.name, STOPS))
            end_task_of(thread, task_id, (struct outcome){0});
    }
    /* A subagent that inherits the conversation inherits its own launch. */
    if (use.id.len && str_equal(use.id, buf_str(&session->parent_key)))
        return;
    struct call *call = call_open(session, &use);
    struct str instructions =
        use.kind == TOOL_SUBAGENT ? json_get_str(use.input, "prompt") : STR("");
    if (call && instructions.len) {
        /* Early versions tie a subagent to its launch by nothing else. */
        call->note = table_hash(instructions);
        session_link(session, instructions, call->item);
    }
}

static void read_error(struct thread *thread, struct json record, struct json content)
{
    struct provider_error error = {
        .code = json_get_str(record, "error"),
        .status = json_get_int(record, "apiErrorStatus"),
        .message = str_trim(claude_first_text(content)),
    };
    if (!error.code.len)
        error.code = STR("unknown");
    if (!error.status)
        error.status = json_get_int(record, "api_error_status");
    thread_end_response(thread);
    mark_error(&thread->session, json_get_str(record, "uuid"), error);
}

static void read_response(struct threads *threads, struct thread *thread, struct json record,
                          struct json message)
{
    struct session *session = &thread->session;
    struct str id = json_get_str(message, "id");
    if (!id.len)
        id = json_get_str(record, "uuid");
    if (table_hash(id) != thread->response_id || !id.len) {
        thread_end_response(thread);
        struct item item = response_item(session, id);
        thread->response_item = reader_hold(session->reader, &item);
        thread->response_id = table_hash(id);
        thread->response = (struct response){.started_at = thread->asked_at};
        thread->has_last_word = false;
    }
    if (!thread->response_item)
        return;
    thread->response_item->position = session->reader->position;
    thread->response.ended_at = session->time;
    thread->is_response_whole = json_get_str(message, "stop_reason").len;
    thread_read_usage(thread, json_get(message, "usage"));
    /* A stream's message has the count from the start of its output. */
    if (threads->is_stream && !thread->is_response_whole)
        thread->response.usage.output = 0;
}

bool claude_read_assistant(struct threads *threads, struct thread *thread, struct json record)
{
    struct json message = json_get(record, "message");
    struct json content = json_get(message, "content");
    /* Early streams have no flag, only the code. */
    if (threads->is_stream
            ? json_get_bool(record, "is_api_error_message") || json_get_str(record, "error").len
            : json_get_bool(record, "isApiErrorMessage")) {
        read_error(thread, record, content);
        thread->has_last_word = !threads->is_stream;
        return true;
    }
    /* This name marks text that Claude Code wrote itself. */
    struct str model = json_get_str(message, "model");
    if (str_equal(model, STR("<synthetic>")))
        return false;
    if (model.len)
        buf_set(&thread->session.model, model);
    read_response(threads, thread, record, message);

    bool stops =
        str_is_one_of(json_get_str(message, "stop_reason"), "end_turn stop_sequence refusal");
    bool is_thinking = false;
    JSON_FOR_EACH (block, content) {
        struct str type = json_get_str(block, "type");
        is_thinking = str_ends_with(type, STR("thinking"));
        if (str_ends_with(type, STR("tool_use")))
            read_call(thread, block);
        else if (str_ends_with(type, STR("tool_result")))
            read_result(threads, thread, block, (struct json){0});
        stops &= !str_equal(type, STR("tool_use"));
    }
    thread->is_response_whole &= !is_thinking;
    thread->has_last_word |= stops && !is_thinking && !threads->is_stream;
    return false;
}
