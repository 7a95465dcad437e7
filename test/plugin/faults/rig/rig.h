/* A host, a collector and the plugin on a simulated clock:
 *
 *     struct rig *rig = rig_start(LOGS "batch_size = 10\n");
 *     collector_queue(rig->collector, (struct reply){.status = 503});
 *     rig_deliver(rig, 5);
 *     pass_time(SECOND);
 *     ASSERT_STAT(rig, "logs", exported, 5);
 *     rig_finish(rig);
 *
 * However a case ends, rig_stop checks the deadline and rig_finish the counters. */
#pragma once

#include "disk.h"
#include "inside.h"
#include "resolver.h"
#include "shortage.h"
#include "simulation.h"
#include "test/support/support.h"

#define LOGS "logs = true\n"
#define TRACES "traces = true\n"
#define EVENTS_FILE "events_file = \"state/events/events.jsonl\"\n"
#define ALL_SIGNALS LOGS TRACES EVENTS_FILE

#define DEFAULT_SHUTDOWN_TIMEOUT (5 * SECOND)

struct rig {
    struct collector *collector;
    struct host *host;
    const char *endpoint; /* the collector's, unless changed before rig_init */
    const char *events_dir;
    const char *events_path;

    uint64_t n_items; /* that the plugin took */
    uint64_t n_spans;
    int64_t n_other_lines; /* that the test put in the files, less those that it took away */
};

/* On the real clock, with a plugin of the caller's. The collector's options may be NULL. */
struct rig *rig_new_real(const ht_plugin *plugin, const struct collector_options *options);
struct rig *rig_new(const struct collector_options *options);
/* Meson runs each program that sends OTLP a second time, with TEST_PROTOBUF set. */
bool rig_is_protobuf(void);
/* In the protocol of this run. */
struct reply rig_partial_success(uint8_t n_rejected, const char *message);
/* `settings` are lines of [telemetry], beside export_all and the endpoint. */
void rig_configure(struct rig *rig, const char *settings);
void rig_init(struct rig *rig, const char *settings);
/* rig_new and rig_init, with a collector that answers 200. */
struct rig *rig_start(const char *settings);

ht_status rig_offer(struct rig *rig, ht_item item);
/* Offers tool calls that are numbered on from the last, as fast as the intake takes them. */
void rig_send(struct rig *rig, size_t n_items);
void rig_send_text(struct rig *rig, size_t n_items, const char *summary);
/* Flushes, and lets the plugin do all that it can while no time passes. */
void rig_flush(struct rig *rig);
/* rig_send and rig_flush. */
void rig_deliver(struct rig *rig, size_t n_items);

/* Shuts down, and fails the test if that overran the default shutdown_timeout on the simulated
 * clock. Returns how long it took there. */
int64_t rig_stop(struct rig *rig);
/* Stops if need be, waits for every thread to end, audits, and frees. */
void rig_finish(struct rig *rig);
void rig_free(struct rig *rig);

/* The lines of the events file and its rotated forms, oldest first. */
json_object *rig_lines(struct rig *rig);
/* Number zero is the events file itself. */
const char *rig_rotated(struct rig *rig, int number);
/* Makes the events file's folders before the plugin does. */
void rig_make_folders(struct rig *rig);

const char *repeated(const char *text, size_t count);
/* A tool call with this text in every string but its session's key. */
ht_item largest_item(int64_t seq, ht_str text, ht_str targets[HT_MAX_TARGETS]);
/* Says why, and returns the exit status of a skipped test. */
int skip(const char *reason);

#define ASSERT_STAT(rig, signal, member, expected) \
    ck_assert_uint_eq(host_signal((rig)->host, signal).member, expected)
#define ASSERT_ERROR(rig, signal, text) \
    ASSERT_HAS(textf("%s", host_signal((rig)->host, signal).last_error), text)
#define ASSERT_HAS(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.1500s\"", part, text)
#define ASSERT_LACKS(text, part) \
    ck_assert_msg(!strstr(text, part), "\"%s\" is in \"%.1500s\"", part, text)
