/* The top-level tables of a file: which are harnesses, and which each kind of file may hold. */
#pragma once

#include "plugin/config/consent.h"
#include "plugin/config/telemetry.h"

/* Only the global file needs `telemetry`. */
bool tables_read(struct load *load, const struct document *document, struct telemetry *telemetry,
                 struct consent *consent);
