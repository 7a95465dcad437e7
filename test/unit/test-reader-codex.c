#include "reader-rig.h"

#define LINE(at, type, payload) "{" at ",'type':'" type "','payload':{" payload "}}\n"
#define META LINE(AT(00), "session_meta", "'id':'s','cwd':'/p'")
#define ITEM(at, type, members) LINE(at, "response_item", "'type':'" type "'," members)
#define EVENT(at, type, members) LINE(at, "event_msg", "'type':'" type "'" members)
#define PROMPT(at, text) ITEM(at, "message", "'role':'user','content':[{'text':'" text "'}]")
#define CALL(at, id, name) \
    ITEM(at, "function_call", "'name':'" name "','call_id':'" id "','arguments':'{`cmd`:`ls`}'")
#define CUSTOM(at, id, name, input) \
    ITEM(at, "custom_tool_call", "'name':'" name "','call_id':'" id "','input':'" input "'")
#define OUTPUT(at, id, text) \
    ITEM(at, "function_call_output", "'call_id':'" id "','output':'" text "'")

/* clang-format off */
START_TEST(calls_are_numbered_as_made_and_marks_do_not_wait)
{
    assert_items(items_of(META
        PROMPT(AT(01), "<environment_context></environment_context>")
        PROMPT(AT(01), "# AGENTS.md instructions for /p")
        PROMPT(AT(01), "# Context from my IDE setup:\\nFILE\\n## My request for Codex:\\ngo")
        EVENT(AT(01), "user_message", ",'message':'go'")
        CALL(AT(02), "a", "exec_command")
        CALL(AT(02), "a", "repeated")
        CALL(AT(03), "b", "spawn_agent")
        OUTPUT(AT(04), "b", "ok")
        ITEM(AT(05), "web_search_call", "'action':{'query':'q'}")
        EVENT(AT(06), "turn_aborted", "")
        LINE(AT(07), "turn_context", "'model':'m'")
        OUTPUT(AT(08), "a", "late")),
        "0 user-message 1s: go\n"
        "1 subagent 3s: spawn_agent\n"
        "1 spawn_agent other [] 2B 3s-4s: spawn_agent ls\n"
        "2 web_search other [] 0B 5s-5s: web_search q\n"
        "3 turn-aborted 6s\n"
        "0 exec_command search [] 0B failed 2s: ls\n");
}
END_TEST

START_TEST(a_patch_event_overrules_the_output)
{
    assert_items(items_of(META
        CUSTOM(AT(01), "a", "apply_patch", "*** Begin Patch\\n*** Add File: x\\n+BODY")
        EVENT(AT(02), "patch_apply_end", ",'call_id':'a','success':false")
        OUTPUT(AT(03), "a", "")
        CUSTOM(AT(04), "b", "apply_patch", "")
        EVENT(AT(05), "item_completed", ",'item':{'type':'FileChange','id':'b','status':'completed'}")
        OUTPUT(AT(06), "b", "Exit code: 1")),
        "0 apply_patch edit [x] 0B failed 1s-3s: apply_patch x\n"
        "1 apply_patch edit [] 12B 4s-6s: apply_patch\n");
}
END_TEST

START_TEST(a_script_is_described_by_its_literals)
{
    assert_items(items_of(META
        CUSTOM(AT(01), "a", "exec", "let s = `BODY`; tools.exec_command({cmd: `cat a`}); f({`cmd`:`cat b`})")
        CUSTOM(AT(01), "b", "exec", "f({cmd:`ls`}); f({cmd:`cat b`})")
        CUSTOM(AT(01), "c", "exec", "tools.apply_patch(`*** Begin Patch\\\\n*** Add File: x\\\\n+BODY`)")
        CUSTOM(AT(01), "d", "exec", "write(BODY)")),
        "0 exec read [a b] 0B failed 1s: cat a\n"
        "1 exec exec [b] 0B failed 1s: ls\n"
        "2 exec edit [x] 0B failed 1s: apply_patch x\n"
        "3 exec exec [] 0B failed 1s: exec\n");
}
END_TEST

