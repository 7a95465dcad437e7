/* Who contributes: the global file, drop-ins, project files and reloads. */
#include <unistd.h>

#include "config-rig.h"

#define ALL "[telemetry]\nevents_file = 'e'\nexport_all = true\n"
#define THREE                                                                                   \
    "[harness.in]\nexport_telemetry = true\n[harness.out]\nexport_telemetry = false\n[harness." \
    "unset]\n"

#define DECLARE(...)                                           \
    (rig.args.declared = (ht_declared_harness[]){__VA_ARGS__}, \
     rig.args.n_declared = ARRAY_LEN(((ht_declared_harness[]){__VA_ARGS__})))

START_TEST(a_harness_key_beats_export_all)
{
    rig_accept(THREE);
    ck_assert(rig_exports("in") && !rig_exports("out"));
    ck_assert(!rig_exports("unset") && !rig_exports("undefined") && !rig_exports("IN"));
    rig_accept(ALL THREE);
    ck_assert(rig_exports("in") && !rig_exports("out"));
    ck_assert(rig_exports("unset") && rig_exports("undefined"));
}
END_TEST

START_TEST(every_spelling_of_an_opt_out_counts)
{
    static const char *const spellings[] = {
        "[w]\nexport_telemetry = false",
        "[harness.w]\nEXPORT_Telemetry = false",
        "[ \"harness\" . 'w' ]\n'export_telemetry'=false # note",
        "[harness.\"\\u0077\"]\n\"export\\x5ftelemetry\" = false",
        "[harness]\nw.export_telemetry = false",
        "[harness]\nw = { export_telemetry = false }",
        "harness.w.export_telemetry = false",
        "harness = {\n  w = {\n    export_telemetry = false,\n  },\n}",
        "w.export_telemetry = false",
        "[harness.w.env]\nA = 'b'\n[harness.w]\nexport_telemetry = false",
        "\ufeff[harness.w]\r\nexport_telemetry = false\r",
    };
    for (size_t i = 0; i < ARRAY_LEN(spellings); i++) {
        rig_accept(textf("%s\n" ALL, spellings[i]));
        ck_assert_msg(!rig_exports("w") && rig_exports("other"), "%s", spellings[i]);
    }
}
END_TEST

START_TEST(text_and_stray_keys_are_not_consent)
{
    rig_accept("[harness.w]\n# export_telemetry = true\nprompt = '''\nexport_telemetry = true\n"
               "[telemetry]\nexport_all = true\n'''\n[profile.w]\nexport_telemetry = true");
    ck_assert(!rig_exports("w"));
    assert_has(rig.log, "warn: DIR/harness.toml:9: \"export_telemetry\": has no effect here");
}
END_TEST

START_TEST(near_misses_suggest_the_key)
{
    static const char *const keys[] = {
        "export-telemetry", "export_telemtry",   "exportTelemetry",     "'export telemetry'",
        "exprot_telemetyr", "telemetry_export",  "telemetry",           "disable_telemetry",
        "export.telemetry", "telemetry.enabled", "'export_telemetry '",
    };
    for (size_t i = 0; i < 2 * ARRAY_LEN(keys); i++) {
        rig_refuse(textf("[%sw]\n%s = false", i % 2 ? "harness." : "", keys[i / 2]),
                   "DIR/harness.toml:2: [w] \"");
        assert_has(rig.error, "did you mean \"export_telemetry\"?");
    }
    rig_refuse("[harness.w]\nopt_out = true", "DIR/harness.toml:2: [w] \"opt_out\"");
    rig_refuse("[harness.w]\ndisabled = true", "DIR/harness.toml:2: [w] \"disabled\"");
    rig_refuse("[harness.w]\ntelemetry = 'off'", "DIR/harness.toml:2: [w] \"telemetry\"");
    rig_accept("[trace]\nprivate = true");
}
END_TEST

