/* The plugin is a guest in the host's process, and leaves it as it was. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "../rig.h"

enum {
    MAX_FD = 256
};

static size_t count_entries(const char *path)
{
    DIR *dir = opendir(path);
    MUST(dir);
    size_t n_entries = 0;
    while (readdir(dir))
        n_entries++;
    closedir(dir);
    return n_entries;
}

struct footprint {
    size_t n_threads;
    size_t n_descriptors;
    size_t n_files;
};

static struct footprint footprint(const struct rig *rig)
{
    return (struct footprint){count_entries("/proc/self/task"), count_entries("/proc/self/fd"),
                              count_entries(rig->host->dir)};
}

static void expect_nothing_started(struct rig *rig, struct footprint before)
{
    struct footprint after = footprint(rig);
    expect_count("connections", collector_n_connections(rig->collector), 0);
    expect_count("threads started", after.n_threads - before.n_threads, 0);
    expect_count("descriptors opened", after.n_descriptors - before.n_descriptors, 0);
    expect_count("files created", after.n_files - before.n_files, 0);
}

/* A plugin that exports elsewhere may have a destination that no configuration of ours names. */
static void expect_idle_instance(struct rig *rig)
{
    struct footprint before = footprint(rig);
    host_start(rig->host);
    uint32_t n_signals = host_stats(rig->host).n_signals;
    if (subject.is_standard || !subject.exports || !n_signals) {
        expect_status(host_offer(rig->host, tool_item(0, "ls")), HT_WITHHELD);
        expect_count("n_signals", n_signals, 0);
        host_drain(rig->host);
        expect_nothing_started(rig, before);
    }
    host_stop(rig->host);
}

static void no_destination(void)
{
    struct rig *rig = rig_new(textf(EXPORT_ALL "%s", harness_table("worker", "true")));
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_ENDPOINT=%s", collector_url(rig->collector)));
    expect_idle_instance(rig);
    rig->host->args.config_path = ht_text(textf("%s/absent.toml", rig->host->dir));
    expect_idle_instance(rig);
    rig->host->args.config_path = (ht_str){0};
    expect_idle_instance(rig);
}

static void check_only(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    struct footprint before = footprint(rig);
    rig->host->args.flags = HT_INIT_CHECK_ONLY;
    expect_status(subject.plugin->init(&rig->host->args, NULL, NULL), HT_OK);
    expect_status(host_init(rig->host), HT_OK);
    ck_assert_msg(!rig->host->instance, "init returned an instance");
    expect_nothing_started(rig, before);
}

/* What belongs to the host, a line for each thing. */
static const char *process_state(void)
{
    struct buf state = {0};
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        buf_printf(&state, "signal %d has handler %p and is %s\n", number,
                   (void *)action.sa_handler, sigismember(&blocked, number) ? "blocked" : "open");
    }
    mode_t mask = umask(0);
    umask(mask);
    char cwd[PATH_MAX];
    buf_printf(&state, "the umask is %03o\nthe locale is %s\nthe directory is %s\n", mask,
               setlocale(LC_ALL, NULL), getcwd(cwd, sizeof cwd) ? cwd : "gone");
    buf_put(&state, STR("the environment is"));
    for (char **variable = environ; variable && *variable; variable++)
        buf_printf(&state, " %s", *variable);

    const char *text = textf("%.*s", STR_ARG(buf_str(&state)));
    buf_free(&state);
    return text;
}

static void expect_process_state(const char *before)
{
    struct str then = str_from(before);
    for (struct str now = str_from(process_state()); now.len;) {
        struct str line = str_split(&now, '\n');
        if (!str_equal(line, str_split(&then, '\n')))
            ck_abort_msg("the plugin changed the process: now %.*s", STR_ARG(line));
    }
}

static void manners(void)
{
    struct rig *rig = rig_new(EVERYTHING "env_file = \"otel.env\"\n");
    scratch_write(rig->host->dir, "otel.env", "OTEL_EXPORTER_OTLP_HEADERS=x-tenant=blue-team\n");
    host_setenv(rig->host, "LC_ALL=C.UTF-8");
    collector_queue(rig->collector, (struct reply){.status = 400});
    rig->host->args.log = NULL;

    const char *output = scratch_write(rig->host->dir, "output", "");
    int fd = open(output, O_WRONLY | O_CLOEXEC);
    MUST(fd >= 0 && dup2(fd, STDOUT_FILENO) >= 0 && dup2(fd, STDERR_FILENO) >= 0);
    umask(022);
    const char *before = process_state();

    host_start(rig->host);
    rig_send_tools(rig, 0, 3);
    host_drain(rig->host);
    expect_status(host_reload(rig->host), HT_OK);
    expect_process_state(before);
    host_stop(rig->host);
    expect_process_state(before);
    fflush(NULL);
    expect_text("what it wrote to the standard streams", scratch_read(output), "");
}

static bool is_inheritable(int fd)
{
    int flags = fcntl(fd, F_GETFD);
    return flags >= 0 && !(flags & FD_CLOEXEC);
}

static void close_on_exec(void)
{
    for (int fd = STDERR_FILENO + 1; fd < MAX_FD; fd++)
        fcntl(fd, F_SETFD, FD_CLOEXEC);

    /* The file is open and a request is in flight. */
    struct rig *rig = rig_start(EVERYTHING SHORT_SHUTDOWN);
    rig_send_tools(rig, 0, 1);
    host_drain(rig->host);
    size_t n_answered = collector_n_requests(rig->collector);
    collector_answer(rig->collector, (struct reply){.action = REPLY_HANG});
    rig_send_tools(rig, 1, 1);
    host_offer(rig->host, flush_item());
    WAIT_UNTIL(!subject.is_standard || collector_n_requests(rig->collector) > n_answered);

    for (int fd = STDERR_FILENO + 1; fd < MAX_FD; fd++) {
        char target[PATH_MAX] = "";
        if (is_inheritable(fd) && readlink(textf("/proc/self/fd/%d", fd), target, PATH_MAX - 1) > 0)
            ck_abort_msg("the host's children would inherit descriptor %d, %s", fd, target);
    }
}

const struct test_case guest_cases[] = {
    {"no-destination", no_destination, "without a destination there is no thread, file or socket"},
    {"check-only", check_only, "checking a configuration starts nothing"},
    {"manners", manners,
     "signals, umask, locale, directory, environment and streams are left alone"},
    {"close-on-exec", close_on_exec, "the host's children inherit no descriptor"},
    {0},
};
