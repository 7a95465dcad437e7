/* Real items and reference spans, from the shared data. */
#include <stdlib.h>

#include "base/utf8.h"
#include "rig.h"
#include "shim/sources/input.h"

enum {
    SKIPPED = 77
};

static const char *shared;

static bool send_item(void *host, struct item *read)
{
    ht_item *item = &read->abi;
    host_send(host, *item);
    return true;
}

static void fail_on_error(void *host, const char *path, uint64_t line, const char *message)
{
    (void)host;
    ck_abort_msg("%s:%llu: %s", path, (unsigned long long)line, message);
}

static struct rig export_all(const char *path)
{
    struct rig rig = rig_new("");
    rig.host->args.flags = HT_INIT_LOSSLESS;
    host_start(rig.host);
    struct workspace workspace = {};
    input_read_all(&workspace, &(struct output){rig.host, send_item, fail_on_error, nullptr}, path);
    workspace_free(&workspace);
    host_stop(rig.host);
    return rig;
}

static const char *text_or_empty(json_object *object, const char *pointer)
{
    return json_at(object, pointer) ? json_text(object, pointer) : "";
}

/* By the manual's formula, from the input's own line. A masked text is taken from the body. */
static const char *expected_id(const char *trace_id, json_object *input, const char *body)
{
    json_object *tool = json_at(input, "/event");
    json_object *item = tool ? tool : json_at(input, "/mark");
    const char *text = text_or_empty(item, tool ? "/summary" : "/note");
    const char *timestamp = text_or_empty(item, "/ts");
    if (strstr(body, "[REDACTED]"))
        text = body;
    struct buf identity = {0};
    buf_printf(&identity, "harness-item:%s:%s:%s:%s%c%s%c%s", trace_id, tool ? "tool" : "mark",
               json_text(item, "/seq"), text_or_empty(item, tool ? "/tool" : "/type"), 0,
               tool ? text : timestamp, 0, tool ? timestamp : text);
    const char *id = hash_of(buf_str(&identity), 8);
    buf_free(&identity);
    return id;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool has_the_records_fields(json_object *line, json_object *record)
{
    json_object *attributes = json_at(record, "/attributes");
    size_t n_others = 9 + (json_at(record, "/spanId") != NULL);
    bool same = (size_t)json_object_object_length(line) == json_count(attributes) + n_others &&
                same_text(json_text(line, "/body"), json_text(record, "/body/stringValue")) &&
                same_text(json_text(line, "/severity"), json_text(record, "/severityText")) &&
                same_text(json_text(line, "/trace_id"), json_text(record, "/traceId")) &&
                same_text(json_text(line, "/span_id"), json_text(record, "/spanId"));
    for (size_t i = 0; i < json_count(attributes); i++) {
        const char *key = json_text(json_nth(attributes, i), "/key");
        json_object *value = json_object_object_get(line, key);
        json_object *list = json_at(attribute(record, key), "/arrayValue/values");
        same &=
            list ? json_count(list) == json_count(value)
                 : value && same_text(json_object_get_string(value), attribute_text(record, key));
        for (size_t j = 0; same && list && j < json_count(list); j++)
            same =
                json_object_equal(json_nth(value, j), json_at(json_nth(list, j), "/stringValue"));
    }
    return same;
}

/* Takes each span's ID out of the set, which must then be empty. */
static void assert_each_span_once(json_object *ids, json_object *spans)
{
    ck_assert_uint_eq(json_count(spans), (size_t)json_object_object_length(ids));
    for (size_t i = 0; i < json_count(spans); i++)
        json_object_object_del(ids, json_text(json_nth(spans, i), "/spanId"));
    ck_assert_int_eq(json_object_object_length(ids), 0);
}

START_TEST(the_corpus_arrives_whole_on_all_three_signals)
{
    const char *path = textf("%s/corpus/items.jsonl", shared);
    struct rig rig = export_all(path);
    json_object *inputs = received_lines(path), *lines = rig_lines(rig);
    json_object *records = received_records(rig.collector);
    ck_assert_uint_eq(json_count(records), 10555);
    ck_assert_uint_eq(json_count(lines), 10555);

    json_object *span_ids = json_object_new_object();
    const char *trace_id = "";
    for (size_t i = 0, n_items = 0; i < json_count(inputs); i++) {
        json_object *input = json_nth(inputs, i);
        if (json_at(input, "/session")) {
            trace_id = hash_of(str_from(textf("trace:%s", json_text(input, "/session/key"))), 16);
            continue;
        }
        json_object *record = json_nth(records, n_items), *line = json_nth(lines, n_items++);
        const char *id = expected_id(trace_id, input, json_text(line, "/body"));
        ck_assert_msg(same_text(json_text(record, "/traceId"), trace_id) &&
                          same_text(attribute_text(record, "agent.item.id"), id) &&
                          has_the_records_fields(line, record),
                      "%s:%zu: expected the ID %s in %s", path, i + 1, id, json_text(line, ""));
        if (json_at(input, "/event") ||
            strstr("user-message compaction subagent", json_text(input, "/mark/type")))
            json_object_object_add(span_ids, id, NULL);
    }
    assert_each_span_once(span_ids, received_spans(rig.collector));
    json_object_put(span_ids);
    rig_free(rig);
}
END_TEST

/* The reference joins every path whole. We join the entries that the item's line has. */
static const char *corrected_targets(json_object *lines, const char *id)
{
    size_t index = 0;
    while (!same_text(json_text(json_nth(lines, index), "/agent.item.id"), id))
        index++;
    json_object *targets = json_at(json_nth(lines, index), "/agent.targets");
    const char *joined = json_text(targets, "/0");
    for (size_t i = 1; i < json_count(targets); i++)
        joined = textf("%s,%s", joined, json_object_get_string(json_nth(targets, i)));
    if (strlen(joined) <= 1024)
        return joined;
    return textf("%.*s" UTF8_ELLIPSIS, STR_ARG(utf8_head(str_from(joined), 1021)));
}

static void assert_attributes(json_object *span, json_object *expected, json_object *lines)
{
    size_t index = 0;
    json_object_object_foreach(json_at(expected, "/attributes"), key, value)
    {
        const char *text = json_object_get_string(value);
        if (same_text(key, "agent.targets") && strlen(text) > 100)
            text = corrected_targets(lines, json_text(span, "/spanId"));
        json_object *pair = json_nth(json_at(span, "/attributes"), index++);
        bool is_int = json_object_is_type(value, json_type_int);
        ck_assert_str_eq(json_text(pair, "/key"), key);
        ck_assert_str_eq(json_text(pair, is_int ? "/value/intValue" : "/value/stringValue"), text);
    }
    ck_assert_uint_eq(json_count(json_at(span, "/attributes")), index);
}

START_TEST(the_reference_spans_match_but_for_the_corrections)
{
    struct rig rig = export_all(textf("%s/reference/spans.input.jsonl", shared));
    json_object *all_expected = received_lines(textf("%s/reference/spans.expected.jsonl", shared));
    json_object *spans = received_spans(rig.collector), *lines = rig_lines(rig);
    ck_assert_uint_eq(json_count(spans), json_count(all_expected));
    for (size_t i = 0; i < json_count(spans); i++) {
        json_object *span = json_nth(spans, i), *expected = json_nth(all_expected, i);
        static const char *const same[] = {"/traceId", "/spanId", "/parentSpanId", "/kind",
                                           "/status"};
        for (size_t j = 0; j < ARRAY_LEN(same); j++)
            ck_assert_str_eq(json_text(span, same[j]), json_text(expected, same[j]));

        const char *start = json_text(expected, "/start"), *end = json_text(expected, "/end");
        ck_assert_str_eq(json_text(span, "/startTimeUnixNano"), start);
        ck_assert_str_eq(json_text(span, "/endTimeUnixNano"), strcmp(end, start) < 0 ? start : end);

        const char *name = json_text(expected, "/name");
        const char *tool = text_or_empty(expected, "/attributes/agent.tool.name");
        ck_assert_str_eq(json_text(span, "/name"), *name ? name : *tool ? tool : "user-message");
        assert_attributes(span, expected, lines);
    }
    rig_free(rig);
}
END_TEST

int main(int argc, char **argv)
{
    shared = argv[argc - 1];
    if (access(textf("%s/corpus/items.jsonl", shared), R_OK) != 0) {
        printf("skipped: there is no shared data at %s\n", shared);
        return SKIPPED;
    }
    return RUN_TESTS("reference", the_corpus_arrives_whole_on_all_three_signals,
                     the_reference_spans_match_but_for_the_corrections);
}
