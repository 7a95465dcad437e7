/* Whose a nameless session is. Each session has one event, whose summary is the session's key. */
#include "run.h"

#define HARNESS(name, agent, workdir, more) \
    "[harness." name "]\nharness = '" agent "'\nworkdir = '" workdir "'\n" more "\n"
#define OPT_IN "export_telemetry = true"
#define OPT_OUT "export_telemetry = false"

static const char *session(const struct run *run, const char *key, const char *agent,
                           const char *folder)
{
    return textf("%s%s", session_line(NULL, key, agent, textf("%s/%s", run->home, folder)),
                 event_line(0, key));
}

static struct run with_pay_opted_out(void)
{
    struct run run = run_new(ALL_TO_FILE HARNESS("pay", "codex", "~/pay", OPT_OUT));
    run_mkdir(&run, "pay");
    return run;
}

START_TEST(the_harness_with_its_agent_and_workdir_claims_it)
{
    struct run run = run_new(TO_FILE HARNESS("shop", "codex", "~/link/", OPT_IN)
                                 HARNESS("gone", "Codex", "~/link/gone", OPT_IN));
    MUST(symlink(run_mkdir(&run, "real"), textf("%s/link", run.home)) == 0);
    const char *input =
        textf("%s%s%s%s%s", session(&run, "real", "codex", "real"),
              session(&run, "untidy", "CODEX", "link//x/../."),
              session(&run, "removed", "codex", "real/gone"), session(&run, "agent", "pi", "real"),
              session(&run, "below", "codex", "real/src"));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_str_eq(run_owners(&run), "real=shop untidy=shop removed=gone ");
}
END_TEST

START_TEST(an_unclaimed_session_takes_the_flag_or_its_agent)
{
    struct run run = run_new(ALL_TO_FILE HARNESS("shop", "codex", "~/shop", ""));
    const char *input = textf("%s%s%s", session(&run, "a", "codex", "shop"),
                              session(&run, "b", "pi", "else"), worker_stream(1, 0));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_int_eq(RUN(&run, input, "export", "--harness", "mine"), 0);
    ck_assert_str_eq(run_owners(&run), "a=shop b=pi make=worker a=shop b=mine make=worker ");
}
END_TEST

START_TEST(twins_withhold_it_and_the_log_says_so_once)
{
    struct run run =
        run_new(ALL_TO_FILE HARNESS("a", "codex", "~/w", "") HARNESS("b", "codex", "~/w/", ""));
    const char *twin = session(&run, "twin", "codex", "w");
    const char *input = textf("%s%s%s", twin, session(&run, "other", "pi", "w"), twin);
    ck_assert_int_eq(RUN(&run, input, "export", "--harness", "mine"), 0);
    ck_assert_str_eq(run_owners(&run), "other=mine ");
    ck_assert_uint_eq(count(ERR(&run), "session withheld session=twin "), 1);
    assert_has(ERR(&run), "by=a,b\n");
}
END_TEST

START_TEST(an_opt_out_covers_all_below_it)
{
    struct run run = run_new(ALL_TO_FILE HARNESS("pay", "codex", "~/pay", OPT_OUT)
                                 HARNESS("docs", "codex", "~/pay/docs", ""));
    MUST(symlink(run_mkdir(&run, "pay"), textf("%s/link", run.home)) == 0);
    const char *input = textf(
        "%s%s%s%s%s%s", session(&run, "own", "codex", "pay"), session(&run, "at", "pi", "pay"),
        session(&run, "under", "codex", "pay/a/b"), session(&run, "linked", "codex", "link/gone"),
        session(&run, "beside", "codex", "payroll"), session(&run, "claim", "codex", "pay/docs"));
    ck_assert_int_eq(RUN(&run, input, "export", "--harness", "mine"), 0);
    ck_assert_str_eq(run_owners(&run), "beside=mine ");
}
END_TEST

START_TEST(a_session_that_moves_is_decided_again)
{
    struct run run = with_pay_opted_out();
    const char *input =
        textf("%s%s", session(&run, "s", "pi", "open"), session(&run, "s", "pi", "pay"));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_str_eq(run_owners(&run), "s=pi ");
}
END_TEST

