/* A full intake. Its thread is held in the log callback, so that nothing leaves meanwhile. */
#include <semaphore.h>

#include "rig.h"

static sem_t held, released;

static void hold_the_intake(uintptr_t context, const ht_log_entry *entry)
{
    (void)context;
    if (str_starts_with((struct str){entry->message.data, entry->message.len},
                        STR("telemetry withheld"))) {
        sem_post(&held);
        sem_wait(&released);
    }
}

static ht_item of_unknown_project(const char *harness)
{
    ht_item item = tool_item(0, "ls");
    item.harness = ht_text(harness);
    return item;
}

static struct rig start_held(const char *settings, uint64_t flags)
{
    sem_init(&held, 0, 0);
    sem_init(&released, 0, 0);
    struct rig rig = rig_new(settings);
    rig.host->args.log = hold_the_intake;
    rig.host->args.flags = flags;
    host_start(rig.host);
    ck_assert_int_eq(host_offer(rig.host, of_unknown_project("cloned/worker")), HT_WITHHELD);
    sem_wait(&held);
    return rig;
}

static void finish(struct rig rig, uint64_t n_exported, uint64_t n_dropped)
{
    sem_post(&released);
    host_stop(rig.host);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(rig.host->final_signals[i].exported, n_exported);
        ck_assert_uint_eq(rig.host->final_signals[i].dropped_observer, n_dropped);
        assert_counted(rig.host, rig.host->final_signals[i].name, n_exported + n_dropped);
    }
    rig_free(rig);
}

START_TEST(overflow_is_counted_on_every_signal)
{
    struct rig rig = start_held("queue_size = 4\nbatch_size = 2", 0);
    for (int seq = 0; seq < 7; seq++) {
        ck_assert_uint_eq(host_stats(rig.host).intake_room, MAX_OF(4 - seq, 0));
        ck_assert_uint_eq(host_signal(rig.host, "logs").room, MAX_OF(4 - seq, 0));
        ck_assert_int_eq(host_offer(rig.host, tool_item(seq, "ls")), seq < 4 ? HT_OK : HT_DROPPED);
    }
    ck_assert_int_eq(host_offer(rig.host, exit_item("worker")), HT_OK);
    ck_assert_uint_eq(host_stats(rig.host).intake_pending, 4);
    finish(rig, 4, 3);
}
END_TEST

START_TEST(lossless_mode_is_busy_instead)
{
    struct rig rig = start_held("queue_size = 4\nbatch_size = 3", HT_INIT_LOSSLESS);
    for (int seq = 0; seq < 7; seq++)
        ck_assert_int_eq(host_offer(rig.host, tool_item(seq, "ls")), seq < 4 ? HT_OK : HT_BUSY);
    sem_post(&released);
    for (int seq = 4; seq < 200; seq++)
        host_send(rig.host, tool_item(seq, "ls"));
    finish(rig, 200, 0);
}
END_TEST

START_TEST(huge_items_meet_the_byte_budget_that_the_stats_gave)
{
    struct rig rig = start_held("", 0);
    const char *log = textf("%1000000s", "the end of a pasted log");
    int n_taken = 0;
    while (host_stats(rig.host).intake_room_bytes > HT_MAX_STRING + 1024)
        host_send(rig.host, tool_item(n_taken++, log));
    ck_assert_int_gt(n_taken, 100);
    ck_assert_int_eq(host_offer(rig.host, tool_item(n_taken, log)), HT_DROPPED);
    finish(rig, (uint64_t)n_taken, 1);
}
END_TEST

START_TEST(exits_that_do_not_fit_become_a_flush)
{
    struct rig rig = start_held("", 0);
    host_send(rig.host, tool_item(0, "ls"));
    const char *names[] = {textf("%60000s", "a"), textf("%60000s", "b")};
    for (int i = 0; i < 1000; i++)
        host_send(rig.host, exit_item(names[i % 2]));
    host_send(rig.host, exit_item("worker"));
    host_send(rig.host, tool_item(1, "still has room"));
    sem_post(&released);
    WAIT_UNTIL(host_signal(rig.host, "traces").exported);
    finish(rig, 2, 0);
}
END_TEST

START_TEST(an_exit_behind_huge_items_releases_no_other_harness)
{
    struct rig rig = start_held("", 0);
    const char *log = textf("%60000s", "a pasted log");
    for (int seq = 0; seq < 100; seq++)
        host_send(rig.host, tool_item(seq, log));
    host_send(rig.host, exit_item("another"));
    sem_post(&released);
    WAIT_UNTIL(!host_stats(rig.host).intake_pending);
    host_send(rig.host, tool_item(100, "of the next page"));
    WAIT_UNTIL(!host_stats(rig.host).intake_pending);
    ht_signal_stats traces = host_signal(rig.host, "traces");
    ck_assert_uint_eq(traces.pending, 101);
    ck_assert_uint_eq(traces.queue_length + collector_n_requests(rig.collector), 0);
    finish(rig, 101, 0);
}
END_TEST

START_TEST(an_item_needs_a_harness_and_a_session)
{
    struct rig rig = rig_start("");
    ht_item nameless = tool_item(0, "ls"), keyless = mark_item(0, "error", "overloaded");
    nameless.harness = keyless.session_key = (ht_str){0};
    ck_assert_int_eq(host_offer(rig.host, nameless), HT_ERROR_ARGUMENT);
    ck_assert_int_eq(host_offer(rig.host, keyless), HT_ERROR_ARGUMENT);
    host_stop(rig.host);
    assert_counted(rig.host, "logs", 0);
    rig_free(rig);
}
END_TEST

START_TEST(an_unknown_project_is_logged_once)
{
    struct rig rig = rig_start("");
    for (int i = 0; i < 10; i++)
        ck_assert_int_eq(host_offer(rig.host, of_unknown_project(i % 2 ? "a/x" : "b/x")),
                         HT_WITHHELD);
    host_stop(rig.host);
    ck_assert_uint_eq(host_logged(rig.host, "harness=a/x"), 1);
    ck_assert_uint_eq(host_logged(rig.host, "harness=b/x"), 1);
    ck_assert_uint_eq(collector_n_requests(rig.collector), 0);
    assert_counted(rig.host, "logs", 0);
    rig_free(rig);
}
END_TEST

START_TEST(sessions_past_the_cache_keep_their_own_fields)
{
    struct rig rig = rig_start("");
    for (int i = 0; i < 200; i++) {
        ht_item item = tool_item(i, "ls");
        item.session_id = ht_text(textf("%d", i % 100));
        item.session_title = ht_text(textf("%30000d", i % 100));
        host_send(rig.host, item);
    }
    host_stop(rig.host);
    json_object *lines = rig_lines(rig);
    for (size_t i = 0; i < 200; i++)
        ck_assert_str_eq(json_text(json_nth(lines, i), "/agent.session.id"), textf("%zu", i % 100));
    rig_free(rig);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "intake", overflow_is_counted_on_every_signal, lossless_mode_is_busy_instead,
        huge_items_meet_the_byte_budget_that_the_stats_gave, exits_that_do_not_fit_become_a_flush,
        an_exit_behind_huge_items_releases_no_other_harness, an_item_needs_a_harness_and_a_session,
        an_unknown_project_is_logged_once, sessions_past_the_cache_keep_their_own_fields);
}
