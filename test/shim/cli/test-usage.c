/* The command line, and the commands that send nothing: doctor and redact. */
#include <stdlib.h>

#include "run.h"

START_TEST(wrong_usage_exits_2_and_names_the_cause)
{
    static const struct {
        const char *args[4];
        const char *says;
    } cases[] = {
        {{NULL}, "name a command"},
        {{"exprot"}, "unknown command \"exprot\""},
        {{"export", "--nope"}, "unknown option --nope"},
        {{"export", "-q"}, "unknown option -q"},
        {{"export", "--config"}, "--config needs a value"},
        {{"export", "--config="}, "--config is empty"},
        {{"export", "--stats", "xml"}, "text, json or prometheus, not \"xml\""},
        {{"doctor", "--since", "1h"}, "doctor has no option --since"},
        {{"doctor", "-z"}, "doctor has no option -z"},
        {{"watch", "--since", "1d"}, "--since takes a duration"},
        {{"watch", "--since", "-1h"}, "--since takes a duration"},
        {{"redact", "file"}, "redact takes no argument"},
        {{"export", "--plugin", "absent.so"}, "absent.so: cannot load the plugin"},
        {{"export", "--metrics-file", "absent/m.prom"}, "absent/m.prom: cannot write"},
        {{"export", "--metrics-file", "."}, "not a regular file"},
    };
    struct run run = run_new(ALL_TO_FILE);
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        run_start(&run, cases[i].args);
        ck_assert_int_eq(run_end(&run), 2);
        assert_has(ERR(&run), cases[i].says);
        ck_assert_str_eq(OUT(&run), "");
    }
}
END_TEST

START_TEST(help_and_version_go_to_stdout)
{
    struct run run = run_new("");
    ck_assert_int_eq(RUN(&run, "", "watch", "--help"), 0);
    assert_has(OUT(&run), "--since DURATION");
    ck_assert_int_eq(RUN(&run, "", "--version"), 0);
    ck_assert_str_eq(OUT(&run), "harness-telemetry " PROJECT_VERSION " (ABI 1.1)\n");
}
END_TEST

static const char *config_found_with(struct run *run, const char *variable)
{
    run->variable = variable;
    RUN(run, "", "doctor", "--json");
    return json_text(parse_json(str_from(OUT(run))), "/config");
}

START_TEST(the_config_path_has_its_defaults)
{
    struct run run = run_new("");
    ck_assert_str_eq(config_found_with(&run, "XDG_CONFIG_HOME=/x"), "harness.toml");
    ck_assert_str_eq(config_found_with(&run, "HARNESS_CONFIG="),
                     textf("%s/.config/harness/harness.toml", run.home));
}
END_TEST

START_TEST(no_destination_exits_2_with_lines_that_work)
{
    struct run run = run_new("");
    ck_assert_int_eq(RUN(&run, "", "doctor"), 2);
    ck_assert_int_eq(RUN(&run, "", "watch"), 2);
    ck_assert_int_eq(RUN(&run, "", "export", "--config", "absent.toml"), 2);
    assert_has(ERR(&run), "no destination is configured: absent.toml does not exist");

    scratch_write(run.home, "harness.toml", strstr(ERR(&run), "    [telemetry]"));
    ck_assert_int_eq(RUN(&run, worker_stream(1, 0), "export", "--stats", "json"), 0);
    ck_assert_int_eq(run_stat(&run, "/events_file/exported"), 1);
}
END_TEST

START_TEST(a_disabled_sdk_is_named)
{
    struct run run = run_new("[telemetry]\nlogs = true\nendpoint = 'http://127.0.0.1:9'\n");
    run.variable = "OTEL_SDK_DISABLED=TRUE";
    ck_assert_int_eq(RUN(&run, "", "doctor"), 2);
    assert_has(ERR(&run), "OTEL_SDK_DISABLED is true");

    run = run_new("[telemetry]\nlogs = true\nenv_file = 'otel.env'\n");
    scratch_write(run.home, "otel.env", "OTEL_SDK_DISABLED=true");
    ck_assert_int_eq(RUN(&run, "", "export"), 2);
    assert_has(ERR(&run), "unset OTEL_SDK_DISABLED");
    ck_assert(!strstr(ERR(&run), "[telemetry]"));
}
END_TEST

START_TEST(a_config_error_starts_with_its_file_and_line)
{
    struct run run = run_new("[telemetry]\nlogz = true\n");
    const char *path = textf("%s/harness.toml", run.home);
    const char *place = textf("%s:2: ", path);
    ck_assert_int_eq(RUN(&run, "", "export", "--config", path), 2);
    ck_assert(str_starts_with(str_from(ERR(&run)), str_from(place)));
    ck_assert_int_eq(RUN(&run, "", "doctor", "--json", "--config", path), 2);
    assert_has(json_text(parse_json(str_from(OUT(&run))), "/error"), place);
}
END_TEST

