/* The output of `claude -p --output-format stream-json --verbose`. It echoes no prompt, so each run
 * is a turn with none, from its `init` record to its `result`. */
#include "store.h"

#include <stdlib.h>
#include <time.h>

#include "shim/sources/jsonl/lines.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"

#define TIME_TO_STORE (2 * SECOND)

enum {
    MAX_LOOKUPS = 8
};

struct claude_stream {
    struct threads threads;
    bool is_starting; /* a run has begun, and its turn has not */
    int64_t began_at; /* of that run, if the stream says */
    bool has_error;   /* one has been marked in this run, and its result would repeat it */
    unsigned n_lookups;
};

static bool recognises(struct json record)
{
    return json_get_str(record, "type").len && json_get_str(record, "session_id").len &&
           !json_exists(json_get(record, "sessionId"));
}

static void open_stream(void *state, struct reader *reader)
{
    struct claude_stream *stream = state;
    *stream = (struct claude_stream){.is_starting = true};
    threads_init(&stream->threads, reader, true);
}

static void close_stream(void *state)
{
    threads_clear(&((struct claude_stream *)state)->threads);
}

static void pause_stream(void *state)
{
    threads_pause(&((struct claude_stream *)state)->threads);
}

/* Only the session's file shows that a run resumes or forks one that began elsewhere. A fork's file
 * is written a moment after the run starts, so a message that has only just been made waits for it.
 * It may be written in parts, so it is read at each of the first messages. */
static void answer_for_file(struct claude_stream *stream)
{
    struct session *session = &stream->threads.main.session;
    if (!session->has_begun || stream->n_lookups == MAX_LOOKUPS)
        return;
    bool may_wait = !stream->n_lookups++ && !session->reader->path && session->is_dated;
    const struct item *stored;
    while (!(stored = claude_find_session(session->reader, buf_str(&session->id))) && may_wait &&
           llabs(clock_wall() - session->time) < TIME_TO_STORE && claude_has_store())
        nanosleep(&(struct timespec){.tv_nsec = 20 * MILLISECOND}, nullptr);
    if (stored)
        session_fork(session, stored);
}

/* The turn waits for the first message, since earlier records may have no time. */
static void begin_turn(struct claude_stream *stream, struct json record)
{
    struct session *session = &stream->threads.main.session;
    if (session->turn.is_open)
        return;
    turn_begin_unprompted_at(session, json_get_str(record, "uuid"), stream->began_at);
    stream->threads.main.asked_at = stream->began_at;
    stream->is_starting = false;
    stream->began_at = 0;
}

static void finish_stream(void *state)
{
    struct claude_stream *stream = state;
    if (stream->is_starting && stream->threads.main.session.has_begun) {
        answer_for_file(stream);
        begin_turn(stream, (struct json){0});
    }
    thread_end_turn(&stream->threads.main,
                    (struct turn_end){.error_type = STR("cut_off"), .is_unfinished = true});
    threads_finish(&stream->threads);
}

/* Reaching a limit that the user set fails the run, but is no provider's error. */
static void read_result(struct claude_stream *stream, struct json record)
{
    struct thread *main = &stream->threads.main;
    struct str subtype = json_get_str(record, "subtype");
    bool is_limit = str_starts_with(subtype, STR("error_max_"));
    bool has_failed = json_get_bool(record, "is_error") || str_starts_with(subtype, STR("error"));
    if (stream->is_starting || has_failed)
        begin_turn(stream, record);
    TABLE_FOR_EACH (thread, thread, &stream->threads.subagents)
        thread_end_response(thread);
    thread_end_response(main);

    if (json_get_bool(record, "is_error") && !is_limit && !stream->has_error) {
        struct str text = json_get_str(record, "result");
        if (!text.len)
            text = json_str(json_first(json_get(record, "errors")));
        mark_error(&main->session, json_get_str(record, "uuid"),
                   (struct provider_error){STR("unknown"), json_get_int(record, "api_error_status"),
                                           text.len ? text : subtype});
        stream->has_error = true;
    }
    thread_end_turn(main, (struct turn_end){
                              .time = main->session.time,
                              .duration = duration_from_ms(json_get_int(record, "duration_ms")),
                              .error_type = has_failed && !stream->has_error ? subtype : STR(""),
                          });
    stream->has_error = false;
}

