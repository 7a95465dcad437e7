/* The throttle under seeded storms of warnings. */
#include "sinks/runner/throttle.h"
#include "test/support/support.h"

enum {
    N_PLACES = ARRAY_LEN(((struct throttle *)0)->kinds),
    MAX_KINDS = 400
};

static int64_t warn(struct throttle *throttle, size_t kind, int64_t now)
{
    char name[32];
    snprintf(name, sizeof name, "HTTP %zu", kind);
    return throttle_count(throttle, name, now);
}

START_TEST(a_kind_speaks_as_soon_as_its_minute_is_over_and_gives_its_whole_count)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct rng rng = {seed};
        struct throttle throttle = {0};
        int64_t counts[N_PLACES] = {0}, quiet_until[N_PLACES] = {0}, now = 0;
        size_t n_kinds = 1 + seed % N_PLACES;
        for (int i = 0; i < 1000; i++) {
            size_t kind = rng_below(&rng, n_kinds);
            now += (int64_t)rng_below(&rng, 5) * SECOND;
            counts[kind]++;
            bool is_due = now >= quiet_until[kind];
            MUST(warn(&throttle, kind, now) == (is_due ? counts[kind] : 0));
            if (is_due)
                quiet_until[kind] = now + MINUTE;
        }
    }
}

START_TEST(ever_new_kinds_neither_flood_the_log_nor_silence_it)
{
    struct rng rng = {1};
    struct throttle throttle = {0};
    int64_t quiet_until[MAX_KINDS] = {0};
    for (int64_t minute = 0; minute < 100; minute++) {
        size_t n_lines = 0;
        for (int64_t now = minute * MINUTE; now < (minute + 1) * MINUTE; now += SECOND / 10) {
            size_t kind = rng_below(&rng, MAX_KINDS);
            if (warn(&throttle, kind, now)) {
                MUST(now >= quiet_until[kind]);
                quiet_until[kind] = now + MINUTE;
                n_lines++;
            }
        }
        ck_assert_uint_le(n_lines, N_PLACES);
        ck_assert_uint_ge(n_lines, N_PLACES / 2);
    }
}

START_TEST(a_kind_with_no_place_costs_no_other_its_count)
{
    struct throttle throttle = {0};
    for (size_t kind = 0; kind < MAX_KINDS; kind++)
        ck_assert_int_eq(warn(&throttle, kind, 0), kind < N_PLACES);
    for (size_t kind = 0; kind < N_PLACES; kind++)
        ck_assert_int_eq(warn(&throttle, kind, MINUTE), 2);
}

int main(void)
{
    return RUN_TESTS("throttle",
                     a_kind_speaks_as_soon_as_its_minute_is_over_and_gives_its_whole_count,
                     ever_new_kinds_neither_flood_the_log_nor_silence_it,
                     a_kind_with_no_place_costs_no_other_its_count);
}
