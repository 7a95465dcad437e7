/* Runs cases against a plugin, each in a process of its own. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct test_case {
    const char *name;
    void (*run)(void);
    const char *reason;
};

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_CRASH,
    OUTCOME_SKIP,
    N_OUTCOMES
};

/* One case being run. It is filled in by other processes, so it must lie in shared memory. */
struct trial {
    const struct test_case *test_case;
    bool needs_exports;

    pid_t worker;
    bool returned;
    enum outcome outcome;
    char detail[1024];
};

void trial_start(struct trial *trial, const char *plugin_path);
/* Returns once `outcome` and `detail` are set. */
void trial_wait(struct trial *trial);
