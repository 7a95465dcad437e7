/* Items with keys: their IDs and parents, and when a turn's span goes and ends. */
#include <stdlib.h>

#include "rig.h"

/* A span goes as soon as it is ready, and nothing goes for time alone. */
#define AT_ONCE "batch_size = 1"

static ht_item prompt(int64_t seq, const char *key)
{
    return keyed(mark_item(seq, "user-message", key), key, NULL);
}

static ht_item call(int64_t seq, const char *key, const char *turn_key, int64_t duration)
{
    return lasting(keyed(tool_item(seq, key), key, turn_key), duration);
}

static ht_item turn_end(int64_t seq, const char *turn_key)
{
    return keyed(mark_item(seq, "turn-end", "last words"), textf("%s:end", turn_key), turn_key);
}

static ht_item under(const char *parent_key, ht_item item)
{
    item.parent_key = ht_text(parent_key);
    return item;
}

static ht_item failing(ht_item item)
{
    item.flags |= HT_ITEM_IS_ERROR;
    return item;
}

static int64_t time_of(json_object *span, const char *pointer)
{
    return strtoll(json_text(span, pointer), NULL, 10) - ITEM_EPOCH;
}

static void assert_times(json_object *span, int64_t start_second, int64_t end_second)
{
    ck_assert_int_eq(time_of(span, "/startTimeUnixNano"), start_second * SECOND);
    ck_assert_int_eq(time_of(span, "/endTimeUnixNano"), end_second * SECOND);
}

static void assert_parent(struct rig rig, const char *name, const char *parent_key)
{
    ASSERT_TEXT(rig_span(rig, name), "/parentSpanId",
                parent_key ? id_of_key(parent_key) : JSON_ABSENT);
}

START_TEST(a_key_gives_the_id_and_never_leaves)
{
    struct rig rig = rig_start("");
    const char *token = made_up_token(&(struct rng){3});
    host_send(rig.host, under("the-parent", keyed(tool_item(7, "ls"), token, "the-turn")));
    host_stop(rig.host);
    ASSERT_TEXT(rig_span(rig, "ls"), "/spanId", id_of_key(token));
    ASSERT_TEXT(json_nth(received_records(rig.collector), 0), "/spanId", id_of_key(token));
    ASSERT_TEXT(json_nth(rig_lines(rig), 0), "/agent.item.id", id_of_key(token));
    ck_assert(!received_text(rig.collector, token) && !received_text(rig.collector, "the-"));
    rig_free(rig);
}

START_TEST(keys_alone_give_a_span_its_parent)
{
    struct rig rig = rig_start("");
    const ht_item items[] = {
        mark_item(0, "user-message", "has no key"),
        call(1, "in no turn", NULL, 1),
        call(2, "in a turn", "never arrives", 1),
        under("a call", call(3, "in a call", "never arrives", 1)),
        under("own parent", call(4, "own parent", "never arrives", 1)),
        call(5, "own turn", "own turn", 1),
        under("egg", call(6, "hen", NULL, 1)),
        under("hen", call(7, "egg", NULL, 1)),
        keyed(tool_item(8, "only names a turn"), NULL, "never arrives"),
        prompt(9, "has a key"),
        tool_item(9, "names nothing"),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++)
        host_send(rig.host, items[i]);
    host_stop(rig.host);
    assert_counted(rig.host, "traces", ARRAY_LEN(items));
    assert_parent(rig, "in no turn", NULL);
    assert_parent(rig, "in a turn", "never arrives");
    assert_parent(rig, "in a call", "a call");
    assert_parent(rig, "own parent", "never arrives");
    assert_parent(rig, "own turn", NULL);
    assert_parent(rig, "hen", "egg");
    assert_parent(rig, "egg", "hen");
    assert_parent(rig, "only names a turn", "never arrives");
    assert_parent(rig, "has a key", NULL);
    assert_parent(rig, "names nothing", "has a key");
    rig_free(rig);
}

