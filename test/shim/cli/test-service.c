/* `export --live` and `watch`. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "run.h"

#define SMALL_QUEUES "queue_size = 64\nbatch_size = 32\n"
/* The shutdown's time runs from the end of the input, when most of a burst is still unread. */
#define NO_HURRY "shutdown_timeout = '1m'\n"

START_TEST(a_burst_to_a_healthy_destination_loses_nothing)
{
    struct collector *collector = collector_start(NULL);
    struct run run = run_new(textf(ALL_TO_FILE SMALL_QUEUES NO_HURRY "logs = true\ntraces = true\n"
                                                                     "endpoint = '%s'\n",
                                   collector_url(collector)));
    ck_assert_int_eq(RUN(&run, worker_stream(3000, 0), "export", "--live"), 0);
    ck_assert_uint_eq(json_count(received_records(collector)), 3000);
    ck_assert_uint_eq(json_count(received_spans(collector)), 3000);
    ck_assert_uint_eq(count(EVENTS(&run), "\n"), 3000);
    collector_stop(collector);
}
END_TEST

START_TEST(a_burst_of_huge_items_loses_nothing)
{
    struct run run = run_new(ALL_TO_FILE NO_HURRY);
    ck_assert_int_eq(RUN(&run, worker_stream(300, 70000), "export", "--live", "--stats=json"), 0);
    ck_assert_int_eq(run_stat(&run, "/events_file/exported"), 300);
}
END_TEST

/* The input is far larger than a pipe, so run_send returns only if it is being read. */
static void outlast(struct collector_options options)
{
    struct collector *collector = collector_start(&options);
    struct run run = run_new(textf(ALL_TO_FILE SMALL_QUEUES "logs = true\nendpoint = '%s'\n"
                                                            "shutdown_timeout = '100ms'\n",
                                   collector_url(collector)));
    START(&run, "export", "--live", "--stats=json", "--metrics-file", "m.prom");
    run_send(&run, worker_stream(3000, 0));
    WAIT_UNTIL(strstr(run_file(&run, "m.prom"), "\"events_file\",outcome=\"exported\"} 3000\n"));
    ck_assert_int_eq(run_end(&run), 1);
    ck_assert_int_eq(run_stat(&run, "/events_file/exported"), 3000);
    ck_assert_int_eq(run_stat(&run, "/logs/failed") + run_stat(&run, "/logs/dropped_queue"), 3000);
    collector_stop(collector);
}

START_TEST(a_dead_collector_holds_up_neither_pipe_nor_file)
{
    outlast((struct collector_options){.refuse = true});
}
END_TEST

START_TEST(a_hung_collector_holds_up_neither_pipe_nor_file)
{
    outlast((struct collector_options){.otherwise.action = REPLY_HANG});
}
END_TEST

static void reload_with(struct run *run, const char *config, const char *answer)
{
    size_t n_before = count(ERR(run), answer);
    scratch_write(run->home, "harness.toml", config);
    kill(run->pid, SIGHUP);
    WAIT_UNTIL(count(ERR(run), answer) > n_before);
}

START_TEST(sighup_changes_consent_and_attribution_unless_it_fails)
{
    struct run run = run_new(TO_FILE);
    START(&run, "export", "--live");
    run_send(&run, session_line(NULL, "s", "codex", "/srv"));
    run_send(&run, event_line(0, "before"));
    WAIT_UNTIL(strstr(ERR(&run), "not opted in"));

    reload_with(&run, TO_FILE "[w]\nharness = 'codex'\nworkdir = '/srv'\nexport_telemetry = true\n",
                "configuration reloaded");
    run_send(&run, event_line(1, "after"));
    reload_with(&run, "[w", "reload failed");
    run_send(&run, event_line(2, "still"));
    ck_assert_int_eq(run_end(&run), 0);
    ck_assert_str_eq(run_owners(&run), "after=w still=w ");
}
END_TEST

START_TEST(an_exit_line_sends_a_nameless_sessions_spans)
{
    struct collector *collector = collector_start(NULL);
    struct run run =
        run_new(textf(ALL_TO_FILE "traces = true\nendpoint = '%s'\n", collector_url(collector)));
    START(&run, "export", "--live");
    run_send(&run, textf("%s%s{\"kind\":\"exit\"}\n", session_line(NULL, "s", "codex", "/srv"),
                         event_line(0, "ls")));
    WAIT_UNTIL(collector_n_requests(collector));
    ck_assert_int_eq(run_end(&run), 0);
    collector_stop(collector);
}
END_TEST

START_TEST(sigterm_takes_what_is_already_in_the_pipe)
{
    struct run run = run_new(ALL_TO_FILE);
    START(&run, "export", "--live", "--stats=json");
    WAIT_UNTIL(strstr(ERR(&run), "active"));
    kill(run.pid, SIGSTOP);
    run_send(&run, worker_stream(3, 0));
    kill(run.pid, SIGTERM);
    ck_assert_int_eq(run_stop(&run, SIGCONT), 0);
    ck_assert_int_eq(run_stat(&run, "/events_file/exported"), 3);
}
END_TEST

