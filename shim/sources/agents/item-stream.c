/* The item stream: session lines, each followed by its events and marks, already classified. It is
 * what agent-trace writes and what a daemon pipes in, and it can say all that the ABI can. */
#include <stdlib.h>

#include "shim/sources/jsonl/lines.h"
#include "shim/sources/model/times.h"

#include "base/sha256.h"

enum {
    KEY_DIGEST_BYTES = 12
};

struct stream {
    struct reader *reader;
    struct item *session; /* what the last session line said; NULL if it was at fault */
    struct buf paths;
};

static bool recognises(struct json record)
{
    return json_get_str(record, "kind").len && !json_exists(json_get(record, "type")) &&
           !json_exists(json_get(record, "sessionId"));
}

static void forget_session(struct stream *stream)
{
    free(stream->session);
    stream->session = NULL;
}

/* Consent hangs on some members, so one of another type must not read as absent. */
static bool is_text_or_absent(struct stream *stream, struct json object, const char *name)
{
    struct json value = json_get(object, name);
    if (!json_is_set(value) || json_kind(value) == JSON_STRING)
        return true;
    reader_error(stream->reader, "\"%s\" must be a string", name);
    return false;
}

/* Anything but a plain no is an opt-out. */
static uint64_t opt_out_flag(struct json record, struct json fields)
{
    const struct json values[] = {json_get(record, "optOut"), json_get(fields, "optOut")};
    for (size_t i = 0; i < ARRAY_LEN(values); i++) {
        if (json_is_set(values[i]) && json_kind(values[i]) != JSON_FALSE)
            return HT_ITEM_OPT_OUT;
    }
    return 0;
}

static ht_str text_of(struct json object, const char *name)
{
    return ht_str_of(json_get_str(object, name));
}

/* As agent-trace makes it. Empty if there is nothing to make it of. */
static struct str derive_key(struct buf *key, struct str agent, struct str path)
{
    uint8_t digest[SHA256_SIZE];
    buf_set(key, agent);
    buf_put_char(key, '\0');
    buf_put(key, path);
    if (!path.len || key->failed || !sha256(buf_str(key), digest))
        return STR("");
    key->len = agent.len;
    buf_put_char(key, '-');
    buf_put_hex(key, digest, KEY_DIGEST_BYTES);
    return key->failed ? STR("") : buf_str(key);
}

static void read_session(struct stream *stream, struct json record)
{
    struct json fields = json_get(record, "session");
    forget_session(stream);
    if (!is_text_or_absent(stream, record, "name") ||
        !is_text_or_absent(stream, fields, "harness") || !is_text_or_absent(stream, fields, "cwd"))
        return;
    struct str key = json_get_str(fields, "key");
    if (!key.len)
        key = derive_key(&stream->reader->workspace->scratch, json_get_str(fields, "harness"),
                         JSON_ANY_STR(fields, "path", "id"));
    if (!key.len) {
        reader_error(stream->reader, "the session has no \"key\", \"path\" or \"id\"");
        return;
    }
    struct item session = {
        .abi =
            {
                .size = sizeof session.abi,
                .flags = opt_out_flag(record, fields),
                .harness = text_of(record, "name"),
                .adapter = text_of(fields, "harness"),
                .session_key = ht_str_of(key),
                .session_id = text_of(fields, "id"),
                .session_title = text_of(fields, "title"),
                .session_cwd = text_of(fields, "cwd"),
                .model = text_of(fields, "model"),
                .session_started_at = time_from_json(json_get(fields, "startedAt")),
                .traceparent = text_of(fields, "traceparent"),
            },
    };
    session.origin.began = session.origin.folder = str_of(session.abi.session_cwd);
    if (!(stream->session = item_copy(&session)))
        reader_error(stream->reader, "out of memory");
}

static void read_attributes(struct item *item, ht_attribute *attributes, struct json object)
{
    item->abi.attributes = attributes;
    JSON_FOR_EACH (value, json_is_object(object) ? object : (struct json){0}) {
        enum json_kind kind = json_kind(value);
        if (item->abi.n_attributes == HT_MAX_ATTRIBUTES || kind == JSON_NULL ||
            kind == JSON_OBJECT || kind == JSON_ARRAY)
            continue;
        ht_attribute *attribute = &attributes[item->abi.n_attributes++];
        *attribute = (ht_attribute){.name = ht_str_of(json_name(value))};
        if (kind == JSON_NUMBER && json_to_int(value, &attribute->integer))
            attribute->type = HT_ATTRIBUTE_INTEGER;
        else
            attribute->string = ht_str_of(kind == JSON_STRING ? json_str(value) : json_raw(value));
    }
}

static struct str path_of(struct json target)
{
    return json_is_object(target) ? json_get_str(target, "path") : json_str(target);
}

static void read_call(struct stream *stream, struct item *item, ht_str *targets, struct json fields)
{
    ht_item *abi = &item->abi;
    abi->name = text_of(fields, "tool");
    abi->text = text_of(fields, "summary");
    abi->action = text_of(fields, "action");
    abi->result_bytes = json_get_int(fields, "resultBytes");
    abi->flags |= json_get_bool(fields, "quotesProse") ? HT_ITEM_QUOTES_PROSE : 0;
    abi->targets = targets;
    buf_clear(&stream->paths);
    JSON_FOR_EACH (target, json_get(fields, "targets")) {
        struct str path = path_of(target);
        list_add(&stream->paths, path);
        if (path.len && abi->n_targets < HT_MAX_TARGETS)
            targets[abi->n_targets++] = ht_str_of(path);
    }
    struct json outside = json_get(fields, "outside");
    abi->outside_count = (int64_t)json_length(outside);
    JSON_FOR_EACH (target, outside)
        list_add(&stream->paths, path_of(target));
    item->origin.paths = buf_str(&stream->paths);
    item->origin.script = str_of(abi->text);
}