START_TEST(finished_work_goes_at_once_and_a_turn_with_its_end)
{
    struct rig rig = rig_start(AT_ONCE);
    host_send(rig.host, prompt(1, "build it"));
    host_send(rig.host, call(2, "in the background", "build it", HOUR));
    rig_wait_for_spans(rig, 1, 1);
    host_send(rig.host, turn_end(6, "build it"));
    rig_wait_for_spans(rig, 2, 0);
    assert_times(rig_span(rig, "build it"), 1, 6);
    assert_times(rig_span(rig, "in the background"), 2, 3602);
    ASSERT_TEXT(rig_span(rig, "build it"), "/status/code", "1");

    host_stop(rig.host);
    json_object *end = json_nth(received_records(rig.collector), 2);
    ASSERT_TEXT(end, "/body/stringValue", "turn-end");
    ASSERT_TEXT(end, "/spanId", JSON_ABSENT);
    ck_assert(!received_text(rig.collector, "last words"));
    rig_free(rig);
}

START_TEST(a_turn_has_the_hosts_own_figure_beside_its_times)
{
    struct rig rig = rig_start("");
    host_send(rig.host, prompt(1, "go"));
    host_send(rig.host,
              WITH_ATTRIBUTES(turn_end(9, "go"), integer_attribute("agent.duration_ms", 3000),
                              text_attribute("stays.on.the.end", "x")));
    host_stop(rig.host);
    assert_times(rig_span(rig, "go"), 1, 9);
    ASSERT_ATTRIBUTE(rig_span(rig, "go"), "agent.duration_ms", "3000");
    ASSERT_ATTRIBUTE(rig_span(rig, "go"), "stays.on.the.end", JSON_ABSENT);
    rig_free(rig);
}

START_TEST(a_turn_never_ends_before_it_starts)
{
    struct rig rig = rig_start("");
    host_send(rig.host, prompt(5, "late"));
    host_send(rig.host, turn_end(2, "late"));
    host_stop(rig.host);
    assert_times(rig_span(rig, "late"), 5, 5);
    rig_free(rig);
}

START_TEST(a_turn_with_no_end_lasts_as_long_as_its_items)
{
    struct rig rig = rig_start(AT_ONCE);
    ht_item other_harness = prompt(0, "stays");
    other_harness.harness = other_harness.session_key = ht_text("other");
    const ht_item items[] = {
        other_harness,
        prompt(1, "first"),
        call(2, "long", "first", 40 * SECOND),
        call(3, "short", "first", SECOND),
        prompt(10000, "second"),
        keyed(mark_item(10007, "note", ""), "a note", "second"),
        prompt(20000, "third"),
        exit_item("worker"),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++)
        host_send(rig.host, items[i]);
    rig_wait_for_spans(rig, 5, 1);
    assert_times(rig_span(rig, "first"), 1, 42);
    assert_times(rig_span(rig, "second"), 10000, 10007);
    assert_times(rig_span(rig, "third"), 20000, 20000);
    rig_free(rig);
}

START_TEST(a_span_with_no_end_waits_and_ends_at_the_next_item)
{
    struct rig rig = rig_start(AT_ONCE);
    host_send(rig.host, prompt(1, "go"));
    host_send(rig.host, keyed(mark_item(2, "user-message", "and also"), "typed meanwhile", "go"));
    host_send(rig.host, call(4, "ls", "go", SECOND));
    host_send(rig.host, turn_end(9, "go"));
    rig_wait_for_spans(rig, 2, 1);
    host_send(rig.host, prompt(10000, "hours later"));
    host_stop(rig.host);
    assert_times(rig_span(rig, "and also"), 2, 4);
    assert_parent(rig, "and also", "go");
    ASSERT_ATTRIBUTE(rig_span(rig, "and also"), "agent.turn.type", JSON_ABSENT);
    rig_free(rig);
}

