#include <stdlib.h>

#include "rig.h"

#define HEADER_OF(id, at, more) "{'type':'session','id':'" id "'," AT(at) "," more "}\n"
#define HEADER HEADER_OF("s", 00, "'cwd':'/shop'")
#define ENTRY(type, at, members) "{'type':'" type "'," AT(at) "," members "}\n"
#define MESSAGE(at, role, members) \
    ENTRY("message", at, "'id':'e" #at "','message':{'role':'" role "'," members "}")
#define USER(at, text) MESSAGE(at, "user", "'content':[{'type':'text','text':'" text "'}]")
#define CALL(id, name, arguments) \
    "{'type':'toolCall','id':'" id "','name':'" name "','arguments':{" arguments "}}"
#define BASH(id, command) CALL(id, "bash", "'command':'" command "'")
#define CALLS(at, calls) MESSAGE(at, "assistant", "'stopReason':'toolUse','content':[" calls "]")
#define RESULT(at, id, text, more) \
    MESSAGE(at, "toolResult", "'toolCallId':'" id "','content':[{'text':'" text "'}]" more)
#define ANSWER(at) MESSAGE(at, "assistant", "'stopReason':'stop','content':[{'text':'okapi'}]")
#define FAILURE(at, text) MESSAGE(at, "assistant", "'stopReason':'error','errorMessage':'" text "'")
#define RETRY(at, of) ENTRY("context_edit", at, "'targetId':'e" #of "','replacement':null")

/* clang-format off */
START_TEST(a_turn_has_its_calls_responses_and_end)
{
    assert_items(items_of(RESPONSES | TURN_ENDS, HEADER
        USER(01, "go")
        MESSAGE(03, "assistant", "'stopReason':'toolUse'," AT(02) ","
            "'usage':{'input':1,'cacheRead':20,'cacheWrite':300,'output':4},'content':["
            CALL("a", "read", "'path':'a.c'") "," BASH("b", "make test") "," BASH("c", "true") "]")
        RESULT(06, "b", "okapi\\n\\nCommand exited with code 2", ",'isError':true,'durationMs':2000")
        RESULT(07, "c", "Command exited with code 9", "")
        ANSWER(08)
        ENTRY("compaction", 09, "'summary':'okapi','usage':{'input':5,'output':6}")),
        "user-message 1s: go\n"
        "response 2s-3s in=321 out=4\n"
        "bash verify [] 33B failed exit=2 4s-6s: make test\n"
        "bash exec [] 26B 3s-7s: true\n"
        "read read [a.c] 0B failed 3s: read a.c\n"
        "turn-end 8s ms=7000\n"
        "response 9s in=5 out=6\n"
        "compaction 9s\n");
}
END_TEST

START_TEST(a_prompt_is_only_what_was_typed)
{
    assert_items(items_of(0, HEADER
        USER(01, "<file name=`/a`>\\nokapi\\n</file>\\nokapi\\n<file name=`b`>okapi\\n</file>\\nlook")
        USER(02, "piped okapi<file name=`/a`>okapi</file>\\nand this")
        USER(03, "<file name=`/a`>\\nokapi, cut short")
        USER(04, "<skill name=`tidy` location=`/s`>\\nokapi\\n</skill>\\n\\nokapi\\n</skill>\\n\\nall")
        MESSAGE(05, "user", "'content':'say <b>why</b>'")
        MESSAGE(06, "user", "'content':'okapi','synthetic':true")
        MESSAGE(07, "user", "'content':'okapi','attribution':'agent'")
        MESSAGE(08, "custom", "'content':'okapi'")
        ENTRY("custom_message", 09, "'content':'okapi'")),
        "user-message 1s: look\n"
        "user-message 2s: and this\n"
        "user-message 3s\n"
        "user-message 4s: /skill:tidy all\n"
        "user-message 5s: say <b>why</b>\n");
}
END_TEST

START_TEST(a_message_that_steers_stays_in_its_turn)
{
    assert_items(items_of(TURN_ENDS, HEADER
        USER(01, "go") CALLS(02, BASH("a", "make")) RESULT(05, "a", "", "")
        MESSAGE(06, "user", "'content':'steer'," AT(03))
        MESSAGE(30, "user", "'content':'after a kill'," AT(30))
        MESSAGE(31, "assistant", "'stopReason':'aborted','errorMessage':'aborted'")),
        "user-message 1s: go\n"
        "bash exec [] 0B 2s-5s: make\n"
        "user-message 3s: steer\n"
        "turn-end 5s ms=4000\n"
        "user-message 30s: after a kill\n"
        "turn-aborted 31s\n"
        "turn-end 31s ms=1000\n");
}
END_TEST

START_TEST(only_a_final_error_is_marked)
{
    assert_items(items_of(TURN_ENDS, HEADER
        USER(01, "noted") FAILURE(02, "500: busy") RETRY(02, 02) ANSWER(03)
        USER(04, "not noted") FAILURE(05, "terminated") ANSWER(06)
        USER(07, "runs out") FAILURE(08, "500: busy") RETRY(08, 08) FAILURE(09, "429 slow down")
        USER(20, "last") FAILURE(21, "terminated")),
        "user-message 1s: noted\n" "turn-end 3s ms=2000\n"
        "user-message 4s: not noted\n" "turn-end 6s ms=2000\n"
        "user-message 7s: runs out\n" "error 9s: (429): slow down\n" "turn-end 9s ms=2000\n"
        "user-message 20s: last\n" "error 21s: terminated\n" "turn-end 21s ms=1000\n");
}
END_TEST

START_TEST(a_followed_file_is_given_a_moment_to_note_a_retry)
{
    const char *path = write_records(scratch_dir(), "s.jsonl", HEADER FAILURE(02, "down"));
    struct seen_items items;
    collect_into(&items, 0);
    struct input *input = input_new(&items.workspace, &items.output,
                                    &(struct input_options){.name = path, .is_followed = true});
    set_file_age(path, true);
    ck_assert_int_eq(read_on(input), READ_LATER);
    assert_items(take(&items), "");
    append_records(path, RETRY(02, 02) FAILURE(03, "still down"));
    set_file_age(path, false);
    ck_assert_int_eq(read_on(input), READ_IDLE);
    assert_items(take(&items), "error 3s: still down\n");
    ck_assert(!input_is_holding(input));
    input_free(input);
    collect_end(&items);
}
END_TEST

START_TEST(the_calls_of_a_script_lie_under_it)
{
    assert_items(items_of(KEYS, HEADER
        CALLS(01, CALL("s", "codemode", "'code':'okapi'"))
        RESULT(09, "s", "", ",'nestedCalls':{'calls':["
            "{'id':'s/1','name':'bash','arguments':{'command':'ls'},'status':'ok','durationMs':1000},"
            "{'id':'s/2','name':'bash','arguments':{'command':'make'},'status':'error',"
                "'durationMs':2000,'error':'okapi\\nCommand exited with code 3'},"
            "{'id':'s/3','name':'write','argumentsBytes':99999,'status':'unfinished'}]}")),
        "bash search [] 0B 1s-2s {s/1 < s @ turn:1767225601000000000.0}: ls\n"
        "bash exec [] 0B failed exit=3 2s-4s {s/2 < s @ turn:1767225601000000000.0}: make\n"
        "write edit [] 0B failed 4s {s/3 < s @ turn:1767225601000000000.0}: write\n"
        "codemode other [] 0B 1s-9s {s <  @ turn:1767225601000000000.0}: codemode\n");
}
END_TEST

START_TEST(the_users_command_is_a_call_under_no_turn)
{
    assert_items(items_of(KEYS, HEADER
        MESSAGE(01, "bashExecution", "'command':'ls','output':'okapi','exitCode':2")
        MESSAGE(01, "bashExecution", "'command':'ls','output':'','cancelled':true")),
        "bash search [] 5B failed exit=2 1s {1767225601000000000.0 <  @ }: ls\n"
        "bash search [] 0B failed 1s {1767225601000000000.1 <  @ }: ls\n");
}
END_TEST

START_TEST(keys_outlast_the_ids_that_an_old_file_is_given)
{
#define WORK(id) HEADER \
    ENTRY("message", 01, id "'message':{'role':'user','content':'go'}") \
    ENTRY("message", 02, id "'message':{'role':'assistant','stopReason':'error','usage':{'input':1}}")
    unsigned all = KEYS | SESSIONS | RESPONSES | TURN_ENDS;
    assert_items(items_of(all, WORK("")), items_of(all, WORK("'id':'random',")));
}
END_TEST

START_TEST(only_a_name_that_was_given_is_a_title)
{
    assert_items(items_of(SESSIONS, HEADER
        USER(01, "first")
        MESSAGE(02, "assistant", "'model':'asked','responseModel':'answered'")
        ENTRY("session_info", 03, "'name':'Named'")
        USER(04, "second")),
        "= |pi|pi:s@1767225600000000000|s||/shop|\n"
        "user-message 1s: first\n"
        "= |pi|pi:s@1767225600000000000|s|Named|/shop|answered\n"
        "user-message 4s: second\n");
}
END_TEST

#define HISTORY USER(01, "old") CALLS(02, BASH("a", "make")) FAILURE(03, "down")
#define FORK(member) \
    HEADER_OF("f", 10, "'cwd':'/shop','" member "':'/moved/payroll/p.jsonl'") HISTORY USER(11, "new")

START_TEST(a_fork_leaves_its_copies_out_and_answers_for_its_parent)
{
    const char *dir = scratch_dir();
    const char *fork = write_records(dir, "shop/f.jsonl", FORK("parentSession"));
    assert_items(items_at(ORIGINS | TURN_ENDS, fork), "user-message 11s (/shop /shop ?): new\n");
    write_records(dir, "payroll/p.jsonl", HEADER_OF("p", 00, "'cwd':'/payroll'") HISTORY);
    assert_items(items_at(ORIGINS, fork), "user-message 11s (/shop /shop /payroll): new\n");
    assert_items(items_of(ORIGINS, FORK("branchedFrom")), "user-message 11s (/shop /shop ?): new\n");
}
END_TEST

START_TEST(a_subagent_belongs_to_its_parent)
{
    const char *dir = scratch_dir();
    write_records(dir, "p.jsonl", HEADER_OF("p", 00, "'cwd':'/payroll'"));
    assert_items(items_at(ORIGINS | KEYS, write_records(dir, "p/0-Task.jsonl", HEADER
        ENTRY("session_init", 01, "'task':'okapi'")
        USER(01, "okapi") CALLS(02, BASH("a", "make")) RESULT(03, "a", "", ""))),
        "bash exec [] 0B 2s-3s {s/a <  @ } (/payroll /shop /shop): make\n");
}
END_TEST

START_TEST(each_folder_is_told)
{
    assert_items(items_of(ORIGINS, USER(01, "no header") HEADER
        "{'type':'message'," AT(02) ",'message':{'role':'user','content':'cut\n"
        USER(03, "after a lost message")
        MESSAGE(04, "system", "'sections':{'cwd':'<cwd>\\n/payroll\\n</cwd>'}")
        USER(05, "opened elsewhere")
        "{'type':'session','id':'t'," AT(06) ",'c\n"
        USER(07, "after a lost header")
        HEADER_OF("u", 08, "'cwd':'/web'")
        USER(09, "joined")),
        "user-message 1s (? ?): no header\n"
        "! 3: malformed JSON: unexpected end of data\n"
        "user-message 3s (/shop /shop): after a lost message\n"
        "user-message 5s (/shop /payroll): opened elsewhere\n"
        "! 7: malformed JSON: unexpected end of data\n"
        "user-message 7s (/shop ?): after a lost header\n"
        "user-message 9s (/web /web): joined\n");
}
END_TEST
/* clang-format on */

START_TEST(the_environment_names_the_stores)
{
    setenv("HOME", "/h", 1);
    unsetenv("PI_CODING_AGENT_DIR");
    unsetenv("PI_CODING_AGENT_SESSION_DIR");
    assert_items(stores_of("omp"), "/h/.pi/agent/sessions\n/h/.omp/agent/sessions\n");
    setenv("PI_CODING_AGENT_DIR", "/a", 1);
    setenv("PI_CODING_AGENT_SESSION_DIR", "/s", 1);
    assert_items(stores_of("pi"), "/a/sessions\n/s\n/h/.omp/agent/sessions\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "pi", a_turn_has_its_calls_responses_and_end, a_prompt_is_only_what_was_typed,
        a_message_that_steers_stays_in_its_turn, only_a_final_error_is_marked,
        a_followed_file_is_given_a_moment_to_note_a_retry, the_calls_of_a_script_lie_under_it,
        the_users_command_is_a_call_under_no_turn, keys_outlast_the_ids_that_an_old_file_is_given,
        only_a_name_that_was_given_is_a_title,
        a_fork_leaves_its_copies_out_and_answers_for_its_parent, a_subagent_belongs_to_its_parent,
        each_folder_is_told, the_environment_names_the_stores);
}