START_TEST(each_failed_turn_is_one_error)
{
    assert_items(items_of(META
        EVENT(AT(01), "stream_error", ",'message':'retrying'")
        EVENT(AT(02), "error", ",'message':'a','codex_error_info':'usage_limit_exceeded'")
        EVENT(AT(02), "task_complete", ",'error':{'message':'a'}")
        EVENT(AT(03), "task_started", "")
        EVENT(AT(04), "task_complete", ",'error':{'message':'b','codex_error_info':{'http':{'http_status_code':502}}}")
        EVENT(AT(05), "task_complete", ",'error':{'message':'c'}")
        EVENT(AT(06), "task_complete", ",'error':null")),
        "0 error 2s: usage_limit_exceeded: a\n"
        "0 error 4s: http (502): b\n"
        "0 error 5s: unknown: c\n");
}
END_TEST

START_TEST(a_compaction_counts_once_in_each_version)
{
    assert_items(items_of(META
        LINE(AT(01), "compacted", "")
        EVENT(AT(02), "context_compacted", "")
        EVENT(AT(02), "item_completed", ",'item':{'type':'ContextCompaction'}")
        LINE(AT(03), "compacted", "")
        EVENT(AT(04), "item_completed", ",'item':{'type':'ContextCompaction'}")
        EVENT(AT(04), "context_compacted", "")
        LINE(AT(05), "compacted", "")
        PROMPT(AT(06), "go")),
        "0 compaction 2s\n0 compaction 4s\n0 compaction 5s\n0 user-message 6s: go\n");
}
END_TEST

START_TEST(the_earliest_rollouts_are_bare)
{
    assert_items(items_of(
        "{'id':'s'," AT(01) ",'instructions':null}\n{'record_type':'state'}\n"
        "{'type':'message','role':'user','content':[{'text':'<environment_context><cwd>/p</cwd></environment_context>'}]}\n"
        "{'type':'local_shell_call','call_id':'a','action':{'command':['cat','/p/a']}}\n"
        "{'type':'function_call_output','call_id':'a','output':{'content':'OUT'}}\n"),
        "0 local_shell read [a] 3B 1s: cat /p/a\n");
}
END_TEST
/* clang-format on */

START_TEST(failure_is_read_from_the_header_only)
{
    const struct {
        const char *output;
        bool failed;
    } cases[] = {
        {"{`metadata`:{`exit_code`:2}}", true},
        {"{`exit_code`:0,`output`:`Exit code: 1`}", false},
        {"{`timed_out`:true}", true},
        {"apply_patch verification failed: x", true},
        {"Wall time: 1\\nProcess exited with code 1\\nOutput:", true},
        {"Process exited with code 0\\nOutput:\\nExit code: 1", false},
        {"aborted by user after 3s", true},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const char *got =
            items_of(textf(META CALL(AT(01), "a", "T") OUTPUT(AT(02), "a", "%s"), cases[i].output));
        ck_assert_msg((strstr(got, "failed 1s-2s") != NULL) == cases[i].failed, "%s",
                      cases[i].output);
    }
}
END_TEST

START_TEST(the_index_gives_the_title)
{
    const char *home = scratch_dir();
    scratch_write(home, "session_index.jsonl",
                  json("{'id':'s','thread_name':'Old'}\n{'id':'s','thread_name':'New'}\n"
                       "{'id':'ss','thread_name':'Other'}\n"));
    ck_assert_ptr_nonnull(
        strstr(sessions_of(textf("%s/sessions/2026/r.jsonl", home), META PROMPT(AT(01), "go")),
               "|s|New|/p|"));
}
END_TEST

START_TEST(a_fork_keeps_its_own_id)
{
    const char *got =
        sessions_of("/t/r.jsonl", META LINE(AT(01), "session_meta", "'id':'parent','cwd':'/q'")
                                      PROMPT(AT(02), "go"));
    ck_assert_msg(strstr(got, "|s|r.jsonl|/p|"), "%s", got);
}
END_TEST

int main(void)
{
    return RUN_TESTS("reader-codex", calls_are_numbered_as_made_and_marks_do_not_wait,
                     a_patch_event_overrules_the_output, a_script_is_described_by_its_literals,
                     each_failed_turn_is_one_error, a_compaction_counts_once_in_each_version,
                     the_earliest_rollouts_are_bare, failure_is_read_from_the_header_only,
                     the_index_gives_the_title, a_fork_keeps_its_own_id);
}