START_TEST(an_omitted_prompt_is_omitted_in_mid_turn_too)
{
    struct rig rig = rig_start("omit_prompts = true");
    host_send(rig.host, keyed(mark_item(1, "user-message", "okapi"), "a", NULL));
    host_send(rig.host, keyed(mark_item(2, "user-message", "okapi"), "b", "a"));
    host_send(rig.host, keyed(mark_item(3, "user-message", "okapi"), NULL, "a"));
    host_stop(rig.host);
    ck_assert_uint_eq(json_count(received_spans(rig.collector)), 3);
    ck_assert(!received_text(rig.collector, "okapi"));
    rig_free(rig);
}

START_TEST(a_response_is_a_client_span_with_no_text)
{
    struct rig rig = rig_start("");
    ht_item response = lasting(keyed(mark_item(1, "response", "okapi"), "r", "t"), 3 * SECOND);
    response.model = ht_text("large-2");
    host_send(rig.host, response);
    host_send(rig.host, keyed(mark_item(5, "response", "okapi"), "of no model", "t"));
    host_send(rig.host, mark_item(6, "response", "has no key, so it is any other mark"));
    host_stop(rig.host);
    assert_counted(rig.host, "traces", 2);
    assert_times(rig_span(rig, "chat large-2"), 1, 4);
    ASSERT_TEXT(rig_span(rig, "chat"), "/kind", "3");
    ASSERT_TEXT(json_nth(rig_lines(rig), 0), "/span_id", id_of_key("r"));
    ck_assert(!received_text(rig.collector, "okapi") && received_text(rig.collector, "any other"));
    rig_free(rig);
}

START_TEST(an_error_fails_its_turn)
{
    struct rig rig = rig_start("");
    host_send(rig.host, prompt(1, "go"));
    host_send(rig.host, WITH_ATTRIBUTES(keyed(mark_item(2, "error", "overloaded"), "e1", "go"),
                                        text_attribute("error.type", "overloaded")));
    host_send(rig.host, WITH_ATTRIBUTES(keyed(mark_item(3, "error", "slow down"), "e2", "go"),
                                        text_attribute("error.type", "rate_limit"),
                                        integer_attribute("http.response.status_code", 429),
                                        text_attribute("stays.on.the.error", "x")));
    host_send(rig.host,
              WITH_ATTRIBUTES(failing(turn_end(4, "go")), text_attribute("error.type", "failed")));
    host_send(rig.host, prompt(5, "again"));
    host_send(rig.host, WITH_ATTRIBUTES(failing(turn_end(6, "again")),
                                        text_attribute("error.type", "interrupted")));
    host_stop(rig.host);

    json_object *span = rig_span(rig, "go");
    ASSERT_TEXT(span, "/status/code", "2");
    ASSERT_TEXT(span, "/status/message", "slow down");
    ASSERT_ATTRIBUTE(span, "error.type", "rate_limit");
    ASSERT_TEXT(attribute(span, "http.response.status_code"), "/intValue", "429");
    ASSERT_ATTRIBUTE(span, "stays.on.the.error", JSON_ABSENT);
    ASSERT_TEXT(rig_span(rig, "again"), "/status/code", "2");
    ASSERT_ATTRIBUTE(rig_span(rig, "again"), "error.type", "interrupted");
    ASSERT_TEXT(json_nth(rig_lines(rig), 3), "/severity", "INFO");
    rig_free(rig);
}

START_TEST(a_subagents_error_does_not_fail_the_turn)
{
    struct rig rig = rig_start("");
    host_send(rig.host, prompt(1, "lives"));
    host_send(rig.host, under("a call", keyed(mark_item(2, "error", "oh"), "e1", "lives")));
    host_send(rig.host, prompt(3, "dies"));
    host_send(rig.host, under("dies", keyed(mark_item(4, "error", "oh"), "e2", "dies")));
    host_stop(rig.host);
    ASSERT_TEXT(rig_span(rig, "lives"), "/status/code", "1");
    ASSERT_TEXT(rig_span(rig, "dies"), "/status/code", "2");
    rig_free(rig);
}

