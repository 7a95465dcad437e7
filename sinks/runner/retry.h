/* When a batch is tried again, and when it is given up. It reads no clock. */
#pragma once

#include "base/clock.h"

#define RETRY_FIRST_BACKOFF SECOND
#define RETRY_LONGEST_BACKOFF (30 * SECOND)
#define RETRY_TIME_LIMIT (5 * MINUTE)
#define RETRY_LONGEST_PAUSE HOUR

struct retry {
    unsigned seed;
    int64_t backoff;
    int64_t began_at;
    int64_t give_up_at;
    int64_t not_before; /* it outlasts a batch that was given up, and so pauses the signal */
};

/* Before a batch's first attempt. The limit may be NEVER. */
void retry_begin(struct retry *retry, int64_t now, int64_t time_limit);
/* After an attempt that may be repeated: sets not_before. False: give the batch up now. */
bool retry_schedule(struct retry *retry, int64_t retry_after, int64_t now);
