/* A host built on ABI 1.1, which uses what that minor added. Every later plugin must serve it. */
#include <dlfcn.h>

#include "frozen-1.1.h"
#include "test/support/must.h"
#include "test/support/received.h"
#include "test/support/run.h"
#include "test/support/scratch.h"

static const struct v1_plugin *plugin;
static uint64_t acknowledged_ticket, reported_opt_line;

static const struct v1_1_attribute attributes[] = {
    {.name = V1_TEXT("branch"), .type = V1_1_STRING, .string = V1_TEXT("main")},
    {.name = V1_TEXT("code"), .type = V1_1_INTEGER, .integer = 2},
};

static const struct v1_1_item item = {
    .v1.size = sizeof item,
    .v1.kind = V1_TOOL,
    .v1.flags = V1_1_QUOTES_PROSE,
    .v1.harness = V1_TEXT("shop/worker"),
    .v1.session_key = V1_TEXT("session"),
    .v1.name = V1_TEXT("Search"),
    .v1.text = V1_TEXT("a prompt's words"),
    .key = V1_TEXT("call"),
    .attributes = attributes,
    .n_attributes = 2,
    .ticket = 77,
};

static void note_ticket(uintptr_t, const struct v1_1_acknowledgement *done)
{
    acknowledged_ticket = done->tickets[done->n_tickets - 1];
}

static void note_harness(uintptr_t, const void *harness)
{
    reported_opt_line = ((const struct v1_1_harness *)harness)->opt_line;
}

static void check_line(json_object *line)
{
    ck_assert_str_eq(json_text(line, "/agent.item.id"), "306e0acfc8986b25");
    ck_assert_str_eq(json_text(line, "/body"), "Search");
    ck_assert_str_eq(json_text(line, "/branch"), "main");
    ck_assert_str_eq(json_text(line, "/code"), "2");
}

START_TEST(what_the_minor_added_works)
{
    const char *dir = scratch_dir();
    const char *config =
        scratch_write(dir, "harness.toml",
                      "[harness.a]\nexport_telemetry = false\n"
                      "[telemetry]\nexport_all = true\nomit_prompts = true\n"
                      "events_file = \"events.jsonl\"\nshutdown_timeout = \"1m\"\n");
    struct v1_1_declared declared = {.name = item.v1.harness};
    struct v1_1_init args = {
        .v1 = {.size = sizeof args,
               .major = 1,
               .minor = 1,
               .config_path = {config, strlen(config)},
               .callbacks[2] = note_harness},
        .declared = &declared,
        .n_declared = 1,
        .acknowledge = note_ticket,
    };
    void *instance;
    ck_assert_int_eq(plugin->init(&args.v1, &instance, NULL), V1_OK);
    ck_assert_uint_eq(reported_opt_line, 2);
    ck_assert_int_eq(plugin->on_item(instance, &item.v1), V1_OK);

    declared.flags = V1_1_DECLARED_OPT_OUT;
    struct v1_1_reload reload = {.v1.size = sizeof reload, .declared = &declared, .n_declared = 1};
    ck_assert_int_eq(plugin->reload(instance, &reload.v1, NULL), V1_OK);
    ck_assert_int_eq(plugin->on_item(instance, &item.v1), V1_WITHHELD);

    struct v1_1_signal signal = {.v1.size = sizeof signal, .backlog = 1};
    struct v1_1_stats stats = {
        .v1 = {.size = sizeof stats, .signals = &signal.v1, .max_signals = 1}};
    ck_assert_int_eq(plugin->stats(instance, &stats.v1), V1_OK);
    ck_assert_int_eq(stats.shutdown_time_left, 60'000'000'000);
    struct v1_1_item stopping = {.v1 = {.size = sizeof stopping, .kind = V1_1_STOPPING}};
    ck_assert_int_eq(plugin->on_item(instance, &stopping.v1), V1_OK);
    ck_assert_int_eq(plugin->shutdown(instance, &stats.v1), V1_OK);
    ck_assert_uint_eq(signal.backlog, 0);
    ck_assert_uint_eq(acknowledged_ticket, item.ticket);
    check_line(json_nth(received_lines(textf("%s/events.jsonl", dir)), 0));
}
END_TEST

int main(int argc, char **argv)
{
    MUST(argc == 2);
    const struct v1_plugin *(*entry)(void) =
        dlsym(dlopen(argv[1], RTLD_NOW | RTLD_LOCAL), V1_SYMBOL);
    MUST(entry);
    plugin = entry();
    return RUN_TESTS("host 1.1", what_the_minor_added_works);
}
