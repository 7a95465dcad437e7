#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "redact/lexicon.h"
#include "redact/redact.h"

#define BIG (64 * 1024)

struct text {
    size_t len;
    char data[2 * BIG];
};

static struct redactor *redactor;
static struct text input, expected, output;
static uint64_t seed;
static int allocations_left = -1; /* before one fails; negative for never */

void *__real_malloc(size_t size);
void *__real_calloc(size_t n, size_t size);

void *__wrap_malloc(size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t n, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_calloc(n, size);
}

static void setup(void)
{
    seed = 1;
    redactor = redactor_new();
}

static void teardown(void)
{
    redactor_free(redactor);
}

static size_t random_below(size_t n)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (seed >> 32) * n >> 32;
}

static void put(struct text *text, const char *bytes, size_t len)
{
    memcpy(text->data + text->len, bytes, len);
    text->len += len;
    text->data[text->len] = '\0';
}

static char random_char(char kind)
{
#define CAPITALS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define ALL CAPITALS "abcdefghijklmnopqrstuvwxyz"
    static const char *const alphabets[128] = {
        ['a'] = (ALL),    ['u'] = (ALL "-_"),         ['b'] = (ALL "+/"),
        ['c'] = CAPITALS, ['h'] = "0123456789abcdef", ['d'] = "0123456789",
    };
    const char *alphabet = alphabets[(int)kind];
    return alphabet[random_below(strlen(alphabet))];
}

/* Adds a case to `input`, and what it must become to `expected`. */
static void add_case(const char *pattern)
{
    for (bool secret = false; *pattern;) {
        size_t start = input.len;
        if (!strncmp(pattern, "«", 2) || !strncmp(pattern, "»", 2)) {
            if ((secret = !secret))
                put(&expected, REDACT_MASK, strlen(REDACT_MASK));
            pattern += 2;
        } else if (!strncmp(pattern, "{-}", 3)) {
            put(&input, "-----", 5);
            pattern += 3;
        } else if (pattern[0] == '{' && pattern[1] && pattern[2] == ':') {
            for (long n = strtol(pattern + 3, NULL, 10); n > 0; n--)
                put(&input, (char[]){random_char(pattern[1])}, 1);
            pattern = strchr(pattern, '}') + 1;
        } else {
            put(&input, pattern++, 1);
        }
        if (!secret)
            put(&expected, input.data + start, input.len - start);
    }
}

static void make_case(const char *pattern)
{
    input.len = expected.len = 0;
    add_case(pattern);
}

/* From a block of exactly its size, so that a sanitizer sees any read beyond it. */
static const char *redacted(const char *text, size_t len)
{
    char *copy = __real_malloc(len ? len : 1);
    size_t out_len;
    const char *result = redact(redactor, memcpy(copy, text, len), len, &out_len);
    if (!result)
        abort();
    output.len = 0;
    put(&output, result, out_len);
    free(copy);
    return output.data;
}

static void check_input(void)
{
    if (strcmp(redacted(input.data, input.len), expected.data))
        ck_abort_msg("%.300s\nbecame\n%.300s", input.data, output.data);
}

static void check_case(const char *pattern)
{
    make_case(pattern);
    check_input();
}

static size_t n_cases(void)
{
    size_t n = 0;
    while (cases[n])
        n++;
    return n;
}

START_TEST(a_case_is_masked_exactly_wherever_it_starts)
{
    for (size_t offset = 0; offset < 70; offset++) {
        make_case("");
        for (size_t n = 0; n < offset; n++)
            add_case("\n");
        seed = 1;
        add_case(cases[_i]);
        check_input();
    }
}
END_TEST

START_TEST(every_vendor_prefix_is_found)
{
    for (const struct vendor_rule *rule = vendor_rules; rule->prefixes; rule++) {
        for (const char *prefix = rule->prefixes; *prefix; prefix += *prefix == ' ') {
            int len = (int)strcspn(prefix, " ");
            char pattern[128];
            /* Before a plus sign, the general rule does not help. */
            snprintf(pattern, sizeof pattern, "7%s%.*s{a:%zu}+", *prefix == ':' ? "" : " ", len,
                     prefix, rule->min_len);
            make_case(pattern);
            ck_assert_msg(strstr(redacted(input.data, input.len), REDACT_MASK), "%s", input.data);
            prefix += len;
        }
    }
}
END_TEST

