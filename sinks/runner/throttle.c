#include "sinks/runner/throttle.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/str.h"

/* A new kind takes the place of the one that has been quiet longest. With every place in use in
 * this minute, it has none: a server cannot flood the log by varying its answer. */
static struct throttle_kind *find_kind(struct throttle *throttle, const char *name, int64_t now)
{
    struct throttle_kind *stalest = throttle->kinds;
    for (size_t i = 0; i < ARRAY_LEN(throttle->kinds); i++) {
        struct throttle_kind *kind = &throttle->kinds[i];
        if (strncmp(kind->name, name, sizeof kind->name - 1) == 0)
            return kind;
        if (kind->quiet_until < stalest->quiet_until)
            stalest = kind;
    }
    if (now < stalest->quiet_until)
        return NULL;
    stalest->count = 0;
    snprintf(stalest->name, sizeof stalest->name, "%s", name);
    return stalest;
}

int64_t throttle_count(struct throttle *throttle, const char *name, int64_t now)
{
    struct throttle_kind *kind = find_kind(throttle, name, now);
    if (!kind)
        return 0;
    kind->count++;
    if (now < kind->quiet_until)
        return 0;
    kind->quiet_until = now + MINUTE;
    return kind->count;
}
