#include "reader-rig.h"

#define RECORD(type, at, members) \
    "{'cwd':'/p','sessionId':'s','type':'" type "'," members "," at "}\n"
#define USER(at, content, more) \
    RECORD("user", at, "'message':{'role':'user','content':" content "}" more)
#define ASSISTANT(at, id, block, more) \
    RECORD("assistant", at,            \
           "'message':{'id':'" id "','model':'m','role':'assistant','content':[" block "]}" more)
#define CALL(id, name) "{'type':'tool_use','id':'" id "','name':'" name "','input':{}}"
#define TEXT(text) "{'type':'text','text':'" text "'}"
#define RESULT(at, id, more) \
    USER(at, "[{'type':'tool_result','tool_use_id':'" id "','content':'OUT'" more "}]", "")
#define SIDECHAIN ",'isSidechain':true"

/* clang-format off */
START_TEST(calls_are_numbered_by_result)
{
    assert_items(items_of(
        USER(AT(01), "' fix it '", "")
        ASSISTANT(AT(02), "r", CALL("a", "Task"), "")
        ASSISTANT(AT(03), "r", CALL("b", "LS"), "")
        RESULT(AT(04), "b", ",'is_error':true")
        RESULT(AT(05), "unknown", "")
        USER(AT(06), "[{'type':'tool_result','tool_use_id':'a','content':[" TEXT("ab") "," TEXT("c") "]}]", "")
        RECORD("system", AT(07), "'subtype':'compact_boundary'")),
        "0 user-message 1s: fix it\n"
        "0 subagent 2s: Task\n"
        "0 LS search [] 3B failed 3s-4s: LS\n"
        "1 Task other [] 4B 2s-6s: Task\n"
        "2 compaction 7s\n");
}
END_TEST

START_TEST(only_typed_text_is_a_prompt)
{
    assert_items(items_of(
        USER(AT(01), "'skill body'", ",'isMeta':true")
        USER(AT(02), "'summary'", ",'isCompactSummary':true")
        USER(AT(03), "'subagent prompt'", SIDECHAIN)
        USER(AT(04), "'<bash-stdout>OUT</bash-stdout>'", "")
        USER(AT(05), "'<command-message>r</command-message><command-name>/r</command-name><command-args>x</command-args>'", "")
        USER(AT(06), "[" TEXT("<ide_selection>FILE</ide_selection>") "," TEXT("a") "," TEXT("b") "]", "")
        USER(AT(07), "'<system-reminder>FILE</system-reminder>\\nc'", "")
        USER(AT(08), "[{'type':'image'}]", "")
        USER(AT(09), "'[Request interrupted by user]'", "")),
        "0 user-message 5s: /r x\n"
        "0 user-message 6s: a\nb\n"
        "0 user-message 7s: c\n"
        "0 user-message 8s\n"
        "0 turn-aborted 9s\n");
}
END_TEST

START_TEST(output_filed_under_the_user_stays_out)
{
    assert_items(items_of(
        USER(AT(01), "'<task-notification><result>OUT</result></task-notification>\\nRead the output file'", "")
        USER(AT(02), "'This session is being continued from a previous conversation. FILE'", "")
        USER(AT(03), "'a\\n<system-reminder>FILE</system-reminder>b<system-reminder>FILE</system-reminder>'", "")
        USER(AT(04), "'<bash-stdout>OUT</bash-stdout> <new_tag n=1>OUT</new_tag>\\nc'", "")
        USER(AT(05), "'<system-reminder>FILE, cut short'", "")
        USER(AT(05), "'<bash-stdout></bash-stdout>OUT</bash-stdout>'", "")
        USER(AT(06), "'<b>d</b> is bold'", "")
        USER(AT(07), "'<my-button> and <system-reminder> are tags'", "")),
        "0 user-message 3s: a\nb\n"
        "0 user-message 4s: c\n"
        "0 user-message 6s: <b>d</b> is bold\n"
        "0 user-message 7s: <my-button> and <system-reminder> are tags\n");
}
END_TEST

