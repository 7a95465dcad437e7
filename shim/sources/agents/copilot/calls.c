/* Copilot's tool calls, and the shells that its commands run in. */
#include <stdlib.h>

#include "copilot.h"

#include "shim/sources/model/marks.h"

#define POLLS "read_bash write_bash stop_bash read_powershell write_powershell stop_powershell"

static tool_names tools = {
    [TOOL_SHELL] = "bash powershell local_shell",
    [TOOL_READ] = "view show_file",
    [TOOL_EDIT] = "create edit str_replace insert str_replace_editor",
    [TOOL_SEARCH] = "grep rg glob",
    [TOOL_PATCH] = "apply_patch",
    [TOOL_SUBAGENT] = "task",
};

/* ---- Shells ---------------------------------------------------------------------------------- */

struct shell {
    struct table_entry entry;
    uint64_t id;
    struct buf folders; /* where it may be */
    struct buf before;  /* where it may have been before its last command */
    int64_t last_seq;   /* of that command */
};

static uint64_t shell_named_by(struct json arguments)
{
    return id_hash(JSON_ANY_STR(arguments, "shellId", "sessionId"));
}

static struct shell *find_shell(const struct thread *thread, uint64_t id)
{
    return table_find(&thread->shells, hash_key(&id));
}

/* Notes that the shell is where the session is. */
static struct shell *keep_shell(struct thread *thread, uint64_t id)
{
    struct shell *shell = find_shell(thread, id);
    if (!shell && (shell = calloc(1, sizeof *shell))) {
        shell->id = id;
        shell->entry.key = hash_key(&shell->id);
        if (!table_add(&thread->shells, &shell->entry)) {
            free(shell);
            shell = nullptr;
        }
    }
    if (shell)
        session_get_folders(&thread->session, &shell->folders);
    else
        session_answer_for(&thread->session, STR(""));
    return shell;
}

static void enter_shell(struct thread *thread, uint64_t id)
{
    const struct shell *shell = find_shell(thread, id);
    if (shell)
        session_move_among(&thread->session, buf_str(&shell->folders));
    else
        session_move(&thread->session, buf_str(&thread->home));
}

void copilot_forget_shells(struct thread *thread)
{
    TABLE_FOR_EACH (shell, shell, &thread->shells) {
        buf_free(&shell->folders);
        buf_free(&shell->before);
        free(shell);
    }
    table_free(&thread->shells);
    intmap_free(&thread->polls);
}

/* ---- Calls ----------------------------------------------------------------------------------- */

/* A poll of a known shell is part of that shell's command. */
static bool read_poll(const struct event *event, const struct tool_use *use)
{
    uint64_t id = shell_named_by(use->input);
    struct shell *shell = str_is_one_of(use->name, POLLS) ? find_shell(event->thread, id) : nullptr;
    if (shell && str_contains(json_get_str(use->input, "input"), STR("cd "))) {
        buf_clear(&shell->folders);
        buf_clear(&shell->before);
    }
    return shell && intmap_set(&event->thread->polls, id_hash(use->id), id);
}

void copilot_read_call(const struct event *event)
{
    struct thread *thread = event->thread;
    struct tool_use use = {
        .id = json_get_str(event->data, "toolCallId"),
        .name = json_get_str(event->data, "toolName"),
        .input = json_get(event->data, "arguments"),
    };
    use.kind = tool_kind_of(tools, use.name);
    use.text = use.kind == TOOL_PATCH ? json_str(use.input) : STR("");
    if (use.kind == TOOL_EDIT && json_has(use.input, "command", "view"))
        use.kind = TOOL_READ;
    if (read_poll(event, &use))
        return;
    /* Only a shell follows its `cd`: the other tools stay where the session is. */
    if (use.kind != TOOL_SHELL &&
        !str_equal(buf_str(&thread->home), buf_str(&event->session->folder)))
        use.workdir = buf_str(&thread->home);
    bool keeps_folder = use.kind == TOOL_SHELL && !event->copilot->has_fresh_shells;
    if (keeps_folder)
        enter_shell(thread, shell_named_by(use.input));
    struct call *call = call_open(event->session, &use);
    if (!call)
        return;
    call->note = shell_named_by(use.input);
    /* A command that is interrupted has no result, but may have changed folder. */
    if (keeps_folder) {
        struct shell *shell = keep_shell(thread, call->note);
        if (shell) {
            session_get_folders(event->session, &shell->before);
            shell->last_seq = call->item->abi.seq;
        }
        call_follow_shell(event->session, call, SHELL_UNFINISHED);
        keep_shell(thread, call->note);
    } else if (use.kind == TOOL_SUBAGENT) {
        copilot_launch(event->copilot, thread, call);
    }
}