static size_t n_used(const struct entry *entries, size_t n_entries)
{
    size_t n = 0;
    for (size_t i = 0; i < n_entries; i++)
        n += entries[i].len > 0;
    return n;
}

START_TEST(the_rules_fit_their_index)
{
    static struct lexicon lexicon;
    lexicon_init(&lexicon);
    ck_assert_uint_lt(n_used(lexicon.words, LEXICON_SLOTS), LEXICON_SLOTS * 2 / 3);
    ck_assert_uint_lt(n_used(lexicon.prefixes, PART_SLOTS), PART_SLOTS * 2 / 3);
    ck_assert_uint_lt(n_used(lexicon.foreign, PART_SLOTS), PART_SLOTS * 2 / 3);
    for (size_t row = 0; tool_rules[row].names; row++) {
        for (const char *name = tool_rules[row].names; *name; name += *name == ' ') {
            size_t len = strcspn(name, " ");
            ck_assert_msg(lexicon_find(&lexicon, name, len)->row == row + 1, "twice: %s", name);
            name += len;
        }
    }
}
END_TEST

START_TEST(a_clean_text_is_returned_itself)
{
    const char text[] = "git status\0and more";
    for (size_t len = 0, out_len; len < sizeof text; len++) {
        ck_assert_ptr_eq(redact(redactor, text, len, &out_len), text);
        ck_assert_uint_eq(out_len, len);
    }
}
END_TEST

START_TEST(nul_is_an_ordinary_byte)
{
    const char text[] = "a\0PASSWORD=hunter2\0b", masked[] = "a\0PASSWORD=" REDACT_MASK "\0b";
    redacted(text, sizeof text - 1);
    ck_assert_uint_eq(output.len, sizeof masked - 1);
    ck_assert_mem_eq(output.data, masked, output.len);
}
END_TEST

START_TEST(known_secrets_are_masked_anywhere)
{
    char value[] = "opal";
    ck_assert(redactor_add_secret(redactor, value, 4));
    value[0] = 'x';
    ck_assert(redactor_add_secret(redactor, "RED", 3));
    ck_assert(redactor_add_secret(redactor, "", 0));
    check_case("«opal»");
    check_case("an«opal»ine «opalopal» «RED» " REDACT_MASK);
    check_case("PASSWORD=«opal-and-more» x");
}
END_TEST

/* Against a plain search, on an alphabet so small that values overlap in every way. */
START_TEST(any_number_of_known_secrets_is_found)
{
    for (int round = 0; round < 300; round++) {
        char text[200], values[12][16] = {0};
        bool marks[sizeof text] = {0};
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = "ab"[random_below(2)];
        redactor_free(redactor);
        redactor = redactor_new();
        for (size_t n = 0; n < 12; n++) {
            size_t len = 1 + round % 10 + random_below(5);
            for (size_t i = 0; i < len; i++)
                values[n][i] = "ab"[random_below(2)];
            ck_assert(redactor_add_secret(redactor, values[n], len));
            for (size_t at = 0; at + len <= sizeof text; at++)
                if (!memcmp(text + at, values[n], len))
                    memset(marks + at, true, len);
            expected.len = 0;
            for (size_t at = 0; at < sizeof text; at++)
                if (!marks[at])
                    put(&expected, text + at, 1);
                else if (!at || !marks[at - 1])
                    put(&expected, REDACT_MASK, strlen(REDACT_MASK));
            if (strcmp(redacted(text, sizeof text), expected.data))
                ck_abort_msg("%s\nis not\n%s", output.data, expected.data);
        }
    }
}
END_TEST

START_TEST(a_known_secret_that_was_cut_short_is_masked)
{
    ck_assert(redactor_add_secret(redactor, "opal-heron-quartz", 17));
    check_case("ls «opal-heron-q»… «opal-her»... opal-h… opal-heron-q");
}
END_TEST

