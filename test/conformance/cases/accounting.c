/* The host is never held up, and every unit is counted, whatever the collector does. */
#include <inttypes.h>

#include "../rig.h"

#define SMALL_QUEUES "queue_size = 8\nbatch_size = 4\n"

enum {
    QUEUE_SIZE = 8,
    BATCH_SIZE = 4
};

static void outage(void)
{
    enum {
        N_ITEMS = 5000
    };
    struct rig *rig = rig_start(EVERYTHING SMALL_QUEUES SHORT_SHUTDOWN);
    collector_answer(rig->collector, (struct reply){.action = REPLY_HANG});
    uint64_t n_dropped = 0;
    for (int64_t seq = 0; seq < N_ITEMS; seq++) {
        ht_status status = host_offer(rig->host, tool_item(seq, "ls"));
        if (status == HT_DROPPED)
            n_dropped++;
        else
            expect_status_of("on_item, in default mode,", status, HT_OK);
    }
    expect_status_of("on_item, for a flush,", host_offer(rig->host, flush_item()), HT_OK);
    host_stop(rig->host);

    for (size_t i = 0; i < standard_signals.n; i++) {
        assert_counted(rig->host, standard_signals.names[i], N_ITEMS);
        ck_assert_msg(
            host_signal(rig->host, standard_signals.names[i]).dropped_observer >= n_dropped,
            "%s does not count every HT_DROPPED as dropped_observer", standard_signals.names[i]);
    }
    expect_count("logs exported with no reply", host_signal(rig->host, "logs").exported, 0);
    expect_count("spans exported with no reply", host_signal(rig->host, "traces").exported, 0);
}

static void drop_oldest(void)
{
    enum {
        N_ITEMS = 40
    };
    struct rig *rig = rig_start(EVERYTHING SMALL_QUEUES NO_TIMERS "timeout = \"1h\"\n");
    collector_queue(rig->collector, (struct reply){.hold = true});
    for (int64_t seq = 0; seq < N_ITEMS; seq++) {
        rig_send_tools(rig, seq, 1);
        WAIT_UNTIL(host_stats(rig->host).intake_pending == 0);
        /* The stalled signal must not hold back another. */
        if ((seq + 1) % BATCH_SIZE == 0)
            WAIT_UNTIL(collector_n_requests(rig->collector) &&
                       host_signal(rig->host, "events_file").exported == (uint64_t)seq + 1);
    }
    size_t n_in_flight = 0;
    const struct request *request;
    for (size_t i = 0; (request = collector_request(rig->collector, i)); i++)
        n_in_flight += json_count(request_records(request)) > 0;
    expect_count("log requests in flight", n_in_flight, 1);
    collector_release(rig->collector);
    host_drain(rig->host);

    json_object *records = received_records(rig->collector);
    ht_signal_stats logs = host_signal(rig->host, "logs");
    expect_count("exported", logs.exported, json_count(records));
    expect_count("dropped_queue", logs.dropped_queue, N_ITEMS - logs.exported);
    ck_assert_msg(logs.exported <= QUEUE_SIZE + BATCH_SIZE, "more than queue_size records waited");
    ht_item newest = tool_item(N_ITEMS - 1, "make test");
    unit_with_id(records, item_id_of(&newest));
}

static void lossless(void)
{
    struct rig *rig = rig_new(EVERYTHING SMALL_QUEUES "timeout = \"1h\"\n");
    collector_answer(rig->collector, (struct reply){.hold = true});
    rig->host->args.flags = HT_INIT_LOSSLESS;
    host_start(rig->host);

    /* Far more than the queues hold, unless the plugin says that it is full for good. */
    enum {
        N_ITEMS = 200
    };
    int64_t n_taken = 0;
    for (int n_busy = 0; n_taken < N_ITEMS && n_busy < 100;) {
        ht_status status = host_offer(rig->host, tool_item(n_taken, "make test"));
        if (status == HT_OK) {
            n_taken++;
        } else {
            expect_status_of("on_item, in lossless mode,", status, HT_BUSY);
            n_busy++;
            usleep(1000);
        }
    }
    expect_status_of("on_item, for a flush,", host_offer(rig->host, flush_item()), HT_OK);

    collector_answer(rig->collector, (struct reply){0});
    collector_release(rig->collector);
    rig_send_tools(rig, n_taken, N_ITEMS - n_taken);
    rig_expect_delivered(rig, N_ITEMS);
}

