/* Seeded runs in which the collector, the disk and memory fail together, in any order. */
#include <errno.h>

#include "rig/rig.h"

static struct reply random_reply(struct rng *rng)
{
    const struct reply replies[] = {
        {.status = 200},
        {.status = 200},
        {.status = 204},
        {.body = STR("{\"partialSuccess\":{\"rejectedLogRecords\":2,\"rejectedSpans\":99}}")},
        rig_partial_success(2, ""),
        {.status = 400},
        {.status = 503},
        {.status = 429, .headers = "Retry-After: 40\r\n"},
        {.status = 429, .headers = "Retry-After: 400\r\n"},
        {.action = REPLY_RESET},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 200 OK\r\n")},
    };
    return replies[rng_below(rng, ARRAY_LEN(replies))];
}

static ssize_t write_half_and_fail(int fd, const void *bytes, size_t len)
{
    MUST(__real_write(fd, bytes, len / 2) >= 0);
    errno = EIO;
    return -1;
}

static void change_the_disk(struct rng *rng)
{
    __typeof__(&stalled_write) writes[] = {NULL, NULL, write_half_and_fail, stalled_write};
    end_stalls();
    instead_of_write = writes[rng_below(rng, ARRAY_LEN(writes))];
}

/* Unpaced, so the intake may overflow too. */
static void offer_a_burst(struct rig *rig, struct rng *rng)
{
    for (uint64_t n_items = rng_below(rng, 40); n_items--;) {
        int64_t seq = (int64_t)rig->n_items;
        ht_item item =
            rng_below(rng, 8) ? tool_item(seq, "ls") : mark_item(seq, "user-message", "fix it");
        item.harness = item.session_key = item.session_id = (ht_str){&"abc"[rng_below(rng, 3)], 1};
        rig_offer(rig, item);
    }
}

static void take_a_step(struct rig *rig, struct rng *rng)
{
    switch (rng_below(rng, 10)) {
    case 0:
    case 1:
        collector_answer(rig->collector, random_reply(rng));
        break;
    case 2:
        change_the_disk(rng);
        break;
    case 3:
        shortage_plan((int64_t)rng_below(rng, 30), (int64_t)rng_below(rng, 4));
        break;
    case 4:
        host_send(rig->host, rng_below(rng, 2) ? flush_item() : exit_item("a"));
        break;
    case 5:
        pass_time((int64_t)rng_below(rng, 6 * MINUTE));
        break;
    default:
        offer_a_burst(rig, rng);
    }
}

static void assert_counted_at_rest(struct rig *rig, uint64_t queue_size)
{
    pass_time(10 * MILLISECOND); /* past the intake's nap */
    assert_counted(rig->host, "logs", rig->n_items);
    assert_counted(rig->host, "traces", rig->n_items);
    assert_counted(rig->host, "events_file", rig->n_items);
    MUST(host_signal(rig->host, "logs").queue_length <= queue_size);
    MUST(host_signal(rig->host, "events_file").queue_length <= queue_size);
}

static void run(uint64_t seed, bool is_lossless)
{
    struct rng rng = {seed};
    int queue_size = 1 + (int)rng_below(&rng, 64);
    struct rig *rig = rig_new(NULL);
    rig->host->args.flags = is_lossless ? HT_INIT_LOSSLESS : 0;
    before_sync = skip_sync;
    rig_init(rig, textf(ALL_SIGNALS "queue_size = %d\nbatch_size = %d\n", queue_size,
                        1 + (int)rng_below(&rng, queue_size)));
    for (int step = 0; step < 60; step++) {
        take_a_step(rig, &rng);
        /* In lossless mode an item may rest between one signal and the next. */
        if (rng_below(&rng, 2) && !is_lossless)
            assert_counted_at_rest(rig, queue_size);
    }
    rig_finish(rig);
    shortage_end();
    instead_of_write = NULL;
}

START_TEST(the_books_balance_at_every_step)
{
    for (uint64_t seed = 0; seed < 25; seed++)
        run(seed, false);
}

START_TEST(the_books_balance_at_the_end_in_lossless_mode)
{
    for (uint64_t seed = 0; seed < 15; seed++)
        run(seed, true);
}

int main(void)
{
    return RUN_TESTS("chaos", the_books_balance_at_every_step,
                     the_books_balance_at_the_end_in_lossless_mode);
}
