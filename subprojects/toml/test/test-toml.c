#include <check.h>
#include <stdlib.h>

#include "base/buf.h"
#include "toml/toml.h"

static struct arena arena;
static struct buf out;
static struct buf input;
static struct toml_error error;

static void teardown(void)
{
    arena_free(&arena);
    buf_free(&out);
    buf_free(&input);
}

static void put_value(const struct toml_value *value, bool with_lines)
{
    if (with_lines && value->key.len)
        buf_printf(&out, "%u:", value->line);
    buf_printf(&out, "%.*s%s", STR_ARG(value->key), value->key.len ? "=" : "");
    if (value->type == TOML_TABLE || value->type == TOML_ARRAY) {
        buf_put_char(&out, value->type == TOML_TABLE ? '{' : '[');
        TOML_FOR_EACH (member, value) {
            put_value(member, with_lines);
            buf_put(&out, member->next ? STR(" ") : STR(""));
        }
        buf_put_char(&out, value->type == TOML_TABLE ? '}' : ']');
    } else if (value->type == TOML_INTEGER) {
        buf_put_int(&out, value->integer);
    } else if (value->type == TOML_BOOLEAN) {
        buf_put(&out, value->boolean ? STR("true") : STR("false"));
    } else {
        const char *tag = value->type == TOML_FLOAT ? "f" : value->type == TOML_DATETIME ? "d" : "";
        buf_printf(&out, "%s<%s>", tag, value->text.data);
    }
}

/* The tree on one line, or "LINE: KEY: problem". */
static const char *describe(struct str text, bool with_lines)
{
    buf_clear(&out);
    const struct toml_value *root = toml_parse(&arena, text, &error);
    if (root)
        put_value(root, with_lines);
    else
        buf_printf(&out, "%u: %.*s: %s", error.line, STR_ARG(error.key), error.problem);
    return buf_cstr(&out);
}

struct example {
    const char *text;
    const char *expected;
};

static const struct example documents[] = {
    {"", "{}"},
    {"\ufeffa = 1\r\n\r\n# note\r\nb = true", "{a=1 b=true}"},
    {"a = [1_024, 0x1F, 0o17, 0b11, +0, -7]", "{a=[1024 31 15 3 0 -7]}"},
    {"a = [9223372036854775807, -9223372036854775808]",
     "{a=[9223372036854775807 -9223372036854775808]}"},
    {"a = [1.5, 1e3, -inf, 1_0.0_1E-0_2]", "{a=[f<1.5> f<1e3> f<-inf> f<1_0.0_1E-0_2>]}"},
    {"a = [2024-02-29, 07:32, 1979-05-27 07:32:00.5-07:00]",
     "{a=[d<2024-02-29> d<07:32> d<1979-05-27 07:32:00.5-07:00>]}"},
    {"a = \"\\e\\x41\\u20ac\\U0001F600\\\\\\\"\"", "{a=<\033A\u20ac\U0001F600\\\">}"},
    {"a = 'C:\\new \"x\"'", "{a=<C:\\new \"x\">}"},
    {"a = \"\"\"\r\nb\r\nc \\  \n\n  d\"\"\"\"\"", "{a=<b\nc d\"\">}"},
    {"a = '''\n[b]\nc = 1\n'''", "{a=<[b]\nc = 1\n>}"},
    {"a . \"b.c\" . 'd' = 1\na.e = 2", "{a={b.c={d=1} e=2}}"},
    {"a = {\n  b = 1, # note\n  c.d = [\n2,\n],\n}", "{a={b=1 c={d=[2]}}}"},
    {"[a.b]\nc = 1\n[a]\nd = 2", "{a={b={c=1} d=2}}"},
    {"[[a]]\nb = 1\n[a.c]\n[[a]]\nb = 2", "{a=[{b=1 c={}} {b=2}]}"},
    {"a = 1\nA = 2", "{a=1 A=2}"},
};

START_TEST(documents_give_their_values)
{
    ck_assert_str_eq(describe(str_from(documents[_i].text), false), documents[_i].expected);
}
END_TEST

