#include "sinks/record/fields.h"

#include <assert.h>

#include "base/buf.h"
#include "base/utf8.h"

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

/* Each field: a tag, its name, its value in terms of read_field's parameters, and for each carrier
 * the types of record that have it. Records and lines have them in this order, and spans in the
 * order of their names. Only a span with an operation may name a GenAI model, or viewers take it
 * for a call of that model. */
#define FIELDS(X)                                                                                 \
    X(HARNESS, "harness.name", text(session->harness), ALL, ALL)                                  \
    X(ADAPTER, "agent.adapter", text(session->adapter), ALL, ALL)                                 \
    X(SESSION, "agent.session.id", text(session->id), ALL, ALL)                                   \
    X(TITLE, "agent.session.title", text_if_set(session->title), ALL, 0)                          \
    X(CWD, "agent.session.cwd", text_if_set(session->cwd), ALL, 0)                                \
    X(MODEL, "agent.model", text_if_set(record->session->model), ALL, RESPONSE)                   \
    X(KIND, "agent.item.kind", text(kind_of(record)), ALL, 0)                                     \
    X(SEQ, "agent.item.seq", integer(record->seq), ALL, 0)                                        \
    X(ID, "agent.item.id", text(id_of(record, list)), ALL, ALL)                                   \
    X(TOOL, "agent.tool.name", text(strings.name), TOOL, TOOL)                                    \
    X(ACTION, "agent.tool.action", text(strings.action), TOOL, TOOL)                              \
    X(IS_ERROR, "agent.tool.is_error", boolean(record->is_error), TOOL, 0)                        \
    X(BYTES, "agent.result.bytes", integer(record->result_bytes), TOOL, TOOL)                     \
    X(TARGETS, "agent.targets", target_list(record, strings), TOOL, 0)                            \
    X(JOINED_TARGETS, "agent.targets", joined_targets(record, strings, list), 0, TOOL)            \
    X(OUTSIDE, "agent.outside_count", count_if_any(record->outside_count), TOOL, TOOL)            \
    X(MARK, "agent.mark.type", text(strings.name), MARK, 0)                                       \
    X(EVENT, "agent.event.type", text(strings.name), 0, EVENT)                                    \
    X(TURN, "agent.turn.type", text(strings.name), 0, TURN)                                       \
    X(TURN_AGENT, "agent.session.harness", text(session->adapter), 0, TURN)                       \
    X(SUBAGENT, "agent.subagent.name", text(excerpt(strings, list)), 0, SUBAGENT)                 \
    X(OPERATION, "gen_ai.operation.name", text_if_set(record_operation(record, session).name), 0, \
      0, ALL)                                                                                     \
    X(GENAI_AGENT, "gen_ai.agent.name", text_if_set(agent_of(session)), 0, 0, TURN | TOOL)        \
    X(GENAI_SUBAGENT, "gen_ai.agent.name", text_if_set(excerpt(strings, list)), 0, 0, SUBAGENT)   \
    X(GENAI_TOOL, "gen_ai.tool.name", text(strings.name), 0, 0, TOOL)                             \
    X(GENAI_MODEL, "gen_ai.request.model", text_if_set(record->session->model), 0, 0,             \
      TURN | RESPONSE)                                                                            \
    X(CONVERSATION, "gen_ai.conversation.id", text_if_set(session->id), 0, 0, ALL)                \
    X(SESSION_ID, "session.id", text_if_set(session->id), 0, 0, ALL)                              \
    X(INPUT, "input.value", text_if_set(excerpt(strings, list)), 0, 0,                            \
      TURN | MID_TURN_PROMPT | TOOL)

#define AS_ROW(tag, ...) ROW_##tag,
#define AS_FIELD(tag, name, value, ...) {name, sizeof(name) - 1, {__VA_ARGS__}},
#define AS_CASE(tag, name, value, ...) \
    case ROW_##tag:                    \
        found = (value);               \
        break;

enum row {
    FIELDS(AS_ROW)
};

static const struct field {
    char name[FIELD_NAME_ROOM];
    uint8_t name_len;
    uint16_t types[N_CARRIERS];
} fields[] = {FIELDS(AS_FIELD)};

