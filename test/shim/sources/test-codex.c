#include <stdlib.h>

#include "codex-records.h"

#define ENVIRONMENT(at, folder) TOLD(at, "<environment_context>\\n<cwd>" folder "</cwd>")
#define USAGE(at, input) \
    RECORD(at, "token_usage_record", "'usage':{'input_tokens':" #input ",'output_tokens':2}")

/* clang-format off */
START_TEST(a_turn_runs_from_its_start_to_the_agents_own_end)
{
    assert_items(items_of(RESPONSES | TURN_ENDS, HEADER
        STARTED(01, "t") CONTEXT(02, "/shop") TOLD(03, "go") TYPED(03, "go")
        COMMAND(05, "a", "make test") EXITED(08, "a", 2) TOKENS(08, 10, 10) TOKENS(09, 10, 10)
        TYPED(09, "and this") ANSWER(11) TOKENS(12, 30, 20)
        EVENT(13, "task_complete", "'duration_ms':12005")),
        "user-message 1s: go\n"
        "exec_command verify [] 40B failed exit=2 5s-8s: make test\n"
        "response 3s-5s in=10 out=1\n"
        "user-message 9s: and this\n"
        "response 9s-11s in=20 out=1\n"
        "turn-end 13s ms=12005\n");
}
END_TEST

START_TEST(a_usage_record_and_its_token_count_are_one_response)
{
    assert_items(items_of(RESPONSES, HEADER TURN(01, "t", "go")
        ANSWER(02) USAGE(03, 10) TOKENS(04, 10, 10) USAGE(05, 20) TOKENS(05, 30, 20)),
        "user-message 1s: go\nresponse 1s-3s in=10 out=2\nresponse 3s-5s in=20 out=2\n");
}
END_TEST

START_TEST(each_turn_has_its_own_model)
{
    assert_items(items_of(SESSIONS, HEADER TURN(01, "t", "one") COMPLETE(02)
        STARTED(03, "u") TYPED(03, "two") RECORD(03, "turn_context", "'model':'large'")),
        "= |codex|codex:s|s||/shop|m\nuser-message 1s: one\n"
        "= |codex|codex:s|s||/shop|large\nuser-message 3s: two\n");
}
END_TEST

START_TEST(a_prompt_is_only_what_was_typed)
{
    assert_items(items_of(0, HEADER
        TOLD(01, "# AGENTS.md instructions okapi") TOLD(01, "Warning: okapi")
        EVENT(01, "user_message", "'message':'okapi','kind':'user_instructions'")
        TYPED(02, "sum up\\n\\n<stdin>\\nokapi\\n</stdin>\\n\\n<stdin>\\nokapi\\n</stdin>")
        TYPED(03, "# Context from my IDE setup:\\n## My request for Codex:\\nokapi\\n"
                  "## My request for Codex:\\nfix it")
        TYPED(04, "# Files mentioned by the user:\\nokapi")
        TYPED(05, "A previous agent produced the plan below. okapi")
        TYPED(06, "<subagent_notification>okapi</subagent_notification>")
        ITEM(07, "UserMessage", "'content':[{'type':'local_image','path':'okapi'},"
                                "{'text':'why is\\n<my_tag>this</my_tag> <b>bold</b>?'}]")
        EVENT(08, "entered_review_mode", "'target':{}") TYPED(08, "okapi")),
        "user-message 2s: sum up\nuser-message 3s: fix it\nuser-message 4s\nuser-message 5s\n"
        "user-message 6s\nuser-message 7s: why is\n<my_tag>this</my_tag> <b>bold</b>?\n"
        "user-message 8s\n");
}
END_TEST

START_TEST(a_turn_with_no_prompt_still_has_a_span)
{
    assert_items(items_of(TURN_ENDS | KEYS, HEADER
        STARTED(01, "t") COMMAND(02, "a", "true") EXITED(03, "a", 0) COMPLETE(04)
        STARTED(05, "u") COMPLETE(06)),
        "exec_command exec [] 40B 2s-3s {a <  @ turn:1767225601000.0}: true\n"
        "turn-end 4s ms=3000 {turn:1767225601000.0 <  @ turn:1767225601000.0}\n");
}
END_TEST

START_TEST(an_early_versions_turn_ends_with_the_models_last_word)
{
    const char *path = write_records(scratch_dir(), "r.jsonl", HEADER
        TOLD(01, "go") TYPED(01, "go") CONTEXT(01, "/shop") TOKENS(05, 10, 10) ANSWER(05)
        CALL(05, "a", "shell", "`command`:[`bash`,`-lc`,`make`]")
        OUTPUT(05, "a", "{`output`:`okapi`,`metadata`:{`exit_code`:1,`duration_seconds`:2.0}}")
        CONTEXT(05, "/shop") TOKENS(07, 30, 20) ANSWER(07));
    struct seen_items items;
    collect_into(&items, TURN_ENDS);
    struct input *input = input_new(&items.workspace, &items.output,
                                    &(struct input_options){.name = path, .is_followed = true});
    ck_assert_int_eq(read_on(input), READ_IDLE);
    assert_items(take(&items),
        "user-message 1s: go\nshell exec [] 68B failed exit=1 3s-5s: make\nturn-end 7s ms=6000\n");
    ck_assert(!input_is_holding(input));
    input_free(input);
    collect_end(&items);
}
END_TEST

START_TEST(the_earliest_rollouts_are_bare)
{
    assert_items(items_of(ORIGINS,
        "{'id':'s'," AT(01) ",'instructions':null}\n{'record_type':'state'}\n"
        "{'type':'message','role':'user',"
            TEXT("<environment_context><cwd>/shop</cwd></environment_context>") "}\n"
        "{'type':'message','role':'user'," TEXT("go") "}\n"
        "{'type':'local_shell_call','call_id':'a','action':{'command':['cat','/shop/a']}}\n"
        "{'type':'function_call_output','call_id':'a','output':{'content':'okapi'}}\n"),
        "user-message 1s (/shop /shop): go\nlocal_shell read [a] 5B 1s (/shop /shop): cat /shop/a\n");
}
END_TEST

START_TEST(each_folder_is_told_before_its_prompt)
{
    assert_items(items_of(ORIGINS | TURN_ENDS, HEADER
        TYPED(01, "one") CONTEXT(01, "/shop") ANSWER(02)
        ENVIRONMENT(03, "/payroll") TYPED(04, "two") CONTEXT(04, "/payroll")
        HEADER
        TYPED(05, "three") CONTEXT(05, "/web")
        "{" AT(06) ",'type':'turn_context','payload':{'cwd':'/pay\n"
        COMMAND(07, "a", "true") EXITED(07, "a", 0)),
        "user-message 1s (/shop /shop): one\nturn-end 2s ms=1000 (/shop /shop)\n"
        "user-message 4s (/shop /payroll): two\nturn-end 4s (/shop /payroll)\n"
        "user-message 5s (/shop /web): three\n"
        "! 11: malformed JSON: unexpected end of data\n"
        "exec_command exec [] 40B 7s (/shop ?): true\n");
}
END_TEST

START_TEST(joined_rollouts_are_two_sessions)
{
    assert_items(items_of(SESSIONS, HEADER_OF(09, "empty", "'cwd':'/web'")
        HEADER TURN(01, "t", "one")
        HEADER_OF(02, "z", "'cwd':'/payroll'") TYPED(03, "two")),
        "= |codex|codex:s|s||/shop|m\nuser-message 1s: one\n"
        "= |codex|codex:z|z||/payroll|\nuser-message 3s: two\n");
}
END_TEST

START_TEST(without_its_header_no_message_is_known_to_be_typed)
{
    assert_items(items_of(ORIGINS, "{'type':'session_meta','payload':{'id':'g','sour\n"
        TURN(01, "t", "okapi")),
        "! 1: malformed JSON: unexpected end of data\nuser-message 1s (? /shop ?)\n");
}
END_TEST

START_TEST(polls_belong_to_their_command)
{
    assert_items(items_of(0, HEADER
        COMMAND(01, "a", "make test") RUNNING(11, "a", 42)
        COMMAND(12, "b", "serve") RUNNING(13, "b", 43) COMPLETE(14)
        CALL(15, "p", "write_stdin", "`session_id`:42") RUNNING(20, "p", 42)
        CALL(21, "q", "write_stdin", "`session_id`:42,`chars`:`okapi`") EXITED(50, "q", 2)
        CALL(51, "r", "write_stdin", "`session_id`:43") OUTPUT(52, "r", "write_stdin failed: closed")),
        "exec_command verify [] 124B failed exit=2 1s-50s: make test\n"
        "write_stdin other [] 26B failed 52s: write_stdin\n"
        "exec_command exec [] 42B 12s-13s: serve\n");
}
END_TEST

START_TEST(an_item_overrules_the_output)
{
    assert_items(items_of(0, HEADER
        CUSTOM(01, "a", "apply_patch", "*** Begin Patch\\n*** Add File: x\\n+okapi")
        EVENT(02, "patch_apply_end", "'call_id':'a','success':false") OUTPUT(03, "a", "")
        RESPONSE(04, "function_call", "'call_id':'b','namespace':'mcp__db__','name':'get'")
        EVENT(05, "mcp_tool_call_end", "'call_id':'b','result':{'Ok':{'isError':true}}")
        OUTPUT(05, "b", "okapi")
        COMMAND(06, "c", "make") RUNNING(07, "c", 1)
        CALL(08, "p", "write_stdin", "`session_id`:1")
        ITEM(09, "CommandExecution", "'id':'c','exit_code':3") EXITED(10, "p", 3)),
        "apply_patch edit [x] 0B failed 1s-3s: apply_patch x\n"
        "mcp__db__get other [] 5B failed 4s-5s: mcp__db__get\n"
        "exec_command exec [] 0B failed exit=3 6s-9s: make\n");
}
END_TEST

START_TEST(hosted_tools_and_the_users_commands_are_calls)
{
    assert_items(items_of(KEYS, HEADER
        RESPONSE(01, "web_search_call", "'action':{'query':'q'}")
        RESPONSE(01, "web_search_call", "'status':'failed'")
        STARTED(02, "t")
        ITEM(04, "CommandExecution", "'id':'u','source':'user_shell','cwd':'file:///shop'")
        TOLD(04, "<user_shell_command>\\n<command>\\nmake\\n</command>\\n<result>\\nExit code: 3\\n"
                 "Duration: 2.1 seconds\\nOutput:\\nokapi")),
        "web_search other [] 0B prose 1s {1767225601000.0 <  @ }: web_search q\n"
        "web_search other [] 0B failed 1s {1767225601000.1 <  @ }: web_search\n"
        "user_shell exec [] 5B failed exit=3 2s-4s {1767225604000.0 <  @ }: make\n");
}
END_TEST

START_TEST(each_failed_turn_is_one_error)
{
    assert_items(items_of(0, HEADER
        EVENT(01, "stream_error", "'message':'retrying'")
        EVENT(02, "error", "'message':'a','codex_error_info':'usage_limit_exceeded'")
        EVENT(02, "task_complete", "'error':{'message':'a'}")
        EVENT(04, "task_complete",
              "'error':{'message':'b','codex_error_info':{'http':{'http_status_code':502}}}")
        EVENT(05, "task_complete", "'error':{'message':'unexpected status 401 c'}")
        EVENT(06, "task_complete", "'error':null")),
        "error 2s: usage_limit_exceeded: a\nerror 4s: http (502): b\n"
        "error 5s: (401): unexpected status 401 c\n");
}
END_TEST

START_TEST(only_the_user_interrupts)
{
    assert_items(items_of(TURN_ENDS | RESPONSES, HEADER
        TURN(01, "t", "one") COMMAND(02, "a", "make")
        EVENT(03, "turn_aborted", "'reason':'interrupted'")
        TURN(04, "u", "two") EVENT(05, "turn_aborted", "'reason':'replaced'")),
        "user-message 1s: one\nresponse 1s-2s\nexec_command exec [] 0B failed 2s: make\n"
        "turn-aborted 3s\n"
        "turn-end 3s ms=2000\nuser-message 4s: two\nturn-end 5s ms=1000\n");
}
END_TEST

START_TEST(a_compaction_counts_once_in_each_version)
{
    assert_items(items_of(0, HEADER
        RECORD(01, "compacted", "'message':'okapi'") EVENT(02, "context_compacted", "'a':0")
        RECORD(03, "compacted", "") ITEM(04, "ContextCompaction", "'id':'c'")
        RECORD(05, "compacted", "")),
        "compaction 1s\ncompaction 3s\ncompaction 5s\n");
}
END_TEST

/* It also drops what was rolled back, and makes up turns where there were none. */
START_TEST(a_migration_changes_no_item)
{
    const char *migrated = items_of(KEYS | TURN_ENDS | RESPONSES, PAGINATED
        TOLD(03, "go") STARTED(03, "rollout-2") MIGRATED(03, "UserMessage", "'id':'item-1'," TEXT("go"))
        CONTEXT(03, "/shop") RESPONSE(04, "web_search_call", "'status':'completed'")
        CUSTOM(04, "a", "exec", "tools.exec_command({cmd: `make`}); tools.apply_patch(f())")
        MIGRATED(05, "FileChange", "'id':'exec-1','status':'failed','changes':{'/shop/x':{}}")
        OUTPUT(06, "a", "Script completed") ANSWER(07) TOKENS(07, 30, 20)
        EVENT(50, "task_complete", "'turn_id':'rollout-2'"));
    const char *legacy = items_of(KEYS | TURN_ENDS | RESPONSES, HEADER
        TYPED(01, "undone") RESPONSE(01, "web_search_call", "'status':'completed'") TOKENS(02, 10, 10)
        TOLD(03, "go") TYPED(03, "go")
        CONTEXT(03, "/shop") RESPONSE(04, "web_search_call", "'status':'completed'")
        CUSTOM(04, "a", "exec", "tools.exec_command({cmd: `make`}); tools.apply_patch(f())")
        EVENT(05, "patch_apply_end", "'call_id':'exec-1','success':false,'changes':{'/shop/x':{}}")
        OUTPUT(06, "a", "Script completed") ANSWER(07) TOKENS(07, 30, 20));
    ck_assert_ptr_nonnull(strstr(migrated, "apply_patch edit [x] 0B failed"));
    assert_items(strstr(legacy, "user-message 3s"), migrated);
}
END_TEST

#define RUN "{'type':'thread.started','thread_id':'s'}\n{'type':'turn.started'}\n"
#define STREAMED(when, id, type, members) \
    "{'type':'item." when "','item':{'id':'" id "','type':'" type "'," members "}}\n"

START_TEST(a_stream_is_a_turn_with_no_prompt)
{
    /* From a pipe, its items would have the durations of this test. */
    assert_items(items_at(TURN_ENDS | RESPONSES, write_records(scratch_dir(), "run.jsonl", RUN
        STREAMED("completed", "0", "error", "'message':'a warning'")
        STREAMED("completed", "1", "agent_message", "'text':'okapi'")
        STREAMED("started", "2", "command_execution", "'command':'/bin/zsh -lc `make test`'")
        STREAMED("completed", "2", "command_execution", "'aggregated_output':'okapi','exit_code':2")
        STREAMED("completed", "3", "file_change", "'changes':[{'path':'a.c'}],'status':'failed'")
        STREAMED("completed", "4", "mcp_tool_call", "'server':'db','tool':'get','error':null")
        STREAMED("completed", "5", "collab_tool_call", "'tool':'wait','prompt':'okapi'")
        STREAMED("completed", "6", "tool_call", "'tool':'exec'")
        "{'type':'error','message':'Reconnecting'}\n"
        "{'type':'turn.completed','usage':{'input_tokens':9,'output_tokens':4}}\n"
        RUN "{'type':'turn.failed','error':{'message':'down'}}\n"
        RUN STREAMED("started", "2", "command_execution", "'command':'ls'"))),
        "exec_command verify [] 5B failed exit=2: make test\n"
        "apply_patch edit [a.c] 0B failed: apply_patch a.c\n"
        "mcp__db__get other [] 0B: mcp__db__get\n"
        "wait_agent other [] 0B: wait_agent\n"
        "response in=9 out=4\nturn-end\nerror: down\nturn-end failed error=_OTHER\n"
        "exec_command search [] 0B failed: ls\nturn-end failed error=cut_off\n");
}
END_TEST
/* clang-format on */

START_TEST(failure_is_read_from_codexs_own_words)
{
    static const struct {
        const char *tool;
        const char *output;
        bool has_failed;
    } cases[] = {
        {"shell", "{`output`:`Exit code: 1`,`metadata`:{`exit_code`:0}}", false},
        {"shell", "failed in sandbox LinuxSeccomp with execution error: denied", true},
        {"shell", "error: Failed to find expected lines in a.py", true},
        {"shell", "exec command rejected by user", true},
        {"shell", "aborted", true},
        {"shell_command", "Exit code: 124\\nWall time: 10 seconds\\nOutput:", true},
        {"shell_command", "Exit code: 0\\nWall time: 1 seconds\\nOutput:\\nExit code: 1", false},
        {"exec_command",
         "Chunk ID: a\\nWall time: 1\\nProcess exited with code -1\\nOutput:", true},
        {"exec_command", "Command: a\\nOutput:\\nWall time: 1\\nProcess exited with code 1", true},
        {"exec_command", "Command: a\\nExit code: 1\\nWall time: 1\\nProcess exited with code 0",
         false},
        {"exec_command", "Command: a b c\\nWall time: 1\\nProcess exited with code 0", false},
        {"exec_command", "Wall time: 3.0 seconds\\naborted by user", true},
        {"exec_command", "exec_command failed: SandboxDenied { }", true},
        {"exec_command", "Command blocked by PreToolUse hook: no", true},
        {"apply_patch", "apply_patch verification failed: x", true},
        {"apply_patch", "Success. Updated the following files:", false},
        {"view_image", "unable to locate image at a.png", true},
        {"view_image", "attached local image path", false},
        {"view_image", "image path a.png is not a file", true},
        {"send_message", "", false},
        {"send_message", "collab tool failed: gone", true},
        {"update_plan", "update_plan is a TODO/checklist tool and is not allowed in Plan mode",
         true},
        {"mcp__ci__log", "aborted before dispatch", true},
        {"exec", "exec expects raw JavaScript source text", true},
        {"wait_agent", "{`message`:`Wait timed out.`,`timed_out`:true}", false},
        {"close_agent", "agent with id 1 not found", true},
        {"update_plan", "Plan updated", false},
        {"update_plan", "failed to parse function arguments: EOF", true},
        {"absent", "unsupported call: absent", true},
        {"mcp__ci__log", "Exit code: 1", false},
        {"mcp__ci__log", "aborted by user after 3.0s", true},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *got = items_of(0, textf(HEADER CALL(01, "a", "%s", "") OUTPUT(02, "a", "%s"),
                                            cases[i].tool, cases[i].output));
        ck_assert_msg(strstr(got, "1s-2s") && !strstr(got, "B failed") != cases[i].has_failed,
                      "%s gives %s", cases[i].output, got);
    }
}
END_TEST

static bool note_repository(void *seen, struct item *item)
{
    struct str url = STR("none");
    for (size_t i = 0; i < item->abi.n_attributes; i++) {
        if (str_equal(str_of(item->abi.attributes[i].name), STR("vcs.repository.url.full")))
            url = str_of(item->abi.attributes[i].string);
    }
    if (str_equal(str_of(item->abi.name), STR("user-message")))
        buf_printf(&((struct seen_items *)seen)->text, "%.*s ", STR_ARG(url));
    return true;
}

START_TEST(the_repository_is_that_of_the_first_folder_and_names_no_user)
{
    static const char *const cases[][2] = {
        {"https://me:a/b@example.test/acme/shop.git/", "https://example.test/acme/shop"},
        {"git@example.test:acme/shop.git", "ssh://example.test/acme/shop"},
        {"http://example.test/shop?key=okapi", "http://example.test/shop"},
        {"/srv/payroll.git", "none"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *records =
            textf(HEADER_OF(00, "s", "'cwd':'/shop','git':{'repository_url':'%s'}") TYPED(01, "a")
                      CONTEXT(01, "/shop/web") TYPED(02, "b") CONTEXT(02, "/x") TYPED(03, "c")
                          CONTEXT(03, "/shop"),
                  cases[i][0]);
        struct seen_items items;
        collect_into(&items, 0);
        items.output.item = note_repository;
        input_read_all(&items.workspace, &items.output, write_records(scratch_dir(), "r", records));
        assert_items(take(&items), textf("%s none %s ", cases[i][1], cases[i][1]));
        collect_end(&items);
    }
}
END_TEST

START_TEST(the_environment_names_the_stores)
{
    setenv("HOME", "/h", 1);
    unsetenv("CODEX_HOME");
    assert_items(stores_of("codex"), "/h/.codex/sessions\n/h/.codex/archived_sessions\n");
    setenv("CODEX_HOME", "/c", 1);
    assert_items(stores_of("codex"), "/c/sessions\n/c/archived_sessions\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "codex", a_turn_runs_from_its_start_to_the_agents_own_end,
        a_usage_record_and_its_token_count_are_one_response, each_turn_has_its_own_model,
        a_prompt_is_only_what_was_typed, a_turn_with_no_prompt_still_has_a_span,
        an_early_versions_turn_ends_with_the_models_last_word, the_earliest_rollouts_are_bare,
        each_folder_is_told_before_its_prompt, joined_rollouts_are_two_sessions,
        without_its_header_no_message_is_known_to_be_typed, polls_belong_to_their_command,
        an_item_overrules_the_output, hosted_tools_and_the_users_commands_are_calls,
        each_failed_turn_is_one_error, only_the_user_interrupts,
        a_compaction_counts_once_in_each_version, a_migration_changes_no_item,
        a_stream_is_a_turn_with_no_prompt, failure_is_read_from_codexs_own_words,
        the_repository_is_that_of_the_first_folder_and_names_no_user,
        the_environment_names_the_stores);
}
