/* Crush's prompts, steps and turns. */
#include "crush.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"

/* What is typed during a turn is stored when the step before it ends. */
#define LONGEST_GAP_IN_TURN (2 * SECOND)

static tool_names tools = {
    [TOOL_SHELL] = "bash",
    [TOOL_READ] = "view",
    [TOOL_EDIT] = "edit multiedit write download lsp_replace_symbol",
    [TOOL_SEARCH] = "glob grep ls",
    [TOOL_SUBAGENT] = "agent agent_dispatch agentic_fetch",
};

void crush_clear(struct conversation *conversation)
{
    struct crush_step *step = conversation->state;
    buf_free(&step->id);
    buf_free(&step->reason);
    buf_free(&step->error);
}

/* ---- The end of a step ----------------------------------------------------------------------- */

static bool awaits_results(const struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls) {
        if (!call->is_background)
            return true;
    }
    return false;
}

static void emit_response(struct session *session, struct crush_step *step)
{
    struct str reason = buf_str(&step->reason);
    if (step->has_response || (!step->has_calls && str_is_one_of(reason, "error canceled")))
        return;
    step->has_response = true;
    /* Later versions finish a step only after its tools have run. */
    int64_t ended_at = step->finished_at;
    if (step->tools_started_at)
        ended_at = MIN_OF(ended_at, MAX_OF(step->tools_started_at, step->started_at));
    mark_response(session, buf_str(&step->id), &(struct response){step->started_at, ended_at, {}});
}

/* Emits what a finished step says. It waits for the step's results, which are in later rows. */
static void settle(struct session *session, struct crush_step *step)
{
    struct str reason = buf_str(&step->reason);
    struct str key = buf_str(&step->id);
    if (!reason.len || step->is_over)
        return;
    session_set_time(session, step->finished_at);
    emit_response(session, step);

    bool is_refusal = str_equal(reason, STR("content_filter"));
    if (is_refusal || str_equal(reason, STR("error"))) {
        mark_error(
            session, key,
            (struct provider_error){is_refusal ? reason : STR(""), 0, buf_str(&step->error)});
    } else if (str_equal(reason, STR("canceled"))) {
        mark_interrupt(session, key);
    } else if (step->is_summary) {
        /* A turn that it interrupted goes on. */
        mark_compaction(session, key);
        step->is_over = true;
        return;
    } else if (step->has_calls && !str_is_one_of(reason, "end_turn permission_denied")) {
        return;
    }
    step->is_over = true;
    turn_end(session, (struct turn_end){.time = MAX_OF(step->finished_at, session->turn.last_at)});
}

void crush_finish(struct conversation *conversation)
{
    settle(&conversation->session, conversation->state);
}

/* Something has followed the step, so it gets no more results, unless it is still running. */
static void leave_step(struct conversation *conversation)
{
    struct session *session = &conversation->session;
    struct crush_step *step = conversation->state;
    int64_t now = session->time;
    if (step->row && step->reason.len) {
        call_abandon_foreground(session);
        conversation_close_row(conversation, step->row);
    }
    settle(session, step);
    session_set_time(session, now);
    step->row = 0;
    step->is_over = true;
}

/* ---- The assistant's rows -------------------------------------------------------------------- */

static void open_call(struct conversation *conversation, const struct crush_message *message,
                      struct json data, size_t index)
{
    struct session *session = &conversation->session;
    struct workspace *workspace = session->reader->workspace;
    struct str id = json_get_str(data, "id");
    struct buf *full_id = &workspace->scratch;
    buf_set(full_id, message->id);
    if (!id.len)
        buf_printf(full_id, ":%zu", index);
    buf_put(full_id, STR(CRUSH_ID_SEPARATOR));
    buf_put(full_id, id);

    struct tool_use use = {.id = buf_str(full_id), .name = json_get_str(data, "name")};
    use.kind = tool_kind_of(tools, use.name);
    use.input = json_parse(&workspace->inner, json_get_str(data, "input"));
    /* Only commands follow the shell's `cd`. */
    use.workdir = use.kind == TOOL_SHELL ? STR("") : buf_str(&session->began);
    struct call *call = call_open(session, &use);
    if (!call)
        return;

    int64_t started_at = time_from_json(json_get(data, "started_at_ms"));
    if (started_at)
        call->item->abi.time = started_at;
    crush_note_tool_start(conversation->state, started_at);
    if (use.kind == TOOL_SUBAGENT)
        conversation_link(conversation, call->entry.key, call->item);
    if (str_is_one_of(use.name, "job_output job_kill") &&
        call_find_handle(session, json_get_str(use.input, "shell_id"))) {
        call->note = CALL_IS_POLL;
        session->seq--;
    }
}

static void begin_step(struct conversation *conversation, const struct crush_message *message)
{
    struct session *session = &conversation->session;
    struct crush_step *step = conversation->state;
    leave_step(conversation);
    *step = (struct crush_step){
        .row = message->row,
        .id = step->id,
        .reason = step->reason,
        .error = step->error,
        .started_at = session->time,
        .is_spontaneous = !session->turn.is_open && !session->is_subagent,
    };
    buf_set(&step->id, message->id);
    buf_clear(&step->reason);
    if (message->model.len)
        buf_set(&session->model, message->model);
    session_set_provider(session, message->provider);
    if (step->is_spontaneous && (message->is_summary || message->may_become_summary))
        turn_leave(session);
    else if (step->is_spontaneous)
        turn_begin_unprompted(session, message->id);
}

