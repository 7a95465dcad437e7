/* A harness's table. Most keys belong to the daemon and are passed over, but never one that could
 * be meant as an opt-out. */
#pragma once

#include "plugin/config/consent.h"
#include "plugin/config/document.h"

/* Defines the harness that is named by the table's key. */
bool harness_read(struct load *load, const struct document *document,
                  const struct toml_value *table, struct consent *consent);

/* For a value that defines no harness: an export_telemetry at or anywhere under it has no effect,
 * which is an error for an opt-out and a warning for an opt-in. A harness_d there is an error
 * too, since the opt-outs in its drop-ins would be missed. */
bool harness_check_strays(struct load *load, const struct document *document,
                          const struct toml_value *value);

/* Whether a harness's key looks meant as export_telemetry: a typo, `disable_telemetry = true`,
 * `export.telemetry = false`, or [harness.a.telemetry]. */
bool harness_is_near_miss(const struct toml_value *member);
