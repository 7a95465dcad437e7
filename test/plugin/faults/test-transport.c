/* Connections that fail, and replies that never end. */
#include <arpa/inet.h>
#include <sys/socket.h>

#include "rig/rig.h"

#define CHUNKED "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"

START_TEST(a_refused_connection_is_tried_until_it_works)
{
    struct rig *rig = rig_new(&(struct collector_options){.refuse = true});
    rig_init(rig, LOGS TRACES);
    rig_deliver(rig, 3);
    pass_time(MINUTE);
    ASSERT_STAT(rig, "logs", requests_answered, 0);
    ASSERT_STAT(rig, "logs", health, HT_HEALTH_FAILING);
    ASSERT_ERROR(rig, "logs", "connect to server: ");
    ASSERT_LACKS(textf("%s", host_signal(rig->host, "logs").last_error), "ms: ");

    collector_listen(rig->collector);
    pass_time(30 * SECOND);
    ASSERT_STAT(rig, "logs", exported, 3);
    ASSERT_STAT(rig, "traces", exported, 3);
    ASSERT_STAT(rig, "logs", health, HT_HEALTH_OK);
    rig_finish(rig);
}

START_TEST(a_broken_reply_is_retried)
{
    const struct reply replies[] = {
        {.action = REPLY_CLOSE},
        {.action = REPLY_RESET},
        {.action = REPLY_CLOSE, .raw = STR("HTT")},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 100 Continue\r\n\r\n")},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 200 OK\r\n")},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 200 OK\r\nContent-Le")},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 200 OK\r\nContent-Length: 60\r\n\r\n{\"par")},
        {.action = REPLY_RESET, .raw = STR("HTTP/1.1 200 OK\r\nContent-Length: 60\r\n\r\n{\"par")},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 503 Away\r\nContent-Length: 60\r\n\r\n")},
        {.action = REPLY_CLOSE, .raw = STR(CHUNKED "2\r\n{}\r\n")},
        {.action = REPLY_CLOSE, .raw = STR(CHUNKED "zz\r\n")},
        {.action = REPLY_CLOSE, .raw = STR("SSH-2.0-server\r\n")},
        /* What a gRPC port says. */
        {.action = REPLY_CLOSE, .raw = STR("\0\0\6\4\0\0\0\0\0\0\5\0\0\x40\0")},
    };
    for (size_t i = 0; i < ARRAY_LEN(replies); i++) {
        struct rig *rig = rig_start(LOGS);
        collector_queue(rig->collector, replies[i]);
        rig_deliver(rig, 2);
        pass_time(SECOND);
        ht_signal_stats logs = host_signal(rig->host, "logs");
        ck_assert_msg(logs.requests_retryable == 1 && logs.exported == 2, "reply %zu: %s", i,
                      logs.last_error);
        rig_finish(rig);
    }
}

START_TEST(a_refusal_stands_though_its_body_is_cut)
{
    struct rig *rig = rig_start(LOGS);
    struct str cut = STR("HTTP/1.1 400 Bad\r\nContent-Length: 60\r\n\r\nwhy");
    collector_queue(rig->collector, (struct reply){.action = REPLY_CLOSE, .raw = cut});
    rig_deliver(rig, 2);
    ASSERT_STAT(rig, "logs", failed, 2);
    rig_finish(rig);
}

START_TEST(a_connection_that_was_closed_while_idle_costs_nothing)
{
    struct rig *rig = rig_start(LOGS);
    collector_answer(rig->collector, (struct reply){.action = REPLY_ANSWER_AND_CLOSE});
    for (int i = 0; i < 20; i++) {
        rig_deliver(rig, 1);
        WAIT_UNTIL(!collector_is_connected(rig->collector));
    }
    ASSERT_STAT(rig, "logs", exported, 20);
    ASSERT_STAT(rig, "logs", requests_retryable, 0);
    rig_finish(rig);
}

/* Read as seconds, the timeout would outlast the test. */
START_TEST(a_silent_collector_meets_the_timeout)
{
    struct rig *rig = rig_new(&(struct collector_options){.otherwise.action = REPLY_HANG});
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_TIMEOUT=250");
    rig_init(rig, LOGS "timeout = \"1h\"\n");
    int64_t started_at = clock_now();
    rig_deliver(rig, 2);
    ck_assert_int_ge(clock_now() - started_at, 249 * MILLISECOND);
    ASSERT_STAT(rig, "logs", requests_retryable, 1);
    ASSERT_ERROR(rig, "logs", "Timeout");
    rig_finish(rig);
}

START_TEST(shutdown_interrupts_a_silent_collector_and_counts_the_rest)
{
    struct rig *rig = rig_new(&(struct collector_options){.otherwise.action = REPLY_HANG});
    rig_init(rig, ALL_SIGNALS "timeout = \"1h\"\nbatch_size = 10\n");
    expect_hung_network();
    rig_deliver(rig, 25);
    WAIT_UNTIL(collector_n_requests(rig->collector) == 2);
    pass_time(3 * SECOND);
    ASSERT_STAT(rig, "logs", health, HT_HEALTH_STALLED);

    ck_assert_int_gt(rig_stop(rig), 4 * SECOND);
    ASSERT_STAT(rig, "logs", failed, 10);
    ASSERT_STAT(rig, "logs", dropped_queue, 15);
    ASSERT_STAT(rig, "traces", failed, 10);
    ASSERT_STAT(rig, "traces", dropped_queue, 15);
    ASSERT_STAT(rig, "events_file", exported, 25);
    ASSERT_ERROR(rig, "logs", "shutdown deadline");
    rig_finish(rig);
}

