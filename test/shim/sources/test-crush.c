#include "crush-rig.h"

/* clang-format off */
START_TEST(a_turn_has_its_calls_responses_and_end)
{
    start(RESPONSES | TURN_ENDS | SESSIONS);
    store_run(db, "UPDATE sessions SET title = 'Fix the build'");
    put("1", "user", 1, TEXT("go\\n<my_tag>on</my_tag>") "," PART("binary", "'Data':'okapi'"));
    put("2", "assistant", 2, TEXT("okapi") "," BASH("a", "make") ","
        CALL("b", "write", "{`file_path`:`/p/a.c`,`content`:`okapi`}") "," FINISH("tool_use", 06));
    put("3", "tool", 5, RESULT_WITH("a", "okapi\\nExit code 2\\n\\n<cwd>/p</cwd>",
                                    "`start_time`:1767225603000,`end_time`:1767225604500"));
    put("4", "tool", 6, PART("tool_result", "'tool_call_id':'b','content':'okapi','is_error':true"));
    put("5", "assistant", 6, TEXT("okapi") "," FINISH("end_turn", 08));
    assert_items(exported(),
        "= |crush|crush:s|s|Fix the build|/p|\n"
        "user-message 1s: go\n<my_tag>on</my_tag>\n"
        "= |crush|crush:s|s|Fix the build|/p|m\n"
        "bash exec [] 32B failed exit=2 3s-4.5s: make\n"
        "write edit [a.c] 5B failed 2s-6s: write a.c\n"
        "response 2s-3s\n"
        "response 6s-8s\n"
        "turn-end 8s ms=7000\n");
    stop(nullptr);
}
END_TEST

START_TEST(only_crushs_own_last_line_fails_a_command)
{
    start(ORIGINS);
    put("1", "assistant", 1, BASH("a", "cat a") "," BASH("b", "cat b") "," BASH("c", "sleep 9") ","
                             BASH("d", "cat d"));
    put("2", "tool", 1, RESULT("a", "<cwd>/x</cwd>\\nend\\n\\nExit code 7\\n\\n<cwd>/p</cwd>"));
    put("3", "tool", 1, RESULT("b", "Exit code 3\\n\\n\\n<cwd>/p</cwd>"));
    put("4", "tool", 1, RESULT("c", "Command was aborted before completion\\n\\n<cwd>/p</cwd>"));
    put("5", "tool", 1, RESULT_WITH("d", "\\n<cwd>/x</cwd>", "`working_directory`:`/p`"));
    assert_items(exported(),
        "bash read [a] 45B failed exit=7 1s (/p /p): cat a\n"
        "bash read [b] 27B 1s (/p /p): cat b\n"
        "bash exec [] 52B failed 1s (/p /p): sleep 9\n"
        "bash read [d] 14B 1s (/p /p): cat d\n");
    stop(nullptr);
}
END_TEST

