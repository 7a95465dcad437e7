#include <stdio.h>

#include "codex-records.h"

/* UUIDs that date from T and 1, 10 and 11 seconds. */
#define OLD_TURN "019b76da-abe8-7000-8000-000000000000"
#define CHILD "019b76da-cf10-7000-8000-00000000000c"
#define NEW_TURN "019b76da-d2f8-7000-8000-000000000000"

#define FILE_OF(id) "rollout-2026-01-01T00-00-00-" id ".jsonl"
#define SPAWNED_BY(parent) \
    "'cwd':'/web','source':{'subagent':{'thread_spawn':{'parent_thread_id':'" parent "'}}}"
#define WORK(at, id, command) COMMAND(at, id, command) EXITED(at, id, 0)
#define SPAWN HEADER TURN(01, OLD_TURN, "go") CALL(02, "l", "spawn_agent", "`task_name`:`review`")
#define OWN_WORK STARTED(11, NEW_TURN) TYPED(11, "okapi") WORK(12, "a", "pwd")
#define UNDER_LAUNCH(child) \
    "exec_command exec [] 40B 12s {" child ":a < l @ user-message:1767225601000.0}"

static const char *read_child(unsigned shows, const char *parent, const char *child)
{
    const char *home = scratch_dir();
    write_records(home, "sessions/2025/12/31/" FILE_OF("s"), parent);
    return items_at(shows, write_records(home, "sessions/2026/01/01/" FILE_OF("c"), child));
}

/* clang-format off */
START_TEST(a_subagent_lies_under_its_launch_in_each_version)
{
    static const char *const parents[] = {
        SPAWN OUTPUT(03, "l", "{`agent_id`:`c`}"),
        SPAWN EVENT(03, "collab_agent_spawn_end", "'call_id':'l','new_thread_id':'c'"),
        SPAWN EVENT(03, "sub_agent_activity", "'event_id':'l','agent_thread_id':'c'"),
        SPAWN ITEM(03, "SubAgentActivity", "'id':'l','agent_thread_id':'c'"),
        SPAWN ITEM(03, "CollabAgentToolCall", "'id':'l','receiver_thread_ids':['c']"),
    };
    for (size_t i = 0; i < ARRAY_LEN(parents); i++)
        assert_items(read_child(KEYS | ORIGINS | SESSIONS, parents[i],
                                HEADER_OF(10, "c", SPAWNED_BY("s")) OWN_WORK),
            "= |codex|codex:s|s||/shop|\n" UNDER_LAUNCH("c") " (/shop /web /web): pwd\n");
    assert_items(items_of(0, parents[0]), "user-message 1s: go\nsubagent 2s: spawn_agent\n"
                                          "spawn_agent other [] 16B prose 2s-3s: spawn_agent review\n");
}
END_TEST

START_TEST(a_subagent_whose_parent_is_gone_is_from_an_unknown_folder)
{
    assert_items(read_child(ORIGINS | SESSIONS, HEADER, HEADER_OF(10, "c", SPAWNED_BY("x")) OWN_WORK),
        "= |codex|codex:x|x||/web|\nexec_command exec [] 40B 12s (/web /web ?): pwd\n");
}
END_TEST

START_TEST(the_approval_reviewers_input_is_no_prompt)
{
    assert_items(read_child(RESPONSES | TURN_ENDS | SESSIONS, HEADER, HEADER_OF(10, "c",
        "'cwd':'/shop','parent_thread_id':'s','source':{'subagent':{'other':'guardian'}}")
        TURN(11, "t", "tool result: okapi") ANSWER(12) TOKENS(12, 5, 5) COMPLETE(13)),
        "= |codex|codex:s|s||/shop|m\nresponse 11s-12s in=5 out=1\n");
}
END_TEST

#define COPY(at, turn) \
    RECORD(at, "session_meta", "'id':'s'," AT(00) ",'cwd':'/shop'") \
    TURN(at, turn, "copied") WORK(at, "c", "copied") TOKENS(at, 7, 7)

START_TEST(inherited_history_is_left_out)
{
    static const char *const children[] = {
        /* The copy ends with a turn that is younger than the thread, however long it took. */
        HEADER_OF(10, CHILD, SPAWNED_BY("s") ",'forked_from_id':'s'")
            COPY(10, OLD_TURN) WORK(11, "d", "copied") OWN_WORK TOKENS(12, 7, 7),
        /* It ends at an ordinal. */
        HEADER_OF(10, CHILD, SPAWNED_BY("s") ",'subagent_history_start_ordinal':9")
            COPY(10, "t") WORK(11, "d", "copied") "{'ordinal':9,'type':'other'}\n" WORK(12, "a", "pwd"),
        /* A migration has set the ordinal to the end. */
        HEADER_OF(10, CHILD, SPAWNED_BY("s") ",'subagent_history_start_ordinal':99")
            TURN(10, OLD_TURN, "copied") WORK(10, "c", "copied") OWN_WORK,
    };
    for (size_t i = 0; i < ARRAY_LEN(children); i++)
        assert_items(read_child(KEYS | RESPONSES, SPAWN OUTPUT(03, "l", "{`agent_id`:`" CHILD "`}"),
                                children[i]),
            UNDER_LAUNCH(CHILD) ": pwd\n");
}
END_TEST

