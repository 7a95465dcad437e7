/* The record of ABI 1.0 on 64-bit platforms. A change to the header that would break a built host
 * or plugin stops the build here. Never edit a line: a later minor adds a record of its own. */
#define RECORDED_MINOR 0
#include "layout.h"

CONSTANT(HT_OK, 0);
CONSTANT(HT_WITHHELD, 1);
CONSTANT(HT_BUSY, 2);
CONSTANT(HT_DROPPED, 3);
CONSTANT(HT_IGNORED, 4);
CONSTANT(HT_ERROR_ARGUMENT, -1);
CONSTANT(HT_ERROR_VERSION, -2);
CONSTANT(HT_ERROR_CONFIG, -3);
CONSTANT(HT_ERROR_SYSTEM, -4);
CONSTANT(HT_LOG_DEBUG, 1);
CONSTANT(HT_LOG_INFO, 2);
CONSTANT(HT_LOG_WARN, 3);
CONSTANT(HT_LOG_ERROR, 4);
CONSTANT(HT_OPT_UNSET, 0);
CONSTANT(HT_OPT_IN, 1);
CONSTANT(HT_OPT_OUT, 2);
CONSTANT(HT_INIT_LOSSLESS, 1);
CONSTANT(HT_INIT_CHECK_ONLY, 2);
CONSTANT(HT_ITEM_TOOL, 1);
CONSTANT(HT_ITEM_MARK, 2);
CONSTANT(HT_ITEM_EXIT, 3);
CONSTANT(HT_ITEM_FLUSH, 4);
CONSTANT(HT_ITEM_IS_ERROR, 1);
CONSTANT(HT_ITEM_OPT_OUT, 2);
CONSTANT(HT_HEALTH_OK, 0);
CONSTANT(HT_HEALTH_STALLED, 1);
CONSTANT(HT_HEALTH_FAILING, 2);
CONSTANT(HT_PLUGIN_EXPORTS, 1);
CONSTANT(HT_ABI_MAJOR, 1);
CONSTANT(HT_MAX_STRING, 65536);
CONSTANT(HT_MAX_TARGETS, 32);
CONSTANT(HT_ITEM_OVERHEAD, 512);

FIXED(ht_str, 16);
MEMBER(ht_str, 0, data, const char *);
MEMBER(ht_str, 8, len, uint64_t);

FIXED(ht_error, 16);
MEMBER(ht_error, 0, message, char *);
MEMBER(ht_error, 8, capacity, uint64_t);

FIXED(ht_field, 32);
MEMBER(ht_field, 0, key, ht_str);
MEMBER(ht_field, 16, value, ht_str);

GROWING(ht_log_entry, 40);
MEMBER(ht_log_entry, 0, size, uint32_t);
MEMBER(ht_log_entry, 4, level, uint32_t);
MEMBER(ht_log_entry, 8, message, ht_str);
MEMBER(ht_log_entry, 24, fields, const ht_field *);
MEMBER(ht_log_entry, 32, n_fields, uint64_t);

GROWING(ht_setting, 56);
MEMBER(ht_setting, 0, size, uint32_t);
MEMBER(ht_setting, 4, reserved, uint32_t);
MEMBER(ht_setting, 8, name, ht_str);
MEMBER(ht_setting, 24, value, ht_str);
MEMBER(ht_setting, 40, source, ht_str);

GROWING(ht_harness, 80);
MEMBER(ht_harness, 0, size, uint32_t);
MEMBER(ht_harness, 4, opt, uint16_t);
MEMBER(ht_harness, 6, contributes, uint16_t);
MEMBER(ht_harness, 8, name, ht_str);
MEMBER(ht_harness, 24, agent, ht_str);
MEMBER(ht_harness, 40, workdir, ht_str);
MEMBER(ht_harness, 56, file, ht_str);
MEMBER(ht_harness, 72, line, uint64_t);

GROWING(ht_init_args, 112);
MEMBER(ht_init_args, 0, size, uint32_t);
MEMBER(ht_init_args, 4, abi_major, uint16_t);
MEMBER(ht_init_args, 6, abi_minor, uint16_t);
MEMBER(ht_init_args, 8, flags, uint64_t);
MEMBER(ht_init_args, 16, config_path, ht_str);
MEMBER(ht_init_args, 32, project_files, const ht_str *);
MEMBER(ht_init_args, 40, n_project_files, uint64_t);
MEMBER(ht_init_args, 48, host_version, ht_str);
MEMBER(ht_init_args, 64, env, const ht_str *);
MEMBER(ht_init_args, 72, n_env, uint64_t);
MEMBER(ht_init_args, 80, context, uintptr_t);
MEMBER(ht_init_args, 88, log, void (*)(uintptr_t, const ht_log_entry *));
MEMBER(ht_init_args, 96, report_setting, void (*)(uintptr_t, const ht_setting *));
MEMBER(ht_init_args, 104, report_harness, void (*)(uintptr_t, const ht_harness *));

