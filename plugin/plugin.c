/* The entry point: the five calls. Version skew and bad arguments are dealt with here, once. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness_telemetry.h"

#include "base/clock.h"
#include "plugin/pipeline.h"

enum {
    MIN_STRUCT_SIZE = 8
};

struct ht_instance {
    struct log *log;
    struct config *config;
    struct pipeline *pipeline;         /* NULL when there is no destination */
    pthread_mutex_t reloading;         /* so that the files read last are the ones in force */
    _Atomic int64_t shutdown_deadline; /* zero until the host is stopping */
};

/* Brings one of the host's structs to our size. */
static bool read_sized(void *ours, size_t our_size, const void *theirs)
{
    size_t their_size = theirs ? *(const uint32_t *)theirs : 0;
    if (their_size < MIN_STRUCT_SIZE)
        return false;
    if (their_size >= our_size) {
        memcpy(ours, theirs, our_size);
    } else {
        memset(ours, 0, our_size);
        memcpy(ours, theirs, their_size);
    }
    return true;
}

static bool are_strings(const ht_str *strings, uint64_t n_strings)
{
    for (uint64_t i = 0; i < n_strings; i++) {
        if (!strings || (strings[i].len && !strings[i].data))
            return false;
    }
    return true;
}

static bool are_declared(const ht_declared_harness *declared, uint64_t n_declared)
{
    for (uint64_t i = 0; i < n_declared; i++) {
        if (!declared || !are_strings(&declared[i].name, 1))
            return false;
    }
    return true;
}

static ht_status refuse(const ht_error *error, ht_status status, const char *message)
{
    if (error && error->message)
        snprintf(error->message, (size_t)error->capacity, "%s", message);
    return status;
}

static void instance_free(ht_instance *instance)
{
    /* First, since a callback that is still running may call on_item or stats. */
    log_close(instance->log);
    pipeline_release(instance->pipeline);
    log_unref(instance->log);
    config_free(instance->config);
    pthread_mutex_destroy(&instance->reloading);
    free(instance);
}

static ht_status instance_start(ht_instance *instance, const ht_init_args *args,
                                const ht_error *error)
{
    if (!(instance->log = log_new(args->log, args->context)))
        return refuse(error, HT_ERROR_SYSTEM, "out of memory");
    struct consent *consent;
    ht_status status = config_load(args, instance->log, &instance->config, &consent, error);
    if (status != HT_OK)
        return status;

    const struct settings *settings = config_settings(instance->config);
    if (!settings->n_destinations || args->flags & HT_INIT_CHECK_ONLY) {
        consent_free(consent);
        return HT_OK;
    }
    struct runner_host host = {MODE_EVICTING, instance->log, args->acknowledge, args->context};
    if (args->acknowledge)
        host.mode = MODE_ACKNOWLEDGED;
    else if (args->flags & HT_INIT_LOSSLESS)
        host.mode = MODE_LOSSLESS;
    instance->pipeline = pipeline_start(settings, consent, host);
    return instance->pipeline ? HT_OK : refuse(error, HT_ERROR_SYSTEM, "out of memory or threads");
}

static ht_status plugin_init(const ht_init_args *theirs, ht_instance **result,
                             const ht_error *error)
{
    if (result)
        *result = NULL;
    ht_init_args args;
    if (!read_sized(&args, sizeof args, theirs))
        return refuse(error, HT_ERROR_ARGUMENT, "init needs its arguments, with their size set");
    if (args.abi_major != HT_ABI_MAJOR) {
        char message[80];
        snprintf(message, sizeof message, "the host speaks ABI %d.%d, and the plugin %d.%d",
                 args.abi_major, args.abi_minor, HT_ABI_MAJOR, HT_ABI_MINOR);
        return refuse(error, HT_ERROR_VERSION, message);
    }
    bool check_only = args.flags & HT_INIT_CHECK_ONLY;
    if ((!result && !check_only) || !are_strings(&args.config_path, 1) ||
        !are_strings(args.project_files, args.n_project_files) ||
        !are_declared(args.declared, args.n_declared) || !are_strings(&args.host_version, 1) ||
        !are_strings(args.env, args.n_env))
        return refuse(error, HT_ERROR_ARGUMENT, "init was given NULL where it needs a pointer");

    ht_instance *instance = calloc(1, sizeof *instance);
    if (!instance)
        return refuse(error, HT_ERROR_SYSTEM, "out of memory");
    pthread_mutex_init(&instance->reloading, NULL);
    ht_status status = instance_start(instance, &args, error);
    if (status == HT_OK && !check_only)
        *result = instance;
    else
        instance_free(instance);
    return status;
}

/* Only the first call counts. */
static void start_shutdown_clock(ht_instance *instance)
{
    int64_t unset = 0;
    int64_t deadline =
        clock_after(clock_now(), config_settings(instance->config)->shutdown_timeout);
    atomic_compare_exchange_strong(&instance->shutdown_deadline, &unset, deadline);
}

static int64_t shutdown_time_left(ht_instance *instance)
{
    int64_t deadline = instance->shutdown_deadline;
    if (!deadline)
        return config_settings(instance->config)->shutdown_timeout;
    int64_t time_left = deadline - clock_now();
    return MAX_OF(time_left, 0);
}

