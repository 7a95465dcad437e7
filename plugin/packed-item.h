/* An item as it waits in the intake: one run of bytes, which is quick to write. */
#pragma once

#include "harness_telemetry.h"

#include "base/str.h"

/* The ABI's strings, as the rest of the code has them. */
static inline struct str str_of(ht_str string)
{
    return (struct str){string.data, (size_t)string.len};
}

/* The item as it was offered, pointing into the packed bytes. A string that was cut is one byte
 * longer than HT_MAX_STRING, to show it. */
struct unpacked_item {
    ht_item item;
    ht_str targets[HT_MAX_TARGETS];
    ht_attribute attributes[HT_MAX_ATTRIBUTES];
    struct str session; /* bytes that are equal whenever all the session's fields are */
};

/* The room that packing needs. Zero if a pointer is NULL that must not be. */
size_t item_packed_size(const ht_item *item);
/* Returns how much of the room it has kept. `last_session` starts empty for each run of items, and
 * is handed on from one to the next. Of `signals`, only the lowest eight bits are kept. */
size_t item_pack(char *start, const ht_item *item, struct str *last_session);
/* Returns the size that it read. `unpacked` must still hold the item before, or be zeroed. */
size_t item_unpack(const char *from, struct unpacked_item *unpacked);
