/* A broken plugin is the real one behind a wrapper with one defect. Each shows that a case of the
 * suite can fail, and for the reason that it gives. */
#pragma once

#include "base/str.h"
#include "harness_telemetry.h"

/* What is left zero behaves as the real plugin does. */
struct defect {
    /* The config file is read as if it had `as` in place of the first `misread`. */
    const char *misread;
    const char *as;
    void (*alter_args)(ht_init_args *args);
    void (*alter_item)(ht_item *item);
    void (*alter_signal)(ht_signal_stats *signal);
    ht_plugin replace; /* calls in place of those in `wrapped`, and bits to flip in the rest */
};

/* The wrapper's own calls, with the other alterations applied. */
extern ht_plugin wrapped;
/* What the last init was given. */
extern ht_init_args host_args;

void log_to_host(ht_str message);
const ht_plugin *wrap(const char *real_path, const struct defect *chosen);
