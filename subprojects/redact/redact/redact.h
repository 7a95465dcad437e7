/* Replaces the credentials in a text with [REDACTED], and leaves the rest as it is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define REDACT_MASK "[REDACTED]"

/* Serves one thread at a time. Redactors share nothing that changes. */
struct redactor;

/* NULL when memory runs out. */
struct redactor *redactor_new(void);
/* Accepts NULL. */
void redactor_free(struct redactor *redactor);

/* Also masks this exact text, wherever it occurs. The value is copied. False when memory runs
 * out. */
bool redactor_add_secret(struct redactor *redactor, const char *value, size_t len);

/* Takes any bytes, cut anywhere; `text` is not NULL. Returns `text` itself when there is nothing
 * to mask, or else the redactor's own buffer, which is not terminated and lasts until the next
 * call. Returns NULL when memory runs out: withhold the text. Redacting the result changes
 * nothing, and time is linear in `len`. */
const char *redact(struct redactor *redactor, const char *text, size_t len, size_t *out_len);
