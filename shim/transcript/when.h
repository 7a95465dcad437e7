/* Times as inputs give them. Each function returns nanoseconds since the Unix epoch, or zero. */
#pragma once

#include "parser.h"

/* RFC 3339, and what databases, strftime and people make of it: a space for the T, either case, no
 * seconds, a decimal comma, "+0100", "+01" or "UTC". A time without a zone is never guessed. */
int64_t when_from_text(struct str text);
/* Seconds or milliseconds, told apart by their size. */
int64_t when_from_unix(int64_t time);
/* Either of these. */
int64_t when_from_json(json_object *value);
