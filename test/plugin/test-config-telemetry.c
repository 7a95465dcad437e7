/* The [telemetry] table, in both syntaxes. */
#include <locale.h>
#include <unistd.h>

#include "base/clock.h"
#include <sys/stat.h>

#include "config-rig.h"

START_TEST(no_file_is_an_empty_configuration)
{
    rig_accept(NULL);
    rig.args.config_path = ht_text(textf("%s/absent.toml", rig_dir()));
    rig_accept(NULL);
    ck_assert_uint_eq(config_settings(rig.config)->n_destinations, 0);
    ck_assert(!*rig.log && !*rig.settings && !rig_exports("w"));

    rig.args.config_path = ht_text(rig_dir());
    rig_refuse(NULL, "DIR: cannot be read");
    rig.args.config_path = ht_text("/dev/zero");
    rig_refuse(NULL, "/dev/zero: cannot be read: larger than 16 MiB");
}
END_TEST

START_TEST(defaults_are_reported_with_their_source)
{
    rig_accept("[telemetry]\nevents_file = ' log/e.jsonl '");
    ck_assert_str_eq(rig.settings, "logs.enabled=false (default)\n"
                                   "traces.enabled=false (default)\n"
                                   "events_file.enabled=true (file)\n"
                                   "events_file.path=DIR/log/e.jsonl (file)\n"
                                   "export_all=false (default)\n"
                                   "omit_prompts=false (default)\n"
                                   "trace_style=session (default)\n"
                                   "queue_size=2048 (default)\n"
                                   "batch_size=512 (default)\n"
                                   "batch_interval=5s (default)\n"
                                   "idle_flush=5m0s (default)\n"
                                   "shutdown_timeout=5s (default)\n"
                                   "events_file_max_mb=100 (default)\n"
                                   "events_file_keep=5 (default)\n");
    ck_assert_str_eq(rig.log, "info: telemetry export active signal=events_file "
                              "path=DIR/log/e.jsonl path_source=file\n");
    rig.args.flags = HT_INIT_CHECK_ONLY;
    rig_accept(NULL);
    ck_assert_str_eq(rig.log, "");
}
END_TEST

/* Valid as the body of a TOML table and of a libconfig group. */
#define EVERY_KEY                                                                                 \
    "logs = true\nTraces = true\nevents_file = \"~/e\"\nexport_all = true\nomit_prompts = true\n" \
    "endpoint = \"https://c.example/otlp/\"\nenv_file = \"otel.env\"\ncompression = \"gzip\"\n"   \
    "timeout = \"1.5s\"\nqueue_size = 16384\nbatch_size = 0x10\nbatch_interval = \"1h30m\"\n"     \
    "idle_flush = \"90m\"\nshutdown_timeout = \"7us\"\nevents_file_max_mb = 10240\n"              \
    "events_file_keep = 100\n"

static void assert_every_key(void)
{
    RIG_ENV("HOME=/home/me");
    rig_write("otel.env", "");
    rig_accept(NULL);
    const struct settings *settings = config_settings(rig.config);
    ck_assert_uint_eq(settings->n_destinations, 3);
    ck_assert(settings->omit_prompts && rig_exports("w"));
    ck_assert_int_eq(settings->shutdown_timeout, 7 * MICROSECOND);
    ck_assert_uint_eq(settings->sinks.queue_size, 16384);
    ck_assert_uint_eq(settings->sinks.batch_size, 16);
    ck_assert_int_eq(settings->sinks.batch_interval, 90 * MINUTE);
    ck_assert_int_eq(settings->sinks.idle_flush, 90 * MINUTE);
    ck_assert_str_eq(rig_otlp("traces")->url, "https://c.example/otlp/v1/traces");
    ck_assert(rig_otlp("logs")->gzip);
    ck_assert_int_eq(rig_otlp("logs")->timeout, 1500 * MILLISECOND);
    const struct key_value *file = settings->destinations[2].values;
    ck_assert_str_eq(file[0].text, "/home/me/e");
    ck_assert_int_eq(file[1].number, 10240);
    ck_assert_int_eq(file[2].number, 100);
}

