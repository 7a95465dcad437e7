/* Codex rollouts. */
#include <stdio.h>

#include "call.h"
#include "codex-title.h"
#include "content.h"
#include "failure.h"
#include "format.h"
#include "text.h"
#include "when.h"

struct codex {
    struct reader reader;
    bool follows_header;   /* the last record was one, so another is a fork's parent's */
    bool has_marked_error; /* in this turn, whose closing event would repeat it */
    /* The time of a `compacted` record that no event has announced yet. Early versions have no
     * such event. */
    char unannounced_compaction[40];
    bool has_announced_compaction;
    off_t index_size; /* when the title was last looked up */
};

/* The earliest versions wrote bare payloads, under a header with no type. */
static bool is_header(json_object *record)
{
    if (member(record, "type"))
        return member_is(record, "type", "session_meta");
    return member(record, "id") && json_object_object_get_ex(record, "instructions", NULL);
}

static json_object *payload_of(json_object *record)
{
    json_object *payload = member(record, "payload");
    return payload ? payload : record;
}

/* A fork's file goes on with a copy of its parent's, header and all. */
static struct str session_id(const struct session *session, json_object *record)
{
    bool is_settled = session->id.len && session->source->path.len;
    return !is_settled && is_header(record) ? member_str(payload_of(record), "id") : STR("");
}

static bool recognises(json_object *record)
{
    return is_header(record) || member_is(record, "record_type", "state") ||
           is_one_of(member_str(record, "type"), "response_item event_msg turn_context");
}

/* ---- Calls and their results ----------------------------------------------------------------- */

/* Calls are numbered as they are made. */
static struct call *open_call(struct session *session, const struct tool_use *use)
{
    struct call *call = call_open(session, use);
    if (!call)
        return NULL;
    if (str_equal(use->name, STR("spawn_agent")))
        session_mark(session, MARK_SUBAGENT, use->name);
    call->item.seq = session->seq++;
    call->has_seq = true;
    return call;
}

/* `type` is "function_call", "custom_tool_call", or a built-in tool's name and "_call". */
static void read_call(struct session *session, json_object *payload, struct str type)
{
    struct tool_use use = {
        .id = member_str(payload, "call_id"),
        .name = member_str(payload, "name"),
        .input = member(payload, "action"),
        .raw_input = member_str(payload, "input"),
    };
    if (!use.name.len)
        use.name = str_head(type, type.len - STR("_call").len);
    json_object *arguments = member(payload, "arguments");
    json_object *parsed = parser_parse(&session->source->parser, as_str(arguments));
    if (!use.input)
        use.input = parsed ? parsed : arguments;

    struct call *call = open_call(session, &use);
    /* The provider runs these, and no output follows. */
    if (call && !use.id.len)
        call_close(session, call, 0, member_is(payload, "status", "failed"));
    json_object_put(parsed);
}

static void read_output(struct session *session, json_object *payload)
{
    struct call *call = call_find(session, member_str(payload, "call_id"));
    json_object *output = member(payload, "output");
    if (is_object(output))
        output = member(output, "content");
    if (call)
        call_close(session, call, content_size(output),
                   codex_has_failed(&session->source->parser, content_first_text(output)));
}

/* A patch's own event knows better than its output. Once the output has come, it is too late. */
static void read_verdict(struct session *session, struct str id, bool succeeded)
{
    struct call *call = call_find(session, id);
    if (call) {
        call->has_verdict = true;
        call->item.flags = succeeded ? 0 : HT_ITEM_IS_ERROR;
    }
}

/* ---- Marks ----------------------------------------------------------------------------------- */

static void start_turn(struct codex *codex)
{
    call_abandon_all(&codex->reader.session);
    codex->has_marked_error = false;
}

/* The session has moved on, so no announcement of the last compaction will follow. */
static void settle_compaction(struct codex *codex)
{
    struct session *session = &codex->reader.session;
    codex->has_announced_compaction = false;
    if (!codex->unannounced_compaction[0])
        return;
    ht_item item = session_item(session, HT_ITEM_MARK);
    struct str timestamp = str_from(codex->unannounced_compaction);
    item.name = ht_str_of(MARK_COMPACTION);
    item.timestamp = ht_str_of(timestamp);
    item.time = when_from_text(timestamp);
    session_emit(session, &item);
    codex->unannounced_compaction[0] = '\0';
}

/* An event and a completed item may both announce the one compaction. */
static void announce_compaction(struct codex *codex)
{
    if (!codex->has_announced_compaction)
        session_mark(&codex->reader.session, MARK_COMPACTION, STR(""));
    codex->has_announced_compaction = true;
    codex->unannounced_compaction[0] = '\0';
}

