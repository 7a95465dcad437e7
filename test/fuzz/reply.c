/* Any reply, as "STATUS RETRY-AFTER\nBODY": only a 2xx delivers, and what is shown of it is one
 * line of text without the credential. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/utf8.h"
#include "sinks/otlp/body.h"
#include "sinks/otlp/reply.h"
#include "sinks/scrub.h"

#define CREDENTIAL "plain/word7"

enum {
    CAP = 100
};

static void check_verdict(const struct attempt *attempt, const struct http_reply *reply)
{
    bool is_success =
        reply->status / 100 == 2 && !body_is_web_page(reply->body, reply->content_type);
    if ((attempt->result == RESULT_DELIVERED) != is_success || attempt->n_rejected < 0 ||
        attempt->retry_after > 24 * HOUR ||
        (!attempt->problem[0] && (attempt->result != RESULT_DELIVERED || attempt->n_rejected)))
        abort();
}

static void check_detail(const struct attempt *attempt)
{
    static struct scrubber *scrubber;
    if (!scrubber) {
        struct secret secret = {.value = STR(CREDENTIAL)};
        struct sink_options options = {.secrets = &secret, .n_secrets = 1};
        scrubber = scrubber_new(&options, SCRUB_REPLIES);
    }
    struct buf shown = {0};
    scrub_reply(scrubber, &shown, attempt->detail, CAP);
    struct str line = buf_str(&shown);
    if (line.len > CAP || utf8_valid_len(line) != line.len || str_contains(line, STR(CREDENTIAL)))
        abort();
    for (size_t i = 0; i < line.len; i++) {
        if (ascii_is_control(line.data[i]))
            abort();
    }
    buf_free(&shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct http_reply reply = {.body = {(const char *)data, size}};
    reply.retry_after = str_split(&reply.body, '\n');
    struct str status = str_head(str_split(&reply.retry_after, ' '), 3);
    for (size_t i = 0; i < str_span(status, ascii_is_digit); i++)
        reply.status = reply.status * 10 + status.data[i] - '0';

    struct reply_reader reader = {.protocol = size % 2, .rejected_key = "rejectedSpans"};
    struct attempt attempt = {0};
    reply_judge(&reader, &reply, 1767225600 * SECOND, &attempt);
    check_verdict(&attempt, &reply);
    check_detail(&attempt);
    buf_free(&reader.words);
    return 0;
}
