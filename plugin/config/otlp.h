/* The settings of one OTLP signal. Highest first: the signal's own variable, the generic one,
 * [telemetry], the default. Each variable comes from the host's environment, then from env_file. */
#pragma once

#include "plugin/config/pairs.h"
#include "plugin/config/telemetry.h"

struct otlp_signal {
    const struct sink_type *sink;
    struct otlp_options options;
    struct pairs headers;
    enum source endpoint_source;
    enum source compression_source;
    enum source timeout_source;
    const char *shown_proxy;
};

/* Fills what follows `sink`, and adds the signal's credentials to `secrets`. */
bool otlp_resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
                  struct table *secrets, struct otlp_signal *signal);
