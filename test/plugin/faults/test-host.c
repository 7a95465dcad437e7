/* What a host must be able to count on. */
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>

#include "rig/rig.h"

static const char *plugin_path;

static int broken_pipe;

static ssize_t write_to_broken_pipe(int fd, const void *bytes, size_t len)
{
    (void)fd;
    return __real_write(broken_pipe, bytes, len);
}

START_TEST(sigpipe_on_a_thread_of_ours_does_not_kill_the_host)
{
    int ends[2];
    MUST(signal(SIGPIPE, SIG_DFL) != SIG_ERR && pipe(ends) == 0 && close(ends[0]) == 0);
    broken_pipe = ends[1];
    struct rig *rig = rig_start(EVENTS_FILE);
    instead_of_write = write_to_broken_pipe;
    rig_deliver(rig, 2);
    ASSERT_ERROR(rig, "events_file", "Broken pipe");
    rig_finish(rig);
}

/* Were it open on one of the plugin's threads, the signal would end the process there. */
START_TEST(a_signal_that_the_host_waits_for_goes_to_no_thread_of_ours)
{
    struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
    rig_init(rig, ALL_SIGNALS);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    kill(getpid(), SIGTERM);
    rig_deliver(rig, 2);
    ck_assert_int_eq(sigtimedwait(&awaited, NULL, &(struct timespec){0}), SIGTERM);
    rig_finish(rig);
}

START_TEST(a_child_inherits_no_file_or_connection)
{
    const char *before = inherited_descriptors();
    struct rig *rig = rig_start(ALL_SIGNALS);
    instead_of_write = stalled_write;
    rig_deliver(rig, 2);
    ck_assert_uint_eq(n_stalled(), 1);
    ck_assert_uint_eq(collector_n_connections(rig->collector), 2);
    ck_assert_str_eq(inherited_descriptors(), before);
    end_stalls();
    rig_finish(rig);
}

static void stall_on_failure(const ht_log_entry *entry)
{
    if (str_equal((struct str){entry->message.data, entry->message.len},
                  STR("telemetry export failed")))
        stall();
}

static struct rig *start_with_logs_stuck_in_the_callback(void)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE "queue_size = 20\nbatch_size = 10\n");
    collector_queue(rig->collector, (struct reply){.status = 401});
    before_log = stall_on_failure;
    for (int i = 0; i < 5; i++)
        rig_deliver(rig, 10);
    ck_assert_uint_eq(n_stalled(), 1);
    return rig;
}

START_TEST(a_slow_log_callback_holds_up_only_its_own_signal)
{
    struct rig *rig = start_with_logs_stuck_in_the_callback();
    ASSERT_STAT(rig, "events_file", exported, 50);
    ASSERT_STAT(rig, "logs", dropped_queue, 20);
    end_stalls();
    pass_time(0);
    ASSERT_STAT(rig, "logs", exported, 20);
    rig_finish(rig);
}

static void *end_stalls_after_the_totals(void *host)
{
    WAIT_UNTIL(host_logged(host, "telemetry stopped"));
    usleep(50000); /* time for a shutdown that does not wait to show it */
    end_stalls();
    return NULL;
}

START_TEST(shutdown_closes_the_books_on_time_and_then_waits_for_the_callback)
{
    struct rig *rig = start_with_logs_stuck_in_the_callback();
    pthread_t helper;
    MUST(pthread_create(&helper, NULL, end_stalls_after_the_totals, rig->host) == 0);
    rig_stop(rig);
    ck_assert_uint_eq(host_logged(rig->host, "export failed"), 1);
    ASSERT_STAT(rig, "logs", failed, 10);
    ASSERT_STAT(rig, "logs", dropped_queue, 40);
    pthread_join(helper, NULL);
    rig_finish(rig);
}

static void stall_once(const ht_log_entry *entry)
{
    (void)entry;
    before_log = NULL;
    stall();
}

START_TEST(what_waits_in_sessions_and_in_the_intake_at_the_deadline_is_counted)
{
    struct rig *rig = rig_start(ALL_SIGNALS);
    rig_send(rig, 7);
    /* The intake's own thread logs this one. */
    ht_item unknown = tool_item(0, "ls");
    unknown.harness = ht_text("unseen/worker");
    before_log = stall_once;
    ck_assert_int_eq(rig_offer(rig, unknown), HT_WITHHELD);
    pass_time(0);
    rig_send(rig, 4);

    pthread_t helper;
    MUST(pthread_create(&helper, NULL, end_stalls_after_the_totals, rig->host) == 0);
    rig_stop(rig);
    pthread_join(helper, NULL);
    ASSERT_STAT(rig, "logs", exported, 7);
    ASSERT_STAT(rig, "traces", dropped_queue, 7);
    ASSERT_STAT(rig, "traces", dropped_observer, 4);
    rig_finish(rig);
}

