#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "reader-rig.h"
#include "shim/follow/follow.h"

#define HEADER "{'type':'session','id':'s','cwd':'/p'}\n"
#define MESSAGE(at, members) "{'type':'message'," at ",'message':{" members "}}\n"
#define PROMPT(at, text) MESSAGE(at, "'role':'user','content':'" text "'")
#define CALL(at) \
    MESSAGE(at, "'role':'assistant','content':[{'type':'toolCall','id':'a','name':'T'}]")
#define RESULT(at) MESSAGE(at, "'role':'toolResult','toolCallId':'a'")

static const char *home;
static struct seen_items items;
static struct follow *follow;

static const char *at_home(const char *name)
{
    home = home ? home : scratch_dir();
    return textf("%s/%s", home, name);
}

/* Makes the folders on the way, too. */
static void append(const char *name, const char *records)
{
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        mkdir(at_home(textf("%.*s", (int)(slash - name), name)), 0700);
    FILE *file = fopen(at_home(name), "a");
    MUST(file && fputs(json(records), file) >= 0 && fclose(file) == 0);
}

static void make_old(const char *name)
{
    MUST(utimensat(AT_FDCWD, at_home(name), (struct timespec[]){{1, 0}, {1, 0}}, 0) == 0);
}

static void move(const char *from, const char *to)
{
    MUST(rename(at_home(from), at_home(to)) == 0);
}

/* Without a store, the agents' own, in a scratch home. */
static void start(const char *store, int64_t since)
{
    clearenv();
    setenv("HOME", at_home(""), 1);
    collect_into(&items);
    const char *stores[] = {store ? at_home(store) : NULL};
    follow = follow_new(&(struct follow_options){stores, store ? 1 : 0, since}, &items.output);
    MUST(follow);
}

static bool is_readable(void)
{
    return poll(&(struct pollfd){follow_fd(follow), POLLIN, 0}, 1, 0) == 1;
}

/* inotify queues an event before the write returns, so there is nothing to wait for. */
static const char *news(void)
{
    while (is_readable())
        follow_step(follow);
    return take(&items);
}

static const char *awaited_news(void)
{
    const char *text;
    WAIT_UNTIL(*(text = news()));
    return text;
}

START_TEST(history_gives_the_context_and_stays_back)
{
    append("s/a.jsonl", HEADER "torn\n" CALL(AT(01)) RESULT(AT(02)) CALL(AT(03)) "{'type':'mess");
    make_old("s/a.jsonl");
    start("s", 0);
    ck_assert(!is_readable());
    append("s/a.jsonl", "age'," AT(04) ",'message':{'role':'toolResult','toolCallId':'a'}");
    ck_assert_str_eq(news(), "");
    append("s/a.jsonl", "}\ntorn\n" CALL(AT(05)));
    ck_assert_str_eq(news(), "1 T other [] 0B 3s-4s: T\n! 7: malformed JSON: boolean expected\n");
    follow_free(follow);
}
END_TEST

START_TEST(a_whole_record_does_not_wait_for_its_newline)
{
    append("s/a.jsonl", HEADER "{'type':'compaction'," AT(01) "}");
    start("s", 0);
    append("s/a.jsonl", "\n{'type':'compaction'," AT(02) "}");
    ck_assert_str_eq(news(), "0 compaction 2s\n");
    append("s/a.jsonl", "\ntorn\n");
    ck_assert_str_eq(news(), "! 4: malformed JSON: boolean expected\n");
    follow_free(follow);
}
END_TEST

START_TEST(since_replays_by_the_time_of_completion)
{
    char now[32];
    strftime(now, sizeof now, "%FT%TZ", gmtime(&(time_t){time(NULL) - 60}));
    append("s/a.jsonl",
           textf(HEADER "{'type':'compaction','timestamp':'2001-01-01T00:00:00Z'}\n" CALL(
                     "'timestamp':'2001-01-01T00:00:00Z'") RESULT("'timestamp':'%s'"),
                 now));
    start("s", HOUR);
    const char *got = news();
    ck_assert_msg(strncmp(got, "0 T other", 9) == 0 && !strchr(got, '\n')[1], "%s", got);
    follow_free(follow);
}
END_TEST

START_TEST(each_store_is_found_when_it_appears)
{
    start(NULL, 0);
    append("elsewhere/a.jsonl", HEADER PROMPT(AT(01), "never"));
    append("a.jsonl", HEADER PROMPT(AT(01), "never"));
    append(".pi/agent/sessions/x/a.jsonl", HEADER PROMPT(AT(01), "pi"));
    ck_assert_str_eq(news(), "0 user-message 1s: pi\n");
    append(".codex/history.jsonl", HEADER PROMPT(AT(01), "never"));
    append(".codex/sessions/2026/01/01/a.jsonl", HEADER PROMPT(AT(01), "codex"));
    ck_assert_str_eq(news(), "0 user-message 1s: codex\n");
    append(".claude/projects/x/other.jsonl", "{'a':1}\nnot json\n");
    append(".claude/projects/x/s/subagents/a.jsonl", HEADER PROMPT(AT(01), "claude"));
    ck_assert_str_eq(news(), "0 user-message 1s: claude\n");
    follow_free(follow);
}
END_TEST

