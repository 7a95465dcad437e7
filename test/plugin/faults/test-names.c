/* Name lookups, all of them mocked, and proxies. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "rig/rig.h"

static struct rig *rig_named(const char *name)
{
    struct rig *rig = rig_new(NULL);
    rig->endpoint = textf("http://%s:%d", name, collector_port(rig->collector));
    return rig;
}

static void end_lookups(struct rig *rig, int64_t n_threads_before)
{
    resolver_hold(false);
    rig_finish(rig);
    WAIT_UNTIL(process_status("Threads") <= n_threads_before);
}

START_TEST(an_unknown_name_is_retried_and_named)
{
    struct rig *rig = rig_named("absent.test");
    rig_init(rig, LOGS);
    rig_deliver(rig, 2);
    ASSERT_STAT(rig, "logs", requests_retryable, 1);
    ASSERT_ERROR(rig, "logs", "absent.test");
    rig_finish(rig);
}

START_TEST(a_hung_lookup_does_not_outlast_the_timeout)
{
    struct rig *rig = rig_named(MOCK_HOST);
    int64_t n_threads = process_status("Threads");
    resolver_hold(true);
    /* It is real time, and the lookup has to begin within it. */
    rig_init(rig, LOGS "timeout = \"1s\"\n");
    rig_deliver(rig, 2);
    ASSERT_STAT(rig, "logs", requests_retryable, 1);
    ASSERT_ERROR(rig, "logs", "Timeout");
    WAIT_UNTIL(resolver_n_waiting());
    rig_stop(rig);
    end_lookups(rig, n_threads);
}

START_TEST(shutdown_leaves_a_hung_lookup_behind)
{
    struct rig *rig = rig_named(MOCK_HOST);
    int64_t n_threads = process_status("Threads");
    resolver_hold(true);
    rig_init(rig, LOGS TRACES);
    expect_hung_network();
    rig_deliver(rig, 2);
    WAIT_UNTIL(resolver_n_waiting() >= 2);
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", failed, 2);
    ck_assert_uint_ge(resolver_n_waiting(), 2);
    end_lookups(rig, n_threads);
}

START_TEST(a_child_inherits_nothing_of_a_slow_lookup)
{
    const char *before = inherited_descriptors();
    struct rig *rig = rig_named(MOCK_HOST);
    resolver_hold(true);
    rig_init(rig, LOGS);
    expect_hung_network();
    rig_deliver(rig, 2);
    ck_assert_str_eq(inherited_descriptors(), before);
    resolver_hold(false);
    WAIT_UNTIL(host_signal(rig->host, "logs").exported == 2 ||
               host_signal(rig->host, "logs").requests_retryable);
    rig_finish(rig);
}

START_TEST(the_hosts_proxy_carries_requests_and_its_password_stays_hidden)
{
    struct rig *rig = rig_new(NULL);
    rig->endpoint = "http://absent.test:4318";
    host_setenv(rig->host, textf("HTTP_PROXY=http://agent:%s@127.0.0.1:%d", "plainword7",
                                 collector_port(rig->collector)));
    rig_init(rig, LOGS);
    collector_queue(rig->collector, (struct reply){.status = 407, .body = STR("not plainword7")});
    rig_deliver(rig, 1);
    rig_deliver(rig, 2);

    ASSERT_STAT(rig, "logs", exported, 2);
    const struct request *request = collector_request(rig->collector, 1);
    ck_assert_str_eq(request->path, "http://absent.test:4318/v1/logs");
    ck_assert_uint_gt(request_header(request, "Proxy-Authorization").len, 0);
    ASSERT_ERROR(rig, "logs", "HTTP 407: not [REDACTED]");
    ASSERT_LACKS(host_log(rig->host), "plainword7");
    rig_finish(rig);
}

START_TEST(a_proxy_is_looked_up_in_place_of_the_collector)
{
    const char *before = inherited_descriptors();
    struct rig *rig = rig_named("absent.test");
    host_setenv(rig->host, textf("HTTP_PROXY=" MOCK_HOST ":%d", collector_port(rig->collector)));
    resolver_hold(true);
    rig_init(rig, LOGS);
    expect_hung_network();
    rig_deliver(rig, 2);
    WAIT_UNTIL(resolver_n_waiting());
    ck_assert_str_eq(inherited_descriptors(), before);
    resolver_hold(false);
    WAIT_UNTIL(host_signal(rig->host, "logs").exported == 2);
    rig_finish(rig);
}

