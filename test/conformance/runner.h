/* Runs cases against a plugin, each in a process of its own. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "test/support/host.h"

struct test_case {
    const char *name;
    void (*run)(void);
    const char *reason;
};

/* Whom a case is for. Each audience lies within the one before it. */
enum audience {
    FOR_ALL,
    FOR_EXPORTERS, /* wherever they export to: they are judged by what on_item and stats answer */
    FOR_STANDARD,  /* those with the three standard signals, judged by what arrives too */
};

/* The signals of an instance that has all three standard ones turned on. */
struct signals {
    size_t n;
    char names[HOST_MAX_SIGNALS][sizeof((ht_signal_stats *)0)->name];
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
    enum audience audience;
    uint16_t abi_minor;     /* the least that it applies to */
    struct signals signals; /* the plugin's; a case may change them, as the survey does */

    pid_t worker;
    bool returned;
    enum outcome outcome;
    char detail[1024];
};

void trial_start(struct trial *trial, const char *plugin_path);
/* Returns once `outcome` and `detail` are set. */
void trial_wait(struct trial *trial);