START_TEST(a_turn_whose_prompt_has_no_text_is_named_turn)
{
    struct rig rig = rig_start("");
    host_send(rig.host, keyed(mark_item(1, "user-message", ""), "only a picture", NULL));
    host_stop(rig.host);
    ASSERT_TEXT(rig_span(rig, "turn"), "/spanId", id_of_key("only a picture"));
    rig_free(rig);
}

START_TEST(a_call_that_quotes_prose_is_only_named_when_prompts_are_omitted)
{
    ht_item search = failing(tool_item(1, "search for okapi"));
    search.flags |= HT_ITEM_QUOTES_PROSE;
    search.name = ht_text("WebSearch");
    search.targets = (ht_str[]){ht_text("notes.md")};
    search.n_targets = 1;
    for (int omits = 0; omits < 2; omits++) {
        struct rig rig = rig_start(omits ? "omit_prompts = true" : "");
        host_send(rig.host, search);
        host_stop(rig.host);
        const char *text = omits ? "WebSearch" : "search for okapi";
        ASSERT_ATTRIBUTE(rig_span(rig, text), "agent.targets", "notes.md");
        ASSERT_TEXT(json_nth(rig_lines(rig), 0), "/body", text);
        ck_assert_int_eq(received_text(rig.collector, "okapi"), !omits);
        rig_free(rig);
    }
}

START_TEST(a_turn_with_no_prompt_is_its_turn_end)
{
    struct rig rig = rig_start(AT_ONCE);
    ht_item end = failing(keyed(mark_item(9, "turn-end", "okapi"), "run", "run"));
    end.turn_started_at = ITEM_EPOCH + 2 * SECOND;
    host_send(rig.host, call(3, "ls", "run", SECOND));
    host_send(rig.host, end);
    rig_wait_for_spans(rig, 2, 0);
    host_stop(rig.host);
    assert_times(rig_span(rig, "turn"), 2, 9);
    assert_parent(rig, "turn", NULL);
    assert_parent(rig, "ls", "run");
    ASSERT_TEXT(rig_span(rig, "turn"), "/status/code", "2");
    ASSERT_TEXT(json_nth(rig_lines(rig), 1), "/span_id", id_of_key("run"));
    ASSERT_TEXT(json_nth(rig_lines(rig), 1), "/severity", "INFO");
    ck_assert(!received_text(rig.collector, "okapi"));
    rig_free(rig);
}

START_TEST(repeats_and_late_marks_are_logged_and_change_no_span)
{
    struct rig rig = rig_start(AT_ONCE);
    const ht_item items[] = {
        turn_end(0, "go"),
        keyed(mark_item(0, "error", "too early"), "e1", "go"),
        prompt(1, "go"),
        prompt(2, "go"),
        call(3, "ls", "go", SECOND),
        call(4, "ls", "go", SECOND),
        turn_end(5, "go"),
        failing(turn_end(6, "go")),
        keyed(mark_item(7, "error", "too late"), "e2", "go"),
        prompt(8, "go"),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++)
        host_send(rig.host, items[i]);
    rig_wait_for_spans(rig, 2, 0);
    host_stop(rig.host);
    assert_times(rig_span(rig, "go"), 1, 5);
    assert_times(rig_span(rig, "ls"), 3, 4);
    ASSERT_TEXT(rig_span(rig, "go"), "/status/code", "1");
    ck_assert_uint_eq(json_count(received_records(rig.collector)), ARRAY_LEN(items));
    rig_free(rig);
}

static struct rig start_traces_alone(void)
{
    struct rig rig = rig_new("");
    host_configure(rig.host, textf("[telemetry]\ntraces = true\nexport_all = true\n"
                                   "endpoint = \"%s\"\nshutdown_timeout = \"1m\"\n",
                                   collector_url(rig.collector)));
    rig.host->args.flags = HT_INIT_LOSSLESS;
    host_start(rig.host);
    return rig;
}

