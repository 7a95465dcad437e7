/* The smallest host: exports one tool call. Usage: host CONFIG [PLUGIN] */
#include <harness_telemetry_loader.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static ht_str str(const char *text)
{
    return (ht_str){text, strlen(text)};
}

static void print_log(uintptr_t context, const ht_log_entry *entry)
{
    (void)context;
    fprintf(stderr, "%.*s\n", (int)entry->message.len, entry->message.data);
}

static ht_status export_one(const ht_plugin *plugin, const char *config, const ht_error *error)
{
    ht_init_args args = {
        .size = sizeof args,
        .abi_major = HT_ABI_MAJOR,
        .abi_minor = HT_ABI_MINOR,
        .config_path = str(config),
        .host_version = str("1.0"),
        .log = print_log,
    };
    ht_instance *instance;
    ht_status status = plugin->init(&args, &instance, error);
    if (status < 0)
        return status;

    ht_item item = {
        .size = sizeof item,
        .kind = HT_ITEM_TOOL,
        .harness = str("worker"),
        .adapter = str("claude-code"),
        .session_key = str("session-1"),
        .session_id = str("1"),
        .name = str("Bash"),
        .action = str("verify"),
        .text = str("make test"),
    };
    if (plugin->on_item(instance, &item) == HT_WITHHELD)
        puts("withheld");

    ht_signal_stats signals[8] = {{.size = sizeof signals[0]}};
    ht_stats stats = {.size = sizeof stats, .signals = signals, .max_signals = 8};
    status = plugin->shutdown(instance, &stats);
    for (uint32_t i = 0; i < stats.n_signals && i < stats.max_signals; i++)
        printf("%s: %" PRIu64 " exported\n", signals[i].name, signals[i].exported);
    return status;
}

int main(int argc, char **argv)
{
    char message[1024] = "usage: host CONFIG [PLUGIN]";
    ht_error error = {message, sizeof message};
    ht_library *library = NULL;

    ht_status status = argc < 2 ? HT_ERROR_ARGUMENT : ht_load(argv[2], &library, &error);
    if (status == HT_OK)
        status = export_one(ht_library_plugin(library), argv[1], &error);
    if (status < 0)
        fprintf(stderr, "%s\n", message);
    ht_unload(library);
    return status < 0;
}
