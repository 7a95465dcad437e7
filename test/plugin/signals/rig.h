/* The plugin with all three signals on, and what each of them received. */
#pragma once

#include "test/support/support.h"

struct rig {
    struct collector *collector;
    struct host *host;
};

/* `settings` are more lines of [telemetry]. Nothing is sent for time alone unless they say so. */
struct rig rig_new(const char *settings);
/* The same, started. */
struct rig rig_start(const char *settings);
void rig_free(struct rig rig);

json_object *rig_lines(struct rig rig);
/* The one span of this name that has arrived. */
json_object *rig_span(struct rig rig, const char *name);
/* Waits until so many spans are exported, and checks how many then still wait. */
void rig_wait_for_spans(struct rig rig, uint64_t n_exported, uint64_t n_waiting);
/* Sends in default mode, paced as the ABI advises. */
void rig_send_paced(struct rig rig, ht_item item);

/* The first bytes of the text's SHA-256, in hex. */
const char *hash_of(struct str text, size_t n_bytes);
/* By the manual's formula, in the session of items.h. */
const char *id_of_key(const char *key);

#define ASSERT_TEXT(object, pointer, expected) \
    ck_assert_str_eq(json_text(object, pointer), expected)
#define ASSERT_ATTRIBUTE(object, key, expected) \
    ck_assert_str_eq(attribute_text(object, key), expected)
