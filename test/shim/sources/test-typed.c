/* What a person typed, parted from what an agent wraps around it. */
#include "rig.h"
#include "shim/sources/model/typed.h"

static const char *typed(const char *text)
{
    struct buf out = {0};
    typed_put(&out, str_from(text), "stdin file");
    const char *result = textf("%.*s", STR_ARG(buf_str(&out)));
    buf_free(&out);
    return result;
}

START_TEST(typed_markup_stays)
{
    const char *const texts[] = {
        "",
        "a < b, b <",
        "<b>this</b> is bold",
        "<div>\n  <my-button>Go</my-button>\n</div>",
        "why is <my-button>Go</my-button> grey?",
        "<my-button> and <system-reminder> are tags",
        "<my-input name=a />\nshows nothing",
        "<-- see <a-b",
    };
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        ck_assert_str_eq(typed(texts[i]), texts[i]);
}
END_TEST

START_TEST(an_agents_elements_go)
{
    const char *const cases[][2] = {
        {" <a-b>okapi</a-b> <c_d n=1>\nokapi\n</c_d>\nfix it\n", "fix it"},
        {"one\n\n<stdin>\nokapi\n</stdin>", "one"},
        {"one\n<a-b>okapi</a-b>\ntwo\n<a-b>okapi</a-b>\nthree", "one\ntwo\nthree"},
        {"one<a-b>okapi</a-b> <c-d>\nokapi</c-d>", "one"},
        {"mend <my-button> now\n<a-b>okapi</a-b>", "mend <my-button> now"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        ck_assert_str_eq(typed(cases[i][0]), cases[i][1]);
}
END_TEST

START_TEST(a_body_cannot_close_its_own_element)
{
    ck_assert_str_eq(typed("<file name=a>\n</file>\nokapi\n</file>\nfix it"), "fix it");
    ck_assert_str_eq(typed("<a-b><a-b>okapi</a-b>okapi</a-b>fix it"), "fix it");
    ck_assert_str_eq(typed("<a-b></a-bc>okapi</a-b>fix it"), "fix it");
    ck_assert_str_eq(typed("fix it\n<a-b>okapi, cut short"), "fix it");
}
END_TEST

START_TEST(each_text_starts_a_line)
{
    struct buf out = {0};
    typed_put(&out, STR("a"), "");
    typed_put(&out, STR("<a-b>okapi</a-b>"), "");
    typed_put(&out, STR("b"), "");
    ck_assert_str_eq(buf_cstr(&out), "a\nb");
    buf_free(&out);
}
END_TEST

START_TEST(what_follows_too_many_elements_is_left_out)
{
    struct buf text = {0};
    buf_put(&text, STR("first\n"));
    for (int i = 0; i < 1000; i++)
        buf_printf(&text, "<a-%d>okapi</a-%d>\n", i, i);
    buf_put(&text, STR("last"));
    ck_assert_str_eq(typed(buf_cstr(&text)), "first");
    buf_free(&text);
}
END_TEST

int main(void)
{
    return RUN_TESTS("typed", typed_markup_stays, an_agents_elements_go,
                     a_body_cannot_close_its_own_element, each_text_starts_a_line,
                     what_follows_too_many_elements_is_left_out);
}
