/* Valid items of one session of the harness "worker", to be changed as a test needs. Their
 * strings are borrowed, and they allocate nothing. */
#pragma once

#include "base/clock.h"
#include "harness_telemetry.h"

/* 2026-01-01T00:00:00Z. An item's time is `seq` seconds later, and it has no timestamp text. */
#define ITEM_EPOCH (1767225600 * SECOND)

ht_str ht_text(const char *terminated);

ht_item tool_item(int64_t seq, const char *summary);
ht_item mark_item(int64_t seq, const char *type, const char *note);
/* The item with a key, in a turn. Either may be NULL. */
ht_item keyed(ht_item item, const char *key, const char *turn_key);
/* The item with an end, so long after its time. */
ht_item lasting(ht_item item, int64_t duration);
ht_attribute text_attribute(const char *name, const char *text);
ht_attribute integer_attribute(const char *name, int64_t integer);
/* The attributes last as long as the enclosing block. */
#define WITH_ATTRIBUTES(item, ...)                       \
    with_attributes(item, (ht_attribute[]){__VA_ARGS__}, \
                    sizeof((ht_attribute[]){__VA_ARGS__}) / sizeof(ht_attribute))
ht_item with_attributes(ht_item item, const ht_attribute *attributes, uint64_t n_attributes);

ht_item stopping_item(void);
ht_item exit_item(const char *harness);
ht_item flush_item(void);
