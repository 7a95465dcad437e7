/* Faults that users have reported of other exporters. Those that are not below have their test
 * with its topic:
 *
 *   the server echoes the token     replies    an_echoed_credential_is_shown_nowhere
 *   settings reach child processes  scenarios  a_production_operator_with_a_collector
 *   timeout read as seconds         transport  a_silent_collector_meets_the_timeout
 *   private CA ignored for logs     tls        a_private_ca_serves_both_signals
 *   204 taken for a failure         replies    a_plain_success_is_silent
 *   empty partial success logged    replies    a_plain_success_is_silent
 *   rejections are invisible        replies    a_rejected_count_is_read_in_any_form_and_...
 *   Retry-After ignored             time       retry_after_is_seconds_or_any_http_date
 *   400 retried                     replies    every_status_has_its_outcome
 *   batch over the byte limit lost  replies    a_large_batch_is_split_and_each_part_has_...
 *   chunked upload refused          replies    the same, and the next
 *   resent body is not gzip         replies    a_compressed_body_is_sent_again_as_it_was
 *   exit hangs in an outage         transport  shutdown_interrupts_a_silent_collector_and_...
 *   crash as a request finishes     host       shutdown_may_meet_a_request_at_any_stage
 *   writes go to a deleted file     disk       a_file_or_folder_that_is_removed_comes_back
 *   a torn line swallows the next   disk       a_torn_tail_does_not_swallow_the_next_line
 *   a write over the file's limit   rotation   a_batch_larger_than_a_file_rotates_between_lines
 *   a long line stops the tailer    disk       the_longest_line_is_valid_and_below_256_kib
 */
#include "rig/rig.h"

static void assert_both_signals_send(const char *list, const char *header)
{
    struct rig *rig = rig_new(NULL);
    host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_HEADERS=%s", list));
    rig_init(rig, LOGS TRACES);
    rig_deliver(rig, 1);
    ck_assert_uint_eq(collector_n_requests(rig->collector), 2);
    for (size_t i = 0; i < 2; i++)
        ASSERT_HAS(collector_request(rig->collector, i)->head.data, textf("\r\n%s\r\n", header));
    rig_finish(rig);
}

START_TEST(a_header_value_is_not_cut_at_its_second_equals_sign)
{
    const char *value = textf("%s==", rng_text(&(struct rng){1}, ALPHANUMERIC, 6));
    assert_both_signals_send(textf("authorization=Basic%%20%s", value),
                             textf("authorization: Basic %s", value));
}

START_TEST(a_raw_space_and_a_plus_are_sent_as_written)
{
    assert_both_signals_send("authorization=Bearer a+b", "authorization: Bearer a+b");
}

START_TEST(generic_headers_reach_traces_too)
{
    assert_both_signals_send("x-team=core,x-tenant=shop", "x-team: core\r\nx-tenant: shop");
}

START_TEST(the_signals_path_is_joined_with_one_slash)
{
    const char *bases[] = {"/otlp", "/otlp/"};
    for (size_t i = 0; i < ARRAY_LEN(bases); i++) {
        struct rig *rig = rig_new(NULL);
        host_setenv(rig->host, textf("OTEL_EXPORTER_OTLP_ENDPOINT=%s%s", rig->endpoint, bases[i]));
        rig_init(rig, LOGS);
        rig_deliver(rig, 1);
        ck_assert_str_eq(collector_request(rig->collector, 0)->path, "/otlp/v1/logs");
        rig_finish(rig);
    }
}

START_TEST(a_cut_does_not_split_a_character)
{
    struct rig *rig = rig_start(ALL_SIGNALS);
    rig_send_text(rig, 1, repeated("€", 1400));
    rig_stop(rig);
    ck_assert_str_eq(json_text(received_records(rig->collector), "/0/body/stringValue"),
                     textf("%s…", repeated("€", 1364)));
    rig_finish(rig);
}

START_TEST(one_invalid_string_does_not_lose_its_batch)
{
    struct rig *rig = rig_start(ALL_SIGNALS);
    ht_item item = tool_item(0, "cat");
    item.targets = &(ht_str){"a\xff.c", 4};
    item.n_targets = 1;
    rig_offer(rig, item);
    rig_deliver(rig, 99);

    ASSERT_STAT(rig, "logs", exported, 100);
    ASSERT_STAT(rig, "traces", exported, 100);
    json_object *span = json_nth(received_spans(rig->collector), 0);
    ck_assert_str_eq(attribute_text(span, "agent.targets"), "a\ufffd.c");
    ck_assert_str_eq(json_text(rig_lines(rig), "/0/agent.targets/0"), "a\ufffd.c");
    rig_finish(rig);
}

static void assert_same_hex_id(struct rig *rig, const char *pointer, size_t n_digits)
{
    const char *id = json_text(received_records(rig->collector), pointer);
    ck_assert_uint_eq(strlen(id), n_digits);
    ck_assert_uint_eq(strspn(id, "0123456789abcdef"), n_digits);
    ck_assert_uint_lt(strspn(id, "0"), n_digits);
    ck_assert_str_eq(json_text(received_spans(rig->collector), pointer), id);
}

START_TEST(a_records_ids_are_hex_and_its_spans)
{
    struct rig *rig = rig_start(LOGS TRACES);
    rig_deliver(rig, 1);
    assert_same_hex_id(rig, "/0/traceId", 32);
    assert_same_hex_id(rig, "/0/spanId", 16);
    rig_finish(rig);
}

START_TEST(retry_after_zero_makes_no_tight_loop)
{
    struct rig *rig = rig_start(LOGS);
    collector_answer(rig->collector,
                     (struct reply){.status = 429, .headers = "Retry-After: 0\r\n"});
    rig_deliver(rig, 1);
    pass_time(5 * MINUTE);
    ASSERT_STAT(rig, "logs", failed, 1);
    ck_assert_uint_lt(collector_n_requests(rig->collector), 100);
    rig_finish(rig);
}

/* A tool's output has no member in an item, so only its size can be offered. */
START_TEST(an_omitted_prompt_leaks_through_no_other_field)
{
    struct rig *rig = rig_start(ALL_SIGNALS "omit_prompts = true\n");
    ht_item items[] = {mark_item(0, "user-message", "feed the quokka"), tool_item(1, "ls")};
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        items[i].session_title = ht_text("quokka care");
        rig_offer(rig, items[i]);
    }
    rig_stop(rig);
    ASSERT_STAT(rig, "traces", exported, 2);
    ck_assert(!received_text(rig->collector, "quokka"));
    ASSERT_LACKS(scratch_read(rig->events_path), "quokka");
    rig_finish(rig);
}

int main(void)
{
    return RUN_TESTS("field-reports", a_header_value_is_not_cut_at_its_second_equals_sign,
                     a_raw_space_and_a_plus_are_sent_as_written, generic_headers_reach_traces_too,
                     the_signals_path_is_joined_with_one_slash, a_cut_does_not_split_a_character,
                     one_invalid_string_does_not_lose_its_batch,
                     a_records_ids_are_hex_and_its_spans, retry_after_zero_makes_no_tight_loop,
                     an_omitted_prompt_leaks_through_no_other_field);
}
