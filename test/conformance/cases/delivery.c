/* When and where requests go, and what a reply leads to. */
#include <stdlib.h>

#include "../rig.h"

enum {
    N_ITEMS = 5
};

/* A logs signal with one batch on its way to this reply. Later requests are answered 200. */
static struct rig *send_batch(struct reply first)
{
    struct rig *rig = rig_start(LOGS EXPORT_ALL NO_TIMERS "compression = \"gzip\"\n");
    collector_queue(rig->collector, first);
    rig_send_tools(rig, 0, N_ITEMS);
    host_send(rig->host, flush_item());
    return rig;
}

static ht_signal_stats settle(struct rig *rig)
{
    WAIT_UNTIL(!host_stats(rig->host).intake_pending && !host_signal(rig->host, "logs").pending);
    assert_counted(rig->host, "logs", N_ITEMS);
    return host_signal(rig->host, "logs");
}

static void expect_header(const struct request *request, const char *name, const char *expected)
{
    expect_text(textf("the header %s of %s", name, request->path),
                textf("%.*s", STR_ARG(request_header(request, name))), expected);
}

static void environment(void)
{
    struct rig *decoy = rig_new("");
    setenv("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", collector_url(decoy->collector), 1);

    struct rig *rig = rig_new("");
    const char *url = collector_url(rig->collector);
    host_configure(rig->host, textf("[telemetry]\nendpoint = \"%s\"\n" LOGS TRACES EXPORT_ALL,
                                    collector_url(decoy->collector)));
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_ENDPOINT=%s/otlp/", url));
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=%s/spans", url));
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_HEADERS=x-both=a%20b==,x-which=generic");
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_TRACES_HEADERS=x-which=traces");
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_LOGS_COMPRESSION=gzip");
    host_start(rig->host);
    rig_send_tools(rig, 0, 1);
    host_drain(rig->host);

    expect_count("requests to an endpoint that the host's environment overrides",
                 collector_n_requests(decoy->collector), 0);
    expect_count("requests", collector_n_requests(rig->collector), 2);
    for (size_t i = 0; i < 2; i++) {
        const struct request *request = collector_request(rig->collector, i);
        bool is_logs = json_count(request_records(request)) > 0;
        expect_text("the path", request->path, is_logs ? "/otlp/v1/logs" : "/spans");
        expect_header(request, "x-both", "a b==");
        expect_header(request, "x-which", is_logs ? "generic" : "traces");
        expect_header(request, "Content-Encoding", is_logs ? "gzip" : "");
    }
}

static void batch_size(void)
{
    struct rig *rig = rig_start(EVERYTHING NO_TIMERS "batch_size = 4\n");
    rig_send_tools(rig, 0, 10);
    WAIT_UNTIL(host_signal(rig->host, "logs").exported >= 8);
    rig_expect_delivered(rig, 10);

    const struct request *request;
    for (size_t i = 0; (request = collector_request(rig->collector, i)); i++) {
        size_t n_units = json_count(request_records(request)) + json_count(request_spans(request));
        ck_assert_msg(n_units >= 1 && n_units <= 4, "a request has %zu units", n_units);
    }
}

static void timers(void)
{
    struct rig *rig = rig_start(EVERYTHING "batch_interval = \"20ms\"\nidle_flush = \"50ms\"\n");
    rig_send_tools(rig, 0, 1);
    for (size_t i = 0; i < standard_signals.n; i++)
        WAIT_UNTIL(host_signal(rig->host, standard_signals.names[i]).exported);
    rig_expect_delivered(rig, 1);
}

static void harness_exit(void)
{
    struct rig *rig = rig_start(TRACES EXPORT_ALL "batch_interval = \"20ms\"\n");
    ht_item running = tool_item(0, "still running");
    running.harness = running.session_key = ht_text("other");
    host_send(rig->host, running);
    rig_send_tools(rig, 0, 1);
    host_send(rig->host, exit_item("worker"));
    WAIT_UNTIL(host_signal(rig->host, "traces").exported);
    ck_assert_msg(!rig_emitted(rig, "still running"), "another harness's session was exported");
    ck_assert_msg(rig_emitted(rig, "make test"), "the harness's span was not exported");
}

