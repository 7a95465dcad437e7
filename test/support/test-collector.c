/* The collector, against libcurl. Every other test believes what it reports. */
#include <curl/curl.h>

#include "support.h"

static const char one_record[] =
    "{\"resourceLogs\":[{\"scopeLogs\":[{\"logRecords\":[{\"attributes\":"
    "[{\"key\":\"n\",\"value\":{\"intValue\":\"7\"}}]}]}]}]}";

static size_t ignore_body(char *data, size_t size, size_t n, void *context)
{
    (void)data, (void)context;
    return size * n;
}

/* The status, or the negated CURLcode. */
static long post(CURL *curl, struct collector *collector, const char *header, struct str body)
{
    struct curl_slist *headers = curl_slist_append(NULL, header);
    curl_easy_setopt(curl, CURLOPT_URL, textf("%s/v1/logs", collector_url(collector)));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.data);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)body.len);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, ignore_body);
    long status = -(long)curl_easy_perform(curl);
    if (status == 0)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_slist_free_all(headers);
    return status;
}

static long post_once(struct collector *collector)
{
    CURL *curl = curl_easy_init();
    long status = post(curl, collector, "Accept: */*", STR("{}"));
    curl_easy_cleanup(curl);
    return status;
}

START_TEST(only_acknowledged_records_count_as_received)
{
    struct collector *collector = collector_start(NULL);
    collector_queue(collector, (struct reply){.status = 503});
    collector_queue(collector, (struct reply){.status = 204});
    CURL *curl = curl_easy_init();
    ck_assert_int_eq(post(curl, collector, "X-Tenant: a", str_from(one_record)), 503);
    ck_assert_int_eq(post(curl, collector, "Transfer-Encoding: chunked", str_from(one_record)),
                     204);
    ck_assert_int_eq(post(curl, collector, "Expect: 100-continue", str_from(one_record)), 200);
    curl_easy_cleanup(curl);

    ck_assert_uint_eq(collector_n_connections(collector), 1);
    ck_assert_str_eq(collector_request(collector, 0)->path, "/v1/logs");
    ck_assert(str_equal(request_header(collector_request(collector, 0), "x-tenant"), STR("a")));
    ck_assert_uint_eq(json_count(received_records(collector)), 2);
    ck_assert_str_eq(attribute_text(json_nth(received_records(collector), 0), "n"), "7");
    collector_stop(collector);
}
END_TEST

START_TEST(connections_fail_as_scripted)
{
    struct collector *collector = collector_start(&(struct collector_options){.refuse = true});
    ck_assert_int_eq(post_once(collector), -CURLE_COULDNT_CONNECT);
    collector_listen(collector);
    collector_queue(collector, (struct reply){.action = REPLY_CLOSE});
    ck_assert_int_eq(post_once(collector), -CURLE_GOT_NOTHING);
    collector_queue(collector, (struct reply){.action = REPLY_RESET});
    ck_assert_int_eq(post_once(collector), -CURLE_RECV_ERROR);
    struct str half = STR("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{");
    collector_queue(collector, (struct reply){.action = REPLY_CLOSE, .raw = half});
    ck_assert_int_eq(post_once(collector), -CURLE_PARTIAL_FILE);
    collector_stop(collector);
}
END_TEST

static void *release_first_request(void *collector)
{
    WAIT_UNTIL(collector_request(collector, 0));
    ck_assert_int_eq(collector_request(collector, 0)->status, 0);
    collector_release(collector);
    return NULL;
}

START_TEST(a_held_reply_waits_for_its_release)
{
    struct collector *collector = collector_start(NULL);
    collector_answer(collector, (struct reply){.hold = true});
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, release_first_request, collector) == 0);
    ck_assert_int_eq(post_once(collector), 200);
    pthread_join(thread, NULL);
    collector_stop(collector);
}
END_TEST

int main(void)
{
    return RUN_TESTS("collector", only_acknowledged_records_count_as_received,
                     connections_fail_as_scripted, a_held_reply_waits_for_its_release);
}
