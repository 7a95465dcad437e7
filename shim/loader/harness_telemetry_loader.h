/* The host's side of the ABI: loads a plugin, and renders its stats. C99 or C++11.
 * Build with `pkg-config --cflags --libs harness-telemetry`. Every call is safe on any thread. */
#ifndef HARNESS_TELEMETRY_LOADER_H
#define HARNESS_TELEMETRY_LOADER_H

#include "harness_telemetry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ht_library ht_library;

/* Loads the plugin at `path`, which is never searched for. NULL means the harness_telemetry.so
 * that was installed with this library. No other plugin ever takes its place.
 *
 * On failure *library is NULL, and `error`, which may be NULL, names the file and the cause:
 *     HT_ERROR_CONFIG   the file cannot be loaded, or is no plugin
 *     HT_ERROR_VERSION  it speaks another ABI major, or its vtable lacks a call
 *     HT_ERROR_SYSTEM   out of memory */
ht_status ht_load(const char *path, ht_library **library, const ht_error *error);

/* The vtable, with all five calls present, and zero in any member that the plugin is too old to
 * have. It and the absolute path last until ht_unload. */
const ht_plugin *ht_library_plugin(const ht_library *library);
const char *ht_library_path(const ht_library *library);

/* Shut every instance down first. Accepts NULL. */
void ht_unload(ht_library *library);

/* Writes a snapshot from `stats` or `shutdown` in Prometheus's text format. As snprintf does, it
 * returns the length of the whole text, and writes as much as fits, terminated. */
uint64_t ht_stats_prometheus(const ht_stats *stats, char *buffer, uint64_t capacity);

#ifdef __cplusplus
}
#endif

#endif
