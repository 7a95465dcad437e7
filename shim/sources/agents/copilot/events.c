/* Copilot's events: its sessions and their folders, its turns, and its calls of the model. */
#include "copilot.h"

#include "shim/sources/lineage.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"
#include "shim/sources/model/typed.h"
#include "shim/sources/source.h"

#include "base/path.h"

#define COPILOT "copilot"

/* ---- Sessions -------------------------------------------------------------------------------- */

static void open_file(void *state, struct reader *reader)
{
    struct copilot *copilot = state;
    *copilot = (struct copilot){};
    session_init(&copilot->main.session, reader, COPILOT);
}

static void close_file(void *state)
{
    copilot_free_threads(state);
}

static void finish_file(void *state)
{
    struct copilot *copilot = state;
    TABLE_FOR_EACH (thread, thread, &copilot->subagents)
        session_finish(&thread->session);
    session_finish(&copilot->main.session);
}

/* Each session has a folder that is named after its ID. */
static const struct item *find_session(struct reader *reader, struct str id)
{
    struct buf *path = &reader->workspace->scratch;
    if (!reader->path || !id.len)
        return nullptr;
    buf_set(path, path_parent(path_parent(str_from(reader->path))));
    buf_printf(path, "/%.*s/events.jsonl", STR_ARG(path_name(id)));
    return lineage_find(reader, buf_cstr(path), STR(""));
}

static void set_home(struct thread *thread, struct str folder)
{
    if (thread->session.has_begun && str_equal(folder, buf_str(&thread->home)))
        return;
    buf_set(&thread->home, folder);
    session_move(&thread->session, folder);
}

static void read_context(struct thread *thread, struct json context)
{
    struct session *session = &thread->session;
    struct str host = json_get_str(context, "repositoryHost");
    struct str repository = json_get_str(context, "repository");
    set_home(thread, json_get_str(context, "cwd"));
    buf_set(&session->branch, json_get_str(context, "branch"));
    buf_set(&session->revision, json_get_str(context, "headCommit"));
    buf_clear(&session->repository);
    if (host.len && repository.len && json_has(context, "hostType", "github"))
        buf_printf(&session->repository, "https://%.*s/%.*s", STR_ARG(host), STR_ARG(repository));
}

static void begin_session(struct copilot *copilot, struct json data)
{
    struct session *session = &copilot->main.session;
    struct reader *reader = session->reader;
    finish_file(copilot);
    close_file(copilot);
    open_file(copilot, reader);
    copilot->started_at = time_from_json(json_get(data, "startTime"));
    session_set_time(session, copilot->started_at);
    buf_set(&session->id, json_get_str(data, "sessionId"));
    buf_set(&session->version, json_get_str(data, "copilotVersion"));
    buf_set(&session->model, json_get_str(data, "selectedModel"));
    read_context(&copilot->main, json_get(data, "context"));

    struct str parent = json_get_str(data, "detachedFromSpawningParentSessionId");
    if (parent.len) {
        buf_printf(&session->scope, "%.*s/", STR_ARG(buf_str(&session->id)));
        session_descend(session, find_session(reader, parent));
    }
}

/* A fork starts with copies, which are older than its start. Then a notice names its parent:
 * Forked from "NAME" (ID) as "NAME" (ID). */
static void end_copies(struct copilot *copilot, struct json data)
{
    struct session *session = &copilot->main.session;
    struct str notice =
        json_has(data, "infoType", "fork") ? json_get_str(data, "message") : STR("");
    struct str parent = str_after_last(str_before(notice, STR(") as ")), STR("("));
    if (copilot->has_copies || parent.len)
        session_fork(session, find_session(session->reader, str_before(parent, STR(")"))));
    copilot->started_at = 0;
}

static void read_shutdown(const struct event *event)
{
    copilot_stop_threads(event->copilot);
    turn_end(event->session, (struct turn_end){});
}

/* Early versions do not say where a session is resumed. */
static void read_resume(const struct event *event)
{
    read_shutdown(event);
    event->copilot->has_usage_records = false;
    read_context(event->thread, json_get(event->data, "context"));
    session_move(event->session, buf_str(&event->thread->home));
}

