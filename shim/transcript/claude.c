/* Claude Code: its session files, and the same messages as `--output-format stream-json`. */
#include "call.h"
#include "content.h"
#include "format.h"
#include "text.h"

/* Whose line it is. Any other value is the hash of a subagent's ID. */
enum {
    OWNER_MAIN,
    OWNER_UNNAMED /* one of the subagents that early versions wrote inline, without an ID */
};

struct claude {
    struct reader reader;
    uint64_t cwd_owner; /* the hash of the ID of the session that gave the folder */
    bool has_main_agent;
    bool has_custom_title;
    bool has_marked_error; /* in this run, whose closing record would repeat it */
};

static struct str session_id(const struct session *session, json_object *record)
{
    (void)session;
    struct str id = member_str(record, "sessionId");
    return id.len ? id : member_str(record, "session_id");
}

static bool recognises(json_object *record)
{
    struct str type = member_str(record, "type");
    return (type.len && session_id(NULL, record).len) || member(record, "leafUuid") ||
           str_equal(type, STR("file-history-snapshot")) ||
           (is_one_of(type, "user assistant") && is_object(member(record, "message")));
}

static uint64_t owner_of(json_object *record)
{
    struct str id = member_str(record, "parent_tool_use_id");
    if (id.len)
        return table_hash(id);
    if (!member_is_true(record, "isSidechain"))
        return OWNER_MAIN;
    id = member_str(record, "agentId");
    return id.len ? table_hash(id) : OWNER_UNNAMED;
}

/* An agent that has moved on gets no more results for its earlier responses. Unnamed subagents
 * may run side by side, so only the main agent can speak for them. A prompt has no `response`. */
static void abandon_earlier(struct claude *claude, uint64_t owner, uint64_t response)
{
    struct session *session = &claude->reader.session;
    claude->has_main_agent |= owner == OWNER_MAIN;
    if (owner == OWNER_UNNAMED && claude->has_main_agent)
        return;
    TABLE_FOR_EACH (call, call, &session->calls) {
        bool is_own = call->owner == owner || (call->owner == OWNER_UNNAMED && owner == OWNER_MAIN);
        if (is_own && (!response || call->response != response))
            call_abandon(session, call);
    }
}

static void read_error(struct claude *claude, json_object *record, struct str text)
{
    struct str code = member_str(record, "error");
    int64_t status = member_int(record, "apiErrorStatus");
    if (!status)
        status = member_int(record, "api_error_status");
    session_mark_error(&claude->reader.session, code.len ? code : STR("unknown"), status,
                       str_trim(text));
    claude->has_marked_error = true;
}

static void read_call(struct session *session, json_object *block, uint64_t owner,
                      uint64_t response)
{
    struct tool_use use = {
        .id = member_str(block, "id"),
        .name = member_str(block, "name"),
        .input = member(block, "input"),
    };
    struct call *call = call_open(session, &use);
    if (!call)
        return;
    call->owner = owner;
    call->response = response;
    if (is_one_of(use.name, "Task Agent"))
        session_mark(session, MARK_SUBAGENT, use.name);
}

static void read_assistant(struct claude *claude, json_object *record)
{
    struct session *session = &claude->reader.session;
    json_object *message = member(record, "message");
    json_object *content = member(message, "content");
    struct str model = member_str(message, "model");
    if (!str_equal(model, STR("<synthetic>")))
        set_once(&session->model, model);

    uint64_t owner = owner_of(record);
    struct str response_id = member_str(message, "id");
    uint64_t response = table_hash(response_id);
    if (response_id.len)
        abandon_earlier(claude, owner, response);

    /* Early streams have no flag, only the code. */
    if (member_is_true(record, "isApiErrorMessage") ||
        member_is_true(record, "is_api_error_message") ||
        (member(record, "session_id") && member_str(record, "error").len))
        read_error(claude, record, content_first_text(content));
    JSON_FOR_EACH (block, content)
        if (member_is(block, "type", "tool_use"))
            read_call(session, block, owner, response);
}

/* Returns whether there were any. */
static bool read_results(struct session *session, json_object *content)
{
    bool has_results = false;
    JSON_FOR_EACH (block, content) {
        if (!member_is(block, "type", "tool_result"))
            continue;
        has_results = true;
        struct call *call = call_find(session, member_str(block, "tool_use_id"));
        if (call)
            call_close(session, call, content_size(member(block, "content")),
                       member_is_true(block, "is_error"));
    }
    return has_results;
}

/* A typed "/review main" is recorded as tags. Returns it as typed, or nothing. */
static struct str slash_command(struct buf *out, struct str text)
{
    buf_clear(out);
    if (str_starts_with(str_trim(text), STR("<command-"))) {
        buf_put(out, text_between(text, STR("<command-name>"), STR("</command-name>")));
        buf_put_char(out, ' ');
        buf_put(out, text_between(text, STR("<command-args>"), STR("</command-args>")));
    }
    return str_trim(buf_str(out));
}

static bool is_only_attachment(json_object *content)
{
    return n_elements(content) && !content_first_text(content).len;
}

static void read_user(struct claude *claude, json_object *record)
{
    struct session *session = &claude->reader.session;
    json_object *content = member(member(record, "message"), "content");
    if (read_results(session, content) || member_is_true(record, "isMeta") ||
        member_is_true(record, "isCompactSummary") || member_is_true(record, "isSynthetic"))
        return;

    uint64_t owner = owner_of(record);
    struct str text = content_text(&session->source->scratch, content);
    if (text.len || is_only_attachment(content))
        abandon_earlier(claude, owner, 0);
    else if (!(text = slash_command(&session->source->scratch, content_first_text(content))).len)
        return;

    if (owner != OWNER_MAIN)
        return;
    if (str_starts_with(text, STR("[Request interrupted by user")))
        session_mark(session, MARK_ABORTED, STR(""));
    else
        session_mark(session, MARK_PROMPT, text);
}

