/* A host built on ABI 1.0, with no loader but dlopen. Every later plugin must serve it. */
#include <dlfcn.h>

#include "frozen-1.0.h"
#include "test/support/must.h"
#include "test/support/received.h"
#include "test/support/run.h"
#include "test/support/scratch.h"

static const char *plugin_path;

static const struct v1_item item = {
    .size = sizeof item,
    .kind = V1_TOOL,
    .flags = V1_IS_ERROR,
    .harness = V1_TEXT("worker"),
    .session_key = V1_TEXT("session"),
    .model = V1_TEXT("model-1"),
    .seq = 7,
    .name = V1_TEXT("Bash"),
    .text = V1_TEXT("make test"),
    .outside_count = 2,
};

static void check_line(json_object *line)
{
    ck_assert_str_eq(json_text(line, "/service.version"), "1.0");
    ck_assert_str_eq(json_text(line, "/severity"), "WARN");
    ck_assert_str_eq(json_text(line, "/agent.model"), "model-1");
    ck_assert_str_eq(json_text(line, "/agent.item.seq"), "7");
    ck_assert_str_eq(json_text(line, "/body"), "make test");
    ck_assert_str_eq(json_text(line, "/agent.outside_count"), "2");
}

START_TEST(all_five_calls_work)
{
    void *library = dlopen(plugin_path, RTLD_NOW | RTLD_LOCAL);
    ck_assert_msg(library, "%s", dlerror());
    const struct v1_plugin *(*entry)(void) = dlsym(library, V1_SYMBOL);
    ck_assert_ptr_nonnull(entry);
    const struct v1_plugin *plugin = entry();
    ck_assert_int_eq(plugin->major, 1);
    bool exports = plugin->flags & V1_EXPORTS;

    const char *dir = scratch_dir();
    const char *config = scratch_write(
        dir, "harness.toml", "[telemetry]\nexport_all = true\nevents_file = \"events.jsonl\"\n");
    struct v1_init args = {
        .size = sizeof args,
        .major = 1,
        .config_path = {config, strlen(config)},
        .host_version = V1_TEXT("1.0"),
    };
    struct v1_reload reload = {.size = sizeof reload};
    struct v1_signal signal = {.size = sizeof signal};
    struct v1_stats stats = {.size = sizeof stats, .signals = &signal, .max_signals = 1};
    void *instance;
    ck_assert_int_eq(plugin->init(&args, &instance, NULL), V1_OK);
    ck_assert_int_eq(plugin->reload(instance, &reload, NULL), V1_OK);
    ck_assert_int_eq(plugin->on_item(instance, &item), exports ? V1_OK : V1_WITHHELD);
    ck_assert_int_eq(plugin->stats(instance, &stats), V1_OK);
    ck_assert_uint_eq(stats.n_signals, exports);
    ck_assert_int_eq(plugin->shutdown(instance, &stats), V1_OK);

    if (exports) {
        ck_assert_str_eq(signal.name, "events_file");
        ck_assert_uint_eq(signal.exported, 1);
        ck_assert_int_gt(signal.last_success_at, 1000000000);
        check_line(json_nth(received_lines(textf("%s/events.jsonl", dir)), 0));
    }
}
END_TEST

int main(int argc, char **argv)
{
    MUST(argc == 2);
    plugin_path = argv[1];
    return RUN_TESTS("host 1.0", all_five_calls_work);
}
