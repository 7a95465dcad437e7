/* The item stream: session lines, each followed by its events and marks, already classified. */
#include "format.h"
#include "text.h"

#include "base/timestamp.h"

static bool recognises(json_object *record)
{
    return member_str(record, "kind").len && !member(record, "type");
}

static void read_session(struct session *session, json_object *record)
{
    json_object *fields = member(record, "session");
    buf_set(&session->harness, member_str(record, "name"));
    buf_set(&session->agent, member_str(fields, "harness"));
    buf_set(&session->key, member_str(fields, "key"));
    buf_set(&session->id, member_str(fields, "id"));
    buf_set(&session->title, member_str(fields, "title"));
    buf_set(&session->cwd, member_str(fields, "cwd"));
    buf_set(&session->model, member_str(fields, "model"));
    session->started_at = timestamp_parse(member_str(fields, "startedAt"));
    if (session->key.len)
        return;

    struct str path = member_str(fields, "path");
    if (path.len || session->id.len)
        session_derive_key(session, path.len ? path : buf_str(&session->id));
    else
        source_error(session->source, "the session has no \"key\", \"path\" or \"id\"");
}

/* Reads what events and marks share. False: the item is at fault, which has been reported. */
static bool read_item(struct session *session, const char *kind, json_object *fields, ht_item *item)
{
    json_object *seq = member(fields, "seq");
    if (!is_object(fields)) {
        source_error(session->source, "\"%s\" must be an object", kind);
    } else if (seq && !json_object_is_type(seq, json_type_int)) {
        source_error(session->source, "\"seq\" must be an integer");
    } else if (!session->key.len) {
        source_error(session->source, "this %s follows no valid session line", kind);
    } else {
        item->seq = json_object_get_int64(seq);
        item->timestamp = to_abi(member_str(fields, "ts"));
        return true;
    }
    return false;
}

static void read_event(struct session *session, json_object *event, int64_t observed_at)
{
    ht_str targets[HT_MAX_TARGETS];
    ht_item item = {.kind = HT_ITEM_TOOL, .observed_at = observed_at, .targets = targets};
    if (!read_item(session, "event", event, &item))
        return;
    item.flags = member_is_true(event, "isError") ? HT_ITEM_IS_ERROR : 0;
    item.end_time = timestamp_parse(member_str(event, "endTs"));
    item.name = to_abi(member_str(event, "tool"));
    item.text = to_abi(member_str(event, "summary"));
    item.action = to_abi(member_str(event, "action"));
    item.result_bytes = member_int(event, "resultBytes");
    item.outside_count = (int64_t)n_elements(member(event, "outside"));
    JSON_FOR_EACH (target, member(event, "targets")) {
        struct str path = is_object(target) ? member_str(target, "path") : as_str(target);
        if (path.len && item.n_targets < HT_MAX_TARGETS)
            targets[item.n_targets++] = to_abi(path);
    }
    session_emit(session, &item);
}

static void read_mark(struct session *session, json_object *mark, int64_t observed_at)
{
    ht_item item = {.kind = HT_ITEM_MARK, .observed_at = observed_at};
    if (!read_item(session, "mark", mark, &item))
        return;
    item.name = to_abi(member_str(mark, "type"));
    item.text = to_abi(member_str(mark, "note"));
    session_emit(session, &item);
}

static void read_record(struct reader *reader, json_object *record)
{
    struct session *session = &reader->session;
    struct str kind = member_str(record, "kind");
    int64_t observed_at = timestamp_parse(member_str(record, "observedAt"));
    if (str_equal(kind, STR("event")))
        read_event(session, member(record, "event"), observed_at);
    else if (str_equal(kind, STR("mark")))
        read_mark(session, member(record, "mark"), observed_at);
    else if (str_equal(kind, STR("session")))
        read_session(session, record);
    else if (str_equal(kind, STR("exit")) && session->key.len)
        session_emit(session, &(ht_item){.kind = HT_ITEM_EXIT});
}

/* Copies what precedes `marker`, and the marker too, out of *rest. */
static void copy_through(struct buf *out, struct str *rest, struct str marker)
{
    size_t n = text_before(*rest, marker).len + marker.len;
    buf_put(out, str_head(*rest, n));
    *rest = str_skip(*rest, n);
}

/* Each object in a list, up to its closing brace, becomes its path or else a zero. */
static void thin_list(struct buf *out, struct str *rest, struct str object_start, bool keeps_path)
{
    while (str_starts_with(*rest, object_start)) {
        *rest = str_skip(*rest, object_start.len);
        struct str object = str_split(rest, '}');
        if (keeps_path) {
            buf_put_char(out, '"');
            buf_put(out, str_split(&object, '"'));
        }
        buf_put_char(out, keeps_path ? '"' : '0');
        if (str_starts_with(*rest, STR(",")))
            copy_through(out, rest, STR(","));
    }
}

/* Half of json-c's time on an event goes to objects that only wrap a value. This strips them from
 * a line laid out as agent-trace writes it. A path with a quote or a brace in it leaves text that
 * is not JSON, and the line is then parsed as it came. */
static bool skim_event(struct reader *reader, struct str line)
{
    const struct str start = STR("{\"kind\":\"event\",\"event\":");
    if (!str_starts_with(line, start) || !str_ends_with(line, STR("}}")))
        return false;
    struct source *source = reader->session.source;
    struct buf *thin = &source->scratch;
    struct str rest = str_skip(str_head(line, line.len - 1), start.len);
    buf_clear(thin);
    copy_through(thin, &rest, STR("\"targets\":["));
    thin_list(thin, &rest, STR("{\"path\":\""), true);
    if (str_starts_with(rest, STR("],\"outside\":["))) {
        copy_through(thin, &rest, STR("["));
        thin_list(thin, &rest, STR("{\"scope\":\""), false);
    }
    buf_put(thin, rest);

    json_object *event = thin->failed ? NULL : parser_parse(&source->parser, buf_str(thin));
    if (!event)
        return false;
    read_event(&reader->session, event, 0);
    json_object_put(event);
    return true;
}

/* The items under a damaged session line must not leave on the previous session's consent. */
static void lose(struct reader *reader, struct str line)
{
    if (str_contains(line, STR("\"session\"")))
        session_clear(&reader->session);
}

const struct format format_item_stream = {
    .size = sizeof(struct reader),
    .recognises = recognises,
    .read = read_record,
    .skim = skim_event,
    .lose = lose,
};
