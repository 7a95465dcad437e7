/* The null plugin: it keeps every rule of the ABI and exports nothing. Load it where telemetry
 * must be off whatever the configuration says, or copy it to start a plugin of your own:
 *
 *     cc -shared -fPIC -fvisibility=hidden $(pkg-config --cflags harness-telemetry) null.c
 */
#include "harness_telemetry.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "null"
#define VERSION "1.0.0"

/* All state belongs here and none in globals, since a process may run several instances. */
struct ht_instance {
    ht_init_args args; /* for its callbacks and context; the strings were only borrowed */
};

/* Every struct of the ABI starts with its size, and none has ever been smaller than 8. */
static bool is_sized(const void *theirs)
{
    return theirs && *(const uint32_t *)theirs >= 8;
}

/* The host may be older or newer than this plugin, so only the bytes that both know are copied. */
static size_t shared_size(const void *theirs, size_t our_size)
{
    uint32_t their_size = *(const uint32_t *)theirs;
    return their_size < our_size ? their_size : our_size;
}

static ht_status fail(const ht_error *error, ht_status status, const char *message)
{
    if (error && error->message)
        snprintf(error->message, error->capacity, "%s", message);
    return status;
}

static void log_debug(const ht_instance *self, const char *message)
{
    ht_log_entry entry = {
        .size = sizeof entry,
        .level = HT_LOG_DEBUG,
        .message = {message, strlen(message)},
    };
    if (self->args.log)
        self->args.log(self->args.context, &entry);
}

static ht_status null_init(const ht_init_args *theirs, ht_instance **instance,
                           const ht_error *error)
{
    if (instance)
        *instance = NULL;
    if (!is_sized(theirs))
        return fail(error, HT_ERROR_ARGUMENT, "init needs its arguments, with their size set");

    ht_init_args args = {0};
    memcpy(&args, theirs, shared_size(theirs, sizeof args));
    if (args.abi_major != HT_ABI_MAJOR)
        return fail(error, HT_ERROR_VERSION, "the host speaks another ABI major");
    if ((args.n_project_files && !args.project_files) || (args.n_env && !args.env))
        return fail(error, HT_ERROR_ARGUMENT, "a list has a length but no elements");
    if (args.flags & HT_INIT_CHECK_ONLY)
        return HT_OK;
    if (!instance)
        return fail(error, HT_ERROR_ARGUMENT, "init needs a place for the instance");

    ht_instance *self = malloc(sizeof *self);
    if (!self)
        return fail(error, HT_ERROR_SYSTEM, "out of memory");
    self->args = args;
    log_debug(self, "the null plugin exports nothing");
    *instance = self;
    return HT_OK;
}

static ht_status null_on_item(ht_instance *self, const ht_item *theirs)
{
    if (!self || !is_sized(theirs))
        return HT_ERROR_ARGUMENT;

    ht_item item = {0};
    memcpy(&item, theirs, shared_size(theirs, sizeof item));
    switch (item.kind) {
    case HT_ITEM_TOOL:
    case HT_ITEM_MARK:
    case HT_ITEM_EXIT:
    case HT_ITEM_FLUSH:
    case HT_ITEM_STOPPING:
        /* A real plugin decides consent here, copies the strings and leaves the rest to a
         * thread of its own. */
        return HT_WITHHELD;
    default:
        return HT_IGNORED;
    }
}

static ht_status null_reload(ht_instance *self, const ht_reload_args *args, const ht_error *error)
{
    if (!self || !is_sized(args))
        return fail(error, HT_ERROR_ARGUMENT, "reload needs an instance and sized arguments");
    log_debug(self, "the null plugin has nothing to reload");
    return HT_OK;
}

static ht_status null_stats(ht_instance *self, ht_stats *theirs)
{
    if (!self || !is_sized(theirs))
        return HT_ERROR_ARGUMENT;

    /* Copy in, answer, copy out: the host's own members keep their values. */
    ht_stats stats = {0};
    size_t size = shared_size(theirs, sizeof stats);
    memcpy(&stats, theirs, size);
    stats.n_signals = 0; /* no destination, so the host can skip its observer */
    stats.intake_pending = 0;
    stats.intake_room = 0;
    stats.intake_room_bytes = 0;
    stats.shutdown_time_left = 0; /* it has nothing to flush */
    memcpy(theirs, &stats, size);
    return HT_OK;
}

static ht_status null_shutdown(ht_instance *self, ht_stats *final_stats)
{
    if (!self)
        return HT_ERROR_ARGUMENT;
    ht_status status = final_stats ? null_stats(self, final_stats) : HT_OK;
    free(self);
    return status;
}

const ht_plugin *harness_telemetry_plugin(void)
{
    static const ht_plugin plugin = {
        .size = sizeof plugin,
        .abi_major = HT_ABI_MAJOR,
        .abi_minor = HT_ABI_MINOR,
        .flags = 0, /* a plugin that exports sets HT_PLUGIN_EXPORTS */
        .name = {NAME, sizeof NAME - 1},
        .version = {VERSION, sizeof VERSION - 1},
        .init = null_init,
        .on_item = null_on_item,
        .reload = null_reload,
        .stats = null_stats,
        .shutdown = null_shutdown,
    };
    return &plugin;
}
