/* A database is only read, is never locked against its agent, and gains no file. */
#include <fcntl.h>
#include <glob.h>
#include <sys/wait.h>

#include "crush-rig.h"

static size_t count_files(void)
{
    glob_t found;
    MUST(glob(textf("%s/*/crush.db*", home), 0, nullptr, &found) == 0);
    size_t n = found.gl_pathc;
    globfree(&found);
    return n;
}

/* Locks are the process's, so an agent has to be another one. It never waits for a lock. */
static pid_t start_agent(void (*work)(void))
{
    pid_t pid = fork();
    MUST(pid >= 0);
    if (pid == 0) {
        work();
        _exit(0);
    }
    return pid;
}

static void wait_for(pid_t agent)
{
    int status;
    MUST(waitpid(agent, &status, 0) == agent);
    ck_assert_int_eq(status, 0);
}

static void write_and_die(void)
{
    db = store_create(path, "");
    put("1", "user", 1, TEXT("in the WAL"));
}

START_TEST(what_a_dead_agent_left_is_read_and_left_alone)
{
    start(0);
    sqlite3_close(db);
    db = nullptr;
    assert_items(exported(), "");
    ck_assert_uint_eq(count_files(), 1);

    wait_for(start_agent(write_and_die));
    const char *list_files[] = {"sh", "-c", "cksum \"$0\"*", path, nullptr};
    const char *before = output_of(list_files);
    assert_items(exported(), "user-message 1s: in the WAL\n");
    assert_items(output_of(list_files), before);
    ck_assert_uint_eq(count_files(), 3);

    const char *link = textf("%s/link.db", home);
    MUST(unlink(textf("%s-shm", path)) == 0 && symlink(path, link) == 0);
    assert_items(items_at(0, link), "user-message 1s: in the WAL\n");
    ck_assert_uint_eq(count_files(), 2);

    MUST(unlink(textf("%s-wal", path)) == 0 && mkfifo(textf("%s-wal", path), 0600) == 0);
    assert_items(exported(), "");
    stop(nullptr);
}
END_TEST

enum {
    N_PROMPTS = 200
};

static int to_agent[2], from_agent[2];
static const char *journal_mode;
static size_t n_items;

/* Its second half moves every row, so a reading that went on in its old snapshot would go astray.
 */
