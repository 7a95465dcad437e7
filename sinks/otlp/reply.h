/* What a collector's reply means, by OTLP/HTTP's rules. */
#pragma once

#include "sinks/otlp/http.h"
#include "sinks/sink.h"

struct reply_reader {
    enum protocol protocol;   /* of the requests */
    const char *rejected_key; /* names the signal's count in a partial success */
    struct buf words;         /* the server's, for as long as the attempt needs them */
};

/* Fills a zeroed attempt. */
void reply_judge(struct reply_reader *reader, const struct http_reply *reply, int64_t wall_now,
                 struct attempt *attempt);
