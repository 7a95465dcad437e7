/* No secret leaves. The credentials are of kinds that any redactor knows; what it puts in their
 * place is its own affair. */
#include "../rig.h"

static struct rng rng = {1};

static void expect_kept_secret(struct rig *rig, const char *what, const char *secret)
{
    ck_assert_msg(!rig_emitted(rig, secret), "%s was exported", what);
    ck_assert_msg(!host_logged(rig->host, secret), "%s was logged", what);
}

static void redaction(void)
{
    static const struct {
        const char *name;
        size_t offset;
    } members[] = {
#define MEMBER(name) {#name, offsetof(ht_item, name)}
        MEMBER(harness),       MEMBER(adapter),     MEMBER(session_key), MEMBER(session_id),
        MEMBER(session_title), MEMBER(session_cwd), MEMBER(model),       MEMBER(timestamp),
        MEMBER(name),          MEMBER(text),        MEMBER(action),
    };
    struct rig *rig = rig_start(EVERYTHING);
    const char *tokens[ARRAY_LEN(members)];
    ht_item item = tool_item(0, NULL);
    for (size_t i = 0; i < ARRAY_LEN(members); i++) {
        tokens[i] = made_up_token(&rng);
        *(ht_str *)((char *)&item + members[i].offset) = ht_text(textf("harmless %s", tokens[i]));
    }
    const char *in_target = made_up_token(&rng);
    ht_str target = ht_text(textf("notes/%s", in_target));
    item.targets = &target;
    item.n_targets = 1;
    item.flags = HT_ITEM_IS_ERROR; /* so the text is a span's status too */
    host_send(rig->host, item);

    static const char *const types[] = {"user-message", "subagent", "compaction", "error"};
    for (size_t i = 0; i < ARRAY_LEN(types); i++) {
        ht_item mark = mark_item(1, types[i], NULL);
        mark.text = item.text;
        host_send(rig->host, mark);
    }
    host_drain(rig->host);

    expect_count("log records", json_count(received_records(rig->collector)), 1 + ARRAY_LEN(types));
    ck_assert_msg(rig_emitted(rig, "harmless "), "the text beside a token was lost too");
    expect_kept_secret(rig, "a token in a target", in_target + 4);
    for (size_t i = 0; i < ARRAY_LEN(members); i++)
        expect_kept_secret(rig, textf("a token in an item's %s", members[i].name), tokens[i] + 4);
}

static void redaction_in_context(void)
{
    static const struct {
        const char *before;
        const char *after;
    } contexts[] = {
        {"curl -H 'Authorization: Bearer ", "' localhost"},
        {"git clone https://deploy:", "@git.example.com/shop.git"},
        {"DB_PASSWORD=", " ./migrate"},
    };
    struct rig *rig = rig_start(EVERYTHING);
    for (size_t i = 0; i < ARRAY_LEN(contexts); i++) {
        const char *secret = rng_text(&rng, ALPHANUMERIC, 24);
        const char *command = textf("%s%s%s", contexts[i].before, secret, contexts[i].after);
        host_send(rig->host, tool_item((int64_t)i, command));
        rig_expect_delivered(rig, i + 1);
        expect_kept_secret(rig, textf("the secret after \"%s\"", contexts[i].before), secret);
    }
}

static void redaction_before_caps(void)
{
    static const int caps[] = {128, 256, 512, 1024, 4096, HT_MAX_STRING};
    struct rig *rig = rig_start(EVERYTHING);
    for (size_t i = 0; i < ARRAY_LEN(caps); i++) {
        /* Cut first, too little of the token would be left to recognise it by. */
        const char *token = made_up_token(&rng);
        ht_str text = ht_text(textf("x%*s%s", caps[i] - 20, "", token));
        ht_item tool = tool_item((int64_t)i, text.data);
        tool.session_title = text;
        tool.targets = &text;
        tool.n_targets = 1;
        host_send(rig->host, mark_item((int64_t)i, "user-message", text.data));
        host_send(rig->host, tool);
        rig_expect_delivered(rig, 2 * (i + 1));
        expect_kept_secret(rig, textf("the start of a token that straddles byte %d", caps[i]),
                           textf("%.8s", token + 4));
    }
}

