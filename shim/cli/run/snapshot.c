#include "snapshot.h"

bool snapshot_is_drained(const struct snapshot *snapshot, bool healthy_only)
{
    FOR_EACH_SIGNAL (signal, snapshot)
        if (signal->pending && (!healthy_only || signal->health == HT_HEALTH_OK))
            return false;
    return snapshot->stats.intake_pending == 0;
}
