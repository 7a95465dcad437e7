#include "reader-rig.h"

#define HEADER "{'type':'session','id':'s','cwd':'/p'}\n"
#define MESSAGE(at, role, members) \
    "{'type':'message'," at ",'message':{'role':'" role "'," members "}}\n"
#define CALL(id) "{'type':'toolCall','id':'" id "','name':'read','arguments':{'path':'" id "'}}"

/* clang-format off */
START_TEST(a_session_is_read)
{
    assert_items(items_of(HEADER
        MESSAGE(AT(01), "user", "'content':'<file name=`a`>FILE</file>\\ngo'")
        MESSAGE(AT(02), "assistant", "'content':[" CALL("a") "," CALL("b") "]")
        MESSAGE(AT(03), "toolResult", "'toolCallId':'b','content':[{'text':'OUT\\n'}]")
        MESSAGE(AT(04), "assistant", "'stopReason':'error','errorMessage':'terminated'")
        MESSAGE(AT(05), "assistant", "'stopReason':'aborted','errorMessage':'aborted'")
        MESSAGE(AT(06), "bashExecution", "'command':'ls','output':'OUT','exitCode':2")
        "{'type':'compaction'," AT(07) ",'summary':'TEXT'}\n"),
        "0 user-message 1s: go\n"
        "0 read read [b] 3B 2s-3s: read b\n"
        "1 read read [a] 0B failed 2s: read a\n"
        "2 error 4s: terminated\n"
        "2 turn-aborted 5s\n"
        "2 bash search [] 3B failed 6s-6s: ls\n"
        "3 compaction 7s\n");
}
END_TEST

START_TEST(the_first_prompt_is_the_title_until_one_is_given)
{
    const char *got = sessions_of(NULL, HEADER
        MESSAGE(AT(01), "user", "'content':'first\\nmore'")
        MESSAGE(AT(02), "assistant", "'model':'m1'")
        MESSAGE(AT(03), "user", "'content':'second'")
        "{'type':'session_info','name':'Named'}\n"
        MESSAGE(AT(04), "assistant", "'model':'m2','stopReason':'error'"));
    ck_assert_ptr_nonnull(strstr(got, "|s|first|/p|m1\n0 user-message 3s"));
    ck_assert_ptr_nonnull(strstr(got, "|s|Named|/p|m2\n0 error 4s"));
}
END_TEST
/* clang-format on */

int main(void)
{
    return RUN_TESTS("reader-pi", a_session_is_read,
                     the_first_prompt_is_the_title_until_one_is_given);
}
