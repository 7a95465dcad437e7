/* Acknowledged mode: nothing is given up, and the host learns what it may forget. */
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <sys/stat.h>

#include "rig/rig.h"

#define SMALL "queue_size = 8\nbatch_size = 4\n"

enum {
    MAX_TICKET = 20000,
    N_SIGNALS = 3,
};

static atomic_uchar times_acknowledged[N_SIGNALS][MAX_TICKET];
static atomic_size_t n_acknowledged[N_SIGNALS];
static void (*_Atomic in_callback)(void);

static void note_tickets(uintptr_t context, const ht_acknowledgement *acknowledgement)
{
    (void)context;
    MUST(acknowledgement->size == sizeof *acknowledgement && acknowledgement->n_tickets &&
         acknowledgement->signal < N_SIGNALS);
    void (*hook)(void) = in_callback;
    if (hook)
        hook();
    for (size_t i = 0; i < acknowledgement->n_tickets; i++) {
        uint64_t ticket = acknowledgement->tickets[i];
        MUST(ticket && ticket < MAX_TICKET);
        MUST(times_acknowledged[acknowledgement->signal][ticket]++ == 0);
        n_acknowledged[acknowledgement->signal]++;
    }
}

static struct rig *start_with(const struct collector_options *options, const char *settings)
{
    memset(times_acknowledged, 0, sizeof times_acknowledged);
    memset(n_acknowledged, 0, sizeof n_acknowledged);
    struct rig *rig = rig_new(options);
    rig->host->args.acknowledge = note_tickets;
    rig->host->args.flags = HT_INIT_LOSSLESS; /* which changes nothing */
    rig_init(rig, settings);
    return rig;
}

static struct rig *start(const char *settings)
{
    return start_with(NULL, settings);
}

/* Tickets count from one, in the order that items are taken. */
static ht_status offer(struct rig *rig, ht_item item)
{
    item.ticket = rig->n_items + 1;
    return rig_offer(rig, item);
}

static ht_item finished_call(uint64_t number)
{
    ht_item item = tool_item((int64_t)number, "ls");
    return lasting(keyed(item, textf("%d", (int)number), "turn"), SECOND);
}

static void deliver(struct rig *rig, size_t n_items)
{
    while (n_items--)
        MUST(offer(rig, finished_call(rig->n_items)) == HT_OK);
    rig_flush(rig);
}

static void fill(struct rig *rig)
{
    while (offer(rig, finished_call(rig->n_items)) == HT_OK)
        pass_time(10 * MILLISECOND);
}

static void assert_nothing_lost(struct rig *rig, const char *signal)
{
    ht_signal_stats s = host_signal(rig->host, signal);
    ck_assert_uint_eq(s.rejected + s.failed + s.dropped_queue + s.dropped_observer, 0);
    ck_assert_uint_eq(host_logged(rig->host, "dropped "), 0);
    ck_assert_uint_eq(host_logged(rig->host, "with losses"), 0);
}

START_TEST(each_signal_acknowledges_what_it_delivered)
{
    struct rig *rig = start(ALL_SIGNALS);
    offer(rig, finished_call(0));
    offer(rig, tool_item(1, "has no key"));
    offer(rig, mark_item(2, "error", "has no span"));
    rig_offer(rig, tool_item(3, "has no ticket"));
    pass_time(SECOND);
    ck_assert(!n_acknowledged[0] && n_acknowledged[1] == 1 && times_acknowledged[1][3]);
    pass_time(5 * SECOND);
    ck_assert(n_acknowledged[0] == 3 && n_acknowledged[2] == 3 && !times_acknowledged[1][2]);
    pass_time(5 * MINUTE);
    ck_assert_uint_eq(n_acknowledged[1], 3);
    rig_finish(rig);
}

static bool is_refusal_of_data(int status)
{
    return status / 100 == 4 && !strstr("401 403 404 405 407 408 415 429", textf("%d", status));
}

START_TEST(every_status_is_waited_out_or_passed)
{
    struct rig *rig = start(LOGS);
    uint64_t n_refused = 0;
    for (int status = 300; status < 600; status++) {
        collector_queue(rig->collector, (struct reply){.status = status, .body = STR("")});
        deliver(rig, 1);
        ck_assert_msg(times_acknowledged[0][rig->n_items] == is_refusal_of_data(status), "%d",
                      status);
        pass_time(SECOND);
        n_refused += is_refusal_of_data(status);
        ASSERT_STAT(rig, "logs", failed, n_refused);
    }
    ASSERT_STAT(rig, "logs", requests_permanent, n_refused);
    ASSERT_STAT(rig, "logs", requests_retryable, 300 - n_refused);
    collector_queue(rig->collector, rig_partial_success(1, ""));
    deliver(rig, 2);
    ASSERT_STAT(rig, "logs", rejected, 1);
    ck_assert_uint_eq(n_acknowledged[0], 302);
    rig_finish(rig);
}

