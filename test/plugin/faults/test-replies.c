/* What the collector answers, and what becomes of the batch. */
#include "base/utf8.h"
#include "rig/rig.h"

static bool is_retried(int status)
{
    return status == 429 || status == 502 || status == 503 || status == 504;
}

START_TEST(every_status_has_its_outcome)
{
    struct rig *rig = rig_start(LOGS);
    ht_signal_stats expected = {0};
    for (int status = 200; status < 600; status++) {
        collector_queue(rig->collector, (struct reply){.status = status, .body = STR("")});
        rig_deliver(rig, 1);
        pass_time(SECOND);

        bool arrives = status < 300 || is_retried(status);
        expected.exported += arrives;
        expected.failed += !arrives;
        expected.requests_retryable += is_retried(status);
        ht_signal_stats logs = host_signal(rig->host, "logs");
        ck_assert_msg(logs.exported == expected.exported && logs.failed == expected.failed &&
                          logs.requests_retryable == expected.requests_retryable,
                      "status %d", status);
        if (status >= 300 && status != 415)
            ck_assert_str_eq(logs.last_error, textf("HTTP %d", status));
    }
    ASSERT_STAT(rig, "logs", requests_success, expected.exported);
    ASSERT_STAT(rig, "logs", requests_permanent, expected.failed);
    ASSERT_STAT(rig, "logs", requests_answered, collector_n_requests(rig->collector));
    rig_finish(rig);
}

START_TEST(a_plain_success_is_silent)
{
    const struct reply replies[] = {
        {.status = 204},
        {.body = STR("")},
        {.body = STR("{\"partialSuccess\":{}}")},
        {.body = STR("{\"partialSuccess\":null}")},
        {.body = STR("{\"partialSuccess\":{\"rejectedLogRecords\":\"0\",\"errorMessage\":\"\"}}")},
        {.body = STR("\x0a\x00\xff\xfe")},
        {.raw = STR("HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n"
                    "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n1\r\n}\r\n0\r\n\r\n"),
         .status = 200},
        {.raw = STR("HTTP/1.0 200 OK\r\n\r\n{}"), .status = 200, .action = REPLY_CLOSE},
    };
    struct rig *rig = rig_start(LOGS);
    for (size_t i = 0; i < ARRAY_LEN(replies); i++) {
        collector_queue(rig->collector, replies[i]);
        rig_deliver(rig, 1);
        ASSERT_STAT(rig, "logs", exported, i + 1);
    }
    ck_assert_uint_eq(collector_n_connections(rig->collector), 1);
    ck_assert_uint_eq(host_logged(rig->host, "warn:"), 0);
    ck_assert_int_eq(host_signal(rig->host, "logs").last_error[0], '\0');
    rig_finish(rig);
}

static struct reply partial_success(const char *members)
{
    return (struct reply){.body = str_from(textf("{\"partialSuccess\":{%s}}", members))};
}

START_TEST(a_rejected_count_is_read_in_any_form_and_clamped_to_the_batch)
{
    const struct {
        const char *count;
        uint64_t n_of_five;
    } forms[] = {
        {"\"2\"", 2}, {"2", 2},    {"2.0", 2},     {"\"20e-1\"", 2},
        {"5", 5},     {"6", 5},    {"1e300", 5},   {"\"99999999999999999999999\"", 5},
        {"-1", 0},    {"true", 0}, {"null", 0},    {"\"-9223372036854775808\"", 0},
        {"[3]", 0},   {"\"\"", 0}, {"\"NaN\"", 0}, {"\"many\"", 0},
    };
    struct rig *rig = rig_start(LOGS);
    uint64_t n_rejected = 0;
    for (size_t i = 0; i < ARRAY_LEN(forms); i++) {
        collector_queue(rig->collector,
                        partial_success(textf("\"rejectedLogRecords\":%s", forms[i].count)));
        rig_deliver(rig, 5);
        n_rejected += forms[i].n_of_five;
        ck_assert_msg(host_signal(rig->host, "logs").rejected == n_rejected, "%s", forms[i].count);
    }
    pass_time(HOUR);
    ck_assert_uint_eq(collector_n_requests(rig->collector), ARRAY_LEN(forms));
    rig_finish(rig);
}

