/* The JSON module: its grammar, its values and its limits. */
#include <sys/resource.h>

#include "rig.h"

static struct json_parser parser;

static struct json parse(const char *text)
{
    return json_parse(&parser, str_from(json(text)));
}

static struct json value(const char *text)
{
    return json_first(parse(textf("[%s]", text)));
}

static const char *text_of(struct str text)
{
    return textf("%.*s", STR_ARG(text));
}

/* Why "[", n times `open`, `middle`, n times `close` and "]" is refused, or "". */
static const char *fault_of_run(const char *open, const char *middle, const char *close, size_t n)
{
    struct buf text = {0};
    buf_put_char(&text, '[');
    for (size_t i = 0; i < n; i++)
        buf_put(&text, str_from(open));
    buf_put(&text, str_from(middle));
    for (size_t i = 0; i < n; i++)
        buf_put(&text, str_from(close));
    buf_put_char(&text, ']');
    const char *fault = json_exists(json_parse(&parser, buf_str(&text))) ? "" : parser.error;
    buf_free(&text);
    return fault;
}

START_TEST(what_the_tokenizer_overlooks_is_refused)
{
    const char *const texts[] = {
        "{'a' 1}", "{'a':1 'b':2}", "{'a':1,}", "{,'a':1}", "{'a'}",     "{'a':}",    "{'a'::1}",
        "{1:2}",   "{'a','b'}",     "[1 2]",    "[1,]",     "[,]",       "[1,,2]",    "['a':1]",
        "[01]",    "[1.]",          "[-]",      "[1e]",     "[+1]",      "[1x]",      "[tru]",
        "[nulls]", "[NaN]",         "[}",       "{} x",     "{}{}",      "['\\x41']", "['\\u12']",
        "{}}",     "{'a':'b':'c'}", "[[]'a']",  "[\v1]",    "{'a':{}{}}"};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        ck_assert_msg(!json_exists(parse(texts[i])), "%s", texts[i]);
        ck_assert_str_eq(parser.error, "unexpected character");
    }
    ck_assert(json_exists(parse(" \t{ 'a' : [ -0.5E+3 , { } , null ] }\r\n")));
}
END_TEST

START_TEST(every_cut_is_an_unexpected_end)
{
    struct str text = str_from(json("{'a':[12,true,{'b':'c\\n\\u00e9'}],'d':null}"));
    for (size_t len = 1; len < text.len; len++) {
        ck_assert(!json_exists(json_parse(&parser, str_head(text, len))));
        ck_assert_str_eq(parser.error, "unexpected end of data");
    }
}
END_TEST

START_TEST(the_first_value_leaves_the_rest)
{
    struct str text = str_from(json("{'a':'}'} {'b':"));
    ck_assert(json_has(json_parse_first(&parser, &text), "a", "}"));
    ck_assert_str_eq(text_of(text), " {\"b\":");
}
END_TEST

START_TEST(strings_are_decoded)
{
    const char *const cases[][2] = {
        {"''", ""},
        {"'`\\\\\\/\\b\\f\\n\\r\\t'", "\"\\/\b\f\n\r\t"},
        {"'a\\\\'", "a\\"},
        {"'\\u0041\\u00e9\\u20AC\\ud83d\\ude00'", "A\u00e9\u20ac\U0001f600"},
        {"'\\ud800.\\udc00\\ud800\\u0041\\ud800'", "\ufffd.\ufffd\ufffdA\ufffd"},
        {"'\xff\t'", "\xff\t"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        ck_assert_str_eq(text_of(json_str(value(cases[i][0]))), cases[i][1]);
        ck_assert_uint_eq(json_str_len(value(cases[i][0])), strlen(cases[i][1]));
    }
    ck_assert(str_equal(json_str(value("'a\\u0000b'")), STR("a\0b")));
}
END_TEST

START_TEST(a_decoded_string_outlasts_the_next)
{
    struct json object = parse(textf("{'a':'1\\n','b':'\\t%9000s','c':'2\\n'}", ""));
    struct str a = json_get_str(object, "a"), c = json_get_str(object, "c");
    ck_assert_uint_eq(json_get_str(object, "b").len, 9001);
    ck_assert(str_equal(a, STR("1\n")) && str_equal(c, STR("2\n")));
}
END_TEST

START_TEST(members_are_found_at_their_own_level)
{
    struct json object = parse("{'a':1,'in':{'a':2,'b':3},'c':'b','\\u0061':4,'':5,'n':null}");
    ck_assert_int_eq(json_get_int(object, "a"), 4);
    ck_assert_int_eq(json_get_int(object, ""), 5);
    ck_assert_int_eq(json_get_int(json_get(object, "in"), "a"), 2);
    ck_assert(!json_exists(json_get(object, "b")));
    ck_assert(json_exists(json_get(object, "n")) && !json_is_set(json_get(object, "n")));
    ck_assert_str_eq(text_of(JSON_ANY_STR(object, "none", "a", "c")), "b");

    const char *names = "";
    JSON_FOR_EACH (member, object)
        names = textf("%s%s ", names, text_of(json_name(member)));
    ck_assert_str_eq(names, "a in c a  n ");
    ck_assert_uint_eq(json_length(parse("[[1,2],{'a':[3]},4]")), 3);
}
END_TEST

START_TEST(a_value_of_another_type_reads_as_nothing)
{
    const char *const texts[] = {"", "null", "false", "'x'", "[]", "{}"};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        struct json other = value(texts[i]);
        ck_assert(!json_exists(json_get(other, "x")) && !json_exists(json_first(other)));
        ck_assert(!json_int(other) && !json_is_true(other) && !json_length(other));
    }
    ck_assert(!json_str(value("1")).len && !json_str_len(value("['a']")));
}
END_TEST

