/* Durations as Go writes them, in nanoseconds. */
#pragma once

#include "buf.h"

/* Takes what time.ParseDuration takes: "1h30m", ".5s", "-5ms", "0". */
bool duration_parse(struct str text, int64_t *duration);
/* Writes what Duration.String writes: "10s", "1m0s", "250ms". */
void duration_put(struct buf *out, int64_t duration);
