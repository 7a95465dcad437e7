#include "sinks/otlp/body.h"

#include <json.h>

#include "base/utf8.h"
#include "sinks/otlp/html.h"
#include "sinks/otlp/protobuf.h"

/* As a tree, a value takes hundreds of bytes. A real reply has a handful. */
enum {
    MAX_VALUES = 1000
};

/* Field numbers. Both signals' responses have the same. */
enum {
    RESPONSE_PARTIAL_SUCCESS = 1,
    PARTIAL_SUCCESS_REJECTED = 1,
    PARTIAL_SUCCESS_MESSAGE = 2,
    STATUS_CODE = 1,
    STATUS_MESSAGE = 2,
    STATUS_DETAILS = 3,
};

/* ---- JSON ------------------------------------------------------------------------------------ */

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

/* Where servers put their words, in any letter case. */
static const char *const message_keys[] = {
    "title",
    "error",
    "errors",
    "message",
    "errorMessage",
    "error_message",
    "error_description",
    "msg",
    "description",
    "reason",
    "detail",
};

static bool is_message_key(const char *key)
{
    for (size_t i = 0; i < ARRAY_LEN(message_keys); i++) {
        if (str_equal_fold(str_from(key), str_from(message_keys[i])))
            return true;
    }
    return false;
}

/* Appends the strings in `json`, which is the value of `key`. json-c bounds the depth. With
 * `takes_all` each has its key before it, by which the redactor may know a credential. */
// NOLINTNEXTLINE(misc-no-recursion)
static void put_strings(struct buf *words, const char *key, json_object *json, bool takes_all)
{
    if (json_object_is_type(json, json_type_object)) {
        json_object_object_foreach(json, name, value) put_strings(words, name, value, takes_all);
    } else if (json_object_is_type(json, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(json); i++)
            put_strings(words, key, json_object_array_get_idx(json, i), takes_all);
    } else if (text_of(json).len && (!key || takes_all || is_message_key(key))) {
        buf_put(words, words->len ? STR("; ") : STR(""));
        if (key && takes_all)
            buf_printf(words, "%s: ", key);
        buf_put(words, text_of(json));
    }
}

/* False if it is not JSON. What is, is shown decoded: an escaped credential is hard to find. */
static bool put_json_words(struct buf *words, struct str text)
{
    json_object *json = text.len && strchr("{[", text.data[0]) ? parse_json(text) : NULL;
    if (!json && str_starts_with(text, STR("\"")) && str_ends_with(text, STR("\"")))
        json = parse_json(text);
    put_strings(words, NULL, json, false);
    if (!words->len)
        put_strings(words, NULL, json, true);
    bool is_json = json;
    json_object_put(json);
    return is_json;
}

/* ---- Protobuf -------------------------------------------------------------------------------- */

static bool is_field(struct protobuf_field field, uint64_t number, enum wire_type type)
{
    return field.number == number && field.type == type;
}

/* A message that comes in several parts is their merger, so the last of each field counts. */
static int64_t read_protobuf_partial_success(struct str body, struct buf *words)
{
    int64_t n_rejected = 0;
    struct str message = {};
    for (struct protobuf_field outer, field; protobuf_next_field(&body, &outer);) {
        while (is_field(outer, RESPONSE_PARTIAL_SUCCESS, WIRE_BYTES) &&
               protobuf_next_field(&outer.bytes, &field)) {
            if (is_field(field, PARTIAL_SUCCESS_REJECTED, WIRE_VARINT))
                n_rejected = (int64_t)field.varint;
            else if (is_field(field, PARTIAL_SUCCESS_MESSAGE, WIRE_BYTES))
                message = field.bytes;
        }
    }
    if (body.len)
        return 0;
    buf_put(words, message);
    return MAX_OF(n_rejected, 0);
}

/* False if it is no google.rpc.Status. Text never is: it would start with a control character. */
static bool put_status_words(struct buf *words, struct str body)
{
    struct str message = {};
    for (struct protobuf_field field; protobuf_next_field(&body, &field);) {
        if (is_field(field, STATUS_MESSAGE, WIRE_BYTES))
            message = field.bytes;
        else if (!is_field(field, STATUS_CODE, WIRE_VARINT) &&
                 !is_field(field, STATUS_DETAILS, WIRE_BYTES))
            return false;
    }
    if (!body.len)
        buf_put(words, message);
    return !body.len;
}

/* ---- Any shape ------------------------------------------------------------------------------- */

static struct str trimmed(struct str body)
{
    return str_trim(utf8_skip_bom(body));
}

static bool has_type(struct str content_type, struct str type)
{
    return str_equal_fold(str_trim(str_split(&content_type, ';')), type);
}

/* The type alone proves nothing: web frameworks call an empty body or "OK" text/html. And a partial
 * success of 60 bytes starts with a line break and a '<'. */
bool body_is_web_page(struct str body, struct str content_type)
{
    struct str text = trimmed(body);
    if (has_type(content_type, STR("text/html")))
        return str_contains(text, STR("<")) && !str_starts_with(text, STR("{"));
    return str_starts_with(text, STR("<")) && text.len > 1 &&
           (ascii_is_letter(text.data[1]) || text.data[1] == '!' || text.data[1] == '?');
}

int64_t body_read_partial_success(struct str body, const char *rejected_key, struct buf *words)
{
    json_object *json = parse_json(utf8_skip_bom(body));
    int64_t n_rejected;
    if (json_object_is_type(json, json_type_object)) {
        json_object *partial = member(json, "partialSuccess");
        n_rejected = count_of(member(partial, rejected_key));
        buf_put(words, text_of(member(partial, "errorMessage")));
    } else {
        n_rejected = read_protobuf_partial_success(body, words);
    }
    json_object_put(json);
    return n_rejected;
}

void body_read_words(struct str body, struct str content_type, struct buf *words)
{
    if (put_status_words(words, body) || put_json_words(words, trimmed(body)))
        return;
    if (body_is_web_page(body, content_type))
        html_put_text(words, trimmed(body));
    else
        buf_put(words, trimmed(body));
}
