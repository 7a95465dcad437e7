/* Backoff, Retry-After, warnings and the timers, on the simulated clock. */
#include <time.h>

#include "rig/rig.h"

static int64_t request_times[1024];
static _Atomic int next_status = 503;

static struct reply note_time(void *context, const struct request *request)
{
    (void)context;
    MUST(request->number < ARRAY_LEN(request_times));
    request_times[request->number] = simulated_now();
    return (struct reply){.status = next_status};
}

static struct rig *start_timed(const char *settings)
{
    struct rig *rig = rig_new(&(struct collector_options){.script = note_time});
    rig_init(rig, settings);
    return rig;
}

static size_t n_requests(struct rig *rig)
{
    return collector_n_requests(rig->collector);
}

/* The next request comes after exactly so long. */
static void assert_request_after(struct rig *rig, int64_t wait)
{
    size_t n_before = n_requests(rig);
    pass_time(wait - 1);
    ck_assert_uint_eq(n_requests(rig), n_before);
    pass_time(1);
    ck_assert_uint_eq(n_requests(rig), n_before + 1);
}

START_TEST(a_batch_backs_off_with_jitter_and_is_given_up_after_five_minutes)
{
    struct rig *rig = start_timed(LOGS);
    rig_deliver(rig, 3);
    pass_time(5 * MINUTE - 1);
    ASSERT_STAT(rig, "logs", pending, 3);
    pass_time(1);
    ASSERT_STAT(rig, "logs", failed, 3);
    ASSERT_STAT(rig, "logs", batches_expired, 1);
    ASSERT_HAS(host_log(rig->host), "ran out of time for retries count=1 lost=3\n");

    size_t n_first = n_requests(rig), n_at_ceiling = 0;
    int64_t ceiling = SECOND;
    for (size_t i = 1; i < n_first; i++, ceiling = MIN_OF(2 * ceiling, 30 * SECOND)) {
        ck_assert_int_le(request_times[i] - request_times[i - 1], ceiling);
        n_at_ceiling += request_times[i] - request_times[i - 1] == ceiling;
    }
    ck_assert_uint_le(n_at_ceiling, 1);
    ck_assert_uint_lt(n_first, 100);

    /* The next batch starts afresh. */
    rig_deliver(rig, 1);
    next_status = 200;
    pass_time(SECOND);
    ASSERT_STAT(rig, "logs", exported, 1);
    rig_finish(rig);
}

START_TEST(signals_do_not_retry_in_step)
{
    struct rig *rig = start_timed(LOGS TRACES);
    rig_deliver(rig, 1);
    pass_time(MINUTE);
    for (size_t i = 3; i < n_requests(rig); i++)
        ck_assert_int_ne(request_times[i], request_times[i - 1]);
    rig_finish(rig);
}

START_TEST(the_rest_of_a_split_batch_is_given_up_with_its_first_part)
{
    struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
    rig_init(rig, LOGS);
    rig_send_text(rig, 512, repeated("word ", 1000));
    rig_flush(rig);
    pass_time(5 * MINUTE);
    ASSERT_STAT(rig, "logs", failed, 512);
    rig_finish(rig);
}

static const char *date_in(int64_t duration, const char *format)
{
    char text[64];
    time_t time = (simulated_wall() + duration) / SECOND;
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    strftime(text, sizeof text, format, gmtime_r(&time, &(struct tm){0}));
    return textf("%s", text);
}

#define IMF_DATE "%a, %d %b %Y %T GMT"

static struct rig *told_to_wait(const char *value)
{
    struct rig *rig = rig_start(LOGS);
    collector_queue(rig->collector,
                    (struct reply){.status = 429, .headers = textf("retry-after: %s\r\n", value)});
    rig_deliver(rig, 1);
    return rig;
}

static void assert_waits(const char *value, int64_t wait)
{
    struct rig *rig = told_to_wait(value);
    assert_request_after(rig, wait);
    ASSERT_STAT(rig, "logs", exported, 1);
    rig_finish(rig);
}

