/* Nine days in an operator's life, from end to end. */
#include <stdlib.h>

#include "rig/rig.h"

static ht_item of_harness(ht_item item, const char *name)
{
    item.harness = item.session_key = item.session_id = ht_text(name);
    return item;
}

static const char *consenting(struct rig *rig, const char *rest)
{
    return textf("[telemetry]\nendpoint = \"%s\"\n%s", rig->endpoint, rest);
}

START_TEST(a_provider_quota_outage_as_the_log_backend_sees_it)
{
    const char *names[] = {"a", "b", "c"};
    const char *token = made_up_token(&(struct rng){1});
    struct rig *rig = rig_new(NULL);
    host_configure(
        rig->host,
        consenting(rig, LOGS
                   "[harness.a]\nexport_telemetry = true\n[harness.b]\nexport_telemetry = true\n"
                   "[harness.c]\nexport_telemetry = true\n"));
    host_start(rig->host);

    ht_item failed_test = tool_item(0, "go test");
    failed_test.flags = HT_ITEM_IS_ERROR;
    ht_item failed_turn = mark_item(1, "error", textf("429: quota of %s is spent", token));
    for (size_t i = 0; i < 6; i++)
        rig_offer(rig, of_harness(i < 3 ? failed_test : failed_turn, names[i % 3]));
    pass_time(6 * SECOND);

    json_object *records = received_records(rig->collector);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_str_eq(json_text(json_nth(records, i), "/severityText"), "WARN");
        json_object *error = json_nth(records, 3 + i);
        ck_assert_str_eq(json_text(error, "/severityText"), "ERROR");
        ck_assert_str_eq(attribute_text(error, "harness.name"), names[i]);
        ck_assert_str_eq(attribute_text(error, "agent.mark.type"), "error");
        ck_assert_str_eq(json_text(error, "/body/stringValue"),
                         "429: quota of [REDACTED] is spent");
    }
    rig_finish(rig);
}

START_TEST(a_production_operator_with_a_collector)
{
    const char *key = textf("%s+b==", rng_text(&(struct rng){2}, ALPHANUMERIC, 12));
    struct rig *rig = rig_new(NULL);
    scratch_write(rig->host->dir, "otel.env",
                  textf("OTEL_EXPORTER_OTLP_ENDPOINT=%s/otlp/\n"
                        "OTEL_EXPORTER_OTLP_HEADERS=authorization=Bearer%%20%s,x-raw=Basic %s\n",
                        rig->endpoint, key, key));
    host_configure(rig->host,
                   "[telemetry]\n" LOGS TRACES "export_all = true\nenv_file = \"otel.env\"\n");
    host_start(rig->host);
    ck_assert_uint_eq(host_logged(rig->host, "/otlp/v1/"), 2);
    ck_assert_uint_ge(host_logged(rig->host, "env_file"), 2);
    ck_assert_uint_eq(host_logged(rig->host, "authorization"), 2);

    rig_send(rig, 1);
    pass_time(5 * MINUTE - SECOND);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 1);
    pass_time(2 * SECOND);
    const char *paths[] = {"/otlp/v1/logs", "/otlp/v1/traces"};
    for (size_t i = 0; i < ARRAY_LEN(paths); i++) {
        const struct request *request = collector_request(rig->collector, i);
        ck_assert_str_eq(request->path, paths[i]);
        ASSERT_HAS(request->head.data, textf("\r\nauthorization: Bearer %s\r\n", key));
        ASSERT_HAS(request->head.data, textf("\r\nx-raw: Basic %s\r\n", key));
    }
    json_object *record = json_nth(received_records(rig->collector), 0);
    json_object *span = json_nth(received_spans(rig->collector), 0);
    ck_assert_str_eq(json_text(record, "/traceId"), json_text(span, "/traceId"));
    ck_assert_str_eq(json_text(record, "/spanId"), json_text(span, "/spanId"));

    ck_assert(!strstr(output_of((const char *[]){"env", NULL}), key));
    ASSERT_LACKS(host_log(rig->host), key);
    rig_finish(rig);
}

