#include "plugin/convert.h"

#include <stdlib.h>

#include "base/sha256.h"
#include "base/timestamp.h"

void converter_init(struct converter *converter, struct scrubber *scrubber, bool omit_prompts)
{
    *converter = (struct converter){
        .scrubber = scrubber,
        .omit_prompts = omit_prompts,
        .sessions = {.scrubber = scrubber, .omit_title = omit_prompts},
    };
}

void converter_free(struct converter *converter)
{
    session_cache_free(&converter->sessions);
    buf_free(&converter->strings);
    buf_free(&converter->identity);
}

static enum record_type type_of(const ht_item *item)
{
    struct str name = str_of(item->name);
    if (item->kind == HT_ITEM_TOOL)
        return RECORD_TOOL;
    if (str_equal(name, STR("user-message")))
        return RECORD_TURN;
    if (str_equal(name, STR("compaction")))
        return RECORD_COMPACTION;
    if (str_equal(name, STR("subagent")))
        return RECORD_SUBAGENT;
    return str_equal(name, STR("error")) ? RECORD_ERROR : RECORD_OTHER_MARK;
}

/* Adds the record's next string. Returns it redacted but not capped, until the next call. */
static struct str add_string(struct converter *converter, struct str text, size_t cap)
{
    struct buf *strings = &converter->strings;
    record_string_len len = 0;
    size_t len_at = strings->len;
    buf_put(strings, (struct str){(const char *)&len, sizeof len});
    struct str redacted = scrub(converter->scrubber, strings, text, cap);
    if (!strings->failed) {
        len = (record_string_len)(strings->len - len_at - sizeof len);
        memcpy(strings->data + len_at, &len, sizeof len);
    }
    return redacted;
}

/* Adds the name and the text, and on the way what the ID is a hash of. That is the redacted text,
 * and never an omitted prompt: a hash of a secret would confirm a guess at it. */
static void add_identity(struct converter *converter, const ht_item *item, enum record_type type,
                         const struct session_fields *session)
{
    struct buf *identity = &converter->identity;
    struct str timestamp = str_head(str_of(item->timestamp), HT_MAX_STRING);
    buf_put(identity, STR("harness-item:"));
    buf_put(identity, (struct str){session->trace_id, TRACE_ID_DIGITS});
    buf_put(identity, type == RECORD_TOOL ? STR(":tool:") : STR(":mark:"));
    buf_put_int(identity, item->seq);
    buf_put_char(identity, ':');
    buf_put(identity, add_string(converter, str_of(item->name), CAP_ATTRIBUTE));
    buf_put_char(identity, '\0');

    if (type != RECORD_TOOL) {
        buf_put(identity, timestamp);
        buf_put_char(identity, '\0');
    }
    if (type == RECORD_TURN && converter->omit_prompts)
        add_string(converter, STR("[prompt omitted]"), CAP_BODY);
    else
        buf_put(identity, add_string(converter, str_of(item->text), CAP_BODY));
    if (type == RECORD_TOOL) {
        buf_put_char(identity, '\0');
        buf_put(identity, timestamp);
    }
}

static void add_tool_call(struct converter *converter, const ht_item *item, struct record *record)
{
    record->is_error = item->flags & HT_ITEM_IS_ERROR;
    record->result_bytes = MAX_OF(item->result_bytes, 0);
    record->outside_count = item->outside_count;
    add_string(converter, item->action.len ? str_of(item->action) : STR("other"), CAP_ATTRIBUTE);
    for (size_t i = 0; i < item->n_targets; i++) {
        if (item->targets[i].len) {
            add_string(converter, str_of(item->targets[i]), CAP_TARGET);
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
}

struct record *convert(struct converter *converter, const struct unpacked_item *unpacked,
                       unsigned n_refs)
{
    const ht_item *item = &unpacked->item;
    struct record made = {.n_refs = n_refs, .type = type_of(item), .seq = item->seq};
    if (!(made.session = session_cache_get(&converter->sessions, unpacked)))
        return NULL;
    set_times(&made, item);

    struct buf *strings = &converter->strings;
    buf_clear(strings);
    buf_clear(&converter->identity);
    add_identity(converter, item, made.type, made.session);
    if (made.type == RECORD_TOOL)
        add_tool_call(converter, item, &made);
    else
        add_string(converter, STR(""), CAP_ATTRIBUTE);

    uint8_t digest[SHA256_SIZE];
    if (strings->failed || converter->identity.failed ||
        !sha256(buf_str(&converter->identity), digest))
        return NULL;
    memcpy(&made.id, digest, sizeof made.id);

    struct record *record = malloc(sizeof made + strings->len);
    if (record) {
        memcpy(record, &made, sizeof made);
        memcpy(record->strings, strings->data, strings->len);
        session_fields_ref(record->session);
    }
    return record;
}
