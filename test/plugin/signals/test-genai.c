/* trace_style = "genai", and the trace context that a session runs in. */
#include "rig.h"

#define GENAI "trace_style = \"genai\"\n"
#define JOB_TRACE "11112222333344445555666677778888"
#define JOB_SPAN "aaaabbbbccccdddd"
#define TRACEPARENT "00-" JOB_TRACE "-" JOB_SPAN "-01"

/* Every test runs over both protocols. */
static struct rig start(int round, const char *settings)
{
    return rig_start(textf("protocol = \"http/%s\"\n%s", round ? "protobuf" : "json", settings));
}

static ht_item under(const char *parent_key, ht_item item)
{
    item.parent_key = ht_text(parent_key);
    return item;
}

static ht_item call(int64_t seq, const char *tool, const char *key, const char *turn_key)
{
    ht_item item = lasting(keyed(tool_item(seq, "okapi facts"), key, turn_key), SECOND);
    item.name = ht_text(tool);
    item.flags = HT_ITEM_QUOTES_PROSE | (strcmp(key, "fails") == 0 ? HT_ITEM_IS_ERROR : 0);
    return item;
}

/* Two turns, the first with a subagent and the second failed, and a call in neither. */
static void run_session(struct rig rig, const char *traceparent)
{
    ht_item items[] = {
        keyed(mark_item(1, "user-message", "find the okapi"), "one", NULL),
        lasting(keyed(mark_item(2, "response", ""), "reply", "one"), SECOND),
        under("launch", lasting(keyed(mark_item(3, "subagent", "scout"), "helper", "one"), SECOND)),
        under("helper", call(4, "Grep", "fails", "one")),
        call(3, "Task", "launch", "one"),
        keyed(mark_item(5, "user-message", "a wild okapi"), "meanwhile", "one"),
        keyed(mark_item(6, "turn-end", ""), "one:end", "one"),
        keyed(mark_item(7, "user-message", "again"), "two", NULL),
        WITH_ATTRIBUTES(keyed(mark_item(8, "error", "slow down"), "refusal", "two"),
                        text_attribute("error.type", "rate_limit")),
        call(9, "Bash", "in no turn", NULL),
    };
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        items[i].model = ht_text("large-2");
        items[i].session_id = ht_text("s-1");
        items[i].traceparent = ht_text(traceparent);
        host_send(rig.host, items[i]);
    }
    host_stop(rig.host);
    ck_assert_uint_eq(json_count(received_spans(rig.collector)), 8);
}

static json_object *find(json_object *units, const char *key)
{
    size_t i = 0;
    while (strcmp(attribute_text(json_nth(units, i), "agent.item.id"), id_of_key(key)) != 0)
        i++;
    return json_nth(units, i);
}

static json_object *span_of(struct rig rig, const char *key)
{
    return find(received_spans(rig.collector), key);
}

static const char *session_trace(void)
{
    return hash_of(STR("trace:claude-code:session-1"), 16);
}

static const char *turn_trace(const char *key)
{
    return hash_of(str_from(textf("harness-item:%s:key:%s", session_trace(), key)), 32) + 32;
}

static void assert_place(struct rig rig, const char *key, const char *trace, const char *parent)
{
    ASSERT_TEXT(span_of(rig, key), "/traceId", trace);
    ASSERT_TEXT(span_of(rig, key), "/parentSpanId", parent);
    ASSERT_TEXT(find(received_records(rig.collector), key), "/traceId", trace);
}

START_TEST(a_trace_is_a_turn_with_its_subagents)
{
    for (int round = 0; round < 2; round++) {
        struct rig rig = start(round, GENAI);
        run_session(rig, "");
        assert_place(rig, "one", turn_trace("one"), JSON_ABSENT);
        assert_place(rig, "launch", turn_trace("one"), id_of_key("one"));
        assert_place(rig, "helper", turn_trace("one"), id_of_key("launch"));
        assert_place(rig, "fails", turn_trace("one"), id_of_key("helper"));
        assert_place(rig, "two", turn_trace("two"), JSON_ABSENT);
        assert_place(rig, "in no turn", session_trace(), JSON_ABSENT);
        ASSERT_TEXT(json_nth(rig_lines(rig), 8), "/trace_id", turn_trace("two"));
        rig_free(rig);
    }
}