START_TEST(a_protobuf_partial_success_is_read_past_unknown_fields)
{
    const struct {
        struct str body;
        uint64_t n_of_five;
    } forms[] = {
        {STR("\x0a\x02\x08\x02"), 2},
        {STR("\x0a\x03\x08\xac\x02"), 5},
        {STR("\x0a\x02\x08\x01\x0a\x02\x08\x03"), 3},
        {STR("\x10\x07\x0a\x07\x1d....\x08\x04\x19........"), 4},
        {STR("\x0a\x0b\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), 0},
        {STR("\x0a\x7f\x08\x02"), 0},
        {STR("OK"), 0},
        /* These two start like a web page, and like JSON. */
        {str_from(textf("\n<\x08\x01\x12\x38%56s", "")), 1},
        {str_from(textf("\n{\x08\x01\x12\x77%119s", "")), 1},
    };
    struct rig *rig = rig_start(LOGS);
    uint64_t n_rejected = 0;
    for (size_t i = 0; i < ARRAY_LEN(forms); i++) {
        collector_queue(rig->collector, (struct reply){.body = forms[i].body});
        rig_deliver(rig, 5);
        n_rejected += forms[i].n_of_five;
        ck_assert_msg(host_signal(rig->host, "logs").rejected == n_rejected, "form %zu", i);
    }
    ASSERT_STAT(rig, "logs", failed, 0);
    rig_finish(rig);
}

static const char *error_after(struct rig *rig, struct reply reply)
{
    collector_queue(rig->collector, reply);
    rig_deliver(rig, 1);
    return textf("%s", host_signal(rig->host, "logs").last_error);
}

START_TEST(a_refusal_shows_the_servers_words_in_any_shape)
{
    static const char *const shapes[][2] = {
        {"{\"code\":3,\"message\":\"no room\",\"details\":[]}", "no room"},
        {"{\"detail\":\"no room\"}", "no room"},
        {"{\"detail\":[{\"loc\":[\"header\"],\"msg\":\"no room\"}]}", "no room"},
        {"{\"errors\":[\"no room\",{\"Message\":\"at all\"}]}", "no room; at all"},
        {"{\"error\":\"denied\",\"error_description\":\"no room\"}", "denied; no room"},
        {"{\"data\":{\"error\":{\"reason\":\"no room\"}}}", "no room"},
        {"{\"text\":\"no room\",\"code\":4}", "text: no room"},
        {"[\"no room\"]", "no room"},
        {"\x08\x03\x12\x07no room\x1a\x02\x0a\x01", "no room"},
        {"\x12\x07no room", "no room"},
        {"no room\r\n", "no room"},
        {"[error] no room", "[error] no room"},
        {"404 page not found", "404 page not found"},
        {"\"tenant\" has no room", "\"tenant\" has no room"},
        {"<!DOCTYPE html><html><head><title>Full</title><STYLE>p>b{}</STYLE></head>\n"
         "<body><!-- a > b --><script>if (a<b) go()</script><p>There&#39;s <b>no</b>\n room",
         "Full There's no room"},
    };
    struct rig *rig = rig_start(LOGS);
    for (size_t i = 0; i < ARRAY_LEN(shapes); i++) {
        struct reply reply = {.status = 400, .body = str_from(shapes[i][0])};
        ck_assert_str_eq(error_after(rig, reply), textf("HTTP 400: %s", shapes[i][1]));
    }
    rig_finish(rig);
}

START_TEST(a_refusal_of_the_encoding_names_the_protocol_key)
{
    const char *other = rig_is_protobuf() ? "json" : "protobuf";
    const struct reply replies[] = {
        {.status = 415},
        {.status = 400, .body = STR("{\"detail\":\"Invalid Content-Type: a/b. Expected: c/d\"}")},
        {.status = 400, .body = str_from(textf("use the %s encoding", other))},
        {.status = 500, .body = STR("\x12\x10no content type!")},
    };
    struct rig *rig = rig_start(LOGS);
    for (size_t i = 0; i < ARRAY_LEN(replies); i++) {
        const char *error = error_after(rig, replies[i]);
        ASSERT_HAS(error, textf("HTTP %d (try protocol = \"http/%s\" in [telemetry])",
                                replies[i].status, other));
    }
    rig_finish(rig);
}

START_TEST(a_web_page_has_delivered_nothing)
{
    const char *html = "Content-Type: text/html; charset=utf-8\r\n";
    const struct reply pages[] = {
        {.headers = html, .body = STR("\n<!doctype html><title>Sign in</title>")},
        {.headers = html, .body = STR("Sign in <a href=/login></a>")},
        {.status = 202, .body = STR("\xef\xbb\xbf<HTML>Sign in")},
        {.headers = html, .body = str_from(textf("<p>Sign in%s", repeated("<br>", 300000)))},
    };
    struct rig *rig = rig_start(LOGS);
    for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
        const char *error = error_after(rig, pages[i]);
        ASSERT_HAS(error, "with a web page (check the endpoint and its credentials): Sign in");
        ASSERT_STAT(rig, "logs", failed, i + 1);
    }
    error_after(rig, (struct reply){.headers = html, .body = STR("OK")});
    ASSERT_STAT(rig, "logs", exported, 1);
    rig_finish(rig);
}

START_TEST(each_signal_reads_its_own_count)
{
    struct rig *rig = rig_start(LOGS TRACES);
    collector_answer(rig->collector,
                     partial_success("\"rejectedLogRecords\":1,\"rejectedSpans\":3"));
    rig_deliver(rig, 5);
    ASSERT_STAT(rig, "logs", rejected, 1);
    ASSERT_STAT(rig, "traces", rejected, 3);
    rig_finish(rig);
}

START_TEST(a_message_with_no_rejection_only_warns)
{
    struct rig *rig = rig_start(LOGS);
    collector_answer(rig->collector, rig_partial_success(0, "nearly at quota"));
    rig_deliver(rig, 5);
    ASSERT_STAT(rig, "logs", exported, 5);
    ck_assert_uint_eq(host_logged(rig->host, "nearly at quota"), 1);
    rig_finish(rig);
}

START_TEST(a_warning_counts_the_batch_that_it_is_about)
{
    struct rig *rig = rig_start(LOGS);
    collector_answer(rig->collector, (struct reply){.status = 401});
    rig_deliver(rig, 7);
    ASSERT_HAS(host_log(rig->host),
               "warn: telemetry export failed signal=logs error=HTTP 401 count=1 lost=7\n");
    rig_finish(rig);
}

START_TEST(a_redirect_is_not_followed)
{
    struct collector *elsewhere = collector_start(NULL);
    struct rig *rig = rig_start(LOGS);
    const int statuses[] = {301, 302, 303, 307, 308};
    const char *location = textf("Location: %s/v1/logs\r\n", collector_url(elsewhere));
    for (size_t i = 0; i < ARRAY_LEN(statuses); i++) {
        collector_queue(rig->collector, (struct reply){.status = statuses[i], .headers = location});
        rig_deliver(rig, 1);
        ASSERT_STAT(rig, "logs", failed, i + 1);
    }
    rig_finish(rig);
    ck_assert_uint_eq(collector_n_connections(elsewhere), 0);
    collector_stop(elsewhere);
}

START_TEST(an_echoed_credential_is_shown_nowhere)
{
    const struct reply replies[] = {
        {.status = 401, .body = STR("bad key plain/word7")},
        {.status = 402, .body = STR("{\"message\":\"bad key plain\\/word7\"}")},
        {.status = 403, .body = STR("{\"error\":{\"message\":\"bad key \\u0070lain/word7\"}}")},
        {.status = 404, .body = STR("{\"error\":\"bad key plain/word7\"}")},
        {.status = 405, .body = STR("\"bad key plain\\/word7\"")},
        {.status = 406,
         .body = STR("\x08\x10\x12\x13"
                     "bad key plain/word7")},
        {.status = 409, .body = STR("\xef\xbb\xbf{\"message\":\"bad key plain\\/word7\"}")},
        {.status = 410, .body = STR("{\"message\":\"bad key plain\\/word7")},
        {.status = 411, .body = STR("\"bad key plain\\/word7")},
        {.status = 413, .body = STR("<p>bad key plain&#x2F;word7</p>")},
        {.status = 414, .body = STR("{\"message\":\"bad key plain%2Fword7\"}")},
        {.status = 412, .body = str_from(textf("%s plain/word7", repeated("x", 370)))},
        rig_partial_success(1, "bad key plain/word7"),
    };
    struct rig *rig = rig_new(NULL);
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_HEADERS=x-key=plain/word7");
    rig_init(rig, LOGS);
    for (size_t i = 0; i < ARRAY_LEN(replies); i++) {
        collector_queue(rig->collector, replies[i]);
        rig_deliver(rig, 1);
        ASSERT_LACKS(textf("%s", host_signal(rig->host, "logs").last_error), "lain");
    }
    ck_assert_uint_eq(host_logged(rig->host, "bad key [REDACTED]"), 12);
    ASSERT_LACKS(host_log(rig->host), "lain");
    rig_finish(rig);
}

START_TEST(a_binary_reply_is_shown_as_one_short_line_of_text)
{
    static char noise[100000];
    struct rng rng = {1};
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)rng_next(&rng);
    struct rig *rig = rig_start(LOGS);
    collector_answer(rig->collector, (struct reply){.status = 400, .body = {noise, sizeof noise}});
    rig_deliver(rig, 1);

    ht_signal_stats logs = host_signal(rig->host, "logs");
    struct str error = str_from(logs.last_error);
    ck_assert(str_starts_with(error, STR("HTTP 400: ")) && str_ends_with(error, STR("…")));
    ck_assert_uint_eq(utf8_valid_len(error), error.len);
    for (size_t i = 0; i < error.len; i++)
        ck_assert(!ascii_is_control(error.data[i]));
    rig_finish(rig);
}

