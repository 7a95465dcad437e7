/* Waiting for another thread. The limit is there to name what never happened, not to time it. */
#pragma once

#include <check.h>
#include <unistd.h>

#include "base/clock.h"

#define PATIENCE (15 * SECOND)

#define WAIT_UNTIL(condition)                                                         \
    do {                                                                              \
        for (int64_t give_up_at = clock_now() + PATIENCE; !(condition); usleep(1000)) \
            if (clock_now() > give_up_at)                                             \
                ck_abort_msg("gave up waiting until %s", #condition);                 \
    } while (0)