START_TEST(spans_follow_the_conventions)
{
    static const char *const names[] = {
        "gen_ai.operation.name", "gen_ai.agent.name", "gen_ai.tool.name",
        "gen_ai.request.model",  "input.value",       "error.type",
    };
    static const struct {
        const char *key, *name, *kind, *status, *values[ARRAY_LEN(names)];
    } spans[] = {
        {"one",
         "invoke_agent claude-code",
         "1",
         JSON_ABSENT,
         {"invoke_agent", "claude-code", NULL, "large-2", "find the okapi"}},
        {"reply", "chat large-2", "3", JSON_ABSENT, {"chat", NULL, NULL, "large-2"}},
        {"helper", "invoke_agent scout", "1", JSON_ABSENT, {"invoke_agent", "scout"}},
        {"fails",
         "execute_tool Grep",
         "1",
         "2",
         {"execute_tool", "claude-code", "Grep", NULL, "okapi facts", "_OTHER"}},
        {"meanwhile", "user-message", "1", JSON_ABSENT, {[4] = "a wild okapi"}},
        {"two",
         "invoke_agent claude-code",
         "1",
         "2",
         {"invoke_agent", "claude-code", NULL, "large-2", "again", "rate_limit"}},
    };
    for (int round = 0; round < 2; round++) {
        struct rig rig = start(round, GENAI);
        run_session(rig, "");
        for (size_t i = 0; i < ARRAY_LEN(spans); i++) {
            json_object *span = span_of(rig, spans[i].key);
            ASSERT_TEXT(span, "/name", spans[i].name);
            ASSERT_TEXT(span, "/kind", spans[i].kind);
            ASSERT_TEXT(span, "/status/code", spans[i].status);
            ASSERT_ATTRIBUTE(span, "session.id", "s-1");
            ASSERT_ATTRIBUTE(span, "gen_ai.conversation.id", "s-1");
            for (size_t j = 0; j < ARRAY_LEN(names); j++)
                ASSERT_ATTRIBUTE(span, names[j],
                                 spans[i].values[j] ? spans[i].values[j] : JSON_ABSENT);
        }
        rig_free(rig);
    }
}

START_TEST(a_launch_that_takes_no_time_is_shown_by_its_call_alone)
{
    for (int is_genai = 0; is_genai < 2; is_genai++) {
        struct rig rig = rig_start(is_genai ? GENAI : "");
        ht_item launch = under("call", keyed(mark_item(1, "subagent", "Task"), "launch", "one"));
        host_send(rig.host, lasting(launch, 0));
        host_send(rig.host, call(1, "Task", "call", "one"));
        host_stop(rig.host);
        ck_assert_uint_eq(json_count(received_spans(rig.collector)), is_genai ? 1 : 2);
        ASSERT_TEXT(find(received_records(rig.collector), "launch"), "/spanId",
                    is_genai ? JSON_ABSENT : id_of_key("launch"));
        rig_free(rig);
    }
}

START_TEST(an_omitted_prompt_is_no_input_value)
{
    for (int round = 0; round < 2; round++) {
        struct rig rig = start(round, GENAI "omit_prompts = true");
        run_session(rig, "");
        ASSERT_ATTRIBUTE(span_of(rig, "one"), "input.value", "[prompt omitted]");
        ck_assert(!received_text(rig.collector, "okapi"));
        rig_free(rig);
    }
}