START_TEST(a_laptop_with_nothing_configured)
{
    struct rig *rig = rig_new(NULL);
    size_t n_descriptors = n_open_descriptors();
    host_configure(rig->host, "[harness.worker]\nexport_telemetry = true\n");
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_ENDPOINT=%s", rig->endpoint));
    host_start(rig->host);
    ck_assert_uint_eq(host_stats(rig->host).n_signals, 0);
    ck_assert_int_eq(rig_offer(rig, tool_item(0, "ls")), HT_WITHHELD);
    ck_assert_uint_eq(n_plugin_threads(), 0);
    ck_assert_uint_eq(n_open_descriptors(), n_descriptors);
    rig_stop(rig);

    ck_assert_uint_eq(collector_n_connections(rig->collector), 0);
    ck_assert_str_eq(output_of((const char *[]){"ls", "-A", rig->host->dir, NULL}),
                     "harness.toml\n");
    ck_assert_uint_eq(host_logged(rig->host, ""), 1);
    ck_assert_uint_eq(host_logged(rig->host, "info: "), 1);
    ASSERT_HAS(host_log(rig->host), "logs = true");
    rig_finish(rig);
}

START_TEST(the_collector_is_down_for_an_hour)
{
    struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
    rig_init(rig, LOGS TRACES);
    for (int i = 0; i < 360; i++) {
        rig_deliver(rig, 40);
        pass_time(10 * SECOND);
        MUST(host_signal(rig->host, "logs").queue_length <= 2048);
    }
    const char *signals[] = {"logs", "traces"};
    for (size_t i = 0; i < ARRAY_LEN(signals); i++) {
        ASSERT_STAT(rig, signals[i], batches_expired, 12);
        ASSERT_STAT(rig, signals[i], failed, 40 + 11 * 512);
        ASSERT_STAT(rig, signals[i], pending, 2048);
        /* A warning comes with an attempt, and those are up to 30 s apart. */
        size_t n_warnings = host_logged(rig->host, textf("export failed signal=%s", signals[i]));
        ck_assert_uint_ge(n_warnings, 40);
        ck_assert_uint_le(n_warnings, 61);
    }

    collector_listen(rig->collector);
    pass_time(SECOND);
    for (size_t i = 0; i < ARRAY_LEN(signals); i++) {
        ASSERT_STAT(rig, signals[i], exported, 2048);
        ASSERT_STAT(rig, signals[i], dropped_queue, 14400 - 2048 - (40 + 11 * 512));
    }
    json_object *oldest = json_nth(received_records(rig->collector), 0);
    ck_assert_str_eq(attribute_text(oldest, "agent.item.seq"), textf("%d", 14400 - 2048));
    rig_finish(rig);
}

START_TEST(a_harness_that_never_opted_in)
{
    const struct {
        const char *scope, *payroll_bot;
        ht_status status;
    } cases[] = {
        {"export_all = false", "", HT_WITHHELD},
        {"export_all = true", "", HT_OK},
        {"export_all = true", "export_telemetry = false", HT_WITHHELD},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct rig *rig = rig_new(NULL);
        host_configure(
            rig->host,
            consenting(
                rig,
                textf(
                    ALL_SIGNALS
                    "%s\n[harness.worker-a]\nexport_telemetry = true\n[harness.payroll-bot]\n%s\n",
                    cases[i].scope, cases[i].payroll_bot)));
        host_start(rig->host);
        ck_assert_int_eq(rig_offer(rig, of_harness(tool_item(0, "ls"), "worker-a")), HT_OK);
        ck_assert_int_eq(rig_offer(rig, of_harness(tool_item(0, "pay"), "payroll-bot")),
                         cases[i].status);
        rig_stop(rig);

        bool is_exported = cases[i].status == HT_OK;
        ASSERT_STAT(rig, "logs", exported, 1 + is_exported);
        ck_assert(received_text(rig->collector, "payroll-bot") == is_exported);
        ck_assert((bool)strstr(scratch_read(rig->events_path), "payroll-bot") == is_exported);
        rig_finish(rig);
    }
}

START_TEST(a_session_resumes_after_an_idle_export)
{
    struct rig *rig = rig_start(TRACES);
    rig_offer(rig, mark_item(0, "user-message", "fix it"));
    rig_send(rig, 5);
    pass_time(5 * MINUTE + SECOND);
    ASSERT_STAT(rig, "traces", exported, 6);
    rig_send(rig, 1);
    pass_time(5 * MINUTE + SECOND);

    json_object *turn = json_nth(request_spans(collector_request(rig->collector, 0)), 0);
    json_object *later = request_spans(collector_request(rig->collector, 1));
    ck_assert_str_eq(json_text(turn, "/name"), "fix it");
    ck_assert_uint_eq(json_count(later), 1);
    ck_assert_str_eq(json_text(later, "/0/parentSpanId"), json_text(turn, "/spanId"));
    rig_stop(rig);
    ck_assert_uint_eq(json_count(received_spans(rig->collector)), 7);
    rig_finish(rig);
}

