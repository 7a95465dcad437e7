#include "sinks/record/fields.h"

#include <assert.h>

#include "base/buf.h"
#include "base/utf8.h"

/* Each value that a field can have. */
struct values {
    struct str harness, adapter, session_id, title, cwd, model;
    struct str kind, id, name, action, excerpt, targets, operation, agent;
    int64_t seq, is_error, result_bytes, outside_count;
};

enum source {
    TEXT,
    TEXT_IF_SET,
    INTEGER,
    INTEGER_IF_POSITIVE,
    BOOLEAN,
    LIST,
    JOINED_LIST,
};

/* Sets of record types. */
enum {
    TOOL = 1 << RECORD_TOOL,
    TURN = 1 << RECORD_TURN | 1 << RECORD_PROMPTLESS_TURN,
    SUBAGENT = 1 << RECORD_SUBAGENT,
    RESPONSE = 1 << RECORD_RESPONSE,
    MID_TURN_PROMPT = 1 << RECORD_MID_TURN_PROMPT,
    EVENT = MID_TURN_PROMPT | 1 << RECORD_COMPACTION | SUBAGENT | RESPONSE,
    ALL = (1 << N_RECORD_TYPES) - 1,
    MARK = ALL & ~TOOL,
};

#define FIELD(name, source, value, ...) \
    {{name, sizeof(name) - 1}, source, offsetof(struct values, value), __VA_ARGS__}

/* Records and lines have them in this order, and spans in the order of their names. */
static const struct field {
    struct str name;
    enum source source;
    uint16_t offset;
    uint16_t types[N_CARRIERS];
} fields[] = {
    FIELD("harness.name", TEXT, harness, {ALL, ALL}),
    FIELD("agent.adapter", TEXT, adapter, {ALL, ALL}),
    FIELD("agent.session.id", TEXT, session_id, {ALL, ALL}),
    FIELD("agent.session.title", TEXT_IF_SET, title, {ALL, 0}),
    FIELD("agent.session.cwd", TEXT_IF_SET, cwd, {ALL, 0}),
    FIELD("agent.model", TEXT_IF_SET, model, {ALL, RESPONSE}),
    FIELD("agent.item.kind", TEXT, kind, {ALL, 0}),
    FIELD("agent.item.seq", INTEGER, seq, {ALL, 0}),
    FIELD("agent.item.id", TEXT, id, {ALL, ALL}),
    FIELD("agent.tool.name", TEXT, name, {TOOL, TOOL}),
    FIELD("agent.tool.action", TEXT, action, {TOOL, TOOL}),
    FIELD("agent.tool.is_error", BOOLEAN, is_error, {TOOL, 0}),
    FIELD("agent.result.bytes", INTEGER, result_bytes, {TOOL, TOOL}),
    FIELD("agent.targets", LIST, targets, {TOOL, 0}),
    FIELD("agent.targets", JOINED_LIST, targets, {0, TOOL}),
    FIELD("agent.outside_count", INTEGER_IF_POSITIVE, outside_count, {TOOL, TOOL}),
    FIELD("agent.mark.type", TEXT, name, {MARK, 0}),
    FIELD("agent.event.type", TEXT, name, {0, EVENT}),
    FIELD("agent.turn.type", TEXT, name, {0, TURN}),
    FIELD("agent.session.harness", TEXT, adapter, {0, TURN}),
    FIELD("agent.subagent.name", TEXT, excerpt, {0, SUBAGENT}),
    FIELD("gen_ai.operation.name", TEXT_IF_SET, operation, {0, 0, ALL}),
    FIELD("gen_ai.agent.name", TEXT_IF_SET, agent, {0, 0, TURN | TOOL}),
    FIELD("gen_ai.agent.name", TEXT_IF_SET, excerpt, {0, 0, SUBAGENT}),
    FIELD("gen_ai.tool.name", TEXT, name, {0, 0, TOOL}),
    /* Viewers take a span with a model and no operation for a call of the model. */
    FIELD("gen_ai.request.model", TEXT_IF_SET, model, {0, 0, TURN | RESPONSE}),
    FIELD("gen_ai.conversation.id", TEXT_IF_SET, session_id, {0, 0, ALL}),
    FIELD("session.id", TEXT_IF_SET, session_id, {0, 0, ALL}),
    FIELD("input.value", TEXT_IF_SET, excerpt, {0, 0, TURN | MID_TURN_PROMPT | TOOL}),
};

_Static_assert(ARRAY_LEN(fields) <= MAX_FIELDS, "a list has room for every field");

/* A line is flat, so what OTLP keeps beside the attributes shares their names there. */
static const char *const line_keys[] = {
    "schema",   "time",    "observed_time", "severity",        "body",
    "trace_id", "span_id", "service.name",  "service.version", "host.name",
};

bool fields_include(struct str name, enum trace_style style)
{
    for (size_t i = 0; i < ARRAY_LEN(fields); i++) {
        bool is_in_use = style == STYLE_GENAI || !fields[i].types[ON_GENAI_SPANS];
        if (is_in_use && str_equal(name, fields[i].name))
            return true;
    }
    for (size_t i = 0; i < ARRAY_LEN(line_keys); i++) {
        if (str_equal(name, str_from(line_keys[i])))
            return true;
    }
    return false;
}