static ht_item in_session(int number, ht_item item)
{
    item.session_key = ht_text(textf("session %d", number));
    return item;
}

static size_t n_spans_lasting(struct rig rig, int64_t duration)
{
    json_object *spans = received_spans(rig.collector);
    size_t count = 0;
    for (size_t i = 0; i < json_count(spans); i++) {
        json_object *span = json_nth(spans, i);
        count +=
            time_of(span, "/endTimeUnixNano") - time_of(span, "/startTimeUnixNano") == duration;
    }
    return count;
}

START_TEST(three_thousand_sessions_that_take_turns_keep_true_turns)
{
    const ht_item steps[] = {prompt(1, "go"), call(2, "ls", "go", SECOND), prompt(1, "go"),
                             turn_end(43, "go")};
    struct rig rig = start_traces_alone();
    for (size_t step = 0; step < ARRAY_LEN(steps); step++) {
        for (int session = 0; session < 3000; session++)
            host_send(rig.host, in_session(session, steps[step]));
    }
    host_stop(rig.host);
    assert_counted(rig.host, "traces", 6000);
    ck_assert_uint_eq(n_spans_lasting(rig, 42 * SECOND), 3000);
    rig_free(rig);
}

START_TEST(a_long_turn_is_not_cut_by_the_number_of_its_items)
{
    struct rig rig = start_traces_alone();
    host_send(rig.host, prompt(0, "go"));
    host_send(rig.host, keyed(mark_item(1, "compaction", ""), "waits", "go"));
    for (int seq = 2; seq < 2500; seq++)
        host_send(rig.host, call(seq, textf("%d", seq), "go", SECOND));
    host_send(rig.host, turn_end(3000, "go"));
    host_stop(rig.host);
    assert_times(rig_span(rig, "go"), 0, 3000);
    rig_free(rig);
}

START_TEST(open_turns_are_bounded_in_a_session_and_in_all)
{
    struct rig rig = start_traces_alone();
    for (int session = 0; session < 9; session++) {
        for (int turn = 0; turn < 2049; turn++)
            host_send(rig.host, in_session(session, prompt(turn, textf("%d", turn))));
        WAIT_UNTIL(!host_stats(rig.host).intake_pending);
        uint64_t n_open = MIN_OF(2048 * (session + 1), 16384);
        WAIT_UNTIL(host_signal(rig.host, "traces").pending ==
                   n_open + host_signal(rig.host, "traces").queue_length);
    }
    host_stop(rig.host);
    ck_assert_uint_eq(host_signal(rig.host, "traces").exported, 9 * 2049);
    rig_free(rig);
}

int main(void)
{
    return RUN_TESTS(
        "turns", a_key_gives_the_id_and_never_leaves, keys_alone_give_a_span_its_parent,
        finished_work_goes_at_once_and_a_turn_with_its_end,
        a_turn_has_the_hosts_own_figure_beside_its_times, a_turn_never_ends_before_it_starts,
        a_turn_with_no_end_lasts_as_long_as_its_items,
        a_span_with_no_end_waits_and_ends_at_the_next_item,
        an_omitted_prompt_is_omitted_in_mid_turn_too, a_response_is_a_client_span_with_no_text,
        an_error_fails_its_turn, a_subagents_error_does_not_fail_the_turn,
        a_turn_whose_prompt_has_no_text_is_named_turn,
        a_call_that_quotes_prose_is_only_named_when_prompts_are_omitted,
        a_turn_with_no_prompt_is_its_turn_end, repeats_and_late_marks_are_logged_and_change_no_span,
        three_thousand_sessions_that_take_turns_keep_true_turns,
        a_long_turn_is_not_cut_by_the_number_of_its_items,
        open_turns_are_bounded_in_a_session_and_in_all);
}