static_assert(ARRAY_LEN(fields) <= MAX_FIELDS, "a list has room for every field");

/* A line is flat, so what OTLP keeps beside the attributes shares their names there. */
static const char *const line_keys[] = {
    "schema",   "time",    "observed_time", "severity",        "body",
    "trace_id", "span_id", "service.name",  "service.version", "host.name",
};

bool fields_include(struct str name, enum trace_style style)
{
    for (size_t i = 0; i < ARRAY_LEN(fields); i++) {
        bool is_in_use = style == STYLE_GENAI || !fields[i].types[ON_GENAI_SPANS];
        if (is_in_use && str_equal(name, str_from(fields[i].name)))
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
    for (; by_name && at && strcmp(fields[rows->rows[at - 1]].name, fields[row].name) > 0; at--)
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

/* ---- Values ---------------------------------------------------------------------------------- */

struct value {
    bool is_set;
    enum value_type type;
    struct str text;
    int64_t integer;
};

static inline struct value text(struct str value)
{
    return (struct value){true, VALUE_TEXT, .text = value};
}

static inline struct value text_if_set(struct str value)
{
    return (struct value){value.len > 0, VALUE_TEXT, .text = value};
}

static inline struct value integer(int64_t value)
{
    return (struct value){true, VALUE_INTEGER, .integer = value};
}

static inline struct value count_if_any(int64_t value)
{
    return (struct value){value > 0, VALUE_INTEGER, .integer = value};
}

static inline struct value boolean(bool value)
{
    return (struct value){true, VALUE_BOOLEAN, .integer = value};
}

static inline struct value target_list(const struct record *record, struct record_strings strings)
{
    return (struct value){
        record->n_targets > 0, VALUE_LIST, {strings.targets, 0}, record->n_targets};
}

static inline struct value joined_targets(const struct record *record,
                                          struct record_strings strings,
                                          struct attribute_list *list)
{
    if (record->n_targets == 1)
        return text(record_next_string(&strings.targets));
    char *room = list->joined_targets;
    size_t len = 0;
    for (size_t i = 0; i < record->n_targets && len <= CAP_ATTRIBUTE; i++) {
        struct str target = record_next_string(&strings.targets);
        assert(target.len <= CAP_TARGET);
        if (i)
            room[len++] = ',';
        memcpy(room + len, target.data, target.len);
        len += target.len;
    }
    return text_if_set(text_capped((struct str){room, len}, CAP_ATTRIBUTE, room));
}

static struct str kind_of(const struct record *record)
{
    return record->type == RECORD_TOOL ? STR("tool") : STR("mark");
}

static struct str id_of(const struct record *record, struct attribute_list *list)
{
    hex_write(list->id, id_bytes(&record->id));
    return (struct str){list->id, sizeof list->id};
}

static struct str excerpt(struct record_strings strings, struct attribute_list *list)
{
    return text_capped(strings.text, CAP_ATTRIBUTE, list->excerpt);
}

static inline struct value read_field(enum row row, const struct record *record,
                                      struct record_strings strings,
                                      const struct session_fields *session,
                                      struct attribute_list *list)
{
    struct value found = {};
    switch (row) {
        FIELDS(AS_CASE) // NOLINT(bugprone-branch-clone): some fields have the same value
    }
    return found;
}

void fields_list(const struct field_set *set, const struct record *record,
                 const struct session_fields *session, struct attribute_list *list)
{
    struct record_strings strings = record_strings(record);
    const struct field_rows *rows = &set->of_type[record->type];
    struct attribute *next = list->attributes;
    for (size_t i = 0; i < rows->n; i++) {
        const struct field *field = &fields[rows->rows[i]];
        struct value value = read_field(rows->rows[i], record, strings, session, list);
        *next = (struct attribute){
            {field->name, field->name_len}, value.type, true, value.text, value.integer};
        next += value.is_set;
    }
    const char *cursor = record->n_attributes ? record_attributes(record) : NULL;
    for (size_t i = 0; i < record->n_attributes; i++)
        *next++ = record_next_attribute(&cursor);
    list->n = (size_t)(next - list->attributes);
}
