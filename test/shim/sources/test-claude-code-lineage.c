/* Where Claude Code's work comes from: folders, resumes, forks and subagents. */
#include <stdlib.h>

#include "claude-records.h"

#define UUID ",'uuid':'00000000-0000-4000-8000-000000000001'"
#define AS(id) ",'sessionId':'" id "'"
#define LAUNCH(id, instructions) CALL(id, "Agent", "'prompt':'" instructions "'")
#define ENVIRONMENT(at, folder) \
    ATTACHMENT(at, "'type':'environment','snapshot':{'workingDirectory':'" folder "'}")

/* The lines that hold this text. */
static const char *only(const char *part, const char *items)
{
    const char *found = "";
    for (struct str rest = str_from(items); rest.len;) {
        struct str line = str_split(&rest, '\n');
        if (str_contains(line, str_from(part)))
            found = textf("%s%.*s\n", found, STR_ARG(line));
    }
    return found;
}

static const char *session_key_of(const char *records)
{
    struct str line = str_from(items_of(SESSIONS, records));
    return textf("%.*s", STR_ARG(str_between(line, STR("|claude-code|"), STR("|"))));
}

/* clang-format off */
START_TEST(each_item_says_where_it_was_made)
{
    assert_items(items_of(ORIGINS,
        PROMPT(01, "go", "")
        ASSISTANT(02, BASH("a", "cd ../q"), "")
        RESULT(03, "a", IN("/q"))
        ASSISTANT(04, BASH("b", "ls"), IN("/q"))
        RESULT(05, "b", IN("/q"))
        PROMPT(06, "resumed", IN("/r"))),
        "user-message 1s (/p /p): go\n"
        "Bash exec [] 5B 2s-3s (/p /p /q): cd ../q\n"
        "Bash search [] 5B 4s-5s (/p /q): ls\n"
        "user-message 6s (/p /r): resumed\n");
}
END_TEST

START_TEST(a_prompt_names_what_it_attaches)
{
    assert_items(items_of(PATHS,
        PROMPT(01, "see @q/a.c#L2, (@../r) @`My Pay/b` and @s. Not me@t or @ u", "")
        PROMPT(02, "this", "")
        ATTACHMENT(02, "'type':'file','filename':'/q/c'")
        ATTACHMENT(02, "'type':'directory','path':'/r'")
        ATTACHMENT(02, "'type':'edited_text_file','filename':'/s'")
        ATTACHMENT(03, "'type':'queued_command','prompt':'and @My\\\\ Pay'")
        PROMPT(04, "plain", "")),
        "user-message 1s <q/a.c> <../r> <My Pay/b> <s>: see @q/a.c#L2, (@../r) @\"My Pay/b\" and @s. Not me@t or @ u\n"
        "user-message 2s </q/c> </r>: this\n"
        "user-message 3s <My Pay>: and @My\\ Pay\n"
        "user-message 4s: plain\n");
}
END_TEST

START_TEST(a_prompt_with_no_time_or_name_has_a_steady_key)
{
    assert_items(items_of(KEYS, PROMPT(01, "go", ",'uuid':null,'timestamp':null") ENVIRONMENT(01, "/p")),
        "user-message {user-message:0:0 <  @ user-message:0:0}: go\n");
}
END_TEST

START_TEST(joined_files_stay_apart_whatever_opens_the_second)
{
    assert_items(items_of(ORIGINS | SESSIONS,
        PROMPT(01, "one", "")
        "{'attachment':{'type':'date'},'cwd':'/q','parentUuid':null,'sessionId':'t','type':'attachment'}\n"
        PROMPT(02, "two", AS("t") IN("/q") ",'parentUuid':'x'")),
        "= |claude-code|claude-code:s|s||/p|\nuser-message 1s (/p /p): one\n"
        "= |claude-code|claude-code:t|t||/q|\nuser-message 2s (/q /q): two\n");
}
END_TEST

#define HISTORY(more) PROMPT(01, "go", UUID more) ASSISTANT(02, BASH("a", "make migrate"), more) RESULT(03, "a", more)

START_TEST(an_unmarked_copy_has_the_keys_of_its_original)
{
    const char *original = HISTORY(""), *resumed = HISTORY(AS("t")) PROMPT(09, "more", AS("t"));
    ck_assert_str_eq(session_key_of(resumed), session_key_of(original));
    ck_assert_str_ne(session_key_of(PROMPT(01, "other", UUID)), session_key_of(original));
    assert_items(only("migrate", items_of(KEYS, resumed)), only("migrate", items_of(KEYS, original)));
}
END_TEST

