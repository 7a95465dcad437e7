/* Reads the headers from env_file again, since tokens expire. All else in it waits for a restart.
 */
#pragma once

#include "plugin/config/resolve.h"
#include "sinks/credentials.h"

/* Has one reference, and copies what it needs. Running out of memory fails the load, and may
 * give NULL. */
struct credentials *rotation_new(struct load *load, const struct telemetry *telemetry,
                                 const struct settings *settings);
