#include "deadline.h"

#include "base/clock.h"
#include "base/str.h"

/* A collector that starts beside us gets this long, which leaves time to end within ten seconds. */
#define FROM_FIRST_ITEM (8 * SECOND)
/* A first attempt that comes later than that still gets its retry. */
#define FROM_FIRST_FAILURE (1500 * MILLISECOND)

const char *deadline_passed(struct deadline *deadline, const ht_signal_stats *signal,
                            int64_t started_at, int64_t now)
{
    if (signal->batches_expired)
        return "giving up: a batch ran out of time for retries";
    if (signal->requests_answered || !(signal->requests_retryable + signal->requests_permanent))
        return NULL;
    if (!deadline->ends_at)
        deadline->ends_at = MAX_OF(started_at + FROM_FIRST_ITEM, now + FROM_FIRST_FAILURE);
    return now >= deadline->ends_at ? "giving up: the collector was never reachable" : NULL;
}
