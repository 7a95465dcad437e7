/* The host's environment and env_file. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "config-rig.h"

#define OTLP "OTEL_EXPORTER_OTLP_"
#define BOTH "[telemetry]\nlogs = true\ntraces = true\nenv_file = 'otel.env'\n"
#define LOCAL BOTH "endpoint = 'http://localhost:4318'\n"

static void accept_with(const char *toml, const char *env_file)
{
    rig_write("otel.env", env_file);
    rig_accept(toml);
}

static const char *headers_of(const char *signal)
{
    const struct otlp_options *options = rig_otlp(signal);
    const char *text = "";
    for (size_t i = 0; i < options->n_headers; i++)
        text = textf("%s[%.*s: %.*s]", text, STR_ARG(options->headers[i].name),
                     STR_ARG(options->headers[i].value));
    return text;
}

START_TEST(variables_alone_enable_nothing)
{
    RIG_ENV(ENDPOINT "=not a url", OTLP "PROTOCOL=grpc");
    rig_accept("[telemetry]\nexport_all = true\nenv_file = 'absent'");
    ck_assert_uint_eq(config_settings(rig.config)->n_destinations, 0);
    ck_assert_str_eq(rig.log, "info: " OTLP "* variables are ignored; to export over OTLP, set "
                              "logs = true or traces = true in [telemetry]\n");
    RIG_ENV(ENDPOINT "= ");
    rig_accept(NULL);
    ck_assert_str_eq(rig.log, "");
}
END_TEST

START_TEST(the_highest_of_all_sources_wins)
{
    static const char *const sources[] = {"env", "env_file", "env", "env_file", "file", "default"};
    for (unsigned set = 0; set < 32; set++) {
        RIG_ENV(set & 1 ? OTLP "LOGS_TIMEOUT=1" : OTLP "LOGS_TIMEOUT=",
                set & 4 ? OTLP "TIMEOUT=3" : OTLP "TIMEOUT_=9", OTLP "TRACES_TIMEOUT=9");
        accept_with(set & 16 ? LOCAL "timeout = '5ms'" : LOCAL,
                    textf("%s\n%s", set & 2 ? OTLP "LOGS_TIMEOUT=2" : "",
                          set & 8 ? OTLP "TIMEOUT=4" : OTLP "TIMEOUT=''"));
        int winner = __builtin_ctz(set | 32);
        ck_assert_int_eq(rig_otlp("logs")->timeout, set ? (winner + 1) * MILLISECOND : 10 * SECOND);
        assert_has(rig.log, textf("timeout_source=%s headers=none\ninfo", sources[winner]));
    }
}
END_TEST

START_TEST(bad_tuning_warns_once_and_gives_way)
{
    static const char *const timeouts[] = {"0", "-5", "10s", "1.5", "+", "99999999999999999999"};
    for (size_t i = 0; i < ARRAY_LEN(timeouts); i++) {
        RIG_ENV(textf(OTLP "TIMEOUT=%s", timeouts[i]), OTLP "LOGS_COMPRESSION=zstd",
                OTLP "PROTOCOL=grpc");
        accept_with(LOCAL, OTLP "COMPRESSION=GZIP");
        ck_assert(rig_otlp("logs")->gzip && rig_otlp("logs")->timeout == 10 * SECOND);
        assert_has(rig.log, "warn: " OTLP "LOGS_COMPRESSION is ignored");
        assert_has(rig.log, "warn: " OTLP "PROTOCOL is ignored");
        const char *first = strstr(rig.log, "warn: " OTLP "TIMEOUT is ignored");
        ck_assert(first && !strstr(first + 1, "warn: " OTLP "TIMEOUT"));
    }
    RIG_ENV(OTLP "PROTOCOL=http/json");
    rig_accept(NULL);
    ck_assert(!rig_said("warn"));
    accept_with(LOCAL "\nprotocol = 'http/protobuf'", "");
    assert_has(rig.log, "PROTOCOL is ignored: protocol in [telemetry] decides");
    RIG_ENV(OTLP "PROTOCOL=http/protobuf");
    rig_accept(NULL);
    ck_assert(!rig_said("warn") && rig_otlp("logs")->protocol == PROTOCOL_PROTOBUF);
}
END_TEST

START_TEST(each_ignored_variable_is_reported_without_its_value)
{
    RIG_ENV("OTEL_SERVICE_NAME=okapi", OTLP "METRICS_ENDPOINT=okapi", OTLP "PROTOCOL=okapi",
            OTLP "CERTIFICATE=okapi", OTLP "LOGS_TIMEOUT=okapi", OTLP "TIMEOUT=5",
            OTLP "HEADERS=a=b", OTLP "LOGS_COMPRESSION=gzip", "OTEL_SDK_DISABLED=okapi",
            "OTEL_BLANK= ", "OTEL_RESOURCE_ATTRIBUTES=a=b", "HOTEL_NAME=okapi");
    accept_with(LOCAL, OTLP "HEADERS=a=okapi\n" OTLP "CLIENT_KEY=okapi\n" OTLP "COMPRESSION=none\n"
                            "OTEL_LOG_LEVEL=okapi\nOTEL_TOKEN: okapi=");
    ck_assert_str_eq(strstr(rig.settings, "ignored."),
                     "ignored.OTEL_SERVICE_NAME=this exporter does not read it (env)\n"
                     "ignored." OTLP "METRICS_ENDPOINT=this exporter does not read it (env)\n"
                     "ignored." OTLP "PROTOCOL=protocol in [telemetry] decides (env)\n"
                     "ignored." OTLP "CERTIFICATE=no enabled signal needs it (env)\n"
                     "ignored." OTLP "LOGS_TIMEOUT=its value is not valid (env)\n"
                     "ignored." OTLP "HEADERS=another variable takes precedence (env_file)\n"
                     "ignored.OTEL_SDK_DISABLED=its value is not valid (env)\n"
                     "ignored." OTLP
                     "CLIENT_KEY=it is read only from the host's environment (env_file)\n"
                     "ignored.OTEL_LOG_LEVEL=this exporter does not read it (env_file)\n");
    ck_assert(!rig_said("okapi"));

    RIG_ENV(ENDPOINT "=http://localhost");
    rig_accept("[telemetry]\nevents_file = 'events.jsonl'");
    assert_has(rig.settings, "ignored." ENDPOINT "=no enabled signal needs it (env)\n");
}
END_TEST

START_TEST(a_base_url_gains_the_signals_path)
{
    static const char *const cases[][2] = {
        {ENDPOINT "=http://c", "http://c/v1/logs"},
        {ENDPOINT "=HTTP://c:4318/otlp//", "http://c:4318/otlp/v1/logs"},
        {ENDPOINT "=https://u:p@[::1]/a?k=v#f", "https://u:p@[::1]/a/v1/logs?k=v"},
        {OTLP "LOGS_ENDPOINT=http://c/a/../in/", "http://c/a/../in/"},
        {OTLP "LOGS_ENDPOINT=http://c", "http://c/"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        RIG_ENV(cases[i][0]);
        rig_accept("[telemetry]\nlogs = true");
        ck_assert_str_eq(rig_otlp("logs")->url, cases[i][1]);
    }
    rig_refuse("[telemetry]\nlogs = true\ntraces = true",
               "DIR/harness.toml:3: [telemetry] \"traces\": no endpoint; set endpoint in "
               "[telemetry], or " OTLP "TRACES_ENDPOINT or " ENDPOINT " in env_file or the host's");
    RIG_ENV(ENDPOINT "=http://c/v1/logs");
    rig_accept(NULL);
    assert_has(rig.log, "warn: logs go to http://c/v1/logs/v1/logs; the endpoint is a base URL");
    RIG_ENV(ENDPOINT "=http://u:plainword7@c:port");
    rig_refuse(NULL, ENDPOINT " is not a URL");
    ck_assert(!rig_said("plainword7"));
}
END_TEST

START_TEST(headers_merge_and_show_as_fingerprints)
{
    RIG_ENV(OTLP "LOGS_HEADERS=B=abc");
    accept_with(LOCAL, HEADERS "= z=1, b = 2 ,,Z=Basic%20YTpiYw==,p=a+b c,q=5%,e=,Content-Type=x");
    ck_assert_str_eq(headers_of("logs"), "[b: abc][e: ][p: a+b c][q: 5%][z: Basic YTpiYw==]");
    ck_assert_str_eq(headers_of("traces"), "[b: 2][e: ][p: a+b c][q: 5%][z: Basic YTpiYw==]");
    assert_has(rig.log, "warn: DIR/otel.env:1: " HEADERS ": content-type is ignored");
    assert_has(rig.log, "info: telemetry export active signal=logs "
                        "endpoint=http://localhost:4318/v1/logs endpoint_source=file "
                        "compression=none compression_source=default timeout=10s "
                        "timeout_source=default headers=b=sha256:ba7816bf8f01(env),"
                        "e=sha256:e3b0c44298fc(env_file),");
    assert_has(rig.settings, "logs.header.b=sha256:ba7816bf8f01 (env)\n");
    ck_assert(!rig_said("YTpiYw"));

    RIG_ENV(HEADERS "=a=1");
    rig_accept(NULL);
    ck_assert_str_eq(headers_of("logs"), "[a: 1]");
}
END_TEST

START_TEST(a_bad_header_is_named_by_its_number)
{
    static const char *const refused[] = {
        "k=plainword7%0D%0AX: y",      "k=plainword7%00",   "k=plainword7\nX: y",
        "Authorization: plainword7=a", "plainword7\r\nX=y",
    };
    static const char *const skipped[] = {"plainword7", "=plainword7",
                                          "plainword7==", "plainword7abcde="};
    rig_write("otel.env", "");
    for (size_t i = 0; i < ARRAY_LEN(refused); i++) {
        RIG_ENV(textf(OTLP "TRACES_HEADERS=a=b,%s", refused[i]));
        rig_refuse(LOCAL, OTLP "TRACES_HEADERS: ");
        ck_assert(rig_said("entry 2") && !rig_said("plainword7"));
    }
    for (size_t i = 0; i < ARRAY_LEN(skipped); i++) {
        RIG_ENV(textf(HEADERS "=a=b,%s", skipped[i]));
        rig_accept(LOCAL);
        ck_assert_str_eq(headers_of("logs"), "[a: b]");
        ck_assert(rig_said("entry 2 is not name=value") && !rig_said("plainword7"));
    }
}
END_TEST

START_TEST(a_flood_of_warnings_is_cut_short)
{
    const char *list = "";
    for (int i = 0; i < 200; i++)
        list = textf("%sjunk,", list);
    RIG_ENV(textf(HEADERS "=%s", list));
    accept_with(LOCAL, "");
    ck_assert(rig_said("entry 100 ") && !rig_said("entry 101 ") && rig_said("more warnings"));
}
END_TEST

START_TEST(each_form_of_a_credential_is_a_secret)
{
    RIG_ENV(ENDPOINT "=https://ann:p%40ss@c/?key=a%2Fb+c&lone", "HTTPS_PROXY=bob:hush@proxy:3128",
            HEADERS "=a=Bearer%20t%2F1,b=Basic aWQ6d29yZA==");
    accept_with(BOTH, "");
    static const char *const forms[] = {
        "Bearer%20t%2F1", "Bearer t/1", "t%2F1",  "t/1",  "aWQ6d29yZA==",
        "word",           "ann",        "p%40ss", "p@ss", "a%2Fb+c",
        "YW5uOnBAc3M=",   "a/b+c",      "a/b c",  "lone", "hush",
    };
    const struct sink_options *sinks = &config_settings(rig.config)->sinks;
    for (size_t i = 0; i < ARRAY_LEN(forms); i++) {
        int n_found = 0;
        for (size_t j = 0; j < sinks->n_secrets; j++)
            n_found += str_equal(sinks->secrets[j].value, str_from(forms[i]));
        ck_assert_msg(n_found == 1 && !rig_said(forms[i]), "%s", forms[i]);
    }
    assert_has(rig.settings, "logs.endpoint=https://c/v1/logs (env)\n");
}
END_TEST

START_TEST(items_may_say_a_tenant_or_a_user_but_no_key)
{
    RIG_ENV(ENDPOINT "=https://shipper-eu:hu5h-7@c/?Dataset=claude-code&code=opensesame", HEADERS
            "=X-Scope-OrgID=production,x-org-key=k3y-7a,x-a=prod,x-b=reused-1,env=reused-1");
    accept_with(BOTH, "");
    const struct sink_options *sinks = &config_settings(rig.config)->sinks;
    struct buf sayable = {0};
    for (size_t i = 0; i < sinks->n_secrets; i++) {
        if (sinks->secrets[i].items_may_say)
            buf_printf(&sayable, "%.*s ", STR_ARG(sinks->secrets[i].value));
    }
    ck_assert_str_eq(buf_cstr(&sayable), "production prod shipper-eu claude-code ");
    buf_free(&sayable);
}
END_TEST

START_TEST(an_inherited_endpoint_never_gets_the_files_credential)
{
    static const char *const elsewhere[] = {
        ENDPOINT "=https://other",
        ENDPOINT "=http://c",
        ENDPOINT "=https://c:4318",
        ENDPOINT "=https://c@other",
        OTLP "TRACES_ENDPOINT=https://other/v1/traces",
    };
    for (size_t i = 0; i < ARRAY_LEN(elsewhere); i++) {
        RIG_ENV(elsewhere[i]);
        rig_write("otel.env", HEADERS "=k=v\n" ENDPOINT "=https://c");
        rig_refuse(BOTH, "DIR/otel.env:2: " OTLP);
        rig_write("otel.env", OTLP "TRACES_HEADERS=k=v");
        rig_refuse(BOTH "endpoint = 'https://c'", "DIR/harness.toml:5: " OTLP);
    }

    RIG_ENV(ENDPOINT "=https://C:443/path");
    rig_accept(NULL);
    ck_assert(!rig_said("warn"));
    RIG_ENV(ENDPOINT "=https://other");
    rig_accept(BOTH);
    ck_assert(!rig_said("warn"));

    RIG_ENV(ENDPOINT "=https://other", OTLP "TRACES_HEADERS=own=1");
    rig_accept(BOTH "endpoint = 'https://c'");
    ck_assert_str_eq(headers_of("traces"), "[own: 1]");
    assert_has(rig.log, "warn: DIR/harness.toml:5: " ENDPOINT " in the host's environment sends "
                        "logs to https://other/v1/logs, overriding [telemetry] endpoint here "
                        "(https://c/v1/logs)\n");
}
END_TEST

START_TEST(loopback_is_spared_the_proxy_and_the_cleartext_warning)
{
    static const char *const hosts[] = {"localhost",          "127.0.0.9", "[::1]",
                                        "[::ffff:127.0.0.1]", "c.example", "127.example",
                                        "localhost.example",  "[::2]"};
    for (size_t i = 0; i < ARRAY_LEN(hosts); i++) {
        RIG_ENV("OTEL_EXPORTER_OTLP_HEADERS=k=v", "http_proxy=proxy:3128", "NO_PROXY=.lan",
                "HTTPS_PROXY=wrong");
        accept_with(BOTH, textf(ENDPOINT "=http://%s:4318", hosts[i]));
        ck_assert_msg(rig_said("cleartext") == (i >= 4), "%s", hosts[i]);
        ck_assert_pstr_eq(rig_otlp("logs")->proxy, i >= 4 ? "http://proxy:3128/" : NULL);
        ck_assert_pstr_eq(rig_otlp("logs")->no_proxy, i >= 4 ? ".lan" : NULL);
    }
    RIG_ENV(HEADERS "=k=v", "https_proxy=socks5h://proxy");
    accept_with(BOTH, ENDPOINT "=https://c");
    ck_assert(!rig_said("cleartext"));
    ck_assert_str_eq(rig_otlp("logs")->proxy, "socks5h://proxy/");
}
END_TEST

START_TEST(env_file_reads_as_the_daemon_reads_it)
{
    static const char *const cases[][2] = {
        {"\ufeff" HEADERS "=k=v\r\n", "[k: v]"},
        {"\n  # note\n\u00a0export " HEADERS " = \" k=v \"\u3000", "[k: v]"},
        {HEADERS "='k=\"$A\\n\"'", "[k: \"$A\\n\"]"},
        {HEADERS "=k=old\njunk\n=junk\nOTHER=x\n" HEADERS "=k=new", "[k: new]"},
        {HEADERS "=k=old\n" HEADERS "=", ""},
        {"#" HEADERS "=k=v", ""},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        accept_with(LOCAL, cases[i][0]);
        ck_assert_str_eq(headers_of("logs"), cases[i][1]);
        ck_assert(!rig_said("warn"));
    }

    accept_with(LOCAL, "export\t" HEADERS "=k=plainword7\n" OTLP "TIMEOUT=5 # ms");
    assert_has(rig.log, "warn: DIR/otel.env:1: line ignored");
    assert_has(rig.log, "warn: DIR/otel.env:2: " OTLP "TIMEOUT: the text from # on");
    ck_assert(!rig_said("plainword7"));
}
END_TEST

START_TEST(env_file_must_be_there_and_should_be_private)
{
    rig_refuse(LOCAL, "DIR/harness.toml:4: [telemetry] \"env_file\": cannot read DIR/otel.env");
    const char *path = rig_write("otel.env", "");
    MUST(chmod(path, 0640) == 0);
    rig_accept(NULL);
    assert_has(rig.log, "warn: DIR/otel.env: env_file is group- or world-readable (mode 0640)");
    MUST(truncate(path, 4) == 0);
    rig_refuse(NULL, "DIR/otel.env:1: holds NUL");
    rig_write("otel.env", "# note\r" HEADERS "=k=v\r");
    rig_refuse(NULL, "DIR/otel.env:1: a carriage return alone");
}
END_TEST

START_TEST(sdk_disabled_leaves_the_events_file)
{
    accept_with(BOTH "events_file = 'e'", "OTEL_SDK_DISABLED=True");
    ck_assert_uint_eq(config_settings(rig.config)->n_destinations, 1);
    assert_has(rig.settings, "traces.enabled=false (OTEL_SDK_DISABLED) (env_file)\n");
    RIG_ENV("OTEL_SDK_DISABLED=1");
    rig_accept(LOCAL);
    ck_assert_uint_eq(config_settings(rig.config)->n_destinations, 2);
}
END_TEST

START_TEST(resource_attributes_follow_our_own)
{
    rig.args.host_version = ht_text("1.2");
    RIG_ENV("OTEL_RESOURCE_ATTRIBUTES=z=1,service.name=x,junk,A%3Db=plainword7%2C,z=2");
    rig_accept("[telemetry]\nevents_file = 'e'");
    char host[256];
    MUST(gethostname(host, sizeof host) == 0);
    const char *const expected[][2] = {{"service.name", "harness"},
                                       {"service.version", "1.2"},
                                       {"host.name", host},
                                       {"A=b", "plainword7,"},
                                       {"z", "2"}};
    const struct sink_options *sinks = &config_settings(rig.config)->sinks;
    ck_assert_uint_eq(sinks->n_resource, ARRAY_LEN(expected));
    for (size_t i = 0; i < ARRAY_LEN(expected); i++) {
        ck_assert(str_equal(sinks->resource[i].name, str_from(expected[i][0])));
        ck_assert(str_equal(sinks->resource[i].value, str_from(expected[i][1])));
    }
    ck_assert(rig_said("service.name is ignored") && rig_said("entry 3"));
    ck_assert(!rig_said("plainword7"));
}
END_TEST

START_TEST(certificates_come_from_the_host_alone)
{
    const char *ca = rig_write("ca.pem", "");
    const char *own = rig_write("own.pem", "");
    RIG_ENV(textf(OTLP "CERTIFICATE=%s", ca), textf(OTLP "LOGS_CERTIFICATE=%s", own),
            textf(OTLP "CLIENT_CERTIFICATE=%s", own), textf(OTLP "TRACES_CLIENT_KEY=%s", ca));
    accept_with(BOTH "endpoint = 'https://c'", textf(OTLP "CLIENT_KEY=%s", own));
    ck_assert_str_eq(rig_otlp("logs")->certificate, own);
    ck_assert_str_eq(rig_otlp("traces")->certificate, ca);
    ck_assert_str_eq(rig_otlp("logs")->client_certificate, own);
    ck_assert_str_eq(rig_otlp("traces")->client_key, ca);
    ck_assert(!rig_otlp("logs")->client_key && rig_said("otel.env:1: line ignored"));

    RIG_ENV(textf(OTLP "CLIENT_KEY=%s", own));
    rig_refuse(NULL, "logs has a client key but no certificate");
    RIG_ENV(OTLP "CLIENT_KEY=plainword7");
    rig_refuse(NULL, OTLP "CLIENT_KEY must be the path of a readable PEM file");
    ck_assert(!rig_said("plainword7"));
    rig_accept(LOCAL);
}
END_TEST

START_TEST(a_password_cannot_pass_for_a_host_or_a_path)
{
    static const char *const logins[] = {
        "ann:12/plainword7", "plainword7/x", "plainword7?x", "plainword7#x", "ann:x@y/plainword7",
    };
    for (size_t i = 0; i < ARRAY_LEN(logins); i++) {
        RIG_ENV(textf(ENDPOINT "=https://%s@c", logins[i]));
        rig_refuse("[telemetry]\nlogs = true", ENDPOINT " has an @ after its host");
        ck_assert(!rig_said("plainword7"));
        RIG_ENV(ENDPOINT "=https://c", textf("HTTPS_PROXY=%s@proxy", logins[i]));
        rig_accept(NULL);
        ck_assert(rig_said("HTTPS_PROXY is ignored") && !rig_said("plainword7"));
        rig_refuse(textf("[telemetry]\nendpoint = 'https://%s@c'", logins[i]),
                   "DIR/harness.toml:2: ");
    }
}
END_TEST

START_TEST(a_switch_that_has_no_effect_is_never_silent)
{
    static const char *const lines[] = {
        "OTEL_SDK_DISABLED=1",
        "OTEL_SDK_DISABLED=true\t# off",
        "export\tOTEL_SDK_DISABLED=true",
        "otel_sdk_disabled=true",
        "OTEL_SDK_DISABLED: true",
        OTLP "PROTOCOL=grpc\n" OTLP "LOGS_PROTOCOL=http/json\n" OTLP "TRACES_PROTOCOL=http/json",
    };
    for (size_t i = 0; i < ARRAY_LEN(lines); i++) {
        accept_with(LOCAL, lines[i]);
        assert_has(rig.log, "warn: DIR/otel.env:1: ");
    }
    accept_with(LOCAL, "OTEL_SDK_DISABLED=False");
    ck_assert(!rig_said("warn"));
    rig_write("otel.env", "# note\rexport OTEL_SDK_DISABLED=true\r");
    rig_refuse(NULL, "DIR/otel.env:1: a carriage return alone");
}
END_TEST

START_TEST(a_list_has_at_most_256_entries)
{
    const char *list = "k=v";
    for (int i = 1; i < 256; i++)
        list = textf("%s,k%d=v", list, i);
    accept_with(LOCAL, textf(HEADERS "=%s", list));
    ck_assert_uint_eq(rig_otlp("logs")->n_headers, 256);
    rig_write("otel.env", textf(HEADERS "=%s,last=v", list));
    rig_refuse(NULL, "DIR/otel.env:1: " HEADERS " has more than 256 entries");
    rig_write("otel.env", textf("OTEL_RESOURCE_ATTRIBUTES=%s,last=v", list));
    rig_refuse(NULL, "DIR/otel.env:1: OTEL_RESOURCE_ATTRIBUTES has more than 256 entries");
    ck_assert(!rig_said("export active"));
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "config-env", variables_alone_enable_nothing, the_highest_of_all_sources_wins,
        bad_tuning_warns_once_and_gives_way, each_ignored_variable_is_reported_without_its_value,
        a_base_url_gains_the_signals_path, headers_merge_and_show_as_fingerprints,
        a_bad_header_is_named_by_its_number, a_flood_of_warnings_is_cut_short,
        each_form_of_a_credential_is_a_secret,
        an_inherited_endpoint_never_gets_the_files_credential,
        loopback_is_spared_the_proxy_and_the_cleartext_warning,
        env_file_reads_as_the_daemon_reads_it, env_file_must_be_there_and_should_be_private,
        sdk_disabled_leaves_the_events_file, resource_attributes_follow_our_own,
        certificates_come_from_the_host_alone, a_password_cannot_pass_for_a_host_or_a_path,
        a_switch_that_has_no_effect_is_never_silent, a_list_has_at_most_256_entries,
        items_may_say_a_tenant_or_a_user_but_no_key);
}
