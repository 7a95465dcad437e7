#include "plugin/convert.h"

#include <stdlib.h>

#include "base/sha256.h"
#include "base/timestamp.h"

enum {
    SESSION_CACHE_BYTES = 2 * 1024 * 1024, /* about three thousand ordinary sessions */
    SMALL_CACHE_BYTES = 512 * 1024,
};

void converter_init(struct converter *converter, struct scrubber *scrubber,
                    const struct settings *settings)
{
    *converter = (struct converter){
        .scrubber = scrubber,
        .omit_prompts = settings->omit_prompts,
        .trace_style = settings->sinks.trace_style,
        .sessions = {.max_bytes = SESSION_CACHE_BYTES, .release = convert_release_session},
        .attributes.max_bytes = SMALL_CACHE_BYTES,
        .digests.max_bytes = SMALL_CACHE_BYTES,
    };
}

void converter_forget(struct converter *converter)
{
    cache_free(&converter->sessions);
    cache_free(&converter->attributes);
}

void converter_free(struct converter *converter)
{
    converter_forget(converter);
    cache_free(&converter->digests);
    buf_free(&converter->strings);
    buf_free(&converter->scratch);
}

static bool is_placed(const ht_item *item)
{
    return item->key.len || item->parent_key.len || item->turn_key.len;
}

/* The GenAI conventions show a delegation by its call alone, and a mark that only notes the launch
 * would pass for an agent that took no time. */
static bool only_notes_launch(const ht_item *item)
{
    return item->parent_key.len && item->end_time && item->end_time <= item->time;
}

static enum record_type type_of(const ht_item *item, enum trace_style style)
{
    if (item->kind == HT_ITEM_TOOL)
        return RECORD_TOOL;
    struct str name = str_of(item->name);
    bool has_key = item->key.len;
    bool names_own_turn = has_key && str_equal(str_of(item->key), str_of(item->turn_key));
    if (str_equal(name, STR("user-message"))) {
        bool opens_turn = has_key ? names_own_turn || !item->turn_key.len : !is_placed(item);
        return opens_turn ? RECORD_TURN : RECORD_MID_TURN_PROMPT;
    }
    if (has_key && str_equal(name, STR("response")))
        return RECORD_RESPONSE;
    if (has_key && str_equal(name, STR("turn-end")))
        return names_own_turn ? RECORD_PROMPTLESS_TURN : RECORD_TURN_END;
    if (str_equal(name, STR("compaction")))
        return RECORD_COMPACTION;
    if (str_equal(name, STR("subagent")))
        return style == STYLE_GENAI && only_notes_launch(item) ? RECORD_OTHER_MARK
                                                               : RECORD_SUBAGENT;
    return str_equal(name, STR("error")) ? RECORD_ERROR : RECORD_OTHER_MARK;
}

static bool is_turn_end(const struct record *record)
{
    return record->type == RECORD_TURN_END || record->type == RECORD_PROMPTLESS_TURN;
}

struct str convert_string(struct converter *converter, struct str text, size_t cap)
{
    size_t start = string_start(&converter->strings);
    struct str redacted = scrub(converter->scrubber, &converter->strings, text, cap);
    string_end(&converter->strings, start);
    return redacted;
}

/* Adds the summary or the note. Returns what an ID may be a hash of, until the next call. That is
 * the redacted text, and never omitted prose: a hash of a secret would confirm a guess. */
static struct str add_text(struct converter *converter, const ht_item *item,
                           const struct record *record)
{
    if (record->type == RECORD_RESPONSE || is_turn_end(record))
        return convert_string(converter, STR(""), CAP_BODY);
    bool is_prompt = record->type == RECORD_TURN || record->type == RECORD_MID_TURN_PROMPT;
    bool quotes_prose = item->flags & HT_ITEM_QUOTES_PROSE;
    if ((is_prompt || quotes_prose) && converter->omit_prompts) {
        struct str stand_in = is_prompt ? STR("[prompt omitted]") : str_of(item->name);
        convert_string(converter, stand_in, CAP_BODY);
        return STR("");
    }
    return convert_string(converter, str_of(item->text), CAP_BODY);
}

/* Starts what an ID is a hash of, in the scratch buffer. */
static struct buf *start_identity(struct converter *converter, const struct record *record)
{
    struct buf *identity = &converter->scratch;
    struct str trace_id = session_trace_id(record->session);
    buf_set(identity, STR("harness-item:"));
    buf_put_hex(identity, (const uint8_t *)trace_id.data, trace_id.len);
    return identity;
}

struct digest {
    uint8_t bytes[SHA256_SIZE];
};

static struct digest hash_identity(struct converter *converter)
{
    struct digest digest = {0};
    if (converter->scratch.failed || !sha256(buf_str(&converter->scratch), digest.bytes))
        converter->strings.failed = true;
    return digest;
}

static uint64_t id_of(struct digest digest)
{
    uint64_t id;
    memcpy(&id, digest.bytes, sizeof id);
    return id;
}

/* Adds the name and the text, and returns the ID of an item that has no key. */
static uint64_t add_identified_text(struct converter *converter, const ht_item *item,
                                    const struct record *record)
{
    bool is_tool = record->type == RECORD_TOOL;
    struct str timestamp = str_head(str_of(item->timestamp), HT_MAX_STRING);
    struct buf *identity = start_identity(converter, record);
    buf_put(identity, is_tool ? STR(":tool:") : STR(":mark:"));
    buf_put_int(identity, item->seq);
    buf_put_char(identity, ':');
    buf_put(identity, convert_string(converter, str_of(item->name), CAP_ATTRIBUTE));
    buf_put_char(identity, '\0');
    struct str text = add_text(converter, item, record);
    buf_put(identity, is_tool ? text : timestamp);
    buf_put_char(identity, '\0');
    buf_put(identity, is_tool ? timestamp : text);
    return id_of(hash_identity(converter));
}

