/* The hot path's JSON writer. Structure is written as literals, so only text needs care. json-c
 * does this job too, but its tree costs ten times the rest of a record. */
#pragma once

#include "base/buf.h"
#include "sinks/record/record.h"

enum {
    JSON_LONGEST_ESCAPE = sizeof "\\u0000" - 1
};

/* Writes valid UTF-8 as the inside of a JSON string, and returns where that ends. There must be
 * room for the longest escape of each byte. */
char *json_escape(char *to, struct str text);
/* The same, appended. */
void json_put_text(struct buf *out, struct str text);

/* Ends an array or an object whose members were each written with a comma after them. */
static inline void json_close(struct buf *out, char bracket)
{
    out->len -= out->len && out->data[out->len - 1] == ',';
    buf_put_char(out, bracket);
}

/* Each attribute is followed by a comma. The first writes "name":"text", and the second
 * {"key":"name","value":{"stringValue":"text"}}. */
void json_put_members(struct buf *out, const struct attribute *attributes, size_t n_attributes);
void json_put_key_values(struct buf *out, const struct attribute *attributes, size_t n_attributes);
