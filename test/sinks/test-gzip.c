#define ZLIB_CONST
#include <zlib.h>

#include "sinks/otlp/gzip.h"
#include "test/support/support.h"

enum {
    LARGEST = 1000000
};

static void assert_round_trip(struct gzip *gzip, struct str plain)
{
    static Bytef inflated[LARGEST];
    struct str compressed;
    ck_assert(gzip_compress(gzip, plain, &compressed));
    z_stream stream = {
        .next_in = (const Bytef *)compressed.data,
        .avail_in = (uInt)compressed.len,
        .next_out = inflated,
        .avail_out = sizeof inflated,
    };
    ck_assert_int_eq(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    ck_assert_int_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
    ck_assert_uint_eq(stream.avail_in, 0);
    ck_assert(str_equal((struct str){(const char *)inflated, stream.total_out}, plain));
    inflateEnd(&stream);
}

/* Noise is the worst case for the output's size. */
START_TEST(any_body_is_one_gzip_member)
{
    static char noise[LARGEST];
    struct rng rng = {10};
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)rng_next(&rng);
    const char *text = rng_text(&rng, "ab", LARGEST);
    struct gzip *gzip = gzip_new();
    static const size_t lengths[] = {LARGEST, 0, 1, 64999, 65000, 65001, 130000};
    for (size_t i = 0; i < ARRAY_LEN(lengths); i++) {
        assert_round_trip(gzip, (struct str){noise, lengths[i]});
        assert_round_trip(gzip, (struct str){text, lengths[i]});
    }
    gzip_free(gzip);
}
END_TEST

int main(void)
{
    return RUN_TESTS("gzip", any_body_is_one_gzip_member);
}