START_TEST(a_days_outage_takes_no_memory_and_loses_nothing)
{
    struct rig *rig = start_with(&(struct collector_options){.refuse = true}, LOGS TRACES SMALL);
    fill(rig);
    pass_time(HOUR);
    fill(rig);
    ck_assert_uint_eq(rig->n_items, 4 + 8);
    size_t n_bytes = mallinfo2().uordblks, n_logged = rig->host->log.capacity;
    pass_time(24 * HOUR);
    ck_assert_uint_le(mallinfo2().uordblks, n_bytes + rig->host->log.capacity - n_logged + 16384);
    ck_assert_int_eq(offer(rig, finished_call(99)), HT_BUSY);
    ASSERT_STAT(rig, "logs", health, HT_HEALTH_FAILING);
    ck_assert_uint_lt(host_signal(rig->host, "logs").requests_retryable, 25 * 3600 / 10);

    collector_listen(rig->collector);
    pass_time(30 * SECOND);
    ck_assert(n_acknowledged[0] == 12 && n_acknowledged[1] == 12);
    assert_nothing_lost(rig, "logs");
    assert_nothing_lost(rig, "traces");
    rig_finish(rig);
}

START_TEST(a_stuck_signal_holds_up_no_other)
{
    struct rig *rig = start(LOGS EVENTS_FILE SMALL);
    collector_answer(rig->collector, (struct reply){.status = 401});
    fill(rig);
    uint64_t n_in_both = rig->n_items;
    ASSERT_STAT(rig, "logs", room, 0);
    for (uint64_t ticket = 100; ticket < 200; ticket++) {
        ht_item item = finished_call(ticket);
        item.ticket = ticket;
        item.signals = 1 << 1;
        host_send(rig->host, item);
        pass_time(10 * MILLISECOND);
    }
    rig_flush(rig);
    ck_assert(n_acknowledged[0] == 0 && n_acknowledged[1] == n_in_both + 100);
    ht_item item = finished_call(0);
    item.signals = 1 << 2;
    ck_assert_int_eq(host_offer(rig->host, item), HT_WITHHELD);

    rig_stop(rig);
    ASSERT_STAT(rig, "logs", backlog, n_in_both);
    assert_counted(rig->host, "logs", n_in_both);
    assert_counted(rig->host, "events_file", n_in_both + 100);
    rig_free(rig);
}

/* Waiting spans pour into the queue between the host's look at the room and its offers. */
START_TEST(a_host_that_stays_within_the_room_is_never_refused)
{
    struct rig *rig = start(TRACES SMALL);
    struct rng rng = {9};
    /* A random backoff could sleep through most of the good spells. */
    const struct reply spells[] = {{}, {.status = 503, .headers = "Retry-After: 7\r\n"}};
    for (int round = 0; round < 400; round++) {
        collector_answer(rig->collector, spells[round / 20 % 2]);
        uint64_t room = host_signal(rig->host, "traces").room;
        if (!rng_below(&rng, 4))
            rig_flush(rig);
        while (room--) {
            ht_item item = rng_below(&rng, 4) ? tool_item((int64_t)rig->n_items, "waits")
                                              : finished_call(rig->n_items);
            MUST(offer(rig, item) == HT_OK);
        }
        pass_time((int64_t)rng_below(&rng, 3) * SECOND + 2 * MILLISECOND);
    }
    collector_answer(rig->collector, (struct reply){0});
    rig_stop(rig);
    ck_assert_uint_gt(rig->n_items, 500);
    ck_assert_uint_eq(n_acknowledged[0], rig->n_items);
    rig_finish(rig);
}

START_TEST(a_reload_ends_the_wait)
{
    struct rig *rig = start(LOGS);
    collector_queue(rig->collector,
                    (struct reply){.status = 503, .headers = "Retry-After: 3000\r\n"});
    deliver(rig, 1);
    pass_time(10 * MINUTE);
    host_configure(rig->host, "not toml");
    ck_assert_int_eq(host_reload(rig->host), HT_ERROR_CONFIG);
    pass_time(0);
    ASSERT_STAT(rig, "logs", pending, 1);
    rig_configure(rig, LOGS);
    ck_assert_int_eq(host_reload(rig->host), HT_OK);
    pass_time(0);
    deliver(rig, 1);
    ck_assert_uint_eq(n_acknowledged[0], 2);
    rig_finish(rig);
}

