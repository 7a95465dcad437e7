/* The output of `codex exec --json`. It has no time, folder, model or prompt, so each run is a turn
 * with no prompt, in an unknown folder. */
#include "codex.h"
#include "shim/sources/model/shell.h"

struct stream {
    struct session session;
    unsigned n_runs;  /* of this thread, in this input */
    bool is_starting; /* a run has begun, and its turn has not */
};

static bool recognises(struct json record)
{
    struct str type = json_get_str(record, "type");
    return (str_equal(type, STR("thread.started")) && json_get_str(record, "thread_id").len) ||
           (str_is_one_of(type, "item.started item.completed") &&
            json_is_object(json_get(record, "item")));
}

static void open_stream(void *state, struct reader *reader)
{
    struct stream *stream = state;
    *stream = (struct stream){0};
    session_init(&stream->session, reader, CODEX);
}

static void close_stream(void *state)
{
    session_clear(&((struct stream *)state)->session);
}

/* A resumed thread numbers its items from zero again, and nothing names the run. So the size of
 * its first item tells it from a run in another input. A hash would confirm a guess at the text. */
static void begin_turn(struct stream *stream, struct json first)
{
    struct session *session = &stream->session;
    if (session->turn.is_open)
        return;
    buf_clear(&session->scope);
    buf_printf(&session->scope, "run:%u:%zu:", stream->n_runs++, json_raw(first).len);
    intmap_free(&session->call_times);
    turn_begin_unprompted(session, STR("run"));
    stream->is_starting = false;
}

static void finish_stream(void *state)
{
    struct stream *stream = state;
    if (stream->is_starting)
        begin_turn(stream, (struct json){0});
    turn_end(&stream->session,
             (struct turn_end){.error_type = STR("cut_off"), .is_unfinished = true});
}

/* Runs get appended to one log. */
static void read_thread(struct stream *stream, struct str id)
{
    struct session *session = &stream->session;
    finish_stream(stream);
    if (!str_equal(id, buf_str(&session->id))) {
        struct reader *reader = session->reader;
        close_stream(stream);
        open_stream(stream, reader);
        buf_set(&session->id, id);
    }
    stream->is_starting = true;
}

/* A command is given as the shell was run: `/bin/bash -lc 'COMMAND'`. */
static struct str unwrap(struct buf *text, struct str command)
{
    struct shell_lexer lexer = {.rest = command};
    struct shell_command shell;
    bool is_wrapped = shell_next(&lexer, &shell) && !lexer.rest.len && shell.n_words >= 3 &&
                      str_is_one_of(shell.words[shell.n_words - 2], "-c -lc -Command /c");
    return is_wrapped ? shell_unquote(text, shell.words[shell.n_words - 1]) : command;
}

/* It has no name if the item is no call. */
static struct tool_use use_of(struct buf *text, struct json item)
{
    struct str type = json_get_str(item, "type");
    struct str tool = json_get_str(item, "tool");
    if (str_equal(type, STR("command_execution")))
        return (struct tool_use){.name = CODEX_COMMAND,
                                 .kind = TOOL_SHELL,
                                 .text = unwrap(text, json_get_str(item, "command"))};
    if (str_equal(type, STR("file_change")))
        return codex_use_of_changes(text, json_get(item, "changes"));
    if (str_equal(type, STR("mcp_tool_call")))
        return codex_use_of_mcp(text, item);
    if (str_equal(type, STR("web_search")))
        return (struct tool_use){.name = type, .text = json_get_str(item, "query")};
    if (str_equal(type, STR("collab_tool_call")))
        return codex_use_of_name(text, STR(""),
                                 str_equal(tool, STR("wait")) ? STR("wait_agent") : tool);
    /* What a script calls has items of its own, and a poll is part of its command. */
    bool is_call = str_equal(type, STR("tool_call")) && !str_is_one_of(tool, "exec wait") &&
                   !codex_is_poll(tool);
    return codex_use_of_name(text, STR(""), is_call ? tool : STR(""));
}

/* An item of the type `error` is a warning, which each run of a user tends to start with. */
static void read_item(struct stream *stream, struct json item, bool is_complete)
{
    struct session *session = &stream->session;
    if (json_has(item, "type", "error"))
        return;
    begin_turn(stream, item);
    struct tool_use use = use_of(&session->reader->workspace->scratch, item);
    use.id = json_get_str(item, "id");
    struct call *call = call_find(session, use.id);
    if (!call && use.name.len)
        call = call_open(session, &use);
    if (call && is_complete)
        call_close(session, call, codex_outcome_of(item));
}

/* The stream counts only the tokens of the whole run, so one response stands for all. */
static void read_end(struct stream *stream, struct json record, bool has_failed)
{
    struct session *session = &stream->session;
    begin_turn(stream, record);
    struct response response = {.usage = codex_usage_of(json_get(record, "usage"))};
    if (has_failed)
        mark_error(session, STR("run"), codex_error_of(json_get(record, "error")));
    else if (response.usage.input || response.usage.output)
        mark_response(session, STR("run"), &response);
    turn_end(session, (struct turn_end){.time = session->time});
}

static void read_record(void *state, struct json record)
{
    struct stream *stream = state;
    struct str type = json_get_str(record, "type");
    if (str_equal(type, STR("thread.started")))
        read_thread(stream, json_get_str(record, "thread_id"));
    session_set_time(&stream->session, 0);
    if (str_is_one_of(type, "item.started item.completed"))
        read_item(stream, json_get(record, "item"), str_equal(type, STR("item.completed")));
    else if (str_is_one_of(type, "turn.completed turn.failed"))
        read_end(stream, record, str_equal(type, STR("turn.failed")));
}

const struct record_format codex_stream_format = {
    .state_size = sizeof(struct stream),
    .recognises = recognises,
    .open = open_stream,
    .read = read_record,
    .close = close_stream,
    .finish = finish_stream,
};
