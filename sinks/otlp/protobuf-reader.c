#include "sinks/otlp/protobuf.h"

static bool take_varint(struct str *rest, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 64 && rest->len; shift += 7) {
        uint8_t byte = (uint8_t)rest->data[0];
        *rest = str_skip(*rest, 1);
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_bytes(struct str *rest, uint64_t len, struct str *bytes)
{
    if (len > rest->len)
        return false;
    *bytes = str_head(*rest, (size_t)len);
    *rest = str_skip(*rest, (size_t)len);
    return true;
}

static bool take_value(struct str *rest, struct protobuf_field *field)
{
    uint64_t len;
    switch (field->type) {
    case WIRE_VARINT:
        return take_varint(rest, &field->varint);
    case WIRE_BYTES:
        return take_varint(rest, &len) && take_bytes(rest, len, &field->bytes);
    case WIRE_FIXED64:
        return take_bytes(rest, sizeof(uint64_t), &field->bytes);
    case WIRE_FIXED32:
        return take_bytes(rest, sizeof(uint32_t), &field->bytes);
    }
    return false;
}

bool protobuf_next_field(struct str *message, struct protobuf_field *field)
{
    struct str rest = *message;
    uint64_t tag;
    if (!take_varint(&rest, &tag))
        return false;
    *field = (struct protobuf_field){.number = tag >> 3, .type = tag & 7};
    if (!field->number || !take_value(&rest, field))
        return false;
    *message = rest;
    return true;
}