START_TEST(a_fork_is_a_session_that_answers_for_its_parent)
{
    static const char *const forks[] = {
        HEADER_OF(10, "c", "'cwd':'/web','forked_from_id':'s','history_base':{}")
            STARTED(11, "t") TYPED(11, "on"),
        HEADER_OF(10, "c", "'cwd':'/web','forked_from_id':'s'")
            COPY(10, OLD_TURN) STARTED(11, NEW_TURN) TYPED(11, "on"),
        /* An early version names no parent, and has only a pause after the copy. */
        HEADER_OF(10, "c", "'cwd':'/web'") COPY(10, "1") TYPED(11, "on"),
    };
    for (size_t i = 0; i < ARRAY_LEN(forks); i++)
        assert_items(read_child(ORIGINS | SESSIONS, HEADER, forks[i]),
            "= |codex|codex:c|c||/web|\nuser-message 11s (/web /web /shop): on\n");
}
END_TEST
/* clang-format on */

static void append(const char *path, const char *records)
{
    FILE *file = fopen(path, "ae");
    ck_assert_ptr_nonnull(file);
    fputs(json(records), file);
    fclose(file);
}

static const char *read_with(struct seen_items *items, const char *path)
{
    input_read_all(&items->workspace, &items->output, path);
    return take(items);
}

START_TEST(a_parent_is_found_after_it_is_archived)
{
    const char *home = scratch_dir();
    const char *parent =
        write_records(home, "sessions/1/" FILE_OF("s"), SPAWN OUTPUT(03, "l", "{`agent_id`:`c`}"));
    const char *child = write_records(home, "sessions/2/" FILE_OF("c"),
                                      HEADER_OF(10, "c", SPAWNED_BY("s")) OWN_WORK);
    struct seen_items items;
    collect_into(&items, KEYS);
    assert_items(read_with(&items, child), UNDER_LAUNCH("c") ": pwd\n");
    ck_assert_int_eq(rename(parent, write_records(home, "archived_sessions/" FILE_OF("s"), "")), 0);
    assert_items(read_with(&items, child), UNDER_LAUNCH("c") ": pwd\n");
    collect_end(&items);
}
END_TEST

START_TEST(a_new_subagent_waits_for_its_launch_to_be_written)
{
    const char *home = scratch_dir();
    const char *child = write_records(home, "sessions/2/" FILE_OF("c"),
                                      HEADER_OF(10, "c", SPAWNED_BY("s")) OWN_WORK);
    set_file_age(child, true);
    struct seen_items items;
    collect_into(&items, KEYS);
    struct input *input = input_new(&items.workspace, &items.output,
                                    &(struct input_options){.name = child, .is_followed = true});
    ck_assert_int_eq(read_on(input), READ_LATER);
    write_records(home, "sessions/2/" FILE_OF("s"), SPAWN OUTPUT(03, "l", "{`agent_id`:`c`}"));
    ck_assert_int_eq(read_on(input), READ_IDLE);
    assert_items(take(&items), UNDER_LAUNCH("c") ": pwd\n");
    input_free(input);
    collect_end(&items);
}
END_TEST

START_TEST(only_the_index_gives_a_title)
{
    const char *home = scratch_dir();
    const char *path = write_records(home, "sessions/" FILE_OF("s"), HEADER TYPED(01, "go"));
    struct seen_items items;
    collect_into(&items, SESSIONS);
    assert_items(read_with(&items, path), "= |codex|codex:s|s||/shop|\nuser-message 1s: go\n");
    const char *index = write_records(home, "session_index.jsonl",
                                      "{'id':'s','thread_name':'Old'}\n"
                                      "{'id':'ss','thread_name':'Other'}\n{'id':'s','thread_");
    ck_assert_ptr_nonnull(strstr(read_with(&items, path), "|s|Old|"));
    append(index, "name':'New'}\n");
    ck_assert_ptr_nonnull(strstr(read_with(&items, path), "|s|New|"));
    collect_end(&items);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "codex-lineage", a_subagent_lies_under_its_launch_in_each_version,
        a_subagent_whose_parent_is_gone_is_from_an_unknown_folder,
        the_approval_reviewers_input_is_no_prompt, inherited_history_is_left_out,
        a_fork_is_a_session_that_answers_for_its_parent, a_parent_is_found_after_it_is_archived,
        a_new_subagent_waits_for_its_launch_to_be_written, only_the_index_gives_a_title);
}
