/* A real tailer, with a configuration of its own, follows the events file across rotations. */
#include <sys/stat.h>

#include "rig/rig.h"

static const char *rsyslogd;

static off_t size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

static off_t n_bytes_written(struct rig *rig)
{
    off_t sum = 0;
    for (int number = 0; number <= 20; number++)
        sum += size_of(rig_rotated(rig, number));
    return sum;
}

static struct child start_tailer(struct rig *rig, const char *copy)
{
    const char *dir = scratch_dir();
    const char *config = scratch_write(
        dir, "rsyslog.conf",
        textf("global(workDirectory=\"%s\" maxMessageSize=\"256k\" localHostname=\"test\" "
              "net.enableDNS=\"off\")\n"
              "module(load=\"imfile\")\n"
              "template(name=\"line\" type=\"string\" string=\"%%msg%%\\n\")\n"
              "ruleset(name=\"copy\") { action(type=\"omfile\" file=\"%s\" template=\"line\") }\n"
              "input(type=\"imfile\" file=\"%s\" tag=\"harness\" ruleset=\"copy\")\n",
              dir, copy, rig->events_path));
    return child_start(
        (const char *[]){rsyslogd, "-n", "-f", config, "-i", textf("%s/pid", dir), NULL});
}

/* No tailer sees a file that comes and goes before it looks, so each batch waits for the last. */
START_TEST(rsyslog_gets_every_line_once)
{
    struct rig *rig = rig_start(EVENTS_FILE "events_file_max_mb = 1\nevents_file_keep = 20\n");
    rig_make_folders(rig);
    const char *copy = textf("%s/copy", rig->host->dir);
    struct child tailer = start_tailer(rig, copy);
    const char *summary = repeated("word ", 200);
    for (int i = 0; i < 20; i++) {
        rig_send_text(rig, 200, summary);
        rig_flush(rig);
        off_t n_bytes = n_bytes_written(rig);
        WAIT_UNTIL(size_of(copy) >= n_bytes);
    }
    child_stop(tailer);

    ck_assert_int_gt(size_of(rig_rotated(rig, 5)), 0);
    json_object *copied = received_lines(copy);
    ck_assert_uint_eq(json_count(copied), 4000);
    bool seen[4000] = {0};
    for (size_t i = 0; i < ARRAY_LEN(seen); i++) {
        size_t seq = json_object_get_uint64(json_at(json_nth(copied, i), "/agent.item.seq"));
        MUST(seq < ARRAY_LEN(seen) && !seen[seq]);
        seen[seq] = true;
    }
    rig_finish(rig);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return skip("rsyslogd is not installed");
    rsyslogd = argv[1];
    return RUN_TESTS("rsyslog", rsyslog_gets_every_line_once);
}
