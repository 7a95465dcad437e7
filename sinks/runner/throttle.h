/* Lets one warning of each kind through a minute, and counts them all. A zeroed one is ready. */
#pragma once

#include <stdint.h>

struct throttle {
    struct throttle_kind {
        char name[128];
        int64_t count;
        int64_t quiet_until;
    } kinds[32];
};

/* Returns how often this kind has occurred, or zero when it is to be kept quiet. */
int64_t throttle_count(struct throttle *throttle, const char *name, int64_t now);