static const struct example faults[] = {
    {"a = 1\n\na = 2", "3: a: already defined"},
    {"[a]\n[\"a\"]", "2: a: already defined"},
    {"a.b = 1\n[a]", "2: a: already defined"},
    {"a = {}\n[a.b]", "2: a: already defined"},
    {"a = {b = 1}\na.c = 2", "2: a: already defined"},
    {"a = []\n[[a]]", "2: a: already defined"},
    {"[a.b]\n[a]\nb.c = 1", "3: b: already defined"},
    {"\na = 10s", "2: a: expected a value"},
    {"a = True", "1: a: expected a value"},
    {"a = 01", "1: a: expected a value"},
    {"a = 1__0", "1: a: expected a value"},
    {"a = 2023-02-29", "1: a: expected a value"},
    {"a = \u201cb\u201d", "1: a: a no-break space, a curly quote"},
    {"a\u00a0= 1", "1: : a no-break space, a curly quote"},
    {"a = 9223372036854775808", "1: a: the integer does not fit"},
    {"a = \"b\nc = 1", "1: a: the string has no closing quote"},
    {"\na = '''\n\nb", "2: a: the string has no closing quote"},
    {"a = \"\\q\"", "1: a: unknown escape"},
    {"a = \"\\ud800\"", "1: a: the escape names no"},
    {"a = [\n1,\n", "1: a: no closing ]"},
    {"a = [1 2]", "1: a: expected , or ]"},
    {"a = 1 b = 2", "1: : expected the end of the line"},
    {"a = 1\rb = 2", "1: : a control character"},
    {"[a\n", "1: : expected ]"},
    {"a = 1\n# caf\xe9", "2: : not valid UTF-8"},
    /* Text that was never meant as a key is not handed back as one. */
    {"pasted", "1: : expected ="},
    {"cGFzdGVkIQ==", "1: : expected a value"},
};

START_TEST(faults_name_their_line_and_key)
{
    struct str said = str_from(describe(str_from(faults[_i].text), false));
    ck_assert_msg(str_starts_with(said, str_from(faults[_i].expected)), "%s", said.data);
}
END_TEST

START_TEST(every_key_knows_its_line)
{
    struct str text = STR("[a.b]\r\ns = '''\r\n\r\n'''\n\nt = {\n u = 1 }\n[a]\nv = 2");
    ck_assert_str_eq(describe(text, true), "{8:a={1:b={2:s=<\n> 6:t={7:u=1}} 9:v=2}}");
}
END_TEST

START_TEST(nul_survives_in_keys_and_strings)
{
    const struct toml_value *root =
        toml_parse(&arena, STR("a = 1\n\"a\\u0000\" = \"b\\x00c\""), &error);
    ck_assert(str_equal(root->members.last->key, STR("a\0")));
    ck_assert(str_equal(root->members.last->text, STR("b\0c")));
}
END_TEST

static struct str nested(const char *open, const char *middle, const char *close, int n)
{
    buf_clear(&input);
    buf_put(&input, open[0] == '.' ? STR("a") : STR("a="));
    for (int i = 0; i < 2 * n + 1; i++)
        buf_put(&input, str_from(i < n ? open : i == n ? middle : close));
    return buf_str(&input);
}

START_TEST(depth_and_size_are_limited)
{
    static const char *const ways[][3] = {{"[", "1", "]"}, {"{a=", "1", "}"}, {".a", "=1", ""}};
    for (size_t i = 0; i < ARRAY_LEN(ways); i++) {
        const char *const *way = ways[i];
        ck_assert(toml_parse(&arena, nested(way[0], way[1], way[2], TOML_MAX_DEPTH - 1), &error));
        ck_assert(!toml_parse(&arena, nested(way[0], way[1], way[2], TOML_MAX_DEPTH), &error));
        ck_assert_str_eq(error.problem, "nested more than 128 deep");
    }

    ck_assert(buf_reserve(&input, TOML_MAX_SIZE + 1));
    memset(input.data, '#', TOML_MAX_SIZE + 1);
    ck_assert_str_eq(describe((struct str){input.data, TOML_MAX_SIZE}, false), "{}");
    ck_assert_str_eq(describe((struct str){input.data, TOML_MAX_SIZE + 1}, false),
                     "1: : larger than 16 MiB");
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("toml");
    tcase_set_timeout(tests, 60);
    tcase_add_checked_fixture(tests, NULL, teardown);
    tcase_add_loop_test(tests, documents_give_their_values, 0, ARRAY_LEN(documents));
    tcase_add_loop_test(tests, faults_name_their_line_and_key, 0, ARRAY_LEN(faults));
    tcase_add_test(tests, every_key_knows_its_line);
    tcase_add_test(tests, nul_survives_in_keys_and_strings);
    tcase_add_test(tests, depth_and_size_are_limited);

    Suite *suite = suite_create("toml");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int n_failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return n_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
