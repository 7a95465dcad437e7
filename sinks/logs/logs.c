/* One OTLP log record for each item. */
#include "sinks/otlp/otlp.h"
#include "sinks/record/fields.h"

static void *logs_open(const struct sink_setup *setup, struct frame *frame)
{
    static const struct otlp_names names = {
        .resources = "resourceLogs",
        .scopes = "scopeLogs",
        .units = "logRecords",
        .rejected = "rejectedLogRecords",
    };
    return otlp_open(setup, &names, frame);
}

static void logs_encode(void *sink, struct buf *out, const struct unit *unit)
{
    (void)sink;
    const struct record *record = unit->record;
    struct severity severity = record_severity(record);
    buf_put(out, STR("{\"timeUnixNano\":\""));
    buf_put_int(out, record->time);
    buf_put(out, STR("\",\"observedTimeUnixNano\":\""));
    buf_put_int(out, record->observed_at);
    buf_put(out, STR("\",\"severityNumber\":"));
    buf_put(out, severity.number);
    buf_put(out, STR(",\"severityText\":\""));
    buf_put(out, severity.text);
    buf_put(out, STR("\",\"body\":{\"stringValue\":\""));
    json_put_text(out, record_body(record));
    buf_put(out, STR("\"},\"traceId\":\""));
    buf_put(out, record_trace_id(record));
    if (record_has_span(record)) {
        buf_put(out, STR("\",\"spanId\":\""));
        put_id(out, record->id);
    }
    buf_put(out, STR("\",\"attributes\":["));
    fields_put_otlp(out, record);
    json_close(out, ']');
    buf_put(out, STR("}"));
}

const struct sink_type sink_logs = {
    .name = "logs",
    .open = logs_open,
    .encode = logs_encode,
    .deliver = otlp_deliver,
    .interrupt = otlp_interrupt,
    .close = otlp_close,
};
