/* Pi's messages: prompts, the model's answers, and the results of its calls. */
#include "pi.h"

#include "shim/sources/model/call.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"
#include "shim/sources/model/typed.h"

static tool_names tools = {
    [TOOL_SHELL] = "bash powershell", [TOOL_READ] = "read",
    [TOOL_EDIT] = "edit write",       [TOOL_SEARCH] = "grep find ls glob",
    [TOOL_PATCH] = "apply_patch",     [TOOL_SUBAGENT] = "task subagent",
};

static int64_t duration_of(struct json record)
{
    return duration_from_ms(json_get_int(record, "durationMs"));
}

/* ---- Prompts --------------------------------------------------------------------------------- */

/* Pi puts skills and files ahead of what was typed, and does not escape their bodies, so only the
 * last closing tag is sure to be its own. */
static void put_typed(struct buf *out, struct session *session, struct str text)
{
    for (struct str rest = text; (rest = str_after(rest, STR("<file name=\""))).len;)
        prompt_attach(session, str_before(rest, STR("\"")));
    struct buf command = {};
    if (str_starts_with(text, STR("<skill name=\""))) {
        buf_printf(&command, "/skill:%.*s ", STR_ARG(str_between(text, STR("\""), STR("\""))));
        buf_put(&command, str_trim(str_after_last(text, STR("</skill>"))));
        text = buf_str(&command);
    } else if (str_contains(text, STR("<file name=\""))) {
        text = str_after_last(text, STR("</file>"));
    }
    typed_put(out, text, "file skill");
    buf_free(&command);
}

static void read_user(struct pi *pi, struct json message)
{
    struct session *session = &pi->session;
    pi_release_error(pi);
    if (session->is_subagent || json_get_bool(message, "synthetic") ||
        json_has(message, "attribution", "agent"))
        return;
    struct buf *text = &session->reader->workspace->scratch;
    struct json content = json_get(message, "content");
    buf_clear(text);
    put_typed(text, session, json_str(content));
    JSON_FOR_EACH (block, content)
        put_typed(text, session, json_get_str(block, "text"));

    /* A message that steers a turn is written after work that was done since it was typed. */
    int64_t typed_at = time_from_json(json_get(message, "timestamp"));
    if (session->turn.is_open && typed_at && typed_at <= session->turn.last_at) {
        session_set_time(session, MAX_OF(typed_at, session->turn.started_at));
        turn_interject(session, buf_str(&pi->key), buf_str(text));
    } else {
        turn_begin(session, buf_str(&pi->key), buf_str(text));
    }
}

/* A session can be opened in another folder than its header's, and only this tells. */
static void read_system(struct session *session, struct json message)
{
    struct str folder = json_get_str(json_get(message, "sections"), "cwd");
    if (str_starts_with(folder, STR("<cwd>")))
        folder = str_trim(str_between(folder, STR("<cwd>"), STR("</cwd>")));
    if (folder.len && session->is_copy)
        session_answer_for(session, folder);
    else if (folder.len)
        session_move(session, folder);
}

/* ---- Errors ---------------------------------------------------------------------------------- */

static void hold_error(struct pi *pi, struct json entry, struct str message)
{
    struct reader *reader = pi->session.reader;
    buf_set(&pi->error.key, buf_str(&pi->key));
    buf_set(&pi->error.entry_id, json_get_str(entry, "id"));
    buf_set(&pi->error.message, message);
    pi->error.moment = session_moment(&pi->session);
    reader->n_held += pi->error.key.len != 0;
}

void pi_drop_error(struct pi *pi)
{
    pi->session.reader->n_held -= pi->error.key.len != 0;
    buf_free(&pi->error.key);
    buf_free(&pi->error.entry_id);
    buf_free(&pi->error.message);
}

/* A message starts with the HTTP status, if there was one. */
static struct provider_error error_of(struct str message)
{
    struct provider_error error = {.message = message};
    if (str_span(message, ascii_is_digit) == 3 && str_to_int(message, &error.status))
        error.message = str_trim(str_skip(message, 4));
    return error;
}

void pi_release_error(struct pi *pi)
{
    struct session *session = &pi->session;
    if (!pi->error.key.len)
        return;
    struct moment now = session_set_moment(session, pi->error.moment);
    mark_error(session, buf_str(&pi->error.key), error_of(buf_str(&pi->error.message)));
    turn_end(session, (struct turn_end){});
    session_set_moment(session, now);
    pi_drop_error(pi);
}

/* ---- The model ------------------------------------------------------------------------------- */

static void read_model(struct session *session, struct json record)
{
    struct str model = JSON_ANY_STR(record, "responseModel", "model");
    if (model.len) {
        buf_set(&session->model, model);
        session_set_provider(session, json_get_str(record, "provider"));
    }
}

static struct usage usage_of(struct json usage)
{
    int64_t n_read = token_count(usage, "cacheRead"), n_written = token_count(usage, "cacheWrite");
    return (struct usage){
        .input = token_count(usage, "input") + n_read + n_written,
        .output = token_count(usage, "output"),
        .cache_read = n_read,
        .cache_write = n_written,
    };
}

void pi_read_usage(struct pi *pi, struct json record, int64_t started_at)
{
    struct json usage = json_get(record, "usage");
    struct response response = {.started_at = started_at, .usage = usage_of(usage)};
    bool has_failed = str_is_one_of(json_get_str(record, "stopReason"), "error aborted");
    read_model(&pi->session, record);
    if (has_failed ? response.usage.input || response.usage.output : json_is_object(usage))
        mark_response(&pi->session, buf_str(&pi->key), &response);
}

