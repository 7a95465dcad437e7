#include <stdlib.h>

#include "rig.h"

/* The SHA-256 of "/shop". */
#define SHOP_HASH "26315ce1e9356d671a112ad44afb5efc7678f0a2e1333a26fbe5a8e8fe6e5483"
#define METADATA(id, hash) \
    "'sessionId':'" id "','projectHash':'" hash "','startTime':'2026-01-01T00:00:00Z'"
#define HEADER "{" METADATA("session-1", SHOP_HASH) "}\n"

#define MESSAGE(id, at, type, members) "{'id':'" id "'," AT(at) ",'type':'" type "'," members "}"
#define PARTS(text) "'content':[{'text':'" text "'}]"
#define USER(at, text) MESSAGE("u" #at, at, "user", PARTS(text))
#define ANSWER(at, members) MESSAGE("g" #at, at, "gemini", "'model':'m'," members)
#define SAYS(at) ANSWER(at, "'content':'okapi'")
#define MADE_UP(id, at, text) MESSAGE(id, at, "gemini", PARTS(text))
#define THANKS(id, at) MADE_UP(id, at, "Got it. Thanks for the additional context!")
#define CALLS(at, calls) ANSWER(at, "'content':'','toolCalls':[" calls "]")
#define CALL(id, name, args, more) "{'id':'" id "','name':'" name "','args':{" args "}," more "}"
#define DONE(at, output)                                                                         \
    "'status':'success'," AT(at) ",'result':[{'functionResponse':{'response':{'output':'" output \
                                 "'}}}]"
#define SHELL(id, more) CALL(id, "run_shell_command", "'command':'" id "'", more)

/* clang-format off */
START_TEST(a_message_that_is_written_again_counts_once)
{
#define TOKENS "'tokens':{'input':9,'cached':5,'output':3,'thoughts':1},"
    assert_items(items_of(RESPONSES | TURN_ENDS, HEADER
        USER(01, "go") "\n"
        ANSWER(02, "'content':'okapi','tokens':null") "\n"
        ANSWER(02, TOKENS "'content':'okapi','toolCalls':[" SHELL("ls", "'status':'scheduled'") "]") "\n"
        "{'$set':{'lastUpdated':'2026-01-01T00:00:02Z'}}\n"
        ANSWER(02, TOKENS "'content':'okapi','toolCalls':[" SHELL("ls", DONE(04, "okapi")) "]") "\n"
        ANSWER(02, TOKENS "'content':'okapi','toolCalls':[" SHELL("ls", DONE(05, "okapi")) "]") "\n"
        MESSAGE("r", 05, "user", "'content':[{'functionResponse':{}},{'text':'okapi'}]") "\n"
        ANSWER(07, TOKENS "'content':'okapi'") "\n"
        USER(01, "go") "\n"),
        "user-message 1s: go\n"
        "response 1s-2s in=9 out=4\n"
        "run_shell_command search [] 5B 2s-4s: ls\n"
        "response 5s-7s in=9 out=4\n"
        "turn-end 7s ms=6000\n");
}
END_TEST

START_TEST(a_document_and_the_log_that_resumes_it_have_the_same_keys)
{
    unsigned all = KEYS | SESSIONS | RESPONSES | TURN_ENDS;
    const char *document = items_at(all, write_records(scratch_dir(), "s.json",
        "{\n  " METADATA("session-1", SHOP_HASH) ",\n  'messages':[\n  "
        USER(01, "go") ",\n  " CALLS(02, SHELL("ls", DONE(03, ""))) ",\n  " SAYS(04) "\n  ]\n}"));
    ck_assert_ptr_nonnull(strstr(document, "2s-3s {ls <  @ user-message:u01}: ls\n"));
    assert_items(document, items_of(all, HEADER
        USER(01, "go") "\n" CALLS(02, SHELL("ls", DONE(03, ""))) "\n" SAYS(04) "\n"));
}
END_TEST