START_TEST(a_project_opts_out_whether_or_not_it_is_named)
{
    struct run run = run_new(ALL_TO_FILE);
    const char *opt_out = HARNESS("w", "codex", "/nowhere", OPT_OUT);
    scratch_write(run_mkdir(&run, "named"), "project.toml", opt_out);
    scratch_write(run_mkdir(&run, "found"), "harness.toml", opt_out);
    scratch_write(run_mkdir(&run, "found/inner"), "harness.toml", "");
    scratch_write(run_mkdir(&run, "broken"), "harness.toml", "[w\n" OPT_OUT);
    scratch_write(run_mkdir(&run, "open"), "harness.toml", HARNESS("w", "codex", "/nowhere", ""));
    MUST(symlink("gone", textf("%s/harness.toml", run_mkdir(&run, "dangling"))) == 0);
    const char *input = textf(
        "%s%s%s%s%s", session(&run, "dangling", "pi", "dangling"),
        session(&run, "named", "pi", "named/src"), session(&run, "found", "pi", "found/inner"),
        session(&run, "broken", "pi", "broken"), session(&run, "open", "pi", "open"));
    ck_assert_int_eq(RUN(&run, input, "export", "--project", "named/project.toml"), 0);
    ck_assert_str_eq(run_owners(&run), "open=pi ");
    ck_assert_uint_eq(count(ERR(&run), "harness that opts out\" by="), 2);
    ck_assert_uint_eq(count(ERR(&run), "does not load\" by="), 2);
}
END_TEST

START_TEST(a_relative_cwd_claims_nothing)
{
    struct run run = run_new(TO_FILE HARNESS("here", "codex", "~", OPT_IN));
    const char *input = textf("%s%s", session_line(NULL, "s", "codex", "."), event_line(0, "s"));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_str_eq(run_owners(&run), "");
}
END_TEST

START_TEST(an_unknown_folder_may_be_one_that_opts_out)
{
    const char *input =
        textf("%s%s%s%s%s%s", session_line(NULL, "a", "pi", ""), event_line(0, "none"),
              session_line(NULL, "b", "pi", "~/pay"), event_line(0, "relative"),
              session_line(NULL, "c", "pi", "C:/pay"), event_line(0, "windows"));
    struct run run = with_pay_opted_out();
    ck_assert_int_eq(RUN(&run, input, "export", "--harness", "mine"), 0);
    ck_assert_str_eq(run_owners(&run), "windows=mine ");
    ck_assert_uint_eq(count(ERR(&run), "by=pay\n"), 2);

    run = run_new(ALL_TO_FILE HARNESS("pay", "codex", "~/pay", ""));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_str_eq(run_owners(&run), "none=pi relative=pi windows=pi ");
}
END_TEST

/* clang-format off */
#define CLAUDE(id, parent, cwd, text) \
    "{'parentUuid':" parent ",'cwd':'" cwd "','sessionId':'" id "','type':'user','message':{'content':'" text "'}}\n"
#define CLAUDE_HOOK(id, cwd) \
    "{'parentUuid':null,'cwd':'" cwd "','sessionId':'" id "','type':'progress','data':{'type':'hook_progress','hookEvent':'SessionStart'}}\n"
#define CLAUDE_MODEL "{'type':'assistant','message':{'model':'m'}}\n"
#define CODEX(type, id, cwd) "{'type':'" type "','payload':{'id':'" id "','cwd':'" cwd "'}}\n"
#define CODEX_SAYS(text) \
    "{'type':'response_item','payload':{'type':'message','role':'user','content':[{'text':'" text "'}]}}\n"
#define CODEX_CALL "{'type':'response_item','payload':{'type':'function_call','call_id':'c','name':'no'}}\n"
#define CODEX_DONE "{'type':'event_msg','payload':{'type':'task_complete'}}\n"
#define PI(id, cwd) "{'type':'session','id':'" id "','cwd':'" cwd "'}\n"
#define PI_SAYS(text) "{'type':'message','message':{'role':'user','content':'" text "'}}\n"

