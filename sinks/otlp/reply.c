#include "sinks/otlp/reply.h"

#include <stdio.h>

#include <curl/curl.h>

#include "base/clock.h"
#include "sinks/otlp/body.h"

/* Seconds or an HTTP date. Zero or less: no advice. Anything past a day is as good as a day. */
static int64_t parse_retry_after(struct str header, int64_t wall_now)
{
    const int64_t day = 24 * HOUR / SECOND;
    header = str_trim(header);
    int64_t seconds = 0;
    size_t n_digits = 0;
    for (; n_digits < header.len && ascii_is_digit(header.data[n_digits]); n_digits++)
        seconds = MIN_OF(seconds * 10 + header.data[n_digits] - '0', day);
    if (n_digits == header.len)
        return seconds * SECOND;

    char date[64];
    snprintf(date, sizeof date, "%.*s", STR_ARG(header));
    seconds = curl_getdate(date, NULL) - wall_now / SECOND;
    return seconds > 0 ? MIN_OF(seconds, day) * SECOND - wall_now % SECOND : 0;
}

/* For a status that is no success. */
static enum result result_of(long status)
{
    static const long mendable[] = {401, 403, 404, 405, 407, 408, 415};
    if (status == 429 || status == 502 || status == 503 || status == 504)
        return RESULT_RETRY;
    for (size_t i = 0; i < ARRAY_LEN(mendable); i++) {
        if (status == mendable[i])
            return RESULT_MENDABLE;
    }
    return status / 100 == 4 ? RESULT_REFUSED : RESULT_MENDABLE;
}

static bool mentions(const char *words, const char *phrase)
{
    return words && strcasestr(words, phrase);
}

/* Not every server answers 415 to an encoding that it does not read. MLflow and VictoriaLogs
 * answer 400, and Vector 500, each naming the header or what it expected. */
static bool blames_encoding(long status, const char *words, enum protocol sent)
{
    if (status != 400 && status != 422 && status != 500)
        return status == 415;
    return mentions(words, "content-type") || mentions(words, "content type") ||
           mentions(words, "media type") ||
           mentions(words, sent == PROTOCOL_JSON ? "protobuf" : "json");
}

static void judge_refusal(struct reply_reader *reader, const struct http_reply *reply,
                          struct attempt *attempt)
{
    body_read_words(reply->body, reply->content_type, &reader->words);
    if (blames_encoding(reply->status, buf_cstr(&reader->words), reader->protocol)) {
        enum protocol other = reader->protocol == PROTOCOL_JSON ? PROTOCOL_PROTOBUF : PROTOCOL_JSON;
        attempt_set(attempt, RESULT_MENDABLE, "HTTP %ld (try protocol = \"%s\" in [telemetry])",
                    reply->status, protocol_names[other]);
    } else {
        attempt_set(attempt, result_of(reply->status), "HTTP %ld", reply->status);
    }
}

static void judge_success(struct reply_reader *reader, const struct http_reply *reply,
                          struct attempt *attempt)
{
    attempt->n_rejected =
        body_read_partial_success(reply->body, reader->rejected_key, &reader->words);
    attempt_set(attempt, RESULT_DELIVERED, "%s",
                attempt->n_rejected ? "some were rejected"
                : reader->words.len ? "the collector warns"
                                    : "");
}

/* libcurl ends some details with the name of the error, which is shown before them. */
static struct str without_repeat(struct str detail, struct str error)
{
    if (!str_ends_with(detail, error))
        return detail;
    detail = str_trim(str_head(detail, detail.len - error.len));
    return str_head(detail, detail.len - str_ends_with(detail, STR(":")));
}

void reply_judge(struct reply_reader *reader, const struct http_reply *reply, int64_t wall_now,
                 struct attempt *attempt)
{
    buf_clear(&reader->words);
    attempt->answered = reply->status != 0;
    bool is_2xx = reply->status / 100 == 2;

    if (is_2xx && body_is_web_page(reply->body, reply->content_type)) {
        /* A sign-in page, or a viewer's front page, has delivered nothing. */
        attempt_set(attempt, RESULT_MENDABLE,
                    "HTTP %ld with a web page (check the endpoint and its credentials)",
                    reply->status);
        body_read_words(reply->body, reply->content_type, &reader->words);
    } else if (reply->too_long) {
        /* After a 2xx the data may have arrived, and would arrive again with each retry. */
        bool is_final = is_2xx || result_of(reply->status) == RESULT_REFUSED;
        attempt_set(attempt, is_final ? RESULT_REFUSED : RESULT_MENDABLE,
                    "HTTP %ld with a reply that is too long", reply->status);
    } else if (reply->status >= 300 || (!reply->error && !is_2xx)) {
        judge_refusal(reader, reply, attempt);
        attempt->retry_after = parse_retry_after(reply->retry_after, wall_now);
    } else if (reply->error) {
        /* Even after a 200: the part that is missing might have rejected something. */
        attempt_set(attempt, RESULT_RETRY, "%s", reply->error);
        buf_put(&reader->words, without_repeat(reply->error_detail, str_from(reply->error)));
    } else {
        judge_success(reader, reply, attempt);
    }
    attempt->detail = buf_str(&reader->words);
}
