/* What the cases are written with: the plugin under test, and instances of it that each have a
 * collector and a directory of their own. */
#pragma once

#include "harness_telemetry_loader.h"
#include "runner.h"
#include "test/support/support.h"

/* Each list ends with a zeroed entry. */
extern const struct test_case call_cases[], thread_cases[], guest_cases[], consent_cases[],
    project_cases[], acknowledgement_cases[], setting_cases[], secrecy_cases[], rotation_cases[],
    field_cases[], key_cases[], delivery_cases[], accounting_cases[], backlog_cases[];

extern struct subject {
    ht_library *library;
    const ht_plugin *plugin;
    bool exports;
    bool is_standard;       /* it exports, and has every standard signal */
    struct signals signals; /* none unless it exports */
} subject;

extern const struct signals standard_signals;

void subject_load(const char *path, const struct signals *signals);
/* Asks the plugin for its signals. */
void subject_survey(void);

/* Lines for [telemetry]. */
#define LOGS "logs = true\n"
#define TRACES "traces = true\n"
#define EVERY_SIGNAL LOGS TRACES "events_file = \"events.jsonl\"\n"
#define EXPORT_ALL "export_all = true\n"
#define EVERYTHING EVERY_SIGNAL EXPORT_ALL
/* Nothing is sent because time has passed. */
#define NO_TIMERS "batch_interval = \"1h\"\nidle_flush = \"1h\"\n"
/* For a collector that hangs: only shutdown ends a request, and soon. */
#define SHORT_SHUTDOWN "timeout = \"1h\"\nshutdown_timeout = \"200ms\"\n"

/* The table of a harness, with `opt` as its export_telemetry unless that is NULL. */
const char *harness_table(const char *name, const char *opt);

struct rig {
    struct rig *next;
    struct host *host;
    struct collector *collector;
    const char *events_path;
};

/* The config is "[telemetry]", the collector's endpoint, and then `settings`. */
struct rig *rig_new(const char *settings);
struct rig *rig_start(const char *settings);
/* Starts, offers the items, and drains. */
struct rig *rig_export(const char *settings, const ht_item *items, size_t n_items);
void rig_configure(struct rig *rig, const char *settings);
void rig_free_all(void);

/* What a consented item gets from this plugin: HT_OK, or HT_WITHHELD if it exports nothing. */
ht_status taken(void);
/* Offers consented tool calls, numbered from `first_seq`. */
void rig_send_tools(struct rig *rig, int64_t first_seq, int64_t n_items);
/* Drains, if it still runs. Every signal must have counted this many units as exported, and the
 * standard ones must have delivered them. Nothing may arrive from a plugin that exports nothing. */
void rig_expect_delivered(struct rig *rig, size_t n_units);
/* Whether this text is in any request or in the events file. */
bool rig_emitted(struct rig *rig, const char *text);
/* The record, span or line with this agent.item.id. */
json_object *unit_with_id(json_object *units, const char *id);

/* The IDs that the formulas give. An item's text must be passed as it is after redaction. */
const char *trace_id_of(const ht_item *item);
const char *item_id_of(const ht_item *item);

/* A copy that ends where an unreadable page begins, so that one byte too many crashes. */
void *fenced(const void *bytes, size_t size);

/* Lets a thread of the plugin's do what it should not. A slow machine can only miss a fault. */
void linger(void);

#define expect_status(call, expected) expect_status_of(#call, call, expected)
void expect_status_of(const char *what, ht_status status, ht_status expected);
void expect_count(const char *what, uint64_t count, uint64_t expected);
void expect_text(const char *what, const char *text, const char *expected);