START_TEST(the_shell_keeps_its_folder_but_for_a_call_that_names_one)
{
    start(ORIGINS);
    put("1", "assistant", 1, CALL("a", "bash", "{`command`:`true`,`working_dir`:`/w`}"));
    put("2", "tool", 1, RESULT("a", "x\\n\\n<cwd>/w</cwd>"));
    put("3", "assistant", 2, BASH("a", ". ./go"));
    put("4", "tool", 2, RESULT("a", "x\\n\\n<cwd>/payroll</cwd>"));
    put("5", "assistant", 3, CALL("a", "view", "{`file_path`:`a.c`}") "," BASH("b", "cd /q"));
    put("6", "tool", 3, RESULT("a", "x"));
    put("7", "tool", 3, "{");
    put("8", "user", 9, TEXT("next"));
    assert_items(exported(),
        "bash exec [] 16B 1s (/p /p): true\n"
        "bash exec [] 22B 2s (/p /p /payroll): . ./go\n"
        "view read [a.c] 1B 3s (/p /payroll): view a.c\n"
        "! 0: messages row 7: malformed JSON: unexpected character\n"
        "bash exec [] 0B failed 3s (/p /payroll): cd /q\n"
        "user-message 9s (/p /q /payroll): next\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_prompt_is_only_what_was_typed)
{
    start(0);
    put("1", "user", 10, TEXT("<loaded_skill>\\n</loaded_skill>okapi\\n</loaded_skill>"));
    put("2", "user", 20, PART("text", "'text':'okapi','hidden':true"));
    put("3", "user", 30, TEXT("<channel source=`a`>okapi</channel>"));
    put("4", "user", 40, PART("sub_agent_report", "'output':'okapi'"));
    put("5", "user", 50, PART("text", "'text':'typed','context':'okapi'"));
    put("6", "user", 55, PART("shell_command", "'command':'make','output':'okapi','exit_code':2"));
    assert_items(exported(),
        "user-message 10s\n"
        "user-message 50s: typed\n"
        "bash exec [] 5B failed exit=2 55s: make\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_turn_outlasts_a_message_and_a_compaction)
{
    start(TURN_ENDS | KEYS);
    put("1", "user", 1, TEXT("go"));
    put("2", "assistant", 1, BASH("a", "make") "," FINISH("tool_use", 09));
    put("3", "tool", 9, RESULT("a", ""));
    put("4", "user", 9, TEXT("and this"));
    put("5", "assistant", 9, TEXT("okapi") "," FINISH("end_turn", 10));
    put("6", "user", 10, TEXT("The previous session was interrupted because it got too long, `go`"));
    put("7", "assistant", 10, FINISH("end_turn", 11));
    store_run(db, "UPDATE messages SET is_summary_message = 1 WHERE id = '5'");
    assert_items(exported(),
        "user-message 1s {user-message:1 <  @ user-message:1}: go\n"
        "bash exec [] 0B 1s-9s {2$$a <  @ user-message:1}: make\n"
        "user-message 9s {user-message:4 <  @ user-message:1}: and this\n"
        "compaction 10s {compaction:5 <  @ user-message:1}\n"
        "turn-end 11s ms=10000 {turn-end:user-message:1 <  @ user-message:1}\n");
    stop(nullptr);
}
END_TEST

START_TEST(an_early_version_names_its_summary_late)
{
    start(TURN_ENDS);
    store_run(db, "ALTER TABLE messages DROP is_summary_message; ALTER TABLE messages DROP provider");
    struct input *input = follow_from(0);
    put("1", "assistant", 1, FINISH("end_turn", 01));
    assert_items(news(input), "");
    store_run(db, "UPDATE sessions SET summary_message_id = '1'");
    assert_items(news(input), "compaction 1s\n");
    assert_items(exported(), "compaction 1s\n");
    stop(input);
}
END_TEST

START_TEST(errors_refusals_and_interrupts_end_their_turns)
{
    start(TURN_ENDS | RESPONSES);
    put("1", "user", 1, TEXT("a"));
    put("2", "assistant", 1, PART("finish", "'reason':'error','time':1767225602,'message':'API','details':'down'"));
    put("3", "user", 3, TEXT("b"));
    put("4", "assistant", 3, FINISH("content_filter", 04));
    put("5", "user", 5, TEXT("c"));
    put("6", "assistant", 5, BASH("a", "make") "," FINISH("canceled", 06));
    put("7", "tool", 6, PART("tool_result", "'tool_call_id':'a','outcome':'cancelled'"));
    assert_items(exported(),
        "user-message 1s: a\n" "error 2s: API: down\n" "turn-end 2s ms=1000\n"
        "user-message 3s: b\n" "response 3s-4s\n" "error 4s: content_filter\n" "turn-end 4s ms=1000\n"
        "user-message 5s: c\n" "bash exec [] 0B failed 5s-6s: make\n" "response 5s-6s\n"
        "turn-aborted 6s\n" "turn-end 6s ms=1000\n");
    stop(nullptr);
}
END_TEST

START_TEST(polls_and_reports_belong_to_their_commands)
{
    start(0);
    put("1", "assistant", 1, BASH("a", "make") "," BASH("b", "serve"));
    put("2", "tool", 1, RESULT_WITH("a", "started", "`shell_id`:`001`"));
    put("3", "tool", 1, RESULT_WITH("b", "started", "`shell_id`:`002`"));
    put("4", "assistant", 2, CALL("a", "job_output", "{`shell_id`:`001`}"));
    put("5", "tool", 2, RESULT_WITH("a", "running", "`shell_id`:`001`,`done`:false"));
    put("6", "assistant", 3, CALL("a", "job_output", "{`shell_id`:`001`}"));
    put("7", "tool", 7, RESULT_WITH("a", "x\\nExit code 4", "`shell_id`:`001`,`done`:true"));
    put("8", "user", 8, PART("sub_agent_report", "'job':'002','failed':true,'output':'Exit code 1'"));
    assert_items(exported(),
        "bash exec [] 13B failed exit=4 1s-7s: make\n"
        "bash exec [] 11B failed exit=1 1s-8s: serve\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_subagent_lies_under_its_call_though_ids_repeat)
{
    start(KEYS | ORIGINS);
    put("1", "user", 1, TEXT("go"));
    put("2", "assistant", 1, CALL("c", "agent", "{`prompt`:`okapi`}"));
    put("3", "tool", 1, RESULT("c", ""));
    put("4", "assistant", 1, CALL("c", "agent", "{`prompt`:`okapi`}"));
    put("5", "tool", 1, RESULT("c", ""));
    crush_put_session(db, "4$$c", "s", T0);
    crush_put_session(db, "9$$c", "deleted", T0);
    put_in("4$$c", "6", "user", 1, TEXT("okapi"));
    put_in("4$$c", "7", "assistant", 1, CALL("c", "ls", "{}"));
    put_in("4$$c", "8", "tool", 1, RESULT("c", ""));
    put_in("9$$c", "10", "assistant", 1, FINISH("error", 01));
    assert_items(exported(),
        "user-message 1s {user-message:1 <  @ user-message:1} (/p /p): go\n"
        "subagent 1s {2$$c:subagent < 2$$c @ user-message:1} (/p /p): agent\n"
        "agent other [] 0B 1s {2$$c <  @ user-message:1} (/p /p): agent\n"
        "subagent 1s {4$$c:subagent < 4$$c @ user-message:1} (/p /p): agent\n"
        "agent other [] 0B 1s {4$$c <  @ user-message:1} (/p /p): agent\n"
        "ls search [] 0B 1s {7$$c < 4$$c @ user-message:1} (/p /p): ls\n"
        "error 1s {error:10 <  @ } (/p /p ?)\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_row_that_is_rewritten_gives_each_item_once_it_is_complete)
{
    start(RESPONSES | TURN_ENDS);
    struct input *input = follow_from(0);
    put("1", "user", 1, TEXT("go"));
    put("2", "assistant", 2, PART("tool_call", "'id':'a','name':'bash','input':'{`comm'"));
    assert_items(news(input), "user-message 1s: go\n");
    put("2", "assistant", 2, BASH("a", "make") "," BASH("b", "sleep 9"));
    put("3", "tool", 3, RESULT("a", ""));
    assert_items(news(input), "bash exec [] 0B 2s-3s: make\n");
    put("4", "tool", 4, RESULT("b", ""));
    put("2", "assistant", 2, BASH("a", "make") "," BASH("b", "sleep 9") "," FINISH("tool_use", 04));
    assert_items(news(input), "bash exec [] 0B 2s-4s: sleep 9\n" "response 2s-4s\n");
    assert_items(news(input), "");
    put("2", "assistant", 2, BASH("a", "make") "," BASH("b", "sleep 9") "," FINISH("canceled", 05));
    assert_items(news(input), "turn-aborted 5s\n" "turn-end 5s ms=4000\n");
    ck_assert(!input_is_holding(input));
    stop(input);
}
END_TEST

START_TEST(a_row_that_finishes_after_the_next_prompt_stays_in_its_turn)
{
    start(KEYS);
    struct input *input = follow_from(0);
    put("1", "user", 1, TEXT("a"));
    put("2", "assistant", 1, "");
    put("3", "user", 2, TEXT("b"));
    news(input);
    put("2", "assistant", 1, FINISH("error", 03));
    assert_items(news(input),
        "error 3s {error:2 <  @ user-message:1}\n"
        "user-message 2s {user-message:3 <  @ user-message:3}: b\n");
    stop(input);
}
END_TEST

START_TEST(the_lists_give_the_folders_and_are_read_again)
{
    start(ORIGINS);
    sqlite3_close(db);
    const char *project = textf("%s/shop", home);
    path = write_records(home, "shop/.crush/crush.db", "");
    db = store_create(path, crush_tables);
    crush_put_session(db, "s", nullptr, T0);
    struct input *input = follow_from(0);
    put("1", "user", 10, TEXT("a"));
    assert_items(news(input), textf("user-message 10s (%s %s): a\n", project, project));

    MUST(symlink(textf("%s/.crush", project), textf("%s/link", home)) == 0);
    write_records(home, "projects.json", textf(
        "\xef\xbb\xbf{'projects':[{'path':'/payroll','data_dir':'%s/link','last_accessed':"
        "'2026-01-02T00:00:00Z'},{'path':'%s','last_accessed':'2026-01-01T00:00:00Z'}]}]} stray",
        home, project));
    put("2", "user", 20, TEXT("b"));
    assert_items(news(input), textf("user-message 20s (%s %s /payroll): b\n", project, project));
    ck_assert_ptr_nonnull(strstr(exported(), textf("(/payroll /payroll %s): a", project)));

    list_add(&items.workspace.indexes, str_from(write_records(home, "other/projects.json",
        textf("{'projects':[{'path':'/web','data_dir':'%s/.crush'}]}", project))));
    put("3", "user", 30, TEXT("c"));
    ck_assert_ptr_nonnull(strstr(news(input), " /payroll /web): c"));
    stop(input);
}
END_TEST
/* clang-format on */

START_TEST(a_damaged_list_makes_the_folder_unknown_and_a_fifo_is_no_list)
{
    start(ORIGINS);
    put("1", "user", 1, TEXT("a"));
    const char *list = write_records(home, "projects.json", "{'projects':[{'pa");
    assert_items(exported(), textf("! 0: its folder is unknown: %s: unexpected end of data\n"
                                   "user-message 1s (? ?): a\n",
                                   list));
    struct input *input = follow_from(0);
    ck_assert_int_eq(read_on(input), READ_LATER);

    MUST(unlink(list) == 0 && mkfifo(list, 0600) == 0);
    assert_items(news(input), "user-message 1s (? ?): a\n");
    stop(input);
}
END_TEST

static void add_store(void *out, const struct store *store)
{
    ck_assert(store->is_shallow);
    buf_printf(out, "%s\n", store->path);
}

START_TEST(the_environment_and_the_list_name_the_stores)
{
    setenv("HOME", "/h", 1);
    unsetenv("XDG_DATA_HOME");
    unsetenv("CRUSH_GLOBAL_DATA");
    assert_items(stores_of("crush"), "/h/.local/share/crush\n");
    setenv("XDG_DATA_HOME", "/x", 1);
    assert_items(stores_of("crush"), "/x/crush\n");
    setenv("CRUSH_GLOBAL_DATA", "/c", 1);
    assert_items(stores_of("crush"), "/c\n");

    struct buf stores = {};
    const char *list =
        write_records(scratch_dir(), "projects.json",
                      "{'projects':[{'path':'/a'},{'path':'/b','data_dir':'../d'},{}]}");
    source_of_index(list)->read_index(list, &(struct store_visitor){&stores, add_store});
    assert_items(buf_cstr(&stores), "/a/.crush\n/d\n");
    buf_free(&stores);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "crush", a_turn_has_its_calls_responses_and_end, only_crushs_own_last_line_fails_a_command,
        the_shell_keeps_its_folder_but_for_a_call_that_names_one, a_prompt_is_only_what_was_typed,
        a_turn_outlasts_a_message_and_a_compaction, an_early_version_names_its_summary_late,
        errors_refusals_and_interrupts_end_their_turns, polls_and_reports_belong_to_their_commands,
        a_subagent_lies_under_its_call_though_ids_repeat,
        a_row_that_is_rewritten_gives_each_item_once_it_is_complete,
        a_row_that_finishes_after_the_next_prompt_stays_in_its_turn,
        the_lists_give_the_folders_and_are_read_again,
        a_damaged_list_makes_the_folder_unknown_and_a_fifo_is_no_list,
        the_environment_and_the_list_name_the_stores);
}