static ht_status plugin_on_item(ht_instance *instance, const ht_item *theirs)
{
    ht_item item;
    if (!instance || !read_sized(&item, sizeof item, theirs))
        return HT_ERROR_ARGUMENT;
    if (item.kind < HT_ITEM_TOOL || item.kind > HT_ITEM_STOPPING)
        return HT_IGNORED;
    if (item.kind == HT_ITEM_STOPPING)
        start_shutdown_clock(instance);
    if (!instance->pipeline)
        return HT_WITHHELD;
    if (item.kind == HT_ITEM_STOPPING)
        return HT_OK;
    if (item.observed_at <= 0)
        item.observed_at = clock_wall();
    return intake_offer(pipeline_intake(instance->pipeline), &item);
}

static ht_status plugin_reload(ht_instance *instance, const ht_reload_args *theirs,
                               const ht_error *error)
{
    ht_reload_args args;
    if (!instance || !read_sized(&args, sizeof args, theirs) ||
        !are_strings(args.project_files, args.n_project_files) ||
        !are_declared(args.declared, args.n_declared))
        return refuse(error, HT_ERROR_ARGUMENT, "reload needs an instance and its arguments");

    pthread_mutex_lock(&instance->reloading);
    struct consent *consent;
    ht_status status = config_reload(instance->config, &args, instance->log, &consent, error);
    if (status == HT_OK && instance->pipeline) {
        intake_replace_consent(pipeline_intake(instance->pipeline), consent);
        pipeline_retry_now(instance->pipeline);
    } else if (status == HT_OK) {
        consent_free(consent);
    }
    pthread_mutex_unlock(&instance->reloading);
    return status;
}

/* Writes as much as the host has room for, and leaves its size as it is. */
static void write_sized(void *theirs, uint32_t their_size, const void *ours, size_t our_size)
{
    memcpy(theirs, ours, MIN_OF(their_size, our_size));
    memcpy(theirs, &their_size, sizeof their_size);
}

static ht_status write_stats(ht_stats *theirs, struct snapshot *snapshot)
{
    ht_stats asked;
    if (!read_sized(&asked, sizeof asked, theirs) ||
        (asked.max_signals && (!asked.signals || asked.signals->size < MIN_STRUCT_SIZE)))
        return HT_ERROR_ARGUMENT;
    for (size_t i = 0; i < MIN_OF(asked.max_signals, snapshot->totals.n_signals); i++) {
        uint32_t stride = asked.signals->size;
        write_sized((char *)asked.signals + i * stride, stride, &snapshot->signals[i],
                    sizeof *snapshot->signals);
    }
    snapshot->totals.signals = asked.signals;
    snapshot->totals.max_signals = asked.max_signals;
    write_sized(theirs, asked.size, &snapshot->totals, sizeof snapshot->totals);
    return HT_OK;
}

static ht_status plugin_stats(ht_instance *instance, ht_stats *stats)
{
    if (!instance)
        return HT_ERROR_ARGUMENT;
    struct snapshot snapshot;
    snapshot.totals = (ht_stats){0};
    if (instance->pipeline)
        pipeline_snapshot(instance->pipeline, &snapshot);
    snapshot.totals.shutdown_time_left = shutdown_time_left(instance);
    return write_stats(stats, &snapshot);
}

static void log_totals(struct log *log, const struct snapshot *snapshot)
{
    struct name_value fields[MAX_SIGNALS];
    char totals[MAX_SIGNALS][256];
    bool any_lost = false;
    for (size_t i = 0; i < snapshot->totals.n_signals; i++) {
        const ht_signal_stats *s = &snapshot->signals[i];
        any_lost |= s->rejected || s->failed || s->dropped_queue || s->dropped_observer;
        int len =
            snprintf(totals[i], sizeof totals[i],
                     "exported=%" PRIu64 " rejected=%" PRIu64 " failed=%" PRIu64
                     " dropped_queue=%" PRIu64 " dropped_observer=%" PRIu64,
                     s->exported, s->rejected, s->failed, s->dropped_queue, s->dropped_observer);
        if (s->backlog)
            snprintf(totals[i] + len, sizeof totals[i] - (size_t)len, " backlog=%" PRIu64,
                     s->backlog);
        fields[i] = (struct name_value){str_from(s->name), str_from(totals[i])};
    }
    log_write(log, any_lost ? HT_LOG_WARN : HT_LOG_INFO,
              any_lost ? "telemetry stopped, with losses" : "telemetry stopped", fields,
              snapshot->totals.n_signals);
}

static ht_status plugin_shutdown(ht_instance *instance, ht_stats *final_stats)
{
    if (!instance)
        return HT_ERROR_ARGUMENT;
    struct snapshot snapshot;
    snapshot.totals = (ht_stats){0};
    if (instance->pipeline) {
        pipeline_stop(instance->pipeline, shutdown_time_left(instance), &snapshot);
        log_totals(instance->log, &snapshot);
    }
    snapshot.totals.shutdown_time_left = shutdown_time_left(instance);
    instance_free(instance);
    return final_stats ? write_stats(final_stats, &snapshot) : HT_OK;
}

const ht_plugin *harness_telemetry_plugin(void)
{
    static const char name[] = "harness_telemetry";
    static const ht_plugin plugin = {
        .size = sizeof plugin,
        .abi_major = HT_ABI_MAJOR,
        .abi_minor = HT_ABI_MINOR,
        .flags = HT_PLUGIN_EXPORTS,
        .name = {name, sizeof name - 1},
        .version = {PROJECT_VERSION, sizeof PROJECT_VERSION - 1},
        .init = plugin_init,
        .on_item = plugin_on_item,
        .reload = plugin_reload,
        .stats = plugin_stats,
        .shutdown = plugin_shutdown,
    };
    return &plugin;
}
