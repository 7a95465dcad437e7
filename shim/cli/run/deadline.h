/* When `export` stops waiting for a collector. One that is merely slow is waited for. */
#pragma once

#include "snapshot.h"

/* For one signal. A zeroed one has seen no failure. */
struct deadline {
    int64_t ends_at;
};

/* Why to give up now, or NULL. `started_at` is when the plugin took the first item. */
const char *deadline_passed(struct deadline *deadline, const ht_signal_stats *signal,
                            int64_t started_at, int64_t now);
