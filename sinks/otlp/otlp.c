#include "sinks/otlp/otlp.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "sinks/otlp/gzip.h"
#include "sinks/otlp/http.h"
#include "sinks/otlp/reply.h"
#include "sinks/record/fields.h"

#define SCOPE_NAME "github.com/stump-wtf/harness/telemetry"

struct otlp {
    const struct otlp_names *names;
    struct http *http;
    struct gzip *gzip; /* NULL: not compressed */
    struct buf message;
};

static void put_head(struct buf *out, const struct sink_setup *setup,
                     const struct otlp_names *names)
{
    struct str version = STR("");
    buf_printf(out, "{\"%s\":[{\"resource\":{\"attributes\":[", names->resources);
    for (size_t i = 0; i < setup->n_resource; i++) {
        struct name_value attribute = setup->resource[i];
        fields_put_pair(out, AS_OTLP, attribute);
        if (str_equal(attribute.name, STR("service.version")))
            version = attribute.value;
    }
    json_close(out, ']');
    buf_printf(out, "},\"%s\":[{\"scope\":{\"name\":\"" SCOPE_NAME "\",\"version\":\"",
               names->scopes);
    json_put_text(out, version);
    buf_printf(out, "\"},\"%s\":[", names->units);
}

void *otlp_open(const struct sink_setup *setup, const struct otlp_names *names, struct frame *frame)
{
    put_head(&frame->head, setup, names);
    frame->separator = STR(",");
    frame->tail = STR("]}]}]}");

    const struct otlp_options *options = &setup->destination->otlp;
    struct otlp *otlp = calloc(1, sizeof *otlp);
    if (!otlp)
        return NULL;
    otlp->names = names;
    if ((otlp->http = http_new(options)) && (!options->gzip || (otlp->gzip = gzip_new())))
        return otlp;
    otlp_close(otlp);
    return NULL;
}

void otlp_deliver(void *sink, struct str payload, int64_t time_left, struct attempt *attempt)
{
    struct otlp *otlp = sink;
    if (otlp->gzip && !gzip_compress(otlp->gzip, payload, &payload)) {
        attempt->result = RESULT_RETRY;
        snprintf(attempt->problem, sizeof attempt->problem, "out of memory");
        return;
    }
    struct http_reply reply = http_post(otlp->http, payload, time_left);
    reply_judge(&reply, otlp->names->rejected, clock_wall(), &otlp->message, attempt);
}

void otlp_interrupt(void *sink)
{
    http_interrupt(((struct otlp *)sink)->http);
}

void otlp_close(void *sink)
{
    struct otlp *otlp = sink;
    http_free(otlp->http);
    gzip_free(otlp->gzip);
    buf_free(&otlp->message);
    free(otlp);
}