START_TEST(every_key_reaches_the_settings)
{
    rig_global("harness.toml", "[telemetry]\n" EVERY_KEY);
    assert_every_key();
    rig_global("HARNESS.CFG", "telemetry = {\n" EVERY_KEY "};");
    assert_every_key();
}
END_TEST

START_TEST(an_events_file_that_can_never_be_written_is_refused)
{
    static const char *const cases[][2] = {
        {"link", "is a symbolic link"},
        {"folder", "is a directory"},
        {"pipe", "is a pipe"},
        {"folder/file/events.jsonl", "lies under something that is not a directory"},
    };
    MUST(symlink(rig_write("folder/file", ""), textf("%s/link", rig_dir())) == 0);
    MUST(symlink("folder", textf("%s/linked-folder", rig_dir())) == 0);
    MUST(mkfifo(textf("%s/pipe", rig_dir()), 0600) == 0);
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        rig_refuse(textf("[telemetry]\nevents_file = '%s'", cases[i][0]),
                   textf("DIR/harness.toml:2: [telemetry] \"events_file\": %s", cases[i][1]));
    rig_accept("[telemetry]\nevents_file = 'linked-folder/file'");
    rig_accept("[telemetry]\nevents_file = 'not/made/yet'");
}
END_TEST

START_TEST(both_syntaxes_refuse_alike)
{
    static const char *const cases[][2] = {
        {"logs = \"true\"", "must be a boolean, not a string; write true or false"},
        {"queue_size = 10.0", "must be an integer, not a float"},
        {"timeout = 10", "must be a string, not an integer"},
        {"timeout = \"5\"", "is not a duration"},
        {"timeout = \"1d\"", "is not a duration"},
        {"timeout = \"\"", "is not a duration"},
        {"idle_flush = \"0.1ns\"", "must be positive"},
        {"shutdown_timeout = \"-1s\"", "must be positive"},
        {"queue_size = 0", "must be positive and at most 16384"},
        {"queue_size = 16385", "must be positive and at most 16384"},
        {"queue_size = 4294969344", "must be positive and at most 16384"},
        {"queue_size = 0x100000800", "must be positive and at most 16384"},
        {"queue_size = -4294965248", "must be positive and at most 16384"},
        {"batch_size = 4097", "must be positive and at most 4096"},
        {"events_file_max_mb = 10241", "must be positive and at most 10240"},
        {"events_file_keep = 101", "must be positive and at most 100"},
        {"queue_size = 100", "batch_size (512) must not exceed queue_size (100)"},
        {"batch_size = 4096", "batch_size (4096) must not exceed queue_size (2048)"},
        {"batch_interval = \"10m\"", "batch_interval (10m0s) must not exceed idle_flush (5m0s)"},
        {"idle_flush = \"1s\"", "batch_interval (5s) must not exceed idle_flush (1s)"},
        {"compression = \"GZIP\"", "must be \"none\" or \"gzip\""},
        {"events_file = \" \"", "is blank"},
        {"events_file = \"C:\\temp\"", "holds a control character"},
        {"env_file = \"~/e\"", "starts with ~, but HOME is not set"},
        {"endpoint = \"localhost:4318\"", "must be an absolute http or https URL"},
        {"endpoint = \"grpc://c\"", "must be an absolute http or https URL"},
        {"endpoint = \"http:///c\"", "must be an absolute http or https URL"},
        {"endpoint = \"http://:4318\"", "is not a URL"},
        {"endpoint = \"http://c:65536\"", "is not a URL"},
        {"endpoint = \"https://u:p@c\"", "must not carry userinfo"},
        {"endpoint = \"https://u@c\"", "must not carry userinfo"},
        {"Headers = { a = \"b\" }", "headers carry credentials"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *line = cases[i][0];
        const char *message =
            textf("2: [telemetry] \"%.*s\": %s", (int)strcspn(line, " "), line, cases[i][1]);
        rig_refuse(textf("[telemetry]\n%s", line), textf("DIR/harness.toml:%s", message));
        rig_global("harness.cfg", textf("telemetry = {\n%s;\n};", line));
        rig_refuse(NULL, textf("DIR/harness.cfg:%s", message));
    }
}
END_TEST

START_TEST(mistakes_come_with_their_fix)
{
    static const char *const cases[][3] = {
        {"[telemetry]\nlogz = true", "2: unknown key \"logz\" in [telemetry]", "mean \"logs\"?"},
        {"[telemetry]\nomit-prompt = true", "2: unknown key", "mean \"omit_prompts\"?"},
        {"[telemetry]\nprotocol = 'grpc'", "2: [telemetry] \"protocol\"",
         "\"http/json\" or \"http/protobuf\""},
        {"[telemetry]\ntrace_style = 'turn'", "2: [telemetry] \"trace_style\"",
         "\"session\" or \"genai\""},
        {"[telemetry]\nsampler = 'always'", "2: unknown key", "the keys are logs, traces, "},
        {"[telemetry.headers]", "1: [telemetry] \"headers\"", HEADERS},
        {"[telemetry]\nlogs = true\nLOGS = false", "3: [telemetry] \"LOGS\"", "on line 2"},
        {"[telemetry]\ntimeout = 10s", "2: \"timeout\": expected a value", "quotes"},
        {"[Telemetry]\nlogs = true", "1: [Telemetry]: unknown table", "mean [telemetry]?"},
        {"logs = true", "1: \"logs\": has no effect", "under [telemetry]"},
        {"telemetry = true", "1: \"telemetry\": must be a table", "[telemetry]"},
        {"[daemon]\nOTEL_endpoint = ''", "2: [daemon] \"OTEL_endpoint\"",
         "traces = true in [telemetry], with endpoint there or " ENDPOINT},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        rig_refuse(cases[i][0], textf("DIR/harness.toml:%s", cases[i][1]));
        assert_has(rig.error, cases[i][2]);
    }
}
END_TEST

START_TEST(errors_repeat_no_credential)
{
    static const char *const around[][2] = {
        {"tokn = '", "'"},
        {"timeout = '", "'"},
        {"logs = '", "'"},
        {"compression = '", "'"},
        {"headers = 'a=", "'"},
        {"endpoint = 'https://u:", "@c'"},
        {"endpoint = '", "'"},
        {"endpoint = 'ftp://c/?k=", "'"},
        {"endpoint = \"", ""},
        {"endpoint = ", ""},
        {"", ""},
        {"[daemon]\notel_endpoint = '", "'"},
    };
    for (size_t i = 0; i < ARRAY_LEN(around); i++) {
        rig_refuse(textf("[telemetry]\n%splainword7%s", around[i][0], around[i][1]), "DIR/");
        ck_assert_msg(!rig_said("plainword7"), "%s", rig.error);
    }
    const char *token = made_up_token(&(struct rng){1});
    rig_refuse(textf("[telemetry]\n%s = 1", token), "DIR/harness.toml:2: unknown key");
    ck_assert(!rig_said(token));
    rig_refuse("[telemetry]\n\"a\\n\\e\\u0000b\" = 1", "DIR/harness.toml:2: unknown key \"a???b\"");
}
END_TEST

START_TEST(an_error_is_cut_between_characters)
{
    char message[4] = "xxx";
    rig_write("a\u20ac.toml", "broken");
    MUST(chdir(rig_dir()) == 0);
    rig.args.config_path = ht_text("a\u20ac.toml");
    struct log *log = log_new(NULL, 0);
    ck_assert_int_eq(
        config_load(&rig.args, log, &rig.config, &rig.consent, &(ht_error){message, 4}),
        HT_ERROR_CONFIG);
    ck_assert_str_eq(message, "a");
    ck_assert_int_eq(config_load(&rig.args, log, &rig.config, &rig.consent, NULL), HT_ERROR_CONFIG);
    log_unref(log);
}
END_TEST

START_TEST(libconfig_lists_its_harnesses)
{
    rig_write("d/a.cfg", "harnesses = ({ name = \"c\"; export_telemetry = FALSE; });");
    rig_write("d/b.toml", "[harness.t]\nexport_telemetry = false");
    rig_global("harness.cfg",
               "\ufefftelemetry: { export_all = true; }; /* @include \"d\"\r\n*/\r\n"
               "server = { harness_d = \"d\"; ratio = 1.5e3; ids = [1, 2L]; };\n"
               "harnesses = (\n"
               "  { name = \"9 a.b\"; Export_Telemetry = false; harness = \"cru\" \"sh\"; },\n"
               "  { name = \"w\"; prompt = \"\\\" # /*\n@include \\\"d\\\"\"; }\n"
               "); // no final newline");
    locale_t own = newlocale(LC_ALL_MASK, "C.UTF-8", (locale_t)0);
    uselocale(own);
    rig_accept(NULL);
    ck_assert(uselocale(LC_GLOBAL_LOCALE) == own);
    freelocale(own);
    ck_assert_str_eq(rig.harnesses, "9 a.b opt=2 contributes=0 crush  DIR/harness.cfg:5,5\n"
                                    "w opt=0 contributes=1   DIR/harness.cfg:6\n"
                                    "c opt=2 contributes=0   DIR/d/a.cfg:1,1\n"
                                    "t opt=2 contributes=0   DIR/d/b.toml:1,2\n");
}
END_TEST

START_TEST(a_groups_name_setting_names_its_harness)
{
    rig_global("harness.cfg",
               "telemetry = { export_all = true; };\n"
               "harnesses = { first = { name = \"pay\"; export_telemetry = false; };\n"
               "plain = { export_telemetry = false; }; };");
    rig_accept(NULL);
    ck_assert(!rig_exports("pay") && !rig_exports("plain") && rig_exports("other"));
}
END_TEST

START_TEST(what_libconfig_would_misread_is_refused)
{
    static const char *const cases[][2] = {
        {"@include \"/\"", "@include is not supported"},
        {"/* open", "the comment has no closing"},
        {"a = \"open", "the string has no closing"},
        {"\"", "expected a name and ="},
        {"a \"b\";", "expected a name and ="},
        {"a = \"b\\x00c\";", "unknown escape"},
        {"a = \"caf\\u00e9\";", "unknown escape"},
        {"timeout = 10s;", "not a number"},
        {"# two\ra = 1;", "a carriage return alone"},
        {"a = 'b';", "unexpected character"},
        {"[telemetry]", "syntax error"},
        {"a = 1; a = 2;", "duplicate setting name"},
        {"harnesses = ({ export_telemetry = false; });", "each harness must be a group with a"},
        {"harnesses = ({ name = \"w\"; export-telemetry = false; });", "[w] \"export-telemetry\""},
        {"agents = ({ name = \"w\"; export_telemetry = false; });", "\"export_telemetry\": has no"},
        {"harnesses = ({ name = \"w\"; }, { name = \"w\"; });", "harness \"w\" is already"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        rig_global("harness.cfg", textf("# one\n%s", cases[i][0]));
        rig_refuse(NULL, textf("DIR/harness.cfg:2: %s", cases[i][1]));
    }

    struct buf wide = {0};
    for (int i = 0; i <= 1000; i++)
        buf_printf(&wide, "a%d = 1;\n", i);
    rig_global("harness.cfg", buf_cstr(&wide));
    rig_refuse(NULL, "DIR/harness.cfg:1001: more than 1000 settings");
    memset(wide.data, '(', wide.len);
    rig_global("harness.cfg", wide.data);
    rig_refuse(NULL, "DIR/harness.cfg:1: nested more than 128 deep");
    buf_free(&wide);
}
END_TEST

int main(void)
{
    return RUN_TESTS("config-telemetry", no_file_is_an_empty_configuration,
                     defaults_are_reported_with_their_source, every_key_reaches_the_settings,
                     an_events_file_that_can_never_be_written_is_refused,
                     both_syntaxes_refuse_alike, mistakes_come_with_their_fix,
                     errors_repeat_no_credential, an_error_is_cut_between_characters,
                     libconfig_lists_its_harnesses, a_groups_name_setting_names_its_harness,
                     what_libconfig_would_misread_is_refused);
}
