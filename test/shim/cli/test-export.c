/* `export`: lossless, and clear about why it stops. */
#include <fcntl.h>
#include <pty.h>
#include <sys/stat.h>

#include "run.h"

static struct run run_with(struct collector *collector, const char *more)
{
    return run_new(
        textf(ALL_TO_FILE "logs = true\nendpoint = '%s'\n%s", collector_url(collector), more));
}

START_TEST(a_small_queue_loses_nothing_on_any_signal)
{
    struct collector *collector = collector_start(NULL);
    struct run run = run_with(collector, "traces = true\nqueue_size = 16\nbatch_size = 16\n");
    ck_assert_int_eq(RUN(&run, worker_stream(1000, 0), "export", "--stats", "json"), 0);
    ck_assert_uint_eq(json_count(received_records(collector)), 1000);
    ck_assert_uint_eq(json_count(received_spans(collector)), 1000);
    ck_assert_uint_eq(count(EVENTS(&run), "\n"), 1000);
    ck_assert_int_eq(run_stat(&run, "/traces/exported"), 1000);
    ck_assert_int_eq(run_stat(&run, "/logs/dropped_observer"), 0);
    collector_stop(collector);
}
END_TEST

START_TEST(it_drains_before_shutdown_so_a_batch_gets_its_retry)
{
    struct collector *collector = collector_start(NULL);
    collector_queue(collector, (struct reply){.status = 503});
    struct run run = run_with(collector, "shutdown_timeout = '1ns'\n");
    ck_assert_int_eq(RUN(&run, worker_stream(5, 0), "export", "--stats", "json"), 0);
    ck_assert_int_eq(run_stat(&run, "/logs/exported"), 5);
    ck_assert_int_eq(run_stat(&run, "/logs/requests_retryable"), 1);
    collector_stop(collector);
}
END_TEST

START_TEST(a_time_that_cannot_be_read_is_told_once)
{
    struct run run = run_new(ALL_TO_FILE);
    const char *mark =
        "{\"kind\":\"mark\",\"mark\":{\"type\":\"error\",\"ts\":\"2026-02-04 15:15\"}}\n";
    ck_assert_int_eq(RUN(&run, worker_stream(1, 0), "export"), 0);
    ck_assert_uint_eq(count(ERR(&run), "a time cannot be read"), 0);
    ck_assert_int_eq(RUN(&run, textf("%s%s%s", worker_stream(1, 0), mark, mark), "export"), 0);
    ck_assert_uint_eq(count(ERR(&run), "a time cannot be read"), 1);
}
END_TEST

static const char *launch_lines(const char *call, const char *has_failed)
{
    return textf(
        "{\"type\":\"assistant\",\"sessionId\":\"s\",\"cwd\":\"/p\",\"message\":{\"content\":["
        "{\"type\":\"tool_use\",\"id\":\"%s\",\"name\":\"Agent\",\"input\":{\"prompt\":\"%s\"}}]}}"
        "\n"
        "{\"type\":\"user\",\"message\":{\"content\":["
        "{\"type\":\"tool_result\",\"tool_use_id\":\"%s\",\"is_error\":%s}]}}\n",
        call, call, call, has_failed);
}

START_TEST(it_says_when_a_subagents_file_was_not_named)
{
    struct run run = run_new(ALL_TO_FILE);
    const char *store = run_mkdir(&run, "store");
    scratch_write(store, "s.jsonl",
                  textf("%s%s", launch_lines("a", "false"), launch_lines("b", "true")));
    scratch_write(store, "agent-1.jsonl",
                  "{\"type\":\"assistant\",\"sessionId\":\"s\",\"isSidechain\":true,\"agentId\":"
                  "\"a\",\"message\":{\"id\":\"m\"}}\n");
    ck_assert_int_eq(RUN(&run, "", "export", "store/s.jsonl"), 0);
    assert_has(ERR(&run), "the work of 1 subagent is not in these files");
    ck_assert_int_eq(RUN(&run, "", "export", "store/agent-1.jsonl", "store/s.jsonl"), 0);
    ck_assert_uint_eq(count(ERR(&run), "subagent"), 0);
    ck_assert_int_eq(RUN(&run, "", "export", "store"), 0);
    ck_assert_uint_eq(count(ERR(&run), "subagent"), 0);
}
END_TEST

START_TEST(a_refused_batch_exits_1_and_the_rest_goes_on)
{
    struct collector *collector = collector_start(NULL);
    collector_queue(collector,
                    (struct reply){.status = 400, .body = STR("{\"message\":\"\\u001b[2Jno\"}")});
    struct run run = run_with(collector, "queue_size = 1\nbatch_size = 1\n");
    ck_assert_int_eq(RUN(&run, worker_stream(20, 0), "export"), 1);
    ck_assert_uint_eq(json_count(received_records(collector)), 19);
    assert_has(OUT(&run), "logs         19        0         1 ");
    assert_has(OUT(&run), "logs: last error: ");
    ck_assert(!strchr(OUT(&run), '\033') && !strchr(ERR(&run), '\033'));
    collector_stop(collector);
}
END_TEST

START_TEST(an_expired_batch_names_the_endpoint_and_the_writer_lives)
{
    struct collector *collector = collector_start(&(struct collector_options){
        .otherwise = {.status = 429, .headers = "Retry-After: 900\r\n"},
    });
    struct run run = run_with(collector, "shutdown_timeout = '100ms'\n");
    START(&run, "export", "--stats", "json");
    run_send(&run, worker_stream(1, 0));
    WAIT_UNTIL(strstr(ERR(&run), "giving up"));
    /* Far more than a pipe holds, so its writer returns only if all of it is read. */
    const char *rest = worker_stream(5000, 100);
    ck_assert_int_eq(write(run.input, rest, strlen(rest)), (ssize_t)strlen(rest));
    ck_assert_int_eq(run_end(&run), 1);
    ck_assert_int_eq(run_stat(&run, "/logs/dropped_observer"), 5000);
    assert_has(ERR(&run), textf("time for retries signal=logs endpoint=%s/v1/logs "
                                "endpoint_source=file",
                                collector_url(collector)));
    collector_stop(collector);
}
END_TEST

