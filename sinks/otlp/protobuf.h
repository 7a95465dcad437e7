/* Protobuf's wire format, as far as OTLP uses it. A library's message objects would cost several
 * times the rest of a record. */
#pragma once

#include "base/buf.h"
#include "sinks/record/record.h"

enum wire_type {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_BYTES = 2,
    WIRE_FIXED32 = 5,
};

/* Each appends one field. Its number must be below 16, so that its tag is one byte. */
void protobuf_put_varint(struct buf *out, uint8_t number, uint64_t value);
void protobuf_put_fixed64(struct buf *out, uint8_t number, uint64_t value);
void protobuf_put_bytes(struct buf *out, uint8_t number, struct str bytes);
/* One KeyValue field for each attribute. */
void protobuf_put_key_values(struct buf *out, uint8_t number, const struct attribute *attributes,
                             size_t n_attributes);

/* These stand round a message's fields. Ending one may move its contents, but nothing before. */
size_t protobuf_start_message(struct buf *out, uint8_t number);
void protobuf_end_message(struct buf *out, size_t start);

struct protobuf_field {
    uint64_t number;
    enum wire_type type;
    uint64_t varint;
    struct str bytes; /* of any other type */
};

/* Takes the first field off a message. False, with the message left as it was, at its end or at
 * bytes that are no field. */
bool protobuf_next_field(struct str *message, struct protobuf_field *field);