/* As a tree, each "{}," would take hundreds of bytes. */
START_TEST(a_reply_of_very_many_values_is_not_parsed)
{
    const char *long_message = repeated("{a,\\\"[b]},", 30000);
    const char *many_values = repeated("{},", 300000);
    struct rig *rig = rig_start(LOGS);
    collector_queue(
        rig->collector,
        partial_success(textf("\"errorMessage\":\"%s\",\"rejectedLogRecords\":1", long_message)));
    collector_queue(rig->collector,
                    (struct reply){.status = 400,
                                   .body = str_from(textf(
                                       "{\"message\":\"read\",\"details\":[%s{}]}", many_values))});
    rig_deliver(rig, 1);
    ASSERT_STAT(rig, "logs", rejected, 1);
    rig_deliver(rig, 1);
    ASSERT_ERROR(rig, "logs", "HTTP 400: {\"message\":\"read\",");
    rig_finish(rig);
}

static struct reply take_small_sized_bodies(void *context, const struct request *request)
{
    (void)context;
    if (!request_header(request, "Content-Length").len || request_header(request, "Expect").len)
        return (struct reply){.status = 411};
    return (struct reply){.status = request->body.len < 1000000 ? 200 : 413};
}

START_TEST(a_large_batch_is_split_and_each_part_has_its_own_outcome)
{
    struct rig *rig = rig_new(&(struct collector_options){.script = take_small_sized_bodies});
    rig_init(rig, LOGS);
    collector_queue(rig->collector, (struct reply){.status = 400});
    rig_send_text(rig, 512, repeated("word ", 1000));
    rig_flush(rig);

    size_t n_first = json_count(request_records(collector_request(rig->collector, 0)));
    ck_assert_uint_eq(collector_n_requests(rig->collector), 3);
    ASSERT_STAT(rig, "logs", failed, n_first);
    ASSERT_STAT(rig, "logs", exported, 512 - n_first);
    rig_finish(rig);
}

