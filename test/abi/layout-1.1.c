/* The record of what ABI 1.1 added, on 64-bit platforms. Never edit a line: a later minor adds a
 * record of its own. */
#define RECORDED_MINOR 1
#include "layout.h"

CONSTANT(HT_DECLARED_OPT_OUT, 1);
CONSTANT(HT_ITEM_STOPPING, 5);
CONSTANT(HT_ITEM_QUOTES_PROSE, 4);
CONSTANT(HT_ATTRIBUTE_STRING, 0);
CONSTANT(HT_ATTRIBUTE_INTEGER, 1);
CONSTANT(HT_MAX_ATTRIBUTES, 32);
CONSTANT(HT_ATTRIBUTE_OVERHEAD, 32);

GROWING(ht_log_entry, 40);
GROWING(ht_plugin, 88);

GROWING(ht_setting, 64);
MEMBER(ht_setting, 56, line, uint64_t);

GROWING(ht_harness, 120);
MEMBER(ht_harness, 80, opt_line, uint64_t);
MEMBER(ht_harness, 88, transcripts, ht_str);
MEMBER(ht_harness, 104, problem, ht_str);

GROWING(ht_acknowledgement, 24);
MEMBER(ht_acknowledgement, 0, size, uint32_t);
MEMBER(ht_acknowledgement, 4, signal, uint32_t);
MEMBER(ht_acknowledgement, 8, tickets, const uint64_t *);
MEMBER(ht_acknowledgement, 16, n_tickets, uint64_t);

FIXED(ht_declared_harness, 24);
MEMBER(ht_declared_harness, 0, name, ht_str);
MEMBER(ht_declared_harness, 16, flags, uint64_t);

GROWING(ht_init_args, 136);
MEMBER(ht_init_args, 112, declared, const ht_declared_harness *);
MEMBER(ht_init_args, 120, n_declared, uint64_t);
MEMBER(ht_init_args, 128, acknowledge, void (*)(uintptr_t, const ht_acknowledgement *));

GROWING(ht_reload_args, 40);
MEMBER(ht_reload_args, 24, declared, const ht_declared_harness *);
MEMBER(ht_reload_args, 32, n_declared, uint64_t);

FIXED(ht_attribute, 48);
MEMBER(ht_attribute, 0, name, ht_str);
MEMBER(ht_attribute, 16, type, uint32_t);
MEMBER(ht_attribute, 20, reserved, uint32_t);
MEMBER(ht_attribute, 24, string, ht_str);
MEMBER(ht_attribute, 40, integer, int64_t);

GROWING(ht_item, 368);
MEMBER(ht_item, 264, key, ht_str);
MEMBER(ht_item, 280, parent_key, ht_str);
MEMBER(ht_item, 296, turn_key, ht_str);
MEMBER(ht_item, 312, turn_started_at, int64_t);
MEMBER(ht_item, 320, attributes, const ht_attribute *);
MEMBER(ht_item, 328, n_attributes, uint64_t);
MEMBER(ht_item, 336, traceparent, ht_str);
MEMBER(ht_item, 352, ticket, uint64_t);
MEMBER(ht_item, 360, signals, uint64_t);

GROWING(ht_signal_stats, 672);
MEMBER(ht_signal_stats, 664, backlog, uint64_t);

GROWING(ht_stats, 56);
MEMBER(ht_stats, 48, shutdown_time_left, int64_t);
