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

/* Whether a bare table is a harness: it has one of a harness's keys, or a key that could be meant
 * to keep something from leaving. Any other may belong to a newer daemon. */
bool harness_recognise(const struct toml_value *table);
