/* Times as inputs give them. Each function returns nanoseconds since the Unix epoch, or zero. */
#pragma once

#include "shim/sources/json.h"

/* RFC 3339, and what databases, strftime and people make of it: a space for the T, either case, no
 * seconds, a decimal comma, "+0100", "+01" or "UTC". A time without a zone is never guessed. */
int64_t time_from_text(struct str text);
/* Seconds or milliseconds, told apart by their size. */
int64_t time_from_unix(int64_t time);
/* Either of these. */
int64_t time_from_json(struct json value);

/* A duration in nanoseconds, or zero for one that cannot be true. */
int64_t duration_from_ms(int64_t milliseconds);