GROWING(ht_reload_args, 24);
MEMBER(ht_reload_args, 0, size, uint32_t);
MEMBER(ht_reload_args, 4, reserved, uint32_t);
MEMBER(ht_reload_args, 8, project_files, const ht_str *);
MEMBER(ht_reload_args, 16, n_project_files, uint64_t);

GROWING(ht_item, 264);
MEMBER(ht_item, 0, size, uint32_t);
MEMBER(ht_item, 4, kind, uint32_t);
MEMBER(ht_item, 8, flags, uint64_t);
MEMBER(ht_item, 16, harness, ht_str);
MEMBER(ht_item, 32, adapter, ht_str);
MEMBER(ht_item, 48, session_key, ht_str);
MEMBER(ht_item, 64, session_id, ht_str);
MEMBER(ht_item, 80, session_title, ht_str);
MEMBER(ht_item, 96, session_cwd, ht_str);
MEMBER(ht_item, 112, model, ht_str);
MEMBER(ht_item, 128, session_started_at, int64_t);
MEMBER(ht_item, 136, seq, int64_t);
MEMBER(ht_item, 144, timestamp, ht_str);
MEMBER(ht_item, 160, time, int64_t);
MEMBER(ht_item, 168, observed_at, int64_t);
MEMBER(ht_item, 176, end_time, int64_t);
MEMBER(ht_item, 184, name, ht_str);
MEMBER(ht_item, 200, text, ht_str);
MEMBER(ht_item, 216, action, ht_str);
MEMBER(ht_item, 232, targets, const ht_str *);
MEMBER(ht_item, 240, n_targets, uint64_t);
MEMBER(ht_item, 248, result_bytes, int64_t);
MEMBER(ht_item, 256, outside_count, int64_t);

GROWING(ht_signal_stats, 664);
MEMBER(ht_signal_stats, 0, size, uint32_t);
MEMBER(ht_signal_stats, 4, health, uint32_t);
MEMBER(ht_signal_stats, 8, name, char[32]);
MEMBER(ht_signal_stats, 40, exported, uint64_t);
MEMBER(ht_signal_stats, 48, rejected, uint64_t);
MEMBER(ht_signal_stats, 56, failed, uint64_t);
MEMBER(ht_signal_stats, 64, dropped_queue, uint64_t);
MEMBER(ht_signal_stats, 72, dropped_observer, uint64_t);
MEMBER(ht_signal_stats, 80, pending, uint64_t);
MEMBER(ht_signal_stats, 88, queue_length, uint64_t);
MEMBER(ht_signal_stats, 96, room, uint64_t);
MEMBER(ht_signal_stats, 104, requests_success, uint64_t);
MEMBER(ht_signal_stats, 112, requests_retryable, uint64_t);
MEMBER(ht_signal_stats, 120, requests_permanent, uint64_t);
MEMBER(ht_signal_stats, 128, requests_answered, uint64_t);
MEMBER(ht_signal_stats, 136, batches_expired, uint64_t);
MEMBER(ht_signal_stats, 144, last_success_at, int64_t);
MEMBER(ht_signal_stats, 152, last_error, char[512]);

GROWING(ht_stats, 48);
MEMBER(ht_stats, 0, size, uint32_t);
MEMBER(ht_stats, 4, n_signals, uint32_t);
MEMBER(ht_stats, 8, signals, ht_signal_stats *);
MEMBER(ht_stats, 16, max_signals, uint64_t);
MEMBER(ht_stats, 24, intake_pending, uint64_t);
MEMBER(ht_stats, 32, intake_room, uint64_t);
MEMBER(ht_stats, 40, intake_room_bytes, uint64_t);

GROWING(ht_plugin, 88);
MEMBER(ht_plugin, 0, size, uint32_t);
MEMBER(ht_plugin, 4, abi_major, uint16_t);
MEMBER(ht_plugin, 6, abi_minor, uint16_t);
MEMBER(ht_plugin, 8, flags, uint64_t);
MEMBER(ht_plugin, 16, name, ht_str);
MEMBER(ht_plugin, 32, version, ht_str);
MEMBER(ht_plugin, 48, init, ht_status (*)(const ht_init_args *, ht_instance **, const ht_error *));
MEMBER(ht_plugin, 56, on_item, ht_status (*)(ht_instance *, const ht_item *));
MEMBER(ht_plugin, 64, reload,
       ht_status (*)(ht_instance *, const ht_reload_args *, const ht_error *));
MEMBER(ht_plugin, 72, stats, ht_status (*)(ht_instance *, ht_stats *));
MEMBER(ht_plugin, 80, shutdown, ht_status (*)(ht_instance *, ht_stats *));
