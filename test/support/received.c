#include "received.h"

#include <check.h>
#include <errno.h>
#include <pthread.h>

#include "base/file.h"
#include "base/utf8.h"
#include "must.h"
#include "protobuf.h"

static json_object *keep(json_object *object)
{
    static json_object *kept;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!kept)
        kept = json_object_new_array();
    MUST(object && kept && json_object_array_add(kept, object) == 0);
    pthread_mutex_unlock(&lock);
    return object;
}

static void append(json_object *array, json_object *element)
{
    MUST(json_object_array_add(array, json_object_get(element)) == 0);
}

json_object *parse_json(struct str text)
{
    if (utf8_valid_len(text) < text.len)
        ck_abort_msg("invalid UTF-8 at byte %zu of the JSON", utf8_valid_len(text));
    json_tokener *tokener = json_tokener_new();
    MUST(tokener);
    /* Strict json-c 0.18 refuses text outside ASCII. */
    json_tokener_set_flags(tokener, json_c_version_num() < 18 << 8 ? JSON_TOKENER_STRICT : 0);
    json_object *object = json_tokener_parse_ex(tokener, text.data, (int)text.len);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (!object || end < text.len)
        ck_abort_msg("invalid JSON at byte %zu: %.*s", end,
                     STR_ARG(str_head(str_skip(text, end), 60)));
    return keep(object);
}

/* Descends through nested arrays, one for each key. */
static void gather(json_object *out, json_object *object, const char *const *keys)
{
    if (!*keys) {
        append(out, object);
        return;
    }
    json_object *array = json_object_object_get(object, *keys);
    for (size_t i = 0; i < json_count(array); i++)
        gather(out, json_nth(array, i), keys + 1);
}

static const char *const record_keys[] = {"resourceLogs", "scopeLogs", "logRecords", NULL};
static const char *const span_keys[] = {"resourceSpans", "scopeSpans", "spans", NULL};

json_object *request_body(const struct request *request)
{
    struct str body = buf_str(&request->body);
    if (!request_is_protobuf(request))
        return parse_json(body);
    return keep(strstr(request->path, "/v1/traces") ? protobuf_decode_traces(body)
                                                    : protobuf_decode_logs(body));
}

static json_object *request_units(const struct request *request, const char *const *keys)
{
    json_object *units = keep(json_object_new_array());
    gather(units, request_body(request), keys);
    return units;
}

static json_object *received_units(struct collector *collector, const char *const *keys)
{
    json_object *units = keep(json_object_new_array());
    const struct request *request;
    for (size_t i = 0; (request = collector_request(collector, i)); i++)
        if (request->status / 100 == 2)
            gather(units, request_body(request), keys);
    return units;
}

json_object *request_records(const struct request *request)
{
    return request_units(request, record_keys);
}

json_object *request_spans(const struct request *request)
{
    return request_units(request, span_keys);
}

json_object *received_records(struct collector *collector)
{
    return received_units(collector, record_keys);
}

json_object *received_spans(struct collector *collector)
{
    return received_units(collector, span_keys);
}

json_object *received_lines(const char *path)
{
    struct buf file = {0};
    int error = file_read(path, SIZE_MAX / 2, &file);
    ck_assert_msg(!error || error == ENOENT, "%s: %s", path, strerror(error));
    ck_assert_msg(!file.len || str_ends_with(buf_str(&file), STR("\n")), "%s ends mid-line", path);

    json_object *lines = keep(json_object_new_array());
    for (struct str rest = buf_str(&file); rest.len;)
        append(lines, parse_json(str_split(&rest, '\n')));
    buf_free(&file);
    return lines;
}

bool received_text(struct collector *collector, const char *text)
{
    const struct request *request;
    for (size_t i = 0; (request = collector_request(collector, i)); i++)
        if (str_contains(buf_str(&request->head), str_from(text)) ||
            str_contains(buf_str(&request->body), str_from(text)))
            return true;
    return false;
}

size_t json_count(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_nth(json_object *array, size_t index)
{
    if (index >= json_count(array))
        ck_abort_msg("expected at least %zu entries, found %zu", index + 1, json_count(array));
    return json_object_array_get_idx(array, index);
}

json_object *json_at(json_object *object, const char *pointer)
{
    json_object *found;
    return json_pointer_get(object, pointer, &found) == 0 ? found : NULL;
}

const char *json_text(json_object *object, const char *pointer)
{
    json_object *found = json_at(object, pointer);
    return found ? json_object_get_string(found) : JSON_ABSENT;
}

json_object *attribute(json_object *owner, const char *key)
{
    json_object *attributes = json_at(owner, "/attributes");
    for (size_t i = 0; i < json_count(attributes); i++)
        if (strcmp(json_text(json_nth(attributes, i), "/key"), key) == 0)
            return json_at(json_nth(attributes, i), "/value");
    return NULL;
}

const char *attribute_text(json_object *owner, const char *key)
{
    json_object *value = attribute(owner, key);
    if (!json_object_is_type(value, json_type_object) || json_object_object_length(value) != 1)
        return JSON_ABSENT;
    struct json_object_iterator only = json_object_iter_begin(value);
    return json_text(json_object_iter_peek_value(&only), "");
}