START_TEST(retry_after_is_seconds_or_any_http_date)
{
    assert_waits("3", 3 * SECOND);
    assert_waits("\t 007 ", 7 * SECOND);
    assert_waits("299", 299 * SECOND);
    assert_waits(date_in(90 * SECOND, IMF_DATE), 90 * SECOND);
    assert_waits(date_in(90 * SECOND, "%A, %d-%b-%y %T GMT"), 90 * SECOND);
    assert_waits(date_in(90 * SECOND, "%a %b %e %T %Y"), 90 * SECOND);
    pass_time(250 * MILLISECOND);
    assert_waits(date_in(90 * SECOND, IMF_DATE), 89750 * MILLISECOND);
}

START_TEST(a_useless_retry_after_means_the_usual_backoff)
{
    const char *values[] = {"0",
                            "",
                            "-5",
                            "1.5",
                            "3 4",
                            "soon",
                            date_in(-HOUR, IMF_DATE),
                            date_in(0, IMF_DATE),
                            repeated("long ", 100)};
    for (size_t i = 0; i < ARRAY_LEN(values); i++) {
        struct rig *rig = told_to_wait(values[i]);
        ck_assert_msg(n_requests(rig) == 1, "no wait after '%s'", values[i]);
        pass_time(SECOND);
        ck_assert_msg(n_requests(rig) == 2, "too long a wait after '%s'", values[i]);
        rig_finish(rig);
    }
}

static void assert_pauses(const char *value, int64_t pause)
{
    struct rig *rig = told_to_wait(value);
    ASSERT_STAT(rig, "logs", failed, 1);
    ASSERT_STAT(rig, "logs", health, HT_HEALTH_FAILING);
    rig_deliver(rig, 2);
    assert_request_after(rig, pause);
    ASSERT_STAT(rig, "logs", exported, 2);
    rig_finish(rig);
}

START_TEST(a_long_retry_after_fails_the_batch_and_pauses_the_signal)
{
    assert_pauses("300", 5 * MINUTE);
    assert_pauses(date_in(20 * MINUTE, IMF_DATE), 20 * MINUTE);
    assert_pauses("3601", HOUR);
    assert_pauses("99999999999999999999999999", HOUR);
    assert_pauses("Fri, 31 Dec 9999 23:59:59 GMT", HOUR);
}

START_TEST(shutdown_does_not_sit_out_a_wait)
{
    const char *waits[] = {"200", "3000"};
    for (size_t i = 0; i < ARRAY_LEN(waits); i++) {
        struct rig *rig = told_to_wait(waits[i]);
        rig_deliver(rig, 2);
        ck_assert_int_eq(rig_stop(rig), 0);
        ASSERT_STAT(rig, "logs", exported, 3 - i);
        rig_finish(rig);
    }
}

START_TEST(each_kind_of_failure_warns_once_a_minute_with_its_count)
{
    struct rig *rig = start_timed(LOGS TRACES);
    for (int second = 0; second <= 120; second++) {
        next_status = second % 2 ? 403 : 401;
        rig_deliver(rig, 1);
        pass_time(SECOND);
    }
    ck_assert_uint_eq(host_logged(rig->host, "signal=logs error=HTTP 401"), 3);
    ck_assert_uint_eq(host_logged(rig->host, "signal=logs error=HTTP 403"), 2);
    ck_assert_uint_eq(host_logged(rig->host, "warn:"), 10);
    ASSERT_HAS(host_log(rig->host), "signal=traces error=HTTP 401 count=61 lost=121\n");
    rig_finish(rig);
}

START_TEST(a_queue_that_overflowed_warns_though_no_request_failed)
{
    struct rig *rig = rig_start(EVENTS_FILE "queue_size = 8\nbatch_size = 8\n");
    instead_of_write = stalled_write;
    for (int i = 0; i < 3; i++)
        rig_deliver(rig, 8);
    end_stalls();
    pass_time(0);
    ASSERT_HAS(host_log(rig->host), "signal=events_file error=the queue was full count=1 lost=8\n");
    rig_finish(rig);
}