START_TEST(only_the_lines_after_the_output_give_an_exit_code)
{
    assert_items(items_of(0, HEADER CALLS(01,
        SHELL("a", DONE(02, "<untrusted_context>\\nOutput: x\\nExit Code: 3\\n"
                            "Process Group PGID: 7\\n</untrusted_context>")) ","
        SHELL("b", DONE(02, "Output: x\\nExit Code: 3\\ny\\nProcess Group PGID: 7")) ","
        SHELL("c", DONE(02, "Output: x\\nExit Code: 0\\nSignal: (none)\\nBackground PIDs: (none)\\n"
                            "Process Group PGID: 7")) ","
        SHELL("d", DONE(02, "Output: x\\nExit Code: (none)\\nSignal: 9\\nProcess Group PGID: 7")) ","
        SHELL("e", DONE(02, "Command was automatically cancelled because")) ","
        SHELL("f", "'status':'cancelled'") ","
        CALL("g", "read_file", "'file_path':'g'", DONE(02, "x\\nExit Code: 3")) ","
        SHELL("h", "'status':'scheduled'"))),
        "run_shell_command exec [] 85B failed exit=3 1s-2s: a\n"
        "run_shell_command exec [] 46B 1s-2s: b\n"
        "run_shell_command exec [] 83B 1s-2s: c\n"
        "run_shell_command exec [] 59B failed 1s-2s: d\n"
        "run_shell_command exec [] 43B failed 1s-2s: e\n"
        "run_shell_command exec [] 0B failed 1s: f\n"
        "read_file read [g] 14B 1s-2s: read_file g\n"
        "run_shell_command exec [] 0B failed 1s: h\n");
}
END_TEST

START_TEST(polls_belong_to_their_command)
{
    assert_items(items_of(0, HEADER
        CALLS(01, SHELL("make", DONE(02, "Command moved to background (PID: 28)."))) "\n"
        CALLS(03, CALL("p", "read_background_output", "'pid':28", DONE(04, "okapi"))) "\n"
        CALLS(05, CALL("l", "list_background_processes", "",
                       DONE(06, "- [PID 2] RUNNING: \\u0060a\\u0060\\n"
                                "- [PID 28] EXITED: \\u0060make\\u0060 (Exit Code: 4)"))) "\n"),
        "list_background_processes other [] 63B 5s-6s: list_background_processes\n"
        "run_shell_command exec [] 38B failed exit=4 1s-6s: make\n");
}
END_TEST

START_TEST(a_prompt_is_only_what_was_typed)
{
#define FENCE "\\u0060\\u0060\\u0060"
    assert_items(items_of(0, HEADER
        USER(01, "<session_context>\\nokapi\\n</session_context>") "\n"
        MESSAGE("a", 02, "user", PARTS("okapi") ",'displayContent':[{'text':'/review @a'}]") "\n"
        MESSAGE("b", 03, "user", "'content':[{'text':'see @a'},{'text':'okapi'}]") "\n"
        MESSAGE("c", 04, "user",
                "'content':'see @b\\n--- Content from referenced files ---\\nokapi'") "\n"
        USER(05, "<hook_context>okapi</hook_context>\\n\\nafter a hook") "\n"
        USER(06, "Here is the user\\u0027s editor context as a JSON object. okapi") "\n"
        MESSAGE("d", 07, "user", PARTS("Please continue.") ",'displayContent':'see @b'") "\n"
        USER(08, "User steering update:\\n<user_input>\\nmind it\\n</user_input>\\nokapi") "\n"
        USER(09, "I ran the following shell command:\\n" FENCE "sh\\nmake\\n" FENCE
                 "\\n\\nThis produced the following result:\\n" FENCE
                 "\\nCommand exited with code 2.\\nokapi\\n" FENCE) "\n"),
        "user-message 2s: /review @a\n"
        "user-message 3s: see @a\n"
        "user-message 4s: see @b\n"
        "user-message 5s: after a hook\n"
        "user-message 8s: mind it\n"
        "run_shell_command exec [] 33B failed exit=2 9s: make\n");
}
END_TEST

