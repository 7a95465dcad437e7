/* Claude Code's session files: prompts, calls, responses and turns. */
#include "claude-records.h"

#define QUEUED(at, prompt, more) \
    ATTACHMENT(at, "'type':'queued_command','prompt':'" prompt "'" more)
#define NOTICE(task, status, summary)                                           \
    "<task-notification><task-id>" task "</task-id><status>" status "</status>" \
    "<summary>" summary "</summary></task-notification>"
#define USAGE(output)                                                                            \
    "'usage':{'input_tokens':1,'cache_read_input_tokens':20,'cache_creation_input_tokens':300,'" \
    "output_tokens':" #output "}"

/* clang-format off */
START_TEST(only_typed_text_is_a_prompt)
{
    assert_items(items_of(0,
        PROMPT(01, "okapi", ",'isMeta':true")
        PROMPT(02, "okapi", ",'isCompactSummary':true")
        PROMPT(03, "okapi", OF("a"))
        PROMPT(04, "okapi", ",'origin':{'kind':'channel'}")
        PROMPT(05, "okapi", ",'sourceToolUseID':'x'")
        PROMPT(06, "<local-command-stdout>okapi</local-command-stdout>", "")
        PROMPT(07, "This session is being continued from a previous conversation. okapi", "")
        PROMPT(08, "<task-notification><result>okapi</result></task-notification>\\nokapi", "")
        PROMPT(09, "<novel>okapi</novel>", "")
        PROMPT(10, "<command-message>r</command-message><command-name>/r</command-name><command-args>x</command-args>", "")
        USER(11, "[" TEXT("<ide_selection>okapi</ide_selection>") "," TEXT("a") "," TEXT("b") "]", "")
        PROMPT(12, "<system-reminder>okapi</system-reminder>\\nc<system-reminder>okapi</system-reminder>", "")
        USER(13, "[{'type':'image'}]", "")
        PROMPT(14, "<p>d</p>", ",'origin':{'kind':'human'}")),
        "user-message 10s: /r x\n"
        "user-message 11s: a\nb\n"
        "user-message 12s: c\n"
        "user-message 13s\n"
        "user-message 14s: <p>d</p>\n");
}
END_TEST

START_TEST(an_unflagged_hooks_output_is_no_prompt_and_ends_no_turn)
{
    assert_items(items_of(TURN_ENDS,
        PROMPT(01, "go", "")
        PROMPT(02, "Edit operation feedback:\\n- [lint]: okapi", "")
        ANSWER(03, "")
        PROMPT(04, "Stop hook feedback:\\n- [test]: okapi", "")
        ANSWER(05, "")
        PROMPT(06, "Operation stopped by hook: okapi", "")
        PROMPT(07, "Unknown slash command: okapi", "")
        PROMPT(08, "Stop hook feedback:\\nwhy?", ",'origin':{'kind':'human'}")),
        "user-message 1s: go\nturn-end 5s ms=4000\nuser-message 8s: Stop hook feedback:\nwhy?\n");
}
END_TEST

START_TEST(an_approved_plan_opens_a_turn_without_its_body)
{
    assert_items(items_of(0,
        PROMPT(01, "Do this: okapi", ",'planContent':'okapi'")
        PROMPT(02, "Implement the following plan:\\n\\nokapi", "")),
        "user-message 1s\nuser-message 2s\n");
}
END_TEST

START_TEST(what_is_typed_in_mid_turn_belongs_to_that_turn)
{
    assert_items(items_of(KEYS,
        PROMPT(01, "go", "")
        RECORD(02, "queue-operation", ",'operation':'enqueue','content':'and this'")
        QUEUED(03, "and this", ",'commandMode':'prompt'")
        QUEUED(04, NOTICE("x", "completed", "okapi"), ",'commandMode':'task-notification'")
        QUEUED(05, "okapi", ",'commandMode':'prompt','origin':{'kind':'coordinator'}")),
        "user-message 1s {user-message:u01 <  @ user-message:u01}: go\n"
        "user-message 3s {user-message:u03 <  @ user-message:u01}: and this\n");
}
END_TEST

START_TEST(the_users_own_command_is_a_call_without_its_output)
{
    assert_items(items_of(TURN_ENDS,
        PROMPT(01, "go", "")
        ANSWER(02, "")
        PROMPT(10, "<bash-input>git push</bash-input>", "")
        PROMPT(12, "<bash-stdout>okapi</bash-stdout><bash-stderr></bash-stderr>", "")),
        "user-message 1s: go\nturn-end 2s ms=1000\nBash exec [] 5B 10s-12s: git push\n");
}
END_TEST

