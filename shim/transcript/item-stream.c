/* The item stream: session lines, each followed by its events and marks, already classified. */
#include "format.h"
#include "item-event.h"
#include "when.h"

static bool recognises(json_object *record)
{
    return member_str(record, "kind").len && !member(record, "type");
}

/* Consent hangs on these members, so one of another type must not read as absent. */
static bool is_text_or_absent(struct session *session, json_object *object, const char *key)
{
    json_object *value = member(object, key);
    if (!value || json_object_is_type(value, json_type_string))
        return true;
    source_error(session->source, "\"%s\" must be a string", key);
    return false;
}

static void read_session(struct session *session, json_object *record)
{
    json_object *fields = member(record, "session");
    if (!is_text_or_absent(session, record, "name") ||
        !is_text_or_absent(session, fields, "harness") ||
        !is_text_or_absent(session, fields, "cwd")) {
        session_clear(session);
        return;
    }
    buf_set(&session->harness, member_str(record, "name"));
    buf_set(&session->agent, member_str(fields, "harness"));
    buf_set(&session->key, member_str(fields, "key"));
    buf_set(&session->id, member_str(fields, "id"));
    buf_set(&session->title, member_str(fields, "title"));
    buf_set(&session->cwd, member_str(fields, "cwd"));
    buf_set(&session->model, member_str(fields, "model"));
    session->started_at = when_from_json(member(fields, "startedAt"));
    if (session->key.len)
        return;

    struct str path = member_str(fields, "path");
    if (path.len || session->id.len)
        session_derive_key(session, path.len ? path : buf_str(&session->id));
    else
        source_error(session->source, "the session has no \"key\", \"path\" or \"id\"");
}

/* Reads what events and marks share. False: the item is at fault, which has been reported. */
static bool read_item(struct session *session, json_object *seq, json_object *ts, ht_item *item)
{
    if (seq && !as_whole(seq, &item->seq)) {
        source_error(session->source, "\"seq\" must be an integer");
        return false;
    }
    if (!session->key.len) {
        source_error(session->source, "this %s follows no valid session line",
                     item->kind == HT_ITEM_TOOL ? "event" : "mark");
        return false;
    }
    item->time = when_from_json(ts);
    item->timestamp = ht_str_of(as_str(ts));
    /* The item's ID is made from this text, so a number has to have one too. */
    if (ts && !item->timestamp.len)
        item->timestamp = ht_str_of(str_from(json_object_get_string(ts)));
    return true;
}

static void read_event(struct session *session, struct event event, int64_t observed_at)
{
    json_object *const *members = event.members;
    ht_str targets[HT_MAX_TARGETS];
    ht_item item = {.kind = HT_ITEM_TOOL, .observed_at = observed_at, .targets = targets};
    if (!read_item(session, members[EVENT_SEQ], members[EVENT_TS], &item))
        return;
    item.flags = is_true(members[EVENT_IS_ERROR]) ? HT_ITEM_IS_ERROR : 0;
    item.end_time = when_from_json(members[EVENT_END_TS]);
    item.name = ht_str_of(as_str(members[EVENT_TOOL]));
    item.text = ht_str_of(as_str(members[EVENT_SUMMARY]));
    item.action = ht_str_of(as_str(members[EVENT_ACTION]));
    as_whole(members[EVENT_RESULT_BYTES], &item.result_bytes);
    item.outside_count = (int64_t)event.n_outside;
    JSON_FOR_EACH (target, members[EVENT_TARGETS]) {
        struct str path = is_object(target) ? member_str(target, "path") : as_str(target);
        if (path.len && item.n_targets < HT_MAX_TARGETS)
            targets[item.n_targets++] = ht_str_of(path);
    }
    session_emit(session, &item);
}

static void read_mark(struct session *session, json_object *mark, int64_t observed_at)
{
    ht_item item = {.kind = HT_ITEM_MARK, .observed_at = observed_at};
    if (!read_item(session, member(mark, "seq"), member(mark, "ts"), &item))
        return;
    item.name = ht_str_of(member_str(mark, "type"));
    item.text = ht_str_of(member_str(mark, "note"));
    session_emit(session, &item);
}

static void read_activity(struct session *session, json_object *record, bool is_event)
{
    const char *kind = is_event ? "event" : "mark";
    json_object *fields = member(record, kind);
    int64_t observed_at = when_from_json(member(record, "observedAt"));
    if (!is_object(fields))
        source_error(session->source, "\"%s\" must be an object", kind);
    else if (is_event)
        read_event(session, event_from_object(fields), observed_at);
    else
        read_mark(session, fields, observed_at);
}

static void refuse_kindless(struct session *session, json_object *record)
{
    bool is_activity = member(record, "event") || member(record, "mark");
    if (is_activity || member(record, "session"))
        source_error(session->source, "the line has no \"kind\"");
    if (!is_activity && member(record, "session"))
        session_clear(session);
}

static void read_record(struct reader *reader, json_object *record)
{
    struct session *session = &reader->session;
    struct str kind = str_trim(member_str(record, "kind"));
    bool is_event = str_equal_fold(kind, STR("event"));
    if (is_event || str_equal_fold(kind, STR("mark")))
        read_activity(session, record, is_event);
    else if (str_equal_fold(kind, STR("session")))
        read_session(session, record);
    else if (str_equal_fold(kind, STR("exit")) && session->key.len)
        session_emit(session, &(ht_item){.kind = HT_ITEM_EXIT});
    else if (!kind.len)
        refuse_kindless(session, record);
}

static bool skim_event(struct reader *reader, struct str line)
{
    struct source *source = reader->session.source;
    struct event event;
    json_object *values = event_from_line(&event, line, &source->parser, &source->scratch);
    if (!values)
        return false;
    read_event(&reader->session, event, 0);
    json_object_put(values);
    return true;
}

/* A host whose sessions take turns repeats a session line before every item. */
static json_object *parse_session_line(struct reader *reader, struct str line)
{
    if (!str_starts_with(line, STR("{\"kind\":\"session\"")))
        return NULL;
    return parser_parse_recurring(&reader->session.source->parser, line);
}

/* It may have lost either end, or lie under a hole. Other damage costs only its own line. */
static bool may_be_session_line(struct str line)
{
    const struct str signs[] = {STR("\"session\""), STR("\"name\":"),    STR("\"key\":"),
                                STR("\"cwd\":"),    STR("\"harness\":"), NUL_HOLE};
    for (size_t i = 0; i < ARRAY_LEN(signs); i++)
        if (str_contains(line, signs[i]))
            return true;
    bool is_its_start = str_starts_with(STR("{\"kind\":\"session"), line) ||
                        str_starts_with(STR("{\"kind\": \"session"), line);
    bool is_its_end = !str_starts_with(line, STR("{")) && str_ends_with(line, STR("}}")) &&
                      !str_contains(line, STR("\"summary\":")) &&
                      !str_contains(line, STR("\"note\":"));
    return is_its_start || is_its_end;
}

/* The items under a damaged session line must not leave on the previous session's consent. */
static void lose(struct reader *reader, struct str line)
{
    if (may_be_session_line(line))
        session_clear(&reader->session);
}

const struct format format_item_stream = {
    .size = sizeof(struct reader),
    .recognises = recognises,
    .read = read_record,
    .skim = skim_event,
    .parse_part = parse_session_line,
    .lose = lose,
};
