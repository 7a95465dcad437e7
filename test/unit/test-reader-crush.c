#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "reader-rig.h"
#include "shim/transcript/crush.h"

static const char *path;
static sqlite3 *db;
static struct seen_items items;
static struct crush *crush;

static void start(void)
{
    const char *home = scratch_dir();
    setenv("CRUSH_GLOBAL_DATA", home, 1);
    path = textf("%s/odd?#%%41.db", home);
    db = crush_create(path);
    collect_into(&items);
    crush = crush_new(path, &items.output);
}

static void stop(void)
{
    crush_free(crush);
    sqlite3_close(db);
}

static const char *news(void)
{
    ck_assert_int_eq(crush_read(crush, STR("/p")), CRUSH_DONE);
    return take(&items);
}

START_TEST(rewritten_rows_give_what_a_full_read_gives)
{
    start();
    crush_put(db, "1", "user", 1, PART_TEXT("go"));
    crush_put(db, "2", "assistant", 2, PART_CALL("a", "bash", "{`comm"));
    ck_assert_str_eq(news(), "0 user-message 1s: go\n");

    /* A second turn overlaps the first. */
    crush_put(db, "3", "assistant", 3, PART_CALL("b", "agent", "{}"));
    ck_assert_str_eq(news(), "0 subagent 3s: agent\n");
    crush_put(db, "2", "assistant", 2, PART_CALL("a", "bash", "{`command`:`make`}"));
    crush_put(db, "4", "tool", 4, PART_RESULT("a", "Exit code 2\\n<cwd>/p</cwd>"));
    ck_assert_str_eq(news(), "0 bash exec [] 25B failed 2s-4s: make\n");
    crush_put(db, "5", "user", 5, PART_TEXT("well?"));
    ck_assert_str_eq(news(), "1 user-message 5s: well?\n");
    crush_put(db, "3", "assistant", 3, PART_CALL("b", "agent", "{}") "," PART_FINISH("error", 06));
    ck_assert_str_eq(news(), "0 error 6s: API: down\n");
    ck_assert_str_eq(news(), "");
    crush_put(db, "6", "assistant", 7, PART_FINISH("canceled", 08));
    ck_assert_str_eq(news(), "1 agent other [] 0B failed 3s: agent\n2 turn-aborted 8s\n");

    ck_assert_str_eq(items_at(path), "0 user-message 1s: go\n"
                                     "0 subagent 3s: agent\n"
                                     "0 error 6s: API: down\n"
                                     "0 bash exec [] 25B failed 2s-4s: make\n"
                                     "1 user-message 5s: well?\n"
                                     "1 agent other [] 0B failed 3s: agent\n"
                                     "2 turn-aborted 8s\n");
    stop();
}
END_TEST

START_TEST(a_reused_rowid_is_a_new_row)
{
    start();
    crush_put(db, "1", "user", 1, PART_TEXT("a"));
    crush_put(db, "2", "user", 2, PART_TEXT("b"));
    crush_put(db, "3", "assistant", 2, "");
    news();
    crush_sql(db, "DELETE FROM messages WHERE id > '1'");
    crush_put(db, "4", "user", 3, PART_TEXT("c"));
    crush_put(db, "5", "user", 3, PART_TEXT("d"));
    ck_assert_str_eq(news(), "0 user-message 3s: c\n0 user-message 3s: d\n");
    stop();
}
END_TEST

START_TEST(a_summary_is_one_compaction)
{
    start();
    crush_put(db, "1", "assistant", 1, PART_FINISH("end_turn", 01));
    ck_assert_str_eq(news(), "");
    crush_sql(db, "UPDATE sessions SET summary_message_id = '1'");
    ck_assert_str_eq(news(), "0 compaction 1s\n");
    crush_sql(db,
              "ALTER TABLE messages ADD is_summary_message;"
              "INSERT INTO messages VALUES ('2', 's', 'assistant', '[]', '', 1767225602000, 1)");
    ck_assert_str_eq(news(), "0 compaction 2s\n");
    ck_assert_str_eq(items_at(path), "0 compaction 1s\n0 compaction 2s\n");
    stop();
}
END_TEST

