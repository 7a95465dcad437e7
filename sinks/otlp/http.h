/* POSTs to one URL over a connection that is kept alive. */
#pragma once

#include "sinks/options.h"

enum {
    HTTP_REPLY_LIMIT = 1024 * 1024
};

/* Its strings last until the next request. */
struct http_reply {
    long status; /* zero when none arrived */
    struct str retry_after;
    struct str content_type;
    struct str body;         /* only its start, when it is too long */
    bool too_long;           /* the head or the body passed its limit */
    const char *error;       /* the kind of failure; NULL when the exchange was completed */
    struct str error_detail; /* may quote the server */
};

/* Connects to nothing yet. Returns NULL when out of memory or descriptors. */
struct http *http_new(const struct otlp_options *options);
void http_free(struct http *http);

/* Replaces the headers of the options. Out of memory, the old ones stay. */
bool http_set_headers(struct http *http, const struct name_value *headers, size_t n_headers);

/* Takes no longer than the configured timeout, or `time_left`. */
struct http_reply http_post(struct http *http, struct str body, int64_t time_left);
/* From any thread: fails this request and all later ones. */
void http_interrupt(struct http *http);
