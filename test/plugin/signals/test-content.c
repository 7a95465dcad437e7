/* What records, spans and lines hold when items are odd. Ordinary ones are the conformance
 * suite's. */
#include "base/utf8.h"
#include "rig.h"

struct arrived {
    json_object *record, *line, *span;
};

static struct arrived send_one(const char *settings, ht_item item)
{
    struct rig rig = rig_start(settings);
    host_send(rig.host, item);
    host_stop(rig.host);
    struct arrived arrived = {
        json_nth(received_records(rig.collector), 0),
        json_nth(rig_lines(rig), 0),
        json_at(received_spans(rig.collector), "/0"),
    };
    rig_free(rig);
    return arrived;
}

static const char *repeated(const char *piece, size_t n_times)
{
    struct buf text = {0};
    while (n_times--)
        buf_put(&text, str_from(piece));
    const char *result = textf("%s", buf_cstr(&text));
    buf_free(&text);
    return result;
}

static const char *cut(const char *piece, size_t n_times)
{
    return textf("%s" UTF8_ELLIPSIS, repeated(piece, n_times));
}

START_TEST(each_string_has_its_cap)
{
    ht_item item = tool_item(0, repeated("€", 100000));
    item.flags = HT_ITEM_IS_ERROR;
    item.session_cwd = ht_text(repeated("d", 1025));
    item.model = ht_text(repeated("m", 1024));
    ht_str targets[40];
    for (size_t i = 0; i < ARRAY_LEN(targets); i++)
        targets[i] = ht_text(repeated("t", 513));
    item.targets = targets;
    item.n_targets = ARRAY_LEN(targets);

    struct arrived got = send_one("", item);
    ck_assert_str_eq(json_text(got.record, "/body/stringValue"), cut("€", 1364));
    ck_assert_str_eq(json_text(got.line, "/body"), cut("€", 1364));
    ck_assert_str_eq(json_text(got.line, "/agent.session.cwd"), cut("d", 1021));
    ck_assert_str_eq(json_text(got.line, "/agent.model"), repeated("m", 1024));
    ck_assert_uint_eq(json_count(json_at(got.line, "/agent.targets")), 32);
    ck_assert_str_eq(json_text(got.line, "/agent.targets/31"), cut("t", 509));
    ck_assert_str_eq(json_text(got.span, "/name"), cut("€", 84));
    ck_assert_str_eq(json_text(got.span, "/status/message"), cut("€", 340));
    ck_assert_str_eq(attribute_text(got.span, "agent.targets"),
                     textf("%s,%s", cut("t", 509), cut("t", 508)));
}
END_TEST

