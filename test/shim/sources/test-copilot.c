#include <stdlib.h>

#include "rig.h"

#define EVENT_OF(more, at, type, data) \
    "{'type':'" type "','data':{" data "},'id':'e" #at "'," more AT(at) "}\n"
#define EVENT(at, type, data) EVENT_OF("", at, type, data)
#define START_OF(id, at, data) \
    EVENT(at, "session.start", "'sessionId':'" id "','startTime':'2026-01-01T00:00:" #at "Z'," data)
#define IN(folder) "'context':{'cwd':'" folder "'}"
#define START START_OF("s", 00, IN("/shop"))
#define USER(at, text, more) EVENT(at, "user.message", "'content':'" text "'" more)
#define STEP(at) EVENT(at, "assistant.turn_start", "")
#define STEP_END(at) EVENT(at, "assistant.turn_end", "")
#define ANSWER(at, more) EVENT(at, "assistant.message", "'content':'okapi'" more)
#define USE(id, name, arguments) \
    "'toolCallId':'" id "','toolName':'" name "','arguments':{" arguments "}"
#define CALL(at, id, name, arguments) EVENT(at, "tool.execution_start", USE(id, name, arguments))
#define BASH(at, id, command, more) CALL(at, id, "bash", "'command':'" command "'" more)
#define SUCCESS(id, text) "'toolCallId':'" id "','success':true,'result':{'content':'" text "'}"
#define RESULT(at, id, text) EVENT(at, "tool.execution_complete", SUCCESS(id, text))

/* clang-format off */
START_TEST(a_turn_lasts_to_the_last_word)
{
    assert_items(items_of(RESPONSES | TURN_ENDS, START
        USER(01, "go", ",'transformedContent':'okapi'")
        STEP(02) ANSWER(03, ",'outputTokens':7,'toolRequests':[{}]")
        CALL(03, "a", "view", "'path':'/shop/a.c'") RESULT(04, "a", "<exited with exit code 1>")
        STEP_END(04) STEP(05) USER(05, "steer", ",'delivery':'steering'")
        ANSWER(06, ",'chunkIndex':0,'chunkCount':2")
        ANSWER(07, ",'chunkIndex':1,'chunkCount':2,'outputTokens':8") STEP_END(08)
        USER(10, "okapi", ",'isAutopilotContinuation':true") STEP(10)
        EVENT(13, "session.usage_record", "'usage':{'inputTokens':9,'outputTokens':4,'duration':2000}")
        ANSWER(13, "") STEP_END(14)),
        "user-message 1s: go\n"
        "response 2s-3s out=7\n"
        "view read [a.c] 25B 3s-4s: view a.c\n"
        "user-message 5s: steer\n"
        "response 5s-7s out=8\n"
        "turn-end 8s ms=7000\n"
        "response 11s-13s in=9 out=4\n"
        "turn-end 14s ms=4000\n");
}
END_TEST

START_TEST(what_wakes_the_model_has_a_turn_of_its_own)
{
    assert_items(items_of(RESPONSES | KEYS, START
        USER(01, "go", "") ANSWER(02, "") STEP_END(02) STEP(10)
        EVENT(11, "session.usage_record", "'usage':{'interactionType':'conversation-agent'}")
        ANSWER(12, "")),
        "user-message 1s {user-message:e01 <  @ user-message:e01}: go\n"
        "response 1s-2s {response:e02 <  @ user-message:e01}\n"
        "response 11s {response:e11 <  @ turn:e11}\n");
}
END_TEST

START_TEST(a_prompt_is_only_what_was_typed)
{
    assert_items(items_of(0, START
        USER(01, "okapi", ",'source':'skill-pdf'")
        USER(02, "okapi", ",'source':'agent-1'")
        EVENT_OF("'agentId':'x',", 03, "user.message", "'content':'okapi'")
        USER(04, "<system_notification>okapi</system_notification>", "")
        USER(05, "", ",'attachments':[{'text':'okapi'}]")
        USER(06, "say <b>why</b>", "")),
        "user-message 5s\n"
        "user-message 6s: say <b>why</b>\n");
}
END_TEST

START_TEST(a_command_has_its_exit_code)
{
    assert_items(items_of(0, START
        BASH(01, "a", "make", "") RESULT(02, "a", "okapi\\n<exited with exit code 2>")
        BASH(03, "b", "true", "")
        RESULT(04, "b", "<exited with exit code 2>\\n<shellId: 1 completed with exit code 0>")
        EVENT(05, "tool.user_requested", USE("c", "local_shell", "'command':'false'"))
        EVENT(06, "tool.execution_complete",
              "'toolCallId':'c','success':false,'shellExecution':{'exitCode':3}")
        BASH(07, "d", "sleep 9", "") EVENT(08, "abort", "")),
        "bash exec [] 31B failed exit=2 1s-2s: make\n"
        "bash exec [] 65B 3s-4s: true\n"
        "local_shell exec [] 0B failed exit=3 5s-6s: false\n"
        "bash exec [] 0B failed 7s: sleep 9\n"
        "turn-aborted 8s\n");
}
END_TEST

START_TEST(polls_belong_to_their_command)
{
    assert_items(items_of(0, START
        BASH(01, "a", "make", "") RESULT(02, "a", "<command with shellId: 7 is still running after>")
        CALL(03, "p", "read_bash", "'shellId':'7'")
        RESULT(04, "p", "<command with shellId: 7 is still running after>")
        CALL(05, "q", "write_bash", "'shellId':'7','input':'okapi'")
        RESULT(06, "q", "<exited with exit code 2>")
        BASH(10, "b", "build", ",'shellId':'x'")
        RESULT(11, "b", "<command started in background with shellId: x>")
        EVENT(12, "system.notification", "'kind':{'type':'shell_completed','shellId':'x','exitCode':4}")
        CALL(13, "r", "read_bash", "'shellId':'x'") RESULT(14, "r", "<exited with exit code 4>")
        BASH(15, "d", "ls", "") RESULT(16, "d", "<shellId: 8 completed with exit code 0>")
        CALL(17, "s", "read_bash", "'shellId':'8'") RESULT(18, "s", "<exited with exit code 0>")
        BASH(20, "c", "serve", "") RESULT(21, "c", "<command started in background with shellId: 9>")
        EVENT(30, "session.shutdown", "")),
        "bash exec [] 25B failed exit=2 1s-6s: make\n"
        "bash exec [] 47B failed exit=4 10s-12s: build\n"
        "bash search [] 39B 15s-16s: ls\n"
        "bash exec [] 47B 20s-21s: serve\n");
}
END_TEST

START_TEST(only_a_providers_error_is_marked)
{
    assert_items(items_of(TURN_ENDS, START USER(01, "go", "")
        EVENT(02, "session.error", "'errorType':'mcp','message':'okapi','statusCode':401")
        EVENT(03, "session.error", "'errorType':'persistence','message':'okapi'")
        EVENT(04, "session.compaction_complete", "'success':false")
        EVENT(05, "session.compaction_complete", "'success':true,'summaryContent':'okapi'")
        STEP_END(06)
        EVENT(06, "session.error", "'errorType':'rate_limit','message':'slow','statusCode':429")),
        "user-message 1s: go\n"
        "compaction 5s\n"
        "error 6s: rate_limit (429): slow\n"
        "turn-end 6s ms=5000\n");
}
END_TEST

START_TEST(a_subagent_lies_under_its_call)
{
#define BY(agent) "'agentId':'" agent "',"
    assert_items(items_of(KEYS, START USER(01, "go", "")
        CALL(02, "t", "task", "'agent_type':'explore','prompt':'okapi'")
        EVENT_OF(BY("x"), 02, "subagent.started", "'toolCallId':'t'")
        EVENT_OF(BY("x"), 03, "tool.execution_start", USE("n", "task", ""))
        EVENT(04, "tool.execution_start", USE("a", "glob", "") ",'parentToolCallId':'n'")
        EVENT(05, "tool.execution_complete", SUCCESS("a", "") ",'parentToolCallId':'n'")
        EVENT_OF(BY("x"), 06, "subagent.failed", "'toolCallId':'t'")
        RESULT(07, "t", "")),
        "user-message 1s {user-message:e01 <  @ user-message:e01}: go\n"
        "subagent 2s {t:subagent < t @ user-message:e01}: task\n"
        "subagent 3s {t/n:subagent < t/n @ user-message:e01}: task\n"
        "glob search [] 0B 4s-5s {t/n/a < t/n @ user-message:e01}: glob\n"
        "task other [] 0B failed 3s {t/n < t @ user-message:e01}: task\n"
        "task other [] 0B 2s-7s {t <  @ user-message:e01}: task explore\n");
}
END_TEST

START_TEST(each_folder_is_told)
{
    assert_items(items_of(ORIGINS, USER(01, "no start", "") START
        EVENT(02, "session.context_changed", "'cwd':'/payroll'") USER(03, "changed", "")
        EVENT(04, "session.resume", IN("/web")) USER(05, "resumed", "")
        EVENT(06, "session.resume", "") USER(07, "resumed somewhere", "")
        EVENT(08, "session.context_changed", "'cwd':'/shop'")
        "{'type':'session.context_changed','data':{'cwd':'/pay\n" USER(09, "lost", "")
        START_OF("t", 10, IN("/web")) USER(11, "joined", "")),
        "user-message 1s (? ?): no start\n"
        "user-message 3s (/shop /payroll): changed\n"
        "user-message 5s (/shop /web): resumed\n"
        "user-message 7s (/shop ?): resumed somewhere\n"
        "! 10: malformed JSON: unexpected end of data\n"
        "user-message 9s (/shop ?): lost\n"
        "user-message 11s (/web /web): joined\n");
}
END_TEST

START_TEST(a_shell_keeps_its_folder_unless_the_model_is_told_otherwise)
{
#define WANDER \
    BASH(02, "a", "cd ../payroll", ",'shellId':'1'") RESULT(02, "a", "") \
    BASH(03, "b", "pwd", ",'shellId':'2'") RESULT(03, "b", "") \
    BASH(04, "c", "pwd", ",'shellId':'1'") RESULT(04, "c", "") USER(05, "on", "")
    assert_items(items_of(ORIGINS, START WANDER),
        "bash exec [] 0B 2s (/shop /shop /payroll): cd ../payroll\n"
        "bash exec [] 0B 3s (/shop /shop): pwd\n"
        "bash exec [] 0B 4s (/shop /payroll): pwd\n"
        "user-message 5s (/shop /payroll): on\n");
    assert_items(items_of(ORIGINS, START
        EVENT(01, "system.message", "'content':'* Each command runs in a fresh process'") WANDER),
        "bash exec [] 0B 2s (/shop /shop): cd ../payroll\n"
        "bash exec [] 0B 3s (/shop /shop): pwd\n"
        "bash exec [] 0B 4s (/shop /shop): pwd\n"
        "user-message 5s (/shop /shop): on\n");
}
END_TEST

START_TEST(a_command_that_is_cut_short_moves_its_shell_and_a_refused_one_does_not)
{
    assert_items(items_of(ORIGINS, START
        BASH(01, "a", "cd /payroll; make", "") EVENT(02, "abort", "")
        BASH(03, "b", "cd /shop", "")
        EVENT(03, "tool.execution_complete", "'toolCallId':'b','success':false")
        BASH(04, "c", "pwd", "") RESULT(04, "c", "")),
        "bash exec [] 0B failed 1s (/shop /shop): cd /payroll; make\n"
        "turn-aborted 2s (/shop /payroll /shop)\n"
        "bash exec [] 0B failed 3s (/shop /payroll /shop): cd /shop\n"
        "bash exec [] 0B 4s (/shop /payroll /shop): pwd\n");
}
END_TEST

START_TEST(a_cd_that_fails_does_not_release_the_shell)
{
    ck_assert(strstr(items_of(ORIGINS, START
        BASH(01, "a", "cd /payroll", "") RESULT(01, "a", "")
        BASH(02, "b", "cd /shpo", "") RESULT(02, "b", "<exited with exit code 1>")
        BASH(03, "c", "pwd", "") RESULT(03, "c", "")),
        "(/shop /payroll /shpo): pwd\n"));
}
END_TEST

START_TEST(a_fork_leaves_its_copies_out_and_answers_for_its_parent)
{
    const char *dir = scratch_dir();
    const char *fork = write_records(dir, "f/events.jsonl", START_OF("f", 10, IN("/shop"))
        USER(01, "old", "") BASH(02, "a", "make", "")
        EVENT(10, "session.info", "'infoType':'fork','message':'Forked from `a (b)` (p) as `c` (f).'")
        USER(11, "new", ""));
    assert_items(items_at(ORIGINS, fork), "user-message 11s (/shop /shop ?): new\n");
    write_records(dir, "p/events.jsonl", START_OF("p", 00, IN("/payroll")));
    assert_items(items_at(ORIGINS, fork), "user-message 11s (/shop /shop /payroll): new\n");

    assert_items(items_at(ORIGINS, write_records(dir, "d/events.jsonl",
        START_OF("d", 10, IN("/shop") ",'detachedFromSpawningParentSessionId':'p'")
        USER(11, "okapi", "") BASH(12, "a", "make", "") RESULT(13, "a", ""))),
        "bash exec [] 0B 12s-13s (/payroll /shop /shop): make\n");
}
END_TEST
/* clang-format on */

START_TEST(the_environment_names_the_store)
{
    setenv("HOME", "/h", 1);
    unsetenv("COPILOT_HOME");
    assert_items(stores_of("copilot-cli"), "/h/.copilot/session-state\n");
    setenv("COPILOT_HOME", "/c", 1);
    assert_items(stores_of("copilot"), "/c/session-state\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "copilot", a_turn_lasts_to_the_last_word, what_wakes_the_model_has_a_turn_of_its_own,
        a_prompt_is_only_what_was_typed, a_command_has_its_exit_code, polls_belong_to_their_command,
        only_a_providers_error_is_marked, a_subagent_lies_under_its_call, each_folder_is_told,
        a_cd_that_fails_does_not_release_the_shell,
        a_command_that_is_cut_short_moves_its_shell_and_a_refused_one_does_not,
        a_shell_keeps_its_folder_unless_the_model_is_told_otherwise,
        a_fork_leaves_its_copies_out_and_answers_for_its_parent, the_environment_names_the_store);
}
