/* One line of JSON for each item, in a local file. */
#include <stdlib.h>

#include "base/timestamp.h"
#include "sinks/file/rotating-file.h"
#include "sinks/record/fields.h"
#include "sinks/record/json-writer.h"
#include "sinks/sink.h"

#define SCHEMA "harness.telemetry/v1"

enum {
    PATH,
    MAX_MB,
    KEEP,
};

static const struct key_spec keys[] = {
    [PATH] = {"events_file", TYPE_PATH, .label = "path"},
    [MAX_MB] = {"events_file_max_mb", TYPE_COUNT, .fallback = 100, .ceiling = 10240},
    [KEEP] = {"events_file_keep", TYPE_COUNT, .fallback = 5, .ceiling = 100},
};

struct events_file {
    struct rotating_file file;
    struct field_set fields;
    struct buf resource; /* the fields that end every line */
};

static const char *events_file_check(const struct key_value *values)
{
    return rotating_file_check(values[PATH].text);
}

static void events_file_close(void *sink)
{
    struct events_file *events = sink;
    rotating_file_close(&events->file);
    buf_free(&events->resource);
    free(events);
}

static void *events_file_open(const struct sink_setup *setup)
{
    struct events_file *events = calloc(1, sizeof *events);
    if (!events)
        return NULL;
    field_set_init(&events->fields, ON_RECORDS);
    /* The operator's own resource attributes stay out: a line is flat, and they could collide. */
    json_put_members(&events->resource, setup->resource, N_BUILT_IN_RESOURCE);
    const struct key_value *values = setup->destination->values;
    events->file = (struct rotating_file){
        .path = strdup(values[PATH].text),
        .max_bytes = values[MAX_MB].number << 20,
        .keep = (int)values[KEEP].number,
        .syncs_each_append = setup->is_durable,
    };
    if (events->file.path && !events->resource.failed)
        return events;
    events_file_close(events);
    return NULL;
}

static void put_id(struct buf *out, struct str key, struct str id)
{
    buf_put(out, key);
    buf_put_hex(out, (const uint8_t *)id.data, id.len);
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
    put_id(out, STR("\",\"trace_id\":\""), record_trace_id(record));
    if (record_has_span(record))
        put_id(out, STR("\",\"span_id\":\""), id_bytes(&record->id));
    buf_put(out, STR("\","));

    struct attribute_list list;
    fields_list(&events->fields, record, record->session, &list);
    json_put_members(out, list.attributes, list.n);
    buf_put(out, buf_str(&events->resource));
    json_close(out, '}');
    buf_put_char(out, '\n');
}

/* A write cannot be given a time limit. */
static void events_file_deliver(void *sink, struct str payload, int64_t time_left,
                                struct attempt *attempt)
{
    (void)time_left;
    struct events_file *events = sink;
    struct file_failure failure = rotating_file_append(&events->file, payload);
    attempt->answered = !failure.step;
    if (failure.step) {
        char reason[96];
        attempt_set(attempt, RESULT_MENDABLE, "%s: %s", failure.step,
                    strerror_r(failure.error, reason, sizeof reason));
        attempt->detail = str_from(events->file.path);
    }
}

const struct sink_type sink_events_file = {
    .name = "events_file",
    .keys = keys,
    .n_keys = ARRAY_LEN(keys),
    .check = events_file_check,
    .open = events_file_open,
    .encode = events_file_encode,
    .deliver = events_file_deliver,
    .close = events_file_close,
};