/* Each variable, and then a text that holds its value with no label. */
static const char *const variables[][2] = {
    {"GITEA_TOKEN={h:40}", "git show «{h:40}»"},
    {"DD_APP_KEY={h:8}-{h:4}-{h:4}-{h:4}-{h:12}", "ls x«{h:8}-{h:4}-{h:4}-{h:4}-{h:12}»y"},
    {"PGPASSWORD=hunter22\n", "ls «hunter22»"},
    {"smtp_pass=a(b{d:6}(", "ls «a(b{d:6}(»"},
    {"DB_PASSWORD=$velvet{d:4}", "ls «$velvet{d:4}»"},
    {"AWS_SECRET_ACCESS_KEY=/Ab{b:37}", "ls «/Ab{b:37}»"},
    {"BORG_PASSPHRASE=violet tundra copper", "ls «violet tundra copper»"},
    {"DEPLOY_TOKEN=velvet-orchid-42", "ls «velvet-orchid-42»"},
    {"AUTHORIZATION=Bearer {h:32}", "ls «{h:32}»"},
    {"DATABASE_URL=postgres://app:hunter22@db/shop", "ls «hunter22» postgres://db/shop"},

    {"DB_PASSWORD=hunter2", "ls hunter2"},
    {"DB_PASSWORD=postgres", "ls postgres"},
    {"USE_TOKEN=disabled", "ls disabled"},
    {"MAX_TOKEN=20000000", "ls 20000000"},
    {"API_TOKEN=20000000", "ls 20000000"},
    {"API_KEY=your-api-key-here", "ls your-api-key-here"},
    {"DB_SECRET=shop-database-password", "ls shop-database-password"},
    {"GOOGLE_APPLICATION_CREDENTIALS=/etc/gcp/shop-4f2a.json", "ls /etc/gcp/shop-4f2a.json"},
    {"SSH_AUTH_SOCK=/tmp/ssh-{a:12}/agent.77", "ls /tmp/ssh-{a:12}/agent.77"},
    {"PWD=/home/ann/My2ndApp", "ls /home/ann/My2ndApp"},
    {"OAUTH_TOKEN=https://example.com/v2/token", "ls https://example.com/v2/token"},
    {"TOKEN_ID={h:32}", "ls {h:32}"},
    {"AGENT_SESSION={h:32}", "ls {h:32}"},
    {"GIT_COMMIT={h:40}", "ls {h:40}"},
    {"a-token-with-no-value", "ls a-token-with-no-value"},
    {"={h:32}", "ls {h:32}"},
};

START_TEST(a_variable_is_known_if_it_is_a_credential_that_no_ordinary_text_holds)
{
    make_case(variables[_i][0]);
    redactor_free(redactor);
    redactor = redactor_new_with_environment((char *[]){"A=", "", input.data, NULL});
    seed = 1;
    check_case(variables[_i][1]);
}
END_TEST

START_TEST(a_result_can_be_passed_back_in)
{
    make_case("TOKEN=«{h:32}» and «opal» {d:400}");
    size_t len;
    const char *result = redact(redactor, input.data, input.len, &len);
    ck_assert(redactor_add_secret(redactor, "opal", 4));
    result = redact(redactor, result, len, &len);
    ck_assert_uint_eq(len, expected.len);
    ck_assert_mem_eq(result, expected.data, len);
}
END_TEST

START_TEST(redacting_twice_changes_nothing)
{
    static struct text mixed, once;
    size_t n = n_cases();
    for (int round = 0; round < 20000; round++) {
        mixed.len = 0;
        for (size_t pieces = 1 + random_below(5); pieces > 0; pieces--) {
            make_case(cases[random_below(n)]);
            size_t start = random_below(2) * random_below(input.len);
            put(&mixed, input.data + start, 1 + random_below(input.len - start));
        }
        redacted(mixed.data, mixed.len);
        once.len = 0;
        put(&once, output.data, output.len);
        if (strcmp(redacted(once.data, once.len), once.data))
            ck_abort_msg("%.300s\nbecame\n%.300s", once.data, output.data);
    }
}
END_TEST

/* Under a sanitizer, this also finds a rule that reads past either end. */
START_TEST(any_start_or_end_of_a_case_settles)
{
    static struct text once;
    for (const char *const *pattern = cases; *pattern; pattern++) {
        make_case(*pattern);
        for (size_t i = 0; i < 2 * input.len; i++) {
            size_t cut = i / 2;
            redacted(input.data + (i % 2 ? cut : 0), i % 2 ? input.len - cut : cut);
            once.len = 0;
            put(&once, output.data, output.len);
            if (strcmp(redacted(once.data, once.len), once.data))
                ck_abort_msg("%.300s\nbecame\n%.300s", once.data, output.data);
        }
    }
}
END_TEST

