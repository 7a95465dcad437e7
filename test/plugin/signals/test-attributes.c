/* The host's attributes, on all three signals. */
#include <inttypes.h>

#include "base/utf8.h"
#include "rig.h"

/* Checks the nth item's log record, span and line. */
static void assert_everywhere(struct rig rig, size_t index, const char *name, const char *expected)
{
    json_object *member = json_object_object_get(json_nth(rig_lines(rig), index), name);
    ck_assert_str_eq(member ? json_object_get_string(member) : JSON_ABSENT, expected);
    ASSERT_ATTRIBUTE(json_nth(received_records(rig.collector), index), name, expected);
    ASSERT_ATTRIBUTE(json_nth(received_spans(rig.collector), index), name, expected);
}

START_TEST(text_and_integers_keep_their_types)
{
    struct rig rig = rig_start("");
    for (int seq = 0; seq < 2; seq++)
        host_send(rig.host,
                  WITH_ATTRIBUTES(tool_item(seq, "ls"), text_attribute("a \"name\"\n", "a\\b\n"),
                                  text_attribute("empty", ""), text_attribute("digits", "7"),
                                  integer_attribute("lowest", INT64_MIN + seq),
                                  integer_attribute("zero", 0)));
    host_stop(rig.host);
    for (size_t i = 0; i < 2; i++) {
        assert_everywhere(rig, i, "a \"name\"\n", "a\\b\n");
        assert_everywhere(rig, i, "empty", "");
        assert_everywhere(rig, i, "lowest", textf("%" PRId64, INT64_MIN + (int64_t)i));
        json_object *record = json_nth(received_records(rig.collector), i);
        ASSERT_TEXT(attribute(record, "zero"), "/intValue", "0");
        ASSERT_TEXT(attribute(record, "digits"), "/stringValue", "7");
        ck_assert(
            json_object_is_type(json_at(json_nth(rig_lines(rig), i), "/zero"), json_type_int));
    }
    rig_free(rig);
}

START_TEST(they_are_redacted_repaired_and_capped)
{
    struct rig rig = rig_start("");
    const char *token = made_up_token(&(struct rng){1}), *other = made_up_token(&(struct rng){2});
    const char *long_text = textf("%*s", 70000, "x"), *long_name = textf("n%*s", 300, "x");
    for (int seq = 0; seq < 2; seq++)
        host_send(rig.host,
                  WITH_ATTRIBUTES(
                      tool_item(seq, "ls"), text_attribute("note", token),
                      text_attribute("db.password", "plainword7"),
                      integer_attribute("door.password", 48213907), text_attribute(token, "first"),
                      text_attribute(other, "second"), text_attribute("bad\xff", "byte\xff"),
                      text_attribute("long", long_text), text_attribute(long_name, "")));
    host_stop(rig.host);
    for (size_t i = 0; i < 2; i++) {
        assert_everywhere(rig, i, "note", "[REDACTED]");
        assert_everywhere(rig, i, "db.password", "[REDACTED]");
        assert_everywhere(rig, i, "door.password", "[REDACTED]");
        assert_everywhere(rig, i, "bad\ufffd", "byte\ufffd");
        assert_everywhere(rig, i, "long", textf("%*s" UTF8_ELLIPSIS, 1021, ""));
        assert_everywhere(rig, i, textf("n%*s" UTF8_ELLIPSIS, 252, ""), "");
        json_object *record = json_nth(received_records(rig.collector), i);
        ck_assert_uint_eq(json_count(json_at(record, "/attributes")), 10 + 7);
    }
    ck_assert(!received_text(rig.collector, token) && !received_text(rig.collector, other));
    rig_free(rig);
}

START_TEST(counts_of_tokens_and_revisions_are_no_secrets)
{
    static const char *const counts[] = {
        "gen_ai.usage.input_tokens",
        "gen_ai.usage.output_tokens",
        "gen_ai.usage.cache_read.input_tokens",
        "gen_ai.usage.cache_creation.input_tokens",
        "gen_ai.usage.reasoning.output_tokens",
    };
    const char *revision = rng_text(&(struct rng){4}, "0123456789abcdef", 40);
    struct rig rig = rig_start("");
    for (int64_t seq = 0, count = 9; seq < 12; seq++, count = count * 10 + seq) {
        ht_attribute attributes[ARRAY_LEN(counts) + 1];
        for (size_t i = 0; i < ARRAY_LEN(counts); i++)
            attributes[i] = integer_attribute(counts[i], count);
        attributes[ARRAY_LEN(counts)] = text_attribute("vcs.ref.head.revision", revision);
        host_send(rig.host,
                  with_attributes(tool_item(seq, "ls"), attributes, ARRAY_LEN(attributes)));
    }
    host_stop(rig.host);
    assert_everywhere(rig, 11, "vcs.ref.head.revision", revision);
    ck_assert(!received_text(rig.collector, "REDACTED"));
    rig_free(rig);
}