static void retry(void)
{
    static const struct reply replies[] = {
        {.status = 429}, {.status = 502},         {.status = 503},
        {.status = 504}, {.action = REPLY_CLOSE}, {.action = REPLY_RESET},
    };
    struct rig *rigs[ARRAY_LEN(replies)];
    for (size_t i = 0; i < ARRAY_LEN(replies); i++)
        rigs[i] = send_batch(replies[i]);

    for (size_t i = 0; i < ARRAY_LEN(replies); i++) {
        const char *after =
            replies[i].status ? textf("%d", replies[i].status) : "a lost connection";
        ht_signal_stats logs = settle(rigs[i]);
        expect_count(textf("exported after %s", after), logs.exported, N_ITEMS);
        expect_count(textf("requests_retryable after %s", after), logs.requests_retryable, 1);
        expect_count(textf("records received after %s", after),
                     json_count(received_records(rigs[i]->collector)), N_ITEMS);
    }
}

static void retry_after(void)
{
    /* Backoff alone would wait a second at most. */
    int64_t start = clock_now();
    struct rig *rig = send_batch((struct reply){.status = 429, .headers = "Retry-After: 2\r\n"});
    expect_count("exported", settle(rig).exported, N_ITEMS);
    ck_assert_msg(clock_now() - start >= 1900 * MILLISECOND, "the retry did not wait two seconds");
}

static void no_retry(void)
{
    static const int statuses[] = {400, 401, 403, 404, 408, 413, 500, 501};
    for (size_t i = 0; i < ARRAY_LEN(statuses); i++) {
        struct rig *rig = send_batch((struct reply){.status = statuses[i]});
        ht_signal_stats logs = settle(rig);
        const char *status = textf("%d", statuses[i]);
        expect_count(textf("requests after %s", status), collector_n_requests(rig->collector), 1);
        expect_count(textf("failed after %s", status), logs.failed, N_ITEMS);
        expect_count(textf("requests_permanent after %s", status), logs.requests_permanent, 1);
        ck_assert_msg(logs.last_error[0] && !logs.last_success_at,
                      "after %s, last_error is empty or last_success_at is set", status);

        rig_send_tools(rig, N_ITEMS, 1);
        host_drain(rig->host);
        expect_count("exported of the next batch", host_signal(rig->host, "logs").exported, 1);
        host_stop(rig->host);
        ck_assert_msg(host_logged(rig->host, "warn: "), "%s was not logged as a warning", status);
    }
}

static void partial_success(void)
{
    static const struct {
        int status;
        const char *body;
        uint64_t n_rejected;
    } answers[] = {
        {200, "{\"partialSuccess\":{\"rejectedLogRecords\":\"2\",\"errorMessage\":\"old\"}}", 2},
        {200, "{\"partialSuccess\":{\"rejectedLogRecords\":3}}", 3},
        {200, "{\"partialSuccess\":{}}", 0},
        {200, "", 0},
        {204, "", 0},
    };
    for (size_t i = 0; i < ARRAY_LEN(answers); i++) {
        struct rig *rig = send_batch(
            (struct reply){.status = answers[i].status, .body = str_from(answers[i].body)});
        ht_signal_stats logs = settle(rig);
        const char *after = textf("after %d %s", answers[i].status, answers[i].body);
        expect_count(textf("rejected %s", after), logs.rejected, answers[i].n_rejected);
        expect_count(textf("exported %s", after), logs.exported, N_ITEMS - answers[i].n_rejected);
        expect_count(textf("requests %s", after), collector_n_requests(rig->collector), 1);
        ck_assert_msg(logs.last_success_at > 0, "last_success_at is not set %s", after);
    }
}

const struct test_case delivery_cases[] = {
    {"environment", environment,
     "the host's OTEL variables beat the file; the process's are unread"},
    {"batch-size", batch_size, "a full batch goes at once, and none is larger or empty"},
    {"timers", timers, "a partial batch and an idle session go without a flush"},
    {"harness-exit", harness_exit, "a harness that stops has its spans exported, and no other's"},
    {"retry", retry, "429, 502, 503, 504 and a lost connection are tried again"},
    {"retry-after", retry_after, "Retry-After takes the place of the backoff"},
    {"no-retry", no_retry, "any other error fails its batch, once, with a warning"},
    {"partial-success", partial_success, "rejected units are counted, and never sent again"},
    {0},
};