START_TEST(a_turn_is_named_by_its_first_characters)
{
    const char *const cases[][2] = {
        {repeated("a", 128), repeated("a", 128)},
        {repeated("a", 129), cut("a", 127)},
        {repeated("é", 128), repeated("é", 128)},
        {repeated("é", 129), cut("é", 126)},
        {"", "user-message"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        json_object *span = send_one("", mark_item(0, "user-message", cases[i][0])).span;
        ck_assert_str_eq(json_text(span, "/name"), cases[i][1]);
    }
}
END_TEST

START_TEST(marks_have_their_own_spans_or_none)
{
    json_object *span = send_one("", mark_item(0, "subagent", repeated("s", 2000))).span;
    ck_assert_str_eq(json_text(span, "/name"), textf("subagent:%s", cut("s", 244)));
    ck_assert_str_eq(json_text(span, "/kind"), "3");
    ck_assert_str_eq(attribute_text(span, "agent.subagent.name"), cut("s", 1021));

    span = send_one("", mark_item(0, "compaction", "unused")).span;
    ck_assert_str_eq(json_text(span, "/name"), "context-compaction");
    ck_assert_str_eq(attribute_text(span, "agent.event.type"), "compaction");

    struct arrived got = send_one("", mark_item(0, "turn-end", ""));
    ck_assert_ptr_null(got.span);
    ck_assert_str_eq(json_text(got.line, "/body"), "turn-end");
    ck_assert_str_eq(json_text(got.line, "/span_id"), JSON_ABSENT);
}
END_TEST

START_TEST(any_bytes_arrive_as_text)
{
    ht_item item = tool_item(0, "");
    item.seq = INT64_MIN;
    item.text = (ht_str){"a\0b\xff\"\n", 6};
    struct arrived got = send_one("", item);
    json_object *bodies[] = {json_at(got.record, "/body/stringValue"), json_at(got.line, "/body"),
                             json_at(got.span, "/name")};
    for (size_t i = 0; i < ARRAY_LEN(bodies); i++) {
        ck_assert_int_eq(json_object_get_string_len(bodies[i]), 8);
        ck_assert_mem_eq(json_object_get_string(bodies[i]), "a\0b\ufffd\"\n", 8);
    }
    ck_assert_str_eq(attribute_text(got.record, "agent.item.seq"), "-9223372036854775808");
}
END_TEST

START_TEST(an_item_with_only_what_it_needs_is_still_valid)
{
    struct arrived got = send_one("", (ht_item){.size = sizeof(ht_item),
                                                .kind = HT_ITEM_TOOL,
                                                .harness = ht_text("worker"),
                                                .session_key = ht_text("key")});
    ck_assert_str_eq(json_text(got.span, "/name"), "tool");
    ck_assert_str_eq(json_text(got.line, "/agent.tool.action"), "other");
    ck_assert_str_eq(json_text(got.line, "/time"), json_text(got.line, "/observed_time"));
    ck_assert_int_gt(json_object_get_int64(json_at(got.record, "/timeUnixNano")), ITEM_EPOCH);
}
END_TEST

START_TEST(a_time_comes_from_the_best_source)
{
    static const struct {
        const char *timestamp;
        int64_t time;
        const char *logged, *started;
    } cases[] = {
        {"1970-01-01T00:00:03Z", 5, "5", "3000000000"},
        {"1970-01-01T00:00:03Z", 0, "3000000000", "3000000000"},
        {"yesterday", 5, "5", "5"},
        {"0001-01-01T00:00:00Z", -1, "7", "7"},
        {"9999-12-31T23:59:59Z", INT64_MIN, "7", "7"},
        {"", INT64_MAX, "9223372036854775807", "9223372036854775807"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        ht_item item = tool_item(0, "ls");
        item.timestamp = ht_text(cases[i].timestamp);
        item.time = cases[i].time;
        item.observed_at = 7;
        item.end_time = 1;
        struct arrived got = send_one("", item);
        ck_assert_str_eq(json_text(got.record, "/timeUnixNano"), cases[i].logged);
        ck_assert_str_eq(json_text(got.span, "/startTimeUnixNano"), cases[i].started);
        ck_assert_str_eq(json_text(got.span, "/endTimeUnixNano"), cases[i].started);
    }
}
END_TEST

START_TEST(no_string_escapes_the_redactor)
{
    const char *token = made_up_token(&(struct rng){8});
    ht_str secret = ht_text(token);
    struct rig rig = rig_new("");
    rig.host->args.host_version = secret;
    host_setenv(rig.host, textf("OTEL_RESOURCE_ATTRIBUTES=team=%s,%s=1,q\"=\\", token, token));
    host_start(rig.host);
    ht_item item = tool_item(0, token);
    item.harness = item.adapter = item.session_key = item.session_id = item.session_title = secret;
    item.session_cwd = item.model = item.timestamp = item.name = item.action = secret;
    item.targets = &secret;
    item.n_targets = 1;
    item.flags = HT_ITEM_IS_ERROR;
    host_send(rig.host, item);
    item.kind = HT_ITEM_MARK;
    host_send(rig.host, item);
    host_stop(rig.host);

    ck_assert_uint_eq(json_count(received_records(rig.collector)), 2);
    ck_assert_uint_eq(json_count(rig_lines(rig)), 2);
    ck_assert(
        received_text(rig.collector, "{\"key\":\"q\\\"\",\"value\":{\"stringValue\":\"\\\\\""));
    ck_assert(!received_text(rig.collector, token));
    ck_assert_ptr_null(strstr(json_object_to_json_string(rig_lines(rig)), token));
    ck_assert_uint_eq(host_logged(rig.host, token), 0);
    rig_free(rig);
}
END_TEST

START_TEST(an_id_tells_nothing_of_what_is_hidden)
{
    struct rng rng = {9};
    const char *ids[2][2];
    for (size_t i = 0; i < 2; i++) {
        ht_item prompt = mark_item(0, "user-message", rng_text(&rng, "abc", 9));
        ids[0][i] = json_text(send_one("omit_prompts = true", prompt).line, "/agent.item.id");
        ids[1][i] =
            json_text(send_one("", tool_item(0, made_up_token(&rng))).line, "/agent.item.id");
    }
    ck_assert_str_eq(ids[0][0], ids[0][1]);
    ck_assert_str_eq(ids[1][0], ids[1][1]);
    ck_assert_str_ne(ids[0][0], ids[1][0]);
}
END_TEST

/* Users' stored files and their shippers depend on these names and types. */
START_TEST(a_line_of_version_1_stays_as_it_is)
{
    ht_item item = tool_item(3, "make test");
    ht_str target = ht_text("Makefile");
    item.targets = &target;
    item.n_targets = 1;
    item.outside_count = 2;
    item.session_title = item.session_cwd = item.model = ht_text("known");
    json_object *line = send_one("", item).line;
    struct buf keys = {0};
    json_object_object_foreach(line, key, value)
    {
        buf_printf(&keys, "%s:%c ", key, json_type_to_name(json_object_get_type(value))[0]);
    }
    ck_assert_str_eq(buf_cstr(&keys),
                     "schema:s time:s observed_time:s severity:s body:s trace_id:s span_id:s "
                     "harness.name:s agent.adapter:s agent.session.id:s agent.session.title:s "
                     "agent.session.cwd:s agent.model:s agent.item.kind:s agent.item.seq:i "
                     "agent.item.id:s agent.tool.name:s agent.tool.action:s agent.tool.is_error:b "
                     "agent.result.bytes:i agent.targets:a agent.outside_count:i service.name:s "
                     "service.version:s host.name:s ");
    ck_assert_str_eq(json_text(line, "/schema"), "harness.telemetry/v1");
    ck_assert_str_eq(json_text(line, "/time"), "2026-01-01T00:00:03.000000000Z");
    buf_free(&keys);
}
END_TEST

int main(void)
{
    return RUN_TESTS("content", each_string_has_its_cap, a_turn_is_named_by_its_first_characters,
                     marks_have_their_own_spans_or_none, any_bytes_arrive_as_text,
                     an_item_with_only_what_it_needs_is_still_valid,
                     a_time_comes_from_the_best_source, no_string_escapes_the_redactor,
                     an_id_tells_nothing_of_what_is_hidden, a_line_of_version_1_stays_as_it_is);
}