static void read_prompt(struct codex *codex, json_object *content)
{
    struct session *session = &codex->reader.session;
    struct str first = content_first_text(content);
    /* The earliest versions give the working directory only here. */
    if (str_starts_with(first, STR("<environment_context>"))) {
        set_once(&session->cwd, text_between(first, STR("<cwd>"), STR("</cwd>")));
        set_once(&session->cwd, text_between(first, STR("Current working directory: "), STR("\n")));
    }
    struct str text = content_text(&session->source->scratch, content);
    if (!text.len)
        return;
    settle_compaction(codex);
    start_turn(codex);
    codex_update_title(session, &codex->index_size);
    session_mark(session, MARK_PROMPT, text);
}

/* The kind of error is a string, or the only key of an object. */
static void read_error(struct codex *codex, json_object *error)
{
    json_object *info = member(error, "codex_error_info");
    struct str code = as_str(info);
    int64_t status = 0;
    if (is_object(info) && json_object_object_length(info) > 0) {
        struct json_object_iterator first = json_object_iter_begin(info);
        code = str_from(json_object_iter_peek_name(&first));
        status = member_int(json_object_iter_peek_value(&first), "http_status_code");
    }
    session_mark_error(&codex->reader.session, code.len ? code : STR("unknown"), status,
                       is_object(error) ? member_str(error, "message") : as_str(error));
    codex->has_marked_error = true;
}

static void end_turn(struct codex *codex, json_object *error)
{
    if (error && !codex->has_marked_error)
        read_error(codex, error);
    codex->has_marked_error = false;
}

/* ---- Records --------------------------------------------------------------------------------- */

static void read_event(struct codex *codex, json_object *event)
{
    struct session *session = &codex->reader.session;
    struct str type = member_str(event, "type");
    json_object *item = str_equal(type, STR("item_completed")) ? member(event, "item") : NULL;
    if (is_one_of(type, "task_started turn_started"))
        start_turn(codex);
    else if (str_equal(type, STR("error")))
        read_error(codex, event);
    else if (is_one_of(type, "task_complete turn_complete"))
        end_turn(codex, member(event, "error"));
    else if (str_equal(type, STR("turn_aborted")))
        session_mark(session, MARK_ABORTED, STR(""));
    else if (str_equal(type, STR("context_compacted")) ||
             member_is(item, "type", "ContextCompaction"))
        announce_compaction(codex);
    else if (str_equal(type, STR("patch_apply_end")) && member(event, "success"))
        read_verdict(session, member_str(event, "call_id"), member_is_true(event, "success"));
    else if (member_is(item, "type", "FileChange"))
        read_verdict(session, member_str(item, "id"),
                     !is_one_of(member_str(item, "status"), "failed declined"));
}

static void read_response_item(struct codex *codex, json_object *item)
{
    struct str type = member_str(item, "type");
    if (str_ends_with(type, STR("_call"))) {
        settle_compaction(codex);
        read_call(&codex->reader.session, item, type);
    } else if (str_ends_with(type, STR("_output"))) {
        read_output(&codex->reader.session, item);
    } else if (str_equal(type, STR("message")) && member_is(item, "role", "user")) {
        read_prompt(codex, member(item, "content"));
    }
}

static void read_record(struct reader *reader, json_object *record)
{
    struct codex *codex = (struct codex *)reader;
    struct session *session = &reader->session;
    struct str type = member_str(record, "type");
    json_object *payload = payload_of(record);
    if (str_equal(type, STR("event_msg"))) {
        read_event(codex, payload);
    } else if (str_equal(type, STR("turn_context"))) {
        /* A session can be resumed in another folder. */
        if (member_str(payload, "cwd").len)
            session_move(session, member_str(payload, "cwd"));
        set_once(&session->model, member_str(payload, "model"));
        start_turn(codex);
    } else if (is_header(record)) {
        if (!codex->follows_header || !session->cwd.len)
            session_move(session, member_str(payload, "cwd"));
    } else if (str_equal(type, STR("compacted"))) {
        settle_compaction(codex);
        snprintf(codex->unannounced_compaction, sizeof codex->unannounced_compaction, "%.*s",
                 STR_ARG(session->timestamp));
    } else {
        read_response_item(codex, payload);
    }
    codex->follows_header = is_header(record);
}

static bool can_skip(struct reader *reader, struct str line)
{
    (void)reader;
    struct str payload = text_after(str_head(line, 160), STR("\"payload\":{\"type\":\""));
    return str_starts_with(payload, STR("message\",\"role\":\"assistant\"")) ||
           is_one_of(str_split(&payload, '"'),
                     "token_count reasoning agent_message agent_reasoning "
                     "user_message exec_command_end mcp_tool_call_end");
}

static void lose(struct reader *reader, struct str line)
{
    if (str_contains(line, STR("\"session_meta\"")))
        session_move(&reader->session, STR(""));
}

const struct format format_codex = {
    .agent = "codex",
    .size = sizeof(struct codex),
    .recognises = recognises,
    .read = read_record,
    .session_id = session_id,
    .skim = can_skip,
    .lose = lose,
};
