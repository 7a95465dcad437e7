/* Text from inputs, servers and plugins, on its way to a person. */
#pragma once

#include "base/buf.h"
#include "shim/abi-str.h"

/* Appends any bytes as one line that a terminal only shows. Control characters, line separators,
 * direction overrides and invalid bytes become backslash escapes. */
void text_put(struct buf *out, struct str text);
/* The same in quotes, which TOML can read. */
void text_put_quoted(struct buf *out, struct str text);
/* The same, as the value of a key=value pair: in quotes, unless it is one plain word. */
void text_put_value(struct buf *out, struct str text);

/* Appends rows in aligned columns. Cells end at a tab and rows at a newline, so write them with
 * text_put, which lets neither through. */
void text_put_table(struct buf *out, const struct buf *rows);

/* Writes the text to standard output and frees it. False: it had run out of memory. */
bool text_print(struct buf *text);
