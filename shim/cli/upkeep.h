/* What a run does between items and within waits: it reloads, publishes the stats, and learns when
 * to stop. One thread does it all, so whoever waits calls in here. */
#pragma once

#include "host.h"
#include "metrics.h"
#include "patience.h"

struct upkeep {
    struct host *host;
    bool is_service;
    bool shows_progress;
    struct snapshot snapshot;
    struct metrics metrics;
    struct patience patience[MAX_SIGNALS];

    /* The caller keeps these three. */
    uint64_t n_read;
    uint64_t n_taken;
    int64_t first_taken_at;

    int64_t check_at;      /* NEVER while nothing can change, so an idle run never wakes */
    int64_t grace_ends_at; /* NEVER until a signal asks to stop */
    bool gave_up;
    bool cut_short; /* the rest of the input was not read */
};

void upkeep_init(struct upkeep *upkeep, struct host *host, const struct options *options);
void upkeep_deinit(struct upkeep *upkeep);

/* Acts on a SIGHUP. That replaces the roster, so no attributed item may be in hand. */
void upkeep_reload(struct upkeep *upkeep);
/* The stats may have changed, so they are to be looked at soon. */
void upkeep_schedule(struct upkeep *upkeep);

/* Does what is due. False: the run ends here, with work left. */
bool upkeep_carry_on(struct upkeep *upkeep);
/* The same, for a caller that holds input which would be left behind. */
bool upkeep_may_read_on(struct upkeep *upkeep);
/* Waits until `fd` is readable. False: stop reading. */
bool upkeep_wait(struct upkeep *upkeep, int fd);