START_TEST(a_signal_ends_a_wait_for_a_hung_collector_with_stats)
{
    struct collector *collector =
        collector_start(&(struct collector_options){.otherwise.action = REPLY_HANG});
    struct run run =
        run_with(collector, "queue_size = 2\nbatch_size = 2\nshutdown_timeout = '100ms'\n");
    scratch_write(run.home, "in", worker_stream(100, 0));
    START(&run, "export", "--stats", "json", "in");
    WAIT_UNTIL(collector_n_requests(collector));
    ck_assert_int_eq(run_stop(&run, SIGINT), 1);
    ck_assert_int_gt(run_stat(&run, "/logs/failed"), 0);
    ck_assert_uint_eq(count(ERR(&run), "before the end of the input"), 1);
    collector_stop(collector);
}
END_TEST

START_TEST(it_streams_and_an_unfinished_input_exits_1)
{
    struct run run = run_new(ALL_TO_FILE);
    START(&run, "export", "--stats", "prometheus");
    run_send(&run, worker_stream(1, 0));
    WAIT_UNTIL(*EVENTS(&run));
    ck_assert_int_eq(run_stop(&run, SIGTERM), 1);
    assert_has(OUT(&run), "items_total{signal=\"events_file\",outcome=\"exported\"} 1\n");
}
END_TEST

START_TEST(bad_input_costs_only_itself)
{
    struct run run = run_new(ALL_TO_FILE);
    const char *damaged = textf("%s{oops\n%s", worker_stream(1, 0), event_line(1, "after"));
    scratch_write(run.home, "a\033.jsonl", damaged);
    ck_assert_int_eq(RUN(&run, damaged, "export", "absent", "a\033.jsonl", "-"), 1);
    assert_has(ERR(&run), "\nabsent: ");
    assert_has(ERR(&run), "\na\\x1b.jsonl:3: ");
    assert_has(ERR(&run), "\n<stdin>:3: ");
    ck_assert_uint_eq(count(EVENTS(&run), "\n"), 4);
}
END_TEST

START_TEST(a_fifo_is_read_under_its_own_name)
{
    struct run run = run_new(ALL_TO_FILE);
    const char *path = textf("%s/fifo", run.home);
    MUST(mkfifo(path, 0600) == 0);
    START(&run, "export", "fifo");
    int fifo = open(path, O_WRONLY);
    dprintf(fifo, "%s{oops", worker_stream(2, 0));
    close(fifo);
    ck_assert_int_eq(run_end(&run), 1);
    assert_has(ERR(&run), "\nfifo:4: ");
    ck_assert_uint_eq(count(EVENTS(&run), "\n"), 2);
}
END_TEST

START_TEST(it_says_once_which_harness_is_not_opted_in)
{
    struct run run = run_new(TO_FILE "[harness.quiet]\nexport_telemetry = false\n");
    const char *input = textf("%s%s%s%s%s", worker_stream(3, 0),
                              session_line("quiet", "q", "pi", ""), event_line(0, "ls"),
                              session_line("x\\nERROR forged", "x", "pi", ""), event_line(0, "ls"));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_uint_eq(count(ERR(&run), "not opted in harness=worker "), 1);
    assert_has(ERR(&run), "opted out harness=quiet ");
    assert_has(ERR(&run), "harness=\"x\\nERROR forged\"");
    assert_has(ERR(&run), "nothing was exported: 5 read");
    ck_assert_str_eq(EVENTS(&run), "");
}
END_TEST

static bool shows(int screen, struct buf *shown, const char *text)
{
    char bytes[4096];
    ssize_t n = read(screen, bytes, sizeof bytes);
    buf_put(shown, (struct str){bytes, n > 0 ? (size_t)n : 0});
    return str_contains(buf_str(shown), str_from(text));
}

START_TEST(a_terminal_shows_progress_until_the_end)
{
    struct run run = run_new(ALL_TO_FILE);
    struct buf shown = {0};
    int screen;
    MUST(openpty(&screen, &run.terminal, NULL, NULL, NULL) == 0);
    fcntl(screen, F_SETFL, O_NONBLOCK);
    START(&run, "export");
    run_send(&run, worker_stream(7, 0));
    WAIT_UNTIL(shows(screen, &shown, "7 items read, 0 withheld, 0 pending"));
    ck_assert_int_eq(run_end(&run), 0);
    WAIT_UNTIL(shows(screen, &shown, "0 pending\r\033[K"));
    buf_free(&shown);
}
END_TEST

int main(void)
{
    return RUN_TESTS("export", a_small_queue_loses_nothing_on_any_signal,
                     it_drains_before_shutdown_so_a_batch_gets_its_retry,
                     a_time_that_cannot_be_read_is_told_once,
                     it_says_when_a_subagents_file_was_not_named,
                     a_refused_batch_exits_1_and_the_rest_goes_on,
                     an_expired_batch_names_the_endpoint_and_the_writer_lives,
                     a_signal_ends_a_wait_for_a_hung_collector_with_stats,
                     it_streams_and_an_unfinished_input_exits_1, bad_input_costs_only_itself,
                     a_fifo_is_read_under_its_own_name, it_says_once_which_harness_is_not_opted_in,
                     a_terminal_shows_progress_until_the_end);
}