START_TEST(results_come_in_any_order_and_late)
{
    assert_items(items_of(0,
        ASSISTANT(01, BASH("a", "git push"), "")
        ASSISTANT(02, BASH("b", "make") "," CALL("c", "PowerShell", "'command':'npm test'"), "")
        USER(03, "[" OUTPUT("b", "Exit code 2\\nokapi", FAILED) "]", "")
        RESULT(04, "unknown", "")
        USER(05, "[{'type':'tool_result','tool_use_id':'c','content':[" TEXT("ab") "," TEXT("\\n") "]}]", "")
        RESULT(06, "a", "")),
        "Bash exec [] 17B failed exit=2 2s-3s: make\n"
        "PowerShell verify [] 4B 2s-5s: npm test\n"
        "Bash exec [] 5B 1s-6s: git push\n");
}
END_TEST

START_TEST(a_tool_of_the_server_is_a_call)
{
    assert_items(items_of(0,
        ASSISTANT(01, "{'type':'server_tool_use','id':'a','name':'advisor'},{'type':'server_tool_use','id':'b','name':'web_search'}", "")
        ASSISTANT(02, "{'type':'advisor_tool_result','tool_use_id':'a','content':{'text':'okapi'}}", "")
        ASSISTANT(03, "{'type':'web_search_tool_result','tool_use_id':'b','content':{'type':'web_search_tool_result_error'}}", "")),
        "advisor other [] 5B 1s-2s: advisor\nweb_search other [] 0B failed 1s-3s: web_search\n");
}
END_TEST

START_TEST(a_background_command_ends_with_its_notice_or_its_poll)
{
    assert_items(items_of(0,
        PROMPT(01, "go", "")
        ASSISTANT(02, BASH("a", "one") "," BASH("b", "two") "," BASH("c", "three"), "")
        RESULT(03, "a", ",'toolUseResult':{'backgroundTaskId':'x'}")
        RESULT(03, "b", ",'toolUseResult':{'backgroundTaskId':'y'}")
        RESULT(03, "c", ",'toolUseResult':{'backgroundTaskId':'z'}")
        ASSISTANT(04, CALL("poll", "TaskOutput", "'task_id':'y'"), "")
        RESULT(05, "poll", ",'toolUseResult':{'task':{'task_id':'y','status':'failed','exitCode':3}}")
        ANSWER(06, "")
        PROMPT(20, "<task-notification><task-id>z</task-id></task-notification>" NOTICE("x", "failed", "`exit code 1` failed with exit code 4"), "")),
        "user-message 1s: go\n"
        "Bash exec [] 5B failed exit=3 2s-5s: two\n"
        "Bash exec [] 5B failed exit=4 2s-20s: one\n"
        "Bash exec [] 5B 2s-3s: three\n");
}
END_TEST

START_TEST(an_interrupt_or_a_new_prompt_fails_the_open_calls)
{
    assert_items(items_of(TURN_ENDS,
        PROMPT(01, "go", "")
        ASSISTANT(02, BASH("a", "one"), "")
        PROMPT(03, "[Request interrupted by user for tool use]", "")
        PROMPT(04, "again", "")
        ASSISTANT(05, BASH("b", "two"), "")
        PROMPT(50, "after a crash", "")),
        "user-message 1s: go\nBash exec [] 0B failed 2s: one\nturn-aborted 3s\nturn-end 3s ms=2000\n"
        "user-message 4s: again\nBash exec [] 0B failed 5s: two\nturn-end 5s ms=1000\n"
        "user-message 50s: after a crash\n");
}
END_TEST

START_TEST(a_turn_lasts_to_its_last_word_and_keeps_the_agents_figure)
{
    assert_items(items_of(TURN_ENDS,
        PROMPT(01, "one", "")
        ANSWER(06, "")
        SYSTEM(30, "away_summary", ",'content':'okapi'")
        PROMPT(40, "two", "")
        ANSWER(49, "")
        SYSTEM(50, "turn_duration", ",'durationMs':7000")
        PROMPT(55, "three", "")
        ATTACHMENT(56, "'type':'max_turns_reached'")),
        "user-message 1s: one\nturn-end 6s ms=5000\n"
        "user-message 40s: two\nturn-end 50s ms=7000\n"
        "user-message 55s: three\nturn-end failed 55s error=max_turns\n");
}
END_TEST

START_TEST(a_response_counts_once_over_all_its_records)
{
    assert_items(items_of(RESPONSES,
        PROMPT(01, "go", "")
        MESSAGE(02, "'id':'r','content':[{'type':'thinking','thinking':'okapi'}]," USAGE(1), "")
        MESSAGE(03, "'id':'r','content':[" BASH("a", "ls") "]," USAGE(9), "")
        RESULT(04, "a", "")
        MESSAGE(06, "'id':'q','content':[]," USAGE(2), "")
        MESSAGE(07, "'id':'f','model':'<synthetic>','content':[" TEXT("okapi") "]", "")),
        "user-message 1s: go\nBash search [] 5B 3s-4s: ls\n"
        "response 1s-3s in=321 out=9\nresponse 4s-6s in=321 out=2\n");
}
END_TEST

