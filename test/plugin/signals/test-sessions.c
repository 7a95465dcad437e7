/* When a session's spans go, and what is remembered between exports. */
#include "rig.h"

static ht_item in_session(const char *key, ht_item item)
{
    item.session_key = ht_text(key);
    return item;
}

static const char *span_text(struct rig rig, size_t index, const char *pointer)
{
    return json_text(json_nth(received_spans(rig.collector), index), pointer);
}

START_TEST(an_exit_exports_only_that_harness)
{
    struct rig rig = rig_start("");
    ht_item other = in_session("other", tool_item(0, "stays"));
    other.harness = ht_text("other");
    host_send(rig.host, other);
    host_send(rig.host, tool_item(0, "goes"));
    host_send(rig.host, exit_item("worker"));
    host_send(rig.host, tool_item(1, "came after the exit"));
    rig_wait_for_spans(rig, 1, 2);
    ck_assert_str_eq(span_text(rig, 0, "/name"), "goes");
    rig_free(rig);
}
END_TEST

START_TEST(a_full_session_exports_at_once_and_spanless_items_count)
{
    struct rig rig = rig_start("");
    host_send(rig.host, mark_item(0, "user-message", "try again"));
    for (int i = 0; i < 2046; i++)
        rig_send_paced(rig, mark_item(0, "error", "overloaded"));
    rig_wait_for_spans(rig, 0, 1);
    rig_send_paced(rig, mark_item(0, "error", "overloaded"));
    rig_wait_for_spans(rig, 1, 0);
    rig_free(rig);
}
END_TEST

START_TEST(the_least_recent_session_makes_way_and_is_forgotten)
{
    struct rig rig = rig_start("batch_size = 1");
    for (int i = 0; i < 256; i++)
        host_send(rig.host,
                  in_session(textf("s%d", i), mark_item(0, "user-message", textf("%d", i))));
    host_send(rig.host, in_session("s0", tool_item(0, "keeps s0 recent")));
    rig_wait_for_spans(rig, 0, 257);
    host_send(rig.host, in_session("s256", tool_item(0, "one too many")));
    rig_wait_for_spans(rig, 1, 257);
    ck_assert_str_eq(span_text(rig, 0, "/name"), "1");

    host_send(rig.host, in_session("s1", tool_item(0, "returns")));
    host_stop(rig.host);
    ck_assert_str_eq(span_text(rig, 258, "/name"), "returns");
    ck_assert_str_eq(span_text(rig, 258, "/traceId"), span_text(rig, 0, "/traceId"));
    ck_assert_str_eq(span_text(rig, 258, "/parentSpanId"), JSON_ABSENT);
    rig_free(rig);
}
END_TEST

START_TEST(a_new_turn_does_not_orphan_the_calls_before_it)
{
    struct rig rig = rig_start("");
    host_send(rig.host, mark_item(0, "user-message", "first"));
    host_drain(rig.host);
    host_send(rig.host, tool_item(0, "of the first"));
    host_send(rig.host, mark_item(1, "user-message", "second"));
    host_drain(rig.host);
    host_send(rig.host, tool_item(1, "of the second"));
    host_stop(rig.host);
    assert_counted(rig.host, "traces", 4);
    ck_assert_str_eq(span_text(rig, 1, "/parentSpanId"), span_text(rig, 0, "/spanId"));
    ck_assert_str_eq(span_text(rig, 3, "/parentSpanId"), span_text(rig, 2, "/spanId"));
    rig_free(rig);
}
END_TEST

START_TEST(a_repeated_item_is_logged_again_but_is_one_span)
{
    struct rig rig = rig_start("");
    host_send(rig.host, tool_item(0, "ls"));
    host_send(rig.host, tool_item(0, "ls"));
    host_drain(rig.host);
    host_send(rig.host, tool_item(0, "ls"));
    host_stop(rig.host);
    ck_assert_uint_eq(json_count(received_records(rig.collector)), 3);
    ck_assert_uint_eq(json_count(received_spans(rig.collector)), 1);
    assert_counted(rig.host, "traces", 1);
    rig_free(rig);
}
END_TEST

