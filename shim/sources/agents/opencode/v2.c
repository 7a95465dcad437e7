/* Version 2: a message has a `type`, and holds all of its content. */
#include "opencode.h"

static int64_t time_of(struct json object, const char *name)
{
    return time_from_json(json_get(json_get(object, "time"), name));
}

static struct provider_error error_of(struct json error)
{
    return (struct provider_error){json_get_str(error, "type"), json_get_int(error, "status"),
                                   json_get_str(error, "message")};
}

static size_t result_size(struct json state)
{
    size_t n_bytes = json_str_len(json_get(json_get(state, "error"), "message"));
    JSON_FOR_EACH (block, json_get(state, "content"))
        n_bytes += json_str_len(json_get(block, "text"));
    return n_bytes;
}

static enum row_status read_assistant(struct thread *thread, const struct message *message)
{
    struct json data = message->data;
    struct json error = json_get(data, "error");
    struct step step = {
        .id = message->id,
        .model = json_get_str(json_get(data, "model"), "id"),
        .provider = json_get_str(json_get(data, "model"), "providerID"),
        .completed_at = time_of(data, "completed"),
        .streamed_at = time_of(data, "streamed"),
        .finish = json_get_str(data, "finish"),
        .tokens = json_get(data, "tokens"),
        .is_aborted = json_has(error, "type", "aborted"),
        .has_error = json_is_set(error),
        .error = error_of(error),
    };
    enum row_status begun = step_begin(thread, &step, message->is_reread);
    if (begun != ROW_DONE)
        return begun;
    JSON_FOR_EACH (block, json_get(data, "content")) {
        if (!json_has(block, "type", "tool"))
            continue;
        struct json state = json_get(block, "state");
        if (!step.completed_at && opencode_is_pending(state))
            break;
        int64_t ran_at = time_of(block, "ran");
        opencode_read_call(thread, &(struct tool_state){
                                       .message_id = message->id,
                                       .id = json_get_str(block, "id"),
                                       .name = json_get_str(block, "name"),
                                       .state = state,
                                       .started_at = ran_at ? ran_at : time_of(block, "created"),
                                       .ended_at = time_of(block, "completed"),
                                       .n_bytes = result_size(state),
                                   });
        step.has_calls = true;
    }
    return step_end(thread, &step);
}

static enum row_status read_user(struct thread *thread, const struct message *message)
{
    JSON_FOR_EACH (file, json_get(message->data, "files"))
        thread_attach(thread, json_get_str(json_get(file, "source"), "uri"));
    /* `opencode run --file` appends the file's text, with its name but not its folder. */
    struct str text = json_get_str(message->data, "text");
    struct str typed = str_before(text, STR("<file name=\""));
    if (typed.len < text.len) {
        thread_attach(thread, UNKNOWN_FILE);
        typed = str_trim(typed);
    }
    thread_hold_prompt(thread, message->id, typed);
    /* A prompt is stored between steps, so one that seems to be running has died. */
    thread_finish(thread);
    return ROW_DONE;
}

/* What the user typed after `!`. It may run on beside later turns. */
static enum row_status read_user_command(struct thread *thread, const struct message *message)
{
    struct session *session = thread->session;
    struct json data = message->data;
    if (!message->is_reread && !session->turn.is_open)
        turn_leave(session);
    struct call *call =
        message->is_reread
            ? call_find(session, message->id)
            : call_open(session, &(struct tool_use){message->id, STR("shell"), TOOL_SHELL,
                                                    .text = json_get_str(data, "command")});
    if (!call)
        return ROW_DONE;
    if (json_has(data, "status", "running")) {
        call_continue(session, call, STR(""), (struct outcome){.is_error = true});
        return ROW_OPEN;
    }
    struct outcome outcome = {
        .is_error = str_is_one_of(json_get_str(data, "status"), "killed timeout"),
        .n_bytes = json_str_len(json_get(json_get(data, "output"), "output")),
        .ended_at = time_of(data, "completed"),
    };
    call_close(session, call, opencode_command_outcome(data, outcome));
    return ROW_DONE;
}

/* OpenCode tells the model when a command in the background has ended. */
static enum row_status read_notice(struct thread *thread, const struct message *message)
{
    struct json metadata = json_get(message->data, "metadata");
    struct call *call = call_find_handle(thread->session, json_get_str(metadata, "shellID"));
    struct outcome outcome = {.is_error = !json_has(metadata, "state", "completed"),
                              .n_bytes = json_str_len(json_get(message->data, "text"))};
    if (call)
        call_close(thread->session, call, opencode_command_outcome(metadata, outcome));
    return ROW_DONE;
}

static enum row_status read_compaction(struct thread *thread, const struct message *message)
{
    struct session *session = thread->session;
    if (json_has(message->data, "status", "running"))
        return ROW_OPEN;
    if (!session->turn.is_open)
        turn_leave(session);
    struct response response = {.usage = opencode_usage(json_get(message->data, "tokens"))};
    if (response.usage.input || response.usage.output)
        mark_response(session, message->id, &response);
    if (!json_has(message->data, "status", "failed"))
        mark_compaction(session, message->id);
    return ROW_DONE;
}

struct str opencode_folder_before(struct json data)
{
    return json_get_str(json_get(json_get(data, "previous"), "location"), "directory");
}

static enum row_status read_move(struct thread *thread, const struct message *message)
{
    struct str folder = json_get_str(json_get(message->data, "location"), "directory");
    if (thread->session->is_copy) {
        session_answer_for(thread->session, opencode_folder_before(message->data));
        session_answer_for(thread->session, folder);
    } else {
        session_move(thread->session, folder);
    }
    return ROW_DONE;
}

/* It ends a turn that no step has ended, such as one that failed before its first. */
static enum row_status read_idle(struct thread *thread, const struct message *message)
{
    struct session *session = thread->session;
    struct json error = json_get(message->data, "error");
    struct str type = json_get_str(error, "type");
    bool is_providers = str_starts_with(type, STR("provider."));
    bool has_failed = json_has(message->data, "outcome", "failed") && !is_providers;
    if (!session->turn.is_open)
        return ROW_DONE;
    if (json_has(message->data, "outcome", "interrupted"))
        mark_interrupt(session, message->id);
    else if (is_providers)
        mark_error(session, message->id, error_of(error));
    turn_end(session, (struct turn_end){
                          .time = session->time,
                          .error_type = !has_failed ? STR("")
                                        : type.len  ? type
                                                    : STR("_OTHER"),
                      });
    return ROW_DONE;
}

enum row_status opencode_read_v2(struct thread *thread, const struct message *message)
{
    static const struct {
        const char *type;
        enum row_status (*read)(struct thread *thread, const struct message *message);
    } readers[] = {
        {"assistant", read_assistant},
        {"user", read_user},
        {"idle", read_idle},
        {"synthetic", read_notice},
        {"shell", read_user_command},
        {"compaction", read_compaction},
        {"location-switched", read_move},
    };
    thread_set_time(thread, message->data);
    thread_move(thread, STR(""));
    for (size_t i = 0; i < ARRAY_LEN(readers); i++) {
        if (str_equal(message->type, str_from(readers[i].type)))
            return readers[i].read(thread, message);
    }
    return ROW_DONE;
}