static uint64_t room(struct host *host)
{
    uint64_t n_items = host_stats(host).intake_room;
    for (size_t i = 0; i < standard_signals.n; i++) {
        ht_signal_stats signal = host_signal(host, standard_signals.names[i]);
        n_items = MIN_OF(n_items, signal.room);
    }
    return n_items;
}

static void pacing(void)
{
    enum {
        N_ITEMS = 300
    };
    struct rig *rig =
        rig_start(EVERYTHING SMALL_QUEUES "batch_interval = \"10ms\"\nidle_flush = \"10ms\"\n");
    for (int64_t n_sent = 0, n_more; n_sent < N_ITEMS; n_sent += n_more) {
        WAIT_UNTIL((n_more = (int64_t)room(rig->host)) > 0);
        n_more = MIN_OF(n_more, N_ITEMS - n_sent);
        rig_send_tools(rig, n_sent, n_more);
    }
    rig_expect_delivered(rig, N_ITEMS);
}

static void shutdown_flush(void)
{
    struct rig *rig = rig_start(EVERYTHING NO_TIMERS "shutdown_timeout = \"15s\"\n");
    rig_send_tools(rig, 0, 300);
    host_stop(rig->host);
    rig_expect_delivered(rig, 300);
}

static void shutdown_attempts(void)
{
    struct rig *rig = rig_start(LOGS EXPORT_ALL NO_TIMERS);
    collector_queue(rig->collector, (struct reply){.status = 503});
    rig_send_tools(rig, 0, 3);
    host_stop(rig->host);
    expect_count("requests", collector_n_requests(rig->collector), 1);
    expect_count("failed", host_signal(rig->host, "logs").failed, 3);
    assert_counted(rig->host, "logs", 3);
}

static void shutdown_deadline(void)
{
    struct rig *rig = rig_start(EVERYTHING NO_TIMERS SHORT_SHUTDOWN "batch_size = 4\n");
    collector_answer(rig->collector, (struct reply){.action = REPLY_HANG});
    rig_send_tools(rig, 0, 10);
    WAIT_UNTIL(collector_n_requests(rig->collector) > 0);

    /* Ample for a busy machine, and still short of the default, which is five seconds. */
    int64_t start = clock_now();
    host_stop(rig->host);
    int64_t took = clock_now() - start;
    ck_assert_msg(took < 3 * SECOND, "shutdown took %" PRId64 " ms of its 200", took / MILLISECOND);

    ht_signal_stats logs = host_signal(rig->host, "logs");
    ck_assert_msg(logs.failed >= BATCH_SIZE, "the abandoned batch is not counted as failed");
    for (size_t i = 0; i < standard_signals.n; i++)
        assert_counted(rig->host, standard_signals.names[i], 10);
}

const struct test_case accounting_cases[] = {
    {"outage", outage, "with the collector hung, on_item never waits and the books balance"},
    {"drop-oldest", drop_oldest, "a full queue drops its oldest units, and stalls no other signal"},
    {"lossless", lossless, "lossless mode answers HT_BUSY, and evicts nothing"},
    {"pacing", pacing, "a host that offers no more than the stats' room loses nothing"},
    {"shutdown-flush", shutdown_flush, "shutdown delivers all that was taken"},
    {"shutdown-attempts", shutdown_attempts, "shutdown gives a batch one attempt"},
    {"shutdown-deadline", shutdown_deadline,
     "shutdown keeps its deadline, and counts what is left"},
    {0},
};