START_TEST(a_rewritten_history_is_no_new_work)
{
    assert_items(items_of(TURN_ENDS, HEADER
        USER(01, "first") "\n" SAYS(02) "\n"
        USER(10, "A summary, okapi") "\n" THANKS("t1", 10) "\n"
        USER(11, "first") "\n" MADE_UP("m", 11, "okapi") "\n" USER(12, "okapi") "\n"
        "{'$patch':{'removeIds':['u01','g02']}}\n"
        USER(13, "rewound") "\n" "{'$rewindTo':'u13'}\n"
        "{'$set':{'messages':[" USER(20, "A summary, okapi") "," THANKS("t2", 20) ","
            USER(13, "rewound") "," USER(21, "okapi") "]}}\n"
        MADE_UP("p", 22, "[The previous response was interrupted]") "\n"
        USER(22, "last") "\n"),
        "user-message 1s: first\n" "turn-end 2s ms=1000\n"
        "compaction 10s\n"
        "user-message 13s: rewound\n" "turn-end 13s\n"
        "user-message 22s: last\n");
}
END_TEST

START_TEST(errors_and_interrupts_end_their_turns)
{
    assert_items(items_of(TURN_ENDS, HEADER
        USER(01, "a") "\n"
        MESSAGE("e1", 02, "error", "'content':'[API Error: {`error`:{`code`:429,"
                                   "`status`:`RESOURCE_EXHAUSTED`,`message`:`slow`}}]\\nWait.'") "\n"
        USER(03, "b") "\n"
        MESSAGE("e2", 04, "error", "'content':'No such file: okapi'") "\n"
        MESSAGE("e3", 05, "error", "'content':'[API Error: fetch failed]'") "\n"
        USER(06, "c") "\n"
        MESSAGE("i", 07, "info", "'content':'Request cancelled.'") "\n"),
        "user-message 1s: a\n" "error 2s: RESOURCE_EXHAUSTED (429): slow\n" "turn-end 2s ms=1000\n"
        "user-message 3s: b\n" "error 5s: fetch failed\n" "turn-end 5s ms=2000\n"
        "user-message 6s: c\n" "turn-aborted 7s\n" "turn-end 7s ms=1000\n");
}
END_TEST

START_TEST(the_store_gives_the_folder)
{
    const char *dir = scratch_dir();
    const char *chat = write_records(dir, "tmp/p/chats/session-1.jsonl", HEADER USER(01, "go"));
    assert_items(items_at(ORIGINS, chat), "user-message 1s (? ?): go\n");
    write_records(dir, "projects.json", "{'projects':{'/other':'o','/named':'p'}}");
    assert_items(items_at(ORIGINS, chat), "user-message 1s (/named /named ?): go\n");
    write_records(dir, "tmp/p/.project_root", "/marked\n");
    assert_items(items_at(ORIGINS, chat), "user-message 1s (/marked /marked ?): go\n");
    write_records(dir, "tmp/p/.project_root", "c:\\shop\n");
    assert_items(items_at(ORIGINS, chat), "user-message 1s (c:\\shop c:\\shop): go\n");
    write_records(dir, "projects.json", "{'projects':{'/shop':'shop','/marked':'p'}}");
    assert_items(items_at(ORIGINS, chat), "user-message 1s (/shop /shop): go\n");

    assert_items(items_at(ORIGINS, write_records(dir, "tmp/p/chats/joined.jsonl",
        HEADER USER(01, "go") "\n"
        "{" METADATA("session-2", "another") "}\n" USER(02, "joined") "\n"
        HEADER "{'sessionId':'session-3','projec\n" USER(03, "after a lost header"))),
        "user-message 1s (/shop /shop): go\n"
        "user-message 2s (? ?): joined\n"
        "! 6: malformed JSON: unexpected end of data\n"
        "user-message 3s (/shop ?): after a lost header\n");
}
END_TEST

