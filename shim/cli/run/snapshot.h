/* The plugin's stats at one moment, and what a host concludes from them. */
#pragma once

#include "harness_telemetry.h"

enum {
    MAX_SIGNALS = 8
};

struct snapshot {
    ht_stats stats; /* its `signals` are the ones below */
    ht_signal_stats signals[MAX_SIGNALS];
};

#define FOR_EACH_SIGNAL(signal, snapshot)                       \
    for (const ht_signal_stats *(signal) = (snapshot)->signals; \
         (signal) < (snapshot)->signals + (snapshot)->stats.n_signals; (signal)++)

/* Nothing is on its way to any signal, or with `healthy_only` to any healthy one. */
bool snapshot_is_drained(const struct snapshot *snapshot, bool healthy_only);

static inline uint64_t signal_n_lost(const ht_signal_stats *signal)
{
    return signal->rejected + signal->failed + signal->dropped_queue + signal->dropped_observer;
}
