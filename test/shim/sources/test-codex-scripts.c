#include "codex-records.h"
#include "shim/sources/agents/codex/js-calls.h"

#define SCRIPT(at, id, source) CUSTOM(at, id, "exec", source)
#define RUNS(command) "await tools.exec_command({cmd: `" command "`});"
#define PRINTED(text) ",{'text':'" text "'}"
#define ENDED(at, id, status, blocks)       \
    RESPONSE(at, "custom_tool_call_output", \
             "'call_id':'" id "','output':[{'text':'Script " status "\\nOutput:\\n'}" blocks "]")
#define THREW(at, id, message) ENDED(at, id, "failed", PRINTED("Script error:\\n" message))
#define RAN(at, id, command, code)                                                   \
    ITEM(at, "CommandExecution",                                                     \
         "'id':'exec-" id "','command':['sh','-c','" command "'],'exit_code':" #code \
         ",'cwd':'file:///shop/my%20web','duration':{'secs':1}")
#define WITH_ITEMS PAGINATED ITEM(00, "Reasoning", "'id':'r'")

/* A line for each call, with "?" if its argument is not all known. */
static const char *calls_in(const char *source)
{
    struct buf text = {0};
    struct buf argument = {0};
    struct js_scanner scanner;
    js_scanner_init(&scanner, str_from(source));
    for (struct js_call call; js_next_call(&scanner, &call, &argument);)
        buf_printf(&text, "%.*s%.*s%s ", STR_ARG(call.name), STR_ARG(buf_str(&argument)),
                   call.is_literal ? "" : "?");
    const char *calls = textf("%.*s", STR_ARG(str_trim(buf_str(&text))));
    buf_free(&text);
    buf_free(&argument);
    return calls;
}

