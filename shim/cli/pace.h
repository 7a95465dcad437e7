/* Offers items to the plugin at the pace that loses none. */
#pragma once

#include "upkeep.h"

struct pace {
    struct upkeep *upkeep;
    /* What a service may still offer before it reads the stats again. */
    uint64_t room;
    uint64_t room_bytes;
};

/* Waits for room. HT_BUSY: the run ended first. */
ht_status pace_offer(struct pace *pace, const ht_item *item);
/* Shutdown has a deadline and makes no retries, so a slow collector is waited for here. */
void pace_drain(struct pace *pace);
