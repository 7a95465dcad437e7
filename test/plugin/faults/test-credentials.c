/* A credential that is rotated in env_file while the plugin runs. */
#include "rig/rig.h"

#define HEADERS "OTEL_EXPORTER_OTLP_HEADERS"
#define ENDPOINT "OTEL_EXPORTER_OTLP_ENDPOINT"
#define ENV_FILE "env_file = \"otel.env\"\n"

/* Plain enough that only knowing them can mask them. */
#define OLD "plainword1"
#define NEW "otherword2"

static const char *_Atomic valid_key = OLD;

static struct reply check_key(void *, const struct request *request)
{
    if (str_equal(request_header(request, "x-key"), str_from(valid_key)))
        return (struct reply){};
    return (struct reply){.status = 401, .body = STR("neither " OLD " nor " NEW)};
}

static const char *write_env(struct rig *rig, const char *lines)
{
    return scratch_write(rig->host->dir, "otel.env", lines);
}

static struct rig *rig_with_old_key(const char *signals)
{
    struct rig *rig = rig_new(&(struct collector_options){.script = check_key});
    write_env(rig, HEADERS "=x-key=" OLD "\n");
    rig_init(rig, textf(ENV_FILE "%s", signals));
    return rig;
}

static void reload(struct rig *rig)
{
    ck_assert_int_eq(host_reload(rig->host), HT_OK);
}

START_TEST(a_reload_takes_the_new_key_before_any_refusal)
{
    struct rig *rig = rig_with_old_key(LOGS TRACES);
    rig_deliver(rig, 1);
    valid_key = NEW;
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    reload(rig);
    rig_deliver(rig, 1);
    ASSERT_STAT(rig, "logs", exported, 2);
    ASSERT_STAT(rig, "traces", exported, 2);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 4);
    reload(rig);
    ck_assert_uint_eq(host_logged(rig->host, "headers read again"), 1);
    rig_finish(rig);
}

START_TEST(a_401_takes_the_new_key_and_loses_nothing)
{
    struct rig *rig = rig_with_old_key(LOGS TRACES);
    valid_key = NEW;
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    rig_deliver(rig, 3);
    ASSERT_STAT(rig, "logs", exported, 3);
    ASSERT_STAT(rig, "traces", exported, 3);
    ht_signal_stats logs = host_signal(rig->host, "logs"),
                    traces = host_signal(rig->host, "traces");
    ck_assert_uint_eq(collector_n_requests(rig->collector),
                      2 + logs.requests_retryable + traces.requests_retryable);
    rig_finish(rig);
}

START_TEST(a_401_at_shutdown_takes_the_new_key_too)
{
    struct rig *rig = rig_with_old_key(LOGS);
    valid_key = NEW;
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    rig_send(rig, 3);
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", exported, 3);
    rig_finish(rig);
}

START_TEST(a_batch_is_repeated_once_and_only_for_new_headers)
{
    struct rig *rig = rig_with_old_key(LOGS);
    valid_key = "neither";
    write_env(rig, HEADERS "=x-key=" OLD "\nOTEL_EXPORTER_OTLP_TRACES_HEADERS=x-key=" NEW "\n");
    rig_deliver(rig, 1);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 1);
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    rig_deliver(rig, 1);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 3);
    ASSERT_STAT(rig, "logs", failed, 2);
    ASSERT_ERROR(rig, "logs", "HTTP 401: neither [REDACTED] nor [REDACTED]");
    rig_finish(rig);
}

static void send_both_keys(struct rig *rig, int64_t seq)
{
    ht_item item =
        WITH_ATTRIBUTES(tool_item(seq, "echo " OLD " " NEW), text_attribute("note", NEW));
    item.session_title = ht_text("about " NEW);
    ck_assert_int_eq(rig_offer(rig, item), HT_OK);
    rig_deliver(rig, 0);
}

START_TEST(old_and_new_keys_are_both_masked_in_items)
{
    struct rig *rig = rig_with_old_key(LOGS EVENTS_FILE);
    send_both_keys(rig, 0);
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    reload(rig);
    write_env(rig, HEADERS "=x-key=thirdword3\n");
    reload(rig);
    send_both_keys(rig, 1);

    json_object *lines = rig_lines(rig);
    ck_assert_str_eq(json_text(json_nth(lines, 0), "/body"), "echo [REDACTED] " NEW);
    ck_assert_str_eq(json_text(json_nth(lines, 1), "/body"), "echo [REDACTED] [REDACTED]");
    ASSERT_LACKS(json_object_to_json_string(json_nth(lines, 1)), NEW);
    ASSERT_LACKS(host_log(rig->host), OLD);
    ASSERT_LACKS(host_log(rig->host), NEW);
    rig_finish(rig);
}

START_TEST(a_failed_read_keeps_the_old_headers_and_warns_once)
{
    struct rig *rig = rig_with_old_key(LOGS);
    MUST(unlink(write_env(rig, "")) == 0);
    reload(rig);
    reload(rig);
    ck_assert_uint_eq(host_logged(rig->host, "old headers stay"), 1);
    rig_deliver(rig, 1);

    write_env(rig, HEADERS "=x-key=" NEW ",not a name=1\n");
    reload(rig);
    ASSERT_HAS(host_log(rig->host), "otel.env:1: " HEADERS ": entry 2");
    rig_deliver(rig, 1);
    ASSERT_STAT(rig, "logs", exported, 2);
    rig_finish(rig);
}

/* Neither a 401 nor a reload may send the new key to the rig's collector. */
static void assert_key_is_refused(struct rig *rig, const char *reason)
{
    collector_queue(rig->collector, (struct reply){.status = 401});
    rig_deliver(rig, 1);
    reload(rig);
    rig_deliver(rig, 1);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 2);
    ck_assert(!received_text(rig->collector, NEW));
    ASSERT_HAS(host_log(rig->host), reason);
}

START_TEST(an_inherited_endpoint_gets_no_key_that_is_added_later)
{
    struct collector *meant = collector_start(NULL);
    struct rig *rig = rig_new(NULL);
    host_setenv(rig->host, textf(ENDPOINT "=%s", rig->endpoint));
    rig->endpoint = collector_url(meant);
    write_env(rig, "");
    rig_init(rig, LOGS ENV_FILE);
    write_env(rig, HEADERS "=x-key=" NEW "\n");
    assert_key_is_refused(rig, "The headers from env_file would go with them");
    rig_finish(rig);
    collector_stop(meant);
}

START_TEST(the_old_endpoint_gets_no_key_that_came_with_a_new_one)
{
    struct collector *next = collector_start(NULL);
    struct rig *rig = rig_with_old_key(LOGS);
    write_env(rig, textf(HEADERS "=x-key=" NEW "\n" ENDPOINT "=%s\n", collector_url(next)));
    assert_key_is_refused(rig, "which takes a restart");
    ck_assert_uint_eq(collector_n_connections(next), 0);
    rig_finish(rig);
    collector_stop(next);
}

int main(void)
{
    return RUN_TESTS("credentials", a_reload_takes_the_new_key_before_any_refusal,
                     a_401_takes_the_new_key_and_loses_nothing,
                     a_401_at_shutdown_takes_the_new_key_too,
                     a_batch_is_repeated_once_and_only_for_new_headers,
                     old_and_new_keys_are_both_masked_in_items,
                     a_failed_read_keeps_the_old_headers_and_warns_once,
                     an_inherited_endpoint_gets_no_key_that_is_added_later,
                     the_old_endpoint_gets_no_key_that_came_with_a_new_one);
}
