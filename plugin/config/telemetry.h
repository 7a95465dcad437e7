/* The [telemetry] table: the keys that all signals share, and those that each sink declares. */
#pragma once

#include "plugin/config/document.h"
#include "sinks/sink.h"

/* A key is known by its index. */
enum {
    /* For the sinks that send OTLP. Variables take precedence over all but the protocol. */
    KEY_ENDPOINT,
    KEY_PROTOCOL,
    KEY_COMPRESSION,
    KEY_TIMEOUT,
    /* From here on, a key's value is the setting itself. */
    KEY_EXPORT_ALL,
    KEY_OMIT_PROMPTS,
    KEY_TRACE_STYLE,
    KEY_ENV_FILE,
    KEY_QUEUE_SIZE,
    KEY_BATCH_SIZE,
    KEY_BATCH_INTERVAL,
    KEY_IDLE_FLUSH,
    KEY_SHUTDOWN_TIMEOUT,
    /* The sinks' keys follow, in the order of the registry. */
    N_SHARED_KEYS,
    MAX_KEYS = 48,
    NO_KEY = MAX_KEYS
};

struct telemetry {
    struct key_value values[MAX_KEYS];
    struct position positions[MAX_KEYS]; /* line zero: the default */
};

void telemetry_init(struct telemetry *telemetry, const char *file);
/* Checks the table and takes its values. */
bool telemetry_read(struct load *load, const struct document *document,
                    const struct toml_value *table, struct telemetry *telemetry);
/* Copies the texts to the load's present arena. */
void telemetry_keep(struct load *load, struct telemetry *telemetry);

bool telemetry_enables(const struct telemetry *telemetry, const struct sink_type *sink);
bool telemetry_has_destination(const struct telemetry *telemetry);
/* The names of the keys whose values differ, with commas between them. */
const char *telemetry_changes(struct load *load, const struct telemetry *a,
                              const struct telemetry *b);

/* NULL past the last key. */
const struct key_spec *telemetry_spec(size_t key);
/* NO_KEY when there is none of this name, in any letter case. */
size_t telemetry_key(struct str name);
/* The key that enables the sink. Its others follow. */
size_t telemetry_first_key(const struct sink_type *sink);
/* A number as the file would give it for this key. */
const char *telemetry_format(struct load *load, size_t key, int64_t number);

static inline enum source telemetry_source(const struct telemetry *telemetry, size_t key)
{
    return telemetry->positions[key].line ? SOURCE_FILE : SOURCE_DEFAULT;
}
