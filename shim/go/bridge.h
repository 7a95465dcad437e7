/* cgo cannot call a function pointer, so each call of the vtable has a wrapper here. */
#pragma once

#include <harness_telemetry_loader.h>
#include <stdlib.h>

/* In callback.go. cgo has no const. */
void harnessTelemetryLog(uintptr_t context, ht_log_entry *entry);
void harnessTelemetrySetting(uintptr_t context, ht_setting *setting);

static inline void forward_log(uintptr_t context, const ht_log_entry *entry)
{
    harnessTelemetryLog(context, (ht_log_entry *)entry);
}

static inline void forward_setting(uintptr_t context, const ht_setting *setting)
{
    harnessTelemetrySetting(context, (ht_setting *)setting);
}

static inline ht_status call_init(const ht_plugin *plugin, ht_init_args args,
                                  ht_instance **instance, const ht_error *error)
{
    args.log = forward_log;
    args.report_setting = forward_setting;
    return plugin->init(&args, instance, error);
}

static inline ht_status call_reload(const ht_plugin *plugin, ht_instance *instance,
                                    ht_reload_args args, const ht_error *error)
{
    return plugin->reload(instance, &args, error);
}

static inline ht_status call_stats(const ht_plugin *plugin, ht_instance *instance, ht_stats *stats)
{
    return plugin->stats(instance, stats);
}

static inline ht_status call_shutdown(const ht_plugin *plugin, ht_instance *instance,
                                      ht_stats *stats)
{
    return plugin->shutdown(instance, stats);
}

static inline ht_str borrow(_GoString_ text)
{
    return (ht_str){_GoStringPtr(text), _GoStringLen(text)};
}

/* Go may lend C a string as an argument, but not inside a struct or an array. So the item is put
 * together on this side, and only the targets come as a copy: end to end, with their lengths. The
 * handles are integers to spare the hot path cgo's run-time check of pointers. */
static inline ht_status call_on_item(uintptr_t plugin, uintptr_t instance, uint32_t kind,
                                     uint64_t flags, _GoString_ harness, _GoString_ adapter,
                                     _GoString_ key, _GoString_ id, _GoString_ title,
                                     _GoString_ cwd, _GoString_ model, int64_t started_at,
                                     int64_t seq, _GoString_ timestamp, int64_t time,
                                     int64_t observed_at, int64_t end_time, _GoString_ name,
                                     _GoString_ text, _GoString_ action, const char *target_bytes,
                                     const uint64_t *target_lens, uint64_t n_targets,
                                     int64_t result_bytes, int64_t outside_count)
{
    ht_str targets[HT_MAX_TARGETS];
    for (uint64_t i = 0; i < n_targets; i++) {
        targets[i] = (ht_str){target_bytes, target_lens[i]};
        target_bytes += target_lens[i];
    }
    ht_item item = {
        .size = sizeof item,
        .kind = kind,
        .flags = flags,
        .harness = borrow(harness),
        .adapter = borrow(adapter),
        .session_key = borrow(key),
        .session_id = borrow(id),
        .session_title = borrow(title),
        .session_cwd = borrow(cwd),
        .model = borrow(model),
        .session_started_at = started_at,
        .seq = seq,
        .timestamp = borrow(timestamp),
        .time = time,
        .observed_at = observed_at,
        .end_time = end_time,
        .name = borrow(name),
        .text = borrow(text),
        .action = borrow(action),
        .targets = targets,
        .n_targets = n_targets,
        .result_bytes = result_bytes,
        .outside_count = outside_count,
    };
    return ((const ht_plugin *)plugin)->on_item((ht_instance *)instance, &item);
}
