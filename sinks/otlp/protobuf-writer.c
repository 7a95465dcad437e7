#include "sinks/otlp/protobuf.h"

#include <assert.h>
#include <endian.h>

enum {
    MAX_VARINT = 10,
    MAX_FIELD_HEAD = 1 + MAX_VARINT,
};

/* Field numbers in OTLP's common.proto. */
enum {
    KEY_VALUE_KEY = 1,
    KEY_VALUE_VALUE = 2,
    ANY_VALUE_STRING = 1,
    ANY_VALUE_BOOL = 2,
    ANY_VALUE_INT = 3,
    ANY_VALUE_ARRAY = 5,
    ARRAY_VALUE_VALUES = 1,
};

static inline size_t varint_size(uint64_t value)
{
    return value < 0x80 ? 1 : (size_t)(64 + 6 - __builtin_clzll(value)) / 7;
}

/* Of a field that holds so many bytes. */
static inline size_t field_size(size_t len)
{
    return 1 + varint_size(len) + len;
}

static inline char *write_varint(char *to, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *to++ = (char)(value | 0x80);
    *to++ = (char)value;
    return to;
}

static inline char *write_tag(char *to, uint8_t number, enum wire_type type)
{
    *to++ = (char)(number << 3 | type);
    return to;
}

static inline char *write_head(char *to, uint8_t number, size_t len)
{
    return write_varint(write_tag(to, number, WIRE_BYTES), len);
}

static inline char *write_bytes(char *to, uint8_t number, struct str bytes)
{
    to = write_head(to, number, bytes.len);
    return bytes.len ? mempcpy(to, bytes.data, bytes.len) : to;
}

/* Where to write a field that holds at most `len` bytes, or NULL. */
static inline char *reserve_field(struct buf *out, uint8_t number, size_t len)
{
    assert(number < 16);
    return buf_reserve(out, MAX_FIELD_HEAD + len) ? out->data + out->len : NULL;
}

static inline void commit(struct buf *out, const char *end)
{
    out->len = (size_t)(end - out->data);
}

void protobuf_put_varint(struct buf *out, uint8_t number, uint64_t value)
{
    char *to = reserve_field(out, number, 0);
    if (to)
        commit(out, write_varint(write_tag(to, number, WIRE_VARINT), value));
}

void protobuf_put_fixed64(struct buf *out, uint8_t number, uint64_t value)
{
    char *to = reserve_field(out, number, sizeof value);
    value = htole64(value);
    if (to)
        commit(out, mempcpy(write_tag(to, number, WIRE_FIXED64), &value, sizeof value));
}

void protobuf_put_bytes(struct buf *out, uint8_t number, struct str bytes)
{
    char *to = reserve_field(out, number, bytes.len);
    if (to)
        commit(out, write_bytes(to, number, bytes));
}

static size_t list_size(const struct attribute *list)
{
    const char *cursor = list->text.data;
    size_t size = 0;
    for (int64_t i = 0; i < list->integer; i++)
        size += field_size(field_size(record_next_string(&cursor).len));
    return size;
}

static char *write_list(char *to, const struct attribute *list)
{
    const char *cursor = list->text.data;
    to = write_head(to, ANY_VALUE_ARRAY, list_size(list));
    for (int64_t i = 0; i < list->integer; i++) {
        struct str text = record_next_string(&cursor);
        to = write_head(to, ARRAY_VALUE_VALUES, field_size(text.len));
        to = write_bytes(to, ANY_VALUE_STRING, text);
    }
    return to;
}

static inline size_t any_value_size(const struct attribute *attribute)
{
    if (attribute->type == VALUE_TEXT)
        return field_size(attribute->text.len);
    if (attribute->type == VALUE_LIST)
        return field_size(list_size(attribute));
    return 1 + varint_size((uint64_t)attribute->integer);
}

static inline char *write_any_value(char *to, const struct attribute *attribute)
{
    if (attribute->type == VALUE_TEXT)
        return write_bytes(to, ANY_VALUE_STRING, attribute->text);
    if (attribute->type == VALUE_LIST)
        return write_list(to, attribute);
    uint8_t number = attribute->type == VALUE_BOOLEAN ? ANY_VALUE_BOOL : ANY_VALUE_INT;
    return write_varint(write_tag(to, number, WIRE_VARINT), (uint64_t)attribute->integer);
}

static void put_key_value(struct buf *out, uint8_t number, struct attribute attribute)
{
    size_t value_size = any_value_size(&attribute);
    size_t size = field_size(attribute.name.len) + field_size(value_size);
    char *to = reserve_field(out, number, size + FIELD_NAME_ROOM);
    if (!to)
        return;
    to = write_head(write_head(to, number, size), KEY_VALUE_KEY, attribute.name.len);
    to = attribute.is_built_in ? copy_built_in_name(to, attribute.name)
                               : mempcpy(to, attribute.name.data, attribute.name.len);
    commit(out, write_any_value(write_head(to, KEY_VALUE_VALUE, value_size), &attribute));
}

void protobuf_put_key_values(struct buf *out, uint8_t number, const struct attribute *attributes,
                             size_t n_attributes)
{
    for (size_t i = 0; i < n_attributes; i++)
        put_key_value(out, number, attributes[i]);
}

/* The length is not known yet, so one byte is left for it. */
size_t protobuf_start_message(struct buf *out, uint8_t number)
{
    protobuf_put_bytes(out, number, STR(""));
    return out->len;
}

void protobuf_end_message(struct buf *out, size_t start)
{
    size_t len = out->len - start, n_more = varint_size(len) - 1;
    if (out->failed || !buf_reserve(out, n_more))
        return;
    char *contents = out->data + start;
    if (n_more)
        memmove(contents + n_more, contents, len);
    write_varint(contents - 1, len);
    out->len += n_more;
}
