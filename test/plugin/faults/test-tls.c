/* TLS, through tls-front.py. */
#include "rig/rig.h"

static const char *front_program;

struct secured {
    struct rig *rig;
    struct child front;
    const char *address;
};

static struct secured secured_new(const char *option)
{
    struct rig *rig = rig_new(NULL);
    const char *port = textf("%d", collector_port(rig->collector));
    struct child front =
        child_start((const char *[]){front_program, rig->host->dir, port, option, NULL});
    const char *front_port = child_read_line(front);
    ck_assert_msg(front_port, "%s did not start", front_program);
    const char *address = textf("127.0.0.1:%s", front_port);
    rig->endpoint = textf("https://%s", address);
    return (struct secured){rig, front, address};
}

static void give_file(struct rig *rig, const char *setting, const char *name)
{
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_%s=%s/%s", setting, rig->host->dir, name));
}

static void secured_finish(struct secured secured)
{
    rig_finish(secured.rig);
    child_stop(secured.front);
}

static void assert_refused(struct secured secured, const char *reason)
{
    rig_init(secured.rig, LOGS);
    rig_deliver(secured.rig, 2);
    ASSERT_ERROR(secured.rig, "logs", reason);
    ck_assert_uint_eq(host_logged(secured.rig->host, "export failed"), 1);
    rig_stop(secured.rig);
    ASSERT_STAT(secured.rig, "logs", failed, 2);
    ck_assert_uint_eq(collector_n_requests(secured.rig->collector), 0);
    secured_finish(secured);
}

START_TEST(a_private_ca_serves_both_signals)
{
    struct secured secured = secured_new(NULL);
    give_file(secured.rig, "CERTIFICATE", "ca.pem");
    rig_init(secured.rig, LOGS TRACES);
    for (int i = 0; i < 3; i++)
        rig_deliver(secured.rig, 200);
    ASSERT_STAT(secured.rig, "logs", exported, 600);
    ASSERT_STAT(secured.rig, "traces", exported, 600);
    ck_assert_uint_eq(collector_n_connections(secured.rig->collector), 2);
    secured_finish(secured);
}

START_TEST(an_unknown_ca_is_refused)
{
    assert_refused(secured_new(NULL), "unable to get local issuer certificate");
}

START_TEST(a_wrong_name_is_refused)
{
    struct secured secured = secured_new("--name=DNS:other.test");
    give_file(secured.rig, "CERTIFICATE", "ca.pem");
    assert_refused(secured, "subject name");
}

START_TEST(an_expired_certificate_is_refused)
{
    struct secured secured = secured_new("--expired");
    give_file(secured.rig, "CERTIFICATE", "ca.pem");
    /* It is valid for the one second in which it was made. */
    for (time_t made_at = time(NULL); time(NULL) <= made_at;)
        usleep(10000);
    assert_refused(secured, "expired");
}

START_TEST(a_ca_file_that_is_no_certificate_trusts_nobody)
{
    struct secured secured = secured_new(NULL);
    give_file(secured.rig, "CERTIFICATE", "harness.toml");
    assert_refused(secured, "harness.toml");
}

/* The collector's alert and its hanging up race, so the words vary. */
START_TEST(a_missing_client_certificate_is_refused)
{
    struct secured secured = secured_new("--mutual");
    give_file(secured.rig, "CERTIFICATE", "ca.pem");
    assert_refused(secured, "");
}

START_TEST(a_client_certificate_is_read_anew_for_each_connection)
{
    struct secured secured = secured_new("--mutual");
    struct rig *rig = secured.rig;
    give_file(rig, "CERTIFICATE", "ca.pem");
    give_file(rig, "CLIENT_CERTIFICATE", "client.pem");
    give_file(rig, "CLIENT_KEY", "live.key");
    scratch_write(rig->host->dir, "live.key", scratch_read(textf("%s/server.key", rig->host->dir)));
    rig_init(rig, LOGS);
    rig_deliver(rig, 2);
    ASSERT_ERROR(rig, "logs", "key");

    scratch_write(rig->host->dir, "live.key", scratch_read(textf("%s/client.key", rig->host->dir)));
    pass_time(SECOND);
    ASSERT_STAT(rig, "logs", exported, 2);
    secured_finish(secured);
}

START_TEST(a_proxy_sees_only_a_tunnel)
{
    struct secured secured = secured_new("--name=DNS:" MOCK_HOST);
    struct rig *rig = secured.rig;
    rig->endpoint = "https://" MOCK_HOST;
    give_file(rig, "CERTIFICATE", "ca.pem");
    host_setenv(rig->host, textf("HTTPS_PROXY=%s", secured.address));
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_HEADERS=x-key=plainword7");
    rig_init(rig, LOGS);
    rig_deliver(rig, 2);

    ASSERT_STAT(rig, "logs", exported, 2);
    ck_assert(received_text(rig->collector, "x-key: plainword7"));
    const char *tunnel = scratch_read(textf("%s/connect", rig->host->dir));
    ASSERT_HAS(tunnel, "CONNECT " MOCK_HOST ":443 ");
    ASSERT_LACKS(tunnel, "plainword7");
    secured_finish(secured);
}

/* The plain collector takes the handshake for the start of a request, and waits for more. */
START_TEST(shutdown_interrupts_a_handshake)
{
    struct rig *rig = rig_new(NULL);
    rig->endpoint = textf("https://127.0.0.1:%d", collector_port(rig->collector));
    rig_init(rig, LOGS);
    expect_hung_network();
    rig_deliver(rig, 2);
    WAIT_UNTIL(collector_n_connections(rig->collector));
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", failed, 2);
    rig_finish(rig);
}

int main(int argc, char **argv)
{
    MUST(argc == 2);
    front_program = argv[1];
    return RUN_TESTS("tls", a_private_ca_serves_both_signals, an_unknown_ca_is_refused,
                     a_wrong_name_is_refused, an_expired_certificate_is_refused,
                     a_ca_file_that_is_no_certificate_trusts_nobody,
                     a_missing_client_certificate_is_refused,
                     a_client_certificate_is_read_anew_for_each_connection,
                     a_proxy_sees_only_a_tunnel, shutdown_interrupts_a_handshake);
}