/* The end of a streamed run. Reaching a limit that the user set is no provider error. */
static void read_run_result(struct claude *claude, json_object *record)
{
    if (member_is_true(record, "is_error") && !claude->has_marked_error &&
        !str_starts_with(member_str(record, "subtype"), STR("error_max_"))) {
        struct str text = member_str(record, "result");
        json_object *errors = member(record, "errors");
        if (!text.len && n_elements(errors))
            text = as_str(json_object_array_get_idx(errors, 0));
        read_error(claude, record, text.len ? text : member_str(record, "subtype"));
    }
    claude->has_marked_error = false;
}

/* Streamed runs get appended to one log, and a run must not leave on another's directory. */
static void read_run_start(struct session *session, struct str cwd)
{
    if (!cwd.len || str_equal(cwd, buf_str(&session->cwd)))
        return;
    session_move(session, cwd);
    session_derive_shared_key(session);
    buf_clear(&session->model);
    session->seq = 0;
    session->started_at = 0;
}

static void read_system(struct session *session, json_object *record)
{
    if (member_is(record, "subtype", "init"))
        read_run_start(session, member_str(record, "cwd"));
    else if (str_contains(member_str(record, "subtype"), STR("compact")))
        session_mark(session, MARK_COMPACTION, STR(""));
}

static void read_title(struct claude *claude, struct str title, bool is_custom)
{
    if (title.len && (is_custom || !claude->has_custom_title)) {
        buf_set(&claude->reader.session.title, title);
        claude->has_custom_title = is_custom;
    }
}

/* A resumed or compacted conversation goes on from an earlier record. */
static bool starts_conversation(json_object *record)
{
    json_object *parent;
    return json_object_object_get_ex(record, "parentUuid", &parent) && !parent &&
           !member(record, "logicalParentUuid");
}

/* A record's cwd follows the agent's shell, so the first stands, until another session's file is
 * joined on. */
static void read_cwd(struct claude *claude, json_object *record)
{
    struct session *session = &claude->reader.session;
    if (session->cwd.len && !starts_conversation(record))
        return;
    struct str cwd = member_str(record, "cwd");
    if (!cwd.len)
        return;
    uint64_t owner = table_hash(buf_str(&session->id));
    set_once(&session->cwd, cwd);
    if (claude->cwd_owner && owner != claude->cwd_owner)
        session_move(session, cwd);
    claude->cwd_owner = owner;
}

static void read_record(struct reader *reader, json_object *record)
{
    struct claude *claude = (struct claude *)reader;
    struct session *session = &reader->session;
    read_cwd(claude, record);

    struct str type = member_str(record, "type");
    if (str_equal(type, STR("assistant")))
        read_assistant(claude, record);
    else if (str_equal(type, STR("user")))
        read_user(claude, record);
    else if (str_equal(type, STR("result")))
        read_run_result(claude, record);
    else if (str_equal(type, STR("custom-title")))
        read_title(claude, member_str(record, "customTitle"), true);
    else if (str_equal(type, STR("ai-title")))
        read_title(claude, member_str(record, "aiTitle"), false);
    else if (str_equal(type, STR("system")))
        read_system(session, record);
}

/* A quote inside a string is escaped, so each of these tests can only match the line's structure.
 * Written with other spacing, a line is simply parsed. */
static bool is_response(struct str line)
{
    return str_contains(str_head(text_after(line, STR("\"message\"")), 256),
                        STR("\"role\":\"assistant\""));
}

static bool can_skip(struct reader *reader, struct str line)
{
    const struct session *session = &reader->session;
    if (str_starts_with(line, STR("{\"type\":\"stream_event\"")))
        return true;
    if (!session->cwd.len || !session->model.len ||
        str_starts_with(line, STR("{\"parentUuid\":null")))
        return false;
    struct str envelope = text_before(line, STR("\"message\""));
    struct str top_level = text_before(str_skip(envelope, 1), STR("{"));
    if (str_contains(top_level, STR("\"type\":\"progress\"")))
        return true;
    if (envelope.len == line.len)
        return !str_contains(line, STR("compact")) && !str_contains(line, STR("\"is_error\"")) &&
               !str_contains(line, STR("-title\"")) && !str_contains(line, STR("\"init\""));

    /* A response's text or thinking matters only as proof that an open call is dead. */
    struct str message = str_skip(line, envelope.len);
    return !session->calls.n_entries && is_response(message) &&
           !str_contains(message, STR("\"input\"")) && !str_contains(line, STR("rror"));
}

/* A result's record repeats the output, and often a whole file, in a member near its end. */
static json_object *parse_part(struct reader *reader, struct str line)
{
    if (is_response(line))
        return parser_parse_without_usage(&reader->session.source->parser, line);
    if (!reader->session.calls.n_entries)
        return NULL;
    bool is_streamed = str_starts_with(line, STR("{\"type\":\"user\",\"message\""));
    struct str head =
        text_before(line, is_streamed ? STR(",\"tool_use_result\":") : STR(",\"toolUseResult\":"));
    if (head.len == line.len)
        return NULL;
    json_object *record = parser_parse_joined(&reader->session.source->parser, head, STR("}"));
    if (member_is(record, "type", "user") && member(record, "message") &&
        member(record, "timestamp"))
        return record;
    json_object_put(record);
    return NULL;
}

const struct format format_claude = {
    .agent = "claude-code",
    .size = sizeof(struct claude),
    .recognises = recognises,
    .read = read_record,
    .session_id = session_id,
    .skim = can_skip,
    .parse_part = parse_part,
};
