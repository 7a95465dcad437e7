/* What arrives: the fields, IDs and caps of records, spans and lines. */
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

#include "../rig.h"
#include "base/utf8.h"

#define TIMESTAMP "2026-01-01T01:00:07+01:00" /* the time of the item whose seq is 7 */

/* The attributes of full_tool_call(). `type` is the member of the AnyValue that holds it. */
static const struct {
    const char *key;
    const char *type;
    const char *value;
} tool_attributes[] = {
    {"harness.name", "/stringValue", "worker"},
    {"agent.adapter", "/stringValue", "claude-code"},
    {"agent.session.id", "/stringValue", "session-1"},
    {"agent.session.title", "/stringValue", "Fix the build"},
    {"agent.session.cwd", "/stringValue", "/srv/shop"},
    {"agent.model", "/stringValue", "model-1"},
    {"agent.item.kind", "/stringValue", "tool"},
    {"agent.item.seq", "/intValue", "7"},
    {"agent.tool.name", "/stringValue", "Bash"},
    {"agent.tool.action", "/stringValue", "exec"},
    {"agent.tool.is_error", "/boolValue", "true"},
    {"agent.result.bytes", "/intValue", "5000000000"},
    {"agent.outside_count", "/intValue", "2"},
};

static ht_item full_tool_call(void)
{
    static const ht_str targets[] = {{"a.c", 3}, {"b.c", 3}};
    ht_item item = tool_item(7, "make test");
    item.flags = HT_ITEM_IS_ERROR;
    item.timestamp = ht_text(TIMESTAMP);
    item.session_title = ht_text("Fix the build");
    item.session_cwd = ht_text("/srv/shop");
    item.model = ht_text("model-1");
    item.targets = targets;
    item.n_targets = ARRAY_LEN(targets);
    item.result_bytes = 5000000000;
    item.outside_count = 2;
    return item;
}

static void expect_at(json_object *object, const char *pointer, const char *expected)
{
    expect_text(pointer + 1, json_text(object, pointer), expected);
}

static void expect_attribute(json_object *owner, const char *key, const char *expected)
{
    expect_text(key, attribute_text(owner, key), expected);
}

static void expect_time(json_object *object, const char *pointer, int64_t time)
{
    expect_at(object, pointer, textf("%" PRId64, time));
}

static const char *host_name(void)
{
    char name[HOST_NAME_MAX + 1];
    MUST(gethostname(name, sizeof name) == 0);
    return textf("%s", name);
}

/* Returns the body of the first request. */
static json_object *expect_envelope(struct rig *rig, const char *path, const char *resource_at)
{
    const struct request *request = collector_request(rig->collector, 0);
    ck_assert_msg(request, "no request arrived");
    expect_text("the method", request->method, "POST");
    expect_text("the path", request->path, path);
    expect_text("Content-Type", textf("%.*s", STR_ARG(request_header(request, "Content-Type"))),
                "application/json");

    json_object *body = parse_json(buf_str(&request->body));
    expect_attribute(json_at(body, resource_at), "service.name", "harness");
    expect_attribute(json_at(body, resource_at), "service.version", HOST_VERSION);
    expect_attribute(json_at(body, resource_at), "host.name", host_name());
    return body;
}

static void log_fields(void)
{
    ht_item items[] = {full_tool_call(), mark_item(8, "error", "overloaded"),
                       mark_item(8, "a-later-type", NULL)};
    struct rig *rig = rig_export(LOGS EXPORT_ALL, items, ARRAY_LEN(items));
    expect_at(expect_envelope(rig, "/v1/logs", "/resourceLogs/0/resource"),
              "/resourceLogs/0/scopeLogs/0/scope/name", "github.com/stump-wtf/harness/telemetry");
    json_object *records = received_records(rig->collector);

    json_object *tool = unit_with_id(records, item_id_of(&items[0]));
    expect_time(tool, "/timeUnixNano", items[0].time);
    expect_time(tool, "/observedTimeUnixNano", items[0].observed_at);
    expect_at(tool, "/severityText", "WARN");
    expect_at(tool, "/severityNumber", "13");
    expect_at(tool, "/body/stringValue", "make test");
    for (size_t i = 0; i < ARRAY_LEN(tool_attributes); i++)
        expect_text(textf("%s%s", tool_attributes[i].key, tool_attributes[i].type),
                    json_text(attribute(tool, tool_attributes[i].key), tool_attributes[i].type),
                    tool_attributes[i].value);
    expect_at(attribute(tool, "agent.targets"), "/arrayValue/values/1/stringValue", "b.c");
    expect_attribute(tool, "agent.mark.type", JSON_ABSENT);

    json_object *error = unit_with_id(records, item_id_of(&items[1]));
    expect_at(error, "/severityText", "ERROR");
    expect_at(error, "/severityNumber", "17");
    expect_attribute(error, "agent.item.kind", "mark");
    expect_attribute(error, "agent.mark.type", "error");
    expect_attribute(error, "agent.tool.name", JSON_ABSENT);
    expect_attribute(error, "agent.model", JSON_ABSENT);

    json_object *other = unit_with_id(records, item_id_of(&items[2]));
    expect_at(other, "/severityText", "INFO");
    expect_at(other, "/severityNumber", "9");
    expect_at(other, "/body/stringValue", "a-later-type");
}

