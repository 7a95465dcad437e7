#include "sinks/runner/retry.h"

#include <stdlib.h>

#include "base/str.h"

void retry_begin(struct retry *retry, int64_t now, int64_t time_limit)
{
    retry->backoff = RETRY_FIRST_BACKOFF;
    retry->began_at = now;
    retry->give_up_at = clock_after(now, time_limit);
}

bool retry_schedule(struct retry *retry, int64_t retry_after, int64_t now)
{
    int64_t jittered = (int64_t)((double)retry->backoff * rand_r(&retry->seed) / RAND_MAX);
    retry->backoff = MIN_OF(retry->backoff * 2, RETRY_LONGEST_BACKOFF);
    if (retry_after > 0) {
        retry->not_before = now + MIN_OF(retry_after, RETRY_LONGEST_PAUSE);
        return retry->not_before < retry->give_up_at;
    }
    retry->not_before = MIN_OF(now + jittered, retry->give_up_at);
    return now < retry->give_up_at;
}