static long n_sleeps(const struct run *run)
{
    static const char label[] = "\nvoluntary_ctxt_switches:";
    const char *status = scratch_read(textf("/proc/%d/status", run->pid));
    return strtol(strstr(status, label) + strlen(label), NULL, 10);
}

/* Longer than any interval at which it looks at the stats. */
static bool sleeps_through(const struct run *run)
{
    long before = n_sleeps(run);
    usleep(1200 * 1000);
    return n_sleeps(run) == before;
}

START_TEST(the_metrics_file_is_kept_current_and_then_nothing_wakes)
{
    struct run run = run_new(ALL_TO_FILE);
    START(&run, "export", "--live", "--metrics-file", "m.prom");
    WAIT_UNTIL(strstr(run_file(&run, "m.prom"), "outcome=\"exported\"} 0\n"));
    run_send(&run, worker_stream(2, 0));
    WAIT_UNTIL(strstr(run_file(&run, "m.prom"), "outcome=\"exported\"} 2\n"));
    WAIT_UNTIL(sleeps_through(&run));

    run_send(&run, event_line(2, "last"));
    ck_assert_int_eq(run_end(&run), 0);
    assert_has(run_file(&run, "m.prom"), "outcome=\"exported\"} 3\n");
    struct stat file;
    MUST(stat(textf("%s/m.prom", run.home), &file) == 0);
    ck_assert_int_eq(file.st_mode & 0777, 0644);
}
END_TEST

/* Appends one prompt to a Claude Code transcript. */
static void prompt(const char *store, const char *session, const char *cwd, const char *text)
{
    char now[32];
    strftime(now, sizeof now, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    int fd = open(textf("%s/%s.jsonl", store, session), O_WRONLY | O_CREAT | O_APPEND, 0600);
    dprintf(fd,
            "{\"type\":\"user\",\"sessionId\":\"%s\",\"cwd\":\"%s\",\"timestamp\":\"%s\","
            "\"message\":{\"role\":\"user\",\"content\":\"%s\"}}\n",
            session, cwd, now, text);
    close(fd);
}

#define SHOP "[harness.shop]\nharness = 'claude-code'\nworkdir = '/srv/shop'\n"

START_TEST(watch_exports_new_lines_of_claimed_sessions_only)
{
    struct run run = run_new(ALL_TO_FILE SHOP);
    run_mkdir(&run, ".claude");
    run_mkdir(&run, ".claude/projects");
    const char *store = run_mkdir(&run, ".claude/projects/p");
    prompt(store, "work", "/srv/shop", "history");
    START(&run, "watch");
    WAIT_UNTIL(strstr(ERR(&run), "INFO watching store="));

    prompt(store, "own", "/srv/diary", "private");
    WAIT_UNTIL(strstr(ERR(&run), "session withheld session=own"));
    reload_with(&run, ALL_TO_FILE SHOP, "configuration reloaded");
    prompt(store, "own", "/srv/diary", "still private");
    prompt(store, "work", "/srv/shop", "new");
    WAIT_UNTIL(*EVENTS(&run));
    ck_assert_int_eq(run_stop(&run, SIGTERM), 0);
    ck_assert_str_eq(run_owners(&run), "new=shop ");
    ck_assert_uint_eq(count(ERR(&run), "session withheld"), 1);
}
END_TEST

START_TEST(watch_backfills_without_loss)
{
    struct run run = run_new(ALL_TO_FILE SMALL_QUEUES);
    const char *store = run_mkdir(&run, "store");
    for (int i = 0; i < 500; i++)
        prompt(store, "s", "/srv/any", textf("prompt %d", i));
    START(&run, "watch", "--since", "1h", "--harness", "mine", "store");
    WAIT_UNTIL(count(EVENTS(&run), "\"prompt ") == 500);
    ck_assert_int_eq(run_stop(&run, SIGINT), 0);
}
END_TEST

START_TEST(watch_warns_when_no_session_can_be_claimed)
{
    struct run run = run_new(ALL_TO_FILE);
    START(&run, "watch", "store");
    WAIT_UNTIL(strstr(ERR(&run), "store to appear"));
    assert_has(ERR(&run), "every session will be withheld");
    ck_assert_int_eq(run_stop(&run, SIGTERM), 0);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "service", a_burst_to_a_healthy_destination_loses_nothing,
        a_burst_of_huge_items_loses_nothing, a_dead_collector_holds_up_neither_pipe_nor_file,
        a_hung_collector_holds_up_neither_pipe_nor_file,
        sighup_changes_consent_and_attribution_unless_it_fails,
        an_exit_line_sends_a_nameless_sessions_spans, sigterm_takes_what_is_already_in_the_pipe,
        the_metrics_file_is_kept_current_and_then_nothing_wakes,
        watch_exports_new_lines_of_claimed_sessions_only, watch_backfills_without_loss,
        watch_warns_when_no_session_can_be_claimed);
}
