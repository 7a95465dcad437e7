/* Tells the host what was resolved, and from where. A header appears as its fingerprint. */
#pragma once

#include "plugin/config/consent.h"
#include "plugin/config/resolve.h"

/* One line for each enabled signal. */
void report_startup(struct load *load, const struct telemetry *telemetry,
                    const struct resolved *resolved);

/* `host` supplies the callback, which may be NULL, and its context. */
void report_settings(struct load *load, const ht_init_args *host, const struct telemetry *telemetry,
                     const struct resolved *resolved);
void report_harnesses(const ht_init_args *host, const struct consent *consent);
