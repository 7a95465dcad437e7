/* What ABI 1.1 adds to an item: keys, turns, attributes, a trace context and a flag. */
#include <inttypes.h>

#include "../rig.h"

static json_object *span_of(struct rig *rig, const ht_item *item)
{
    return unit_with_id(received_spans(rig->collector), item_id_of(item));
}

static const char *id_of_key(const char *key)
{
    ht_item item = keyed(tool_item(0, ""), key, NULL);
    return item_id_of(&item);
}

static void keys(void)
{
    ht_item items[] = {
        lasting(keyed(tool_item(0, "ls"), "opaque-first", "opaque-turn"), SECOND),
        lasting(keyed(tool_item(1, "ls"), "opaque-second", "opaque-turn"), SECOND),
        lasting(keyed(tool_item(2, "ls"), "opaque-third", NULL), SECOND),
    };
    items[1].parent_key = items[0].key;
    const char *parents[] = {id_of_key("opaque-turn"), id_of_key("opaque-first"), JSON_ABSENT};

    struct rig *rig = rig_export(EVERYTHING, items, ARRAY_LEN(items));
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        unit_with_id(received_records(rig->collector), item_id_of(&items[i]));
        unit_with_id(received_lines(rig->events_path), item_id_of(&items[i]));
        const char *parent = json_text(span_of(rig, &items[i]), "/parentSpanId");
        expect_text("parentSpanId", *parent ? parent : JSON_ABSENT, parents[i]);
    }
    ck_assert_msg(!rig_emitted(rig, "opaque-"), "a key was exported");
}

static void turns(void)
{
    ht_item items[] = {
        keyed(mark_item(0, "user-message", "Fix the build"), "turn", NULL),
        lasting(keyed(mark_item(1, "response", "the model's own words"), "reply", "turn"), SECOND),
        WITH_ATTRIBUTES(keyed(mark_item(3, "error", "overloaded"), "error", "turn"),
                        text_attribute("error.type", "overloaded_error")),
        keyed(mark_item(9, "turn-end", "the model's own words"), "end", "turn"),
    };
    struct rig *rig = rig_export(EVERYTHING, items, ARRAY_LEN(items));
    json_object *turn = span_of(rig, &items[0]);
    expect_text("the turn's end", json_text(turn, "/endTimeUnixNano"),
                textf("%" PRId64, items[3].time));
    expect_text("the turn's status", json_text(turn, "/status/code"), "2");
    expect_text("the turn's error.type", attribute_text(turn, "error.type"), "overloaded_error");
    expect_text("the response's parent", json_text(span_of(rig, &items[1]), "/parentSpanId"),
                id_of_key("turn"));
    ck_assert_msg(!rig_emitted(rig, "own words"), "a response's or a turn-end's text was exported");
}

static void attributes(void)
{
    const char *token = made_up_token(&(struct rng){11});
    ht_item item = WITH_ATTRIBUTES(
        tool_item(0, "ls"), text_attribute("vcs.ref.head.name", "main"),
        integer_attribute("process.exit.code", -5'000'000'000), text_attribute("note", token),
        text_attribute("vcs.ref.head.name", "impostor"), text_attribute("harness.name", "impostor"),
        text_attribute("", "impostor"),
        (ht_attribute){.name = ht_text("later"), .type = 99, .string = ht_text("impostor")});
    struct rig *rig = rig_export(EVERYTHING, &item, 1);

    json_object *owners[] = {json_nth(received_records(rig->collector), 0), span_of(rig, &item)};
    for (size_t i = 0; i < ARRAY_LEN(owners); i++) {
        expect_text("a string attribute", attribute_text(owners[i], "vcs.ref.head.name"), "main");
        expect_text("an integer attribute",
                    json_text(attribute(owners[i], "process.exit.code"), "/intValue"),
                    "-5000000000");
    }
    expect_text("a line's attribute",
                json_text(json_nth(received_lines(rig->events_path), 0), "/vcs.ref.head.name"),
                "main");
    ck_assert_msg(!rig_emitted(rig, token), "a token in an attribute was exported");
    ck_assert_msg(!rig_emitted(rig, "impostor"), "an attribute was exported that must be left out");
}

static void quoted_prose(void)
{
    ht_item items[] = {tool_item(0, "search for my secret plan"), tool_item(1, "make test")};
    items[0].flags = HT_ITEM_QUOTES_PROSE;
    struct rig *rig = rig_export(EVERYTHING "omit_prompts = true\n", items, ARRAY_LEN(items));
    ck_assert_msg(!rig_emitted(rig, "secret plan"), "quoted prose was exported under omit_prompts");
    ck_assert_msg(rig_emitted(rig, "make test"), "omit_prompts hid a call that quotes nothing");
    rig = rig_export(EVERYTHING, items, 1);
    ck_assert_msg(rig_emitted(rig, "secret plan"), "quoted prose was hidden without omit_prompts");
}

#define OUTER_TRACE "4bf92f3577b34da6a3ce929d0e0e4736"
#define OUTER_SPAN "00f067aa0ba902b7"

static void traceparent(void)
{
    ht_item turn = keyed(mark_item(0, "user-message", "Fix the build"), "turn", NULL);
    turn.traceparent = ht_text("00-" OUTER_TRACE "-" OUTER_SPAN "-01");
    json_object *span = span_of(rig_export(EVERYTHING, &turn, 1), &turn);
    expect_text("the linked trace", json_text(span, "/links/0/traceId"), OUTER_TRACE);
    expect_text("the linked span", json_text(span, "/links/0/spanId"), OUTER_SPAN);

    turn.traceparent = ht_text("00-" OUTER_TRACE "-malformed-01");
    span = span_of(rig_export(EVERYTHING, &turn, 1), &turn);
    expect_text("the link of a malformed context", json_text(span, "/links/0"), JSON_ABSENT);
}

const struct test_case key_cases[] = {
    {"keys", keys, "a key gives the ID and the parent, and is never exported"},
    {"turns", turns, "a turn ends at its turn-end, and an error fails it"},
    {"attributes", attributes, "attributes are redacted, reach each signal and replace no field"},
    {"quoted-prose", quoted_prose, "omit_prompts hides a tool call that quotes a prompt"},
    {"traceparent", traceparent, "a turn links to the trace context that its session runs in"},
    {0},
};