static struct json finish_of(struct json parts)
{
    struct json finish = {};
    JSON_FOR_EACH (part, parts)
        finish = json_exists(finish) ? finish : crush_part(part, "finish");
    return finish;
}

static void note_finish(struct crush_step *step, struct json finish)
{
    struct str reason = json_get_str(finish, "reason");
    struct str details = json_get_str(finish, "details");
    buf_set(&step->reason, reason.len ? reason : STR("unknown"));
    buf_set(&step->error, json_get_str(finish, "message"));
    if (step->error.len && details.len)
        buf_put(&step->error, STR(": "));
    buf_put(&step->error, details);
    step->finished_at = MAX_OF(time_from_json(json_get(finish, "time")), step->started_at);
}

static enum row_status read_assistant(struct conversation *conversation,
                                      const struct crush_message *message)
{
    struct session *session = &conversation->session;
    struct crush_step *step = conversation->state;
    struct json finish = finish_of(message->parts);
    if (!message->is_reread)
        begin_step(conversation, message);
    if (step->is_over && message->is_summary && !step->is_summary)
        mark_compaction(session, message->id);
    step->is_summary = message->is_summary;

    size_t index = 0;
    JSON_FOR_EACH (part, message->parts) {
        struct json call = crush_part(part, "tool_call");
        step->has_calls |= json_exists(call);
        /* Until then its input is still arriving. */
        if (json_exists(call) && (json_exists(finish) || json_get_bool(call, "finished")))
            open_call(conversation, message, call, index++);
    }
    if (json_exists(finish))
        note_finish(step, finish);
    if (!awaits_results(session))
        settle(session, step);
    /* An interrupt or an error between two steps rewrites the first one's finish. */
    bool may_change = step->is_spontaneous && message->may_become_summary && !step->is_summary;
    return step->is_over && !may_change ? ROW_DONE : ROW_OPEN;
}

/* ---- The user's rows ------------------------------------------------------------------------- */

/* Early versions do not flag what Crush says to itself after a compaction. */
static bool is_generated(struct json text)
{
    struct str words = json_get_str(text, "text");
    return json_get_bool(text, "hidden") || str_starts_with(words, STR("<channel ")) ||
           str_starts_with(words, STR("The previous session was interrupted because it got too"));
}

static void read_prompt(struct conversation *conversation, struct str key, struct str text)
{
    struct session *session = &conversation->session;
    struct crush_step *step = conversation->state;
    bool is_running = step->row && !step->reason.len;
    leave_step(conversation);
    if (str_starts_with(text, STR("<loaded_skill>")))
        text = STR("");
    if (!is_running && session->time - session->turn.last_at <= LONGEST_GAP_IN_TURN)
        turn_interject(session, key, text);
    else
        turn_begin(session, key, text);
}

static void read_user_command(struct session *session, struct str id, struct json command)
{
    if (!session->turn.is_open)
        turn_leave(session);
    struct tool_use use = {id, STR("bash"), TOOL_SHELL, .text = json_get_str(command, "command")};
    struct call *call = call_open(session, &use);
    if (call)
        call_close(session, call,
                   outcome_of_exit(json_get_int(command, "exit_code"),
                                   json_str_len(json_get(command, "output"))));
}

static void read_user(struct conversation *conversation, const struct crush_message *message)
{
    struct session *session = &conversation->session;
    struct json text = {};
    JSON_FOR_EACH (part, message->parts) {
        struct json command = crush_part(part, "shell_command");
        if (json_exists(command))
            read_user_command(session, message->id, command);
        crush_read_report(session, crush_part(part, "sub_agent_report"));
        prompt_attach(session, json_get_str(crush_part(part, "binary"), "Path"));
        text = json_exists(text) ? text : crush_part(part, "text");
    }
    if (json_exists(text) && !is_generated(text) && !session->is_subagent)
        read_prompt(conversation, message->id, json_get_str(text, "text"));
}

enum row_status crush_read_message(struct conversation *conversation,
                                   const struct crush_message *message)
{
    struct session *session = &conversation->session;
    struct crush_step *step = conversation->state;
    if (message->is_reread && message->row != step->row) {
        /* Only a row that had no finish when it was overtaken is still open. */
        return json_exists(finish_of(message->parts)) ? ROW_REPLAY : ROW_OPEN;
    }

    int64_t latest = session->time;
    enum row_status status = ROW_DONE;
    session_set_time(session, message->created_at);
    if (str_equal(message->role, STR("assistant"))) {
        status = read_assistant(conversation, message);
    } else if (str_equal(message->role, STR("user"))) {
        read_user(conversation, message);
    } else {
        JSON_FOR_EACH (part, message->parts) {
            if (json_has(part, "type", "tool_result"))
                crush_read_result(conversation, json_get(part, "data"));
        }
        if (!awaits_results(session))
            settle(session, step);
    }
    if (message->is_reread)
        session_set_time(session, MAX_OF(latest, session->time));
    return status;
}
