#include "sinks/otlp/otlp.h"

#include <stdlib.h>

#include "base/clock.h"
#include "sinks/otlp/gzip.h"
#include "sinks/otlp/http.h"

#define SCOPE_NAME "github.com/stump-wtf/harness/telemetry"

static void encode_head(struct otlp *otlp, const struct sink_setup *setup)
{
    struct encoder to = otlp_encoder(otlp, &otlp->head);
    encode_request_start(to);
    encode_list_start(to, otlp->names.resources);
    otlp->resource_start = encode_element(to, otlp->names.resources);
    size_t resource = encode_message(to, MEMBER(1, "resource"));
    encode_attributes(to, MEMBER(1, "attributes"), setup->resource, setup->n_resource);
    encode_end(to, resource);

    encode_list_start(to, otlp->names.scopes);
    otlp->scope_start = encode_element(to, otlp->names.scopes);
    size_t scope = encode_message(to, MEMBER(1, "scope"));
    encode_text(to, MEMBER(1, "name"), STR(SCOPE_NAME));
    encode_text(to, MEMBER(2, "version"), setup->resource[RESOURCE_SERVICE_VERSION].text);
    encode_end(to, scope);
    encode_list_start(to, otlp->names.units);
}

struct otlp *otlp_open(const struct sink_setup *setup, struct otlp_names names,
                       enum carrier carrier)
{
    const struct otlp_options *options = &setup->destination->otlp;
    struct otlp *otlp = calloc(1, sizeof *otlp);
    if (!otlp)
        return NULL;
    otlp->names = names;
    otlp->protocol = options->protocol;
    otlp->trace_style = setup->trace_style;
    otlp->replies =
        (struct reply_reader){.protocol = options->protocol, .rejected_key = names.rejected};
    field_set_init(&otlp->fields, carrier);
    encode_head(otlp, setup);
    if (!otlp->head.failed && (otlp->http = http_new(options)) &&
        (!options->gzip || (otlp->gzip = gzip_new())))
        return otlp;
    otlp_close(otlp);
    return NULL;
}

void otlp_start(void *sink, struct buf *out)
{
    buf_put(out, buf_str(&((struct otlp *)sink)->head));
}

void otlp_finish(void *sink, struct buf *out)
{
    const struct otlp *otlp = sink;
    struct encoder to = otlp_encoder(otlp, out);
    encode_list_end(to);
    encode_end(to, otlp->scope_start);
    encode_list_end(to);
    encode_end(to, otlp->resource_start);
    encode_list_end(to);
    encode_request_end(to);
}

void otlp_deliver(void *sink, struct str payload, int64_t time_left, struct attempt *attempt)
{
    struct otlp *otlp = sink;
    if (otlp->gzip && !gzip_compress(otlp->gzip, payload, &payload)) {
        attempt_set(attempt, RESULT_RETRY, "out of memory");
        return;
    }
    struct http_reply reply = http_post(otlp->http, payload, time_left);
    reply_judge(&otlp->replies, &reply, clock_wall(), attempt);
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
    buf_free(&otlp->head);
    buf_free(&otlp->replies.words);
    free(otlp);
}