static void span_fields(void)
{
    ht_item items[] = {mark_item(6, "user-message", "Fix it"), full_tool_call(),
                       mark_item(8, "subagent", "reviewer"), mark_item(9, "compaction", NULL),
                       mark_item(9, "error", "overloaded")};
    items[1].end_time = items[1].time + 250 * MILLISECOND;
    struct rig *rig = rig_export(TRACES EXPORT_ALL, items, ARRAY_LEN(items));
    expect_envelope(rig, "/v1/traces", "/resourceSpans/0/resource");
    json_object *spans = received_spans(rig->collector);

    static const char *const names[] = {"Fix it", "make test", "subagent:reviewer",
                                        "context-compaction"};
    expect_count("spans, of which an error mark has none", json_count(spans), ARRAY_LEN(names));
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        json_object *span = unit_with_id(spans, item_id_of(&items[i]));
        expect_at(span, "/name", names[i]);
        expect_at(span, "/kind", i == 2 ? "3" : "1");
        expect_at(span, "/status/code", i == 1 ? "2" : "1");
        expect_at(span, "/parentSpanId", i == 0 ? JSON_ABSENT : item_id_of(&items[0]));
        expect_time(span, "/startTimeUnixNano", items[i].time);
        ck_assert_msg(json_object_get_int64(json_at(span, "/endTimeUnixNano")) >= items[i].time,
                      "the span \"%s\" ends before it starts", names[i]);
        expect_attribute(span, "harness.name", "worker");
        expect_attribute(span, "agent.session.id", "session-1");
    }
    json_object *tool = unit_with_id(spans, item_id_of(&items[1]));
    expect_time(tool, "/endTimeUnixNano", items[1].end_time);
    expect_attribute(tool, "agent.tool.name", "Bash");
    expect_attribute(tool, "agent.targets", "a.c,b.c");
}

static void line_fields(void)
{
    ht_item item = full_tool_call();
    item.time += 123456789;
    struct rig *rig = rig_export(EVERYTHING, &item, 1);
    json_object *line = json_nth(received_lines(rig->events_path), 0);
    expect_at(line, "/schema", "harness.telemetry/v1");
    expect_at(line, "/time", "2026-01-01T00:00:07.123456789Z");
    expect_at(line, "/severity", "WARN");
    expect_at(line, "/body", "make test");
    expect_at(line, "/service.name", "harness");
    expect_at(line, "/service.version", HOST_VERSION);
    expect_at(line, "/host.name", host_name());
    expect_at(line, "/agent.targets/1", "b.c");
    for (size_t i = 0; i < ARRAY_LEN(tool_attributes); i++)
        expect_at(line, textf("/%s", tool_attributes[i].key), tool_attributes[i].value);
    ck_assert_msg(!json_object_object_get_ex(line, "agent.mark.type", NULL),
                  "a tool call's line has agent.mark.type");

    struct stat file;
    MUST(stat(rig->events_path, &file) == 0);
    expect_text("the file's mode", textf("%04o", file.st_mode & 07777), "0600");
}

static void ids(void)
{
    ht_item items[] = {
        full_tool_call(), tool_item(1234567, "ls"), mark_item(7, "user-message", "Go"),
        tool_item(0, textf("%5000s", "hashed whole")), mark_item(7, "error", "quota")};
    items[1].session_key = ht_text("crush:another session");
    items[1].timestamp = ht_text("not a time");
    items[2].timestamp = ht_text(TIMESTAMP);
    struct rig *rig = rig_export(EVERYTHING, items, ARRAY_LEN(items));

    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        const char *id = item_id_of(&items[i]);
        const char *trace_id = trace_id_of(&items[i]);
        bool has_span = i < ARRAY_LEN(items) - 1;
        json_object *record = unit_with_id(received_records(rig->collector), id);
        expect_at(record, "/traceId", trace_id);
        expect_at(record, "/spanId", has_span ? id : JSON_ABSENT);
        json_object *line = unit_with_id(received_lines(rig->events_path), id);
        expect_at(line, "/trace_id", trace_id);
        expect_at(line, "/span_id", has_span ? id : JSON_ABSENT);
        if (has_span) {
            json_object *span = unit_with_id(received_spans(rig->collector), id);
            expect_at(span, "/traceId", trace_id);
            expect_at(span, "/spanId", id);
        }
    }
}

