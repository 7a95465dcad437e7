/* From one export of a session to its spans: their order, parents and ends. */
#pragma once

#include "sinks/sink.h"

enum {
    MAX_UNSENT_ITEMS = 2048,
    MAX_TIMELINE = MAX_UNSENT_ITEMS + 1, /* and the turn that was kept from the last export */
};

struct timeline_entry {
    struct record *record;
    uint32_t n_bytes;
    uint16_t arrival;
    bool is_new_span; /* the others can still be a parent, or end a span */
};

/* Sorts the entries, and writes a unit for each new span. The units borrow their records, and
 * have no session. Returns how many. */
size_t timeline_build(struct timeline_entry *entries, size_t n_entries, int64_t session_started_at,
                      struct unit *spans);