/* `recurs` says that other items will name the same key. */
static struct digest hash_key(struct converter *converter, const struct record *record, ht_str key,
                              bool recurs)
{
    struct buf *identity = start_identity(converter, record);
    buf_put(identity, STR(":key:"));
    buf_put(identity, str_head(str_of(key), HT_MAX_STRING));
    if (!recurs || identity->failed)
        return hash_identity(converter);

    struct digest digest;
    struct str cached = cache_find(&converter->digests, buf_str(identity));
    if (cached.data)
        return *(struct digest *)memcpy(&digest, cached.data, sizeof digest);
    digest = hash_identity(converter);
    if (!converter->strings.failed)
        cache_add(&converter->digests, buf_str(identity),
                  (struct str){(const char *)&digest, sizeof digest}, 0);
    return digest;
}

/* In the genai style a turn has a trace of its own, or else joins that of its session's caller.
 * Items with no keys cannot name their turn, so they go to the caller's all together. `turn` is the
 * hash of the turn's key, or NULL. */
static struct trace_id choose_trace(const struct converter *converter, const struct record *record,
                                    const struct digest *turn)
{
    struct trace_id id = record->session->trace_id;
    if (converter->trace_style != STYLE_GENAI)
        return id;
    if (record->session->caller.span_id && (turn || !record->is_placed))
        return record->session->caller.trace_id;
    if (turn)
        memcpy(&id, turn->bytes + sizeof *turn - sizeof id, sizeof id);
    return id;
}

/* An item cannot lie under itself, so such a key counts as none. */
static struct record_extension make_extension(struct converter *converter, const ht_item *item,
                                              const struct record *record)
{
    ht_str turn_key = record->type == RECORD_TURN ? item->key : item->turn_key;
    struct digest turn =
        turn_key.len ? hash_key(converter, record, turn_key, true) : (struct digest){};
    struct record_extension extension = {
        .ticket = item->ticket,
        .turn_id = id_of(turn),
        .trace_id = choose_trace(converter, record, turn_key.len ? &turn : NULL),
    };
    if (item->parent_key.len)
        extension.parent_id = id_of(hash_key(converter, record, item->parent_key, true));
    if (!extension.parent_id || extension.parent_id == record->id)
        extension.parent_id = extension.turn_id == record->id ? 0 : extension.turn_id;
    return extension;
}

static void add_tool_call(struct converter *converter, const ht_item *item, struct record *record)
{
    record->result_bytes = MAX_OF(item->result_bytes, 0);
    record->outside_count = item->outside_count;
    convert_string(converter, item->action.len ? str_of(item->action) : STR("other"),
                   CAP_ATTRIBUTE);
    for (size_t i = 0; i < item->n_targets; i++) {
        if (item->targets[i].len) {
            convert_string(converter, str_of(item->targets[i]), CAP_TARGET);
            record->n_targets++;
        }
    }
}

static void set_times(struct record *record, const ht_item *item)
{
    int64_t stamped = timestamp_parse(str_of(item->timestamp));
    record->observed_at = item->observed_at;
    record->time = item->time > 0 ? item->time : stamped ? stamped : item->observed_at;
    record->span_start = stamped ? stamped : record->time;
    record->span_end = MAX_OF(item->end_time, 0);
    if (record->type == RECORD_PROMPTLESS_TURN) {
        record->span_end = record->time;
        record->span_start =
            item->turn_started_at > 0 ? MIN_OF(item->turn_started_at, record->time) : record->time;
    }
}

static struct record *publish(const struct record *made, const struct record_extension *extension,
                              struct str strings)
{
    size_t extension_size = made->is_extended ? sizeof *extension : 0;
    struct record *record = malloc(sizeof *made + extension_size + strings.len);
    if (!record)
        return NULL;
    memcpy(record, made, sizeof *made);
    if (made->is_extended)
        record->extension[0] = *extension;
    memcpy(record->extension + made->is_extended, strings.data, strings.len);
    session_fields_ref(record->session);
    return record;
}

struct record *convert(struct converter *converter, const struct unpacked_item *unpacked,
                       unsigned n_refs)
{
    const ht_item *item = &unpacked->item;
    struct record made = {
        .n_refs = n_refs,
        .type = type_of(item, converter->trace_style),
        .has_key = item->key.len > 0,
        .is_placed = is_placed(item),
        .session = convert_session(converter, unpacked),
        .seq = item->seq,
    };
    if (!made.session)
        return NULL;
    made.is_extended = made.is_placed || item->ticket || made.session->caller.span_id;
    made.is_error =
        item->flags & HT_ITEM_IS_ERROR && (made.type == RECORD_TOOL || is_turn_end(&made));
    set_times(&made, item);

    buf_clear(&converter->strings);
    if (made.has_key) {
        convert_string(converter, str_of(item->name), CAP_ATTRIBUTE);
        add_text(converter, item, &made);
        made.id = id_of(hash_key(converter, &made, item->key, record_is_turn(&made)));
    } else {
        made.id = add_identified_text(converter, item, &made);
    }
    if (made.type == RECORD_TOOL)
        add_tool_call(converter, item, &made);
    else
        string_start(&converter->strings); /* a mark has no action */
    made.n_attributes = convert_attributes(converter, item);

    struct record_extension extension = {};
    if (made.is_extended)
        extension = make_extension(converter, item, &made);
    return converter->strings.failed ? NULL
                                     : publish(&made, &extension, buf_str(&converter->strings));
}