static void read_context_change(const struct event *event)
{
    read_context(event->thread, event->data);
}

/* Shells once kept their folder, and only the model's instructions say whether these do. */
static void read_instructions(const struct event *event)
{
    struct copilot *copilot = event->copilot;
    if (!copilot->has_fresh_shells)
        copilot->has_fresh_shells = str_contains(json_get_str(event->data, "content"),
                                                 STR("Each command runs in a fresh process"));
}

/* ---- Turns ----------------------------------------------------------------------------------- */

static void read_user(const struct event *event)
{
    struct session *session = event->session;
    struct str source = json_get_str(event->data, "source");
    event->thread->asked_at = session->time;
    if (session->is_subagent || (source.len && !str_equal(source, STR("user"))) ||
        json_get_bool(event->data, "isAutopilotContinuation"))
        return;
    struct buf *text = &session->reader->workspace->scratch;
    buf_clear(text);
    typed_put(text, json_get_str(event->data, "content"), "");
    if (!text->len && !json_length(json_get(event->data, "attachments")))
        return;
    JSON_FOR_EACH (attachment, json_get(event->data, "attachments"))
        prompt_attach(session, JSON_ANY_STR(attachment, "path", "filePath"));
    if (json_has(event->data, "delivery", "steering"))
        turn_interject(session, event->id, buf_str(text));
    else
        turn_begin(session, event->id, buf_str(text));
}

/* What Copilot calls a turn is one call of the model, with the tools that it asks for. */
static void read_step_start(const struct event *event)
{
    event->thread->asked_at = event->session->time;
    event->thread->answer = 0;
    event->thread->has_last_word = false;
}

static void read_step_end(const struct event *event)
{
    if (event->thread->has_last_word)
        turn_end(event->session, (struct turn_end){.time = event->session->time});
}

static void read_abort(const struct event *event)
{
    mark_interrupt(event->session, event->id);
}

/* Copilot reports its own faults in the same way, and their messages may quote anything. */
static void read_error(const struct event *event)
{
    struct provider_error error = {
        .code = json_get_str(event->data, "errorType"),
        .status = json_get_int(event->data, "statusCode"),
        .message = json_get_str(event->data, "message"),
    };
    bool is_local =
        str_starts_with(error.code, STR("mcp")) || str_starts_with(error.code, STR("system"));
    bool is_known = str_is_one_of(error.code, "authentication authorization context_limit model "
                                              "model_call network policy query quota rate_limit");
    if (is_local || !(is_known || error.status))
        return;
    mark_error(event->session, event->id, error);
    turn_end(event->session, (struct turn_end){});
}

/* ---- The model ------------------------------------------------------------------------------- */

/* The model may be set to work by a notification, or by autopilot. */
static void join_turn(const struct event *event)
{
    if (!event->session->turn.is_open)
        turn_begin_unprompted_at(event->session, event->id, event->thread->asked_at);
}

static void respond(const struct event *event, struct json usage, int64_t started_at)
{
    struct session *session = event->session;
    int64_t duration = duration_from_ms(json_get_int(usage, "duration"));
    if (json_get_str(usage, "model").len)
        buf_set(&session->model, json_get_str(usage, "model"));
    mark_response(session, event->id,
                  &(struct response){
                      .started_at = duration ? session->time - duration : started_at,
                      .usage =
                          {
                              .input = token_count(usage, "inputTokens"),
                              .output = token_count(usage, "outputTokens"),
                              .cache_read = token_count(usage, "cacheReadTokens"),
                              .cache_write = token_count(usage, "cacheWriteTokens"),
                          },
                  });
}

static void read_usage(const struct event *event)
{
    struct json usage = json_get(event->data, "usage");
    event->copilot->has_usage_records = true;
    if (json_has(usage, "interactionType", "conversation-agent"))
        join_turn(event);
    respond(event, usage, 0);
}

/* One answer may be split into several messages. Without usage records, only its output is
 * counted. */
