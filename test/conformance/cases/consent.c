/* Nothing leaves without both a destination and a contributing harness. */
#include "../rig.h"

/* Offers a tool call that names its harness in its text, so that a leak can be traced. */
static void offer_as(struct rig *rig, const char *harness, ht_status expected)
{
    static int64_t seq;
    ht_item item = tool_item(seq++, textf("work of %s", harness));
    item.harness = item.session_key = ht_text(harness);
    expect_status_of(textf("on_item, for harness %s,", harness), host_offer(rig->host, item),
                     expected);
}

static void consent(void)
{
    for (int export_all = 0; export_all <= 1; export_all++) {
        struct rig *rig = rig_start(textf(
            EVERY_SIGNAL "%s%s%s%s", export_all ? EXPORT_ALL : "", harness_table("willing", "true"),
            harness_table("unwilling", "false"), harness_table("silent", NULL)));
        ht_status by_default = export_all ? HT_OK : HT_WITHHELD;
        offer_as(rig, "willing", HT_OK);
        offer_as(rig, "unwilling", HT_WITHHELD);
        offer_as(rig, "silent", by_default);
        offer_as(rig, "undefined", by_default);
        offer_as(rig, "Willing", by_default);
        rig_expect_delivered(rig, export_all ? 4 : 1);
        host_stop(rig->host);
        ck_assert_msg(!rig_emitted(rig, "unwilling"), "a harness that opted out was exported");
    }
}

static void consent_per_signal(void)
{
    static const char *const only[] = {LOGS, TRACES, "events_file = \"events.jsonl\"\n"};
    for (size_t i = 0; i < ARRAY_LEN(only); i++) {
        struct rig *rig = rig_start(textf(EXPORT_ALL "%s", only[i]));
        rig_send_tools(rig, 0, 1);
        host_drain(rig->host);
        host_stop(rig->host);
        expect_count("n_signals", host_stats(rig->host).n_signals, 1);
        assert_counted(rig->host, every_signal[i], 1);
        expect_count("log records", json_count(received_records(rig->collector)), i == 0);
        expect_count("spans", json_count(received_spans(rig->collector)), i == 1);
        expect_count("events files", access(rig->events_path, F_OK) == 0, i == 2);
    }
}

static void host_opt_out(void)
{
    struct rig *rig = rig_start(textf(EVERYTHING "%s", harness_table("worker", "true")));
    ht_item item = tool_item(0, "ls");
    item.flags = HT_ITEM_OPT_OUT;
    expect_status(host_offer(rig->host, item), HT_WITHHELD);
    rig_expect_delivered(rig, 0);
}

static void project_consent(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    host_add_project(
        rig->host, "shop",
        textf("%s%s", harness_table("build", NULL), harness_table("payroll", "false")));
    host_start(rig->host);
    offer_as(rig, "shop/build", HT_OK);
    offer_as(rig, "shop/payroll", HT_WITHHELD);
    offer_as(rig, "unseen/build", HT_WITHHELD);

    host_add_project(rig->host, "clone", harness_table("eager", "true"));
    expect_status_of("reload, with a project that opts itself in,", host_reload(rig->host),
                     rig->host->plugin->abi_minor >= 1 ? HT_OK : HT_ERROR_CONFIG);
    offer_as(rig, "clone/eager", HT_WITHHELD);

    rig->host->args.n_project_files = 0;
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "shop/build", HT_WITHHELD);
    rig_expect_delivered(rig, 1);
}

static void reload_consent(void)
{
    struct rig *rig = rig_start(textf(EVERY_SIGNAL "%s", harness_table("early", "true")));
    offer_as(rig, "early", HT_OK);
    offer_as(rig, "late", HT_WITHHELD);

    rig_configure(rig, textf(EVERY_SIGNAL "%s%s", harness_table("early", "false"),
                             harness_table("late", "true")));
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "early", HT_WITHHELD);
    offer_as(rig, "late", HT_OK);

    rig_configure(rig, textf(EVERY_SIGNAL "%s[broken\n", harness_table("early", "true")));
    expect_status_of("reload, of a broken file,", host_reload(rig->host), HT_ERROR_CONFIG);
    offer_as(rig, "early", HT_WITHHELD);
    offer_as(rig, "late", HT_OK);

    /* export_all is part of [telemetry], so it waits for a restart. */
    rig_configure(rig, EVERYTHING);
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "early", HT_WITHHELD);
    rig_expect_delivered(rig, 3);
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

const struct test_case consent_cases[] = {
    {"consent", consent, "a harness's own word beats export_all, and withholding is no loss"},
    {"consent-per-signal", consent_per_signal,
     "only the signals that are turned on carry anything"},
    {"host-opt-out", host_opt_out, "an item that the host opts out is withheld"},
    {"project-consent", project_consent,
     "a project may opt out but not in, and an unseen one is out"},
    {"reload-consent", reload_consent, "a reload governs the next item, and a failed one nothing"},
    {"config-errors", config_errors, "a wrong setting is refused, with its file, line and key"},
    {"reports", reports, "the host is told each setting's source and each harness's consent"},
    {0},
};
