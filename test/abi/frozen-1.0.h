/* ABI 1.0 as a program built at the time knows it, under names of its own. It never changes, and
 * owes nothing to the current header. Runs of like members that neither user reads are arrays. */
#pragma once

#include <stdint.h>

#define V1_SYMBOL "harness_telemetry_plugin"
#define V1_TEXT(literal) {literal, sizeof(literal) - 1}

enum {
    V1_OK = 0,
    V1_WITHHELD = 1,
    V1_IGNORED = 4,
    V1_BAD_ARGUMENT = -1,
    V1_BAD_VERSION = -2,

    V1_CHECK_ONLY = 2,
    V1_EXPORTS = 1,
    V1_TOOL = 1,
    V1_FLUSH = 4,
    V1_IS_ERROR = 1
};

struct v1_str {
    const char *data;
    uint64_t len;
};

struct v1_error {
    char *message;
    uint64_t capacity;
};

struct v1_init {
    uint32_t size;
    uint16_t major, minor;
    uint64_t flags;
    struct v1_str config_path;
    const struct v1_str *project_files;
    uint64_t n_project_files;
    struct v1_str host_version;
    const struct v1_str *env;
    uint64_t n_env;
    uintptr_t context;
    void (*callbacks[3])(uintptr_t context, const void *report);
};

struct v1_reload {
    uint32_t size, reserved;
    const struct v1_str *project_files;
    uint64_t n_project_files;
};

struct v1_item {
    uint32_t size, kind;
    uint64_t flags;
    struct v1_str harness, adapter, session_key, session_id, session_title, session_cwd, model;
    int64_t session_started_at, seq;
    struct v1_str timestamp;
    int64_t time, observed_at, end_time;
    struct v1_str name, text, action;
    const struct v1_str *targets;
    uint64_t n_targets;
    int64_t result_bytes, outside_count;
};

struct v1_signal {
    uint32_t size, health;
    char name[32];
    uint64_t exported, other_counts[12];
    int64_t last_success_at;
    char last_error[512];
};

struct v1_stats {
    uint32_t size, n_signals;
    struct v1_signal *signals;
    uint64_t max_signals, intake_pending, intake_room, intake_room_bytes;
};

struct v1_plugin {
    uint32_t size;
    uint16_t major, minor;
    uint64_t flags;
    struct v1_str name, version;
    int32_t (*init)(const struct v1_init *args, void **instance, const struct v1_error *error);
    int32_t (*on_item)(void *instance, const struct v1_item *item);
    int32_t (*reload)(void *instance, const struct v1_reload *args, const struct v1_error *error);
    int32_t (*stats)(void *instance, struct v1_stats *stats);
    int32_t (*shutdown)(void *instance, struct v1_stats *final_stats);
};
