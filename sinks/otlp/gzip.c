#include "sinks/otlp/gzip.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/buf.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16, /* 16 more asks for the gzip wrapper */
    DEFAULT_MEMORY_LEVEL = 8,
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
    size_t bound = deflateBound(stream, plain.len);
    buf_clear(&gzip->out);
    if (!buf_reserve(&gzip->out, bound))
        return false;

    stream->next_in = (const Bytef *)plain.data;
    stream->avail_in = (uInt)plain.len;
    stream->next_out = (Bytef *)gzip->out.data;
    stream->avail_out = (uInt)bound;
    bool finished = deflate(stream, Z_FINISH) == Z_STREAM_END;
    *compressed = (struct str){gzip->out.data, stream->total_out};
    return finished;
}
