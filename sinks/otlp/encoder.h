/* Writes OTLP's messages, as JSON or as protobuf. A sink describes each message once, in these
 * calls. In JSON every member is followed by a comma, which the next closing bracket replaces. */
#pragma once

#include "sinks/otlp/protobuf.h"
#include "sinks/record/json-writer.h"

struct encoder {
    struct buf *out;
    bool is_protobuf;
};

/* A member of a message, by its number and its name in the schema. */
struct member {
    uint8_t number;
    struct str key;
};

#define MEMBER(number, name) ((struct member){number, STR("\"" name "\":")})

/* Members are literals, which only inlining turns into moves of a fixed size. */
#define ENCODER_INLINE [[gnu::always_inline]] static inline

ENCODER_INLINE void encode_time(struct encoder to, struct member member, int64_t time)
{
    if (to.is_protobuf) {
        protobuf_put_fixed64(to.out, member.number, (uint64_t)time);
    } else {
        buf_put(to.out, member.key);
        buf_put_char(to.out, '"');
        buf_put_int(to.out, time);
        buf_put(to.out, STR("\","));
    }
}

ENCODER_INLINE void encode_enum(struct encoder to, struct member member, unsigned value)
{
    if (to.is_protobuf) {
        protobuf_put_varint(to.out, member.number, value);
    } else {
        buf_put(to.out, member.key);
        buf_put_int(to.out, value);
        buf_put_char(to.out, ',');
    }
}

ENCODER_INLINE void encode_text(struct encoder to, struct member member, struct str text)
{
    if (to.is_protobuf) {
        protobuf_put_bytes(to.out, member.number, text);
    } else {
        buf_put(to.out, member.key);
        buf_put_char(to.out, '"');
        json_put_text(to.out, text);
        buf_put(to.out, STR("\","));
    }
}

ENCODER_INLINE void encode_id(struct encoder to, struct member member, struct str bytes)
{
    if (to.is_protobuf) {
        protobuf_put_bytes(to.out, member.number, bytes);
    } else {
        buf_put(to.out, member.key);
        buf_put_char(to.out, '"');
        buf_put_hex(to.out, (const uint8_t *)bytes.data, bytes.len);
        buf_put(to.out, STR("\","));
    }
}

/* A repeated member's elements stand between these two. */
ENCODER_INLINE void encode_list_start(struct encoder to, struct member member)
{
    if (!to.is_protobuf) {
        buf_put(to.out, member.key);
        buf_put_char(to.out, '[');
    }
}

ENCODER_INLINE void encode_list_end(struct encoder to)
{
    if (!to.is_protobuf) {
        json_close(to.out, ']');
        buf_put_char(to.out, ',');
    }
}

/* Both start a message, and return what encode_end needs to end it. */
ENCODER_INLINE size_t encode_element(struct encoder to, struct member list)
{
    if (to.is_protobuf)
        return protobuf_start_message(to.out, list.number);
    buf_put_char(to.out, '{');
    return to.out->len;
}

ENCODER_INLINE size_t encode_message(struct encoder to, struct member member)
{
    if (!to.is_protobuf)
        buf_put(to.out, member.key);
    return encode_element(to, member);
}

ENCODER_INLINE void encode_end(struct encoder to, size_t start)
{
    if (to.is_protobuf) {
        protobuf_end_message(to.out, start);
    } else {
        json_close(to.out, '}');
        buf_put_char(to.out, ',');
    }
}

ENCODER_INLINE void encode_attributes(struct encoder to, struct member member,
                                      const struct attribute *attributes, size_t n_attributes)
{
    encode_list_start(to, member);
    if (to.is_protobuf)
        protobuf_put_key_values(to.out, member.number, attributes, n_attributes);
    else
        json_put_key_values(to.out, attributes, n_attributes);
    encode_list_end(to);
}

/* These stand round the outermost message's members. */
ENCODER_INLINE void encode_request_start(struct encoder to)
{
    if (!to.is_protobuf)
        buf_put_char(to.out, '{');
}

ENCODER_INLINE void encode_request_end(struct encoder to)
{
    if (!to.is_protobuf)
        json_close(to.out, '}');
}
