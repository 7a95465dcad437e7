/* Writes OTLP's messages. A sink describes each message once, in these calls. */
#pragma once

#include "sinks/record/json-writer.h"

struct encoder {
    struct buf *out;
};

/* A member of a message, by its number and its name in the schema. */
struct member {
    uint8_t number;
    struct str key;
};

#define MEMBER(number, name) ((struct member){number, STR("\"" name "\":")})

/* Members are literals, which only inlining turns into moves of a fixed size. */
#define ENCODER_INLINE static inline __attribute__((always_inline))

ENCODER_INLINE void encode_time(struct encoder to, struct member member, int64_t time)
{
    buf_put(to.out, member.key);
    buf_put_char(to.out, '"');
    buf_put_int(to.out, time);
    buf_put(to.out, STR("\","));
}

ENCODER_INLINE void encode_enum(struct encoder to, struct member member, int value)
{
    buf_put(to.out, member.key);
    buf_put_int(to.out, value);
    buf_put_char(to.out, ',');
}

ENCODER_INLINE void encode_text(struct encoder to, struct member member, struct str text)
{
    buf_put(to.out, member.key);
    buf_put_char(to.out, '"');
    json_put_text(to.out, text);
    buf_put(to.out, STR("\","));
}

ENCODER_INLINE void encode_id(struct encoder to, struct member member, struct str bytes)
{
    buf_put(to.out, member.key);
    buf_put_char(to.out, '"');
    buf_put_hex(to.out, (const uint8_t *)bytes.data, bytes.len);
    buf_put(to.out, STR("\","));
}

/* A repeated member's elements stand between these two. */
ENCODER_INLINE void encode_list_start(struct encoder to, struct member member)
{
    buf_put(to.out, member.key);
    buf_put_char(to.out, '[');
}

ENCODER_INLINE void encode_list_end(struct encoder to)
{
    json_close(to.out, ']');
    buf_put_char(to.out, ',');
}

/* Both start a message, and return what encode_end needs to end it. */
ENCODER_INLINE size_t encode_element(struct encoder to, struct member list)
{
    (void)list;
    buf_put_char(to.out, '{');
    return 0;
}

ENCODER_INLINE size_t encode_message(struct encoder to, struct member member)
{
    buf_put(to.out, member.key);
    return encode_element(to, member);
}

ENCODER_INLINE void encode_end(struct encoder to, size_t start)
{
    (void)start;
    json_close(to.out, '}');
    buf_put_char(to.out, ',');
}

ENCODER_INLINE void encode_attributes(struct encoder to, struct member member,
                                      const struct attribute *attributes, size_t n_attributes)
{
    encode_list_start(to, member);
    json_put_key_values(to.out, attributes, n_attributes);
    encode_list_end(to);
}

/* These stand round the outermost message's members. */
ENCODER_INLINE void encode_request_start(struct encoder to)
{
    buf_put_char(to.out, '{');
}

ENCODER_INLINE void encode_request_end(struct encoder to)
{
    json_close(to.out, '}');
}
