#include "sinks/sink.h"

static const struct sink_type *const sinks[] = {
    &sink_logs,
    &sink_traces,
    &sink_events_file,
};

const struct sink_type *sink_find(const char *name)
{
    for (size_t i = 0; i < ARRAY_LEN(sinks); i++) {
        if (strcmp(sinks[i]->name, name) == 0)
            return sinks[i];
    }
    return NULL;
}