START_TEST(a_marked_copy_is_left_out)
{
    const char *const forks[] = {
        HISTORY(",'forkedFrom':{'sessionId':'o'}") PROMPT(09, "more", ""),
        HISTORY(",'turnPromptId':'old','promptId':'new'") PROMPT(09, "more", ",'turnPromptId':'new','promptId':'new'"),
    };
    for (size_t i = 0; i < ARRAY_LEN(forks); i++) {
        assert_items(items_of(RESPONSES | TURN_ENDS, forks[i]), "user-message 9s: more\n");
        ck_assert_str_eq(session_key_of(forks[i]), "claude-code:s");
    }
}
END_TEST

START_TEST(a_fork_answers_for_where_its_history_was_made)
{
    assert_items(items_of(ORIGINS,
        PROMPT(01, "copied", "") ENVIRONMENT(01, "/q")
        PROMPT(02, "copied too", "")
        PROMPT(09, "new", "") ENVIRONMENT(09, "/p")),
        "user-message 1s (/p /q /q): copied\nuser-message 2s (/p /q /q): copied too\n"
        "user-message 9s (/p /p /q): new\n");
}
END_TEST

START_TEST(a_damaged_note_of_that_makes_it_unknown)
{
    assert_items(only("user-message", items_of(ORIGINS,
        PROMPT(01, "copied", "") "{'attachment':{'type':'environment','snap\n" PROMPT(09, "new", ""))),
        "user-message 1s (/p /p ?): copied\nuser-message 9s (/p /p ?): new\n");
}
END_TEST

#define MADE_BY(id) ",'requestSessionId':'" id "'"
#define COMPACTED(folder, more) \
    SYSTEM(02, "compact_boundary", "") ANSWER(03, more) ENVIRONMENT(04, folder) \
    PROMPT(05, "copied", ",'turnPromptId':'old','promptId':'new'") \
    PROMPT(09, "new", ",'turnPromptId':'new','promptId':'new'") ENVIRONMENT(09, "/p")

START_TEST(a_fork_after_a_compaction_answers_for_where_the_original_began)
{
    const char *dir = scratch_dir();
    const char *fork = write_records(dir, "p/s.jsonl", COMPACTED("/r", MADE_BY("o")));
    assert_items(only(": new", items_at(ORIGINS, fork)), "user-message 9s (/p /p ?): new\n");
    write_records(dir, "q/o.jsonl", PROMPT(01, "go", AS("o") IN("/q")) ANSWER(02, AS("o") IN("/r")));
    assert_items(only(": new", items_at(ORIGINS, fork)), "user-message 9s (/p /p /q): new\n");

    const char *second = write_records(dir, "p/t.jsonl", COMPACTED("/r", MADE_BY("f")));
    write_records(dir, "p/f.jsonl", COMPACTED("/r", ",'forkedFrom':{'sessionId':'o'}"));
    assert_items(only(": new", items_at(ORIGINS, second)), "user-message 9s (/p /p /q): new\n");
}
END_TEST

START_TEST(a_file_that_starts_midway_and_names_no_original_began_anywhere)
{
    assert_items(only(": new", items_of(ORIGINS, SYSTEM(02, "compact_boundary", "") PROMPT(09, "new", ""))),
        "user-message 9s (/p /p ?): new\n");
}
END_TEST

#define PARENT \
    PROMPT(01, "go", IN("/q")) ASSISTANT(02, LAUNCH("a", "first") "," LAUNCH("b", "second"), "") \
    RESULT(09, "b", ",'toolUseResult':{'agentId':'y'}")
#define CHILD(agent, instructions, blocks) PROMPT(03, instructions, OF(agent)) ASSISTANT(04, blocks, OF(agent))

START_TEST(two_launches_in_one_record_are_two_items)
{
    assert_items(only("subagent", items_of(KEYS, ASSISTANT(01, LAUNCH("a", "okapi") "," LAUNCH("b", "okapi"), ""))),
        "subagent 1s {a:subagent < a @ }: Agent\nsubagent 1s {b:subagent < b @ }: Agent\n");
}
END_TEST

