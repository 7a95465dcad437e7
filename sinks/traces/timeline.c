#include "sinks/traces/timeline.h"

#include <stdlib.h>

/* By seq, with a mark before the tool call whose seq it shares. Time plays no part. */
static int compare_entries(const void *first, const void *second)
{
    const struct timeline_entry *a = first, *b = second;
    if (a->record->seq != b->record->seq)
        return a->record->seq < b->record->seq ? -1 : 1;
    int by_kind = (a->record->type == RECORD_TOOL) - (b->record->type == RECORD_TOOL);
    return by_kind ? by_kind : a->arrival - b->arrival;
}

static void sort_entries(struct timeline_entry *entries, size_t n_entries)
{
    for (size_t i = 1; i < n_entries; i++) {
        if (compare_entries(&entries[i - 1], &entries[i]) > 0) {
            qsort(entries, n_entries, sizeof *entries, compare_entries);
            return;
        }
    }
}

/* The latest time up to each entry. Times may run backwards, but this never does, and it first
 * passes a given time at the first entry that does. */
struct horizon {
    int64_t latest[MAX_TIMELINE];
    size_t length;
    int64_t session_started_at;
};

/* A span with no known end lasts until the first entry of the whole timeline that is later. */
static int64_t guess_end(const struct horizon *horizon, size_t index, int64_t start)
{
    const int64_t *latest = horizon->latest;
    if (index + 1 < horizon->length && latest[index] == start && latest[index + 1] > start)
        return latest[index + 1];

    size_t low = 0, high = horizon->length;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (latest[middle] > start)
            high = middle;
        else
            low = middle + 1;
    }
    return low < horizon->length ? latest[low] : horizon->session_started_at;
}

/* A turn ends as its last child starts, but no earlier than any child is known to end. `entries`
 * starts with the turn. Returns zero if neither it nor a child gives an end. */
static int64_t turn_end(const struct timeline_entry *entries, size_t n_entries)
{
    int64_t last_start = 0, latest_end = 0;
    for (size_t i = 1; i < n_entries && entries[i].record->type != RECORD_TURN; i++) {
        const struct record *child = entries[i].record;
        if (record_has_span(child) && !child->is_placed) {
            last_start = child->span_start;
            latest_end = MAX_OF(latest_end, child->span_end);
        }
    }
    int64_t own_end = entries[0].record->span_end;
    return MAX_OF(own_end ? own_end : last_start, latest_end);
}

/* `turn` is the latest up to the record, or NULL. A parent must lie in the same trace. */
static uint64_t parent_of(const struct record *record, const struct record *turn)
{
    if (record->is_placed)
        return record_extension(record)->parent_id;
    if (!turn || turn == record)
        return 0;
    return str_equal(record_trace_id(turn), record_trace_id(record)) ? turn->id : 0;
}

size_t timeline_build(struct timeline_entry *entries, size_t n_entries, int64_t session_started_at,
                      struct unit *spans)
{
    sort_entries(entries, n_entries);
    struct horizon horizon;
    horizon.length = n_entries;
    horizon.session_started_at = session_started_at;
    int64_t latest = 0;
    for (size_t i = 0; i < n_entries; i++)
        horizon.latest[i] = latest = MAX_OF(latest, entries[i].record->span_start);

    size_t n_spans = 0;
    const struct record *turn = NULL;
    for (size_t i = 0; i < n_entries; i++) {
        struct record *record = entries[i].record;
        bool is_turn = record->type == RECORD_TURN;
        if (is_turn)
            turn = record;
        if (!entries[i].is_new_span)
            continue;
        int64_t end = is_turn ? turn_end(entries + i, n_entries - i) : record->span_end;
        if (!end)
            end = guess_end(&horizon, i, record->span_start);
        spans[n_spans++] = (struct unit){
            .record = record,
            .parent_id = parent_of(record, turn),
            .end = MAX_OF(end, record->span_start),
            .n_bytes = entries[i].n_bytes,
        };
    }
    return n_spans;
}