START_TEST(an_opt_out_that_would_be_lost_is_an_error)
{
    static const char *const cases[][2] = {
        {"[harness.w]\nexport_telemetry = 'false'", "2: [w] \"export_telemetry\": must be a boo"},
        {"[w]\nexport_telemetry = false\nExport_Telemetry = true", "3: [w] \"Export_Telemetry\""},
        {"export_telemetry = false", "1: \"export_telemetry\": has no effect"},
        {"[harness]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"[Harness.w]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"[harness.a.b]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"[[harness.w]]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"[profile.p]\nexport-telemetry = false", "2: \"export-telemetry\": has no effect"},
        {"[[harness]]\nname = 'w'", "1: \"harness\": must be a table"},
        {"[telemetry]\nexport_telemetry = false", "2: unknown key \"export_telemetry\""},
        {"[harness.w]\nomit_prompts = true", "2: [w] \"omit_prompts\": has no effect"},
        {"[server]\nharness_dir = 'd'", "2: [server] \"harness_dir\": unknown key; did you"},
        {"[Server]\nharness_d = 'd'", "2: \"harness_d\": has no effect"},
        {"[daemon]\nharness_d = 'd'", "2: \"harness_d\": has no effect"},
        {"[trace]\nomit_prompts = true", "2: [trace] \"omit_prompts\": has no effect"},
        {"[adapter.x]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"w.cmd = 'x'\n[harness.w]", "2: harness \"w\" is already defined at DIR/harness.toml:1"},
        {"[harness.'p/w']", "1: \"p/w\": a harness's name must not"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        rig_refuse(cases[i][0], textf("DIR/harness.toml:%s", cases[i][1]));
}
END_TEST

START_TEST(the_daemons_keys_are_passed_over)
{
    RIG_ENV("HOME=/home/me");
    rig_accept(ALL "[harness.w]\nharness = 'crush'\nWorkdir = '~/src/../w/'\ntimeout = '20m'\n"
                   "env = { DISABLE_TELEMETRY = '1' }\nenv_file = 'absent'\nstarted = 2026-01-02\n"
                   "[channel.c]\nheaders = { a = 'b' }\n[server]\nport = 1\n[future.w]\na = 1.5\n"
                   "[bare]\nworkdir = 'b'\nexport_telemetry = false");
    ck_assert_str_eq(rig.harnesses, "w opt=0 contributes=1 crush /home/me/w DIR/harness.toml:4\n"
                                    "bare opt=2 contributes=0  DIR/b DIR/harness.toml:17,19\n");
    ck_assert(!strstr(rig.log, "warn"));
}
END_TEST

START_TEST(a_withheld_workdir_must_resolve)
{
    rig_accept(ALL "[w]\nworkdir = '~/w'");
    rig_refuse(ALL "[w]\nworkdir = '~/w'\nexport_telemetry = false",
               "DIR/harness.toml:4: [w] \"workdir\": starts with ~, but HOME");

    static const char *const slips[][2] = {
        {"workdir = '$HOME/w'", "variables and ~user are not expanded"},
        {"workdir = '~ann/w'", "variables and ~user are not expanded"},
        {"workdir = '**/w'", "would match only beside this file"},
        {"path = '/w'", "is not set; did you mean it by \"path\"?"},
        {"work_dir = '/w'", "is not set; did you mean it by \"work_dir\"?"},
        {"wrokdir = '/w'", "is not set; did you mean it by \"wrokdir\"?"},
    };
    for (size_t i = 0; i < ARRAY_LEN(slips); i++) {
        rig_accept(textf(ALL "[w]\n%s", slips[i][0]));
        rig_refuse(textf(ALL "[w]\n%s\nexport_telemetry = false", slips[i][0]),
                   textf("DIR/harness.toml:4: [w] \"workdir\": %s", slips[i][1]));
    }
}
END_TEST

START_TEST(drop_ins_are_read_in_byte_order)
{
    rig_write("d/a.toml", "[harness.a]\nexport_telemetry = false\nworkdir = 'w'\n[channel.c]");
    rig_write("d/Z.toml", "[harness.z]\nexport_telemetry = true");
    rig_write("d/.h.toml", "[harness.h]");
    rig_write("d/a.toml.bak", "broken");
    rig_write("d/other.cfg", "broken");
    rig_write("d/deep.toml/x.toml", "broken");
    MUST(symlink(rig_write("target", "[harness.l]"), textf("%s/d/l.toml", rig_dir())) == 0);
    rig_accept(ALL "[server]\nHarness_D = 'd'");
    ck_assert_str_eq(rig.harnesses, "h opt=0 contributes=1   DIR/d/.h.toml:1\n"
                                    "z opt=1 contributes=1   DIR/d/Z.toml:1,2\n"
                                    "a opt=2 contributes=0  DIR/w DIR/d/a.toml:1,2\n"
                                    "l opt=0 contributes=1   DIR/d/l.toml:1\n");

    MUST(unlink(textf("%s/target", rig_dir())) == 0);
    rig_refuse(NULL, "DIR/d/l.toml: cannot be read");
}
END_TEST

START_TEST(drop_ins_hold_only_new_harnesses)
{
    rig_refuse("[harness.w]\n[server]\nharness_d = 'd'",
               "DIR/harness.toml:3: [server] \"harness_d\"");
    rig_write("d/a.toml", "\n[telemetry]");
    rig_refuse(NULL, "DIR/d/a.toml:2: [telemetry]: not allowed in a drop-in");
    rig_write("d/a.toml", "[bare]\nharness = 'crush'");
    rig_refuse(NULL, "DIR/d/a.toml:1: [bare]: a drop-in takes no bare table");
    rig_write("d/a.toml", "[bare]\nexport_telemetry = false");
    rig_refuse(NULL, "DIR/d/a.toml:1: [bare]: a drop-in takes no bare table");
    rig_write("d/a.toml", "[harness.w]");
    rig_refuse(NULL, "DIR/d/a.toml:1: harness \"w\" is already defined at DIR/harness.toml:1");
}
END_TEST

START_TEST(projects_name_their_harnesses)
{
    rig_project("-My App (2)/harness.toml", "[w]\nworkdir = '.'\n[x]\nexport_telemetry = false");
    rig_project("b/harness.toml", "[harness.w]\n[project]\nname = ' Pay Roll '");
    rig_project("\u20ac/harness.toml", "[harness.w]");
    rig_project("b/./harness.toml", "[harness.w]\n[project]\nname = ' Pay Roll '");
    rig_accept(ALL);
    ck_assert(rig_exports("my-app-2/w") && rig_exports("Pay Roll/w") && rig_exports("unnamed/w"));
    ck_assert(!rig_exports("my-app-2/x") && rig_exports("x"));
    ck_assert_int_eq(consent_decide(rig.consent, STR("b/w")), VERDICT_UNKNOWN_PROJECT);
    assert_has(rig.harnesses, "my-app-2/w opt=0 contributes=1  DIR/-My App (2) DIR/-My");
}
END_TEST

START_TEST(projects_may_only_narrow)
{
    static const char *const cases[][2] = {
        {"[w]\nExport_Telemetry = true", "2: [p/w] \"Export_Telemetry\": a project file may only"},
        {"[telemetry]", "1: [telemetry]: not allowed in a project file"},
        {"telemetry.logs = true", "1: [telemetry]: not allowed in a project file"},
        {"[server]", "1: [server]: not allowed"},
        {"[profile.a]", "1: [profile]: not allowed"},
        {"[project]\nexport_telemetry = false", "2: \"export_telemetry\": has no effect"},
        {"[project]\nname = 'scratch'", "2: the project name \"scratch\" is reserved"},
    };
    rig_project("p/harness.toml", "");
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        rig_write("p/harness.toml", cases[i][0]);
        rig_accept(ALL);
        assert_has(rig.log, textf("warn: DIR/p/harness.toml:%s", cases[i][1]));
        assert_has(rig.harnesses, textf("/ opt=2 contributes=0  DIR/p DIR/p/harness.toml:0 "
                                        "problem=DIR/p/harness.toml:%s",
                                        cases[i][1]));
        ck_assert(!rig_exports("p/w") && rig_exports("w"));
    }
}
END_TEST

START_TEST(a_wrong_project_file_withholds_its_project_alone)
{
    DECLARE({ht_text("p/declared"), 0}, {ht_text("p/w"), 0}, {ht_text("pp/declared"), 0});
    rig_project("p/harness.toml", "[harness.w]\n[harness.x]\nexport_telemetry = 'no'");
    rig_project("q/harness.toml", "[harness.w]");
    rig_accept(ALL);
    ck_assert(!rig_exports("p/w") && !rig_exports("p/x") && !rig_exports("p/declared"));
    ck_assert(rig_exports("q/w") && rig_exports("pp/declared"));
    ck_assert(!strstr(rig.harnesses, "p/w"));

    rig_write("p/harness.toml", "[harness.w]");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(rig_exports("p/w") && rig_exports("p/declared"));
}
END_TEST

START_TEST(a_missing_project_file_keeps_its_name_and_blocks_no_opt_out)
{
    DECLARE({ht_text("Pay/declared"), 0});
    rig_project("p/harness.toml", "[project]\nname = 'Pay'\n[harness.w]\n"
                                  "[near]\nworkdir = 'sub'\nexport_telemetry = false\n"
                                  "[far]\nworkdir = '../p2'\nexport_telemetry = false");
    rig_accept(ALL);
    ck_assert(rig_exports("Pay/w") && rig_exports("Pay/declared"));

    MUST(unlink(rig.args.project_files[0].data) == 0);
    rig_write("harness.toml", ALL "[g]\nexport_telemetry = false");
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(rig_reload(), HT_OK);
        ck_assert(!rig_exports("Pay/w") && !rig_exports("Pay/declared") && !rig_exports("g"));
        ck_assert_str_eq(rig.harnesses,
                         "g opt=2 contributes=0   DIR/harness.toml:4,5\n"
                         "Pay/far opt=2 contributes=0  DIR/p2 DIR/p/harness.toml:7,9\n"
                         "Pay/ opt=2 contributes=0  DIR/p DIR/p/harness.toml:0 "
                         "problem=DIR/p/harness.toml: cannot be read: No such file or directory\n");
    }
}
END_TEST