START_TEST(the_daemon_restarts_mid_session)
{
    struct rig *before = rig_start(TRACES);
    rig_offer(before, mark_item(0, "user-message", "fix it"));
    rig_offer(before, tool_item(0, "ls"));
    rig_offer(before, tool_item(1, "ls"));
    rig_stop(before);
    pass_time(MINUTE);
    struct rig *after = rig_start(TRACES);
    rig_offer(after, tool_item(1, "ls"));
    rig_offer(after, tool_item(2, "ls"));
    rig_stop(after);

    json_object *old = received_spans(before->collector);
    json_object *seen_twice = json_nth(received_spans(after->collector), 0);
    json_object *fresh = json_nth(received_spans(after->collector), 1);
    ck_assert_str_eq(json_text(seen_twice, "/spanId"), json_text(old, "/2/spanId"));
    ck_assert_str_eq(attribute_text(seen_twice, "agent.item.id"), json_text(old, "/2/spanId"));
    ck_assert(!received_text(before->collector, json_text(fresh, "/spanId")));
    ck_assert_str_eq(json_text(fresh, "/traceId"), json_text(old, "/0/traceId"));
    ck_assert_ptr_null(json_at(fresh, "/parentSpanId"));
    rig_finish(before);
    rig_finish(after);
}

static struct rig *stop_with_300_queued(const struct collector_options *options)
{
    struct rig *rig = rig_new(options);
    if (options->otherwise.action == REPLY_HANG)
        expect_hung_network();
    rig_init(rig, LOGS TRACES);
    for (int i = 0; i < 300; i++) {
        ht_item item = i < 2 ? mark_item(0, "user-message", "fix it") : tool_item(i, "ls");
        rig_offer(rig, of_harness(item, i % 2 ? "a" : "b"));
    }
    pass_time(SECOND);
    ASSERT_STAT(rig, "logs", queue_length, 300);
    rig_stop(rig);
    return rig;
}

START_TEST(daemon_shutdown)
{
    struct rig *rig = stop_with_300_queued(&(struct collector_options){0});
    ASSERT_STAT(rig, "logs", exported, 300);
    ASSERT_STAT(rig, "traces", exported, 300);
    rig_finish(rig);

    const struct collector_options away[] = {{.refuse = true}, {.otherwise.action = REPLY_HANG}};
    for (size_t i = 0; i < ARRAY_LEN(away); i++) {
        rig = stop_with_300_queued(&away[i]);
        ck_assert_uint_eq(host_logged(rig->host, "warn: telemetry stopped"), 1);
        ASSERT_HAS(host_log(rig->host), "logs=exported=0 rejected=0 failed=300 ");
        ASSERT_STAT(rig, "traces", exported, 0);
        rig_finish(rig);
    }
}

START_TEST(a_config_that_still_carries_otel_endpoint)
{
    struct rig *rig = rig_new(NULL);
    host_configure(rig->host, textf("[daemon]\notel_endpoint = \"%s\"\n", rig->endpoint));
    ck_assert_int_eq(host_init(rig->host), HT_ERROR_CONFIG);
    ASSERT_HAS(rig->host->error, "harness.toml:2: ");
    ASSERT_HAS(rig->host->error, "[telemetry]");
    ASSERT_HAS(rig->host->error, "traces = true");

    host_configure(rig->host, "[daemon]\n");
    host_start(rig->host);
    ck_assert_int_eq(rig_offer(rig, tool_item(0, "ls")), HT_WITHHELD);
    rig_stop(rig);
    ck_assert_uint_eq(collector_n_connections(rig->collector), 0);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS("scenarios", a_provider_quota_outage_as_the_log_backend_sees_it,
                     a_production_operator_with_a_collector, a_laptop_with_nothing_configured,
                     the_collector_is_down_for_an_hour, a_harness_that_never_opted_in,
                     a_session_resumes_after_an_idle_export, the_daemon_restarts_mid_session,
                     daemon_shutdown, a_config_that_still_carries_otel_endpoint);
}
