/* A scriptable OTLP/HTTP collector on 127.0.0.1, with a thread for each connection. Every call
 * but collector_stop may come from any thread. */
#pragma once

#include "http.h"

enum reply_action {
    REPLY_ANSWER, /* and keep the connection */
    REPLY_ANSWER_AND_CLOSE,
    /* These give no answer, and send only `raw`. */
    REPLY_CLOSE,
    REPLY_RESET,
    REPLY_HANG /* until the client gives up */
};

/* A zeroed reply is 200 with an empty message in the request's protocol. Its strings must live as
 * long as the collector. */
struct reply {
    enum reply_action action;
    int status;
    const char *headers; /* whole lines: "Retry-After: 1\r\n" */
    struct str body;
    struct str raw; /* sent in place of the answer; `status` is then only what gets recorded */
    bool hold;      /* first wait for collector_release */
};

struct collector_options {
    /* Answers what the queue does not. It runs on the connection's thread with no lock held. */
    struct reply (*script)(void *context, const struct request *request);
    void *context;
    struct reply otherwise; /* the answer when there is no script */

    bool forget;     /* keep no request, so memory stays flat; the script still sees each */
    bool leave_gzip; /* do not inflate */
    bool refuse;     /* own the port, but refuse connections until collector_listen */
};

/* NULL options answer 200 to everything. */
struct collector *collector_start(const struct collector_options *options);
void collector_listen(struct collector *self);
/* Drops every connection and frees every request. */
void collector_stop(struct collector *self);

int collector_port(const struct collector *self);
/* "http://127.0.0.1:PORT" */
const char *collector_url(const struct collector *self);

/* Adds a reply for one request. Queued replies go first, in order. */
void collector_queue(struct collector *self, struct reply reply);
/* Replaces the `otherwise` of the options. */
void collector_answer(struct collector *self, struct reply reply);
/* Lets go of the replies that are held now. */
void collector_release(struct collector *self);

size_t collector_n_connections(struct collector *self);
bool collector_is_connected(struct collector *self);
/* A request counts once it has arrived whole, so also while its reply is held. */
size_t collector_n_requests(struct collector *self);
/* The request with this number, or NULL if it has not come yet. */
const struct request *collector_request(struct collector *self, size_t number);
