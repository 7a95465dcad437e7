/* The action, summary and targets of a call, and all that must stay out of them. */
#include "reader-rig.h"

/* Returns "ACTION [TARGETS]: SUMMARY". */
static const char *in_folder(const char *cwd, const char *tool, const char *input)
{
    const char *line = items_of(
        textf("{'type':'session','id':'s','cwd':'%s'}\n{'type':'message','message':{'role':"
              "'assistant','content':[{'type':'toolCall','id':'1','name':'%s','arguments':%s}]}}",
              cwd, tool, input));
    const char *action = line + strlen("0  ") + strlen(tool);
    const char *rest = strstr(line, " 0B failed");
    ck_assert_msg(rest, "%s", line);
    const char *summary = rest + strlen(" 0B failed");
    return textf("%.*s%.*s", (int)(rest - action), action, (int)strlen(summary) - 1, summary);
}

static const char *call(const char *tool, const char *input)
{
    return in_folder("/p", tool, input);
}

static const char *bash(const char *command)
{
    return call("Bash", textf("{'command':'%s','description':'unused'}", command));
}

START_TEST(file_tools_name_their_file)
{
    ck_assert_str_eq(call("Read", "{'file_path':'/p/src/../src/a.c'}"),
                     "read [src/a.c]: Read src/a.c");
    ck_assert_str_eq(call("Write", "{'file_path':'a','content':'BODY'}"), "edit [a]: Write a");
    ck_assert_str_eq(call("Edit", "{'file_path':'/pp/a','new_string':'BODY'}"),
                     "edit []+1: Edit /pp/a");
    ck_assert_str_eq(call("view", "{'path':'../q/a'}"), "read []+1: view /q/a");
    ck_assert_str_eq(call("Grep", "{'pattern':'x','path':'/p/s'}"), "search [s]: Grep x in s");
    ck_assert_str_eq(call("ls", "{'path':'.'}"), "search []: ls");
    ck_assert_str_eq(call("Read", "3"), "read []: Read");
    ck_assert_str_eq(in_folder("D:\\\\r", "Read", "{'file_path':'d:\\\\R\\\\s\\\\a.go'}"),
                     "read [s/a.go]: Read s/a.go");
    ck_assert_str_eq(in_folder("D:\\\\r", "Read", "{'file_path':'C:\\\\a'}"),
                     "read []+1: Read C:/a");
    ck_assert_str_eq(in_folder("", "Read", "{'file_path':'a/b'}"), "read [a/b]: Read a/b");
    ck_assert_str_eq(in_folder("/", "Read", "{'file_path':'/a'}"), "read [a]: Read a");
}
END_TEST

START_TEST(other_tools_give_a_label_and_no_body)
{
    ck_assert_str_eq(call("Task", "{'description':'Review','prompt':'BODY'}"),
                     "other []: Task Review");
    ck_assert_str_eq(call("mcp__x", "{'content':'BODY'}"), "other []: mcp__x");
    ck_assert_str_eq(call("write_stdin", "{'chars':'BODY'}"), "exec []: write_stdin");
    ck_assert_str_eq(call("js", "{'code':'run(`go test BODY`)'}"), "verify []: js");
    ck_assert_str_eq(call("PowerShell", "{'command':'dir'}"), "other []: dir");
}
END_TEST

START_TEST(commands_are_classified)
{
    const char *const cases[][2] = {
        {"CI=1 Go Test ./...", "verify"},
        {"pnpm test", "verify"},
        {"cd x && A=b /bin/grep -r y . 2>&1 | sort", "search"},
        {"git ls-files | wc -l", "search"},
        {"find . -delete", "exec"},
        {"ls > out", "exec"},
        {"ls; rm x", "exec"},
        {"head -n 5 Makefile", "read"},
        {"nl -ba a | sed -n 1,5p", "read"},
        {"echo x | head -5", "exec"},
        {"sed -i s/a/b/ x", "exec"},
        {"", "exec"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *got = bash(cases[i][0]);
        ck_assert_msg(str_starts_with(str_from(got), str_from(cases[i][1])), "%s", got);
    }
}
END_TEST

START_TEST(commands_name_only_plain_files)
{
    ck_assert_str_eq(bash("cd s && cat `a b` Makefile /etc/hosts"),
                     "read [s/a b s/Makefile]+1: cd s && cat \"a b\" Makefile /etc/hosts");
    ck_assert_str_eq(
        bash("git diff main..HEAD user.name 4.6 *.c http://x/a.c a.c s/b.xyz a.c"),
        "exec [a.c s/b.xyz]: git diff main..HEAD user.name 4.6 *.c http://x/a.c a.c s/b.xyz a.c");
    ck_assert_str_eq(call("shell", "{'command':['bash','-lc','cat a'],'workdir':'/p/s'}"),
                     "read [s/a]: cat a");
    ck_assert_str_eq(call("shell", "{'command':['rg','-n','x']}"), "search []: rg -n x");
}
END_TEST

#define PATCH \
    "*** Begin Patch\\n*** Update File: /p/a\\n+*** Add File: BODY\\n*** Add File: b\\n+BODY"

START_TEST(bodies_stay_out)
{
    ck_assert_str_eq(bash("\\ncat > a.py <<EOF\\nopen(BODY/x.py)\\nEOF"),
                     "exec [a.py]: cat > a.py <<EOF");
    ck_assert_str_eq(bash("tee a.txt <<< `BODY`"), "exec [a.txt]: tee a.txt");
    ck_assert_str_eq(bash("apply_patch <<EOF\\n" PATCH), "exec [a b]: apply_patch <<EOF");
    ck_assert_str_eq(call("apply_patch", "{'input':'" PATCH "'}"),
                     "edit [a b]: apply_patch a and 1 more");
    ck_assert_str_eq(call("shell", "{'command':['apply_patch','" PATCH "']}"),
                     "edit [a b]: apply_patch a and 1 more");
}
END_TEST

START_TEST(no_cut_uncovers_a_secret)
{
    struct rng rng = {1};
    const char *token = made_up_token(&rng);
    for (int n = 200; n < 280; n++) {
        const char *summary = bash(textf("%s/%s/%s", rng_text(&rng, "x", (size_t)n), token, token));
        ck_assert_msg(!strstr(summary, textf("%.6s", token)), "%s", summary);
        ck_assert_uint_le(strlen(summary), 256 + strlen("exec []: "));
    }
    ck_assert_str_eq(bash(textf("echo %s", rng_text(&rng, "x", 300))), "exec []: echo \u2026");
}
END_TEST

int main(void)
{
    return RUN_TESTS("reader-describe", file_tools_name_their_file,
                     other_tools_give_a_label_and_no_body, commands_are_classified,
                     commands_name_only_plain_files, bodies_stay_out, no_cut_uncovers_a_secret);
}
