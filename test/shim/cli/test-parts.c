/* The parts of the command line that decide without running anything. */
#include "shim/cli/print/text.h"
#include "shim/cli/run/deadline.h"
#include "test/support/support.h"

static const char *written(void (*put)(struct buf *, struct str), struct str text)
{
    struct buf out = {0};
    put(&out, text);
    const char *copy = textf("%s", buf_cstr(&out));
    buf_free(&out);
    return copy;
}

START_TEST(text_cannot_steer_a_terminal)
{
    ck_assert_str_eq(written(text_put, STR("a \"é€😀\" \\")), "a \"é€😀\" \\");
    ck_assert_str_eq(written(text_put, STR("\033[2J\r\n\t\0\x7f")),
                     "\\x1b[2J\\x0d\\n\\t\\x00\\x7f");
    ck_assert_str_eq(written(text_put, STR("\xc2\x9b \xe2\x80\xa8")), "\\u009b \\u2028");
    ck_assert_str_eq(written(text_put, (struct str){(char[]){-30, -128, -82}, 3}), "\\u202e");
    ck_assert_str_eq(written(text_put, STR("\x9b\xe2\x82 é\xf0")), "\\x9b\\xe2\\x82 é\\xf0");
}
END_TEST

START_TEST(a_value_cannot_add_a_field)
{
    ck_assert_str_eq(written(text_put_value, STR("http://h/v1")), "http://h/v1");
    ck_assert_str_eq(written(text_put_value, STR("")), "\"\"");
    ck_assert_str_eq(written(text_put_value, STR("x\" y=\\")), "\"x\\\" y=\\\\\"");
}
END_TEST

START_TEST(a_table_aligns_by_characters)
{
    struct buf rows = {0};
    struct buf out = {0};
    buf_put(&rows, STR("é\tb\tc\n\nlong\tbb\t\n"));
    text_put_table(&out, &rows);
    ck_assert_str_eq(buf_cstr(&out), "é     b   c\n\nlong  bb\n");
    buf_free(&rows);
    buf_free(&out);
}
END_TEST

START_TEST(a_service_waits_only_for_the_intake_and_healthy_signals)
{
    struct snapshot snapshot = {
        .stats = {.n_signals = 2, .intake_room = 9},
        .signals = {{.room = 5}, {.health = HT_HEALTH_STALLED, .pending = 1}},
    };
    ck_assert(snapshot_is_drained(&snapshot, true) && !snapshot_is_drained(&snapshot, false));
    snapshot.stats.intake_pending = 7;
    ck_assert(!snapshot_is_drained(&snapshot, true));
}
END_TEST

START_TEST(a_collector_that_never_answers_is_given_up_in_time)
{
    struct deadline deadline = {0};
    ht_signal_stats refused = {.requests_retryable = 1};
    ck_assert(!deadline_passed(&deadline, &refused, HOUR, HOUR));
    ck_assert(!deadline_passed(&deadline, &refused, HOUR, HOUR + 7 * SECOND));
    ck_assert(deadline_passed(&deadline, &refused, HOUR, HOUR + 9 * SECOND));
}
END_TEST

START_TEST(a_slow_late_or_once_reached_collector_is_waited_for)
{
    struct deadline deadline = {0};
    ht_signal_stats signal = {0};
    ck_assert(!deadline_passed(&deadline, &signal, 0, HOUR));
    signal.requests_retryable = 1;
    ck_assert(!deadline_passed(&deadline, &signal, 0, HOUR));
    ck_assert(!deadline_passed(&deadline, &signal, 0, HOUR + SECOND));
    signal.requests_answered = 1;
    ck_assert(!deadline_passed(&deadline, &signal, 0, 2 * HOUR));
    signal.batches_expired = 1;
    ck_assert(deadline_passed(&deadline, &signal, 0, 2 * HOUR));
}
END_TEST

int main(void)
{
    return RUN_TESTS("cli", text_cannot_steer_a_terminal, a_value_cannot_add_a_field,
                     a_table_aligns_by_characters,
                     a_service_waits_only_for_the_intake_and_healthy_signals,
                     a_collector_that_never_answers_is_given_up_in_time,
                     a_slow_late_or_once_reached_collector_is_waited_for);
}