START_TEST(a_bad_row_costs_itself_and_a_subagent_has_no_prompt)
{
    start();
    crush_put(db, "1", "user", 1, "{");
    crush_put(db, "2", "user", 2, PART_TEXT("from the parent"));
    crush_put(db, "3", "user", 3, PART_TEXT("typed"));
    crush_sql(db, "INSERT INTO sessions (id, parent_session_id) VALUES ('child', 's');"
                  "UPDATE messages SET session_id = 'child' WHERE id = '2'");
    ck_assert_str_eq(news(),
                     "! 0: message row 1: malformed JSON: quoted object property name expected\n"
                     "0 user-message 3s: typed\n");
    stop();
}
END_TEST

static size_t count_files(const char *dir)
{
    glob_t found;
    MUST(glob(textf("%s/*", dir), 0, NULL, &found) == 0);
    size_t n = found.gl_pathc;
    globfree(&found);
    return n;
}

START_TEST(reading_leaves_no_file_behind)
{
    const char *dir = scratch_dir();
    const char *original = textf("%s/crush.db", scratch_dir());
    path = textf("%s/crush.db", dir);
    db = crush_create(original);
    crush_put(db, "1", "user", 1, PART_TEXT("in the WAL"));
    MUST(link(original, path) == 0 && link(textf("%s-wal", original), textf("%s-wal", path)) == 0);
    ck_assert_str_eq(items_at(path), "0 user-message 1s: in the WAL\n");
    ck_assert_uint_eq(count_files(dir), 2);

    sqlite3_close(db);
    MUST(unlink(textf("%s-wal", path)) == 0);
    ck_assert_str_eq(items_at(dir), "0 user-message 1s: in the WAL\n");
    ck_assert_uint_eq(count_files(dir), 1);
}
END_TEST

static const char *session_at(const char *database)
{
    items.with_sessions = true;
    transcript_read_path(database, &items.output);
    return take(&items);
}

START_TEST(the_list_of_projects_gives_the_folder)
{
    const char *home = scratch_dir();
    setenv("CRUSH_GLOBAL_DATA", home, 1);
    collect_into(&items);
    MUST(mkdir(textf("%s/.crush", home), 0700) == 0);
    path = textf("%s/.crush/crush.db", home);
    db = crush_create(path);
    crush_put(db, "1", "user", 1, PART_TEXT("go"));
    sqlite3_close(db);
    ck_assert_ptr_nonnull(strstr(session_at(path), textf("|%s|m\n", home)));

    scratch_write(home, "projects.json",
                  json(textf("{'projects':[{'path':'/new','data_dir':'%s/.crush','last_accessed':"
                             "'2026-01-02T00:00:00Z'},{'path':'%s','last_accessed':"
                             "'2026-01-01T00:00:00Z'}]}]} stray",
                             home, home)));
    ck_assert_ptr_nonnull(strstr(session_at(path), "|s|new \u2014 s|/new|m\n"));
}
END_TEST

START_TEST(another_programs_database_is_refused)
{
    start();
    crush_sql(db, "DROP TABLE messages");
    ck_assert_str_eq(items_at(path),
                     "! 0: cannot be read as a Crush database: no such table: messages\n");
    stop();
}
END_TEST

int main(void)
{
    return RUN_TESTS("reader-crush", rewritten_rows_give_what_a_full_read_gives,
                     a_reused_rowid_is_a_new_row, a_summary_is_one_compaction,
                     a_bad_row_costs_itself_and_a_subagent_has_no_prompt,
                     reading_leaves_no_file_behind, the_list_of_projects_gives_the_folder,
                     another_programs_database_is_refused);
}
