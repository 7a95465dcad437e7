#include "base/utf8.h"
#include "sinks/record/record.h"
#include "sinks/scrub.h"
#include "test/support/support.h"

static const char *scrubbed_with(const struct sink_options *options, struct str text, size_t cap)
{
    struct scrubber *scrubber = scrubber_new(options, SCRUB_ITEMS);
    struct buf out = {0};
    scrub(scrubber, &out, text, cap);
    const char *result = textf("%s", buf_cstr(&out));
    buf_free(&out);
    scrubber_free(scrubber);
    return result;
}

static const char *scrubbed(struct str text, size_t cap)
{
    return scrubbed_with(&(struct sink_options){0}, text, cap);
}

/* The model repairs piece by piece, and keeps the whole characters that leave room to say so. */
START_TEST(caps_keep_the_most_whole_characters_that_fit)
{
    static const char *const pieces[][2] = {
        {"a", "a"},   {" ", " "},         {"é", "é"},         {"€", "€"},
        {"🙂", "🙂"}, {"\xff", "\ufffd"}, {"\xc0", "\ufffd"},
    };
    struct rng rng = {2};
    for (int round = 0; round < 2000; round++) {
        size_t cap = 3 + rng_below(&rng, 40);
        struct buf text = {0}, repaired = {0};
        size_t kept_if_cut = 0;
        for (uint64_t n = rng_below(&rng, 25); n > 0; n--) {
            const char *const *piece = pieces[rng_below(&rng, ARRAY_LEN(pieces))];
            buf_put(&text, str_from(piece[0]));
            buf_put(&repaired, str_from(piece[1]));
            if (repaired.len + 3 <= cap)
                kept_if_cut = repaired.len;
        }
        if (repaired.len > cap) {
            repaired.len = kept_if_cut;
            buf_put(&repaired, STR(UTF8_ELLIPSIS));
        }
        ck_assert_str_eq(scrubbed(buf_str(&text), cap), buf_cstr(&repaired));
        buf_free(&text);
        buf_free(&repaired);
    }
}
END_TEST

START_TEST(a_cap_never_shows_the_start_of_a_secret)
{
    const char *token = made_up_token(&(struct rng){3});
    const char *text = textf("please use %s for the release", token);
    for (size_t cap = 3; cap < strlen(text); cap++)
        ck_assert_ptr_null(strstr(scrubbed(str_from(text), cap), textf("%.6s", token)));
}
END_TEST

/* A huge key shrinks to a word, and so brings the end of the first 64 KiB into view. */
START_TEST(the_intakes_cut_never_shows_a_torn_secret)
{
    struct rng rng = {4};
    const char *password = rng_text(&rng, ALPHANUMERIC, 24);
    const char *key = rng_text(&rng, ALPHANUMERIC, HT_MAX_STRING);
    const char *label = "PRIVATE KEY-----";
    for (int key_len = HT_MAX_STRING - 130; key_len < HT_MAX_STRING - 60; key_len++) {
        const char *text = textf("see -----BEGIN %s\n%.*s\n-----END %s https://me:%s@db/ %200s",
                                 label, key_len, key, label, password, "end");
        const char *shown = scrubbed(str_from(text), CAP_BODY);
        ck_assert_ptr_null(strstr(shown, textf(":%.3s", password)));
        ck_assert(str_starts_with(str_from(shown), STR("see ")));
        ck_assert(str_ends_with(str_from(shown), STR(UTF8_ELLIPSIS)));
    }
}
END_TEST

START_TEST(the_collectors_credentials_are_masked_in_items)
{
    const struct secret secrets[] = {{STR("plainword7"), false}, {STR("prod"), true}};
    struct sink_options options = {.secrets = secrets, .n_secrets = ARRAY_LEN(secrets)};
    ck_assert_str_eq(scrubbed_with(&options, STR("echo plainword7 on prod"), CAP_BODY),
                     "echo [REDACTED] on prod");
}
END_TEST

START_TEST(the_environments_credentials_are_masked_in_items_and_replies)
{
    const struct str variables[] = {STR("DB_PASS=velvet1988"), STR("STAGE=canary2024")};
    struct sink_options options = {.environment = {variables, ARRAY_LEN(variables)}};
    struct str text = STR("velvet1988 failed on canary2024");
    ck_assert_str_eq(scrubbed_with(&options, text, CAP_BODY), "[REDACTED] failed on canary2024");

    struct scrubber *scrubber = scrubber_new(&options, SCRUB_REPLIES);
    struct buf out = {0};
    scrub_reply(scrubber, &out, text, CAP_BODY);
    ck_assert_str_eq(buf_cstr(&out), "[REDACTED] failed on canary2024");
    buf_free(&out);
    scrubber_free(scrubber);
}
END_TEST

START_TEST(a_name_can_mark_its_value_as_secret)
{
    struct scrubber *scrubber = scrubber_new(&(struct sink_options){0}, SCRUB_ITEMS);
    struct buf out = {0};
    const char *password = textf("%s and more", rng_text(&(struct rng){5}, ALPHANUMERIC, 10));
    scrub_value(scrubber, &out, (struct name_value){STR("db.password"), str_from(password)}, 99);
    scrub_value(scrubber, &out, (struct name_value){STR("region"), STR(" in eu-west")}, 99);
    ck_assert_str_eq(buf_cstr(&out), "[REDACTED] in eu-west");
    buf_free(&out);
    scrubber_free(scrubber);
}
END_TEST

START_TEST(an_altered_echo_of_a_credential_is_masked)
{
    static const char *const echoes[] = {
        "plain\\/word\\u0026seven", "plain/word&amp;seven", "plain%2Fword%26seven",
        "PLAIN/WORD&SEVEN",         "plain/wo...",          "***seven",
    };
    struct secret secret = {STR("plain/Word&seven"), true};
    struct scrubber *scrubber =
        scrubber_new(&(struct sink_options){.secrets = &secret, .n_secrets = 1}, SCRUB_REPLIES);
    for (size_t i = 0; i < ARRAY_LEN(echoes); i++) {
        struct buf out = {0};
        scrub_reply(scrubber, &out, str_from(textf("saw %s just now", echoes[i])), 100);
        ck_assert_str_eq(buf_cstr(&out), "saw [REDACTED] just now");
        buf_free(&out);
    }
    scrubber_free(scrubber);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "scrub", caps_keep_the_most_whole_characters_that_fit,
        a_cap_never_shows_the_start_of_a_secret, the_intakes_cut_never_shows_a_torn_secret,
        the_collectors_credentials_are_masked_in_items, a_name_can_mark_its_value_as_secret,
        the_environments_credentials_are_masked_in_items_and_replies,
        an_altered_echo_of_a_credential_is_masked);
}
