/* Gemini's tool calls, which lie within the answer that made them. */
#include "gemini.h"

#include "shim/sources/model/times.h"

#include "base/path.h"

static tool_names tools = {
    [TOOL_SHELL] = "run_shell_command",
    [TOOL_READ] = "read_file read_many_files",
    [TOOL_EDIT] = "replace write_file edit",
    [TOOL_SEARCH] = "glob grep_search search_file_content list_directory",
    [TOOL_SUBAGENT] = "invoke_agent delegate_to_agent codebase_investigator generalist cli_help",
};

/* `result` may have the responses to its neighbours too. */
static struct json response_of(struct json record)
{
    struct json found = {};
    JSON_FOR_EACH (part, json_get(record, "result")) {
        struct json response = json_get(part, "functionResponse");
        if (!json_exists(found) ||
            str_equal(json_get_str(response, "id"), json_get_str(record, "id")))
            found = json_get(response, "response");
    }
    return found;
}

/* Takes the last line off the text if it has this label, and returns what follows the label. */
static struct str take_last_line(struct str *text, struct str label)
{
    struct str line = str_after_last(*text, STR("\n"));
    if (!str_starts_with(line, label))
        return STR("");
    text->len -= line.len + 1;
    return str_skip(line, label.len);
}

/* A command that fails is a success to Gemini. Only the lines after its output tell, and recent
 * versions give no code of zero. */
static void read_exit(struct outcome *outcome, struct str text)
{
    int64_t signal;
    bool has_ended = take_last_line(&text, STR("Process Group PGID: ")).len;
    take_last_line(&text, STR("Background PIDs: "));
    str_to_int(take_last_line(&text, STR("Signal: ")), &signal);
    struct str code = take_last_line(&text, STR("Exit Code: "));
    outcome->has_exit_code = code.len ? str_to_int(code, &outcome->exit_code)
                                      : has_ended && !signal && !outcome->is_error;
    outcome->is_error |= signal || str_starts_with(text, STR("Command was cancelled")) ||
                         str_starts_with(text, STR("Command was automatically cancelled"));
}

static struct str unwrap(struct str output)
{
    if (str_starts_with(output, STR("<untrusted_context")))
        output = str_before(str_after(output, STR("\n")), STR("</untrusted_context>"));
    return str_trim(output);
}

/* Each entry is "- [PID 7] EXITED: `COMMAND` (Exit Code: 1)". */
static void read_process_list(struct session *session, struct str list, int64_t time)
{
    while ((list = str_after(list, STR("- [PID "))).len) {
        struct str entry = str_before(list, STR("\n- [PID "));
        struct call *call = call_find_handle(session, str_before(entry, STR("]")));
        int64_t code;
        if (call && str_to_int(str_after_last(entry, STR("` (Exit Code: ")), &code)) {
            struct outcome outcome = outcome_of_exit(code, call->so_far.n_bytes);
            outcome.ended_at = time;
            call_close(session, call, outcome);
        }
        list = str_skip(list, entry.len);
    }
}

static void read_result(struct gemini *gemini, struct call *call, struct json record)
{
    struct session *session = &gemini->session;
    struct json response = response_of(record), output = json_get(response, "output");
    struct outcome outcome = {
        .is_error = !json_has(record, "status", "success"),
        .n_bytes = json_str_len(output) + json_str_len(json_get(response, "error")),
        .ended_at = time_from_json(json_get(record, "timestamp")),
    };
    gemini->asked_at = outcome.ended_at;
    if (call->kind == TOOL_SUBAGENT) {
        struct str said = str_before(json_str(output), STR("\n"));
        outcome.is_error |=
            str_starts_with(said, STR("Subagent '")) && str_contains(said, STR("' failed."));
        if (json_get_str(record, "agentId").len)
            session_link(session, json_get_str(record, "agentId"), call->item);
    } else if (call->kind == TOOL_SHELL) {
        struct str text = unwrap(json_str(output));
        if (str_starts_with(text, STR("Command moved to background")) ||
            str_starts_with(text, STR("Command is running in background"))) {
            struct str pid = str_after(text, STR("PID: "));
            call_continue(session, call, str_head(pid, str_span(pid, ascii_is_digit)), outcome);
            return;
        }
        read_exit(&outcome, text);
    }
    call_close(session, call, outcome);
    if (json_has(record, "name", "list_background_processes"))
        read_process_list(session, json_str(output), outcome.ended_at);
}

static struct call *open_call(struct gemini *gemini, struct json record)
{
    struct session *session = &gemini->session;
    struct tool_use use = {
        .id = json_get_str(record, "id"),
        .name = json_get_str(record, "name"),
        .input = json_get(record, "args"),
    };
    if (str_equal(use.name, STR("read_background_output")) &&
        call_find_handle(session, json_raw(json_get(use.input, "pid"))))
        return nullptr;
    use.kind = json_get_str(record, "agentId").len ? TOOL_SUBAGENT : tool_kind_of(tools, use.name);
    /* Gemini looks for a bare name in each included folder, and for an edit in subfolders too. */
    struct buf roots = {};
    struct str edited = json_get_str(json_get(record, "resultDisplay"), "filePath");
    if (use.kind == TOOL_READ || use.kind == TOOL_EDIT || use.kind == TOOL_SEARCH)
        buf_put(&roots, buf_str(&gemini->included));
    if (edited.len)
        list_add(&roots, path_parent(edited));
    if (roots.failed)
        session_answer_for(session, STR(""));
    use.roots = buf_str(&roots);
    struct call *call = call_open(session, &use);
    buf_free(&roots);
    struct str task = json_get_str(use.input, "prompt");
    if (call && use.kind == TOOL_SUBAGENT && task.len)
        session_link(session, task, call->item);
    return call;
}

void gemini_read_calls(struct gemini *gemini, struct json message)
{
    struct session *session = &gemini->session;
    JSON_FOR_EACH (record, json_get(message, "toolCalls")) {
        struct str id = json_get_str(record, "id");
        bool is_new = gemini_is_new(gemini, json_get_str(message, "id"), id);
        struct call *call = is_new ? open_call(gemini, record) : call_find(session, id);
        gemini->has_last_word &= !is_new;
        if (call && !call->is_background &&
            str_is_one_of(json_get_str(record, "status"), "success error cancelled"))
            read_result(gemini, call, record);
    }
}
