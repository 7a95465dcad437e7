#include "protobuf.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/buf.h"
#include "base/utf8.h"
#include "must.h"

enum type {
    ENUM,
    BOOL,
    INT64,
    FIXED64,
    STRING,
    ID,
    MESSAGE,
    MESSAGES,
};

/* A message is an array of these, by field number. */
struct field {
    const char *name;
    enum type type;
    const struct field *message;
};

typedef const struct field message[16];

static message any_value;
static message array_value = {[1] = {"values", MESSAGES, any_value}};
static message any_value = {
    [1] = {"stringValue", STRING, NULL},
    [2] = {"boolValue", BOOL, NULL},
    [3] = {"intValue", INT64, NULL},
    [5] = {"arrayValue", MESSAGE, array_value},
};
static message key_value = {[1] = {"key", STRING, NULL}, [2] = {"value", MESSAGE, any_value}};
static message resource = {[1] = {"attributes", MESSAGES, key_value}};
static message scope = {[1] = {"name", STRING, NULL}, [2] = {"version", STRING, NULL}};

static message log_record = {
    [1] = {"timeUnixNano", FIXED64, NULL},
    [2] = {"severityNumber", ENUM, NULL},
    [3] = {"severityText", STRING, NULL},
    [5] = {"body", MESSAGE, any_value},
    [6] = {"attributes", MESSAGES, key_value},
    [9] = {"traceId", ID, NULL},
    [10] = {"spanId", ID, NULL},
    [11] = {"observedTimeUnixNano", FIXED64, NULL},
};
static message scope_logs = {[1] = {"scope", MESSAGE, scope},
                             [2] = {"logRecords", MESSAGES, log_record}};
static message resource_logs = {[1] = {"resource", MESSAGE, resource},
                                [2] = {"scopeLogs", MESSAGES, scope_logs}};
static message logs_request = {[1] = {"resourceLogs", MESSAGES, resource_logs}};

static message span_link = {[1] = {"traceId", ID, NULL}, [2] = {"spanId", ID, NULL}};
static message status = {[2] = {"message", STRING, NULL}, [3] = {"code", ENUM, NULL}};
static message span = {
    [1] = {"traceId", ID, NULL},
    [2] = {"spanId", ID, NULL},
    [4] = {"parentSpanId", ID, NULL},
    [5] = {"name", STRING, NULL},
    [6] = {"kind", ENUM, NULL},
    [7] = {"startTimeUnixNano", FIXED64, NULL},
    [8] = {"endTimeUnixNano", FIXED64, NULL},
    [9] = {"attributes", MESSAGES, key_value},
    [13] = {"links", MESSAGES, span_link},
    [15] = {"status", MESSAGE, status},
};
static message scope_spans = {[1] = {"scope", MESSAGE, scope}, [2] = {"spans", MESSAGES, span}};
static message resource_spans = {[1] = {"resource", MESSAGE, resource},
                                 [2] = {"scopeSpans", MESSAGES, scope_spans}};
static message traces_request = {[1] = {"resourceSpans", MESSAGES, resource_spans}};

static struct str take(struct str *rest, uint64_t len)
{
    MUST(len <= rest->len);
    struct str taken = str_head(*rest, len);
    *rest = str_skip(*rest, len);
    return taken;
}

static uint64_t take_varint(struct str *rest)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t)take(rest, 1).data[0];
        MUST(shift < 64);
        value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return value;
    }
}

static json_object *decimal(uint64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, (int64_t)value);
    return json_object_new_string(text);
}

static json_object *decode_scalar(struct str *rest, enum type type)
{
    if (type == FIXED64) {
        uint64_t value;
        memcpy(&value, take(rest, sizeof value).data, sizeof value);
        return decimal(le64toh(value));
    }
    uint64_t varint = take_varint(rest);
    if (type == ENUM || type == BOOL)
        return type == ENUM ? json_object_new_int((int)varint)
                            : json_object_new_boolean(varint != 0);
    if (type == INT64)
        return decimal(varint);

    struct str bytes = take(rest, varint);
    if (type == STRING) {
        MUST(utf8_valid_len(bytes) == bytes.len);
        return json_object_new_string_len(bytes.data, (int)bytes.len);
    }
    char hex[32];
    MUST(bytes.len == 8 || bytes.len == 16);
    hex_write(hex, bytes);
    return json_object_new_string_len(hex, 2 * (int)bytes.len);
}

// NOLINTNEXTLINE(misc-no-recursion)
static json_object *decode(struct str rest, const struct field *fields)
{
    json_object *object = json_object_new_object();
    while (rest.len) {
        uint64_t tag = take_varint(&rest);
        MUST(tag >> 3 < 16 && fields[tag >> 3].name);
        const struct field *field = &fields[tag >> 3];
        MUST((tag & 7) == (field->type < FIXED64 ? 0 : field->type == FIXED64 ? 1 : 2));
        json_object *value = field->message
                                 ? decode(take(&rest, take_varint(&rest)), field->message)
                                 : decode_scalar(&rest, field->type);
        json_object *earlier = json_object_object_get(object, field->name);
        MUST(!earlier || field->type == MESSAGES);
        if (!earlier)
            json_object_object_add(object, field->name,
                                   earlier =
                                       field->type == MESSAGES ? json_object_new_array() : value);
        if (field->type == MESSAGES)
            json_object_array_add(earlier, value);
    }
    return object;
}

json_object *protobuf_decode_logs(struct str request)
{
    return decode(request, logs_request);
}

json_object *protobuf_decode_traces(struct str request)
{
    return decode(request, traces_request);
}
