/* Version 1: a message has a `role`, and its parts are stored after it. */
#include "opencode.h"

#include "base/clock.h"

#define USER_COMMAND_NOTE "The following tool was executed by the user"
/* A prompt's parts, and then the step that says where it was typed, follow within this. */
#define TIME_TO_ANSWER (2 * SECOND)

struct parts {
    struct thread *thread;
    const struct message *message;
    struct str texts;
    struct json part;
};

static struct parts parts_of(struct thread *thread, const struct message *message)
{
    return (struct parts){thread, message, message->part_texts, {}};
}

static bool next_part(struct parts *parts)
{
    struct json array = parts->message->parts;
    parts->part = !json_exists(array)        ? (struct json){}
                  : json_exists(parts->part) ? json_next(array, parts->part)
                                             : json_first(array);
    while (!json_exists(parts->part) && parts->texts.len)
        parts->part = row_parse(parts->thread->conversation, parts->message->row,
                                &parts->thread->session->reader->workspace->inner,
                                str_split(&parts->texts, '\0'));
    return json_exists(parts->part);
}

/* ---- The user's messages --------------------------------------------------------------------- */

/* Whether a person wrote any of the message. Attached files are in parts flagged `synthetic`. */
static bool put_typed(struct buf *out, struct thread *thread, const struct message *message)
{
    bool is_prompt = false;
    for (struct parts parts = parts_of(thread, message); next_part(&parts);) {
        struct json part = parts.part;
        struct str type = json_get_str(part, "type");
        if (str_equal(type, STR("compaction"))) {
            thread->replays_prompt = json_get_bool(part, "overflow");
        } else if (json_get_bool(part, "synthetic") || json_get_bool(part, "ignored")) {
            thread->is_user_command |= json_has(part, "text", USER_COMMAND_NOTE);
        } else if (str_equal(type, STR("text"))) {
            buf_put(out, out->len ? STR("\n") : STR(""));
            buf_put(out, json_get_str(part, "text"));
            is_prompt = true;
        } else {
            is_prompt |= str_is_one_of(type, "file agent subtask");
            thread_attach(thread, json_get_str(part, "url"));
        }
    }
    return is_prompt;
}

static enum row_status read_user(struct thread *thread, const struct message *message)
{
    struct session *session = thread->session;
    struct reader *reader = session->reader;
    if (message->is_last) {
        int64_t age = clock_wall() - session->time;
        reader->waits = reader->may_wait && age >= 0 && age < TIME_TO_ANSWER;
        if (reader->waits || !message->part_texts.len)
            return ROW_OPEN;
    }

    bool is_replay = thread->replays_prompt;
    thread->replays_prompt = false;
    thread->has_unplaced_copies |= session->is_copy && !thread->step_id.len;
    struct buf text = {};
    if (put_typed(&text, thread, message) && !is_replay)
        thread_hold_prompt(thread, message->id, text.failed ? STR("") : buf_str(&text));
    buf_free(&text);
    if (message->is_last)
        thread_release_prompts(thread);
    return ROW_DONE;
}

/* ---- The assistant's messages ---------------------------------------------------------------- */

static void read_calls(struct thread *thread, const struct message *message, struct step *step)
{
    bool has_streamed = false;
    for (struct parts parts = parts_of(thread, message); next_part(&parts);) {
        has_streamed |= json_has(parts.part, "type", "step-start");
        if (!json_has(parts.part, "type", "tool"))
            continue;
        struct json state = json_get(parts.part, "state");
        if (!step->completed_at && opencode_is_pending(state))
            break;
        struct json time = json_get(state, "time");
        struct tool_state tool = {
            .message_id = message->id,
            .id = json_get_str(parts.part, "callID"),
            .name = json_get_str(parts.part, "tool"),
            .state = state,
            .started_at = time_from_json(json_get(time, "start")),
            .ended_at = time_from_json(json_get(time, "end")),
            .n_bytes =
                json_str_len(json_get(state, "output")) + json_str_len(json_get(state, "error")),
        };
        opencode_read_call(thread, &tool);
        step->has_calls = true;
        /* A message is complete only after its tools have run. */
        step->streamed_at = MAX_OF(step->streamed_at, tool.started_at);
    }
    step->is_without_model = step->has_calls && !has_streamed;
}

static enum row_status read_assistant(struct thread *thread, const struct message *message)
{
    struct json data = message->data;
    struct json error = json_get(data, "error");
    struct str error_name = json_get_str(error, "name");
    struct json details = json_get(error, "data");
    int64_t status = json_get_int(details, "statusCode");
    struct step step = {
        .id = message->id,
        .folder = json_get_str(json_get(data, "path"), "cwd"),
        .model = json_get_str(data, "modelID"),
        .provider = json_get_str(data, "providerID"),
        .is_summary = json_get_bool(data, "summary"),
        .completed_at = time_from_json(json_get(json_get(data, "time"), "completed")),
        .finish = json_get_str(data, "finish"),
        .tokens = json_get(data, "tokens"),
        .is_aborted = str_equal(error_name, STR("MessageAbortedError")),
        .has_error = json_is_set(error),
        .error = {status ? STR("") : error_name, status, json_get_str(details, "message")},
        .compaction_id = json_get_str(data, "parentID"),
    };
    /* A refusal is made an error just after its message is complete. */
    if (!step.has_error && str_equal(step.finish, STR("content-filter"))) {
        step.has_error = true;
        step.error.code = STR("ContentFilterError");
    }

    enum row_status begun = step_begin(thread, &step, message->is_reread);
    if (begun != ROW_DONE)
        return begun;
    read_calls(thread, message, &step);
    return step_end(thread, &step);
}

enum row_status opencode_read_v1(struct thread *thread, const struct message *message)
{
    thread_set_time(thread, message->data);
    if (json_has(message->data, "role", "assistant"))
        return read_assistant(thread, message);
    return json_has(message->data, "role", "user") ? read_user(thread, message) : ROW_DONE;
}
