/* The direct writer against json-c, which is the judge of what the text means. */
#include "sinks/record/json-writer.h"
#include "test/support/support.h"

static void assert_round_trip(struct str text)
{
    struct buf out = {0};
    buf_put(&out, STR("[\""));
    json_put_text(&out, text);
    buf_put(&out, STR("\","));
    json_close(&out, ']');
    for (size_t i = 0; i < out.len; i++)
        MUST((unsigned char)out.data[i] >= ' ');

    json_object *string = json_nth(parse_json(buf_str(&out)), 0);
    struct str read = {json_object_get_string(string), (size_t)json_object_get_string_len(string)};
    ck_assert_msg(str_equal(read, text), "wrote %.*s", STR_ARG(buf_str(&out)));
    buf_free(&out);
}

START_TEST(every_ascii_byte_survives_at_every_place)
{
    for (int byte = 0; byte < 128; byte++) {
        for (size_t place = 0; place < 19; place++) {
            char text[19];
            memset(text, 'a', sizeof text);
            text[place] = (char)byte;
            assert_round_trip((struct str){text, sizeof text});
        }
    }
}
END_TEST

START_TEST(random_text_survives)
{
    const struct str pieces[] = {
        STR("a"),      STR("plain text "), STR("\""),   STR("\\"),    STR("\n"),
        STR("\0"),     STR("!"),           STR("\x1f"), STR("\x7f"),  STR("é"),
        STR("\u2028"), STR("🙂"),          STR("/"),    STR("\\u00"),
    };
    struct rng rng = {1};
    for (int round = 0; round < 3000; round++) {
        struct buf text = {0};
        for (uint64_t n = rng_below(&rng, 30); n > 0; n--)
            buf_put(&text, pieces[rng_below(&rng, ARRAY_LEN(pieces))]);
        assert_round_trip(buf_str(&text));
        buf_free(&text);
    }
}
END_TEST

START_TEST(an_empty_list_closes)
{
    struct buf out = {0};
    buf_put(&out, STR("["));
    json_close(&out, ']');
    ck_assert_str_eq(buf_cstr(&out), "[]");
    buf_free(&out);
}
END_TEST

int main(void)
{
    return RUN_TESTS("json-writer", every_ascii_byte_survives_at_every_place, random_text_survives,
                     an_empty_list_closes);
}