START_TEST(what_shaped_a_turn_is_acknowledged_with_its_span)
{
    struct rig *rig = start(TRACES);
    collector_answer(rig->collector, (struct reply){.status = 503});
    const ht_item items[] = {
        keyed(mark_item(0, "user-message", "go"), "turn", NULL),
        keyed(mark_item(1, "error", "superseded"), "e1", "turn"),
        keyed(mark_item(2, "error", "fails the turn"), "e2", "turn"),
        keyed(mark_item(3, "turn-end", ""), "end", "turn"),
        keyed(mark_item(4, "error", "too late"), "e3", "turn"),
        keyed(mark_item(5, "turn-end", ""), "end2", "unknown"),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++)
        offer(rig, items[i]);
    ht_item repeat = items[0];
    repeat.ticket = 7;
    host_send(rig->host, repeat);
    pass_time(HOUR);
    const bool is_prompt[] = {false, true, false, false, true, true, true};
    for (size_t i = 0; i < ARRAY_LEN(is_prompt); i++)
        ck_assert_msg(times_acknowledged[0][i + 1] == is_prompt[i], "ticket %zu", i + 1);

    collector_answer(rig->collector, (struct reply){0});
    pass_time(MINUTE);
    ck_assert_uint_eq(n_acknowledged[0], 7);
    rig_finish(rig);
}

START_TEST(a_turn_is_not_idle_while_the_host_has_no_room)
{
    struct rig *rig = start(TRACES SMALL);
    collector_answer(rig->collector, (struct reply){.status = 503});
    offer(rig, keyed(mark_item(0, "user-message", "go"), "turn", NULL));
    fill(rig);
    pass_time(HOUR);
    collector_answer(rig->collector, (struct reply){0});
    pass_time(MINUTE);
    offer(rig, keyed(mark_item(500, "turn-end", ""), "end", "turn"));
    rig_stop(rig);
    json_object *spans = received_spans(rig->collector);
    ck_assert_str_eq(json_text(json_nth(spans, json_count(spans) - 1), "/endTimeUnixNano"),
                     "1767226100000000000");
    rig_finish(rig);
}

START_TEST(shutdown_stops_at_the_first_failure_and_leaves_a_backlog)
{
    struct rig *rig = start(LOGS SMALL);
    collector_queue(rig->collector,
                    (struct reply){.status = 503, .headers = "Retry-After: 3000\r\n"});
    collector_queue(rig->collector, (struct reply){0});
    collector_queue(rig->collector, (struct reply){.status = 401});
    fill(rig);
    ck_assert_int_eq(rig_stop(rig), 0);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 3);
    ck_assert_uint_eq(n_acknowledged[0], 4);
    ASSERT_STAT(rig, "logs", backlog, 8);
    assert_nothing_lost(rig, "logs");
    ASSERT_HAS(host_log(rig->host), "info: telemetry stopped logs=exported=4 ");
    ASSERT_HAS(host_log(rig->host), " backlog=8\n");
    rig_finish(rig);
}

START_TEST(what_hangs_at_the_deadline_is_backlog_and_never_acknowledged)
{
    struct rig *rig = start(EVENTS_FILE SMALL);
    instead_of_write = stalled_write;
    fill(rig);
    rig_stop(rig);
    ASSERT_STAT(rig, "events_file", backlog, rig->n_items);
    assert_nothing_lost(rig, "events_file");
    rig_finish(rig);
    ck_assert_uint_eq(n_acknowledged[0], 0);
}

static atomic_int n_syncs;

static int fail_two_syncs(void)
{
    MUST(n_acknowledged[0] == 0);
    return ++n_syncs <= 2 ? EIO : 0;
}

START_TEST(lines_are_synced_before_they_are_acknowledged)
{
    struct rig *rig = start(EVENTS_FILE);
    before_sync = fail_two_syncs;
    deliver(rig, 3);
    ASSERT_ERROR(rig, "events_file", "Input/output error");
    pass_time(MINUTE);
    ck_assert(n_syncs == 3 && n_acknowledged[0] == 3);
    ck_assert_uint_eq(json_count(rig_lines(rig)), 3);
    assert_nothing_lost(rig, "events_file");
    rig_finish(rig);
}

static struct rig *calling_rig;

static void call_back_in(void)
{
    host_stats(calling_rig->host);
    host_offer(calling_rig->host, flush_item());
}

