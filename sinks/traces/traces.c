/* How one OTLP span is written. stage.c says when spans go, and where they belong. */
#include <assert.h>

#include "sinks/otlp/otlp.h"
#include "sinks/traces/span-name.h"
#include "sinks/traces/stage.h"

#define SPANS MEMBER(2, "spans")
#define LINKS MEMBER(13, "links")
#define FAILURE_ATTRIBUTES "error.type http.response.status_code"

/* OTLP's values. */
enum {
    KIND_INTERNAL = 1,
    KIND_CLIENT = 3,
    STATUS_OK = 1,
    STATUS_ERROR = 2,
};

static void *traces_open(const struct sink_setup *setup)
{
    struct otlp_names names = {
        .resources = MEMBER(1, "resourceSpans"),
        .scopes = MEMBER(2, "scopeSpans"),
        .units = SPANS,
        .rejected = "rejectedSpans",
    };
    return otlp_open(setup, names, setup->trace_style == STYLE_GENAI ? ON_GENAI_SPANS : ON_SPANS);
}

static struct attribute *find_attribute(struct attribute_list *list, struct str name)
{
    for (size_t i = 0; i < list->n; i++) {
        if (str_equal(list->attributes[i].name, name))
            return &list->attributes[i];
    }
    return NULL;
}

/* Gives a turn's span those attributes of another of its items that have one of these names. */
static void copy_attributes(struct attribute_list *list, const struct record *from,
                            const char *names)
{
    const char *cursor = record_attributes(from);
    for (size_t i = 0; i < from->n_attributes; i++) {
        struct attribute given = record_next_attribute(&cursor);
        if (str_is_one_of(given.name, names)) {
            struct attribute *own = find_attribute(list, given.name);
            *(own ? own : &list->attributes[list->n++]) = given;
        }
    }
}

/* Returns the record that failed the span, if any. */
static const struct record *list_attributes(const struct otlp *otlp, const struct unit *unit,
                                            struct attribute_list *list)
{
    const struct record *record = unit->record;
    const struct turn_outcome *outcome = unit_outcome(unit);
    fields_list(&otlp->fields, record, unit_session(unit), list);
    if (!outcome)
        return record->is_error ? record : NULL;

    if (outcome->end)
        copy_attributes(list, outcome->end, "agent.duration_ms");

    /* An error knows more of the cause than the turn-end does, so it has the last word. */
    const struct record *failure = NULL;
    if (outcome->end && outcome->end->is_error)
        copy_attributes(list, failure = outcome->end, FAILURE_ATTRIBUTES);
    if (outcome->error)
        copy_attributes(list, failure = outcome->error, FAILURE_ATTRIBUTES);
    return failure;
}

/* The conventions require a type of each failure, and have this one for any that is not known. */
static void add_error_type(struct attribute_list *list)
{
    struct attribute unknown = {.name = STR("error.type"), .text = STR("_OTHER")};
    if (!find_attribute(list, unknown.name))
        list->attributes[list->n++] = unknown;
}

/* Whether the record has joined the trace of its session's caller. */
static bool is_in_callers_trace(const struct record *record)
{
    const struct trace_context *caller = &record->session->caller;
    return caller->span_id && str_equal(record_trace_id(record), trace_id_bytes(&caller->trace_id));
}

static void encode_link(struct encoder to, const struct trace_context *context)
{
    encode_list_start(to, LINKS);
    size_t link = encode_element(to, LINKS);
    encode_id(to, MEMBER(1, "traceId"), trace_id_bytes(&context->trace_id));
    encode_id(to, MEMBER(2, "spanId"), id_bytes(&context->span_id));
    encode_end(to, link);
    encode_list_end(to);
}

static void encode_status(struct encoder to, const struct record *failure)
{
    char room[CAP_ATTRIBUTE];
    struct str message = failure ? record_strings(failure).text : STR("");
    size_t status = encode_message(to, MEMBER(15, "status"));
    encode_enum(to, MEMBER(3, "code"), failure ? STATUS_ERROR : STATUS_OK);
    if (message.len)
        encode_text(to, MEMBER(2, "message"), text_capped(message, CAP_ATTRIBUTE, room));
    encode_end(to, status);
}

static void traces_encode(void *sink, struct buf *out, const struct unit *unit)
{
    const struct otlp *otlp = sink;
    const struct record *record = unit->record;
    struct attribute_list list;
    const struct record *failure = list_attributes(otlp, unit, &list);
    bool is_genai = otlp->trace_style == STYLE_GENAI;
    if (is_genai && failure)
        add_error_type(&list);
    assert(list.n <= ARRAY_LEN(list.attributes));
    bool is_client =
        record->type == RECORD_RESPONSE || (record->type == RECORD_SUBAGENT && !is_genai);
    const struct trace_context *caller = &record->session->caller;
    uint64_t parent_id =
        !unit->parent_id && is_in_callers_trace(record) ? caller->span_id : unit->parent_id;
    char room[SPAN_NAME_ROOM];

    struct encoder to = otlp_encoder(otlp, out);
    size_t span = encode_element(to, SPANS);
    encode_id(to, MEMBER(1, "traceId"), record_trace_id(record));
    encode_id(to, MEMBER(2, "spanId"), id_bytes(&record->id));
    if (parent_id)
        encode_id(to, MEMBER(4, "parentSpanId"), id_bytes(&parent_id));
    encode_text(to, MEMBER(5, "name"), span_name(unit, otlp->trace_style, room));
    encode_enum(to, MEMBER(6, "kind"), is_client ? KIND_CLIENT : KIND_INTERNAL);
    encode_time(to, MEMBER(7, "startTimeUnixNano"), record->span_start);
    encode_time(to, MEMBER(8, "endTimeUnixNano"), unit->end);
    encode_attributes(to, MEMBER(9, "attributes"), list.attributes, list.n);
    if (caller->span_id && record_is_turn(record) && !is_genai)
        encode_link(to, caller);
    if (failure || !is_genai)
        encode_status(to, failure);
    encode_end(to, span);
}

const struct sink_type sink_traces = {
    .name = "traces",
    .keys = &(const struct key_spec){.name = "traces", .type = TYPE_BOOLEAN},
    .n_keys = 1,
    .otlp_infix = "TRACES_",
    .stage = &stage_spans,
    .open = traces_open,
    .start = otlp_start,
    .encode = traces_encode,
    .finish = otlp_finish,
    .deliver = otlp_deliver,
    .interrupt = otlp_interrupt,
    .close = otlp_close,
};
