/* Feeds the lines of a Zstandard stream, a piece at a time. A zeroed one is ready. */
#pragma once

#include "lines.h"

struct zstd {
    struct ZSTD_DCtx_s *stream; /* NULL until the first bytes */
    bool is_in_frame;
};

bool zstd_has_magic(struct str start);
void zstd_feed(struct zstd *zstd, struct lines *lines, struct str bytes);
/* Reports a stream that was cut short. */
void zstd_finish(const struct zstd *zstd, struct reader *reader);
void zstd_free(struct zstd *zstd);