/* Pairs that a host makes for its children, each kept for a while. */
struct pair_maker {
    atomic_bool must_stop;
    atomic_size_t n_made;
    size_t n_altered;
};

static void *make_pairs(void *argument)
{
    struct pair_maker *maker = argument;
    while (!maker->must_stop) {
        int pair[2];
        MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
        usleep(maker->n_made++ % 50);
        for (int i = 0; i < 2; i++) {
            maker->n_altered +=
                fcntl(pair[i], F_GETFD) != 0 || fcntl(pair[i], F_GETFL) & O_NONBLOCK;
            MUST(close(pair[i]) == 0);
        }
    }
    return NULL;
}

START_TEST(the_hosts_socket_pairs_are_left_alone)
{
    struct pair_maker makers[4] = {};
    pthread_t threads[ARRAY_LEN(makers)];
    for (size_t i = 0; i < ARRAY_LEN(makers); i++)
        MUST(pthread_create(&threads[i], NULL, make_pairs, &makers[i]) == 0);
    for (int n_cycles = 0; n_cycles < 100 || makers[0].n_made < 1000; n_cycles++) {
        struct rig *rig = rig_named(MOCK_HOST);
        rig_init(rig, LOGS TRACES);
        rig_deliver(rig, 1);
        ASSERT_STAT(rig, "logs", exported, 1);
        rig_finish(rig);
    }
    size_t n_altered = 0;
    for (size_t i = 0; i < ARRAY_LEN(makers); i++) {
        makers[i].must_stop = true;
        pthread_join(threads[i], NULL);
        n_altered += makers[i].n_altered;
    }
    ck_assert_uint_eq(n_altered, 0);
}

START_TEST(a_proxy_that_is_down_is_not_bypassed)
{
    struct collector *proxy = collector_start(&(struct collector_options){.refuse = true});
    struct rig *rig = rig_named(MOCK_HOST);
    host_setenv(rig->host, textf("http_proxy=%s", collector_url(proxy)));
    setenv("no_proxy", "*", 1);
    rig_init(rig, LOGS);
    rig_deliver(rig, 2);
    ASSERT_STAT(rig, "logs", requests_retryable, 1);
    ck_assert_uint_eq(collector_n_connections(rig->collector), 0);
    rig_finish(rig);
    collector_stop(proxy);
}

START_TEST(no_proxy_is_used_for_loopback_or_an_exception_or_from_the_process)
{
    struct collector *proxy = collector_start(NULL);
    setenv("http_proxy", collector_url(proxy), 1);
    setenv("all_proxy", collector_url(proxy), 1);
    const char *given = textf("HTTP_PROXY=%s", collector_url(proxy));
    const char *cases[][3] = {
        {"127.0.0.1", given, "NO_PROXY="},
        {MOCK_HOST, given, "NO_PROXY=example.test,.test"},
        {MOCK_HOST, "HTTP_PROXY=", "NO_PROXY="},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct rig *rig = rig_named(cases[i][0]);
        host_setenv(rig->host, cases[i][1]);
        host_setenv(rig->host, cases[i][2]);
        rig_init(rig, LOGS);
        rig_deliver(rig, 2);
        ASSERT_STAT(rig, "logs", exported, 2);
        rig_finish(rig);
    }
    ck_assert_uint_eq(collector_n_connections(proxy), 0);
    collector_stop(proxy);
}

int main(void)
{
    if (!resolver_is_mocked())
        return skip("this libcurl has a resolver of its own");
    return RUN_TESTS(
        "names", an_unknown_name_is_retried_and_named, a_hung_lookup_does_not_outlast_the_timeout,
        shutdown_leaves_a_hung_lookup_behind, a_child_inherits_nothing_of_a_slow_lookup,
        the_hosts_proxy_carries_requests_and_its_password_stays_hidden,
        a_proxy_is_looked_up_in_place_of_the_collector, the_hosts_socket_pairs_are_left_alone,
        a_proxy_that_is_down_is_not_bypassed,
        no_proxy_is_used_for_loopback_or_an_exception_or_from_the_process);
}
