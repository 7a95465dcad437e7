/* Offers items to the plugin at the pace that loses none. */
#pragma once

#include "run.h"

/* Set the first member, and zero the rest. */
struct pace {
    struct run *run;
    struct pipe_reader *pipe; /* of `export --live`, while it reads one */

    /* What may still be offered before the stats are read again. */
    uint64_t room;
    uint64_t room_bytes;
    uint64_t signal_room[MAX_SIGNALS];

    bool is_passed[MAX_SIGNALS]; /* it is too slow to wait for */
};

/* For `export`: waits for room. HT_BUSY: the run ended first. */
ht_status pace_offer_lossless(struct pace *pace, const ht_item *item);
/* For a service: waits for the intake and the healthy signals, while the others lose their oldest.
 * It waits only for quick ones while the pipe's backlog is full, or once it is stopping. */
ht_status pace_offer_live(struct pace *pace, const ht_item *item);
/* For acknowledged mode: offers it to those of `item->signals` that have room, and leaves them
 * there. HT_BUSY: none had. It waits only for the intake. */
ht_status pace_offer_to_ready(struct pace *pace, ht_item *item);

/* Shutdown has a deadline and makes no retries, so a slow collector is waited for here. */
void pace_drain(struct pace *pace);
