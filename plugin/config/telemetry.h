/* The [telemetry] table. */
#pragma once

#include "plugin/config/document.h"

enum key {
    KEY_LOGS,
    KEY_TRACES,
    KEY_EVENTS_FILE,
    KEY_ENDPOINT,
    KEY_PROTOCOL,
    KEY_COMPRESSION,
    KEY_TIMEOUT,
    /* From here on, a key's value is the setting itself: no variable changes it. */
    KEY_EXPORT_ALL,
    KEY_OMIT_PROMPTS,
    KEY_TRACE_STYLE,
    KEY_ENV_FILE,
    KEY_QUEUE_SIZE,
    KEY_BATCH_SIZE,
    KEY_BATCH_INTERVAL,
    KEY_IDLE_FLUSH,
    KEY_SHUTDOWN_TIMEOUT,
    KEY_EVENTS_FILE_MAX_MB,
    KEY_EVENTS_FILE_KEEP,
    N_KEYS
};

struct telemetry {
    struct telemetry_value {
        int64_t number;     /* a boolean, a count, nanoseconds, or which of the choices */
        const char *text;   /* an absolute path or a URL; NULL when unset */
        struct position at; /* line zero: the default */
    } values[N_KEYS];
};

void telemetry_init(struct telemetry *telemetry, const char *file);
/* Checks the table and takes its values. */
bool telemetry_read(struct load *load, const struct document *document,
                    const struct toml_value *table, struct telemetry *telemetry);

bool telemetry_has_destination(const struct telemetry *telemetry);
/* The names of the keys whose values differ, with commas between them. */
const char *telemetry_changes(struct load *load, const struct telemetry *a,
                              const struct telemetry *b);

/* N_KEYS when there is no such key, in any letter case. */
enum key telemetry_key(struct str name);
const char *telemetry_key_name(enum key key);
/* A number as the file would give it for this key. */
const char *telemetry_format(struct load *load, enum key key, int64_t number);

static inline enum source telemetry_source(const struct telemetry *telemetry, enum key key)
{
    return telemetry->values[key].at.line ? SOURCE_FILE : SOURCE_DEFAULT;
}
