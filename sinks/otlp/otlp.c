#include "sinks/otlp/otlp.h"

#include <stdlib.h>

#include "base/clock.h"
#include "sinks/credentials.h"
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
    otlp->type = setup->destination->type;
    otlp->credentials = credentials_ref(setup->credentials);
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

/* Returns whether there were newer headers for this signal. */
static bool take_new_headers(struct otlp *otlp)
{
    if (!otlp->credentials)
        return false;
    pthread_mutex_lock(&otlp->credentials->lock);
    const struct signal_headers *headers = otlp->credentials->values.headers;
    while (headers->sink != otlp->type)
        headers++;
    bool taken = headers->version != otlp->headers_version &&
                 http_set_headers(otlp->http, headers->list, headers->n);
    if (taken)
        otlp->headers_version = headers->version;
    pthread_mutex_unlock(&otlp->credentials->lock);
    return taken;
}

/* A 401 may mean that the token has expired, and that env_file already has the next. */
static struct http_reply post(struct otlp *otlp, struct str payload, int64_t time_left,
                              struct attempt *attempt)
{
    int64_t started_at = clock_now();
    take_new_headers(otlp);
    struct http_reply reply = http_post(otlp->http, payload, time_left);
    if (reply.status != 401 || !otlp->credentials)
        return reply;
    otlp->credentials->reread(otlp->credentials);
    attempt->was_repeated = take_new_headers(otlp);
    return attempt->was_repeated
               ? http_post(otlp->http, payload, time_left - (clock_now() - started_at))
               : reply;
}

void otlp_deliver(void *sink, struct str payload, int64_t time_left, struct attempt *attempt)
{
    struct otlp *otlp = sink;
    if (otlp->gzip && !gzip_compress(otlp->gzip, payload, &payload)) {
        attempt_set(attempt, RESULT_RETRY, "out of memory");
        return;
    }
    struct http_reply reply = post(otlp, payload, time_left, attempt);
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
    credentials_unref(otlp->credentials);
    gzip_free(otlp->gzip);
    buf_free(&otlp->head);
    buf_free(&otlp->replies.words);
    free(otlp);
}