static void read_answer(const struct event *event)
{
    struct thread *thread = event->thread;
    struct str answer = json_get_str(event->data, "apiCallId");
    bool is_whole = json_get_int(event->data, "chunkIndex") >=
                    MAX_OF(json_get_int(event->data, "chunkCount"), 1) - 1;
    thread->has_last_word = !json_length(json_get(event->data, "toolRequests"));
    join_turn(event);
    if (event->copilot->has_usage_records || !is_whole || thread->answer == id_hash(answer))
        return;
    respond(event, event->data, thread->asked_at);
    thread->answer = answer.len ? id_hash(answer) : 0;
    thread->asked_at = 0;
}

static void read_compaction(const struct event *event)
{
    struct json usage = json_get(event->data, "compactionTokensUsed");
    if (json_is_object(usage))
        respond(event, usage, 0);
    if (json_kind(json_get(event->data, "success")) != JSON_FALSE)
        mark_compaction(event->session, event->id);
}

static void read_model_change(const struct event *event)
{
    buf_set(&event->session->model, JSON_ANY_STR(event->data, "chosenModel", "newModel"));
}

static void read_subagent_end(const struct event *event)
{
    if (event->thread != &event->copilot->main)
        call_abandon_foreground(event->session);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static const struct {
    const char *type;
    void (*read)(const struct event *event);
} handlers[] = {
    {"assistant.turn_start", read_step_start},
    {"assistant.message", read_answer},
    {"assistant.turn_end", read_step_end},
    {"tool.execution_start", copilot_read_call},
    {"tool.execution_complete", copilot_read_result},
    {"tool.user_requested", copilot_read_user_command},
    {"user.message", read_user},
    {"abort", read_abort},
    {"session.usage_record", read_usage},
    {"session.auto_mode_resolved", read_model_change},
    {"session.compaction_complete", read_compaction},
    {"session.context_changed", read_context_change},
    {"session.error", read_error},
    {"session.model_change", read_model_change},
    {"session.resume", read_resume},
    {"session.shutdown", read_shutdown},
    {"subagent.completed", read_subagent_end},
    {"subagent.failed", read_subagent_end},
    {"system.message", read_instructions},
    {"system.notification", copilot_read_notification},
};

static bool recognises(struct json record)
{
    return json_is_object(json_get(record, "data")) &&
           str_is_one_of(json_get_str(record, "type"),
                         "session.start session.resume user.message assistant.message");
}

static void read_event(void *state, struct json record)
{
    struct copilot *copilot = state;
    struct str type = json_get_str(record, "type");
    struct json data = json_get(record, "data");
    int64_t time = time_from_json(json_get(record, "timestamp"));
    if (str_equal(type, STR("session.start"))) {
        begin_session(copilot, data);
        return;
    }
    if (time && time < copilot->started_at) {
        copilot->has_copies |= str_equal(type, STR("user.message"));
        if (!str_is_one_of(type, "session.resume session.context_changed system.message"))
            return;
    } else if (copilot->started_at) {
        end_copies(copilot, data);
    }
    if (!copilot->main.session.has_begun)
        set_home(&copilot->main, STR(""));

    struct thread *thread = copilot_thread_of(copilot, record);
    for (size_t i = 0; thread && i < ARRAY_LEN(handlers); i++) {
        if (!str_equal(type, str_from(handlers[i].type)))
            continue;
        session_set_time(&thread->session, time);
        handlers[i].read(
            &(struct event){copilot, thread, &thread->session, json_get_str(record, "id"), data});
        break;
    }
}

static void lose_line(void *state, struct str line)
{
    struct copilot *copilot = state;
    if (json_may_have_held(line, "session.start session.resume session.context_changed") ||
        (!copilot->has_fresh_shells && json_may_have_held(line, "tool.execution_start"))) {
        set_home(&copilot->main, STR(""));
        copilot_forget_shells(&copilot->main);
    }
}

static const struct record_format format = {
    .state_size = sizeof(struct copilot),
    .recognises = recognises,
    .open = open_file,
    .read = read_event,
    .close = close_file,
    .lose = lose_line,
    .finish = finish_file,
};

static void list_stores(const struct store_visitor *visitor)
{
    store_visit(visitor, (struct store){.agent = COPILOT}, "COPILOT_HOME", "session-state",
                ".copilot/session-state");
}

const struct source source_copilot = {
    .agent = COPILOT,
    .aliases = "copilot-cli",
    .list_stores = list_stores,
    .records = {&format},
};
