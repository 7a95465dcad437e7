/* The server's side of HTTP/1.1, as far as an OTLP client uses it. */
#pragma once

#include <stdio.h>

#include "base/buf.h"

struct request {
    struct buf head; /* the request line and the headers, as sent; terminated */
    char method[16];
    char path[1024];
    struct buf body; /* inflated and terminated */
    size_t wire_len; /* of the body before it was inflated */

    /* Set by the collector. Both numbers count from zero, in order of arrival. */
    size_t number;
    size_t connection;
    _Atomic int status; /* what it was answered; zero until then, and if it never is */
};

/* Reads the next request into one that is zeroed or was read before. False when the client has
 * gone, or sends something else. */
bool request_read(struct request *request, FILE *client);
/* Undoes any gzip. False when the body is not what its header says. */
bool request_inflate(struct request *request);
void request_deinit(struct request *request);
/* The first header of that name, in any case. Without one, its data is NULL. */
struct str request_header(const struct request *request, const char *name);
bool request_is_protobuf(const struct request *request);

void http_send(FILE *client, struct str bytes);
/* `headers` is NULL or whole lines, each ending in CR LF. The type is JSON unless they give one. */
void http_answer(FILE *client, int status, const char *headers, struct str body);
