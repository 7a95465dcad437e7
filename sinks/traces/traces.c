/* One OTLP trace for each session. sessions.c says when spans go, and timeline.c where they
 * belong; this is how one is written. Its attributes are in order of their keys. */
#include "base/utf8.h"
#include "sinks/otlp/otlp.h"
#include "sinks/record/fields.h"
#include "sinks/traces/sessions.h"

enum {
    TURN_NAME_CHARACTERS = 128
};

static void *traces_open(const struct sink_setup *setup, struct frame *frame)
{
    static const struct otlp_names names = {
        .resources = "resourceSpans",
        .scopes = "scopeSpans",
        .units = "spans",
        .rejected = "rejectedSpans",
    };
    return otlp_open(setup, &names, frame);
}

/* `is_cut` says that the text already lacks its end. */
static void put_capped(struct buf *out, struct str text, size_t cap, bool is_cut)
{
    const struct str ellipsis = STR(UTF8_ELLIPSIS);
    is_cut |= text.len > cap;
    json_put_text(out, is_cut ? utf8_head(text, cap - ellipsis.len) : text);
    if (is_cut)
        buf_put(out, ellipsis);
}

static void put_capped_attribute(struct buf *out, struct field field, struct str text)
{
    buf_put(out, field.before);
    put_capped(out, text, CAP_ATTRIBUTE, false);
    buf_put(out, field.after);
}

static void put_name(struct buf *out, const struct record *record, struct record_strings strings)
{
    const struct str subagent = STR("subagent:");
    struct str name = strings.text.len ? strings.text : strings.name;
    if (record->type == RECORD_COMPACTION) {
        buf_put(out, STR("context-compaction"));
    } else if (record->type == RECORD_SUBAGENT) {
        buf_put(out, subagent);
        put_capped(out, strings.text, CAP_SPAN_NAME - subagent.len, false);
    } else if (record->type == RECORD_TURN &&
               utf8_first(name, TURN_NAME_CHARACTERS).len < name.len) {
        put_capped(out, utf8_first(name, TURN_NAME_CHARACTERS - 1), CAP_SPAN_NAME, true);
    } else {
        put_capped(out, name.len ? name : STR("tool"), CAP_SPAN_NAME, false);
    }
}

static void put_joined_targets(struct buf *out, const char *cursor, size_t n_targets)
{
    char joined[CAP_ATTRIBUTE + 1 + CAP_TARGET];
    size_t len = 0;
    for (size_t i = 0; i < n_targets && len <= CAP_ATTRIBUTE; i++) {
        struct str target = record_next_string(&cursor);
        if (i)
            joined[len++] = ',';
        memcpy(joined + len, target.data, target.len);
        len += target.len;
    }
    put_capped_attribute(out, TEXT_FIELD(AS_OTLP, "agent.targets"), (struct str){joined, len});
}

static void put_attributes(struct buf *out, const struct record *record,
                           struct record_strings strings, const struct session_fields *session)
{
    field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.adapter"), session->adapter);
    if (record->type == RECORD_COMPACTION || record->type == RECORD_SUBAGENT)
        field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.event.type"), strings.name);
    field_put_id(out, TEXT_FIELD(AS_OTLP, "agent.item.id"), record->id);
    if (record->outside_count > 0)
        field_put_int(out, INT_FIELD(AS_OTLP, "agent.outside_count"), record->outside_count);
    if (record->type == RECORD_TOOL)
        field_put_int(out, INT_FIELD(AS_OTLP, "agent.result.bytes"), record->result_bytes);
    if (record->type == RECORD_TURN)
        field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.session.harness"), session->adapter);
    field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.session.id"), session->id);
    if (record->type == RECORD_SUBAGENT)
        put_capped_attribute(out, TEXT_FIELD(AS_OTLP, "agent.subagent.name"), strings.text);
    if (record->n_targets)
        put_joined_targets(out, strings.targets, record->n_targets);
    if (record->type == RECORD_TOOL) {
        field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.tool.action"), strings.action);
        field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.tool.name"), strings.name);
    }
    if (record->type == RECORD_TURN)
        field_put_text(out, TEXT_FIELD(AS_OTLP, "agent.turn.type"), strings.name);
    field_put_text(out, TEXT_FIELD(AS_OTLP, "harness.name"), session->harness);
}

static void put_status(struct buf *out, const struct record *record, struct str summary)
{
    buf_put(out, record->is_error ? STR("{\"code\":2") : STR("{\"code\":1"));
    if (record->is_error && summary.len) {
        buf_put(out, STR(",\"message\":\""));
        put_capped(out, summary, CAP_ATTRIBUTE, false);
        buf_put(out, STR("\""));
    }
    buf_put(out, STR("}"));
}

static void traces_encode(void *sink, struct buf *out, const struct unit *unit)
{
    (void)sink;
    const struct record *record = unit->record;
    struct record_strings strings = record_strings(record);
    buf_put(out, STR("{\"traceId\":\""));
    buf_put(out, record_trace_id(record));
    buf_put(out, STR("\",\"spanId\":\""));
    put_id(out, record->id);
    if (unit->parent_id) {
        buf_put(out, STR("\",\"parentSpanId\":\""));
        put_id(out, unit->parent_id);
    }
    buf_put(out, STR("\",\"name\":\""));
    put_name(out, record, strings);
    /* A subagent is a client span, and the rest are internal. */
    buf_put(out, record->type == RECORD_SUBAGENT ? STR("\",\"kind\":3") : STR("\",\"kind\":1"));
    buf_put(out, STR(",\"startTimeUnixNano\":\""));
    buf_put_int(out, record->span_start);
    buf_put(out, STR("\",\"endTimeUnixNano\":\""));
    buf_put_int(out, unit->end);
    buf_put(out, STR("\",\"attributes\":["));
    put_attributes(out, record, strings, unit->session ? unit->session : record->session);
    json_close(out, ']');
    buf_put(out, STR(",\"status\":"));
    put_status(out, record, strings.text);
    buf_put(out, STR("}"));
}

const struct sink_type sink_traces = {
    .name = "traces",
    .stage = &stage_sessions,
    .open = traces_open,
    .encode = traces_encode,
    .deliver = otlp_deliver,
    .interrupt = otlp_interrupt,
    .close = otlp_close,
};
