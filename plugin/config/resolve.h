/* From [telemetry] and the environment to the settings that the pipeline runs on. */
#pragma once

#include "plugin/config/config.h"
#include "plugin/config/otlp.h"

/* The settings, and what a report needs to say where they came from. */
struct resolved {
    struct settings settings;
    struct otlp_signal otlp[2];
    struct destination destinations[3];
    struct pairs resource;
    enum source disabled_by; /* where OTEL_SDK_DISABLED is true, or SOURCE_DEFAULT */
};

bool resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
             struct str host_version, struct resolved *resolved);