/* In each, only "yes" is said outside /usr. */
static const char *const shared_transcripts[] = {
    CLAUDE("a", "null", "/open", "yes") CLAUDE("b", "null", "/usr", "no"),
    CLAUDE("a", "null", "/open", "yes") CLAUDE_MODEL CLAUDE_HOOK("b", "/usr") CLAUDE("b", "'u'", "/usr", "no"),
    CODEX("session_meta", "a", "/open") CODEX_SAYS("yes") CODEX("session_meta", "b", "/usr") CODEX_SAYS("no"),
    CODEX("session_meta", "a", "/open") CODEX_SAYS("yes") CODEX_DONE CODEX("turn_context", "", "/usr") CODEX_SAYS("no"),
    CODEX("session_meta", "a", "/open") CODEX_SAYS("yes") CODEX_DONE "{'type':'session_meta','pay\n" CODEX_SAYS("no"),
    CODEX("session_meta", "a", "/usr") CODEX_CALL CODEX("session_meta", "b", "/open") CODEX_SAYS("yes"),
    PI("a", "/open") PI_SAYS("yes") PI("b", "/usr") PI_SAYS("no"),
    PI("a", "/open") PI_SAYS("yes") "{'type':'session','id\n" PI_SAYS("no"),
    PI("a", "/usr") PI_SAYS("no") PI("b", "/open") PI_SAYS("yes"),
};
/* clang-format on */

START_TEST(nothing_leaves_on_the_folder_of_an_earlier_part_of_its_input)
{
    for (size_t i = 0; i < ARRAY_LEN(shared_transcripts); i++) {
        char *text = textf("%s", shared_transcripts[i]);
        for (char *quote = text; (quote = strchr(quote, '\''));)
            *quote = '"';
        struct run run = run_new(ALL_TO_FILE HARNESS("pay", "codex", "/usr", OPT_OUT));
        scratch_write(run.home, "all.jsonl", text);
        RUN(&run, text, "export", "--harness", "mine", "all.jsonl");
        RUN(&run, text, "export", "--harness", "mine");
        ck_assert_msg(count(run_owners(&run), "yes=mine") == 2 && !strstr(EVENTS(&run), "\"no\""),
                      "input %zu: %s", i, run_owners(&run));
    }
}
END_TEST

START_TEST(a_withheld_session_is_named_once_among_many)
{
    struct run run = with_pay_opted_out();
    START(&run, "export", "--stats", "json");
    const char *closed = session(&run, "closed", "pi", "pay");
    run_send(&run, closed);
    for (int i = 0; i < 100; i++) {
        run_send(&run, session_line(NULL, textf("%060000d", i), "pi", "/srv"));
        run_send(&run, event_line(0, "open"));
    }
    run_send(&run, closed);
    ck_assert_int_eq(run_end(&run), 0);
    ck_assert_int_eq(run_stat(&run, "/events_file/exported"), 100);
    ck_assert_uint_eq(count(ERR(&run), "session=closed"), 1);
}
END_TEST

START_TEST(the_log_masks_a_credential_in_a_path)
{
    struct run run = with_pay_opted_out();
    const char *folder = textf("pay/%s", made_up_token(&(struct rng){3}));
    ck_assert_int_eq(RUN(&run, session(&run, "s", "pi", folder), "export"), 0);
    assert_has(ERR(&run), "/pay/[REDACTED] ");
}
END_TEST

START_TEST(an_opt_out_with_no_folder_covers_its_agent_until_a_name_is_given)
{
    struct run run = run_new(ALL_TO_FILE "[harness.pay]\nharness = 'codex'\n" OPT_OUT);
    const char *input =
        textf("%s%s", session(&run, "a", "pi", "a"), session(&run, "b", "codex", "b"));
    ck_assert_int_eq(RUN(&run, input, "export"), 0);
    ck_assert_int_eq(RUN(&run, input, "export", "--harness", "mine"), 0);
    ck_assert_str_eq(run_owners(&run), "a=pi a=mine b=mine ");
    assert_has(ERR(&run), "has no workdir by which to know its sessions harness=pay");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "attribution", the_harness_with_its_agent_and_workdir_claims_it,
        an_unclaimed_session_takes_the_flag_or_its_agent,
        twins_withhold_it_and_the_log_says_so_once, an_opt_out_covers_all_below_it,
        a_session_that_moves_is_decided_again, a_project_opts_out_whether_or_not_it_is_named,
        a_relative_cwd_claims_nothing, an_unknown_folder_may_be_one_that_opts_out,
        nothing_leaves_on_the_folder_of_an_earlier_part_of_its_input,
        a_withheld_session_is_named_once_among_many, the_log_masks_a_credential_in_a_path,
        an_opt_out_with_no_folder_covers_its_agent_until_a_name_is_given);
}