START_TEST(a_script_gives_what_it_spells_out)
{
    static const char *const cases[][2] = {
        {"tools.a( {\n cmd : 'x {y}', \"n\": 10_000, id: 7, } )",
         "a[{'cmd':'x {y}','n':0,'id':7}]"},
        {"tools['a'](); tools . b([true, `\\x41\\$`])", "a[] b[[true,'\\u0041$']]"},
        {"// tools.a()\n/* tools.b() */ 'tools.c()'; /tools.d()'/; x.tools.e(); 1 / 2; tools.f()",
         "f[]"},
        {"`${`'`}` + tools.a()", "a[]"},
        {"const p = 'x' + 'y'\nconst cmd = `${p}/z`; tools.a({cmd})", "a[{'cmd':'xy/z'}]"},
        {"tools.a(String.raw`\\d`)", "a['\\u005cd']"},
        {"let p = 'x'; tools.a(p, 1)", "a[null]?"},
        {"tools.a({cmd: 'ls ' + f(1, 2) + 'x', b: 1})", "a[{'cmd':'ls \u2026','b':1}]?"},
        {"tools.a(`ls ${f()} x`)", "a['ls ${f()} x']?"},
        {"tools.a({...rest, cmd: ['a', 'b'].join(' ')})", "a[{'.':null,'cmd':null}]?"},
        {"const a = a; tools.a(a)", "a[null]?"},
        {"for (const n of [1, 5]) tools.a('exit ' + n); tools.b()", "a['exit 1'] a['exit 5'] b[]"},
        {"const l = ['x', 'y',]; l.map(async cmd => tools.a({cmd}))",
         "a[{'cmd':'x'}] a[{'cmd':'y'}]"},
        {"[['n', 'x'], ['m', 'y']].map(([n, c], i) => tools.a(c))", "a['x'] a['y']"},
        {"const l = [{c: 'x'}, {d: 1, c: 'y'}]; for (const {c} of l) tools.a(c)", "a['x'] a['y']"},
        {"const l = [{c: ['x']}, {c: ['y']}]; l.map(j => tools.a(j.c[0]))", "a['x'] a['y']"},
        {"const c = 'x', l = ['y']; l.filter(f).map(c => tools.a(c))", "a[null]?"},
        {"const l = ['x', 'y'].slice(1); l.map(c => tools.a(c))", "a[null]?"},
        {"const l = ['x', 'y']; for (const c of l.slice(1)) tools.a(c)", "a[null]?"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        assert_items(calls_in(cases[i][0]), json(cases[i][1]));
    }
}
END_TEST

/* clang-format off */
START_TEST(items_give_each_call_its_own_outcome)
{
    assert_items(items_of(KEYS, WITH_ITEMS
        SCRIPT(01, "a", RUNS("make") "await tools.mcp__my_db__get({id: 1});"
                        "for (const c of f()) await tools.exec_command({cmd: c});"
                        "if (x) " RUNS("never") "tools.apply_patch(g())")
        RAN(03, "1", "make", 2)
        ITEM(04, "McpToolCall", "'id':'exec-2','server':'my-db','tool':'get','status':'failed'")
        RAN(05, "3", "cat a.c", 0) RAN(06, "4", "false", 1)
        ITEM(07, "FileChange", "'id':'exec-5','changes':{'/shop/x':{'content':'okapi'}}")
        ENDED(08, "a", "completed", PRINTED("{`exit_code`:9}"))),
        "exec_command exec [] 0B failed exit=2 2s-3s {a:0 <  @ }: make\n"
        "mcp__my_db__get other [] 0B failed 1s-4s {a:1 <  @ }: mcp__my_db__get\n"
        "exec_command read [my web/a.c] 0B 4s-5s {exec-3 <  @ }: cat a.c\n"
        "exec_command exec [] 0B failed exit=1 5s-6s {exec-4 <  @ }: false\n"
        "apply_patch edit [x] 0B 7s {exec-5 <  @ }: apply_patch x\n");
}
END_TEST

START_TEST(a_command_that_outlives_its_script_counts_once)
{
    assert_items(items_of(0, WITH_ITEMS
        SCRIPT(01, "a", RUNS("make")) ENDED(02, "a", "completed", "") COMPLETE(03)
        SCRIPT(04, "b", "tools.write_stdin({session_id: 7})") RAN(05, "1", "make", 2)
        ENDED(05, "b", "completed", PRINTED("{`exit_code`:2}"))
        SCRIPT(06, "c", RUNS("sleep 9")) OUTPUT(07, "c", "aborted by user after 1.0s")
        RAN(08, "2", "sleep 9", 0)
        SCRIPT(09, "d", RUNS("ls")) RAN(10, "3", "rewritten ls", 0) ENDED(10, "d", "completed", "")),
        "exec_command exec [] 0B failed exit=2 4s-5s: make\n"
        "exec_command exec [] 26B failed 6s-7s: sleep 9\n"
        "exec_command exec [] 0B 9s-10s: rewritten ls\n");
}
END_TEST

START_TEST(without_items_the_printed_results_tell)
{
    assert_items(items_of(0, HEADER
        SCRIPT(01, "a", RUNS("one") RUNS("two") RUNS("three"))
        ENDED(02, "a", "completed", PRINTED("{`exit_code`:0,`output`:`okapi`}")
            PRINTED("[{`value`:{`exit_code`:1}}]") PRINTED("{`exit_code`:2,`output`:`cut"))
        SCRIPT(03, "b", "r = " RUNS("four") "text(label + r.exit_code)")
        ENDED(04, "b", "completed", PRINTED("-- four (Exit code 4)\\nokapi"))
        SCRIPT(05, "c", "r = " RUNS("five") "text(r.output)") ENDED(06, "c", "completed", PRINTED("exit 5"))
        SCRIPT(07, "d", "for (const cmd of f()) text(await tools.exec_command({cmd}))")
        ENDED(08, "d", "completed", PRINTED("{`exit_code`:0}") PRINTED("{`exit_code`:7}"))),
        "exec_command exec [] 5B 1s-2s: one\n"
        "exec_command exec [] 0B failed exit=1 1s-2s: two\n"
        "exec_command exec [] 0B failed exit=2 1s-2s: three\n"
        "exec_command exec [] 27B failed exit=4 3s-4s: four\n"
        "exec_command exec [] 32B 5s-6s: five\n"
        "exec_command exec [] 0B 7s-8s: exec_command\n"
        "exec_command exec [] 0B failed exit=7 7s-8s: exec_command\n");
}
END_TEST

START_TEST(results_that_are_joined_into_one_text_tell_too)
{
    assert_items(items_of(0, HEADER
        SCRIPT(01, "a", RUNS("one") RUNS("two"))
        ENDED(02, "a", "completed", PRINTED("{`exit_code`:0,`output`:``}\\n{`exit_code`:2,`output`:``}"))
        SCRIPT(03, "b", RUNS("three") RUNS("four") "JSON.stringify(r)")
        ENDED(04, "b", "completed", PRINTED("# 3\\n{`chunk_id`:`a`,`exit_code`:3}\\n4: {`chunk_id`:`b`,`exit_code`:4}"))
        SCRIPT(05, "c", RUNS("five") RUNS("six") "r.exit_code")
        ENDED(06, "c", "completed", PRINTED("exit=0\\nokapi\\nokapi\\nexit=6\\nokapi"))
        SCRIPT(07, "d", RUNS("seven") RUNS("eight") "r.exit_code")
        ENDED(08, "d", "completed", PRINTED("exit=0\\nokapi\\n  exit 1\\nexit=0\\nokapi"))),
        "exec_command exec [] 0B 1s-2s: one\n"
        "exec_command exec [] 0B failed exit=2 1s-2s: two\n"
        "exec_command exec [] 0B failed exit=3 3s-4s: three\n"
        "exec_command exec [] 0B failed exit=4 3s-4s: four\n"
        "exec_command exec [] 0B 5s-6s: five\n"
        "exec_command exec [] 0B failed exit=6 5s-6s: six\n"
        "exec_command exec [] 34B 7s-8s: seven\n"
        "exec_command exec [] 0B 7s-8s: eight\n");
}
END_TEST

START_TEST(without_an_exit_code_only_a_programs_last_word_fails_it)
{
    static const struct {
        const char *command;
        const char *output;
        bool has_failed;
    } cases[] = {
        {"go test -run A\\\\\\\\|B", "--- FAIL: TestA\\nFAIL\\n", true},
        {"cd web && make", "make: *** [all] Error 2", true},
        {"pytest", "=== 1 failed, 2 passed in 1s ===", true},
        {"git show x", "fatal: bad object x", true},
        {"frob", "bash: line 1: frob: command not found", true},
        {"cat a", "cat: a: No such file or directory", true},
        {"go test ./...", "FAIL\\nok", false},
        {"go test ./... | tail", "FAIL", false},
        {"go test ./...; true", "FAIL", false},
        {"pytest", "=== 2 passed, 1 xfailed in 1s ===", false},
        {"tail test.log", "FAIL", false},
        {"cat log", "ls: a: No such file or directory", false},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *got = items_of(0, textf(HEADER SCRIPT(01, "a", RUNS("true") RUNS("%s"))
            ENDED(02, "a", "completed", PRINTED("") PRINTED("%s")), cases[i].command, cases[i].output));
        ck_assert_msg(!strstr(got, "B failed") != cases[i].has_failed && strstr(got, "0B 1s-2s: true"),
                      "%s gives %s", cases[i].output, got);
    }
}
END_TEST

START_TEST(waits_and_polls_belong_to_their_command)
{
    assert_items(items_of(0, HEADER
        SCRIPT(01, "a", RUNS("make test")) OUTPUT(11, "a", "Script running with cell ID 3\\nOutput:\\n")
        CALL(12, "w", "wait", "`cell_id`:`3`") ENDED(31, "w", "completed", PRINTED("{`session_id`:7}"))
        SCRIPT(32, "b", "tools.write_stdin({session_id: 7, chars: `okapi`})")
        ENDED(40, "b", "completed", PRINTED("{`exit_code`:2}"))
        SCRIPT(41, "c", "tools.write_stdin({session_id: 8})") ENDED(42, "c", "completed", "")
        CALL(43, "x", "wait", "`cell_id`:`9`") THREW(44, "x", "exec cell 9 not found")),
        "exec_command verify [] 0B failed exit=2 1s-40s: make test\nwait other [] 0B failed 44s: wait\n");
}
END_TEST

START_TEST(a_failed_script_fails_one_call)
{
    assert_items(items_of(0, HEADER
        SCRIPT(01, "a", RUNS("one") "await tools.apply_patch(`*** Add File: x\\\\n+okapi`);" RUNS("never"))
        THREW(02, "a", "apply_patch verification failed")
        SCRIPT(03, "b", "await tools.shell_command({command: `two`})") THREW(04, "b", "Exit code: 2")
        SCRIPT(05, "c", RUNS("never") "(") THREW(06, "c", "SyntaxError: okapi")
        SCRIPT(07, "d", "text(`okapi`)") ENDED(08, "d", "completed", "")),
        "apply_patch edit [x] 31B failed 1s-2s: apply_patch x\n"
        "exec_command exec [] 0B 1s-2s: one\n"
        "shell_command exec [] 12B failed exit=2 3s-4s: two\n"
        "exec other [] 18B failed 5s-6s: exec\n"
        "exec other [] 25B 7s-8s: exec\n");
}
END_TEST
/* clang-format on */

START_TEST(a_script_of_too_many_calls_is_reported)
{
    struct buf source = {0};
    for (int i = 0; i < 513; i++)
        buf_put(&source, STR("tools.a();"));
    const char *got = items_of(0, textf(HEADER SCRIPT(01, "a", "%s"), buf_cstr(&source)));
    ck_assert(str_starts_with(str_from(got), STR("! 2: a script has too many calls")));
    buf_free(&source);
}
END_TEST

static bool note_payroll(void *seen, struct item *item)
{
    bool names_it = str_contains(item->origin.script, STR("payroll")) ||
                    str_contains(item->origin.workdir, STR("payroll"));
    buf_printf(&((struct seen_items *)seen)->text, "%s ", names_it ? "payroll" : "shop");
    return true;
}

START_TEST(a_computed_call_answers_for_all_that_its_script_names)
{
    struct seen_items items;
    collect_into(&items, 0);
    items.output.item = note_payroll;
    const char *records =
        HEADER SCRIPT(01, "a",
                      RUNS("ls") "tools.exec_command({cmd: `ls`, workdir: `../payroll`});"
                                 "tools.exec_command({cmd: `ls`, workdir: f()})");
    input_read_all(&items.workspace, &items.output, write_records(scratch_dir(), "r", records));
    assert_items(take(&items), "shop payroll payroll ");
    collect_end(&items);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "codex-scripts", a_script_gives_what_it_spells_out, items_give_each_call_its_own_outcome,
        a_command_that_outlives_its_script_counts_once, without_items_the_printed_results_tell,
        results_that_are_joined_into_one_text_tell_too,
        without_an_exit_code_only_a_programs_last_word_fails_it,
        waits_and_polls_belong_to_their_command, a_failed_script_fails_one_call,
        a_script_of_too_many_calls_is_reported,
        a_computed_call_answers_for_all_that_its_script_names);
}
