/* The action, summary and targets of a call, and all that must stay out of them. */
#include <stdlib.h>

#include "rig.h"

static struct description description;
static struct json_parser parser;

/* Returns "ACTION [TARGETS]+OUTSIDE: SUMMARY". The tool's name is "T". */
static const char *in_folder(const char *root, enum tool_kind kind, const char *input)
{
    struct tool_use use = {
        .name = STR("T"), .kind = kind, .input = json_parse(&parser, str_from(json(input)))};
    ck_assert(describe(&description, &use, str_from(root), str_from(root)));
    const char *targets = "";
    LIST_FOR_EACH (target, buf_str(&description.targets.inside))
        targets = textf("%s%s%.*s", targets, *targets ? " " : "", STR_ARG(target));
    int n_outside = (int)description.targets.n_outside;
    return textf("%.*s [%s]%s%s: %.*s", STR_ARG(description.action), targets,
                 n_outside ? textf("+%d", n_outside) : "", description.quotes_prose ? " prose" : "",
                 STR_ARG(buf_str(&description.summary.text)));
}

static const char *call(enum tool_kind kind, const char *input)
{
    return in_folder("/p", kind, input);
}

static const char *run_in(const char *root, const char *command)
{
    return in_folder(root, TOOL_SHELL, textf("{'command':'%s','description':'okapi'}", command));
}

static const char *run(const char *command)
{
    return run_in("/p", command);
}

static const char *files_of(const char *root, const char *command)
{
    struct str shown = str_from(strchr(run_in(root, command), '['));
    return textf("%.*s", STR_ARG(str_before(shown, STR(": "))));
}

START_TEST(file_tools_name_their_file)
{
    assert_items(call(TOOL_READ, "{'file_path':'/p/src/../src/a.c'}"), "read [src/a.c]: T src/a.c");
    assert_items(call(TOOL_EDIT, "{'filePath':'a','content':'okapi'}"), "edit [a]: T a");
    assert_items(call(TOOL_EDIT, "{'file_path':'/pp/a','new_string':'okapi'}"),
                 "edit []+1: T /pp/a");
    assert_items(call(TOOL_READ, "{'path':'../q/a'}"), "read []+1: T /q/a");
    assert_items(call(TOOL_SEARCH, "{'pattern':'x','path':'/p/s'}"), "search [s]: T x in s");
    assert_items(call(TOOL_SEARCH, "{'path':'.'}"), "search []: T");
    assert_items(call(TOOL_READ, "3"), "read []: T");
    assert_items(in_folder("D:\\r", TOOL_READ, "{'file_path':'d:\\\\R\\\\s\\\\a.go'}"),
                 "read [s/a.go]: T s/a.go");
    assert_items(in_folder("D:\\r", TOOL_READ, "{'file_path':'C:\\\\a'}"), "read []+1: T C:/a");
    assert_items(in_folder("", TOOL_READ, "{'file_path':'a/b'}"), "read [a/b]: T a/b");
    assert_items(in_folder("/", TOOL_READ, "{'file_path':'/a'}"), "read [a]: T a");
}
END_TEST

START_TEST(words_that_may_come_from_a_prompt_are_flagged)
{
    assert_items(
        call(TOOL_SUBAGENT, "{'subagent_type':'Explore','description':'Find it','prompt':'okapi'}"),
        "other [] prose: T Explore Find it");
    assert_items(call(TOOL_SUBAGENT, "{'agent_type':'explorer'}"), "other []: T explorer");
    assert_items(call(TOOL_SUBAGENT, "{'agent_type':'find it'}"), "other [] prose: T find it");
    assert_items(call(TOOL_OTHER, "{'query':'why is it'}"), "other [] prose: T why is it");
    assert_items(call(TOOL_SEARCH, "{'pattern':'why is it'}"), "search [] prose: T why is it");
    assert_items(call(TOOL_OTHER, "{'command':'/ship it'}"), "other [] prose: T /ship it");
    assert_items(call(TOOL_OTHER, "{'skill':'tidy','args':'okapi'}"), "other []: T tidy");
    assert_items(call(TOOL_OTHER, "{'content':'okapi'}"), "other []: T");
}
END_TEST

START_TEST(consent_sees_what_the_summary_does_not)
{
    call(TOOL_OTHER, "{'to':{'files':['../q/a']},'code':'cd /q\\nls'}");
    ck_assert(list_has(buf_str(&description.paths), STR("../q/a")));
    ck_assert(str_contains(buf_str(&description.script), STR("cd /q")));
    call(TOOL_SEARCH, "{'path':'/p/s','pattern':'../../q/*'}");
    ck_assert(list_has(buf_str(&description.paths), STR("/p/s/../../q/*")));
    call(TOOL_SHELL, "{'command':'true\\ncat ../q/a','workdir':'/w'}");
    ck_assert(str_contains(buf_str(&description.script), STR("../q/a")));
    ck_assert(str_equal(buf_str(&description.workdir), STR("/w")));
}
END_TEST