START_TEST(the_callback_may_call_the_plugin)
{
    struct rig *rig = calling_rig = rig_new_real(harness_telemetry_plugin(), NULL);
    rig->host->args.acknowledge = note_tickets;
    before_sync = skip_sync;
    in_callback = call_back_in;
    rig_init(rig, ALL_SIGNALS SMALL "shutdown_timeout = \"1m\"\n");
    while (rig->n_items < 300) {
        ht_item item = rig->n_items % 3 ? finished_call(rig->n_items)
                                        : mark_item((int64_t)rig->n_items, "error", "");
        WAIT_UNTIL(offer(rig, item) == HT_OK);
    }
    host_stop(rig->host);
    for (size_t i = 0; i < N_SIGNALS; i++)
        ck_assert_uint_eq(n_acknowledged[i], 300);
    rig_finish(rig);
}

/* Whichever allocation fails, an item is acknowledged only if it arrived. */
START_TEST(a_shortage_of_memory_leaves_a_backlog_and_no_loss)
{
    before_sync = skip_sync;
    bool came = true;
    for (int64_t n_granted = 0; came; n_granted++) {
        struct rig *rig = start(LOGS TRACES);
        shortage_plan(n_granted, 1);
        offer(rig, WITH_ATTRIBUTES(keyed(mark_item(0, "user-message", "go"), "turn", NULL),
                                   text_attribute("a", "b")));
        offer(rig, finished_call(1));
        offer(rig, tool_item(2, "has no key"));
        offer(rig, keyed(mark_item(3, "turn-end", ""), "end", "turn"));
        pass_time(10 * MINUTE);
        rig_stop(rig);
        came = shortage_end();
        ht_signal_stats logs = host_signal(rig->host, "logs");
        ht_signal_stats traces = host_signal(rig->host, "traces");
        ck_assert(logs.exported == n_acknowledged[0] && logs.exported + logs.backlog == 4);
        ck_assert_uint_le(traces.exported, json_count(received_spans(rig->collector)));
        ck_assert_uint_eq(traces.exported, times_acknowledged[1][1] + times_acknowledged[1][2] +
                                               times_acknowledged[1][3]);
        ck_assert_uint_ge(traces.exported + traces.backlog, 3);
        ck_assert_uint_eq(traces.dropped_queue + traces.dropped_observer + traces.failed, 0);
        rig_free(rig);
    }
}

START_TEST(signals_are_chosen_in_any_mode)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE SMALL);
    ht_item item = tool_item(0, "ls");
    item.signals = 1 << 1 | UINT64_C(1) << 40;
    item.ticket = 1;
    uint64_t n_offered = 0;
    for (ht_status status = HT_OK; status != HT_DROPPED; n_offered++)
        status = host_offer(rig->host, item);
    rig_stop(rig);
    assert_counted(rig->host, "logs", 0);
    assert_counted(rig->host, "events_file", n_offered);
    rig_free(rig);
}

START_TEST(the_shutdown_timeout_runs_from_the_first_stopping)
{
    for (int mode = 0; mode < 3; mode++) {
        struct rig *rig = rig_new(NULL);
        rig->host->args.flags = mode == 1 ? HT_INIT_LOSSLESS : 0;
        rig->host->args.acknowledge = mode == 2 ? note_tickets : NULL;
        rig_init(rig, EVENTS_FILE);
        pass_time(MINUTE);
        ck_assert_int_eq(host_stats(rig->host).shutdown_time_left, 5 * SECOND);
        for (int i = 0; i < 3; i++) {
            host_send(rig->host, stopping_item());
            pass_time(SECOND);
        }
        ck_assert_int_eq(host_stats(rig->host).shutdown_time_left, 2 * SECOND);
        instead_of_write = stalled_write;
        rig_send(rig, 1);
        int64_t elapsed = rig_stop(rig);
        ck_assert(elapsed > SECOND && elapsed <= 2 * SECOND);
        rig_finish(rig);
    }
    struct rig *rig = rig_start(LOGS);
    host_send(rig->host, stopping_item());
    pass_time(MINUTE);
    ck_assert_int_eq(host_stats(rig->host).shutdown_time_left, 0);
    ck_assert_int_eq(rig_stop(rig), 0);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS(
        "acknowledged", each_signal_acknowledges_what_it_delivered,
        every_status_is_waited_out_or_passed, a_days_outage_takes_no_memory_and_loses_nothing,
        a_stuck_signal_holds_up_no_other, a_host_that_stays_within_the_room_is_never_refused,
        a_reload_ends_the_wait, what_shaped_a_turn_is_acknowledged_with_its_span,
        a_turn_is_not_idle_while_the_host_has_no_room,
        shutdown_stops_at_the_first_failure_and_leaves_a_backlog,
        what_hangs_at_the_deadline_is_backlog_and_never_acknowledged,
        lines_are_synced_before_they_are_acknowledged, the_callback_may_call_the_plugin,
        a_shortage_of_memory_leaves_a_backlog_and_no_loss, signals_are_chosen_in_any_mode,
        the_shutdown_timeout_runs_from_the_first_stopping);
}
