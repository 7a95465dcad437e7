/* The retry schedule over many seeds. Its figures are repeated here, as the manual gives them. */
#include "sinks/runner/retry.h"
#include "test/support/support.h"

START_TEST(each_wait_is_spread_evenly_below_a_ceiling_that_doubles)
{
    const int64_t ceilings[] = {1, 2, 4, 8, 16, 30, 30, 30};
    int n_in_quarter[ARRAY_LEN(ceilings)][4] = {0};
    struct rng rng = {1};
    for (int batch = 0; batch < 4000; batch++) {
        struct retry retry = {.seed = (unsigned)rng_next(&rng)};
        retry_begin(&retry, 0, RETRY_TIME_LIMIT);
        for (size_t i = 0; i < ARRAY_LEN(ceilings); i++) {
            int64_t now = retry.not_before;
            MUST(retry_schedule(&retry, 0, now));
            int64_t wait = retry.not_before - now, ceiling = ceilings[i] * SECOND;
            MUST(wait >= 0 && wait <= ceiling);
            n_in_quarter[i][wait * 4 / (ceiling + 1)]++;
        }
    }
    for (size_t i = 0; i < ARRAY_LEN(ceilings); i++) {
        for (size_t quarter = 0; quarter < 4; quarter++)
            ck_assert_int_gt(n_in_quarter[i][quarter], 850);
    }
}

static int64_t random_advice(struct rng *rng)
{
    const int64_t scales[] = {0, 0, 0, -HOUR, SECOND, MINUTE, MINUTE, 10 * MINUTE, 24 * HOUR};
    return scales[rng_below(rng, ARRAY_LEN(scales))] / 100 * (int64_t)rng_below(rng, 101);
}

START_TEST(advice_is_followed_and_no_batch_waits_past_five_minutes)
{
    struct rng rng = {2};
    struct retry retry = {.seed = 2};
    int64_t now = 0;
    for (int batch = 0; batch < 20000; batch++) {
        now = MAX_OF(now, retry.not_before);
        int64_t limit = now + 5 * MINUTE;
        retry_begin(&retry, now, RETRY_TIME_LIMIT);
        for (bool goes_on = true; goes_on;) {
            now = MAX_OF(now, retry.not_before) + 1 + (int64_t)rng_below(&rng, 10 * SECOND);
            int64_t advice = random_advice(&rng);
            goes_on = retry_schedule(&retry, advice, now);
            MUST(goes_on == (now + MAX_OF(advice, 0) < limit));
            if (advice > 0)
                MUST(retry.not_before == now + MIN_OF(advice, HOUR));
            else
                MUST(retry.not_before <= MIN_OF(now + 30 * SECOND, limit));
        }
    }
}

int main(void)
{
    return RUN_TESTS("retry", each_wait_is_spread_evenly_below_a_ceiling_that_doubles,
                     advice_is_followed_and_no_batch_waits_past_five_minutes);
}