START_TEST(a_rewritten_file_gives_only_what_is_new)
{
    append("s/a.jsonl", HEADER PROMPT(AT(01), "history"));
    start("s", 0);
    append("s/a.jsonl", PROMPT(AT(02), "a") PROMPT(AT(03), "b"));
    ck_assert_str_eq(news(), "0 user-message 2s: a\n0 user-message 3s: b\n");

    MUST(truncate(at_home("s/a.jsonl"), 0) == 0);
    ck_assert_str_eq(news(), "");
    append("s/a.jsonl", HEADER PROMPT(AT(01), "history") PROMPT(AT(01), "shorter"));
    ck_assert_str_eq(news(), "0 user-message 1s: shorter\n");

    append("s/a.tmp", HEADER PROMPT(AT(04), "longer") PROMPT(AT(02), "a") PROMPT(AT(03), "b"));
    move("s/a.tmp", "s/a.jsonl");
    ck_assert_str_eq(news(), "0 user-message 4s: longer\n");
    follow_free(follow);
}
END_TEST

START_TEST(moving_a_file_replays_nothing)
{
    start("s", 0);
    append("s/a.jsonl", HEADER PROMPT(AT(01), "a"));
    news();
    append("old/b.jsonl", HEADER PROMPT(AT(01), "history"));
    make_old("old/b.jsonl");
    move("s/a.jsonl", "s/renamed.jsonl");
    move("old", "s/old");
    ck_assert_str_eq(news(), "");
    append("s/renamed.jsonl", PROMPT(AT(02), "a"));
    append("s/old/b.jsonl", PROMPT(AT(03), "b"));
    ck_assert_str_eq(news(), "0 user-message 2s: a\n0 user-message 3s: b\n");
    follow_free(follow);
}
END_TEST

START_TEST(files_and_stores_can_vanish_and_return)
{
    start("s", 0);
    for (int round = 0; round < 4; round++) {
        append("s/a.jsonl", HEADER PROMPT(AT(01), "a"));
        ck_assert_str_eq(news(), "0 user-message 1s: a\n");
        if (round == 2) {
            move("s", "away");
            append("away/a.jsonl", PROMPT(AT(02), "never"));
        } else {
            MUST(unlink(at_home("s/a.jsonl")) == 0 && (round == 0 || rmdir(at_home("s")) == 0));
        }
        ck_assert_str_eq(news(), "");
    }
    follow_free(follow);
}
END_TEST

static size_t count(const char *text, const char *part)
{
    size_t n = 0;
    for (struct str rest = str_from(text); rest.len;)
        n += str_contains(str_split(&rest, '\n'), str_from(part));
    return n;
}

START_TEST(a_file_whose_parser_was_dropped_goes_on)
{
    start("s", 0);
    for (int i = 0; i < 600; i++)
        append(textf("s/%d.jsonl", i), HEADER PROMPT(AT(01), "a") CALL(AT(02)));
    ck_assert_uint_eq(count(news(), "user-message"), 600);
    for (int i = 0; i < 600; i++)
        append(textf("s/%d.jsonl", i), RESULT(AT(03)));
    const char *got = news();
    ck_assert_uint_eq(count(got, "0 T other [] 0B 2s-3s"), 600);
    ck_assert_uint_eq(count(got, ""), 600);
    follow_free(follow);
}
END_TEST

START_TEST(a_long_read_holds_up_no_other_file)
{
    append("s/a.jsonl", HEADER);
    start("s", 0);
    append("s/a.jsonl", textf("%*s" PROMPT(AT(01), "long"), 4 << 20, ""));
    ck_assert(follow_step(follow));
    append("s/b.jsonl", HEADER PROMPT(AT(02), "short"));
    ck_assert_str_eq(news(), "0 user-message 2s: short\n0 user-message 1s: long\n");
    follow_free(follow);
}
END_TEST

START_TEST(a_listed_crush_project_is_followed)
{
    append("data/keep", "");
    sqlite3 *db = crush_create(at_home("data/crush.db"));
    crush_put(db, "1", "user", 1, PART_TEXT("history"));
    crush_put(db, "2", "assistant", 2, PART_CALL("a", "view", "{`path`:`/p/a`}"));
    append(".local/share/crush/projects.json", textf("{'projects':[{'path':'/p','data_dir':'%s'},"
                                                     "{'path':'%s'}]}",
                                                     at_home("data"), at_home("later")));
    start(NULL, 0);
    ck_assert_str_eq(news(), "");
    crush_put(db, "2", "assistant", 2,
              PART_CALL("a", "view", "{`path`:`/p/a`}") "," PART_FINISH("error", 03));
    ck_assert_str_eq(awaited_news(), "0 error 3s: API: down\n");
    crush_put(db, "3", "tool", 4, PART_RESULT("a", "OUT"));
    ck_assert_str_eq(awaited_news(), "0 view read [a] 3B 2s-4s: view a\n");
    sqlite3_close(db);

    append("later/.crush/keep", "");
    news();
    db = crush_create(at_home("later/.crush/crush.db"));
    crush_put(db, "1", "user", 5, PART_TEXT("new"));
    ck_assert_str_eq(awaited_news(), "0 user-message 5s: new\n");
    sqlite3_close(db);
    follow_free(follow);
}
END_TEST

int main(void)
{
    return RUN_TESTS("reader-follow", history_gives_the_context_and_stays_back,
                     since_replays_by_the_time_of_completion, each_store_is_found_when_it_appears,
                     a_rewritten_file_gives_only_what_is_new, moving_a_file_replays_nothing,
                     files_and_stores_can_vanish_and_return,
                     a_file_whose_parser_was_dropped_goes_on, a_long_read_holds_up_no_other_file,
                     a_whole_record_does_not_wait_for_its_newline,
                     a_listed_crush_project_is_followed);
}
