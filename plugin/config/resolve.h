/* From [telemetry] and the environment to the settings that the pipeline runs on. */
#pragma once

#include "plugin/config/config.h"
#include "plugin/config/otlp.h"

/* The settings, and what a report needs to say where they came from. */
struct resolved {
    struct settings settings;
    struct destination destinations[MAX_SIGNALS];
    struct otlp_signal otlp[MAX_SIGNALS]; /* of each destination that sends OTLP */
    const struct ignored_variable *ignored;
    struct pairs resource;
    enum source disabled_by; /* where OTEL_SDK_DISABLED is true, or SOURCE_DEFAULT */
};

/* The result points into `telemetry`. */
bool resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
             struct str host_version, struct resolved *resolved);