START_TEST(a_compressed_body_is_sent_again_as_it_was)
{
    struct rig *rig = rig_new(&(struct collector_options){.script = take_small_sized_bodies});
    rig_init(rig, LOGS "compression = \"gzip\"\n");
    collector_queue(rig->collector, (struct reply){.status = 503});
    rig_deliver(rig, 100);
    pass_time(SECOND);

    ASSERT_STAT(rig, "logs", exported, 100);
    const struct request *first = collector_request(rig->collector, 0);
    const struct request *second = collector_request(rig->collector, 1);
    ck_assert_uint_lt(first->wire_len, first->body.len);
    ck_assert_uint_eq(first->wire_len, second->wire_len);
    ck_assert(str_equal(buf_str(&first->head), buf_str(&second->head)));
    ck_assert(str_equal(buf_str(&first->body), buf_str(&second->body)));
    rig_finish(rig);
}

START_TEST(an_empty_header_is_sent_and_the_exporter_names_itself)
{
    struct rig *rig = rig_new(NULL);
    host_setenv(rig->host, "OTEL_EXPORTER_OTLP_HEADERS=x-tenant=");
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT=%s/a/../b", rig->endpoint));
    rig_init(rig, LOGS);
    rig_deliver(rig, 1);
    const struct request *request = collector_request(rig->collector, 0);
    ASSERT_HAS(request->head.data, "POST /a/../b HTTP/1.1\r\n");
    ck_assert_int_eq(request_is_protobuf(request), rig_is_protobuf());
    ASSERT_HAS(request->head.data, "\r\nx-tenant:\r\n");
    ASSERT_HAS(request->head.data, "OTLP-Exporter-C/" PROJECT_VERSION "\r\n");
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS(
        "replies", every_status_has_its_outcome, a_plain_success_is_silent,
        a_rejected_count_is_read_in_any_form_and_clamped_to_the_batch,
        a_protobuf_partial_success_is_read_past_unknown_fields,
        a_refusal_shows_the_servers_words_in_any_shape,
        a_refusal_of_the_encoding_names_the_protocol_key, a_web_page_has_delivered_nothing,
        each_signal_reads_its_own_count, a_message_with_no_rejection_only_warns,
        a_warning_counts_the_batch_that_it_is_about, a_redirect_is_not_followed,
        an_echoed_credential_is_shown_nowhere, a_binary_reply_is_shown_as_one_short_line_of_text,
        a_reply_of_very_many_values_is_not_parsed,
        a_large_batch_is_split_and_each_part_has_its_own_outcome,
        a_compressed_body_is_sent_again_as_it_was,
        an_empty_header_is_sent_and_the_exporter_names_itself);
}
