/* The hot path's JSON writer. Structure is written as literals, so only text needs care. json-c
 * does this job too, but its tree costs ten times the rest of a record. */
#pragma once

#include "base/buf.h"

/* Appends valid UTF-8 as the inside of a JSON string. */
void json_put_text(struct buf *out, struct str text);

/* Ends an array or an object whose members were each written with a comma after them. */
static inline void json_close(struct buf *out, char bracket)
{
    out->len -= out->len && out->data[out->len - 1] == ',';
    buf_put_char(out, bracket);
}