START_TEST(odd_ones_are_left_out_and_cost_no_item)
{
    ht_attribute attributes[HT_MAX_ATTRIBUTES + 8] = {
        text_attribute("", "no name"),
        text_attribute("twice", "first"),
        integer_attribute("twice", 2),
        {.name = ht_text("of a later type"), .type = 7, .string = {NULL, 5}},
    };
    for (size_t i = 4; i < ARRAY_LEN(attributes); i++)
        attributes[i] = integer_attribute(textf("n%zu", i), (int64_t)i);
    struct rig rig = rig_start("");
    host_send(rig.host, with_attributes(tool_item(0, "ls"), attributes, ARRAY_LEN(attributes)));
    ck_assert_int_eq(host_offer(rig.host, with_attributes(tool_item(1, "ls"), NULL, 1)),
                     HT_ERROR_ARGUMENT);
    attributes[1].string.data = NULL;
    ck_assert_int_eq(host_offer(rig.host, with_attributes(tool_item(1, "ls"), attributes, 2)),
                     HT_ERROR_ARGUMENT);
    host_stop(rig.host);
    assert_everywhere(rig, 0, "", JSON_ABSENT);
    assert_everywhere(rig, 0, "twice", "first");
    assert_everywhere(rig, 0, "of a later type", JSON_ABSENT);
    assert_everywhere(rig, 0, "n31", "31");
    assert_everywhere(rig, 0, "n32", JSON_ABSENT);
    rig_free(rig);
}

static void send_every_field(struct rig rig)
{
    ht_str target = ht_text("a.c");
    ht_item items[] = {
        mark_item(0, "user-message", "go"),
        mark_item(1, "subagent", "scout"),
        keyed(mark_item(2, "response", ""), "r", NULL),
        tool_item(3, "ls"),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        items[i].session_title = items[i].session_cwd = items[i].model = target;
        items[i].targets = &target;
        items[i].n_targets = items[i].outside_count = 1;
        host_send(rig.host, items[i]);
    }
    host_drain(rig.host);
}

static void offer_as_attribute(struct rig rig, const char *name)
{
    static int64_t seq = 10;
    host_send(rig.host, WITH_ATTRIBUTES(tool_item(seq++, "ls"), text_attribute(name, "okapi")));
}

/* The names are learnt from the output, so a field that is added later is covered too. */
static void assert_no_field_can_be_replaced(const char *settings)
{
    struct rig rig = rig_start(settings);
    send_every_field(rig);
    json_object *lines = rig_lines(rig), *spans = received_spans(rig.collector);
    for (size_t i = 0; i < json_count(lines); i++) {
        json_object_object_foreach(json_nth(lines, i), name, value)
        {
            (void)value;
            offer_as_attribute(rig, name);
        }
        json_object *attributes = json_at(json_nth(spans, i), "/attributes");
        for (size_t j = 0; j < json_count(attributes); j++)
            offer_as_attribute(rig, json_text(json_nth(attributes, j), "/key"));
    }
    host_stop(rig.host);
    ck_assert_uint_gt(json_count(rig_lines(rig)), 100);
    ck_assert(!received_text(rig.collector, "okapi"));
    rig_free(rig);
}

START_TEST(none_takes_the_name_of_a_field)
{
    assert_no_field_can_be_replaced("");
    assert_no_field_can_be_replaced("trace_style = \"genai\"");
}

START_TEST(the_largest_item_fits_in_the_intake)
{
    ht_str text = ht_text(textf("%*s", 70000, "x")), targets[HT_MAX_TARGETS];
    ht_attribute attributes[HT_MAX_ATTRIBUTES];
    for (size_t i = 0; i < HT_MAX_ATTRIBUTES; i++) {
        targets[i] = text;
        attributes[i] = text_attribute(textf("%zu%s", i, text.data), text.data);
    }
    ht_item item = with_attributes(tool_item(0, text.data), attributes, HT_MAX_ATTRIBUTES);
    item.harness = item.adapter = item.session_key = item.session_id = item.session_title = text;
    item.session_cwd = item.model = item.timestamp = item.name = item.action = text;
    item.key = item.parent_key = item.turn_key = item.traceparent = text;
    item.targets = targets;
    item.n_targets = HT_MAX_TARGETS;
    struct rig rig = rig_start("");
    host_send(rig.host, item);
    host_stop(rig.host);
    ck_assert_uint_eq(json_count(received_spans(rig.collector)), 1);
    ck_assert_uint_eq(json_count(rig_lines(rig)), 1);
    rig_free(rig);
}

int main(void)
{
    return RUN_TESTS(
        "attributes", text_and_integers_keep_their_types, they_are_redacted_repaired_and_capped,
        counts_of_tokens_and_revisions_are_no_secrets, odd_ones_are_left_out_and_cost_no_item,
        none_takes_the_name_of_a_field, the_largest_item_fits_in_the_intake);
}
