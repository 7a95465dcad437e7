/* --metrics-file: a Prometheus textfile, replaced whole so that no scrape sees half of it. */
#pragma once

#include "snapshot.h"

#include "base/buf.h"

struct metrics {
    const char *path; /* NULL: none is kept */
    struct buf written;
    bool failing;
};

/* Writes the file if its text has changed. A failure is said once, until a write succeeds. */
void metrics_update(struct metrics *metrics, const struct snapshot *snapshot);
void metrics_deinit(struct metrics *metrics);
