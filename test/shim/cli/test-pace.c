/* How long a service waits for a signal, on an injected clock and with a stand-in for the plugin.
 */
#include "base/clock.h"
#include "shim/cli/cli.h"
#include "shim/cli/run/pace.h"
#include "test/support/run.h"

enum {
    HUNG,
    QUICK,
    N_SIGNALS
};

static int64_t now = HOUR;

/* Each look takes longer than a nap, so nothing really sleeps. */
int64_t __wrap_clock_now(void)
{
    return now += 25 * MILLISECOND;
}

static ht_status take_item(ht_instance *, const ht_item *)
{
    return HT_OK;
}

/* The hung signal is full, and not yet overdue. */
static ht_status report_stats(ht_instance *, ht_stats *stats)
{
    stats->n_signals = N_SIGNALS;
    stats->intake_room = 8;
    stats->shutdown_time_left = 5 * SECOND;
    stats->signals[HUNG].health = stats->signals[QUICK].health = HT_HEALTH_OK;
    stats->signals[QUICK].room = 1;
    return HT_OK;
}

START_TEST(a_hung_signal_leaves_most_of_the_shutdown_to_the_others)
{
    const ht_plugin plugin = {.abi_minor = 1, .on_item = take_item, .stats = report_stats};
    struct run run = {.options = &(struct options){.live = true},
                      .host.plugin = &plugin,
                      .check_at = NEVER,
                      .grace_ends_at = NEVER,
                      .waits_until = NEVER};
    struct pace pace = {.run = &run};
    int64_t began_at = now;
    run_begin_stopping(&run);
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(pace_offer_live(&pace, &(ht_item){}), HT_OK);
    ck_assert(pace.is_passed[HUNG] && !pace.is_passed[QUICK]);
    ck_assert_int_lt(now - began_at, 2 * SECOND);
}
END_TEST

int main(void)
{
    return RUN_TESTS("pace", a_hung_signal_leaves_most_of_the_shutdown_to_the_others);
}
