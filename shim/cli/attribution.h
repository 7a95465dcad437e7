/* Whose session is this? Decides it for sessions that come with no harness name, and says once
 * why one is withheld. */
#pragma once

#include "base/table.h"
#include "host.h"

struct attribution {
    struct host *host;
    const char *fallback;     /* --harness, or NULL */
    bool falls_back_to_agent; /* without one; otherwise the session is withheld */

    struct table sessions; /* the recent ones */
    size_t n_bytes;
    struct buf key;
    int64_t resolved_at;
    bool warned; /* of an opt-out that covers no folder */
    bool failed; /* a session was withheld for lack of memory */
};

/* Sets item->harness, valid until the next call. False: withhold the item. */
bool attribute_item(struct attribution *attribution, ht_item *item);
void attribution_deinit(struct attribution *attribution);