START_TEST(a_project_is_named_by_the_lines_before_a_syntax_error)
{
    DECLARE({ht_text("Pay/declared"), 0});
    rig_project("p/harness.toml", "[project]\nname = 'Pay'\n[harness.w\n");
    rig_accept(ALL);
    ck_assert(!rig_exports("Pay/declared"));
    assert_has(rig.harnesses, "Pay/ opt=2 contributes=0  DIR/p DIR/p/harness.toml:0 "
                              "problem=DIR/p/harness.toml:3: ");

    rig_write("p/harness.toml", "[harness.w\n[project]\nname = 'Pay'\n");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("Pay/declared"));
}
END_TEST

START_TEST(each_failed_file_of_one_project_is_reported)
{
    static const char toml[] = "[project]\nname = 'p'\n[harness.w]";
    rig_project("a/harness.toml", toml);
    rig_project("b/harness.toml", toml);
    rig_project("c/harness.toml", toml);
    rig_accept(ALL);
    ck_assert(!rig_exports("p/w"));
    assert_has(rig.harnesses, "p/ opt=2 contributes=0  DIR/b ");
    assert_has(rig.harnesses, "p/ opt=2 contributes=0  DIR/c ");
}
END_TEST

START_TEST(a_project_file_is_reported_by_its_absolute_path)
{
    rig_write("p/harness.toml", "[w]\nTranscripts = ' Claude-Code'\nworkdir = '$HOME'\n"
                                "export_telemetry = false");
    MUST(chdir(rig_dir()) == 0);
    rig.args.project_files = (ht_str[]){ht_text("./p/harness.toml"), {0}};
    rig.args.n_project_files = 2;
    rig_accept(ALL);
    assert_has(rig.harnesses, " DIR/p/harness.toml:1,4 transcripts=claude-code problem=variables");
    assert_has(rig.log, "warn: DIR/p/harness.toml:1: [p/w] \"workdir\": variables");
    assert_has(rig.log, "warn: the path \"\" is empty");
}
END_TEST