START_TEST(a_value_cut_anywhere_stays_masked)
{
    const char *const starts[] = {"DB_PASSWORD=\"", "{\"api_key\": \"",
                                  "https://ci:", "Authorization: Bearer ",
                                  "{-}BEGIN PRIVATE KEY{-}\n"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        for (int len = 4; len < 200; len++) {
            make_case(starts[i]);
            char pattern[32];
            snprintf(pattern, sizeof pattern, "«q7Z4{a:%d}»%s", len, len % 2 ? "…" : "");
            add_case(pattern);
            check_input();
        }
    }
}
END_TEST

START_TEST(a_long_text_full_of_secrets_keeps_its_context)
{
    make_case("");
    while (input.len < BIG)
        add_case("API_TOKEN=«{h:16}»\nthe password is stored in the vault\n");
    check_input();
}
END_TEST

START_TEST(a_text_of_nothing_but_labels_is_masked_whole)
{
    make_case("");
    while (input.len < BIG)
        add_case("auth,");
    ck_assert_str_eq(redacted(input.data, input.len), REDACT_MASK);
    ck_assert(!strstr(redacted(input.data, 1024), REDACT_MASK));
}
END_TEST

START_TEST(reading_one_input_many_times_uses_up_the_allowance)
{
    make_case("echo {h:30000}");
    for (int n = 0; n < 100; n++)
        add_case("|a");
    ck_assert_str_eq(redacted(input.data, input.len), REDACT_MASK);
}
END_TEST

START_TEST(without_memory_the_text_is_withheld)
{
    make_case("PASSWORD=«hunter2» and «opal»");
    for (int failing = 0;; failing++) {
        allocations_left = failing;
        struct redactor *own = redactor_new_with_environment((char *[]){"DB_PASS=hunter22", NULL});
        size_t len = 0;
        bool ready = own && redactor_add_secret(own, "opal", 4);
        const char *result = ready ? redact(own, input.data, input.len, &len) : NULL;
        bool failed = allocations_left < 0;
        allocations_left = -1;
        ck_assert(!result == failed);
        if (ready) { /* and it recovers */
            result = redact(own, input.data, input.len, &len);
            ck_assert_uint_eq(len, expected.len);
            ck_assert_mem_eq(result, expected.data, len);
        }
        redactor_free(own);
        if (!failed) {
            ck_assert_int_ge(failing, 4);
            break;
        }
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("redact");
    tcase_set_timeout(tests, 60);
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_loop_test(tests, a_case_is_masked_exactly_wherever_it_starts, 0, (int)n_cases());
    tcase_add_test(tests, every_vendor_prefix_is_found);
    tcase_add_test(tests, the_rules_fit_their_index);
    tcase_add_test(tests, a_clean_text_is_returned_itself);
    tcase_add_test(tests, nul_is_an_ordinary_byte);
    tcase_add_test(tests, known_secrets_are_masked_anywhere);
    tcase_add_test(tests, any_number_of_known_secrets_is_found);
    tcase_add_test(tests, a_known_secret_that_was_cut_short_is_masked);
    tcase_add_loop_test(tests,
                        a_variable_is_known_if_it_is_a_credential_that_no_ordinary_text_holds, 0,
                        sizeof variables / sizeof *variables);
    tcase_add_test(tests, a_result_can_be_passed_back_in);
    tcase_add_test(tests, redacting_twice_changes_nothing);
    tcase_add_test(tests, any_start_or_end_of_a_case_settles);
    tcase_add_test(tests, a_value_cut_anywhere_stays_masked);
    tcase_add_test(tests, a_long_text_full_of_secrets_keeps_its_context);
    tcase_add_test(tests, a_text_of_nothing_but_labels_is_masked_whole);
    tcase_add_test(tests, reading_one_input_many_times_uses_up_the_allowance);
    tcase_add_test(tests, without_memory_the_text_is_withheld);

    Suite *suite = suite_create("redact");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int n_failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return n_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