START_TEST(the_program_that_runs_decides_the_action)
{
    const char *const cases[][2] = {
        {"CI=1 Go test ./...", "verify"},
        {"bun run test", "verify"},
        {"cargo +nightly check", "verify"},
        {"pnpm --filter api test:unit", "verify"},
        {"timeout 60 uv run python -m pytest", "verify"},
        {"npx tsc --noEmit", "verify"},
        {"make -C test clean check", "verify"},
        {"if ./gradlew test; then :; fi", "verify"},
        {"make -C test clean", "exec"},
        {"pip install pytest", "exec"},
        {"git commit -m `make; go test`", "exec"},
        {"cat > a <<EOF\\npytest\\nEOF", "exec"},
        {"true # pytest", "exec"},
        {"rg pytest docs", "search"},
        {"cd x && A=b /bin/grep -r y . 2>&1 | sort", "search"},
        {"git ls-files | wc -l", "search"},
        {"Get-ChildItem -Recurse | Select-Object Name", "search"},
        {"find . -delete", "exec"},
        {"ls > out", "exec"},
        {"ls; rm x", "exec"},
        {"head -n 5 Makefile", "read"},
        {"Get-Content a.txt", "read"},
        {"nl -ba a | sed -n 1,5p", "read"},
        {"echo x | head -5", "exec"},
        {"sed -i s/a/b/ x", "exec"},
        {"", "exec"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *got = run(cases[i][0]);
        ck_assert_msg(str_starts_with(str_from(got), str_from(cases[i][1])), "%s", got);
    }
}
END_TEST

START_TEST(the_summary_is_the_first_real_command)
{
    assert_items(run("# run tests\\n\\nset -e\\nmake test # okapi\\nls"), "verify []: make test");
    assert_items(run("echo `#1` a#b"), "exec []: echo \"#1\" a#b");
    assert_items(run("# okapi"), "exec []: T");
    assert_items(call(TOOL_SHELL, "{'command':['bash','-lc','cat a'],'workdir':'/p/s'}"),
                 "read [s/a]: cat a");
    assert_items(call(TOOL_SHELL, "{'command':['rg','-n','x']}"), "search []: rg -n x");
}
END_TEST

START_TEST(commands_name_only_plain_files)
{
    assert_items(files_of("/p", "cd s && cat `a b` Makefile /etc/hosts"), "[s/a b s/Makefile]+1");
    assert_items(files_of("/p", "git diff a..HEAD user.name 4.6 *.c http://x/a.c a.c s/b.xyz a.c"),
                 "[a.c s/b.xyz]");
    assert_items(files_of("/p", "grep -A 3 a.c b.c >/dev/null; echo c.c >> d"), "[b.c d]");
}
END_TEST

START_TEST(paths_outside_are_counted_however_written)
{
    MUST(setenv("HOME", "/elsewhere", 1) == 0);
    assert_items(files_of("/p", "rm -rf ../other"), "[]+1");
    assert_items(files_of("/p", "rm -rf ~/Documents"), "[]+1");
    assert_items(files_of("/p", "rm -rf ~"), "[]+1");
    assert_items(files_of("/p", "cat $HOME/a `${HOME}/b` $HOMEPAGE/c"), "[]+2");
    assert_items(files_of("/p", "cd && rm a"), "[]+1");
    assert_items(files_of("/home/me/p", "cat ~/p/a ~/b"), "[a]+1");
    assert_items(files_of("/home/me/p", "cd; cat p/a"), "[a]");
    assert_items(files_of("/home/me/p", "cd ~ && cat p/a"), "[a]");
    assert_items(files_of("D:\\app", "cd /d/app && cat a"), "[a]");
    assert_items(files_of("D:\\app", "cat /c/app/a"), "[]+1");
}
END_TEST

#define PATCH \
    "*** Begin Patch\\n*** Update File: /p/a\\n+*** Add File: okapi\\n*** Add File: b\\n+okapi"

START_TEST(bodies_stay_out)
{
    const char *patched = "edit [a b]: apply_patch a and 1 more";
    assert_items(run("\\ncat > a.py <<EOF\\nopen(okapi/x.py)\\nEOF"),
                 "exec [a.py]: cat > a.py <<EOF");
    assert_items(run("tee a.txt <<< `okapi`"), "exec [a.txt]: tee a.txt");
    assert_items(run("apply_patch <<EOF\\n" PATCH), patched);
    assert_items(call(TOOL_PATCH, "{'input':'" PATCH "'}"), patched);
    assert_items(call(TOOL_SHELL, "{'command':['apply_patch','" PATCH "']}"), patched);
}
END_TEST

START_TEST(no_cut_uncovers_a_secret)
{
    struct rng rng = {1};
    const char *token = made_up_token(&rng);
    for (size_t n = 200; n < 280; n++) {
        const char *summary = run(textf("%s/%s/%s", rng_text(&rng, "x", n), token, token));
        ck_assert_msg(!strstr(summary, textf("%.6s", token)), "%s", summary);
        ck_assert_uint_le(strlen(summary), 256 + strlen("exec []: "));
    }
    assert_items(run(textf("echo %s", rng_text(&rng, "x", 300))), "exec []: echo \u2026");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "describe", file_tools_name_their_file, words_that_may_come_from_a_prompt_are_flagged,
        consent_sees_what_the_summary_does_not, the_program_that_runs_decides_the_action,
        the_summary_is_the_first_real_command, commands_name_only_plain_files,
        paths_outside_are_counted_however_written, bodies_stay_out, no_cut_uncovers_a_secret);
}