START_TEST(a_partial_batch_is_timed_from_its_first_unit)
{
    struct rig *rig = rig_start(LOGS "batch_size = 10\n");
    pass_time(MINUTE);
    rig_send(rig, 1);
    pass_time(4 * SECOND);
    rig_send(rig, 1);
    assert_request_after(rig, SECOND);
    ASSERT_STAT(rig, "logs", exported, 2);
    ASSERT_STAT(rig, "logs", last_success_at, simulated_wall());

    /* What a full batch leaves behind waits no longer than that either. */
    rig_send(rig, 1);
    pass_time(4 * SECOND);
    rig_send(rig, 10);
    pass_time(10 * MILLISECOND); /* past the intake's nap */
    ASSERT_STAT(rig, "logs", exported, 12);
    pass_time(5 * SECOND);
    ASSERT_STAT(rig, "logs", exported, 13);
    rig_finish(rig);
}

START_TEST(a_session_is_idle_five_minutes_after_its_last_item)
{
    struct rig *rig = rig_start(TRACES);
    pass_time(MINUTE);
    for (int i = 0; i < 3; i++) {
        rig_send(rig, 1);
        pass_time(4 * MINUTE);
    }
    assert_request_after(rig, MINUTE);
    ASSERT_STAT(rig, "traces", exported, 3);
    rig_finish(rig);
}

static bool next_call_has_a_parent(struct rig *rig)
{
    rig_deliver(rig, 1);
    json_object *spans = received_spans(rig->collector);
    return json_at(json_nth(spans, json_count(spans) - 1), "/parentSpanId");
}

START_TEST(a_session_is_forgotten_a_day_after_its_last_item)
{
    struct rig *rig = rig_start(TRACES);
    rig_offer(rig, mark_item(0, "user-message", "fix it"));
    rig_flush(rig);
    for (int day = 0; day < 2; day++) {
        pass_time(24 * HOUR - 1);
        ck_assert(next_call_has_a_parent(rig));
    }
    pass_time(24 * HOUR);
    ck_assert(!next_call_has_a_parent(rig));
    rig_finish(rig);
}

START_TEST(a_wall_clock_that_jumps_moves_no_timer)
{
    const int64_t jumps[] = {48 * HOUR, -96 * HOUR};
    for (size_t i = 0; i < ARRAY_LEN(jumps); i++) {
        struct rig *rig = rig_start(LOGS TRACES);
        collector_queue(rig->collector,
                        (struct reply){.status = 503, .headers = "Retry-After: 55\r\n"});
        pass_time(MINUTE);
        rig_send(rig, 1);
        const int64_t waits[] = {5 * SECOND, 55 * SECOND, 4 * MINUTE};
        for (size_t j = 0; j < ARRAY_LEN(waits); j++) {
            pass_time(0);
            jump_wall_clock(jumps[i]);
            assert_request_after(rig, waits[j]);
        }
        ASSERT_STAT(rig, "logs", exported, 1);
        ASSERT_STAT(rig, "traces", last_success_at, simulated_wall());
        rig_finish(rig);
    }
}

START_TEST(the_longest_durations_do_not_overflow)
{
    struct rig *rig =
        rig_start(ALL_SIGNALS "batch_interval = \"2562047h47m\"\n"
                              "idle_flush = \"2562047h47m\"\ntimeout = \"2562047h47m\"\n"
                              "shutdown_timeout = \"2562047h47m\"\n");
    rig_send(rig, 2);
    pass_time(HOUR);
    ck_assert_uint_eq(n_requests(rig), 0);
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", exported, 2);
    ASSERT_STAT(rig, "traces", exported, 2);
    rig_finish(rig);
}