/* A server that answers with a head, and then with the filler for as long as the client stays. */
struct stream {
    const char *head;
    const char *filler;
    useconds_t pause;
    bool answers_early; /* before it has read the request, and then hangs up */
    int listener;
    pthread_t thread;
};

static void pour(const struct stream *stream, FILE *client)
{
    struct request request = {0};
    if (stream->answers_early ? fgetc(client) != EOF : request_read(&request, client))
        http_send(client, str_from(stream->head));
    request_deinit(&request);
    while (stream->filler &&
           send(fileno(client), stream->filler, strlen(stream->filler), MSG_NOSIGNAL) > 0)
        usleep(stream->pause);
    fclose(client);
}

static void *serve_stream(void *argument)
{
    const struct stream *stream = argument;
    for (int fd; (fd = accept4(stream->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;)
        pour(stream, fdopen(fd, "r"));
    return NULL;
}

static struct rig *rig_on_stream(struct stream *stream, const char *settings)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    stream->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    MUST(bind(stream->listener, (struct sockaddr *)&address, size) == 0 &&
         getsockname(stream->listener, (struct sockaddr *)&address, &size) == 0 &&
         listen(stream->listener, 16) == 0 &&
         pthread_create(&stream->thread, NULL, serve_stream, stream) == 0);

    struct rig *rig = rig_new(NULL);
    rig->endpoint = textf("http://127.0.0.1:%d", ntohs(address.sin_port));
    rig_init(rig, settings);
    return rig;
}

static void finish_stream(struct rig *rig, struct stream *stream)
{
    rig_finish(rig);
    shutdown(stream->listener, SHUT_RDWR);
    pthread_join(stream->thread, NULL);
    close(stream->listener);
}

START_TEST(a_reply_that_trickles_meets_the_timeout)
{
    struct stream streams[] = {
        {.head = "HTTP/1.1 200 OK\r\nX-Slow: ", .filler = "x", .pause = 5000},
        {.head = CHUNKED, .filler = "1\r\n \r\n", .pause = 5000},
        {.head = "", .filler = "HTTP/1.1 102 Processing\r\n\r\n", .pause = 5000},
    };
    for (size_t i = 0; i < ARRAY_LEN(streams); i++) {
        struct rig *rig = rig_on_stream(&streams[i], LOGS "timeout = \"50ms\"\n");
        rig_deliver(rig, 2);
        ASSERT_STAT(rig, "logs", requests_retryable, 1);
        ASSERT_ERROR(rig, "logs", "Timeout");
        finish_stream(rig, &streams[i]);
    }
}

START_TEST(an_endless_reply_is_cut_off_and_not_retried)
{
    const char *spaces = repeated(" ", 0x4000);
    struct stream streams[] = {
        {.head = "HTTP/1.1 200 OK\r\n\r\n", .filler = spaces},
        {.head = "HTTP/1.1 503 Away\r\nContent-Length: 99999999999\r\n\r\n", .filler = spaces},
        {.head = CHUNKED, .filler = textf("4000\r\n%s\r\n", spaces)},
        {.head = "HTTP/1.1 200 OK\r\n",
         .filler = repeated("X-Filler: and yet another line\r\n", 1000)},
        {.head = "", .filler = repeated("HTTP/1.1 102 Processing\r\n\r\n", 100)},
    };
    for (size_t i = 0; i < ARRAY_LEN(streams); i++) {
        struct rig *rig = rig_on_stream(&streams[i], LOGS "timeout = \"1h\"\n");
        rig_deliver(rig, 2);
        ASSERT_ERROR(rig, "logs", "too long");
        ASSERT_STAT(rig, "logs", failed, 2);
        finish_stream(rig, &streams[i]);
    }
}

/* Whether the answer or the reset is seen first is the kernel's choice. Neither is a success. */
START_TEST(a_collector_may_hang_up_in_the_middle_of_a_request)
{
    struct stream stream = {.head = "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n",
                            .answers_early = true};
    struct rig *rig = rig_on_stream(&stream, LOGS);
    rig_send_text(rig, 200, repeated("word ", 1000));
    rig_flush(rig);
    rig_stop(rig);
    ASSERT_STAT(rig, "logs", failed, 200);
    finish_stream(rig, &stream);
}

int main(void)
{
    return RUN_TESTS(
        "transport", a_refused_connection_is_tried_until_it_works, a_broken_reply_is_retried,
        a_refusal_stands_though_its_body_is_cut,
        a_connection_that_was_closed_while_idle_costs_nothing, a_silent_collector_meets_the_timeout,
        shutdown_interrupts_a_silent_collector_and_counts_the_rest,
        a_reply_that_trickles_meets_the_timeout, an_endless_reply_is_cut_off_and_not_retried,
        a_collector_may_hang_up_in_the_middle_of_a_request);
}