START_TEST(whole_numbers_are_exact_or_refused)
{
    const char *const threes[] = {"3", "3.0", "30e-1", "'3'"};
    const char *const others[] = {"3.5", "1e30", "9223372036854775808", "'3x'", "''",
                                  "'-'", "true"};
    int64_t integer;
    for (size_t i = 0; i < ARRAY_LEN(threes); i++)
        ck_assert_int_eq(json_int(value(threes[i])), 3);
    for (size_t i = 0; i < ARRAY_LEN(others); i++)
        ck_assert_msg(!json_to_int(value(others[i]), &integer) && !integer, "%s", others[i]);
    ck_assert_int_eq(json_int(value("9223372036854775807")), INT64_MAX);
    ck_assert_int_eq(json_int(value("-9223372036854775808")), INT64_MIN);
    ck_assert(json_is_true(value("1")) && json_is_true(value("'True'")));
}
END_TEST

START_TEST(depth_and_values_are_limited)
{
    const char *too_deep = "nested more than 128 deep";
    ck_assert_str_eq(fault_of_run("[", "1", "]", JSON_MAX_DEPTH - 1), "");
    ck_assert_str_eq(fault_of_run("[", "1", "]", JSON_MAX_DEPTH), too_deep);
    ck_assert_str_eq(fault_of_run("{\"a\":", "1", "}", JSON_MAX_DEPTH - 1), "");
    ck_assert_str_eq(fault_of_run("{\"a\":", "1", "}", JSON_MAX_DEPTH), too_deep);
    ck_assert_str_eq(fault_of_run("[", "", "]", 500'000), too_deep);
    ck_assert_str_eq(fault_of_run("1,", "1", "", JSON_MAX_VALUES - 2), "");
    ck_assert_str_eq(fault_of_run("1,", "1", "", JSON_MAX_VALUES - 1),
                     "more than 4,000,000 values");
}
END_TEST

START_TEST(six_mebibytes_of_values_take_little_memory)
{
    ck_assert_str_eq(fault_of_run("{},", "{}", "", (6 << 20) / 3), "");
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
    struct rusage usage;
    MUST(getrusage(RUSAGE_SELF, &usage) == 0);
    ck_assert_int_lt(usage.ru_maxrss, 128 << 10);
#endif
    size_t at_its_most = parser.max_tokens;
    parse("{}");
    ck_assert_uint_lt(parser.max_tokens, at_its_most / 100);
}
END_TEST

int main(void)
{
    return RUN_TESTS("json", what_the_tokenizer_overlooks_is_refused,
                     every_cut_is_an_unexpected_end, the_first_value_leaves_the_rest,
                     strings_are_decoded, a_decoded_string_outlasts_the_next,
                     members_are_found_at_their_own_level, a_value_of_another_type_reads_as_nothing,
                     whole_numbers_are_exact_or_refused, depth_and_values_are_limited,
                     six_mebibytes_of_values_take_little_memory);
}
