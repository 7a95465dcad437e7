#include "sinks/otlp/gzip.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/buf.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16, /* 16 more asks for the gzip wrapper */
    DEFAULT_MEMORY_LEVEL = 8,
    /* Past this, zlib slides its hash tables along, which takes a quarter of its time. A full
     * flush starts them afresh instead, for a tenth more output. */
    PIECE_SIZE = 65000,
    FLUSH_OVERHEAD = 16,
};

struct gzip {
    z_stream stream;
    struct buf out;
};

/* Records repeat so much that the fastest level already shrinks them more than tenfold. */
struct gzip *gzip_new(void)
{
    struct gzip *gzip = calloc(1, sizeof *gzip);
    if (gzip && deflateInit2(&gzip->stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS,
                             DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK)
        return gzip;
    free(gzip);
    return NULL;
}

void gzip_free(struct gzip *gzip)
{
    if (!gzip)
        return;
    deflateEnd(&gzip->stream);
    buf_free(&gzip->out);
    free(gzip);
}

bool gzip_compress(struct gzip *gzip, struct str plain, struct str *compressed)
{
    z_stream *stream = &gzip->stream;
    deflateReset(stream);
    size_t bound = deflateBound(stream, plain.len) + plain.len / PIECE_SIZE * FLUSH_OVERHEAD;
    buf_clear(&gzip->out);
    if (!buf_reserve(&gzip->out, bound))
        return false;

    stream->next_out = (Bytef *)gzip->out.data;
    stream->avail_out = (uInt)bound;
    int status = Z_OK;
    while (status == Z_OK && stream->avail_out) {
        stream->next_in = (const Bytef *)plain.data;
        stream->avail_in = (uInt)MIN_OF(plain.len, PIECE_SIZE);
        plain = str_skip(plain, PIECE_SIZE);
        status = deflate(stream, plain.len ? Z_FULL_FLUSH : Z_FINISH);
    }
    *compressed = (struct str){gzip->out.data, stream->total_out};
    return status == Z_STREAM_END;
}