START_TEST(provider_errors_go_by_the_flag)
{
    assert_items(items_of(0,
        ASSISTANT(01, TEXT("API Error: only talk"), "")
        SYSTEM(02, "api_error", ",'error':{}")
        ASSISTANT(03, TEXT("Limit hit"), ",'isApiErrorMessage':true,'error':'rate_limit','apiErrorStatus':429")
        ASSISTANT(04, TEXT("Down"), ",'isApiErrorMessage':true")
        SYSTEM(05, "compact_boundary", "")),
        "error 3s: rate_limit (429): Limit hit\nerror 4s: unknown: Down\ncompaction 5s\n");
}
END_TEST

START_TEST(the_title_is_the_agents_own_or_none)
{
    const char *path = write_records(scratch_dir(), "file-name.jsonl",
        PROMPT(01, "a", "")
        ANSWER(02, "")
        "{'type':'custom-title','customTitle':'Mine'}\n{'type':'ai-title','aiTitle':'Its'}\n"
        "{'type':'custom-title','customTitle':'okapi','sessionId':'another'}\n"
        PROMPT(03, "b", ""));
    assert_items(items_at(SESSIONS, path),
        "= |claude-code|claude-code:s|s||/p|\nuser-message 1s: a\n"
        "= |claude-code|claude-code:s|s|Mine|/p|m\nuser-message 3s: b\n");
}
END_TEST

START_TEST(a_title_that_another_session_handed_on_is_left_out)
{
    const char *const openings[] = {
        PROMPT(01, "<command-name>/clear</command-name>", ""),
        PROMPT(01, "Implement the following plan:\\nx", ",'planContent':'x'"),
        SYSTEM(01, "compact_boundary", ""),
    };
    const char *inherited = "{'type':'custom-title','customTitle':'okapi','sessionId':'s'}\n";
    for (size_t i = 0; i < ARRAY_LEN(openings); i++) {
        const char *items = items_of(SESSIONS, textf(
            "%s%s" PROMPT(02, "a", "") ANSWER(03, ",'requestSessionId':'s'") "%s" PROMPT(04, "b", "")
            "{'type':'custom-title','customTitle':'Mine'}\n" PROMPT(05, "c", ""),
            inherited, openings[i], inherited));
        ck_assert_msg(strstr(items, "|Mine|") && !strstr(items, "okapi"), "%s", items);
    }
}
END_TEST

START_TEST(unknown_and_nested_records_change_nothing)
{
    assert_items(items_of(0,
        RECORD(01, "progress", ",'data':{'message':{'type':'assistant','content':[" BASH("n", "okapi") "]}}")
        RECORD(02, "novel", ",'message':{'content':'okapi'}")
        PROMPT(03, "say `type`:`progress`", ",'version':'99.0.0','novel':{'type':'progress'}")),
        "user-message 3s: say \"type\":\"progress\"\n");
}
END_TEST

START_TEST(a_turn_that_is_over_is_emitted_without_waiting)
{
    const char *const steps[][2] = {
        {PROMPT(01, "go", ""), "user-message 1s: go\n"},
        {MESSAGE(02, "'id':'r','stop_reason':'end_turn','content':[{'type':'thinking'}]", ""), ""},
        {MESSAGE(03, "'id':'r','stop_reason':'end_turn','content':[" TEXT("okapi") "]", ""),
         "response 1s-3s\nturn-end 3s ms=2000\n"},
        {SYSTEM(04, "turn_duration", ",'durationMs':3000"), ""},
    };
    struct seen_items items;
    collect_into(&items, RESPONSES | TURN_ENDS);
    struct input *input = input_new(&items.workspace, &items.output, &(struct input_options){.name = "-", .is_pipe = true});
    for (size_t i = 0; i < ARRAY_LEN(steps); i++) {
        input_feed(input, str_from(json(steps[i][0])));
        input_pause(input);
        assert_items(take(&items), steps[i][1]);
    }
    ck_assert(!input_is_holding(input));
    input_free(input);
    collect_end(&items);
}
END_TEST
/* clang-format on */

int main(void)
{
    return RUN_TESTS(
        "claude-code", only_typed_text_is_a_prompt,
        an_unflagged_hooks_output_is_no_prompt_and_ends_no_turn,
        an_approved_plan_opens_a_turn_without_its_body,
        what_is_typed_in_mid_turn_belongs_to_that_turn,
        the_users_own_command_is_a_call_without_its_output, results_come_in_any_order_and_late,
        a_tool_of_the_server_is_a_call, a_background_command_ends_with_its_notice_or_its_poll,
        an_interrupt_or_a_new_prompt_fails_the_open_calls,
        a_turn_lasts_to_its_last_word_and_keeps_the_agents_figure,
        a_response_counts_once_over_all_its_records, provider_errors_go_by_the_flag,
        the_title_is_the_agents_own_or_none, a_title_that_another_session_handed_on_is_left_out,
        unknown_and_nested_records_change_nothing, a_turn_that_is_over_is_emitted_without_waiting);
}
