/* Calls from many threads, instances side by side, and callbacks. */
#include <stdatomic.h>

#include "../rig.h"

enum {
    N_SENDERS = 4,
    ITEMS_PER_SENDER = 250
};

struct crowd {
    struct rig *rig;
    atomic_int n_started;
    atomic_int n_finished;
};

static void *send_items(void *argument)
{
    struct crowd *crowd = argument;
    rig_send_tools(crowd->rig, crowd->n_started++ * ITEMS_PER_SENDER, ITEMS_PER_SENDER);
    crowd->n_finished++;
    return NULL;
}

static void *reload_and_read_stats(void *argument)
{
    struct crowd *crowd = argument;
    struct host *host = crowd->rig->host;
    ht_reload_args reload = {.size = sizeof reload};
    uint64_t exported = 0;
    do {
        expect_status(subject.plugin->reload(host->instance, &reload, NULL), HT_OK);
        uint64_t now = subject.signals.n ? host_signal(host, subject.signals.names[0]).exported : 0;
        ck_assert_msg(now >= exported, "a counter ran backwards");
        exported = now;
        usleep(500);
    } while (crowd->n_finished < N_SENDERS);
    return NULL;
}

static void concurrent_calls(void)
{
    struct crowd crowd = {.rig = rig_new(EVERYTHING "batch_size = 64\n")};
    crowd.rig->host->args.flags = HT_INIT_LOSSLESS;
    host_start(crowd.rig->host);

    pthread_t threads[2 + N_SENDERS];
    for (size_t i = 0; i < ARRAY_LEN(threads); i++)
        MUST(
            !pthread_create(&threads[i], NULL, i < 2 ? reload_and_read_stats : send_items, &crowd));
    for (size_t i = 0; i < ARRAY_LEN(threads); i++)
        pthread_join(threads[i], NULL);
    rig_expect_delivered(crowd.rig, N_SENDERS * ITEMS_PER_SENDER);

    bool seen[N_SENDERS * ITEMS_PER_SENDER] = {0};
    json_object *records = received_records(crowd.rig->collector);
    for (size_t i = 0; i < json_count(records); i++) {
        json_object *value = attribute(json_nth(records, i), "agent.item.seq");
        uint64_t seq = json_object_get_uint64(json_at(value, "/intValue"));
        if (seq >= ARRAY_LEN(seen) || seen[seq])
            ck_abort_msg("record %zu repeats another, or was never offered", i);
        else
            seen[seq] = true;
    }
}

static void two_instances(void)
{
    struct rig *first = rig_start(EVERYTHING);
    struct rig *second = rig_start(EVERYTHING);
    struct rig *unconsented = rig_start(EVERY_SIGNAL);
    rig_send_tools(first, 0, 2);
    rig_send_tools(second, 0, 3);
    expect_status(host_offer(unconsented->host, tool_item(0, "ls")), HT_WITHHELD);
    rig_expect_delivered(first, 2);
    rig_expect_delivered(unconsented, 0);

    host_stop(first->host);
    host_stop(unconsented->host);
    rig_send_tools(second, 3, 2);
    rig_expect_delivered(second, 5);
}

/* The host as its log callback sees it. A case has its process to itself. */
static struct {
    struct host *host;
    atomic_bool started;
    atomic_bool stopped;
    atomic_int n_entered;
} watch;
static _Thread_local bool inside_a_quick_call;

static void start_watched(struct rig *rig, void (*log)(uintptr_t, const ht_log_entry *))
{
    watch.host = rig->host;
    rig->host->args.log = log;
    host_start(rig->host);
    watch.started = true;
}

static void call_back_in(uintptr_t context, const ht_log_entry *entry)
{
    ck_assert_msg(context == (uintptr_t)watch.host, "the log callback got another context");
    ck_assert_msg(entry->size >= offsetof(ht_log_entry, fields), "a log entry has no size");
    ck_assert_msg(!inside_a_quick_call, "the log callback ran within on_item or stats");
    if (!watch.started)
        return;
    inside_a_quick_call = true;
    host_stats(watch.host);
    ck_assert_msg(host_offer(watch.host, exit_item("other")) >= 0,
                  "on_item failed in the callback");
    inside_a_quick_call = false;
}

static void log_callback(void)
{
    struct rig *rig = rig_new(EVERYTHING "queue_size = 8\nbatch_size = 4\n");
    collector_answer(rig->collector, (struct reply){.status = 401});
    start_watched(rig, call_back_in);

    /* Each of these gives a plugin something to say. */
    inside_a_quick_call = true;
    ht_item stranger = tool_item(0, "ls");
    stranger.harness = ht_text("unknown-project/worker");
    host_offer(rig->host, stranger);
    for (int64_t seq = 0; seq < 100; seq++)
        host_offer(rig->host, tool_item(seq, "ls"));
    host_drain(rig->host);
    inside_a_quick_call = false;

    rig_configure(rig, EVERYTHING);
    expect_status(host_reload(rig->host), HT_OK);
}

/* On a thread of the plugin's it dawdles, so that shutdown finds it running. */
static void log_slowly(uintptr_t context, const ht_log_entry *entry)
{
    (void)context, (void)entry;
    if (watch.started && gettid() != getpid() && watch.n_entered++ == 0) {
        linger();
        linger();
    }
    ck_assert_msg(!watch.stopped, "the log callback ran after shutdown had returned");
}

static void quiet_after_shutdown(void)
{
    struct rig *rig = rig_new(EVERYTHING SHORT_SHUTDOWN);
    collector_queue(rig->collector, (struct reply){.status = 401});
    collector_answer(rig->collector, (struct reply){.status = 403, .hold = true});
    start_watched(rig, log_slowly);
    rig_send_tools(rig, 0, 3);
    host_offer(rig->host, flush_item());
    WAIT_UNTIL(!subject.is_standard || collector_n_requests(rig->collector) > 0);

    host_stop(rig->host);
    watch.stopped = true;
    collector_release(rig->collector);
    linger();
    linger();
}

static void unload(void)
{
    struct rig *rig = rig_start(EVERYTHING SHORT_SHUTDOWN);
    collector_answer(rig->collector, (struct reply){.hold = true});
    rig_send_tools(rig, 0, 3);
    host_stop(rig->host);
    ht_unload(subject.library);
    collector_release(rig->collector);
    linger();
}

const struct test_case thread_cases[] = {
    {"concurrent-calls", concurrent_calls,
     "on_item, reload and stats may overlap, and lose nothing"},
    {"two-instances", two_instances, "instances share no consent, destination or counter"},
    {"log-callback", log_callback, "the callback may call in, and never runs in on_item or stats"},
    {"quiet-after-shutdown", quiet_after_shutdown, "no callback runs once shutdown has returned"},
    {"unload", unload, "the library can be closed after shutdown, even with a request hung"},
    {0},
};
