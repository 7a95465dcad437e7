/* The events file on a disk that misbehaves. Logs run beside it, and must never notice. */
#include <errno.h>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "rig/rig.h"

static void finish(struct rig *rig)
{
    if (rig->host->instance)
        rig_stop(rig);
    ASSERT_STAT(rig, "logs", exported, rig->n_items);
    ASSERT_STAT(rig, "logs", last_error[0], '\0');
    rig_finish(rig);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    ck_assert_msg(lstat(path, &status) == 0, "%s: %s", path, strerror(errno));
    return status;
}

static void assert_private(struct rig *rig)
{
    ck_assert_uint_eq(status_of(rig->events_path).st_mode, S_IFREG | 0600);
    ck_assert_uint_eq(status_of(rig->events_dir).st_mode, S_IFDIR | 0700);
    ck_assert_uint_eq(status_of(textf("%s/..", rig->events_dir)).st_mode, S_IFDIR | 0700);
}

static void assert_batch_fails(struct rig *rig, const char *reason)
{
    uint64_t n_failed = host_signal(rig->host, "events_file").failed;
    rig_deliver(rig, 20);
    ASSERT_STAT(rig, "events_file", failed, n_failed + 20);
    ASSERT_ERROR(rig, "events_file", reason);
    ck_assert_uint_eq(host_logged(rig->host, reason), 1);
}

static void assert_batch_is_written(struct rig *rig)
{
    uint64_t n_exported = host_signal(rig->host, "events_file").exported;
    rig_deliver(rig, 3);
    ASSERT_STAT(rig, "events_file", exported, n_exported + 3);
    ck_assert_uint_eq(json_count(rig_lines(rig)), n_exported + 3 + rig->n_other_lines);
    assert_private(rig);
}

/* For this thread and those that it starts, root becomes an owner like any other. */
static void give_up_privileges(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    MUST(syscall(SYS_capset, &header, none) == 0);
}

START_TEST(modes_do_not_depend_on_the_umask)
{
    give_up_privileges();
    const mode_t masks[] = {0, 0177, 0777};
    for (size_t i = 0; i < ARRAY_LEN(masks); i++) {
        struct rig *rig = rig_start(LOGS EVENTS_FILE);
        mode_t before = umask(masks[i]);
        assert_batch_is_written(rig);
        umask(before);
        finish(rig);
    }
}

START_TEST(a_file_that_others_could_read_is_made_private)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    assert_batch_is_written(rig);
    MUST(chmod(rig->events_path, 0666) == 0);
    assert_batch_is_written(rig);
    finish(rig);
}

static ssize_t write_until_full(int fd, const void *bytes, size_t len)
{
    static int n_calls;
    if (n_calls++ == 0)
        return __real_write(fd, bytes, len / 2 + 1);
    errno = ENOSPC;
    return -1;
}

START_TEST(a_disk_that_fills_mid_batch_leaves_no_part_of_it)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    assert_batch_is_written(rig);
    instead_of_write = write_until_full;
    assert_batch_fails(rig, "No space left on device");
    assert_batch_fails(rig, "No space left on device");
    ASSERT_STAT(rig, "events_file", health, HT_HEALTH_FAILING);
    instead_of_write = NULL;
    assert_batch_is_written(rig);
    finish(rig);
}

/* The kernel raises SIGXFSZ too, which would kill this process. */
START_TEST(a_file_size_limit_neither_tears_a_line_nor_reaches_the_host)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    assert_batch_is_written(rig);
    struct rlimit before;
    MUST(getrlimit(RLIMIT_FSIZE, &before) == 0);
    MUST(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, before.rlim_max}) == 0);
    rig_deliver(rig, 500);
    MUST(setrlimit(RLIMIT_FSIZE, &before) == 0);
    ASSERT_STAT(rig, "events_file", failed, 500);
    ASSERT_ERROR(rig, "events_file", "File too large");
    assert_batch_is_written(rig);
    finish(rig);
}

