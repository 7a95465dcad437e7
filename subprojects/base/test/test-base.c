#include <check.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/duration.h"
#include "base/file.h"
#include "base/intmap.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/table.h"
#include "base/timestamp.h"
#include "base/utf8.h"

static struct buf out;
static uint64_t seed;

static void setup(void)
{
    seed = 1;
}

static void teardown(void)
{
    buf_free(&out);
}

static uint64_t next_random(void)
{
    seed ^= seed << 13;
    seed ^= seed >> 7;
    return seed ^= seed << 17;
}

START_TEST(integers_are_written_as_printf_writes_them)
{
    for (int i = 0; i < 2000; i++) {
        int64_t value = i ? (int64_t)next_random() >> i % 64 : INT64_MIN;
        char expected[32];
        snprintf(expected, sizeof expected, "%" PRId64, value);
        buf_clear(&out);
        buf_put_int(&out, value);
        ck_assert_str_eq(buf_cstr(&out), expected);
    }
}
END_TEST

START_TEST(a_failed_buffer_gives_nothing)
{
    buf_put(&out, STR("half"));
    ck_assert(!buf_reserve(&out, SIZE_MAX - 1));
    ck_assert_ptr_null(buf_cstr(&out));
    buf_free(&out);
}
END_TEST

START_TEST(durations_read_and_print_as_in_go)
{
    static const char *const cases[][2] = {
        {"1h30m", "1h30m0s"},
        {".5s", "500ms"},
        {"5.s", "5s"},
        {"+1s1s", "2s"},
        {"60s", "1m0s"},
        {"0", "0s"},
        {"0.1ns", "0s"},
        {"-1.5h", "-1h30m0s"},
        {"1500us", "1.5ms"},
        {"7ns", "7ns"},
        {"2\u03bcs", "2\u00b5s"},
        {"9223372036854775807ns", "2562047h47m16.854775807s"},
    };
    static const char *const bad[] = {"",    "5",  "5S", "1d",     "1e3s",
                                      "5 s", ".s", "-",  "1.2.3s", "9223372036854775808ns"};
    int64_t duration;
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        ck_assert_msg(duration_parse(str_from(cases[i][0]), &duration), "%s", cases[i][0]);
        buf_clear(&out);
        duration_put(&out, duration);
        ck_assert_str_eq(buf_cstr(&out), cases[i][1]);
    }
    for (size_t i = 0; i < ARRAY_LEN(bad); i++)
        ck_assert_msg(!duration_parse(str_from(bad[i]), &duration), "%s", bad[i]);
}
END_TEST

START_TEST(every_day_matches_the_c_library)
{
    for (time_t seconds = 1; seconds < NEVER / SECOND; seconds += 86399) {
        struct tm parts;
        char expected[40];
        strftime(expected, sizeof expected, "%FT%T.000000042Z", gmtime_r(&seconds, &parts));
        buf_clear(&out);
        timestamp_put(&out, seconds * SECOND + 42);
        if (strcmp(buf_cstr(&out), expected) != 0 ||
            timestamp_parse(buf_str(&out)) != seconds * SECOND + 42)
            ck_abort_msg("%s became %s", expected, out.data);
    }
}
END_TEST

START_TEST(timestamps_are_strict)
{
    static const char *const bad[] = {
        "2026-02-29T00:00:00Z",      "2026-01-01t00:00:00Z",  "2026-01-01T00:00:60Z",
        "2026-01-01T00:00:00",       "2026-01-01T00:00:00.Z", "2026-13-01T00:00:00Z",
        "2026-01-01T00:00:00+24:00", "1969-12-31T23:59:59Z",  "9999-01-01T00:00:00Z",
        "0000-01-01T00:00:00Z",      "2026-01-01T00:00:00Z ", "",
    };
    for (size_t i = 0; i < ARRAY_LEN(bad); i++)
        ck_assert_msg(timestamp_parse(str_from(bad[i])) == 0, "%s", bad[i]);
    ck_assert_int_eq(timestamp_parse(STR("1970-01-01T02:00:01.1234567899+02:00")), 1123456789);
    ck_assert_int_eq(timestamp_parse(STR("1970-01-01T00:00:00-00:01")), MINUTE);
}
END_TEST