void copilot_read_user_command(const struct event *event)
{
    if (!event->session->calls.n_entries && !event->session->turn.is_open)
        turn_leave(event->session);
    copilot_read_call(event);
}

/* ---- Results --------------------------------------------------------------------------------- */

/* What Copilot says of a command, in angle brackets on the last line of its output. */
static struct str verdict_of(struct str output)
{
    struct str verdict = str_after_last(str_trim(output), STR("<"));
    return str_contains(verdict, STR("\n")) ? STR("") : verdict;
}

/* A command that fails is a success to Copilot. */
static struct outcome outcome_of(struct json data, struct str verdict)
{
    struct outcome outcome = {
        .is_error = !json_get_bool(data, "success"),
        .n_bytes = json_str_len(json_get(json_get(data, "result"), "content")) +
                   json_str_len(json_get(json_get(data, "error"), "message")),
    };
    outcome.has_exit_code =
        json_to_int(json_get(json_get(data, "shellExecution"), "exitCode"), &outcome.exit_code) ||
        str_to_int(str_after(verdict, STR("with exit code ")), &outcome.exit_code);
    return outcome;
}

static bool goes_on(struct str verdict)
{
    return str_starts_with(verdict, STR("command ")) &&
           (str_contains(verdict, STR("running")) || str_contains(verdict, STR("background")) ||
            str_contains(verdict, STR("started")));
}

static bool is_in_id(char c)
{
    return !ascii_is_space(c) && c != '>';
}

/* Copilot makes up a shell's ID if the model gives none. */
static uint64_t shell_of(const struct call *call, struct str verdict)
{
    struct str id = str_after(verdict, STR("d: "));
    return call->note == id_hash(STR("")) ? id_hash(str_head(id, str_span(id, is_in_id)))
                                          : call->note;
}

/* The result tells more of where the shell is, unless a later command has been given to it. */
static void settle_shell(const struct event *event, const struct call *call, struct outcome outcome,
                         bool is_running)
{
    const struct shell *shell = find_shell(event->thread, call->note);
    if (!shell || shell->last_seq != call->item->abi.seq || is_running) {
        enter_shell(event->thread, call->note);
        return;
    }
    session_move_among(event->session, buf_str(&shell->before));
    /* Copilot fails only a command that it did not run. */
    if (!outcome.is_error)
        call_follow_shell(event->session, call, outcome.exit_code ? SHELL_FAILED : SHELL_SUCCEEDED);
    keep_shell(event->thread, call->note);
}

static void read_command_result(const struct event *event, struct call *call, struct str verdict)
{
    struct outcome outcome = outcome_of(event->data, verdict);
    uint64_t shell = shell_of(call, verdict);
    if (!event->copilot->has_fresh_shells)
        settle_shell(event, call, outcome, goes_on(verdict));
    keep_shell(event->thread, shell);
    if (outcome.is_error || outcome.has_exit_code || !goes_on(verdict))
        call_close(event->session, call, outcome);
    else
        call_continue(event->session, call, hash_key(&shell), outcome);
}

static void read_poll_result(const struct event *event, uint64_t shell, struct str verdict)
{
    struct call *call = call_find_handle(event->session, hash_key(&shell));
    struct outcome outcome = outcome_of(event->data, verdict);
    if (!call || outcome.is_error)
        return;
    if (outcome.has_exit_code || str_ends_with(verdict, STR("stopped>")))
        call_close(event->session, call, outcome);
    else
        call_continue(event->session, call, hash_key(&shell), outcome);
}

void copilot_read_result(const struct event *event)
{
    struct str id = json_get_str(event->data, "toolCallId");
    struct json output = json_get(json_get(event->data, "result"), "content");
    struct call *call = call_find(event->session, id);
    uint64_t shell = intmap_get(&event->thread->polls, id_hash(id));
    if (shell && (!call || call->is_background))
        read_poll_result(event, shell, verdict_of(json_str(output)));
    else if (call && call->kind == TOOL_SHELL)
        read_command_result(event, call, verdict_of(json_str(output)));
    else if (call)
        call_close(event->session, call, outcome_of(event->data, STR("")));
}

void copilot_read_notification(const struct event *event)
{
    struct json kind = json_get(event->data, "kind");
    uint64_t shell = shell_named_by(kind);
    struct call *call = call_find_handle(event->session, hash_key(&shell));
    if (!call ||
        !str_is_one_of(json_get_str(kind, "type"), "shell_completed shell_detached_completed"))
        return;
    struct outcome outcome = {.n_bytes = call->so_far.n_bytes};
    outcome.has_exit_code = json_to_int(json_get(kind, "exitCode"), &outcome.exit_code);
    call_close(event->session, call, outcome);
}