START_TEST(a_subagent_lies_under_its_call)
{
#define LAUNCH(task, more) HEADER USER(01, "go") "\n" \
    CALLS(02, CALL("i", "invoke_agent", "'prompt':'" task "'", more)) "\n"
    const char *dir = scratch_dir(), *parent = "tmp/p/chats/session-now-session-.jsonl";
    write_records(dir, "tmp/p/.project_root", "/shop");
    const char *child = write_records(dir, "tmp/p/chats/session-1/child.jsonl",
        "{" METADATA("child", SHOP_HASH) ",'kind':'subagent'}\n"
        USER(03, "okapi") "\n" CALLS(04, SHELL("ls", DONE(05, ""))) "\n");
    assert_items(items_at(ORIGINS, child), "run_shell_command search [] 0B 4s-5s (/shop /shop ?): ls\n");

    const char *placed = "run_shell_command search [] 0B 4s-5s {child/ls < i @ user-message:u01}: ls\n";
    write_records(dir, parent, LAUNCH("okapi", "'status':'scheduled'"));
    assert_items(items_at(KEYS, child), placed);
    write_records(dir, parent, LAUNCH("reworded", DONE(06, "") ",'agentId':'child'"));
    assert_items(items_at(KEYS, child), placed);
}
END_TEST

START_TEST(a_fork_leaves_its_copies_out_and_answers_for_its_parent)
{
    const char *dir = scratch_dir();
    write_records(dir, "tmp/q/.project_root", "/payroll");
    const char *parent = write_records(dir, "tmp/q/chats/s.jsonl", HEADER USER(01, "old"));
    assert_items(items_of(ORIGINS, textf("{" METADATA("fork", SHOP_HASH) "}\n"
        MESSAGE("import-1", 10, "info", "'content':'Imported session from %s'") "\n"
        USER(01, "old") "\n" CALLS(02, SHELL("ls", DONE(03, ""))) "\n" USER(11, "new"), parent)),
        "user-message 11s (? ? /payroll ?): new\n");
}
END_TEST

START_TEST(a_followed_file_holds_nothing_back)
{
    const char *path = write_records(scratch_dir(), "s.jsonl", HEADER USER(01, "go") "\n" SAYS(02) "\n");
    struct seen_items items;
    collect_into(&items, TURN_ENDS);
    struct input *input = input_new(&items.workspace, &items.output,
                                    &(struct input_options){.name = path, .is_followed = true});
    set_file_age(path, false);
    ck_assert_int_eq(read_on(input), READ_IDLE);
    assert_items(take(&items), "user-message 1s: go\nturn-end 2s ms=1000\n");

    append_records(path, USER(03, "A summary, okapi") "\n");
    set_file_age(path, true);
    ck_assert_int_eq(read_on(input), READ_LATER);
    append_records(path, THANKS("t", 03) "\n{'$patch':{}}\n" USER(04, "more") "\n");
    set_file_age(path, false);
    ck_assert_int_eq(read_on(input), READ_IDLE);
    assert_items(take(&items), "compaction 3s\nuser-message 4s: more\n");
    ck_assert(!input_is_holding(input));
    input_free(input);
    collect_end(&items);
}
END_TEST
/* clang-format on */

START_TEST(the_environment_names_the_store)
{
    setenv("HOME", "/h", 1);
    unsetenv("GEMINI_CLI_HOME");
    assert_items(stores_of("gemini-cli"), "/h/.gemini/tmp\n");
    setenv("GEMINI_CLI_HOME", "/g", 1);
    assert_items(stores_of("gemini"), "/g/.gemini/tmp\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS("gemini", a_message_that_is_written_again_counts_once,
                     a_document_and_the_log_that_resumes_it_have_the_same_keys,
                     only_the_lines_after_the_output_give_an_exit_code,
                     polls_belong_to_their_command, a_prompt_is_only_what_was_typed,
                     a_rewritten_history_is_no_new_work, errors_and_interrupts_end_their_turns,
                     the_store_gives_the_folder, a_subagent_lies_under_its_call,
                     a_fork_leaves_its_copies_out_and_answers_for_its_parent,
                     a_followed_file_holds_nothing_back, the_environment_names_the_store);
}
