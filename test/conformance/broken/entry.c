/* Built once for each defect. */
#include "defect.h"

extern const struct defect DEFECT;

const ht_plugin *harness_telemetry_plugin(void)
{
    return wrap(REAL_PLUGIN, &DEFECT);
}