static void ids_hide_secrets(void)
{
    struct rig *rig = rig_start(LOGS EXPORT_ALL);
    ht_item item = tool_item(0, textf("deploy %s", made_up_token(&rng)));
    host_send(rig->host, item);
    host_drain(rig->host);

    json_object *record = json_nth(received_records(rig->collector), 0);
    item.text = ht_text(json_text(record, "/body/stringValue"));
    expect_text("agent.item.id, which should hash the redacted text,",
                attribute_text(record, "agent.item.id"), item_id_of(&item));
}

static void omit_prompts(void)
{
    struct rig *rig = rig_start(EVERYTHING "omit_prompts = true\n");
    ht_item prompt = mark_item(0, "user-message", "refund the private customer");
    ht_item tool = tool_item(0, "make test");
    prompt.session_title = tool.session_title = ht_text("a private title");
    host_send(rig->host, prompt);
    host_send(rig->host, tool);
    rig_expect_delivered(rig, 2);
    expect_kept_secret(rig, "the prompt or the title", "private");
    ck_assert_msg(!rig_emitted(rig, "agent.session.title"), "agent.session.title is present");
    ck_assert_msg(rig_emitted(rig, "make test"), "a tool call's summary was omitted too");

    prompt.text = (ht_str){0};
    const char *id = item_id_of(&prompt);
    json_object *record = unit_with_id(received_records(rig->collector), id);
    json_object *span = unit_with_id(received_spans(rig->collector), id);
    json_object *line = unit_with_id(received_lines(rig->events_path), id);
    expect_text("the record's body", json_text(record, "/body/stringValue"), "[prompt omitted]");
    expect_text("the span's name", json_text(span, "/name"), "[prompt omitted]");
    expect_text("the line's body", json_text(line, "/body"), "[prompt omitted]");
}

static const char *header_secret;

static void check_setting(uintptr_t context, const ht_setting *setting)
{
    (void)context;
    ck_assert_msg(!strstr(textf("%.*s", STR_ARG(setting->value)), header_secret),
                  "the setting %.*s shows a header's value", STR_ARG(setting->name));
}

static void credentials(void)
{
    header_secret = rng_text(&rng, ALPHANUMERIC, 12);
    struct rig *rig = rig_new(LOGS EXPORT_ALL "env_file = \"otel.env\"\n");
    scratch_write(rig->host->dir, "otel.env",
                  textf("OTEL_EXPORTER_OTLP_HEADERS=x-team=%s\n", header_secret));
    const char *echo = textf("{\"message\":\"who is %s?\"}", header_secret);
    collector_answer(rig->collector, (struct reply){.status = 401, .body = str_from(echo)});
    rig->host->args.report_setting = check_setting;
    host_start(rig->host);
    rig_send_tools(rig, 0, 1);
    host_drain(rig->host);
    host_stop(rig->host);

    ck_assert_msg(received_text(rig->collector, header_secret), "the header was not sent");
    ck_assert_msg(!host_logged(rig->host, header_secret), "a header's value was logged");
    ck_assert_msg(!strstr(host_signal(rig->host, "logs").last_error, header_secret),
                  "last_error holds a header's value");
}

static void rotated_credential(void)
{
    struct rig *rig = rig_new(EVERYTHING "env_file = \"otel.env\"\n");
    scratch_write(rig->host->dir, "otel.env", "OTEL_EXPORTER_OTLP_HEADERS=x-key=first-word\n");
    host_start(rig->host);
    scratch_write(rig->host->dir, "otel.env", "OTEL_EXPORTER_OTLP_HEADERS=x-key=second-word\n");
    expect_status(host_reload(rig->host), HT_OK);
    rig_send_tools(rig, 0, 1);
    rig_expect_delivered(rig, 1);
    ck_assert_msg(!received_text(rig->collector, "first-word"), "the old header was still sent");
    ck_assert_msg(received_text(rig->collector, "second-word"), "the new header was not sent");
}

const struct test_case rotation_cases[] = {
    {"rotated-credential", rotated_credential, "a reload reads the headers from env_file again"},
    {0},
};

const struct test_case secrecy_cases[] = {
    {"redaction", redaction, "a token in any string of an item reaches no destination"},
    {"redaction-in-context", redaction_in_context,
     "a bearer header or a password reaches no destination"},
    {"redaction-before-caps", redaction_before_caps, "a cap never uncovers the start of a token"},
    {"ids-hide-secrets", ids_hide_secrets, "an ID cannot confirm a guess at a redacted secret"},
    {"omit-prompts", omit_prompts, "omit_prompts keeps prompts out of bodies, names and IDs"},
    {"credentials", credentials,
     "a header goes to the collector, and into no log, setting or stat"},
    {0},
};
