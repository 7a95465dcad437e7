/* All that runs when there is a destination: the intake, its thread, and the signals. */
#pragma once

#include "plugin/fanout.h"
#include "plugin/intake.h"

struct snapshot {
    ht_stats totals; /* without its array */
    ht_signal_stats signals[MAX_SIGNALS];
};

/* Takes over the consent, even when it is out of memory or threads and returns NULL. */
struct pipeline *pipeline_start(const struct settings *settings, struct consent *consent,
                                struct runner_host host);

struct intake *pipeline_intake(struct pipeline *pipeline);
/* Ends each signal's wait for its next attempt, as what failed may have been mended. */
void pipeline_retry_now(struct pipeline *pipeline);
void pipeline_snapshot(struct pipeline *pipeline, struct snapshot *snapshot);

/* Flushes within the timeout, and takes the last snapshot. A log callback may still use it. */
void pipeline_stop(struct pipeline *pipeline, int64_t timeout, struct snapshot *snapshot);
/* After pipeline_stop. Its memory goes once its threads have ended too. */
void pipeline_release(struct pipeline *pipeline);
