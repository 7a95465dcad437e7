#include "sinks/sink.h"

/* Signals are reported and counted in this order. */
#define SINKS(X) \
    X(logs)      \
    X(traces)    \
    X(events_file)

#define DECLARE(name) extern const struct sink_type sink_##name;
#define LIST(name) &sink_##name,

SINKS(DECLARE)
const struct sink_type *const sink_types[] = {SINKS(LIST) NULL};

static_assert(ARRAY_LEN(sink_types) - 1 <= MAX_SIGNALS, "a set of signals is one byte");