START_TEST(caps_repair_and_cut_between_characters)
{
    static const char *const cases[][2] = {
        {"12345678", "12345678"},
        {"123456789", "12345\u2026"},
        {"\u20ac\u20ac\u20ac", "\u20ac\u2026"},
        {"a\xff", "a\ufffd"},
        {"\xc0\xaf", "\ufffd\ufffd"},
        {"\xed\xa0\x80", "\ufffd\u2026"},
        {"\xf4\x90\x80\x80", "\ufffd\u2026"},
        {"\U0010ffff\xe2", "\U0010ffff\ufffd"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        buf_clear(&out);
        utf8_put_capped(&out, str_from(cases[i][0]), 8);
        ck_assert_str_eq(buf_cstr(&out), cases[i][1]);
    }
}
END_TEST

START_TEST(any_bytes_become_valid_text_within_the_cap)
{
    static const char *const pieces[] = {"a",      "word of ",   "\u00e9",
                                         "\u65e5", "\U0001f600", "\xe2\x82"};
    struct buf text = {0};
    for (int round = 0; round < 2000; round++) {
        buf_clear(&text);
        size_t n_kinds = ARRAY_LEN(pieces) - round % 2;
        for (uint64_t n = next_random() % 100; n > 0; n--)
            buf_put(&text, str_from(pieces[next_random() % n_kinds]));
        size_t cap = 3 + next_random() % 400;
        buf_clear(&out);
        utf8_put_capped(&out, buf_str(&text), cap);

        ck_assert(out.len <= cap && utf8_valid_len(buf_str(&out)) == out.len);
        if (round % 2 && text.len <= cap)
            ck_assert(str_equal(buf_str(&out), buf_str(&text)));
        else if (round % 2)
            ck_assert(out.len + 3 >= cap && str_ends_with(buf_str(&out), STR(UTF8_ELLIPSIS)) &&
                      str_starts_with(buf_str(&text), str_head(buf_str(&out), out.len - 3)));
    }
    buf_free(&text);
}
END_TEST

START_TEST(tables_find_entries_and_keep_their_order)
{
    static struct named {
        struct table_entry entry;
        char name[16];
    } all[1000];
    struct table table = {0};
    for (int i = 0; i < 1000; i++) {
        snprintf(all[i].name, sizeof all[i].name, "session-%d", i);
        all[i].entry.key = str_from(all[i].name);
        ck_assert(table_add(&table, &all[i].entry));
    }
    table_touch(&table, &all[0].entry);
    int next = 1;
    TABLE_FOR_EACH (named, item, &table) {
        ck_assert_ptr_eq(item, &all[next++ % 1000]);
        if ((item - all) % 2)
            table_remove(&table, &item->entry);
    }
    ck_assert_uint_eq(table.n_entries, 500);
    for (int i = 0; i < 1000; i++)
        ck_assert_ptr_eq(table_find(&table, all[i].entry.key), i % 2 ? NULL : &all[i]);
    table_free(&table);
}
END_TEST

START_TEST(endless_and_missing_files_are_refused)
{
    ck_assert_int_eq(file_read("/dev/zero", 10000, &out), EFBIG);
    ck_assert_int_eq(file_read("/dev/null/none", 10000, &out), ENOTDIR);
    ck_assert_int_eq(file_read("/", 10000, &out), EISDIR);
}
END_TEST

START_TEST(sha256_gives_the_published_digest)
{
    uint8_t digest[SHA256_SIZE];
    ck_assert(sha256(STR("abc"), digest));
    buf_put_hex(&out, digest, 8);
    ck_assert_str_eq(buf_cstr(&out), "ba7816bf8f01cfea");
}
END_TEST

START_TEST(paths_become_normal_in_either_form)
{
    static const char *const cases[][3] = {
        {"/a/b", "../c/./d//", "/a/c/d"},
        {"/a", "/x/../../y", "/y"},
        {"", "a/../../b", "../b"},
        {"/a", "~/../b", "~/../b"},
        {"/a", "b\\c", "/a/b\\c"},
        {"D:\\app", "src\\..\\a.c", "D:/app/a.c"},
        {"/", "", "/"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        buf_clear(&out);
        path_put_normal(&out, str_from(cases[i][0]), str_from(cases[i][1]));
        ck_assert_str_eq(buf_cstr(&out), cases[i][2]);
    }
    ck_assert(path_is_under(STR("/a/b"), STR("/"), NULL));
    ck_assert(path_is_under(STR("d:/App/x"), STR("D:/app"), NULL));
    ck_assert(!path_is_under(STR("/ab"), STR("/a"), NULL));
    ck_assert(!path_is_under(STR("a"), STR("/"), NULL));
}
END_TEST

START_TEST(a_word_is_found_only_whole)
{
    ck_assert(str_is_one_of(STR("cat"), "concat cats cat"));
    ck_assert(!str_is_one_of(STR("cat"), "concat cats"));
    ck_assert(!str_is_one_of(STR("a b"), "a b"));
    ck_assert(!str_is_one_of(STR(""), "a"));
}
END_TEST

START_TEST(an_intmap_keeps_every_value_as_it_grows)
{
    struct intmap map = {0};
    for (uint64_t i = 0; i < 1000; i++)
        ck_assert(intmap_set(&map, i * 64, i + 1));
    ck_assert(intmap_set(&map, 0, 7));
    for (uint64_t i = 0; i < 1000; i++)
        ck_assert_uint_eq(intmap_get(&map, i * 64), i ? i + 1 : 7);
    ck_assert_uint_eq(intmap_get(&map, 1), 0);
    ck_assert_uint_eq(map.n_entries, 1000);
    intmap_free(&map);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("base");
    tcase_set_timeout(tests, 60);
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_test(tests, integers_are_written_as_printf_writes_them);
    tcase_add_test(tests, a_failed_buffer_gives_nothing);
    tcase_add_test(tests, durations_read_and_print_as_in_go);
    tcase_add_test(tests, every_day_matches_the_c_library);
    tcase_add_test(tests, timestamps_are_strict);
    tcase_add_test(tests, caps_repair_and_cut_between_characters);
    tcase_add_test(tests, any_bytes_become_valid_text_within_the_cap);
    tcase_add_test(tests, tables_find_entries_and_keep_their_order);
    tcase_add_test(tests, an_intmap_keeps_every_value_as_it_grows);
    tcase_add_test(tests, paths_become_normal_in_either_form);
    tcase_add_test(tests, a_word_is_found_only_whole);
    tcase_add_test(tests, endless_and_missing_files_are_refused);
    tcase_add_test(tests, sha256_gives_the_published_digest);

    Suite *suite = suite_create("base");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int n_failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return n_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
