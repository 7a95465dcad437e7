/* What a collector's reply means, by OTLP/HTTP's rules. */
#pragma once

#include "sinks/otlp/http.h"
#include "sinks/sink.h"

/* Fills a zeroed attempt. `rejected_key` names the signal's count in a partial success, and
 * `message` keeps the server's words for as long as the attempt needs them. */
void reply_judge(const struct http_reply *reply, const char *rejected_key, int64_t wall_now,
                 struct buf *message, struct attempt *attempt);