static void add_row(struct field_rows *rows, uint8_t row, bool by_name)
{
    size_t at = rows->n++;
    for (; by_name && at && strcmp(fields[rows->rows[at - 1]].name.data, fields[row].name.data) > 0;
         at--)
        rows->rows[at] = rows->rows[at - 1];
    rows->rows[at] = row;
}

void field_set_init(struct field_set *set, enum carrier carrier)
{
    *set = (struct field_set){0};
    for (size_t type = 0; type < N_RECORD_TYPES; type++) {
        for (size_t row = 0; row < ARRAY_LEN(fields); row++) {
            const uint16_t *types = fields[row].types;
            if ((types[carrier] | (carrier == ON_GENAI_SPANS ? types[ON_SPANS] : 0)) & 1 << type)
                add_row(&set->of_type[type], (uint8_t)row, carrier != ON_RECORDS);
        }
    }
}

struct str text_capped(struct str text, size_t cap, char *room)
{
    const struct str ellipsis = STR(UTF8_ELLIPSIS);
    if (text.len <= cap)
        return text;
    text = utf8_head(text, cap - ellipsis.len);
    memmove(room, text.data, text.len);
    memcpy(room + text.len, ellipsis.data, ellipsis.len);
    return (struct str){room, text.len + ellipsis.len};
}

static struct str join(const char *cursor, size_t n_strings, char *room)
{
    if (n_strings == 1)
        return record_next_string(&cursor);
    size_t len = 0;
    for (size_t i = 0; i < n_strings && len <= CAP_ATTRIBUTE; i++) {
        struct str string = record_next_string(&cursor);
        assert(string.len <= CAP_TARGET);
        if (i)
            room[len++] = ',';
        memcpy(room + len, string.data, string.len);
        len += string.len;
    }
    return text_capped((struct str){room, len}, CAP_ATTRIBUTE, room);
}

/* Returns whether the field is present. */
static bool read_field(const struct field *field, const struct values *values,
                       struct attribute_list *list, struct attribute *attribute)
{
    const void *value = (const char *)values + field->offset;
    const struct str *text = value;
    const int64_t *integer = value;
    *attribute = (struct attribute){.name = field->name, .is_built_in = true};
    switch (field->source) {
    case TEXT:
    case TEXT_IF_SET:
        attribute->text = *text;
        return text->len || field->source == TEXT;
    case INTEGER:
    case INTEGER_IF_POSITIVE:
    case BOOLEAN:
        attribute->type = field->source == BOOLEAN ? VALUE_BOOLEAN : VALUE_INTEGER;
        attribute->integer = *integer;
        return *integer > 0 || field->source != INTEGER_IF_POSITIVE;
    case LIST:
        attribute->type = VALUE_LIST;
        attribute->text.data = text->data;
        attribute->integer = (int64_t)text->len;
        return text->len;
    case JOINED_LIST:
        attribute->text = join(text->data, text->len, list->joined_targets);
        return text->len;
    }
    return false;
}

static struct str agent_of(const struct session_fields *session)
{
    return session->adapter.len ? session->adapter : session->harness;
}

struct operation record_operation(const struct record *record, const struct session_fields *session)
{
    switch (record->type) {
    case RECORD_TURN:
    case RECORD_PROMPTLESS_TURN:
        return (struct operation){STR("invoke_agent"), agent_of(session)};
    case RECORD_SUBAGENT:
        return (struct operation){STR("invoke_agent"), record_strings(record).text};
    case RECORD_TOOL:
        return (struct operation){STR("execute_tool"), record_strings(record).name};
    case RECORD_RESPONSE:
        return (struct operation){STR("chat"), record->session->model};
    default:
        return (struct operation){};
    }
}

void fields_list(const struct field_set *set, const struct record *record,
                 const struct session_fields *session, struct attribute_list *list)
{
    struct record_strings strings = record_strings(record);
    hex_write(list->id, id_bytes(&record->id));
    const struct values values = {
        .harness = session->harness,
        .adapter = session->adapter,
        .session_id = session->id,
        .title = session->title,
        .cwd = session->cwd,
        .model = record->session->model,
        .kind = record->type == RECORD_TOOL ? STR("tool") : STR("mark"),
        .id = {list->id, sizeof list->id},
        .name = strings.name,
        .action = strings.action,
        .excerpt = text_capped(strings.text, CAP_ATTRIBUTE, list->excerpt),
        .targets = {strings.targets, record->n_targets}, /* a cursor and a count */
        .operation = record_operation(record, session).name,
        .agent = agent_of(session),
        .seq = record->seq,
        .is_error = record->is_error,
        .result_bytes = record->result_bytes,
        .outside_count = record->outside_count,
    };

    const struct field_rows *rows = &set->of_type[record->type];
    struct attribute *next = list->attributes;
    for (size_t i = 0; i < rows->n; i++)
        next += read_field(&fields[rows->rows[i]], &values, list, next);
    const char *cursor = record->n_attributes ? record_attributes(record) : NULL;
    for (size_t i = 0; i < record->n_attributes; i++)
        *next++ = record_next_attribute(&cursor);
    list->n = (size_t)(next - list->attributes);
}