static struct call *open_call(struct session *session, struct json call)
{
    struct str name = json_get_str(call, "name");
    return call_open(session, &(struct tool_use){
                                  .id = json_get_str(call, "id"),
                                  .name = name,
                                  .kind = tool_kind_of(tools, name),
                                  .input = json_get(call, "arguments"),
                              });
}

static void read_assistant(struct pi *pi, struct json entry, struct json message)
{
    struct session *session = &pi->session;
    int64_t started_at = time_from_json(json_get(message, "timestamp"));
    /* Early versions do not note a retry: its answer just follows the error. */
    pi_drop_error(pi);
    call_abandon_foreground(session);
    if (!session->turn.is_open)
        turn_begin_unprompted_at(session, buf_str(&pi->key), started_at);
    pi_read_usage(pi, message, started_at);
    JSON_FOR_EACH (block, json_get(message, "content")) {
        if (json_has(block, "type", "toolCall"))
            open_call(session, block);
    }

    struct str reason = json_get_str(message, "stopReason");
    if (str_equal(reason, STR("error")))
        hold_error(pi, entry, json_get_str(message, "errorMessage"));
    else if (str_equal(reason, STR("aborted")))
        mark_interrupt(session, buf_str(&pi->key));
    else if (str_is_one_of(reason, "stop length") && !session->calls.n_entries)
        turn_end(session, (struct turn_end){.time = session->time});
}

/* ---- Results --------------------------------------------------------------------------------- */

/* Pi fails a command that exits with a code, and adds a last line that gives it. */
static struct outcome outcome_of(const struct call *call, bool is_error, struct str text)
{
    struct outcome outcome = {.is_error = is_error};
    if (call->kind != TOOL_SHELL)
        return outcome;
    struct str code = is_error ? str_after_last(text, STR("Command exited with code ")) : STR("0");
    outcome.has_exit_code = !str_contains(code, STR("\n")) && str_to_int(code, &outcome.exit_code);
    return outcome;
}

/* Only the durations of a script's calls are known, so they are laid end to end within it. */
static void read_nested_calls(struct session *session, const struct call *script, struct json calls)
{
    struct item *parent = reader_hold(session->reader, script->item);
    int64_t time = script->item->abi.time;
    JSON_FOR_EACH (nested, parent ? calls : (struct json){}) {
        struct call *call = open_call(session, nested);
        if (!call)
            continue;
        struct outcome outcome =
            outcome_of(call, !json_has(nested, "status", "ok"), json_get_str(nested, "error"));
        int64_t duration = MIN_OF(duration_of(nested), session->time - parent->abi.time);
        call->item->abi.parent_key = parent->abi.key;
        call->item->abi.time = MIN_OF(time, session->time - duration);
        time = outcome.ended_at = call->item->abi.time + duration;
        call_close(session, call, outcome);
    }
    reader_drop(session->reader, parent);
}

static void read_result(struct session *session, struct json message)
{
    struct str id = json_get_str(message, "toolCallId");
    struct call *call = call_find(session, id);
    struct json nested = json_get(json_get(message, "nestedCalls"), "calls");
    if (call && duration_of(message))
        call->item->abi.time = MAX_OF(call->item->abi.time, session->time - duration_of(message));
    if (call && json_length(nested)) {
        read_nested_calls(session, call, nested);
        /* Opening those may have closed the oldest call. */
        call = call_find(session, id);
    }
    if (!call)
        return;
    size_t n_bytes = 0;
    struct json last = {};
    JSON_FOR_EACH (block, json_get(message, "content")) {
        last = json_get(block, "text");
        n_bytes += json_str_len(last);
    }
    bool is_error = json_get_bool(message, "isError");
    struct outcome outcome = outcome_of(call, is_error, is_error ? json_str(last) : STR(""));
    outcome.n_bytes = n_bytes;
    call_close(session, call, outcome);
}

/* A command that the user ran with "!": call and result in one. */
static void read_user_command(struct pi *pi, struct json message)
{
    struct session *session = &pi->session;
    pi_release_error(pi);
    turn_leave(session);
    struct call *call = call_open(session, &(struct tool_use){
                                               .id = buf_str(&pi->key),
                                               .name = STR("bash"),
                                               .kind = TOOL_SHELL,
                                               .text = json_get_str(message, "command"),
                                           });
    struct outcome outcome = {
        .is_error = json_get_bool(message, "cancelled"),
        .n_bytes = json_str_len(json_get(message, "output")),
    };
    outcome.has_exit_code = json_to_int(json_get(message, "exitCode"), &outcome.exit_code);
    if (call)
        call_close(session, call, outcome);
}

void pi_read_message(struct pi *pi, struct json entry, struct json message)
{
    struct str role = json_get_str(message, "role");
    if (str_equal(role, STR("assistant")))
        read_assistant(pi, entry, message);
    else if (str_equal(role, STR("toolResult")))
        read_result(&pi->session, message);
    else if (str_equal(role, STR("user")))
        read_user(pi, message);
    else if (str_equal(role, STR("bashExecution")))
        read_user_command(pi, message);
    else if (str_equal(role, STR("system")))
        read_system(&pi->session, message);
}
