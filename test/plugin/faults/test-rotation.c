/* Rotation, and what can go wrong in the middle of it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "rig/rig.h"

#define SMALL_FILES EVENTS_FILE "events_file_max_mb = 1\n"

enum {
    MIB = 1024 * 1024,
    LINES_PER_FILE = 200 /* of the long ones: a second such batch does not fit */
};

static void deliver_long_lines(struct rig *rig, size_t n_lines)
{
    rig_send_text(rig, n_lines, repeated("word ", 1000));
    rig_flush(rig);
}

static int64_t seq_of(json_object *line)
{
    return json_object_get_int64(json_object_object_get(line, "agent.item.seq"));
}

static void assert_lines_run(struct rig *rig, int64_t first, int64_t end)
{
    json_object *lines = rig_lines(rig);
    ck_assert_uint_eq(json_count(lines), end - first);
    for (size_t i = 0; i < json_count(lines); i++)
        MUST(seq_of(json_nth(lines, i)) == first + (int64_t)i);
}

static int n_files(struct rig *rig)
{
    int number = 0;
    for (struct stat status; stat(rig_rotated(rig, number), &status) == 0; number++) {
        ck_assert_uint_eq(status.st_mode, S_IFREG | 0600);
        ck_assert_int_le(status.st_size, MIB);
    }
    return number;
}

START_TEST(files_shift_by_rename_and_the_oldest_goes)
{
    struct rig *rig = rig_start(SMALL_FILES "events_file_keep = 2\n");
    struct stat before = {0}, after;
    for (int i = 0; i < 4; i++) {
        deliver_long_lines(rig, LINES_PER_FILE);
        if (i) {
            MUST(stat(rig_rotated(rig, 1), &after) == 0);
            ck_assert_uint_eq(after.st_ino, before.st_ino);
        }
        MUST(stat(rig->events_path, &before) == 0);
    }
    ck_assert_int_eq(n_files(rig), 3);
    assert_lines_run(rig, LINES_PER_FILE, 4 * LINES_PER_FILE);
    rig->n_other_lines = -LINES_PER_FILE;
    rig_finish(rig);
}

START_TEST(a_batch_larger_than_a_file_rotates_between_lines)
{
    struct rig *rig = rig_start(SMALL_FILES);
    deliver_long_lines(rig, 512);
    ck_assert_int_eq(n_files(rig), 3);
    assert_lines_run(rig, 0, 512);
    rig_finish(rig);
}

static _Atomic int n_renames_left;

static int fail_in_turn(void)
{
    return n_renames_left-- ? 0 : EIO;
}

START_TEST(a_rename_that_fails_costs_one_batch_and_no_file)
{
    for (int n_renames = 0; n_renames < 2; n_renames++) {
        struct rig *rig = rig_start(SMALL_FILES "events_file_keep = 2\n");
        deliver_long_lines(rig, LINES_PER_FILE);
        deliver_long_lines(rig, LINES_PER_FILE);
        n_renames_left = n_renames;
        before_rename = fail_in_turn;
        deliver_long_lines(rig, LINES_PER_FILE);
        ASSERT_ERROR(rig, "events_file", "cannot rotate");
        deliver_long_lines(rig, LINES_PER_FILE);
        ASSERT_STAT(rig, "events_file", failed, LINES_PER_FILE);
        ck_assert_int_eq(n_files(rig), 3);
        before_rename = NULL;
        rig_finish(rig);
    }
}

static int die_in_turn(void)
{
    return n_renames_left-- ? 0 : raise(SIGKILL);
}

START_TEST(a_kill_between_any_two_renames_loses_no_line)
{
    const char *settings = SMALL_FILES "events_file_keep = 3\n";
    for (int n_renames = 0; n_renames < 3; n_renames++) {
        /* A collector that does not listen has no thread, so this process can fork. */
        struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
        pid_t victim = fork();
        if (victim == 0) {
            rig_init(rig, settings);
            for (int i = 0; i < 3; i++)
                deliver_long_lines(rig, LINES_PER_FILE);
            n_renames_left = n_renames;
            before_rename = die_in_turn;
            deliver_long_lines(rig, LINES_PER_FILE);
            _exit(0);
        }
        int status;
        MUST(waitpid(victim, &status, 0) == victim);
        ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

        /* The restart numbers its items on from the victim's. */
        rig_init(rig, settings);
        rig->n_items = rig->n_other_lines = 3 * LINES_PER_FILE;
        deliver_long_lines(rig, LINES_PER_FILE);
        rig->n_items = LINES_PER_FILE;
        ck_assert_int_eq(n_files(rig), 4);
        assert_lines_run(rig, 0, 4 * LINES_PER_FILE);
        rig_finish(rig);
    }
}

static ssize_t write_in_pieces(int fd, const void *bytes, size_t len)
{
    sched_yield();
    return __real_write(fd, bytes, MIN_OF(len, 3000));
}

START_TEST(two_writers_share_a_path)
{
    const char *settings = SMALL_FILES "events_file_keep = 20\nbatch_size = 8\n";
    const char *summaries[] = {repeated("this ", 800), repeated("that ", 800)};
    struct rig *rigs[] = {rig_start(settings), rig_new(NULL)};
    rigs[1]->host->args.config_path = rigs[0]->host->args.config_path;
    rigs[1]->events_path = rigs[0]->events_path;
    host_start(rigs[1]->host);

    instead_of_write = write_in_pieces;
    for (int i = 0; i < 20; i++) {
        rig_send_text(rigs[i % 2], 64, summaries[i % 2]);
        host_send(rigs[i % 2]->host, flush_item());
    }
    rig_stop(rigs[0]);
    rig_stop(rigs[1]);

    json_object *lines = rig_lines(rigs[0]);
    int64_t next[2] = {0};
    for (size_t i = 0; i < json_count(lines); i++) {
        json_object *line = json_nth(lines, i);
        MUST(seq_of(line) == next[strcmp(json_text(line, "/body"), summaries[0]) != 0]++);
    }
    ck_assert(next[0] == 640 && next[1] == 640);
    ck_assert_int_ge(n_files(rigs[0]), 6);
    for (size_t i = 0; i < ARRAY_LEN(rigs); i++) {
        rigs[i]->n_other_lines = 640;
        rig_finish(rigs[i]);
    }
}

START_TEST(a_writer_that_waited_out_a_rotation_writes_to_the_new_file)
{
    struct rig *rig = rig_start(EVENTS_FILE);
    rig_deliver(rig, 2);
    int other_writer = open(rig->events_path, O_RDWR | O_CLOEXEC);
    MUST(flock(other_writer, LOCK_EX) == 0);
    size_t n_descriptors = n_open_descriptors();
    rig_send(rig, 3);
    host_send(rig->host, flush_item());
    WAIT_UNTIL(n_open_descriptors() > n_descriptors);

    MUST(rename(rig->events_path, rig_rotated(rig, 1)) == 0 && close(other_writer) == 0);
    pass_time(0);
    ck_assert_uint_eq(json_count(received_lines(rig->events_path)), 3);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS("rotation", files_shift_by_rename_and_the_oldest_goes,
                     a_batch_larger_than_a_file_rotates_between_lines,
                     a_rename_that_fails_costs_one_batch_and_no_file,
                     a_kill_between_any_two_renames_loses_no_line, two_writers_share_a_path,
                     a_writer_that_waited_out_a_rotation_writes_to_the_new_file);
}