/* The real library and the real clock. A lock on the events file blocks its thread. */
START_TEST(the_library_can_be_closed_under_an_abandoned_thread)
{
    void *library = dlopen(plugin_path, RTLD_NOW | RTLD_LOCAL);
    ck_assert_msg(library, "%s", dlerror());
    ht_plugin_entry *entry = (ht_plugin_entry *)dlsym(library, HT_PLUGIN_SYMBOL);
    struct rig *rig = rig_new_real(entry(), NULL);
    int64_t n_threads = process_status("Threads");
    rig_make_folders(rig);
    int locked = open(rig->events_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    MUST(flock(locked, LOCK_EX) == 0);
    rig_init(rig, EVENTS_FILE "batch_size = 3\nshutdown_timeout = \"50ms\"\n");
    size_t n_descriptors = n_open_descriptors();
    rig_send(rig, 3);
    WAIT_UNTIL(n_open_descriptors() > n_descriptors);

    rig_stop(rig);
    ASSERT_STAT(rig, "events_file", failed, 3);
    ck_assert_int_eq(dlclose(library), 0);
    ck_assert_int_gt(process_status("Threads"), n_threads);
    close(locked);
    WAIT_UNTIL(process_status("Threads") == n_threads);
    rig_finish(rig);
}

/* Runs many instances in turn on one rig, and leaves it the sum of their counters. */
static void run_cycles(struct rig *rig, void (*cycle)(struct rig *rig, int number))
{
    ht_signal_stats sums[HOST_MAX_SIGNALS] = {0};
    size_t n_descriptors = n_open_descriptors();
    for (int number = 0; number < 1000; number++) {
        host_start(rig->host);
        cycle(rig, number);
        for (size_t i = 0; i < rig->host->final_stats.n_signals; i++) {
            ht_signal_stats *counters = &rig->host->final_signals[i];
            counters->exported += sums[i].exported;
            counters->failed += sums[i].failed;
            counters->dropped_queue += sums[i].dropped_queue;
            counters->dropped_observer += sums[i].dropped_observer;
            sums[i] = *counters;
        }
    }
    WAIT_UNTIL(n_plugin_threads() == 0 && n_open_descriptors() == n_descriptors);
}

static void plain_cycle(struct rig *rig, int number)
{
    rig_send(rig, number % 3);
    rig_stop(rig);
}

START_TEST(a_thousand_cycles_leave_nothing_behind)
{
    struct rig *rig = rig_new(NULL);
    before_sync = skip_sync;
    rig_configure(rig, ALL_SIGNALS);
    run_cycles(rig, plain_cycle);
    ASSERT_STAT(rig, "logs", exported, rig->n_items);
    ASSERT_STAT(rig, "traces", exported, rig->n_items);
    ASSERT_STAT(rig, "events_file", exported, rig->n_items);
    rig_finish(rig);
}

/* The deadline sweeps across the moment at which the reply arrives. */
static void racing_cycle(struct rig *rig, int number)
{
    rig_configure(rig, textf(LOGS "shutdown_timeout = \"%dus\"\n", 1 + number % 100 * 10));
    size_t n_requests = collector_n_requests(rig->collector);
    rig_send(rig, 1);
    host_send(rig->host, flush_item());
    while (number % 2 && collector_n_requests(rig->collector) == n_requests &&
           !host_signal(rig->host, "logs").requests_retryable)
        sched_yield();
    rig_stop(rig);
}

START_TEST(shutdown_may_meet_a_request_at_any_stage)
{
    struct rig *rig = rig_new_real(watched_plugin(), NULL);
    rig_configure(rig, LOGS);
    run_cycles(rig, racing_cycle);
    rig_finish(rig);
}

int main(int argc, char **argv)
{
    MUST(argc == 2);
    plugin_path = argv[1];
    return RUN_TESTS(
        "host", sigpipe_on_a_thread_of_ours_does_not_kill_the_host,
        a_signal_that_the_host_waits_for_goes_to_no_thread_of_ours,
        a_child_inherits_no_file_or_connection, a_slow_log_callback_holds_up_only_its_own_signal,
        shutdown_closes_the_books_on_time_and_then_waits_for_the_callback,
        what_waits_in_sessions_and_in_the_intake_at_the_deadline_is_counted,
        the_library_can_be_closed_under_an_abandoned_thread, a_thousand_cycles_leave_nothing_behind,
        shutdown_may_meet_a_request_at_any_stage);
}