START_TEST(spans_wait_beyond_the_queue_only_while_delivery_works)
{
    struct rig *rig = start_timed(TRACES "queue_size = 20\nbatch_size = 10\n");
    rig_deliver(rig, 100);
    pass_time(10 * SECOND - 1);
    ASSERT_STAT(rig, "traces", pending, 100);
    pass_time(30 * SECOND);
    ASSERT_STAT(rig, "traces", queue_length, 20);
    ASSERT_STAT(rig, "traces", dropped_queue, 70);

    next_status = 200;
    pass_time(30 * SECOND);
    rig_deliver(rig, 100);
    ASSERT_STAT(rig, "traces", exported, 130);
    rig_finish(rig);
}

START_TEST(old_failures_cost_nothing_once_the_collector_is_back)
{
    const int statuses[] = {400, 503};
    for (size_t i = 0; i < ARRAY_LEN(statuses); i++) {
        struct rig *rig = start_timed(TRACES "queue_size = 20\nbatch_size = 10\n");
        next_status = statuses[i];
        rig_deliver(rig, 1);
        rig_deliver(rig, 1);
        pass_time(HOUR);
        ASSERT_STAT(rig, "traces", failed, 2);
        ASSERT_STAT(rig, "traces", health, HT_HEALTH_OK);

        next_status = 200;
        rig_deliver(rig, 100);
        ASSERT_STAT(rig, "traces", exported, 100);
        rig_finish(rig);
    }
}

START_TEST(drops_that_a_quiet_minute_hid_are_told_later)
{
    struct rig *rig = start_timed(LOGS "queue_size = 8\nbatch_size = 8\n");
    for (int i = 0; i < 3; i++)
        rig_deliver(rig, 8);
    pass_time(SECOND);
    next_status = 200;
    pass_time(30 * SECOND);
    ASSERT_HAS(host_log(rig->host), "error=the queue was full count=1 lost=8\n");
    rig_finish(rig);
}

START_TEST(lossless_mode_outwaits_an_outage_and_still_stops_in_time)
{
    struct rig *rig = rig_new(&(struct collector_options){.script = note_time});
    rig->host->args.flags = HT_INIT_LOSSLESS;
    rig_init(rig, ALL_SIGNALS "queue_size = 8\nbatch_size = 4\n");
    for (int outage = 0; outage < 2; outage++) {
        next_status = 200;
        pass_time(MINUTE);
        rig_flush(rig);
        ASSERT_STAT(rig, "logs", exported, rig->n_items);
        next_status = 503;
        while (rig_offer(rig, tool_item((int64_t)rig->n_items, "ls")) == HT_OK)
            rig_flush(rig);
        pass_time(MINUTE);
    }
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", dropped_queue, 0);
    ASSERT_STAT(rig, "events_file", exported, rig->n_items);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS(
        "time", a_batch_backs_off_with_jitter_and_is_given_up_after_five_minutes,
        signals_do_not_retry_in_step, the_rest_of_a_split_batch_is_given_up_with_its_first_part,
        retry_after_is_seconds_or_any_http_date, a_useless_retry_after_means_the_usual_backoff,
        a_long_retry_after_fails_the_batch_and_pauses_the_signal, shutdown_does_not_sit_out_a_wait,
        each_kind_of_failure_warns_once_a_minute_with_its_count,
        a_queue_that_overflowed_warns_though_no_request_failed,
        a_partial_batch_is_timed_from_its_first_unit,
        a_session_is_idle_five_minutes_after_its_last_item,
        a_session_is_forgotten_a_day_after_its_last_item, a_wall_clock_that_jumps_moves_no_timer,
        the_longest_durations_do_not_overflow,
        spans_wait_beyond_the_queue_only_while_delivery_works,
        old_failures_cost_nothing_once_the_collector_is_back,
        drops_that_a_quiet_minute_hid_are_told_later,
        lossless_mode_outwaits_an_outage_and_still_stops_in_time);
}
