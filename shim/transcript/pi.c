/* Pi's session files. Every branch of a session's tree is read, in the order it was written. */
#include "call.h"
#include "content.h"
#include "format.h"

struct pi {
    struct reader reader;
    bool has_title;
};

static struct str session_id(const struct session *session, json_object *record)
{
    (void)session;
    return member_is(record, "type", "session") ? member_str(record, "id") : STR("");
}

static bool recognises(json_object *record)
{
    return session_id(NULL, record).len ||
           (member_is(record, "type", "message") && is_object(member(record, "message")));
}

static void read_user(struct pi *pi, json_object *message)
{
    struct session *session = &pi->reader.session;
    call_abandon_all(session);
    struct str text = content_text(&session->source->scratch, member(message, "content"));
    if (!text.len)
        return;
    if (!pi->has_title) {
        struct summary *summary = &session->source->description.summary;
        buf_clear(&summary->text);
        summary_add(summary, text);
        buf_set(&session->title, buf_str(&summary->text));
        pi->has_title = true;
    }
    session_mark(session, MARK_PROMPT, text);
}

static void read_assistant(struct session *session, json_object *message)
{
    /* Changing models within a session is Pi's everyday use, so the latest stands. */
    if (member_str(message, "model").len)
        buf_set(&session->model, member_str(message, "model"));
    call_abandon_all(session);
    JSON_FOR_EACH (block, member(message, "content")) {
        if (member_is(block, "type", "toolCall"))
            call_open(session, &(struct tool_use){.id = member_str(block, "id"),
                                                  .name = member_str(block, "name"),
                                                  .input = member(block, "arguments")});
    }
    if (member_is(message, "stopReason", "error"))
        session_mark_error(session, STR(""), 0, member_str(message, "errorMessage"));
    else if (member_is(message, "stopReason", "aborted"))
        session_mark(session, MARK_ABORTED, STR(""));
}

/* agent-trace counts Pi's results without the white space around each block. */
static size_t result_size(json_object *content)
{
    size_t size = content_size(content);
    JSON_FOR_EACH (block, content)
        size -= member_str(block, "text").len - str_trim(member_str(block, "text")).len;
    return size;
}

static void read_result(struct session *session, json_object *message)
{
    struct call *call = call_find(session, member_str(message, "toolCallId"));
    if (call)
        call_close(session, call, result_size(member(message, "content")),
                   member_is_true(message, "isError"));
}

/* A command that the user ran with "!": call and result in one. */
static void read_user_command(struct session *session, json_object *message)
{
    struct call *call =
        call_open(session, &(struct tool_use){.name = STR("bash"), .input = message});
    if (call)
        call_close(session, call, member_str(message, "output").len,
                   member_int(message, "exitCode") || member_is_true(message, "cancelled"));
}

static void read_message(struct pi *pi, json_object *message)
{
    struct session *session = &pi->reader.session;
    struct str role = member_str(message, "role");
    if (str_equal(role, STR("assistant")))
        read_assistant(session, message);
    else if (str_equal(role, STR("toolResult")))
        read_result(session, message);
    else if (str_equal(role, STR("user")))
        read_user(pi, message);
    else if (str_equal(role, STR("bashExecution")))
        read_user_command(session, message);
}

static void read_record(struct reader *reader, json_object *record)
{
    struct pi *pi = (struct pi *)reader;
    struct session *session = &reader->session;
    struct str type = member_str(record, "type");
    if (str_equal(type, STR("message"))) {
        read_message(pi, member(record, "message"));
    } else if (str_equal(type, STR("session"))) {
        session_move(session, member_str(record, "cwd"));
    } else if (str_equal(type, STR("compaction"))) {
        session_mark(session, MARK_COMPACTION, STR(""));
    } else if (str_equal(type, STR("session_info")) && member_str(record, "name").len) {
        buf_set(&session->title, member_str(record, "name"));
        pi->has_title = true;
    }
}

static json_object *parse_part(struct reader *reader, struct str line)
{
    return parser_parse_without_usage(&reader->session.source->parser, line);
}

static void lose(struct reader *reader, struct str line)
{
    if (str_contains(str_head(line, 32), STR("\"session\"")))
        session_move(&reader->session, STR(""));
}

const struct format format_pi = {
    .agent = "pi",
    .size = sizeof(struct pi),
    .recognises = recognises,
    .read = read_record,
    .session_id = session_id,
    .parse_part = parse_part,
    .lose = lose,
};
