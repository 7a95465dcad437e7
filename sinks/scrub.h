/* The one way in which outside text becomes fit to leave: redact, then repair, then cap. */
#pragma once

#include "base/buf.h"
#include "sinks/options.h"

/* For one thread at a time. */
struct scrubber;

enum scrubbed {
    SCRUB_ITEMS,
    SCRUB_REPLIES,
};

/* A redactor that knows the credentials among these variables. NULL when out of memory. */
struct redactor *scrub_redactor_new(struct environment environment);

/* It also masks the options' secrets, and those of their environment. Returns NULL when out of
 * memory. */
struct scrubber *scrubber_new(const struct sink_options *options, enum scrubbed what);
/* Learns the credentials that have been rotated in since, and returns whether there were any. Out
 * of memory, all scrubbing fails until a later call succeeds. */
bool scrubber_update(struct scrubber *scrubber);
void scrubber_free(struct scrubber *scrubber);

/* Appends at most `cap` bytes. Only the first HT_MAX_STRING bytes of the text are read. Returns
 * them redacted but not capped, until the next call. Out of memory, `out` fails. */
struct str scrub(struct scrubber *scrubber, struct buf *out, struct str text, size_t cap);

/* For a server's words, which may hold a credential escaped, cut short or in another case. Makes
 * them one line, and also hides each word that has a piece of a credential, or an escape. */
void scrub_reply(struct scrubber *scrubber, struct buf *out, struct str text, size_t cap);

/* For a value that only its name may show to be a secret. Appends the value alone. */
void scrub_value(struct scrubber *scrubber, struct buf *out, struct name_value pair, size_t cap);
