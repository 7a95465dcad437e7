/* The item vocabulary, in the two notations that carry it. Each field is followed by a comma. */
#pragma once

#include "sinks/json-writer.h"
#include "sinks/record.h"

enum notation {
    AS_OTLP, /* {"key":"name","value":{"stringValue":"text"}} */
    AS_FLAT, /* "name":"text" */
};

/* With the notation and the key known, a field is a few fixed-size moves round its value. */
#define FIELD_INLINE static inline __attribute__((always_inline))

/* What precedes a value, up to and including OTLP's name for its type. */
FIELD_INLINE void field_open(struct buf *out, enum notation as, struct str key, struct str type)
{
    buf_put(out, as == AS_OTLP ? STR("{\"key\":\"") : STR("\""));
    buf_put(out, key);
    buf_put(out, as == AS_OTLP ? STR("\",\"value\":{") : STR("\":"));
    if (as == AS_OTLP)
        buf_put(out, type);
}

FIELD_INLINE void field_close(struct buf *out, enum notation as)
{
    buf_put(out, as == AS_OTLP ? STR("}},") : STR(","));
}

FIELD_INLINE void field_open_text(struct buf *out, enum notation as, struct str key)
{
    field_open(out, as, key, STR("\"stringValue\":"));
    buf_put(out, STR("\""));
}

FIELD_INLINE void field_close_text(struct buf *out, enum notation as)
{
    buf_put(out, STR("\""));
    field_close(out, as);
}

/* The key is written as it is. */
FIELD_INLINE void field_text(struct buf *out, enum notation as, struct str key, struct str value)
{
    field_open_text(out, as, key);
    json_put_text(out, value);
    field_close_text(out, as);
}

static inline void put_id(struct buf *out, uint64_t id)
{
    buf_put_hex(out, (const uint8_t *)&id, sizeof id);
}

FIELD_INLINE void field_id(struct buf *out, enum notation as, struct str key, uint64_t id)
{
    field_open_text(out, as, key);
    put_id(out, id);
    field_close_text(out, as);
}

/* OTLP quotes its 64-bit integers. */
FIELD_INLINE void field_int(struct buf *out, enum notation as, struct str key, int64_t value)
{
    field_open(out, as, key, STR("\"intValue\":\""));
    buf_put_int(out, value);
    if (as == AS_OTLP)
        buf_put(out, STR("\""));
    field_close(out, as);
}

/* Every item attribute that the record has. */
void fields_put_otlp(struct buf *out, const struct record *record);
void fields_put_flat(struct buf *out, const struct record *record);
