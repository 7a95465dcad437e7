/* The item stream: session lines, each followed by its events and marks, already classified. */
#include "format.h"

#include "base/timestamp.h"

static bool recognises(json_object *record)
{
    return member_str(record, "kind").len && !member(record, "type");
}

static void read_session(struct session *session, json_object *record)
{
    json_object *fields = member(record, "session");
    field_set(&session->harness, member_str(record, "name"));
    field_set(&session->agent, member_str(fields, "harness"));
    field_set(&session->key, member_str(fields, "key"));
    field_set(&session->id, member_str(fields, "id"));
    field_set(&session->title, member_str(fields, "title"));
    field_set(&session->cwd, member_str(fields, "cwd"));
    field_set(&session->model, member_str(fields, "model"));
    session->started_at = timestamp_parse(member_str(fields, "startedAt"));
    if (session->key.len)
        return;

    struct str path = member_str(fields, "path");
    if (path.len || session->id.len)
        session_derive_key(session, path.len ? path : buf_str(&session->id));
    else
        source_error(session->source, "the session has no \"key\", \"path\" or \"id\"");
}

static bool has_session(struct session *session, struct str kind)
{
    if (!session->key.len)
        source_error(session->source, "this %.*s follows no valid session line", STR_ARG(kind));
    return session->key.len;
}

/* Reads what events and marks share. Returns the object that holds the rest, or NULL. */
static json_object *read_item(struct session *session, json_object *record, const char *kind,
                              ht_item *item)
{
    json_object *fields = member(record, kind);
    json_object *seq = member(fields, "seq");
    if (!is_object(fields)) {
        source_error(session->source, "\"%s\" must be an object", kind);
        return NULL;
    }
    if (seq && !json_object_is_type(seq, json_type_int)) {
        source_error(session->source, "\"seq\" must be an integer");
        return NULL;
    }
    item->seq = json_object_get_int64(seq);
    item->timestamp = to_abi(member_str(fields, "ts"));
    item->observed_at = timestamp_parse(member_str(record, "observedAt"));
    return has_session(session, str_from(kind)) ? fields : NULL;
}

static void read_event(struct session *session, json_object *record)
{
    ht_str targets[HT_MAX_TARGETS];
    ht_item item = {.kind = HT_ITEM_TOOL, .targets = targets};
    json_object *event = read_item(session, record, "event", &item);
    if (!event)
        return;
    item.flags = member_is_true(event, "isError") ? HT_ITEM_IS_ERROR : 0;
    item.end_time = timestamp_parse(member_str(event, "endTs"));
    item.name = to_abi(member_str(event, "tool"));
    item.text = to_abi(member_str(event, "summary"));
    item.action = to_abi(member_str(event, "action"));
    item.result_bytes = member_int(event, "resultBytes");
    item.outside_count = (int64_t)n_elements(member(event, "outside"));
    JSON_FOR_EACH (target, member(event, "targets")) {
        struct str path = member_str(target, "path");
        if (path.len && item.n_targets < HT_MAX_TARGETS)
            targets[item.n_targets++] = to_abi(path);
    }
    session_emit(session, &item);
}

static void read_mark(struct session *session, json_object *record)
{
    ht_item item = {.kind = HT_ITEM_MARK};
    json_object *mark = read_item(session, record, "mark", &item);
    if (!mark)
        return;
    item.name = to_abi(member_str(mark, "type"));
    item.text = to_abi(member_str(mark, "note"));
    session_emit(session, &item);
}

static void read_record(struct session *session, json_object *record)
{
    struct str kind = member_str(record, "kind");
    if (str_equal(kind, STR("event")))
        read_event(session, record);
    else if (str_equal(kind, STR("mark")))
        read_mark(session, record);
    else if (str_equal(kind, STR("session")))
        read_session(session, record);
    else if (str_equal(kind, STR("exit")) && session->key.len)
        session_emit(session, &(ht_item){.kind = HT_ITEM_EXIT});
}

/* The items under a damaged session line must not leave on the previous session's consent. */
static void lose(struct session *session, struct str line)
{
    if (str_contains(line, STR("\"session\"")))
        session_clear(session);
}

const struct format format_item_stream = {
    .recognises = recognises,
    .read = read_record,
    .lose = lose,
};
