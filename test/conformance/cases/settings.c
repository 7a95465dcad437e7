/* The settings of the standard signals: which are on, what is refused, and what is reported. */
#include "../rig.h"

static void consent_per_signal(void)
{
    static const char *const only[] = {LOGS, TRACES, "events_file = \"events.jsonl\"\n"};
    for (size_t i = 0; i < ARRAY_LEN(only); i++) {
        struct rig *rig = rig_start(textf(EXPORT_ALL "%s", only[i]));
        rig_send_tools(rig, 0, 1);
        host_drain(rig->host);
        host_stop(rig->host);
        expect_count("n_signals", host_stats(rig->host).n_signals, 1);
        assert_counted(rig->host, standard_signals.names[i], 1);
        expect_count("log records", json_count(received_records(rig->collector)), i == 0);
        expect_count("spans", json_count(received_spans(rig->collector)), i == 1);
        expect_count("events files", access(rig->events_path, F_OK) == 0, i == 2);
    }
}

static void config_errors(void)
{
    static const struct {
        const char *line;
        const char *key;
    } mistakes[] = {
        {"timeout = \"soon\"", "timeout"},
        {"batch_interval = \"0s\"", "batch_interval"},
        {"queue_size = 16385", "queue_size"},
        {"compression = \"zip\"", "compression"},
        {"headers = \"x-tenant=blue-team\"", "headers"},
        {"endpoint = \"ftp://127.0.0.1\"", "endpoint"},
    };
    struct host *host = rig_new("")->host;
    for (size_t i = 0; i < ARRAY_LEN(mistakes); i++) {
        host_configure(host, textf("[telemetry]\n" EXPORT_ALL "%s\n", mistakes[i].line));
        expect_status_of(textf("init, with %s,", mistakes[i].line), host_init(host),
                         HT_ERROR_CONFIG);
        ck_assert_msg(!host->instance, "init failed, but returned an instance");
        const char *place = textf("%s:3: ", host->args.config_path.data);
        ck_assert_msg(str_starts_with(str_from(host->error), str_from(place)) &&
                          strstr(host->error, mistakes[i].key),
                      "the error should start with \"%s\" and name %s, but is \"%s\"", place,
                      mistakes[i].key, host->error);
    }
    host_configure(host, "[telemetry]\n" LOGS);
    expect_status_of("init, with logs and no endpoint,", host_init(host), HT_ERROR_CONFIG);
}

/* What the plugin reports, as lines of text. */
static struct buf reported;

static void note_setting(uintptr_t context, const ht_setting *setting)
{
    (void)context;
    buf_printf(&reported, "%.*s = %.*s from %.*s\n", STR_ARG(setting->name),
               STR_ARG(setting->value), STR_ARG(setting->source));
}

static void note_harness(uintptr_t context, const ht_harness *harness)
{
    (void)context;
    buf_printf(&reported, "%.*s runs %.*s: opt %d, contributes %d\n", STR_ARG(harness->name),
               STR_ARG(harness->agent), harness->opt, harness->contributes);
}

static void expect_reported(const char *line)
{
    ck_assert_msg(str_contains(buf_str(&reported), str_from(line)), "not reported: %s", line);
}

static void reports(void)
{
    struct rig *rig = rig_new(
        textf(EVERYTHING "%s%s", harness_table("silent", NULL), harness_table("payroll", "false")));
    host_setenv(rig->host,
                textf("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT=%s/logs", collector_url(rig->collector)));
    rig->host->args.report_setting = note_setting;
    rig->host->args.report_harness = note_harness;
    host_start(rig->host);
    expect_reported(textf("logs.endpoint = %s/logs from env\n", collector_url(rig->collector)));
    expect_reported("/events.jsonl from file\n");
    expect_reported("silent runs claude-code: opt 0, contributes 1");
    expect_reported("payroll runs claude-code: opt 2, contributes 0");

    host_add_project(rig->host, "shop", harness_table("build", NULL));
    expect_status(host_reload(rig->host), HT_OK);
    expect_reported("shop/build runs claude-code: opt 0, contributes 1");
}

const struct test_case setting_cases[] = {
    {"consent-per-signal", consent_per_signal,
     "only the signals that are turned on carry anything"},
    {"config-errors", config_errors, "a wrong setting is refused, with its file, line and key"},
    {"reports", reports, "the host is told each setting's source and each harness's consent"},
    {0},
};
