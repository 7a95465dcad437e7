/* From the host's files and environment to what the pipeline runs on: settings, which last until
 * shutdown, and consent, which a reload replaces. Nothing here starts or opens a destination. */
#pragma once

#include "harness_telemetry.h"

#include "sinks/options.h"
#include "sinks/runner/log.h"

struct settings {
    const struct destination *destinations; /* the enabled signals */
    size_t n_destinations;
    struct sink_options sinks;
    bool omit_prompts;
    int64_t shutdown_timeout;
};

struct config;
struct consent;

/* Loads and resolves everything, logs the warnings and the startup lines, and makes the host's
 * report callbacks. `args` is whole: the entry point has brought it to this version's size, and
 * checked its pointers. On failure it fills `error`, which may be NULL, and returns nothing. */
ht_status config_load(const ht_init_args *args, struct log *log, struct config **config,
                      struct consent **consent, const ht_error *error);

/* Reads the files again for a new consent, under the export_all that was loaded at first. Warns
 * when [telemetry] has changed, and reports the harnesses. Of the settings only the credentials
 * change, even if it fails. Make one call at a time. */
ht_status config_reload(struct config *config, const ht_reload_args *args, struct log *log,
                        struct consent **consent, const ht_error *error);

const struct settings *config_settings(const struct config *config);
void config_free(struct config *config);

enum verdict {
    VERDICT_EXPORT,
    VERDICT_WITHHOLD,
    VERDICT_UNKNOWN_PROJECT, /* withheld, because an opt-out could not be seen */
};

/* On the path of every item: one hash lookup, no allocation. */
enum verdict consent_decide(const struct consent *consent, struct str harness);
void consent_free(struct consent *consent);