static ssize_t write_haltingly(int fd, const void *bytes, size_t len)
{
    static int n_calls;
    errno = EINTR;
    return n_calls++ % 2 ? -1 : __real_write(fd, bytes, MIN_OF(len, 97));
}

START_TEST(short_and_interrupted_writes_are_continued)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    instead_of_write = write_haltingly;
    assert_batch_is_written(rig);
    finish(rig);
}

START_TEST(a_permission_that_is_revoked_costs_only_the_batches_meanwhile)
{
    give_up_privileges();
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    assert_batch_is_written(rig);
    const char *paths[] = {rig->events_path, rig->events_dir};
    for (size_t i = 0; i < ARRAY_LEN(paths); i++) {
        mode_t before = status_of(paths[i]).st_mode;
        MUST(chmod(paths[i], 0400) == 0);
        assert_batch_fails(rig, "Permission denied");
        MUST(chmod(paths[i], before) == 0);
        assert_batch_is_written(rig);
    }
    finish(rig);
}

START_TEST(a_file_or_folder_that_is_removed_comes_back)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    const char *paths[] = {rig->events_path, rig->events_dir, textf("%s/state", rig->host->dir)};
    for (size_t depth = 0; depth < ARRAY_LEN(paths); depth++) {
        assert_batch_is_written(rig);
        for (size_t i = 0; i <= depth; i++)
            MUST(remove(paths[i]) == 0);
        rig->n_other_lines -= 3;
    }
    assert_batch_is_written(rig);
    finish(rig);
}

START_TEST(a_file_that_is_moved_or_emptied_is_noticed)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    assert_batch_is_written(rig);
    MUST(rename(rig->events_path, rig_rotated(rig, 1)) == 0);
    assert_batch_is_written(rig);
    MUST(truncate(rig->events_path, 0) == 0);
    rig->n_other_lines -= 3;
    assert_batch_is_written(rig);
    ck_assert_uint_eq(json_count(received_lines(rig->events_path)), 3);
    finish(rig);
}

START_TEST(a_torn_tail_does_not_swallow_the_next_line)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    rig_make_folders(rig);
    scratch_write(rig->events_dir, "events.jsonl", "{\"a\":");
    rig_deliver(rig, 3);
    const char *contents = scratch_read(rig->events_path);
    ck_assert(str_starts_with(str_from(contents), STR("{\"a\":\n{\"schema\"")));
    scratch_write(rig->events_dir, "events.jsonl", strchr(contents, '\n') + 1);
    finish(rig);
}

START_TEST(a_symbolic_link_is_not_followed)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    rig_make_folders(rig);
    const char *target = textf("%s/target", rig->host->dir);
    MUST(symlink(target, rig->events_path) == 0);
    assert_batch_fails(rig, "symbolic link");
    ck_assert_ptr_null(scratch_read(target));

    scratch_write(rig->host->dir, "target", "mine");
    assert_batch_fails(rig, "symbolic link");
    ck_assert_str_eq(scratch_read(target), "mine");
    MUST(unlink(rig->events_path) == 0);
    assert_batch_is_written(rig);
    finish(rig);
}

START_TEST(only_a_regular_file_is_written)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    const char *in_the_way = scratch_write(rig->host->dir, "state", "");
    assert_batch_fails(rig, "Not a directory");
    MUST(unlink(in_the_way) == 0);
    rig_make_folders(rig);

    MUST(mkfifo(rig->events_path, 0600) == 0);
    assert_batch_fails(rig, "not a regular file");
    MUST(unlink(rig->events_path) == 0 && mkdir(rig->events_path, 0700) == 0);
    assert_batch_fails(rig, "Is a directory");
    MUST(rmdir(rig->events_path) == 0);
    assert_batch_is_written(rig);
    finish(rig);
}

