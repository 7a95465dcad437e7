/* What the logs and traces sinks share: all of a sink but its encoder. */
#pragma once

#include "sinks/sink.h"

/* OTLP's names for the parts of one signal's request and reply. */
struct otlp_names {
    const char *resources;
    const char *scopes;
    const char *units;
    const char *rejected;
};

void *otlp_open(const struct sink_setup *setup, const struct otlp_names *names,
                struct frame *frame);
void otlp_deliver(void *sink, struct str payload, int64_t time_left, struct attempt *attempt);
void otlp_interrupt(void *sink);
void otlp_close(void *sink);
