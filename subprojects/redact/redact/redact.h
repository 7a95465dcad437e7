/* Replaces the credentials in a text with [REDACTED], and leaves the rest as it is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define REDACT_MASK "[REDACTED]"

/* Serves one thread at a time. Redactors share nothing that changes. */
struct redactor;

/* NULL when memory runs out. */
struct redactor *redactor_new(void);
/* The same, given each variable of a list such as `environ`: see redactor_add_variable. A program
 * that cuts text makes its redactor so, or the cut could leave a piece of a known secret. */
struct redactor *redactor_new_with_environment(char *const *environment);
/* Accepts NULL. */
void redactor_free(struct redactor *redactor);

/* Also masks this exact text, wherever it occurs. The value is copied, and may be added between any
 * two texts. False when memory runs out. */
bool redactor_add_secret(struct redactor *redactor, const char *value, size_t len);
/* Takes NAME=value. Adds the value if the name says that it is a credential, and any credential
 * inside it, but nothing that ordinary text may well hold. False when memory runs out. */
bool redactor_add_variable(struct redactor *redactor, const char *variable, size_t len);

/* Takes any bytes, cut anywhere; `text` is not NULL. Returns `text` itself when there is nothing
 * to mask, or else the redactor's own buffer, which is not terminated and lasts until the next
 * call. Returns NULL when memory runs out: withhold the text. Redacting the result changes
 * nothing, and time is linear in `len`. */
const char *redact(struct redactor *redactor, const char *text, size_t len, size_t *out_len);