START_TEST(shutdown_returns_while_a_write_is_still_blocked)
{
    struct rig *rig = rig_start(ALL_SIGNALS "queue_size = 20\nbatch_size = 10\n");
    instead_of_write = stalled_write;
    for (int i = 0; i < 5; i++)
        rig_deliver(rig, 10);
    pass_time(MINUTE);
    ASSERT_STAT(rig, "events_file", health, HT_HEALTH_STALLED);
    rig_send(rig, 1);

    rig_stop(rig);
    ck_assert_uint_eq(n_stalled(), 1);
    ASSERT_STAT(rig, "events_file", failed, 10);
    ASSERT_STAT(rig, "events_file", dropped_queue, 41);
    ASSERT_STAT(rig, "traces", exported, 51);

    const char *log = host_log(rig->host);
    end_stalls();
    WAIT_UNTIL(n_plugin_threads() == 0);
    ck_assert_str_eq(host_log(rig->host), log);
    finish(rig);
}

static int stalled_sync(void)
{
    stall();
    return EIO;
}

START_TEST(shutdown_returns_while_the_last_sync_is_still_blocked)
{
    struct rig *rig = rig_start(LOGS EVENTS_FILE);
    before_sync = stalled_sync;
    rig_send(rig, 3);
    rig_stop(rig);
    ck_assert_uint_eq(n_stalled(), 1);
    ASSERT_STAT(rig, "events_file", exported, 3);
    finish(rig);
}

START_TEST(a_lack_of_descriptors_passes)
{
    struct rig *rig = rig_start(ALL_SIGNALS);
    struct rlimit before;
    MUST(getrlimit(RLIMIT_NOFILE, &before) == 0);
    MUST(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, before.rlim_max}) == 0);
    rig_deliver(rig, 2);
    MUST(setrlimit(RLIMIT_NOFILE, &before) == 0);
    ASSERT_ERROR(rig, "events_file", "Too many open files");
    pass_time(SECOND);
    assert_batch_is_written(rig);
    ASSERT_STAT(rig, "logs", exported, 5);
    rig_finish(rig);
}

/* Tailers give up on a line that is longer than their buffer, so the manual names a size. */
START_TEST(the_longest_line_is_valid_and_below_256_kib)
{
    const char *fillings[] = {"\"", "\1"};
    for (size_t i = 0; i < ARRAY_LEN(fillings); i++) {
        struct rig *rig = rig_new(NULL);
        ht_str text = ht_text(repeated(fillings[i], 5000));
        rig->host->args.host_version = text;
        rig_init(rig, LOGS EVENTS_FILE);
        ht_str targets[HT_MAX_TARGETS];
        rig_offer(rig, largest_item(0, text, targets));
        rig_flush(rig);
        ASSERT_STAT(rig, "events_file", exported, 1);
        ck_assert_int_gt(status_of(rig->events_path).st_size, 32 * 1024);
        ck_assert_int_lt(status_of(rig->events_path).st_size, 256 * 1024);
        finish(rig);
    }
}

int main(void)
{
    return RUN_TESTS(
        "disk", modes_do_not_depend_on_the_umask, a_file_that_others_could_read_is_made_private,
        a_disk_that_fills_mid_batch_leaves_no_part_of_it,
        a_file_size_limit_neither_tears_a_line_nor_reaches_the_host,
        short_and_interrupted_writes_are_continued,
        a_permission_that_is_revoked_costs_only_the_batches_meanwhile,
        a_file_or_folder_that_is_removed_comes_back, a_file_that_is_moved_or_emptied_is_noticed,
        a_torn_tail_does_not_swallow_the_next_line, a_symbolic_link_is_not_followed,
        only_a_regular_file_is_written, shutdown_returns_while_a_write_is_still_blocked,
        shutdown_returns_while_the_last_sync_is_still_blocked, a_lack_of_descriptors_passes,
        the_longest_line_is_valid_and_below_256_kib);
}
