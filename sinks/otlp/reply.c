#include "sinks/otlp/reply.h"

#include <stdio.h>

#include <curl/curl.h>
#include <json.h>

#include "base/clock.h"
#include "base/utf8.h"

/* As a tree, a value takes hundreds of bytes. A real reply has a handful. */
enum {
    MAX_VALUES = 1000
};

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

static bool has_few_values(struct str json)
{
    size_t n_values = 0;
    bool in_string = false;
    for (size_t i = 0; i < json.len; i++) {
        char c = json.data[i];
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\';
        else if (c == '\'' || c == '/') /* json-c's other strings and comments could hide a quote */
            return false;
        else
            n_values += c == ',' || c == '[' || c == '{';
    }
    return n_values <= MAX_VALUES;
}

static json_object *parse_json(struct str body)
{
    json_tokener *tokener = body.len && has_few_values(body) ? json_tokener_new() : NULL;
    if (!tokener)
        return NULL;
    json_object *json = json_tokener_parse_ex(tokener, body.data, (int)body.len);
    json_tokener_free(tokener);
    return json;
}

static json_object *member(json_object *object, const char *key)
{
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

/* Empty for anything but a string. */
static struct str text_of(json_object *json)
{
    size_t len = (size_t)json_object_get_string_len(json);
    return len ? (struct str){json_object_get_string(json), len} : STR("");
}

/* A number in any notation, quoted or not. Zero for anything else. */
static int64_t count_of(json_object *json)
{
    struct str text = json ? str_from(json_object_get_string(json)) : STR("");
    if (!text.len || !ascii_is_digit(text.data[0]))
        return 0;
    /* Unlike strtod, this is deaf to the host's locale. The terminator ends the number. */
    json_object *number = parse_json((struct str){text.data, text.len + 1});
    double count = json_object_get_double(number);
    json_object_put(number);
    return count < INT32_MAX ? (int64_t)count : INT32_MAX;
}

static void read_partial_success(json_object *body, const char *rejected_key, struct buf *message,
                                 struct attempt *attempt)
{
    json_object *partial = member(body, "partialSuccess");
    attempt->n_rejected = count_of(member(partial, rejected_key));
    buf_put(message, text_of(member(partial, "errorMessage")));
    if (attempt->n_rejected > 0 || message->len)
        snprintf(attempt->problem, sizeof attempt->problem, "%s",
                 attempt->n_rejected > 0 ? "some were rejected" : "the collector warns");
}

/* JSON is only ever shown decoded: an escaped credential would not be recognised. */
static struct str error_message(json_object *json, struct str body)
{
    struct str start = str_trim(body);
    if (!str_starts_with(start, STR("{")) && !str_starts_with(start, STR("[")))
        return json_object_is_type(json, json_type_string) ? text_of(json) : body;
    json_object *error = member(json, "error");
    struct str message = text_of(member(json, "message"));
    if (!message.len)
        message = text_of(member(error, "message"));
    return message.len ? message : text_of(error);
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

void reply_judge(const struct http_reply *reply, const char *rejected_key, int64_t wall_now,
                 struct buf *message, struct attempt *attempt)
{
    buf_clear(message);
    struct str text = utf8_skip_bom(reply->body);
    json_object *body = parse_json(text);
    attempt->answered = reply->status != 0;

    if (reply->too_long) {
        /* After a 2xx the data may have arrived, and would arrive again with each retry. */
        bool is_final = reply->status / 100 == 2 || result_of(reply->status) == RESULT_REFUSED;
        attempt->result = is_final ? RESULT_REFUSED : RESULT_MENDABLE;
        snprintf(attempt->problem, sizeof attempt->problem,
                 "HTTP %ld with a reply that is too long", reply->status);
    } else if (reply->status >= 300 || (!reply->error && reply->status < 200)) {
        attempt->result = result_of(reply->status);
        attempt->retry_after = parse_retry_after(reply->retry_after, wall_now);
        snprintf(attempt->problem, sizeof attempt->problem, "HTTP %ld", reply->status);
        buf_put(message, error_message(body, text));
    } else if (reply->error) {
        /* Even after a 200: the part that is missing might have rejected something. */
        attempt->result = RESULT_RETRY;
        snprintf(attempt->problem, sizeof attempt->problem, "%s", reply->error);
        buf_put(message, reply->error_detail);
    } else {
        attempt->result = RESULT_DELIVERED;
        read_partial_success(body, rejected_key, message, attempt);
    }
    attempt->detail = buf_str(message);
    json_object_put(body);
}
