/* Which OTEL_* variables are set and have no effect, and why. */
#pragma once

#include "plugin/config/load.h"

/* What became of a variable. Signals may differ, and then the later one here counts. */
enum use {
    USE_UNSET,
    USE_UNKNOWN,
    USE_NOT_NEEDED,
    USE_NOT_FROM_FILE,
    USE_OVERRIDDEN,
    USE_INVALID,
    USE_PROTOCOL,
    USE_TAKEN,
};

/* `uses` starts as a zeroed table. `source` is the host's environment or env_file. */
void uses_note(struct load *load, struct table *uses, struct str name, enum source source,
               enum use use);

struct ignored_variable {
    const char *name; /* fit to show */
    const char *reason;
    enum source source;
};

/* Each name once, and then a zeroed entry. NULL: out of memory. */
const struct ignored_variable *uses_list_ignored(struct load *load, const struct table *uses);
