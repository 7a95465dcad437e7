/* One OTLP log record for each item. */
#include "sinks/otlp/otlp.h"

#define LOG_RECORDS MEMBER(2, "logRecords")

static void *logs_open(const struct sink_setup *setup)
{
    struct otlp_names names = {
        .resources = MEMBER(1, "resourceLogs"),
        .scopes = MEMBER(2, "scopeLogs"),
        .units = LOG_RECORDS,
        .rejected = "rejectedLogRecords",
    };
    return otlp_open(setup, names, ON_RECORDS);
}

static void logs_encode(void *sink, struct buf *out, const struct unit *unit)
{
    const struct otlp *otlp = sink;
    const struct record *record = unit->record;
    struct severity severity = record_severity(record);
    struct attribute_list list;
    fields_list(&otlp->fields, record, record->session, &list);

    struct encoder to = otlp_encoder(otlp, out);
    size_t log_record = encode_element(to, LOG_RECORDS);
    encode_time(to, MEMBER(1, "timeUnixNano"), record->time);
    encode_time(to, MEMBER(11, "observedTimeUnixNano"), record->observed_at);
    encode_enum(to, MEMBER(2, "severityNumber"), severity.number);
    encode_text(to, MEMBER(3, "severityText"), severity.text);
    size_t body = encode_message(to, MEMBER(5, "body"));
    encode_text(to, MEMBER(1, "stringValue"), record_body(record));
    encode_end(to, body);
    encode_id(to, MEMBER(9, "traceId"), record_trace_id(record));
    if (record_has_span(record))
        encode_id(to, MEMBER(10, "spanId"), id_bytes(&record->id));
    encode_attributes(to, MEMBER(6, "attributes"), list.attributes, list.n);
    encode_end(to, log_record);
}

const struct sink_type sink_logs = {
    .name = "logs",
    .keys = &(const struct key_spec){.name = "logs", .type = TYPE_BOOLEAN},
    .n_keys = 1,
    .otlp_infix = "LOGS_",
    .open = logs_open,
    .start = otlp_start,
    .encode = logs_encode,
    .finish = otlp_finish,
    .deliver = otlp_deliver,
    .interrupt = otlp_interrupt,
    .close = otlp_close,
};
