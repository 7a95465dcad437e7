/* One line of JSON for each item, in a local file. */
#include <stdio.h>
#include <stdlib.h>

#include "base/timestamp.h"
#include "sinks/file/rotating-file.h"
#include "sinks/record/fields.h"
#include "sinks/sink.h"

#define SCHEMA "harness.telemetry/v1"

struct events_file {
    struct rotating_file file;
    struct buf resource; /* the fields that end every line */
};

static void events_file_close(void *sink)
{
    struct events_file *events = sink;
    rotating_file_close(&events->file);
    buf_free(&events->resource);
    free(events);
}

/* The operator's own resource attributes stay out: a line is flat, and they could collide. */
static void put_resource(struct buf *out, const struct sink_setup *setup)
{
    for (size_t i = 0; i < setup->n_resource; i++) {
        struct str name = setup->resource[i].name;
        if (str_equal(name, STR("service.name")) || str_equal(name, STR("service.version")) ||
            str_equal(name, STR("host.name")))
            fields_put_pair(out, AS_FLAT, setup->resource[i]);
    }
}

static void *events_file_open(const struct sink_setup *setup, struct frame *frame)
{
    frame->separator = frame->tail = STR("\n");
    struct events_file *events = calloc(1, sizeof *events);
    if (!events)
        return NULL;
    put_resource(&events->resource, setup);
    if (rotating_file_init(&events->file, &setup->destination->file) && !events->resource.failed)
        return events;
    events_file_close(events);
    return NULL;
}

static void events_file_encode(void *sink, struct buf *out, const struct unit *unit)
{
    const struct events_file *events = sink;
    const struct record *record = unit->record;
    buf_put(out, STR("{\"schema\":\"" SCHEMA "\",\"time\":\""));
    timestamp_put(out, record->time);
    buf_put(out, STR("\",\"observed_time\":\""));
    timestamp_put(out, record->observed_at);
    buf_put(out, STR("\",\"severity\":\""));
    buf_put(out, record_severity(record).text);
    buf_put(out, STR("\",\"body\":\""));
    json_put_text(out, record_body(record));
    buf_put(out, STR("\",\"trace_id\":\""));
    buf_put(out, record_trace_id(record));
    buf_put(out, STR("\","));
    if (record_has_span(record))
        field_put_id(out, TEXT_FIELD(AS_FLAT, "span_id"), record->id);
    fields_put_flat(out, record);
    buf_put(out, buf_str(&events->resource));
    json_close(out, '}');
}

/* A write cannot be given a time limit, and is not repeated: the next batch tries afresh. */
static void events_file_deliver(void *sink, struct str payload, int64_t time_left,
                                struct attempt *attempt)
{
    (void)time_left;
    struct events_file *events = sink;
    struct file_failure failure = rotating_file_append(&events->file, payload);
    attempt->answered = !failure.step;
    if (failure.step) {
        char reason[96];
        attempt->result = RESULT_FAILED;
        snprintf(attempt->problem, sizeof attempt->problem, "%s: %s", failure.step,
                 strerror_r(failure.error, reason, sizeof reason));
        attempt->detail = str_from(events->file.path);
    }
}

const struct sink_type sink_events_file = {
    .name = "events_file",
    .open = events_file_open,
    .encode = events_file_encode,
    .deliver = events_file_deliver,
    .close = events_file_close,
};
