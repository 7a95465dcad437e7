/* The item vocabulary, in the two notations that carry it. Each field is followed by a comma. */
#pragma once

#include "sinks/options.h"
#include "sinks/record/json-writer.h"
#include "sinks/record/record.h"

enum notation {
    AS_OTLP, /* {"key":"name","value":{"stringValue":"text"}} */
    AS_FLAT, /* "name":"text" */
};

/* All that stands round a value. Keys are literals, so each side is one move of a fixed size. */
struct field {
    struct str before, after;
};

#define FIELD(as, key, otlp_before, otlp_after, flat_before, flat_after)                   \
    ((as) == AS_OTLP ? (struct field){STR("{\"key\":\"" key "\",\"value\":{" otlp_before), \
                                      STR(otlp_after "}},")}                               \
                     : (struct field){STR("\"" key "\":" flat_before), STR(flat_after ",")})

#define TEXT_FIELD(as, key) FIELD(as, key, "\"stringValue\":\"", "\"", "\"", "\"")
#define INT_FIELD(as, key) FIELD(as, key, "\"intValue\":\"", "\"", "", "")
#define BOOL_FIELD(as, key) FIELD(as, key, "\"boolValue\":", "", "", "")
#define LIST_FIELD(as, key) FIELD(as, key, "\"arrayValue\":{\"values\":[", "}", "[", "")

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* For a value that needs no escaping. */
ALWAYS_INLINE void field_put(struct buf *out, struct field field, struct str value)
{
    buf_put(out, field.before);
    buf_put(out, value);
    buf_put(out, field.after);
}

ALWAYS_INLINE void field_put_text(struct buf *out, struct field field, struct str value)
{
    buf_put(out, field.before);
    json_put_text(out, value);
    buf_put(out, field.after);
}

ALWAYS_INLINE void field_put_int(struct buf *out, struct field field, int64_t value)
{
    buf_put(out, field.before);
    buf_put_int(out, value);
    buf_put(out, field.after);
}

static inline void put_id(struct buf *out, uint64_t id)
{
    buf_put_hex(out, (const uint8_t *)&id, sizeof id);
}

ALWAYS_INLINE void field_put_id(struct buf *out, struct field field, uint64_t id)
{
    buf_put(out, field.before);
    put_id(out, id);
    buf_put(out, field.after);
}

/* Every item attribute that the record has. */
void fields_put_otlp(struct buf *out, const struct record *record);
void fields_put_flat(struct buf *out, const struct record *record);

/* A text field whose name is not known beforehand. */
void fields_put_pair(struct buf *out, enum notation as, struct name_value pair);