static void write_in_two_halves(void)
{
    char signal = 0;
    db = store_create(path, textf("PRAGMA journal_mode = %s; BEGIN", journal_mode));
    for (int i = 0; i < N_PROMPTS; i++)
        put(textf("%d", i), "user", 1, textf(TEXT("%2000s"), "go"));
    store_run(db, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
    MUST(write(from_agent[1], &signal, 1) == 1 && read(to_agent[0], &signal, 1) == 1);
    store_run(db, "UPDATE messages SET parts = replace(parts, ' ', ''); VACUUM");
    MUST(sqlite3_close(db) == SQLITE_OK);
}

static bool let_agent_finish(void *agent, struct item *)
{
    if (n_items++ == 0) {
        MUST(write(to_agent[1], "", 1) == 1);
        wait_for(*(pid_t *)agent);
    }
    return true;
}

static void fail_on_error(void *, const char *, uint64_t, const char *message)
{
    ck_abort_msg("%s", message);
}

START_TEST(an_agent_writes_and_closes_in_the_midst_of_a_reading)
{
    for (int i = 0; i < 2; i++) {
        start(0);
        sqlite3_close(db);
        db = nullptr;
        journal_mode = i ? "DELETE" : "WAL";
        n_items = 0;
        MUST(pipe(to_agent) == 0 && pipe(from_agent) == 0);
        pid_t agent = start_agent(write_in_two_halves);
        MUST(read(from_agent[0], &(char){}, 1) == 1);
        struct output output = {
            .context = &agent, .item = let_agent_finish, .error = fail_on_error};
        input_read_all(&items.workspace, &output, path);
        ck_assert_uint_eq(n_items, N_PROMPTS);
        ck_assert_uint_eq(count_files(), 1);
        stop(nullptr);
    }
}
END_TEST

static void open_write_and_close_often(void)
{
    for (int i = 0; i < N_PROMPTS; i++) {
        MUST(sqlite3_open(path, &db) == SQLITE_OK);
        /* SQLite asks any user of a WAL for this, since its index is rebuilt under a lock. */
        sqlite3_busy_timeout(db, 10000);
        store_run(db, "PRAGMA synchronous = OFF");
        put(textf("%d", i), "user", 1, TEXT("go"));
        MUST(sqlite3_close(db) == SQLITE_OK && count_files() == 1);
    }
}

static bool count_item(void *count, struct item *item)
{
    *(size_t *)count += item->abi.text.len != 0;
    return true;
}

START_TEST(two_inputs_follow_an_agent_that_comes_and_goes)
{
    start(0);
    sqlite3_close(db);
    db = nullptr;
    size_t counts[2] = {};
    struct output outputs[2];
    struct input *inputs[2];
    for (size_t i = 0; i < 2; i++) {
        outputs[i] = (struct output){&counts[i], count_item, fail_on_error, nullptr};
        inputs[i] = input_new(&items.workspace, &outputs[i],
                              &(struct input_options){.name = path, .is_followed = true});
    }
    size_t n_descriptors = n_open_descriptors();
    pid_t agent = start_agent(open_write_and_close_often);
    int status;
    for (size_t i = 0; waitpid(agent, &status, WNOHANG) == 0; i++)
        input_read(inputs[i % 2]);
    ck_assert_int_eq(status, 0);
    for (size_t i = 0; i < 2; i++) {
        ck_assert_int_eq(read_on(inputs[i]), READ_IDLE);
        ck_assert_uint_eq(counts[i], N_PROMPTS);
        ck_assert_uint_eq(n_open_descriptors(), n_descriptors);
        input_free(inputs[i]);
    }
    ck_assert_uint_eq(count_files(), 1);
    stop(nullptr);
}
END_TEST

/* It stops where its second commit is in the WAL, and not yet in the header of the index. */
static void stop_within_a_commit(void)
{
    char header[96], signal = 0;
    write_and_die();
    int index = open(textf("%s-shm", path), O_RDWR);
    MUST(pread(index, header, sizeof header, 0) == sizeof header);
    put("2", "user", 1, TEXT("too soon"));
    MUST(pwrite(index, header, sizeof header, 0) == sizeof header);
    MUST(write(from_agent[1], &signal, 1) == 1 && read(to_agent[0], &signal, 1) == 1);
}

static const char *hidden;

static int reveal(void)
{
    rename(textf("%s/hidden", home), hidden);
    return SQLITE_OK;
}

static void hide_until_connected(const char *suffix)
{
    hidden = textf("%s%s", path, suffix);
    MUST(rename(hidden, textf("%s/hidden", home)) == 0);
    sqlite3_auto_extension((void (*)(void))reveal);
}

/* The next reading would lack that row, and take it for deleted. */
START_TEST(an_index_that_appears_while_connecting_decides_what_is_committed)
{
    start(0);
    sqlite3_close(db);
    db = nullptr;
    MUST(pipe(to_agent) == 0 && pipe(from_agent) == 0);
    pid_t agent = start_agent(stop_within_a_commit);
    MUST(read(from_agent[0], &(char){}, 1) == 1);
    struct input *input = follow_from(0);
    assert_items(news(input), "user-message 1s: in the WAL\n");

    hide_until_connected("-shm");
    assert_items(news(input), "");
    MUST(write(to_agent[1], "", 1) == 1);
    wait_for(agent);
    stop(input);
}
END_TEST

/* Without it, the file would be read even in the middle of a checkpoint. */
START_TEST(a_wal_that_appears_while_connecting_is_read)
{
    start(0);
    sqlite3_close(db);
    db = nullptr;
    struct input *input = follow_from(0);
    assert_items(news(input), "");
    wait_for(start_agent(write_and_die));
    hide_until_connected("-wal");
    assert_items(news(input), "user-message 1s: in the WAL\n");
    stop(input);
}
END_TEST

static int64_t skipped;

int64_t __real_clock_now(void);

int64_t __wrap_clock_now(void)
{
    return __real_clock_now() + skipped;
}

static int touch_database(void)
{
    static time_t seconds;
    MUST(utimensat(AT_FDCWD, path, (struct timespec[]){{}, {.tv_sec = ++seconds}}, 0) == 0);
    return SQLITE_OK;
}

START_TEST(an_agent_that_spoils_every_reading_is_outwaited)
{
    start(0);
    put("1", "user", 1, TEXT("go"));
    sqlite3_close(db);
    db = nullptr;
    struct input *input = follow_from(0);
    sqlite3_auto_extension((void (*)(void))touch_database);
    for (; skipped < MINUTE; skipped += 10 * SECOND)
        ck_assert_int_eq(read_on(input), READ_LATER);
    sqlite3_reset_auto_extension();
    assert_items(news(input), "user-message 1s: go\n");
    stop(input);
}
END_TEST

START_TEST(an_unknown_schema_is_named_as_such)
{
    start(0);
    struct input *input = follow_from(0);
    news(input);
    store_run(db, "ALTER TABLE messages RENAME parts TO content");
    ck_assert_int_eq(read_on(input), READ_LATER);
    assert_items(exported(), "! 0: the schema is not one that crush is known to use\n");
    assert_items(items_at(0, home), "! 0: the schema is not one that crush is known to use\n");

    const char *dir = scratch_dir();
    const char *other = textf("%s/other.db", dir);
    sqlite3_close(store_create(other, "CREATE TABLE notes (text)"));
    assert_items(items_at(0, other), "! 0: the schema is not that of a known agent\n");
    assert_items(items_at(0, dir), "! 0: no transcript in this folder\n");
    MUST(truncate(other, 200) == 0);
    assert_items(items_at(0, other), "! 0: database disk image is malformed\n");
    stop(input);
}
END_TEST

START_TEST(a_new_database_may_take_its_time_to_get_tables)
{
    start(0);
    store_run(db, "DROP TABLE messages; DROP TABLE sessions");
    struct input *input = follow_from(0);
    assert_items(news(input), "");
    assert_items(exported(), "! 0: the schema is not one that crush is known to use\n");
    store_run(db, "%s", crush_tables);
    crush_put_session(db, "s", nullptr, T0);
    put("1", "user", 1, TEXT("go"));
    assert_items(news(input), "user-message 1s: go\n");
    stop(input);
}
END_TEST

START_TEST(a_damaged_page_costs_only_its_rows)
{
    start(ORIGINS);
    put("1", "user", 10, TEXT("before"));
    put("2", "user", 20, textf(TEXT("%20000s"), "lost"));
    put("3", "user", 30, TEXT("after"));
    sqlite3_close(db);
    db = nullptr;
    /* The long row's overflow pages come last. Each starts with the number of the next. */
    int fd = open(path, O_WRONLY);
    MUST(fd >= 0);
    MUST(pwrite(fd, "\xff\xff\xff\xff", 4, lseek(fd, 0, SEEK_END) - 3 * 4096) == 4 &&
         close(fd) == 0);
    assert_items(exported(), "user-message 10s (/p /p): before\n"
                             "! 0: messages row 2: database disk image is malformed\n"
                             "user-message 30s (/p ?): after\n");
    stop(nullptr);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "database", what_a_dead_agent_left_is_read_and_left_alone,
        an_agent_writes_and_closes_in_the_midst_of_a_reading,
        two_inputs_follow_an_agent_that_comes_and_goes,
        an_index_that_appears_while_connecting_decides_what_is_committed,
        a_wal_that_appears_while_connecting_is_read,
        an_agent_that_spoils_every_reading_is_outwaited, an_unknown_schema_is_named_as_such,
        a_new_database_may_take_its_time_to_get_tables, a_damaged_page_costs_only_its_rows);
}