static void read_system(struct claude_stream *stream, struct thread *thread, struct json record)
{
    struct session *session = &thread->session;
    struct str subtype = json_get_str(record, "subtype");
    if (str_equal(subtype, STR("init"))) {
        thread_end_turn(thread, (struct turn_end){0});
        session_move(session, json_get_str(record, "cwd"));
        buf_set(&session->version, json_get_str(record, "claude_code_version"));
        stream->is_starting = true;
        stream->began_at = time_from_json(json_get(record, "written_at"));
    } else if (str_equal(subtype, STR("compact_boundary"))) {
        mark_compaction(session, json_get_str(record, "uuid"));
    } else if (str_equal(subtype, STR("task_notification"))) {
        claude_end_task(&stream->threads, json_get_str(record, "task_id"),
                        json_get_str(record, "status"), json_get_str(record, "summary"),
                        session->time);
    }
}

/* With --replay-user-messages, a prompt does come back. */
static void read_user(struct claude_stream *stream, struct thread *thread, struct json record)
{
    struct session *session = &thread->session;
    if (claude_read_results(&stream->threads, thread, record) || session->is_subagent)
        return;
    struct json content = json_get(json_get(record, "message"), "content");
    struct buf *text = &session->reader->workspace->scratch;
    enum speech speech = claude_speech(record, content, text);
    if (speech == SPEECH_INTERRUPT) {
        thread_end_response(thread);
        mark_interrupt(session, json_get_str(record, "uuid"));
    } else if (speech == SPEECH_TYPED &&
               (json_get_bool(record, "isReplay") || json_kind(content) == JSON_STRING)) {
        turn_interject(session, json_get_str(record, "uuid"), buf_str(text));
        stream->is_starting = false;
    }
}

/* With --include-partial-messages, a response's final counts follow its last block. */
static void read_event(struct thread *thread, struct json event)
{
    if (!json_has(event, "type", "message_delta"))
        return;
    thread_read_usage(thread, json_get(event, "usage"));
    thread_end_response(thread);
}

static const struct call *find_launch(struct threads *threads, struct str id)
{
    const struct call *call = call_find(&threads->main.session, id);
    TABLE_FOR_EACH (thread, thread, &threads->subagents)
        call = call ? call : call_find(&thread->session, id);
    return call;
}

static struct thread *thread_of(struct threads *threads, struct json record)
{
    struct str id = json_get_str(record, "parent_tool_use_id");
    if (!id.len)
        return &threads->main;
    struct thread *thread = threads_find(threads, table_hash(id));
    if (thread || !(thread = threads_add(threads, table_hash(id))))
        return thread;
    const struct call *launch = find_launch(threads, id);
    struct item stand_in = session_item(&threads->main.session, HT_ITEM_TOOL, id);
    session_descend(&thread->session, launch ? launch->item : &stand_in);
    buf_set(&thread->session.version, buf_str(&threads->main.session.version));
    return thread;
}

/* Runs get appended to one log. */
static void read_session_id(struct claude_stream *stream, struct str id)
{
    struct session *session = &stream->threads.main.session;
    if (!id.len || str_equal(id, buf_str(&session->id)))
        return;
    if (session->id.len) {
        struct reader *reader = session->reader;
        finish_stream(stream);
        close_stream(stream);
        open_stream(stream, reader);
    }
    buf_set(&session->id, id);
}

static void read_record(void *state, struct json record)
{
    struct claude_stream *stream = state;
    read_session_id(stream, json_get_str(record, "session_id"));
    struct thread *thread = thread_of(&stream->threads, record);
    if (!thread)
        return;
    session_set_time(&thread->session,
                     time_from_text(JSON_ANY_STR(record, "timestamp", "written_at")));

    struct str type = json_get_str(record, "type");
    if (str_is_one_of(type, "assistant user result"))
        answer_for_file(stream);
    if (str_equal(type, STR("stream_event"))) {
        read_event(thread, json_get(record, "event"));
    } else if (str_equal(type, STR("assistant"))) {
        if (!thread->session.is_subagent)
            begin_turn(stream, record);
        bool is_error = claude_read_assistant(&stream->threads, thread, record);
        stream->has_error |= is_error && !thread->session.is_subagent;
    } else if (str_equal(type, STR("user"))) {
        read_user(stream, thread, record);
    } else if (str_equal(type, STR("system"))) {
        read_system(stream, thread, record);
    } else if (str_equal(type, STR("result"))) {
        read_result(stream, record);
    }
}

/* The line may have been a run's `init` or a `cd`. Plain text is only its standard error. */
static void lose(void *state, struct str line)
{
    struct session *session = &((struct claude_stream *)state)->threads.main.session;
    if (session->has_begun && (str_contains(line, STR("\":")) || str_contains(line, NUL_HOLE) ||
                               str_starts_with(line, STR("{"))))
        session_move(session, STR(""));
}

const struct record_format claude_stream_format = {
    .state_size = sizeof(struct claude_stream),
    .recognises = recognises,
    .open = open_stream,
    .read = read_record,
    .close = close_stream,
    .lose = lose,
    .pause = pause_stream,
    .finish = finish_stream,
};
