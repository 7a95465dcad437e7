/* The output of `claude -p --output-format stream-json`. */
#include <stdlib.h>

#include "claude-records.h"

#define LINE(at, type, more) \
    "{'type':'" type "','session_id':'s','uuid':'u" #at "'," AT(at) more "}\n"
#define INIT(at, more) LINE(at, "system", ",'subtype':'init','cwd':'/p'" more)
#define SAYS(at, blocks, more) \
    LINE(at, "assistant", ",'message':{'id':'r" #at "','content':[" blocks "]}" more)
#define GETS(at, id, more) \
    LINE(at, "user", ",'message':{'content':[" OUTPUT(id, "okapi", "") "]}" more)
#define END(at, subtype, more) LINE(at, "result", ",'subtype':'" subtype "'" more)
#define RUNS(at, id, command, more) SAYS(at, BASH(id, command), more) GETS(at, id, more)

/* clang-format off */
START_TEST(a_run_is_a_turn_that_fails_if_it_stops_early)
{
    const char *const ends[][2] = {
        {END(03, "success", ",'duration_ms':2500,'result':'okapi'"), "turn-end 3s ms=2500\n"},
        {END(03, "error_max_turns", FAILED), "turn-end failed 3s ms=1000 error=error_max_turns\n"},
        {"", "turn-end failed 2s error=cut_off\n"},
    };
    for (size_t i = 0; i < ARRAY_LEN(ends); i++)
        assert_items(items_of(TURN_ENDS, textf(INIT(01, "") SAYS(02, TEXT("okapi"), "") "%s", ends[i][0])), ends[i][1]);
}
END_TEST

START_TEST(a_failure_counts_once)
{
    assert_items(items_of(TURN_ENDS,
        INIT(01, "")
        LINE(02, "system", ",'subtype':'api_retry','error':'rate_limit'")
        SAYS(03, TEXT("No"), ",'is_api_error_message':true,'error':'e','api_error_status':500")
        END(04, "success", FAILED ",'result':'No'")
        INIT(05, "")
        END(06, "success", FAILED ",'result':'Alone'")),
        "error 3s: e (500): No\nturn-end failed 4s ms=1000 error=e\n"
        "error 6s: unknown: Alone\nturn-end failed 6s error=unknown\n");
}
END_TEST

START_TEST(a_subagent_lies_under_its_launch)
{
    assert_items(items_of(KEYS,
        INIT(01, "")
        SAYS(02, CALL("a", "Task", ""), "")
        LINE(03, "user", ",'parent_tool_use_id':'a','message':{'content':'okapi'}")
        RUNS(04, "b", "make", ",'parent_tool_use_id':'a'")
        GETS(05, "a", "")),
        "subagent 2s {a:subagent < a @ turn:u02}: Task\n"
        "Bash exec [] 5B 4s {b < a @ turn:u02}: make\n"
        "Task other [] 5B 2s-5s {a <  @ turn:u02}: Task\n");
}
END_TEST

START_TEST(the_folder_follows_the_shell_and_each_run)
{
    assert_items(items_of(ORIGINS,
        INIT(01, "")
        RUNS(02, "a", "cd ../q", "")
        RUNS(03, "b", "one", "")
        INIT(04, ",'session_id':'t'" IN("/r"))
        RUNS(05, "c", "two", ",'session_id':'t'")),
        "Bash exec [] 5B 2s (/p /p /q): cd ../q\n"
        "Bash exec [] 5B 3s (/p /q): one\n"
        "Bash exec [] 5B 5s (/r /r): two\n");
}
END_TEST

#define FAILS(at, id, command) \
    SAYS(at, BASH(id, command), "") LINE(at, "user", ",'message':{'content':[" OUTPUT(id, "Exit code 1", FAILED) "]}")

static const char *last_line(const char *items)
{
    return textf("%.*s", STR_ARG(str_after_last(str_trim(str_from(items)), STR("\n"))));
}

START_TEST(after_a_doubtful_cd_items_answer_for_each_folder)
{
    const char *const cases[][2] = {
        {RUNS(03, "b", "make && cd -P ../r && make | tail", ""), "/r"},
        {FAILS(03, "b", "cd ../r"), "/q /r"},
        {RUNS(03, "b", "(cd ../r && ls)", ""), "/q /r"},
        {RUNS(03, "b", "cd ../r; ls", ""), "/r /q"},
        {RUNS(03, "b", "cd ../r && ls || true", ""), "/r /q"},
        {RUNS(03, "b", "true || cd ../r", ""), "/r /q"},
        {RUNS(03, "b", "cd ../r | cat", ""), "/r /q"},
        {RUNS(03, "b", "cd ../r &", ""), "/r /q"},
        {RUNS(03, "b", "if false; then cd ../r; fi", ""), "/r /q"},
        {RUNS(03, "b", "cd /r && cd -", ""), "/r /p /q"},
        {RUNS(03, "b", "cd $there", ""), "/q ?"},
        {FAILS(03, "b", "cd /r") RUNS(04, "c", "cd s", ""), "/q/s /r/s"},
        {FAILS(03, "b", "cd /r") RUNS(04, "c", "cd /s", ""), "/s"},
        {FAILS(03, "b", "cd /r") INIT(04, IN("/q")), "/q"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        assert_items(
            last_line(items_of(ORIGINS, textf(INIT(01, "") RUNS(02, "a", "cd ../q", "") "%s" RUNS(09, "z", "make", ""), cases[i][0]))),
            textf("Bash exec [] 5B 9s (/p %s): make", cases[i][1]));
}
END_TEST

START_TEST(a_relative_path_is_taken_from_each_doubtful_folder)
{
    assert_items(last_line(items_of(PATHS, INIT(01, "") RUNS(02, "a", "cd x/y; true", "") RUNS(03, "b", "du ../q", ""))),
        "Bash exec [x/q] 5B 3s </p/../q>: du ../q");
}
END_TEST

START_TEST(a_resumed_run_answers_for_where_its_session_began)
{
    const char *dir = scratch_dir(), *run = INIT(05, "") RUNS(06, "a", "make", "");
    MUST(setenv("CLAUDE_CONFIG_DIR", dir, 1) == 0);
    assert_items(items_of(ORIGINS, run), "Bash exec [] 5B 6s (/p /p): make\n");
    write_records(dir, "projects/q/s.jsonl", PROMPT(01, "go", IN("/q")));
    assert_items(items_of(ORIGINS, run), "Bash exec [] 5B 6s (/p /p /q): make\n");
}
END_TEST

START_TEST(a_forked_run_finds_a_file_that_is_written_after_it_starts)
{
    const char *dir = scratch_dir();
    MUST(setenv("CLAUDE_CONFIG_DIR", dir, 1) == 0);
    struct seen_items items;
    collect_into(&items, ORIGINS);
    struct input *input = input_new(&items.workspace, &items.output, &(struct input_options){.name = "-", .is_pipe = true});
    input_feed(input, str_from(json(INIT(05, ""))));
    write_records(dir, "projects/p/s.jsonl",
        PROMPT(01, "copied", "") ATTACHMENT(01, "'type':'environment','snapshot':{'workingDirectory':'/q'}"));
    input_feed(input, str_from(json(RUNS(06, "a", "make", ""))));
    assert_items(take(&items), "Bash exec [] 5B 6s (/p /p /q): make\n");
    input_free(input);
    collect_end(&items);
}
END_TEST

START_TEST(a_damaged_record_makes_the_folder_unknown)
{
    assert_items(items_of(ORIGINS,
        INIT(01, "")
        "Warning: slow\n"
        RUNS(02, "a", "one", "")
        "{'type':'system','subtype':'in\n"
        RUNS(03, "b", "two", "")
        INIT(04, "")
        RUNS(05, "c", "three", "")),
        "! 2: malformed JSON: not an object\n"
        "Bash exec [] 5B 2s (/p /p): one\n"
        "! 5: malformed JSON: unexpected end of data\n"
        "Bash exec [] 5B 3s (/p ?): two\n"
        "Bash exec [] 5B 5s (/p /p): three\n");
}
END_TEST

START_TEST(output_tokens_wait_for_the_final_count)
{
    const char *start = INIT(01, "")
        LINE(02, "assistant", ",'message':{'id':'r','usage':{'input_tokens':7,'output_tokens':1}}");
    const char *delta = LINE(02, "stream_event", ",'event':{'type':'message_delta','usage':{'output_tokens':30}}");
    assert_items(items_of(RESPONSES, start), "response 2s in=7\n");
    assert_items(items_of(RESPONSES, textf("%s%s", start, delta)), "response 2s in=7 out=30\n");
}
END_TEST
/* clang-format on */

int main(void)
{
    setenv("CLAUDE_CONFIG_DIR", scratch_dir(), 1);
    return RUN_TESTS(
        "claude-code-stream", a_run_is_a_turn_that_fails_if_it_stops_early, a_failure_counts_once,
        a_subagent_lies_under_its_launch, the_folder_follows_the_shell_and_each_run,
        after_a_doubtful_cd_items_answer_for_each_folder,
        a_relative_path_is_taken_from_each_doubtful_folder,
        a_resumed_run_answers_for_where_its_session_began,
        a_forked_run_finds_a_file_that_is_written_after_it_starts,
        a_damaged_record_makes_the_folder_unknown, output_tokens_wait_for_the_final_count);
}
