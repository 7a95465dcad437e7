#include "crush-message.h"

#include <time.h>

#include "call.h"
#include "failure.h"
#include "when.h"

#include "base/clock.h"

/* Room for a time as text, which the session borrows. */
struct stamp {
    char text[32];
};

static void set_time(struct session *session, int64_t time, struct stamp *stamp)
{
    time_t seconds = when_from_unix(time) / SECOND;
    struct tm utc;
    size_t len = strftime(stamp->text, sizeof stamp->text, "%FT%TZ", gmtime_r(&seconds, &utc));
    session_set_timestamp(session, (struct str){stamp->text, len});
}

static json_object *data_of(json_object *part, const char *type)
{
    return member_is(part, "type", type) ? member(part, "data") : NULL;
}

/* A row that had finished by the time of a later turn will get no more results. The times decide,
 * since the order in which the two were seen depends on who is reading. */
static void abandon_finished(struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls)
        if (call->row_finished <= session->time)
            call_abandon(session, call);
}

static void read_user(struct session *session, const struct crush_message *message)
{
    abandon_finished(session);
    JSON_FOR_EACH (part, message->parts) {
        struct str text = member_str(data_of(part, "text"), "text");
        if (str_trim(text).len && !message->is_in_subagent)
            session_mark(session, MARK_PROMPT, text);
    }
}

static void read_results(struct session *session, json_object *parts)
{
    JSON_FOR_EACH (part, parts) {
        json_object *result = data_of(part, "tool_result");
        struct call *call = result ? call_find(session, member_str(result, "tool_call_id")) : NULL;
        if (!call)
            continue;
        struct str output = member_str(result, "content");
        bool is_command =
            str_equal((struct str){call->item.name.data, call->item.name.len}, STR("bash"));
        call_close(session, call, output.len,
                   member_is_true(result, "is_error") || (is_command && crush_has_failed(output)));
    }
}

/* A call that was seen before is opened afresh, as its input may have been incomplete. */
static void read_call(struct session *session, json_object *data, bool is_new, int64_t finished)
{
    struct tool_use use = {.id = member_str(data, "id"), .name = member_str(data, "name")};
    if (!is_new) {
        struct call *earlier = call_find(session, use.id);
        if (!earlier)
            return;
        call_forget(session, earlier);
    }
    use.input = parser_parse(&session->source->parser, member_str(data, "input"));
    struct call *call = call_open(session, &use);
    json_object_put(use.input);
    if (call)
        call->row_finished = finished;
    if (is_new && str_equal(use.name, STR("agent")))
        session_mark(session, MARK_SUBAGENT, use.name);
}

static void read_finish(struct session *session, json_object *finish)
{
    if (member_is(finish, "reason", "error"))
        session_mark_error(session, member_str(finish, "message"), 0,
                           member_str(finish, "details"));
    else if (member_is(finish, "reason", "canceled"))
        session_mark(session, MARK_ABORTED, STR(""));
}

static bool read_assistant(struct session *session, json_object *parts,
                           struct crush_progress *progress)
{
    if (!progress->is_begun) {
        abandon_finished(session);
        *progress = (struct crush_progress){.seq = session->seq, .is_begun = true};
    }
    json_object *finish = NULL;
    JSON_FOR_EACH (part, parts)
        finish = finish ? finish : data_of(part, "finish");
    int64_t finished = member_int(finish, "time");

    int64_t next_seq = session->seq;
    session->seq = progress->seq;
    size_t n_calls = 0;
    JSON_FOR_EACH (part, parts) {
        json_object *call = data_of(part, "tool_call");
        if (call)
            read_call(session, call, n_calls++ >= progress->n_calls,
                      finish ? when_from_unix(finished) : NEVER);
    }
    progress->n_calls = n_calls;

    struct stamp stamp;
    if (when_from_unix(finished))
        set_time(session, finished, &stamp);
    read_finish(session, finish);
    session->seq += next_seq - progress->seq;
    session->timestamp = STR("");
    return finish;
}

bool crush_read_message(struct session *session, const struct crush_message *message,
                        struct crush_progress *progress)
{
    struct stamp stamp;
    bool is_finished = true;
    set_time(session, message->created_at, &stamp);
    if (str_equal(message->role, STR("assistant")))
        is_finished = read_assistant(session, message->parts, progress);
    else if (str_equal(message->role, STR("tool")))
        read_results(session, message->parts);
    else if (str_equal(message->role, STR("user")))
        read_user(session, message);
    session->timestamp = STR("");
    return is_finished;
}

void crush_mark_compaction(struct session *session, int64_t created_at)
{
    struct stamp stamp;
    set_time(session, created_at, &stamp);
    session_mark(session, MARK_COMPACTION, STR(""));
    session->timestamp = STR("");
}
