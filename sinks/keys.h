/* A key of [telemetry]. Declaring one is enough to have it read, checked and reported. */
#pragma once

#include <stdint.h>

enum key_type {
    TYPE_BOOLEAN,
    TYPE_COUNT,
    TYPE_DURATION,
    TYPE_CHOICE,
    TYPE_PATH,
    TYPE_URL,
};

struct key_spec {
    const char *name;
    enum key_type type;
    int64_t fallback;
    int64_t ceiling;            /* of a count */
    const char *const *choices; /* and then NULL */
    /* With a label, a sink's key is reported as SINK.LABEL, and logged at the start. */
    const char *label;
};

struct key_value {
    int64_t number;   /* a boolean, a count, nanoseconds, or which of the choices */
    const char *text; /* an absolute path or a URL; NULL when unset */
};
