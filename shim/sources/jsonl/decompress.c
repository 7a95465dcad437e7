#include "decompress.h"

#include <zstd.h>

bool zstd_has_magic(struct str start)
{
    return str_starts_with(start, STR("\x28\xb5\x2f\xfd"));
}

static void fail(struct reader *reader, const char *why)
{
    reader->line = 0;
    reader_error(reader, "cannot decompress: %s", why);
}

void zstd_feed(struct zstd *zstd, struct lines *lines, struct str bytes)
{
    struct reader *reader = lines->reader;
    lines->has_no_offsets = true;
    reader->may_wait = false;
    if (!zstd->stream && !(zstd->stream = ZSTD_createDStream())) {
        fail(reader, "out of memory");
        reader->is_stopped = true;
    }
    char plain[64 * 1024];
    ZSTD_inBuffer in = {bytes.data, bytes.len, 0};
    for (bool has_more = bytes.len; has_more && !reader->is_stopped;) {
        ZSTD_outBuffer out = {plain, sizeof plain, 0};
        size_t result = ZSTD_decompressStream(zstd->stream, &out, &in);
        lines_feed(lines, (struct str){plain, out.pos});
        if (ZSTD_isError(result)) {
            fail(reader, ZSTD_getErrorName(result));
            reader->is_stopped = true;
        }
        zstd->is_in_frame = result != 0;
        has_more = in.pos < in.size || (zstd->is_in_frame && out.pos == out.size);
    }
}

void zstd_finish(const struct zstd *zstd, struct reader *reader)
{
    if (zstd->is_in_frame && !reader->is_stopped)
        fail(reader, "the file is cut short");
}

void zstd_free(struct zstd *zstd)
{
    ZSTD_freeDStream(zstd->stream);
}