START_TEST(a_call_dies_when_its_own_agent_moves_on)
{
    assert_items(items_of(
        ASSISTANT(AT(01), "r1", CALL("a", "A"), "")
        USER(AT(02), "'<task-notification></task-notification>'", "")
        ASSISTANT(AT(03), "x1", CALL("x", "X"), SIDECHAIN)
        ASSISTANT(AT(04), "y1", CALL("y", "Y"), SIDECHAIN)
        ASSISTANT(AT(05), "z1", CALL("z", "Z"), SIDECHAIN ",'agentId':'z'")
        RESULT(AT(06), "x", "")
        ASSISTANT(AT(07), "r2", TEXT("moving on"), "")
        ASSISTANT(AT(08), "r2", CALL("b", "B"), "")
        USER(AT(09), "'stop'", "")),
        "0 X other [] 3B 3s-6s: X\n"
        "1 A other [] 0B failed 1s: A\n"
        "2 Y other [] 0B failed 4s: Y\n"
        "3 B other [] 0B failed 8s: B\n"
        "4 user-message 9s: stop\n"
        "4 Z other [] 0B failed 5s: Z\n");
}
END_TEST

START_TEST(provider_errors_go_by_the_flag)
{
    assert_items(items_of(
        ASSISTANT(AT(01), "r1", TEXT("API Error: only talk"), "")
        RECORD("system", AT(02), "'subtype':'api_error','error':{}")
        ASSISTANT(AT(03), "r2", TEXT("Limit hit"), ",'isApiErrorMessage':true,'error':'rate_limit','apiErrorStatus':429")
        ASSISTANT(AT(04), "r3", TEXT("Down"), ",'isApiErrorMessage':true")),
        "0 error 3s: rate_limit (429): Limit hit\n"
        "0 error 4s: unknown: Down\n");
}
END_TEST

START_TEST(a_streamed_failure_counts_once)
{
    assert_items(items_of(
        "{'type':'system','subtype':'init','session_id':'s','cwd':'/p'}\n"
        "{'type':'system','subtype':'api_retry','session_id':'s','error':'rate_limit'}\n"
        "{'type':'assistant','message':{'content':[" TEXT("No") "]},'is_api_error_message':true,'error':'e','api_error_status':500}\n"
        "{'is_error':true,'subtype':'success','result':'No','type':'result'}\n"
        "{'is_error':true,'subtype':'error_max_turns','type':'result'}\n"
        "{'is_error':true,'subtype':'success','result':'Alone','type':'result'}\n"),
        "0 error: e (500): No\n"
        "0 error: unknown: Alone\n");
}
END_TEST

START_TEST(skipped_parts_change_nothing)
{
    assert_items(items_of(
        ASSISTANT(AT(01), "r", CALL("a", "A") "," CALL("b", "B"), "")
        RECORD("progress", AT(02), "'data':{'message':{'role':'assistant','content':[" CALL("n", "N") "]}}")
        "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'a'}]}," AT(03) ",'toolUseResult':{'a':1}}\n"
        "{'message':{'content':[{'type':'tool_result','tool_use_id':'b'}]},'toolUseResult':{},'type':'user'," AT(04) "}\n"
        USER(AT(05), "'say `role`:`assistant` and `type`:`progress`'", "")
        "{'new':{'type':'progress'},'type':'user','message':{'content':'with a member of a later version'}," AT(06) "}\n"),
        "0 A other [] 0B 1s-3s: A\n"
        "1 B other [] 0B 1s-4s: B\n"
        "2 user-message 5s: say \"role\":\"assistant\" and \"type\":\"progress\"\n"
        "2 user-message 6s: with a member of a later version\n");
}
END_TEST

START_TEST(usage_is_cut_out_or_else_parsed)
{
    const char *const usages[] = {"{'a':{'b':1}}", "{'a':'{'}", "{'a':'}'}", "{'a':'}}'}"};
    for (size_t i = 0; i < ARRAY_LEN(usages); i++)
        assert_items(items_of(textf(
            USER(AT(01), "'go'", "")
            RECORD("assistant", AT(02), "'message':{'role':'assistant','usage':%s,'content':[" CALL("a", "A") "]}"), usages[i])),
            "0 user-message 1s: go\n0 A other [] 0B failed 2s: A\n");
}
END_TEST

