/* What a sink is opened with. All of it is borrowed until the sink's open returns. */
#pragma once

#include <stdint.h>

#include "base/str.h"
#include "sinks/keys.h"

struct name_value {
    struct str name;
    struct str value;
};

enum protocol {
    PROTOCOL_JSON,
    PROTOCOL_PROTOBUF,
};

/* As the configuration spells them, and then NULL. */
extern const char *const protocol_names[];

/* What one trace holds, and how its spans are named. */
enum trace_style {
    STYLE_SESSION,
    STYLE_GENAI,
};

/* Each string is terminated, and NULL when unset. */
struct otlp_options {
    const char *url;       /* may hold userinfo or a query: never print it */
    const char *shown_url; /* without them */
    /* Checked: a name is a lower-case token and not one that the client sets for the body, and a
     * value holds no control character. */
    const struct name_value *headers;
    size_t n_headers;
    enum protocol protocol;
    bool gzip;
    int64_t timeout;
    const char *certificate; /* paths of PEM files */
    const char *client_certificate;
    const char *client_key;
    const char *proxy; /* NULL: connect directly */
    const char *no_proxy;
};

/* One enabled signal. */
struct destination {
    const struct sink_type *type;
    const struct key_value *values; /* of its keys, in their order */
    struct otlp_options otlp;       /* if it sends OTLP */
};

/* The host's variables, each as NAME=value. They may hold credentials: never print them. */
struct environment {
    const struct str *variables;
    size_t n;
};

struct secret {
    struct str value;
    bool items_may_say; /* such as a tenant named "production" */
};

/* The first attributes of the resource. The operator's own follow. */
enum {
    RESOURCE_SERVICE_NAME,
    RESOURCE_SERVICE_VERSION,
    RESOURCE_HOST_NAME,
    N_BUILT_IN_RESOURCE
};

/* What all signals share. Durations are nanoseconds. */
struct sink_options {
    size_t queue_size;
    size_t batch_size;
    int64_t batch_interval;
    int64_t idle_flush;
    enum trace_style trace_style;

    /* Names are unique. They are as given: whoever writes them redacts and caps them. */
    const struct name_value *resource;
    size_t n_resource;

    /* Every form in which a collector credential could come back: header values, the token after
     * an authentication scheme, URL userinfo and query values, decoded and not. None is empty. */
    const struct secret *secrets;
    size_t n_secrets;
    struct environment environment;
    /* What later takes the place of those and of the headers. NULL when nothing can. */
    struct credentials *credentials;
};
