/* Spans that wait take at most 256 MiB, however large their items are. */
#include "rig/rig.h"

enum {
    BUDGET = 256 * 1024 * 1024,
    /* Each item keeps at least this much, in attributes whose scrubbing is cached. */
    ITEM_BYTES = HT_MAX_ATTRIBUTES * 1000,
    N_ITEMS = 9000,
    N_SESSIONS = 90,
};

_Static_assert((long)N_ITEMS *ITEM_BYTES > BUDGET, "they must not all fit");

static void send_large_items(struct rig *rig, bool as_open_turns)
{
    ht_attribute attributes[HT_MAX_ATTRIBUTES];
    for (size_t i = 0; i < HT_MAX_ATTRIBUTES; i++)
        attributes[i] = text_attribute(textf("n%zu", i), repeated("word ", 200));
    for (int i = 0; i < N_ITEMS; i++) {
        ht_item item = mark_item(i, "user-message", "go");
        item.session_key = ht_text(textf("%d", i % N_SESSIONS));
        item.key = ht_text(as_open_turns ? textf("%d", i) : NULL);
        MUST(rig_offer(rig, with_attributes(item, attributes, HT_MAX_ATTRIBUTES)) == HT_OK);
        if (i % 100 == 99) {
            pass_time(2 * MILLISECOND);
            ht_signal_stats traces = host_signal(rig->host, "traces");
            MUST(traces.pending <= BUDGET / ITEM_BYTES + 128 + 16);
        }
    }
}

static void assert_exported_early(bool as_open_turns)
{
    struct rig *rig = rig_new(&(struct collector_options){.forget = true});
    rig_init(rig, TRACES "queue_size = 128\nbatch_size = 16\n");
    send_large_items(rig, as_open_turns);
    ht_signal_stats traces = host_signal(rig->host, "traces");
    ck_assert(traces.exported > 0 && traces.pending > N_ITEMS / 2);
    ck_assert_uint_eq(traces.exported + traces.pending, N_ITEMS);

    /* The rest is not worth encoding. */
    host_send(rig->host, stopping_item());
    pass_time(MINUTE);
    rig_stop(rig);
    WAIT_UNTIL(n_plugin_threads() == 0);
    rig_free(rig);
}

START_TEST(sessions_are_exported_early_and_nothing_is_lost)
{
    assert_exported_early(false);
}

START_TEST(so_are_open_turns)
{
    assert_exported_early(true);
}

START_TEST(spans_that_a_slow_collector_leaves_waiting_count_too)
{
    struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
    rig_init(rig, TRACES "queue_size = 128\nbatch_size = 16\n");
    send_large_items(rig, false);
    ht_signal_stats traces = host_signal(rig->host, "traces");
    ck_assert(traces.dropped_queue > 0 && traces.queue_length > 128);
    host_send(rig->host, stopping_item());
    pass_time(MINUTE);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS("budget", sessions_are_exported_early_and_nothing_is_lost, so_are_open_turns,
                     spans_that_a_slow_collector_leaves_waiting_count_too);
}
