/* RFC 3339 timestamps, as nanoseconds since the Unix epoch. */
#pragma once

#include "buf.h"

struct date {
    int year, month, day;
};

/* Whether the Gregorian calendar has this day. */
bool date_is_valid(struct date date);

/* Takes an upper-case T, and Z or a numeric offset; no second 60. A fraction is cut to nine
 * digits. Returns zero for anything else, and for a time that is not between 1970 and 2262. */
int64_t timestamp_parse(struct str text);
/* Writes a time from 1970 on, in UTC, with all nine digits of the fraction. */
void timestamp_put(struct buf *out, int64_t time);