START_TEST(a_subagent_in_its_own_file_lies_under_its_launch)
{
    const char *dir = scratch_dir();
    write_records(dir, "p/s.jsonl", PARENT);
    write_records(dir, "p/agent-w.jsonl", CHILD("w", "first", BASH("1", "by text")));
    write_records(dir, "p/s/subagents/agent-x.jsonl", CHILD("x", "okapi", BASH("2", "by meta") "," LAUNCH("c", "")));
    write_records(dir, "p/s/subagents/agent-x.meta.json", "{'toolUseId':'a'}");
    write_records(dir, "p/s/subagents/agent-y.jsonl", CHILD("y", "okapi", BASH("3", "by result")));
    write_records(dir, "p/s/subagents/agent-z.jsonl", CHILD("z", "okapi", BASH("4", "by nesting")));
    write_records(dir, "p/s/subagents/agent-z.meta.json", "{'toolUseId':'c','parentAgentId':'x'}");
    const char *items = items_at(KEYS | ORIGINS | SESSIONS, dir);
    assert_items(only(": by ", items),
        "Bash exec [] 0B failed 4s {1 < a @ user-message:u01} (/q /p /p): by text\n"
        "Bash exec [] 0B failed 4s {2 < a @ user-message:u01} (/q /p /p): by meta\n"
        "Bash exec [] 0B failed 4s {3 < b @ user-message:u01} (/q /p /p): by result\n"
        "Bash exec [] 0B failed 4s {4 < c @ user-message:u01} (/q /p /p): by nesting\n");
    assert_items(only("= ", items), only("|claude-code:s|s||/q|", items));
    ck_assert(!strstr(items, "okapi"));
}
END_TEST

START_TEST(a_subagent_finds_a_parent_that_has_moved)
{
    const char *dir = scratch_dir();
    const char *child = write_records(dir, "p/s/subagents/agent-y.jsonl", CHILD("y", "", BASH("1", "ls")));
    assert_items(items_at(ORIGINS, child), "Bash search [] 0B failed 4s (/p /p ?): ls\n");
    write_records(dir, "worktree/s.jsonl", PARENT);
    assert_items(items_at(ORIGINS, child), "Bash search [] 0B failed 4s (/q /p /p): ls\n");
}
END_TEST

START_TEST(subagents_that_launch_each_other_have_an_unknown_folder)
{
    const char *dir = scratch_dir();
    const char *child = write_records(dir, "agent-x.jsonl", CHILD("x", "", BASH("1", "ls")));
    write_records(dir, "agent-y.jsonl", CHILD("y", "", ""));
    write_records(dir, "agent-x.meta.json", "{'parentAgentId':'y'}");
    write_records(dir, "agent-y.meta.json", "{'parentAgentId':'x'}");
    assert_items(items_at(ORIGINS, child), "Bash search [] 0B failed 4s (/p /p ?): ls\n");
}
END_TEST

#define AFTER(uuid) ",'isSidechain':true,'parentUuid':'" uuid "'"

START_TEST(unnamed_subagents_in_the_file_go_by_their_chains)
{
    assert_items(only("Bash", items_of(KEYS,
        ASSISTANT(01, LAUNCH("a", "first") "," LAUNCH("b", "second"), "")
        PROMPT(02, "second", AFTER(""))
        PROMPT(03, "first", AFTER(""))
        ASSISTANT(04, BASH("x", "two"), AFTER("u02"))
        ASSISTANT(05, BASH("y", "one"), AFTER("u03"))
        RESULT(06, "x", AFTER("u04"))
        RESULT(07, "y", AFTER("u05")))),
        "Bash exec [] 5B 4s-6s {x < b @ }: two\nBash exec [] 5B 5s-7s {y < a @ }: one\n");
}
END_TEST
/* clang-format on */

int main(void)
{
    setenv("CLAUDE_CONFIG_DIR", scratch_dir(), 1);
    return RUN_TESTS(
        "claude-code-lineage", each_item_says_where_it_was_made,
        a_prompt_with_no_time_or_name_has_a_steady_key, a_prompt_names_what_it_attaches,
        joined_files_stay_apart_whatever_opens_the_second,
        an_unmarked_copy_has_the_keys_of_its_original, a_marked_copy_is_left_out,
        a_fork_answers_for_where_its_history_was_made, a_damaged_note_of_that_makes_it_unknown,
        a_fork_after_a_compaction_answers_for_where_the_original_began,
        a_file_that_starts_midway_and_names_no_original_began_anywhere,
        two_launches_in_one_record_are_two_items, a_subagent_in_its_own_file_lies_under_its_launch,
        a_subagent_finds_a_parent_that_has_moved,
        subagents_that_launch_each_other_have_an_unknown_folder,
        unnamed_subagents_in_the_file_go_by_their_chains);
}