START_TEST(the_null_plugin_is_said_to_export_nothing)
{
    struct run run = run_new(ALL_TO_FILE);
    ck_assert_int_eq(
        RUN(&run, worker_stream(3, 0), "export", "--plugin", getenv("NULL_PLUGIN"), "--stats=json"),
        0);
    assert_has(ERR(&run), "nothing is exported");
    ck_assert_str_eq(OUT(&run), "{}\n");
    ck_assert_str_eq(EVENTS(&run), "");
}
END_TEST

static struct run twins_and_a_collector(struct collector *collector)
{
    struct run run =
        run_new(textf("[telemetry]\nlogs = true\nendpoint = '%s'\nevents_file = 'events.jsonl'\n"
                      "[harness.a]\nharness = 'codex'\nworkdir = '~/w'\nexport_telemetry = true\n"
                      "[harness.b]\nharness = 'codex'\nworkdir = '~/link'\n"
                      "[harness.c]\nharness = 'pi'\nworkdir = '~/w'\nexport_telemetry = false\n",
                      collector_url(collector)));
    MUST(symlink(run_mkdir(&run, "w"), textf("%s/link", run.home)) == 0);
    run.variable = "OTEL_EXPORTER_OTLP_HEADERS=x-key=plainword7";
    return run;
}

START_TEST(doctor_shows_sources_consent_and_twins_and_starts_nothing)
{
    struct collector *collector = collector_start(NULL);
    struct run run = twins_and_a_collector(collector);
    ck_assert_int_eq(RUN(&run, "", "doctor"), 0);
    assert_has(OUT(&run), "SOURCE   VALUE\n");
    assert_has(OUT(&run), textf("file     %s/v1/logs\n", collector_url(collector)));
    assert_has(OUT(&run), "env      sha256:");
    assert_has(OUT(&run), "yes       export_telemetry = true (");
    assert_has(OUT(&run), "a, b cannot be told apart");
    ck_assert_uint_eq(count(OUT(&run), "told apart"), 1);
    ck_assert(!strstr(OUT(&run), "plainword7") && !strstr(ERR(&run), "plainword7"));
    ck_assert_int_ne(access(textf("%s/events.jsonl", run.home), F_OK), 0);
    ck_assert_uint_eq(collector_n_connections(collector), 0);
    collector_stop(collector);
}
END_TEST

START_TEST(doctor_says_the_same_as_json)
{
    struct collector *collector = collector_start(NULL);
    struct run run = twins_and_a_collector(collector);
    ck_assert_int_eq(RUN(&run, "", "doctor", "--json"), 0);
    json_object *report = parse_json(str_from(OUT(&run)));
    ck_assert_str_eq(json_text(report, "/telemetry/logs.header.x-key/source"), "env");
    ck_assert_str_eq(json_text(report, "/harnesses/0/contributes"), "true");
    ck_assert_str_eq(json_text(report, "/ambiguous/0/0"), "a");
    ck_assert_str_eq(json_text(report, "/ambiguous/0/1"), "b");
    ck_assert_str_eq(json_text(report, "/harnesses/2/why"), "export_telemetry = false");
    ck_assert_uint_eq(json_count(json_at(report, "/ambiguous")), 1);
    ck_assert_uint_eq(json_count(json_at(report, "/ambiguous/0")), 2);
    collector_stop(collector);
}
END_TEST

START_TEST(redact_masks_a_token_that_spans_two_reads)
{
    struct run run = run_new("");
    const char *before = textf("%65530s", "a\r\n\xff ");
    const char *token = made_up_token(&(struct rng){1});
    ck_assert_int_eq(RUN(&run, textf("%s%s end", before, token), "redact"), 0);
    ck_assert(strcmp(OUT(&run), textf("%s[REDACTED] end", before)) == 0);
    ck_assert_int_eq(RUN(&run, "", "redact"), 0);
    ck_assert_str_eq(OUT(&run), "");
}
END_TEST

START_TEST(redact_z_answers_each_string_as_it_comes)
{
    static const char expected[] = "[REDACTED]\0\0last";
    struct run run = run_new("");
    START(&run, "redact", "-z");
    dprintf(run.input, "%s%c%cla", made_up_token(&(struct rng){2}), 0, 0);
    WAIT_UNTIL(*OUT(&run));
    run_send(&run, "st");
    ck_assert_int_eq(run_end(&run), 0);

    char got[64];
    FILE *out = fopen(textf("%s/stdout", run.home), "r");
    ck_assert_uint_eq(fread(got, 1, sizeof got, out), sizeof expected - 1);
    ck_assert_mem_eq(got, expected, sizeof expected - 1);
    fclose(out);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "usage", wrong_usage_exits_2_and_names_the_cause, help_and_version_go_to_stdout,
        the_config_path_has_its_defaults, no_destination_exits_2_with_lines_that_work,
        a_disabled_sdk_is_named, a_config_error_starts_with_its_file_and_line,
        the_null_plugin_is_said_to_export_nothing,
        doctor_shows_sources_consent_and_twins_and_starts_nothing, doctor_says_the_same_as_json,
        redact_masks_a_token_that_spans_two_reads, redact_z_answers_each_string_as_it_comes);
}
