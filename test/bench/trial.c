#include "trial.h"

#include <dlfcn.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "peer.h"
#include "test/support/support.h"

int64_t cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

const char *write_config(const struct trial *trial)
{
    struct buf config = {0};
    buf_printf(&config, "[telemetry]\nexport_all = true\nendpoint = \"%s\"\n%s\n", trial->url,
               trial->settings);
    for (size_t i = 0; i < trial->n_harnesses; i++)
        buf_printf(&config, "[harness.worker-%zu]\nharness = \"codex\"\nexport_telemetry = true\n",
                   i);
    const char *path = scratch_write(scratch_dir(), "harness.toml", buf_cstr(&config));
    buf_free(&config);
    return path;
}

static struct rusage wait_for_success(pid_t child)
{
    int status;
    struct rusage usage;
    MUST(wait4(child, &status, 0, &usage) == child);
    if (status) {
        fputs("a trial failed\n", stderr);
        exit(1);
    }
    return usage;
}

struct outcome measure(trial_runner *run, const struct trial *trial)
{
    struct outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(stdout);
    pid_t child = fork();
    MUST(shared != MAP_FAILED && child >= 0);
    if (!child) {
        *shared = run(trial);
        MUST(trial->may_lose || shared->n_lost == 0);
        exit(0);
    }
    wait_for_success(child);
    struct outcome outcome = *shared;
    munmap(shared, sizeof *shared);
    return outcome;
}

struct outcome run_peer(const struct trial *trial)
{
    if (trial->pinned) {
        cpu_set_t one = {0};
        CPU_SET(sched_getcpu(), &one);
        MUST(sched_setaffinity(0, sizeof one, &one) == 0);
    }
    void *module = dlopen(trial->program, RTLD_NOW | RTLD_LOCAL);
    peer_export *export = module ? (peer_export *)dlsym(module, PEER_SYMBOL) : NULL;
    if (!export) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    int64_t start = cpu_time();
    struct peer_counts counts = export(trial);
    return (struct outcome){
        .cpu = (double)(cpu_time() - start) / (double)counts.n_exported,
        .n_lost = (double)(counts.n_sent - counts.n_exported),
    };
}

/* The CLI exits 0 only when nothing was lost. */
struct outcome run_cli(const struct trial *trial)
{
    size_t n_rounds = MAX_OF(trial->n_items / trial->workload->n_items, 1);
    const char **argv = calloc(n_rounds + 5, sizeof *argv);
    MUST(argv);
    argv[0] = trial->program;
    argv[1] = "export";
    argv[2] = "--config";
    argv[3] = write_config(trial);
    for (size_t i = 0; i < n_rounds; i++)
        argv[4 + i] = trial->workload->path;

    pid_t child;
    MUST(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr));
    MUST(posix_spawn(&child, argv[0], NULL, NULL, (char **)argv, (char *[]){NULL}) == 0);
    free(argv);
    struct rusage usage = wait_for_success(child);
    int64_t cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * SECOND +
                  (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * MICROSECOND;
    return (struct outcome){.cpu = (double)cpu / (double)(n_rounds * trial->workload->n_items)};
}
