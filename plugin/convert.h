/* The one conversion of an item: redaction, its IDs, then the caps. */
#pragma once

#include "plugin/cache.h"
#include "plugin/config/config.h"
#include "plugin/packed-item.h"
#include "sinks/record/record.h"
#include "sinks/scrub.h"

/* For one thread at a time. */
struct converter {
    struct scrubber *scrubber;
    bool omit_prompts;
    enum trace_style trace_style;
    struct cache sessions;   /* from the packed fields to a struct session_fields pointer */
    struct cache attributes; /* from what the host gave to what a record holds */
    struct cache digests;    /* of the keys of parents and turns */
    struct buf strings;      /* of the record in hand */
    struct buf scratch;
};

/* The scrubber is borrowed. */
void converter_init(struct converter *converter, struct scrubber *scrubber,
                    const struct settings *settings);
/* Drops what it remembers of scrubbed text, for when the scrubber knows new secrets. */
void converter_forget(struct converter *converter);
void converter_free(struct converter *converter);

/* For a tool call or a mark whose observed_at is known. NULL when out of memory. */
struct record *convert(struct converter *converter, const struct unpacked_item *unpacked,
                       unsigned n_refs);

/* The rest are its steps, each in a file of its own. */

/* The item's session, borrowed until the next call. NULL when out of memory. */
struct session_fields *convert_session(struct converter *converter,
                                       const struct unpacked_item *unpacked);
void convert_release_session(struct str cached);

/* Adds the record's next string. Returns it redacted but not capped, until the next call. */
struct str convert_string(struct converter *converter, struct str text, size_t cap);
/* Adds those of the item's attributes that may leave, and returns how many. */
uint8_t convert_attributes(struct converter *converter, const ht_item *item);

/* A record's string is its length, then its bytes. These stand round whatever appends the bytes. */
static inline size_t string_start(struct buf *strings)
{
    buf_put(strings, STR("\0\0"));
    return strings->len;
}

static inline void string_end(struct buf *strings, size_t start)
{
    record_string_len len = (record_string_len)(strings->len - start);
    if (!strings->failed)
        memcpy(strings->data + start - sizeof len, &len, sizeof len);
}
