/* One measurement, in a process of its own. */
#pragma once

#include <stdbool.h>

#include "workload.h"

struct trial {
    const struct workload *workload;
    size_t n_items;
    const char *url;     /* of a collector in another process */
    const char *program; /* the plugin, the peer's module or the CLI */

    /* Ours. */
    const char *settings; /* lines of [telemetry] */
    const char *variable; /* NAME=VALUE, or NULL */
    size_t n_harnesses;
    size_t n_callers; /* not zero: time each call of on_item */
    bool may_lose;    /* wait for the intake only, as the collector takes nothing */
    bool reloads;     /* again and again, from another thread */
    bool then_idles;
    bool has_keys; /* and attributes; for one caller */

    /* The peer's. */
    bool spans;
    bool protobuf;
    bool pinned;
};

/* Times are nanoseconds. */
struct outcome {
    double cpu;      /* of the whole process, for each unit of the first signal */
    double init_cpu; /* of loading the plugin, and init */
    double call_p50, call_p99;
    double growth; /* peak resident bytes, above those before init */
    double idle_wakeups;
    double n_exported, n_lost;
};

typedef struct outcome trial_runner(const struct trial *trial);
trial_runner run_plugin, run_peer, run_cli;

/* Exits if the trial fails, or loses what it may not. */
struct outcome measure(trial_runner *run, const struct trial *trial);

/* For the runners. */
int64_t cpu_time(void);
const char *write_config(const struct trial *trial);