/* Reads what events and marks share. */
static void read_common(struct item *item, struct json record, struct json fields)
{
    ht_item *abi = &item->abi;
    struct json ts = json_get(fields, "ts");
    abi->time = time_from_json(ts);
    /* The item's ID is made from this text, so a number has to have one too. */
    if (json_is_set(ts))
        abi->timestamp = ht_str_of(json_kind(ts) == JSON_STRING ? json_str(ts) : json_raw(ts));
    abi->observed_at = time_from_json(json_get(record, "observedAt"));
    abi->end_time = time_from_json(json_get(fields, "endTs"));
    abi->flags |= opt_out_flag(record, fields);
    abi->flags |= json_get_bool(fields, "isError") ? HT_ITEM_IS_ERROR : 0;
    if (!(abi->key = text_of(fields, "key")).len)
        return;
    abi->parent_key = text_of(fields, "parentKey");
    abi->turn_key = text_of(fields, "turnKey");
    abi->turn_started_at = time_from_json(json_get(fields, "turnStartedAt"));
}

static void read_activity(struct stream *stream, struct json record, bool is_call)
{
    struct reader *reader = stream->reader;
    const char *kind = is_call ? "event" : "mark";
    struct json fields = is_call ? json_get(record, "event") : json_get(record, "mark");
    struct json seq = json_get(fields, "seq");
    struct item item = stream->session ? *stream->session : (struct item){0};
    if (!json_is_object(fields)) {
        reader_error(reader, "\"%s\" must be an object", kind);
    } else if (json_is_set(seq) && !json_to_int(seq, &item.abi.seq)) {
        reader_error(reader, "\"seq\" must be an integer");
    } else if (!stream->session) {
        reader_error(reader, "this %s follows no valid session line", kind);
    } else {
        ht_str targets[HT_MAX_TARGETS];
        item.abi.kind = is_call ? HT_ITEM_TOOL : HT_ITEM_MARK;
        item.position = reader->position;
        read_common(&item, record, fields);
        read_attributes(&item, reader->workspace->attributes, json_get(fields, "attributes"));
        if (is_call) {
            read_call(stream, &item, targets, fields);
        } else {
            item.abi.name = text_of(fields, "type");
            item.abi.text = text_of(fields, "note");
        }
        if (stream->paths.failed)
            reader_error(reader, "out of memory");
        else
            reader_emit(reader, &item);
    }
}

/* Without a name, it is of the last session's harness. */
static void read_exit(struct stream *stream, struct json record)
{
    struct item item = {.abi = {.size = sizeof item.abi, .harness = text_of(record, "name")}};
    if (!item.abi.harness.len && !stream->session)
        return;
    if (!item.abi.harness.len)
        item = *stream->session;
    item.abi.kind = HT_ITEM_EXIT;
    reader_emit(stream->reader, &item);
}

static void refuse_kindless(struct stream *stream, struct json record)
{
    bool is_activity =
        json_exists(json_get(record, "event")) || json_exists(json_get(record, "mark"));
    bool is_session = json_exists(json_get(record, "session"));
    if (is_activity || is_session)
        reader_error(stream->reader, "the line has no \"kind\"");
    if (is_session && !is_activity)
        forget_session(stream);
}

static void read_record(void *state, struct json record)
{
    struct stream *stream = state;
    struct str kind = str_trim(json_get_str(record, "kind"));
    bool is_call = str_equal_fold(kind, STR("event"));
    if (is_call || str_equal_fold(kind, STR("mark")))
        read_activity(stream, record, is_call);
    else if (str_equal_fold(kind, STR("session")))
        read_session(stream, record);
    else if (str_equal_fold(kind, STR("exit")))
        read_exit(stream, record);
    else if (str_equal_fold(kind, STR("flush")))
        reader_emit(stream->reader,
                    &(struct item){.abi = {.size = sizeof(ht_item), .kind = HT_ITEM_FLUSH}});
    else if (!kind.len)
        refuse_kindless(stream, record);
}

/* A damaged line cannot be parsed, so this goes by what is left of it. It may have lost either end,
 * or lie under a hole. */
static bool may_be_session_line(struct str line)
{
    const struct str signs[] = {STR("\"session\""), STR("\"name\":"), STR("\"cwd\":"),
                                STR("\"harness\":"), NUL_HOLE};
    for (size_t i = 0; i < ARRAY_LEN(signs); i++) {
        if (str_contains(line, signs[i]))
            return true;
    }
    bool is_its_start = str_starts_with(STR("{\"kind\":\"session"), line) ||
                        str_starts_with(STR("{\"kind\": \"session"), line);
    bool is_its_end = !str_starts_with(line, STR("{")) && str_ends_with(line, STR("}}")) &&
                      !str_contains(line, STR("\"summary\":")) &&
                      !str_contains(line, STR("\"note\":"));
    bool has_its_key = str_contains(line, STR("\"key\":")) && !str_contains(line, STR("\"seq\":"));
    return is_its_start || is_its_end || has_its_key;
}

/* The items under a damaged session line must not leave on the previous session's consent. */
static void lose(void *state, struct str line)
{
    if (may_be_session_line(line))
        forget_session(state);
}

static void open_stream(void *state, struct reader *reader)
{
    ((struct stream *)state)->reader = reader;
}

static void close_stream(void *state)
{
    struct stream *stream = state;
    forget_session(stream);
    buf_free(&stream->paths);
}

static const struct record_format format = {
    .state_size = sizeof(struct stream),
    .recognises = recognises,
    .open = open_stream,
    .read = read_record,
    .close = close_stream,
    .lose = lose,
};

const struct source source_item_stream = {.records = {&format}};
