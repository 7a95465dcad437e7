/* What the logs and traces sinks share: all of a sink but how one unit is written. */
#pragma once

#include "sinks/otlp/encoder.h"
#include "sinks/otlp/reply.h"
#include "sinks/record/fields.h"
#include "sinks/sink.h"

/* The parts of one signal's request and reply that have names of their own. */
struct otlp_names {
    struct member resources;
    struct member scopes;
    struct member units;
    const char *rejected;
};

struct otlp {
    struct otlp_names names;
    enum protocol protocol;
    enum trace_style trace_style;
    struct field_set fields;
    struct buf head; /* of each request: all that precedes its units */
    size_t resource_start, scope_start;
    struct http *http;
    const struct sink_type *type;
    struct credentials *credentials; /* NULL when the headers never change */
    unsigned headers_version;
    struct gzip *gzip; /* NULL: not compressed */
    struct reply_reader replies;
};

static inline struct encoder otlp_encoder(const struct otlp *otlp, struct buf *out)
{
    return (struct encoder){out, otlp->protocol == PROTOCOL_PROTOBUF};
}

struct otlp *otlp_open(const struct sink_setup *setup, struct otlp_names names,
                       enum carrier carrier);
void otlp_start(void *sink, struct buf *out);
void otlp_finish(void *sink, struct buf *out);
void otlp_deliver(void *sink, struct str payload, int64_t time_left, struct attempt *attempt);
void otlp_interrupt(void *sink);
void otlp_close(void *sink);