static void unknown_times(void)
{
    ht_item items[] = {tool_item(7, "has text"), tool_item(8, "was observed"),
                       tool_item(9, "neither")};
    items[0].timestamp = ht_text(TIMESTAMP);
    items[0].time = items[1].time = items[2].time = items[2].observed_at = 0;
    struct rig *rig = rig_export(LOGS EXPORT_ALL, items, ARRAY_LEN(items));

    json_object *records = received_records(rig->collector);
    expect_time(unit_with_id(records, item_id_of(&items[0])), "/timeUnixNano",
                ITEM_EPOCH + 7 * SECOND);
    expect_time(unit_with_id(records, item_id_of(&items[1])), "/timeUnixNano",
                items[1].observed_at);
    json_object *neither = unit_with_id(records, item_id_of(&items[2]));
    int64_t taken_at = json_object_get_int64(json_at(neither, "/observedTimeUnixNano"));
    ck_assert_msg(taken_at > clock_wall() - HOUR, "an item with no time did not get the present");
    expect_time(neither, "/timeUnixNano", taken_at);
}

static void resumed_session(void)
{
    ht_item items[] = {mark_item(0, "user-message", "Fix it"), tool_item(0, "ls")};
    struct rig *rig = rig_export(TRACES EXPORT_ALL, items, ARRAY_LEN(items));
    ht_item later = tool_item(1, "make");
    host_send(rig->host, items[1]);
    host_send(rig->host, later);
    host_drain(rig->host);

    json_object *spans = received_spans(rig->collector);
    expect_count("spans, when one of four items was a repeat", json_count(spans), 3);
    expect_at(unit_with_id(spans, item_id_of(&later)), "/parentSpanId", item_id_of(&items[0]));
}

static void expect_capped(const char *what, const char *text, size_t cap)
{
    size_t len = strlen(text);
    ck_assert_msg(len <= cap && len + 8 > cap && str_ends_with(str_from(text), STR(UTF8_ELLIPSIS)),
                  "%s has %zu bytes; it should fill %zu and end in an ellipsis", what, len, cap);
}

static void caps(void)
{
    /* Three-byte characters, so that most cuts would split one, and past what an item keeps. */
    static char euros[3 * HT_MAX_STRING];
    for (size_t i = 0; i < sizeof euros; i++)
        euros[i] = "\u20ac"[i % 3];
    ht_str targets[HT_MAX_TARGETS + 8];
    for (size_t i = 0; i < ARRAY_LEN(targets); i++)
        targets[i] = (ht_str){euros, 900};
    ht_item item = tool_item(0, NULL);
    item.text = item.session_title = (ht_str){euros, sizeof euros};
    item.targets = targets;
    item.n_targets = ARRAY_LEN(targets);
    struct rig *rig = rig_export(EVERYTHING, &item, 1);

    json_object *record = json_nth(received_records(rig->collector), 0);
    json_object *kept = json_at(attribute(record, "agent.targets"), "/arrayValue/values");
    expect_capped("a record's body", json_text(record, "/body/stringValue"), 4096);
    expect_capped("the title", attribute_text(record, "agent.session.title"), 1024);
    expect_capped("a target", json_text(kept, "/0/stringValue"), 512);
    expect_count("targets", json_count(kept), HT_MAX_TARGETS);
    expect_capped("a span's name", json_text(received_spans(rig->collector), "/0/name"), 256);
    expect_capped("a line's body", json_text(received_lines(rig->events_path), "/0/body"), 4096);
}

static void expect_bytes(const char *what, json_object *string, struct str expected)
{
    struct str text = {json_object_get_string(string), json_object_get_string_len(string)};
    ck_assert_msg(str_equal(text, expected), "%s did not arrive as it was offered", what);
}

static void any_bytes(void)
{
    struct str awkward = STR("a \"quote\", \\, \n\r\t\x1b, \0 and \u00e9\U0001F600 \"}]}");
    ht_item items[] = {tool_item(0, NULL),
                       tool_item(1, "bad \xff\xc0\xaf \xed\xa0\x80 end \xe2\x82")};
    items[0].text = (ht_str){awkward.data, awkward.len};
    items[1].session_cwd = items[1].name = items[1].text;
    struct rig *rig = rig_export(EVERYTHING, items, ARRAY_LEN(items));
    rig_expect_delivered(rig, ARRAY_LEN(items));

    const char *id = item_id_of(&items[0]);
    json_object *record = unit_with_id(received_records(rig->collector), id);
    json_object *line = unit_with_id(received_lines(rig->events_path), id);
    expect_bytes("a record's body", json_at(record, "/body/stringValue"), awkward);
    expect_bytes("a line's body", json_at(line, "/body"), awkward);
}

const struct test_case field_cases[] = {
    {"log-fields", log_fields, "a log record has the resource, severity, body and attributes"},
    {"span-fields", span_fields, "a span has its name, kind, status, times and parent turn"},
    {"line-fields", line_fields, "a line has the same fields, in a file of mode 0600"},
    {"ids", ids, "trace and item IDs follow the formula, and agree across the signals"},
    {"unknown-times", unknown_times,
     "a missing time is the timestamp's, else the observer's, else now"},
    {"resumed-session", resumed_session, "a span is sent once, and a later one keeps its parent"},
    {"caps", caps, "long text is cut between characters, and still exported"},
    {"any-bytes", any_bytes, "quotes, NUL and invalid UTF-8 still make valid JSON"},
    {0},
};
