/* The installed headers, as a strict compiler of either language sees them. */
#include "harness_telemetry.h"
#include "harness_telemetry_loader.h"

const ht_plugin *harness_telemetry_plugin(void)
{
    return ht_library_plugin(0);
}
