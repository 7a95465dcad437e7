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
ht_item exit_item(const char *harness);
ht_item flush_item(void);