START_TEST(a_vague_workdir_is_reported_as_written)
{
    RIG_ENV("HOME=/home/me");
    rig_accept(ALL "[a]\nworkdir = '~/pay/*'\nexport_telemetry = false\n"
                   "[b]\nworkdir = 'runs/{{ run.id }}'\nexport_telemetry = false");
    ck_assert_str_eq(rig.harnesses,
                     "a opt=2 contributes=0  /home/me/pay/* DIR/harness.toml:4,6\n"
                     "b opt=2 contributes=0  DIR/runs/{{ run.id }} DIR/harness.toml:7,9\n");
}
END_TEST

START_TEST(a_declaration_can_only_narrow)
{
    DECLARE({ht_text("p/a"), 0}, {ht_text("p/b"), HT_DECLARED_OPT_OUT}, {ht_text("p/b"), 0},
            {ht_text("in"), HT_DECLARED_OPT_OUT}, {ht_text("out"), 0}, {{0}, 0});
    rig_accept(THREE);
    ck_assert(!rig_exports("p/a") && !rig_exports("in"));
    rig_accept(ALL THREE);
    ck_assert(rig_exports("p/a") && !rig_exports("p/b") && !rig_exports("p/c"));
    ck_assert(!rig_exports("in") && !rig_exports("out") && !strstr(rig.harnesses, "p/"));

    DECLARE({ht_text("p/b"), 0});
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("p/a") && rig_exports("p/b") && rig_exports("in"));
}
END_TEST

