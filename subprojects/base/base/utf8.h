/* UTF-8, strictly: no overlong forms, surrogates or code points past U+10FFFF. */
#pragma once

#include "buf.h"

#define UTF8_ELLIPSIS "\u2026"
#define UTF8_BOM "\ufeff"

static inline struct str utf8_skip_bom(struct str text)
{
    return str_starts_with(text, STR(UTF8_BOM)) ? str_skip(text, strlen(UTF8_BOM)) : text;
}

/* The length of the longest prefix that is valid. */
size_t utf8_valid_len(struct str text);

/* The longest prefix of valid text that has whole characters and at most `max_bytes`. */
struct str utf8_head(struct str text, size_t max_bytes);
/* The first `n_characters` of valid text. */
struct str utf8_first(struct str text, size_t n_characters);

/* Appends one character. False for a surrogate, or a code point past U+10FFFF. */
bool utf8_put(struct buf *out, uint32_t code_point);

/* Appends any bytes as valid text of at most `cap` bytes, which must be three or more. Each
 * invalid byte becomes U+FFFD. Text that is too long ends in an ellipsis, within the cap. */
void utf8_put_capped(struct buf *out, struct str text, size_t cap);