START_TEST(a_turn_is_the_child_of_its_caller_or_links_to_it)
{
    for (int round = 0; round < 2; round++) {
        struct rig rig = start(round, GENAI);
        run_session(rig, TRACEPARENT);
        assert_place(rig, "one", JOB_TRACE, JOB_SPAN);
        assert_place(rig, "two", JOB_TRACE, JOB_SPAN);
        assert_place(rig, "fails", JOB_TRACE, id_of_key("helper"));
        assert_place(rig, "in no turn", session_trace(), JSON_ABSENT);
        ASSERT_TEXT(span_of(rig, "one"), "/links", JSON_ABSENT);
        rig_free(rig);

        rig = start(round, "");
        run_session(rig, TRACEPARENT);
        assert_place(rig, "one", session_trace(), JSON_ABSENT);
        ASSERT_TEXT(span_of(rig, "one"), "/links/0/traceId", JOB_TRACE);
        ASSERT_TEXT(span_of(rig, "two"), "/links/0/spanId", JOB_SPAN);
        ASSERT_TEXT(span_of(rig, "launch"), "/links", JSON_ABSENT);
        ck_assert(!received_text(rig.collector, "gen_ai"));
        rig_free(rig);
    }
}

START_TEST(only_a_well_formed_traceparent_counts)
{
    static const char *const texts[] = {
        " " TRACEPARENT "\n",
        "00-" JOB_TRACE "-" JOB_SPAN "-00",
        "01-" JOB_TRACE "-" JOB_SPAN "-01-of a later version",
        /* The rest are malformed. */
        TRACEPARENT "-",
        TRACEPARENT "-more",
        TRACEPARENT "0",
        "ff-" JOB_TRACE "-" JOB_SPAN "-01",
        "00-" JOB_TRACE "-" JOB_SPAN,
        "00-" JOB_TRACE "-AAAABBBBCCCCDDDD-01",
        "00-" JOB_TRACE "-0000000000000000-01",
        "00-00000000000000000000000000000000-" JOB_SPAN "-01",
        "\xff",
    };
    struct rig rig = rig_start(GENAI);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        ht_item prompt = keyed(mark_item(1, "user-message", "go"), texts[i], NULL);
        prompt.traceparent = ht_text(texts[i]);
        host_send(rig.host, prompt);
    }
    host_stop(rig.host);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        assert_place(rig, texts[i], i < 3 ? JOB_TRACE : turn_trace(texts[i]),
                     i < 3 ? JOB_SPAN : JSON_ABSENT);
    rig_free(rig);
}

START_TEST(items_with_no_keys_keep_their_parents_within_their_trace)
{
    for (int has_caller = 0; has_caller < 2; has_caller++) {
        ht_item items[] = {
            mark_item(1, "user-message", "go"),
            tool_item(1, "ls"),
            keyed(mark_item(2, "user-message", "next"), "keyed", NULL),
            tool_item(2, "pwd"),
        };
        struct rig rig = rig_start(GENAI);
        for (size_t i = 0; i < ARRAY_LEN(items); i++) {
            items[i].traceparent = ht_text(has_caller ? TRACEPARENT : "");
            host_send(rig.host, items[i]);
        }
        host_stop(rig.host);
        json_object *spans = received_spans(rig.collector);
        ASSERT_TEXT(spans, "/0/parentSpanId", has_caller ? JOB_SPAN : JSON_ABSENT);
        ASSERT_TEXT(spans, "/1/parentSpanId", json_text(spans, "/0/spanId"));
        ASSERT_TEXT(spans, "/1/traceId", has_caller ? JOB_TRACE : session_trace());
        ASSERT_ATTRIBUTE(json_nth(spans, 2), "input.value", "pwd");
        ASSERT_TEXT(spans, "/2/parentSpanId", has_caller ? id_of_key("keyed") : JSON_ABSENT);
        rig_free(rig);
    }
}

int main(void)
{
    return RUN_TESTS(
        "genai", a_trace_is_a_turn_with_its_subagents, spans_follow_the_conventions,
        a_launch_that_takes_no_time_is_shown_by_its_call_alone, an_omitted_prompt_is_no_input_value,
        a_turn_is_the_child_of_its_caller_or_links_to_it, only_a_well_formed_traceparent_counts,
        items_with_no_keys_keep_their_parents_within_their_trace);
}