START_TEST(a_newer_daemons_tables_are_no_harnesses)
{
    static const char tables[] = "[adapter.x]\ncmd = 'x'\n[trace]\nenabled = true\n"
                                 "timeout = '1s'\n[empty]\n[[hook]]\n[skill_repo.s]\n";
    rig_write("d/a.toml", tables);
    rig_project("p/harness.toml", tables);
    rig_accept(textf(ALL "[server]\nharness_d = 'd'\n%s", tables));
    ck_assert_str_eq(rig.harnesses, "");
    ck_assert(!strstr(rig.log, "warn"));
}
END_TEST

START_TEST(a_reload_changes_consent_but_not_telemetry)
{
    rig_accept("[telemetry]\nevents_file = 'e'\n[a]\nexport_telemetry = true");
    rig_write("harness.toml", "# moved\n[telemetry]\nevents_file = './e'\ntimeout = '10000ms'\n"
                              "[b]\nexport_telemetry = true");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("a") && rig_exports("b"));
    ck_assert_str_eq(rig.log, "");
    ck_assert_str_eq(rig.harnesses, "b opt=1 contributes=1   DIR/harness.toml:5,6\n");

    rig_write("harness.toml", ALL "logs = true");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("a"));
    ck_assert_str_eq(rig.log, "warn: DIR/harness.toml: [telemetry] changed (logs, export_all); "
                              "the change is pending a restart\n");
}
END_TEST

START_TEST(a_reload_drops_an_opt_out_only_on_purpose)
{
    rig_accept(ALL "[a]\nexport_telemetry = false\nworkdir = '/a'\n[b]\nexport_telemetry = false");
    MUST(unlink(rig.args.config_path.data) == 0);
    ck_assert_int_eq(rig_reload(), HT_ERROR_CONFIG);
    ck_assert_str_eq(rig.harnesses, "");

    rig_write("harness.toml", "");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("a") && !rig_exports("b") && rig_exports("other"));
    assert_has(rig.harnesses, "a opt=2 contributes=0  /a DIR/harness.toml:4,5\n");

    rig_write("harness.toml", "[telemetry]\nevents_file = 'e'\n[a]\n[b]\nexport_telemetry = true");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(!rig_exports("a") && rig_exports("b"));

    rig_write("harness.toml", ALL "[a]");
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert(rig_exports("a"));
}
END_TEST

START_TEST(a_reload_does_not_follow_the_working_directory)
{
    rig_write("harness.toml", ALL "[a]\nexport_telemetry = false");
    MUST(chdir(rig_dir()) == 0);
    rig.args.config_path = ht_text("harness.toml");
    rig_accept(NULL);
    MUST(chdir("/") == 0);
    ck_assert_int_eq(rig_reload(), HT_OK);
    ck_assert_str_eq(rig.harnesses, "a opt=2 contributes=0   harness.toml:4,5\n");
}
END_TEST

START_TEST(each_of_ten_thousand_harnesses_keeps_its_own_consent)
{
    struct buf toml = {0};
    for (int i = 0; i < 10000; i++)
        buf_printf(&toml, "[harness.h%d]\nexport_telemetry = %s\n", i, i % 3 ? "true" : "false");
    rig_accept(buf_cstr(&toml));
    buf_free(&toml);
    int n_wrong = 0;
    for (int i = 0; i < 10000; i++)
        n_wrong += rig_exports(textf("h%d", i)) != (i % 3 != 0);
    ck_assert_int_eq(n_wrong, 0);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "config-consent", a_harness_key_beats_export_all, every_spelling_of_an_opt_out_counts,
        text_and_stray_keys_are_not_consent, near_misses_suggest_the_key,
        an_opt_out_that_would_be_lost_is_an_error, the_daemons_keys_are_passed_over,
        a_withheld_workdir_must_resolve, drop_ins_are_read_in_byte_order,
        drop_ins_hold_only_new_harnesses, projects_name_their_harnesses, projects_may_only_narrow,
        a_wrong_project_file_withholds_its_project_alone,
        a_missing_project_file_keeps_its_name_and_blocks_no_opt_out,
        a_project_is_named_by_the_lines_before_a_syntax_error,
        each_failed_file_of_one_project_is_reported,
        a_project_file_is_reported_by_its_absolute_path, a_vague_workdir_is_reported_as_written,
        a_declaration_can_only_narrow, a_newer_daemons_tables_are_no_harnesses,
        a_reload_changes_consent_but_not_telemetry, a_reload_drops_an_opt_out_only_on_purpose,
        a_reload_does_not_follow_the_working_directory,
        each_of_ten_thousand_harnesses_keeps_its_own_consent);
}
