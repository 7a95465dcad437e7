/* Tells the plugin's code from the test's, so that the linker's wrappers play their tricks on the
 * plugin alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "harness_telemetry.h"

/* The statically linked plugin, behind a vtable that keeps track. */
const ht_plugin *watched_plugin(void);

/* True on the plugin's threads and within its calls, but not in the host's log callback. */
bool is_inside_plugin(void);
/* The plugin's threads that have not ended yet. */
size_t n_plugin_threads(void);

/* Runs before each line is logged, on the thread that logs it. */
extern void (*_Atomic before_log)(const ht_log_entry *entry);