START_TEST(a_repeated_prompt_changes_no_turn)
{
    struct rig rig = rig_start("");
    ht_item first = mark_item(0, "user-message", "first"), long_call = tool_item(1, "make");
    long_call.end_time = ITEM_EPOCH + HOUR;
    const ht_item items[] = {first, tool_item(0, "ls"), long_call,
                             mark_item(2, "user-message", "second"), first};
    for (size_t i = 0; i < ARRAY_LEN(items); i++)
        host_send(rig.host, items[i]);
    host_drain(rig.host);
    host_send(rig.host, tool_item(2, "of the second"));
    host_stop(rig.host);
    ck_assert_str_eq(span_text(rig, 0, "/endTimeUnixNano"), span_text(rig, 2, "/endTimeUnixNano"));
    ck_assert_str_eq(span_text(rig, 4, "/parentSpanId"), span_text(rig, 3, "/spanId"));
    rig_free(rig);
}
END_TEST

START_TEST(spans_carry_what_the_latest_item_said_of_the_session)
{
    struct rig rig = rig_start("");
    ht_item renamed = tool_item(1, "later");
    renamed.session_id = ht_text("renamed");
    host_send(rig.host, tool_item(0, "earlier"));
    host_send(rig.host, renamed);
    host_stop(rig.host);
    json_object *span = json_nth(received_spans(rig.collector), 0);
    json_object *record = json_nth(received_records(rig.collector), 0);
    ck_assert_str_eq(attribute_text(span, "agent.session.id"), "renamed");
    ck_assert_str_ne(attribute_text(record, "agent.session.id"), "renamed");
    rig_free(rig);
}
END_TEST

/* The collector holds its first answer until every session has been released. */
static void release_twenty_sessions(const char *settings, bool by_shutdown)
{
    enum {
        N_SESSIONS = 20,
        N_ITEMS = 2000
    };
    struct rig rig = rig_new("");
    host_configure(rig.host,
                   textf("[telemetry]\ntraces = true\nexport_all = true\n"
                         "endpoint = \"%s\"\nshutdown_timeout = \"1m\"\ntimeout = \"1m\"\n%s",
                         collector_url(rig.collector), settings));
    collector_queue(rig.collector, (struct reply){.hold = !by_shutdown});
    host_start(rig.host);
    for (int session = 0; session < N_SESSIONS; session++) {
        const char *key = textf("s%d", session);
        for (int seq = 0; seq < N_ITEMS; seq++) {
            ht_item item = in_session(key, tool_item(seq, "ls"));
            MUST(host_offer(rig.host, item) == HT_OK);
        }
        WAIT_UNTIL(!host_stats(rig.host).intake_pending);
    }
    if (!by_shutdown) {
        WAIT_UNTIL(host_signal(rig.host, "traces").queue_length >= N_SESSIONS * N_ITEMS - 512 &&
                   collector_n_requests(rig.collector));
        collector_release(rig.collector);
        WAIT_UNTIL(!host_signal(rig.host, "traces").pending);
    }
    host_stop(rig.host);
    ck_assert_uint_eq(host_signal(rig.host, "traces").exported, N_SESSIONS * N_ITEMS);
    assert_counted(rig.host, "traces", N_SESSIONS * N_ITEMS);
    rig_free(rig);
}

START_TEST(twenty_sessions_that_go_idle_together_lose_nothing)
{
    release_twenty_sessions("batch_interval = \"100ms\"\nidle_flush = \"200ms\"", false);
}
END_TEST

START_TEST(twenty_sessions_that_meet_a_shutdown_lose_nothing)
{
    release_twenty_sessions("", true);
}
END_TEST

int main(void)
{
    return RUN_TESTS("sessions", an_exit_exports_only_that_harness,
                     a_full_session_exports_at_once_and_spanless_items_count,
                     the_least_recent_session_makes_way_and_is_forgotten,
                     a_new_turn_does_not_orphan_the_calls_before_it,
                     a_repeated_item_is_logged_again_but_is_one_span,
                     a_repeated_prompt_changes_no_turn,
                     spans_carry_what_the_latest_item_said_of_the_session,
                     twenty_sessions_that_go_idle_together_lose_nothing,
                     twenty_sessions_that_meet_a_shutdown_lose_nothing);
}
