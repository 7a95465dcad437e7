/* Gathers spans and tickets for the runner, and keeps count of the spans that still wait. */
#pragma once

#include "sinks/runner/runner.h"
#include "sinks/traces/timeline.h"

/* Zero it, and set the runner. */
struct outbox {
    struct runner *runner;
    struct progress progress;
    size_t n_spans;
    struct unit spans[MAX_TIMELINE];
    uint64_t tickets[128];
};

/* What a record costs while it waits, with the allocator's header and its place in a list. */
static inline size_t waiting_bytes(const struct record *record)
{
    return record_size(record) + 64;
}

/* The same with its session's fields, for a record that may be the only one to hold them. */
static inline size_t waiting_bytes_alone(const struct record *record)
{
    return waiting_bytes(record) + record->session->size;
}

/* The span of a placed record, which it takes over. */
static inline struct unit placed_span(struct record *record)
{
    return (struct unit){
        .record = record,
        .parent_id = record_extension(record)->parent_id,
        .end = MAX_OF(record->span_start, record->span_end),
        .n_bytes = waiting_bytes_alone(record),
    };
}

/* Counts an item as it arrives. Its span, if it has a new one, is held until one of the next two
 * calls says otherwise. */
void outbox_count_item(struct outbox *outbox, bool has_span);
/* Returns the place of so many spans, which the caller must fill before the next call. */
struct unit *outbox_add(struct outbox *outbox, size_t n_spans);
void outbox_lose_span(struct outbox *outbox);
/* For an item that no span depends on. */
void outbox_acknowledge(struct outbox *outbox, const struct record *record);

/* Gives the runner all that has gathered. */
void outbox_send(struct outbox *outbox);
