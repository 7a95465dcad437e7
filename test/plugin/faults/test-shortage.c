/* Each of the plugin's allocations and thread creations fails in turn: alone, and with all that
 * follow it. A leak checker, where there is one, watches every path. */

#include "rig/rig.h"

#define HARNESSES                                                       \
    "[harness.worker]\nharness = \"claude-code\"\nworkdir = \"work\"\n" \
    "[harness.payroll-bot]\nharness = \"crush\"\nexport_telemetry = false\n"

static const char *token;

static struct rig *rig_with_everything(void)
{
    struct rig *rig = rig_new(NULL);
    scratch_write(rig->host->dir, "otel.env", "OTEL_EXPORTER_OTLP_HEADERS=x-key=plainword7\n");
    host_setenv(rig->host, "OTEL_RESOURCE_ATTRIBUTES=team=core");
    host_add_project(rig->host, "shop", "[harness.till]\nexport_telemetry = false\n");
    rig_configure(rig, ALL_SIGNALS "env_file = \"otel.env\"\ncompression = \"gzip\"\n" HARNESSES);
    collector_queue(rig->collector, (struct reply){.status = 503, .body = STR("plainword7")});
    return rig;
}

static void assert_withheld(struct rig *rig, const char *harness)
{
    ht_item item = tool_item(0, "private");
    item.harness = ht_text(harness);
    ck_assert_int_eq(rig_offer(rig, item), HT_WITHHELD);
}

static void work(struct rig *rig)
{
    rig_offer(rig, mark_item(0, "user-message", textf("use %s", token)));
    rig_send_text(rig, 9, textf("curl -u %s %s", token, repeated("word ", 30)));
    ht_item other_session = tool_item(0, textf("%s %s", token, repeated(token, 2000)));
    other_session.session_key = other_session.session_title = ht_text(token);
    rig_offer(rig, other_session);
    host_send(rig->host, exit_item("worker"));
    pass_time(MINUTE);

    scratch_write(rig->host->dir, "otel.env",
                  "OTEL_EXPORTER_OTLP_HEADERS=x-key=plainword7,x-new=1\n");
    ht_status status = host_reload(rig->host);
    ck_assert_msg(status == HT_OK || status == HT_ERROR_SYSTEM, "%s", rig->host->error);
    assert_withheld(rig, "payroll-bot");
    assert_withheld(rig, "shop/till");
    assert_withheld(rig, "unseen/worker");
    rig_send(rig, 2);
    rig_stop(rig);
}

static void assert_no_secret_left(struct rig *rig)
{
    const char *lines = scratch_read(rig->events_path);
    ASSERT_LACKS(lines ? lines : "", token);
    ASSERT_LACKS(host_log(rig->host), "plainword7");
    ck_assert(!received_text(rig->collector, token));
    for (size_t i = 0; i < collector_n_requests(rig->collector); i++)
        ASSERT_HAS(collector_request(rig->collector, i)->head.data, "x-key: plainword7\r\n");
}

/* Returns whether the shortage came. */
static bool live_through(int64_t n_granted, int64_t n_refused)
{
    size_t n_descriptors = n_open_descriptors();
    struct rig *rig = rig_with_everything();
    shortage_plan(n_granted, n_refused);
    ht_status status = host_init(rig->host);
    if (status == HT_OK) {
        work(rig);
    } else {
        ck_assert_msg(status == HT_ERROR_SYSTEM, "init: %s", rig->host->error);
        ASSERT_HAS(rig->host->error, "out of memory");
        ck_assert_ptr_null(rig->host->instance);
        ck_assert_uint_eq(n_plugin_threads(), 0);
    }
    bool came = shortage_end();
    assert_no_secret_left(rig);
    if (!came)
        ASSERT_STAT(rig, "traces", exported, 13);
    rig_finish(rig);
    ck_assert_uint_eq(n_open_descriptors(), n_descriptors);
    return came;
}

static void fail_each_in_turn(int64_t n_refused)
{
    token = made_up_token(&(struct rng){5});
    before_sync = skip_sync;
    int64_t n_granted = 0;
    while (live_through(n_granted, n_refused))
        n_granted++;
    ck_assert_int_gt(n_granted, 100);
}

START_TEST(one_request_fails)
{
    fail_each_in_turn(1);
}

START_TEST(every_request_fails_from_some_point_on)
{
    fail_each_in_turn(INT64_MAX);
}

START_TEST(exporting_resumes_when_memory_does)
{
    struct rig *rig = rig_start(ALL_SIGNALS);
    shortage_plan(0, INT64_MAX);
    rig_deliver(rig, 5);
    ck_assert(shortage_end());
    ck_assert_uint_eq(host_logged(rig->host, "memory"), 1);
    rig_deliver(rig, 3);
    ASSERT_STAT(rig, "logs", exported, 3);
    ASSERT_STAT(rig, "traces", exported, 3);
    ASSERT_STAT(rig, "events_file", exported, 3);
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS("shortage", one_request_fails, every_request_fails_from_some_point_on,
                     exporting_resumes_when_memory_does);
}