START_TEST(a_file_is_one_session_keyed_by_its_path)
{
    /* printf 'claude-code\0/t/s.jsonl' | sha256sum */
    assert_items(sessions_of("/t/x/..//s.jsonl",
        USER(AT(01), "'a'", "")
        RECORD("assistant", AT(02), "'message':{'model':'<synthetic>'}")
        ASSISTANT(AT(03), "r", "", "")
        "{'type':'custom-title','customTitle':'Mine'}\n{'type':'ai-title','aiTitle':'Theirs'}\n"
        "{'type':'user','sessionId':'s2','cwd':'/q','timestamp':'soon','message':{'content':'b'}}\n"),
        "= |claude-code|claude-code-6981ec08f62682b947c1fae1|s|s.jsonl|/p|\n"
        "0 user-message 1s: a\n"
        "= |claude-code|claude-code-6981ec08f62682b947c1fae1|s2|Mine|/p|m\n"
        "0 user-message 3s: b\n");
}
END_TEST

START_TEST(joined_streams_stay_apart)
{
    assert_items(sessions_of(NULL,
        ASSISTANT(AT(01), "r", CALL("a", "A"), "")
        "{'type':'user','sessionId':'s2','cwd':'/private','message':{'content':'b'}}\n"),
        "= |claude-code|claude-code-038c59203fe0ec588c4aa6e2|s||/p|m\n"
        "0 A other [] 0B failed 1s: A\n"
        "= |claude-code|claude-code-3e005f12d0dad56a9ee623f6|s2||/private|\n"
        "0 user-message: b\n");
}
END_TEST

#define RUN(id, cwd) \
    "{'type':'system','subtype':'init','cwd':'" cwd "','session_id':'" id "','tools':['Task','Bash','Glob','Grep','Read','Edit','Write']}\n" \
    "{'type':'assistant','message':{'model':'m','content':[" CALL("a", "A") "]},'session_id':'" id "'}\n" \
    "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'a'}]},'session_id':'" id "'," AT(01) ",'tool_use_result':{}}\n"
/* clang-format on */

START_TEST(each_streamed_run_keeps_its_own_folder)
{
    const char *const paths[] = {NULL, "/t/runs.jsonl"};
    for (size_t i = 0; i < ARRAY_LEN(paths); i++) {
        const char *first = sessions_of(paths[i], RUN("s", "/p") RUN("s2", "/private"));
        const char *second = strstr(first, "\n= ") + 1;
        ck_assert_msg(strstr(second, "|/private|m\n0 A other"), "%s", first);
        ck_assert_int_ne(strncmp(first, second, strlen("= |claude-code|claude-code-12345678")), 0);
    }
}
END_TEST

START_TEST(open_calls_are_bounded)
{
    struct seen_items items;
    collect_into(&items);
    struct transcript *transcript = transcript_new(NULL, &items.output);
    for (int i = 0; i <= 1024; i++)
        transcript_feed(transcript,
                        str_from(json(textf(ASSISTANT(AT(01), "r", CALL("%d", "T%d"), ""), i, i))));
    transcript_free(transcript);
    ck_assert_str_eq(take(&items), "0 T0 other [] 0B failed 1s: T0\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS("reader-claude", calls_are_numbered_by_result, only_typed_text_is_a_prompt,
                     a_call_dies_when_its_own_agent_moves_on, provider_errors_go_by_the_flag,
                     a_streamed_failure_counts_once, skipped_parts_change_nothing,
                     a_file_is_one_session_keyed_by_its_path, joined_streams_stay_apart,
                     output_filed_under_the_user_stays_out, each_streamed_run_keeps_its_own_folder,
                     usage_is_cut_out_or_else_parsed, open_calls_are_bounded);
}
