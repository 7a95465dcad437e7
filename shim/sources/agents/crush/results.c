/* How Crush's calls end. A command that fails is not flagged: only its text tells. */
#include "crush.h"
#include "shim/sources/model/times.h"

#define FOLDER_START STR("\n<cwd>")
#define FOLDER_END STR("</cwd>")

/* Takes off the tag that Crush puts after a command's output, which may hold the like itself. */
static struct str split_folder(struct str *output)
{
    struct str tail =
        str_ends_with(*output, FOLDER_END) ? str_after_last(*output, FOLDER_START) : STR("");
    if (!tail.len || str_contains(tail, STR("\n")))
        return STR("");
    output->len -= FOLDER_START.len + tail.len;
    output->len -= str_ends_with(*output, STR("\n"));
    return str_head(tail, tail.len - FOLDER_END.len);
}

/* Crush's own last line has no line break after it, unlike one that the command printed. */
static void read_status(struct str output, struct outcome *outcome)
{
    const char *line_break = output.len ? memrchr(output.data, '\n', output.len) : nullptr;
    struct str line = str_skip(output, line_break ? (size_t)(line_break - output.data) + 1 : 0);
    if (str_equal(line, STR("Command was aborted before completion")) ||
        str_starts_with(line, STR("Error: "))) {
        outcome->is_error = true;
        return;
    }
    struct str code =
        str_starts_with(line, STR("Exit code ")) ? str_after_last(line, STR(" ")) : STR("");
    if (str_span(code, ascii_is_digit) == code.len)
        str_to_int(code, &outcome->exit_code);
    outcome->has_exit_code = outcome->exit_code || !outcome->is_error;
}

/* Early versions keep one shell, and report where each command has left it. Later ones start each
 * command anew, and report where: in the project's folder, unless the call names another. */
static void follow_shell(struct session *session, const struct call *call, struct str folder)
{
    if (call->item->origin.workdir.len)
        return;
    if (folder.len)
        session_move(session, folder);
    else
        call_follow_shell(session, call, SHELL_UNFINISHED);
}

static void close_command(struct conversation *conversation, struct call *call, struct str output,
                          struct json metadata, struct outcome outcome)
{
    struct session *session = &conversation->session;
    int64_t started_at = time_from_json(json_get(metadata, "start_time"));
    if (started_at) {
        call->item->abi.time = started_at;
        outcome.ended_at = time_from_json(json_get(metadata, "end_time"));
        crush_note_tool_start(conversation->state, started_at);
    }
    struct str tagged = split_folder(&output);
    struct str folder = json_get_str(metadata, "working_directory");
    follow_shell(session, call, folder.len ? folder : tagged);

    struct str job = json_get_str(metadata, "shell_id");
    if (job.len) {
        call_continue(session, call, job, outcome);
        return;
    }
    read_status(output, &outcome);
    call_close(session, call, outcome);
}

/* A poll is no call of its own, but it may show how its command ended. */
static void close_poll(struct session *session, struct call *poll, struct str output,
                       struct json metadata, struct outcome outcome)
{
    bool is_kill = str_equal(str_of(poll->item->abi.name), STR("job_kill"));
    struct call *command = call_find_handle(session, json_get_str(metadata, "shell_id"));
    call_forget(session, poll);
    if (!command || outcome.is_error)
        return;
    if (is_kill) {
        outcome.n_bytes = command->so_far.n_bytes;
        call_close(session, command, outcome);
    } else if (json_get_bool(metadata, "done")) {
        read_status(output, &outcome);
        call_close(session, command, outcome);
    } else {
        call_continue(session, command, json_get_str(metadata, "shell_id"), outcome);
    }
}

/* The latest call that has this ID from its provider, and no result yet. */
static struct call *find_call(struct session *session, struct str id)
{
    struct call *latest = nullptr;
    TABLE_FOR_EACH (call, call, &session->calls) {
        if (!call->is_background && (id.len || !latest) &&
            str_equal(str_after(call->entry.key, STR(CRUSH_ID_SEPARATOR)), id))
            latest = call;
    }
    return latest;
}

void crush_read_result(struct conversation *conversation, struct json result)
{
    struct session *session = &conversation->session;
    struct call *call = find_call(session, json_get_str(result, "tool_call_id"));
    if (!call)
        return;
    struct json content = json_get(result, "content");
    struct outcome outcome = {
        .is_error = json_get_bool(result, "is_error") || json_get_str(result, "outcome").len,
        .n_bytes = json_str_len(content),
        .ended_at = time_from_json(json_get(result, "finished_at_ms")),
    };
    if (call->kind != TOOL_SHELL && call->note != CALL_IS_POLL) {
        call_close(session, call, outcome);
        return;
    }
    struct json metadata =
        json_parse(&session->reader->workspace->inner, json_get_str(result, "metadata"));
    if (call->note == CALL_IS_POLL)
        close_poll(session, call, json_str(content), metadata, outcome);
    else if (outcome.is_error && !json_exists(metadata))
        call_close(session, call, outcome);
    else
        close_command(conversation, call, json_str(content), metadata, outcome);
}

void crush_read_report(struct session *session, struct json report)
{
    struct call *command = call_find_handle(session, json_get_str(report, "job"));
    if (!command)
        return;
    struct str output = json_get_str(report, "output");
    struct outcome outcome = {.is_error = json_get_bool(report, "failed"), .n_bytes = output.len};
    if (outcome.is_error)
        read_status(output, &outcome);
    else
        outcome.has_exit_code = true;
    call_close(session, command, outcome);
}
