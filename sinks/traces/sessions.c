#include "sinks/traces/sessions.h"

#include <assert.h>
#include <stdlib.h>

#include "sinks/traces/recent-ids.h"

enum {
    N_REMEMBERED_IDS = 6144
};

struct trace {
    struct table_entry entry;
    struct trace_id id;
    struct session_fields *session; /* as the latest item gave it */
    int64_t last_item_at;
    struct recent_ids seen;
    struct timeline_entry *timeline; /* the kept turn, if any, then the unsent items */
    size_t length;
    size_t capacity;
    size_t n_unsent;
    size_t n_spans; /* among the unsent items */
    size_t n_bytes; /* of the unsent items */
};

/* The turn that came last. It stays as the parent of what follows an export. */
static struct record *latest_turn(const struct trace *trace)
{
    for (size_t i = trace->length; i-- > 0;) {
        if (trace->timeline[i].record->type == RECORD_TURN)
            return record_ref(trace->timeline[i].record);
    }
    return NULL;
}

static void export_trace(struct sessions *sessions, struct trace *trace)
{
    if (!trace->n_unsent)
        return;
    struct record *turn = latest_turn(trace);
    struct unit *spans = outbox_add(sessions->outbox, trace->n_spans);
    size_t n_spans =
        timeline_build(trace->timeline, trace->length, trace->session->started_at, spans);
    assert(n_spans == trace->n_spans);
    for (size_t i = 0; i < n_spans; i++) {
        if (!spans[i].record->is_placed && spans[i].record->session != trace->session)
            spans[i].session = session_fields_ref(trace->session);
    }
    /* The spans take over their own records. */
    for (size_t i = 0; i < trace->length; i++) {
        if (!trace->timeline[i].is_new_span)
            record_unref(trace->timeline[i].record);
    }
    trace->timeline[0] = (struct timeline_entry){.record = turn};
    trace->length = turn != NULL;
    sessions->n_bytes -= trace->n_bytes;
    sessions->outbox->progress.n_held_bytes -= trace->n_bytes;
    trace->n_unsent = trace->n_spans = trace->n_bytes = 0;
}

static void forget_trace(struct sessions *sessions, struct trace *trace)
{
    export_trace(sessions, trace);
    table_remove(&sessions->traces, &trace->entry);
    if (trace->length)
        record_unref(trace->timeline[0].record);
    free(trace->timeline);
    recent_ids_free(&trace->seen);
    session_fields_unref(trace->session);
    free(trace);
}

/* Finds the record's trace, and makes it the most recently active. */
static struct trace *find_trace(struct sessions *sessions, const struct record *record, int64_t now)
{
    struct trace *trace = (struct trace *)sessions->traces.newest;
    if (!trace || trace->session != record->session) {
        if (!(trace = table_find(&sessions->traces, session_trace_id(record->session))))
            return NULL;
        table_touch(&sessions->traces, &trace->entry);
    }
    trace->last_item_at = now;
    return trace;
}

/* NULL when out of memory. */
static struct trace *find_or_start_trace(struct sessions *sessions, const struct record *record,
                                         int64_t now)
{
    struct trace *trace = find_trace(sessions, record, now);
    if (trace)
        return trace;
    if (sessions->traces.n_entries == MAX_SESSIONS)
        forget_trace(sessions, (struct trace *)sessions->traces.oldest);
    if (!(trace = calloc(1, sizeof *trace)))
        return NULL;
    trace->id = record->session->trace_id;
    trace->entry.key = (struct str){trace->id.bytes, sizeof trace->id};
    trace->last_item_at = now;
    trace->seen.capacity = N_REMEMBERED_IDS;
    if (table_add(&sessions->traces, &trace->entry))
        return trace;
    free(trace);
    return NULL;
}

static void adopt_session(struct trace *trace, const struct record *record)
{
    if (trace->session == record->session)
        return;
    session_fields_unref(trace->session);
    trace->session = session_fields_ref(record->session);
}

static bool make_room(struct trace *trace)
{
    if (trace->length < trace->capacity)
        return true;
    assert(trace->length < MAX_TIMELINE);
    size_t capacity = MIN_OF(MAX_OF(trace->capacity * 2, 8), MAX_TIMELINE);
    struct timeline_entry *timeline = realloc(trace->timeline, capacity * sizeof *timeline);
    if (timeline) {
        trace->timeline = timeline;
        trace->capacity = capacity;
    }
    return timeline;
}

/* Takes over the record. Without a trace, or out of memory, it is lost. */
static void append(struct sessions *sessions, struct trace *trace, struct record *record,
                   bool is_new_span)
{
    if (!trace || !make_room(trace)) {
        if (is_new_span)
            outbox_lose_span(sessions->outbox);
        record_unref(record);
        return;
    }
    /* A run of items that share their session's fields pays for them once. */
    bool starts_run =
        !trace->n_unsent || trace->timeline[trace->length - 1].record->session != record->session;
    size_t n_bytes = starts_run ? waiting_bytes_alone(record) : waiting_bytes(record);
    adopt_session(trace, record);
    trace->timeline[trace->length] =
        (struct timeline_entry){record, (uint32_t)n_bytes, (uint16_t)trace->length, is_new_span};
    trace->length++;
    trace->n_spans += is_new_span;
    trace->n_bytes += n_bytes;
    sessions->n_bytes += n_bytes;
    sessions->outbox->progress.n_held_bytes += n_bytes;
    if (++trace->n_unsent == MAX_UNSENT_ITEMS) {
        export_trace(sessions, trace);
        outbox_send(sessions->outbox);
        runner_flush(sessions->outbox->runner);
    }
}

void sessions_prefetch(const struct sessions *sessions, const struct record *record)
{
    const struct trace *latest = (const struct trace *)sessions->traces.newest;
    if (latest && latest->session == record->session)
        recent_ids_prefetch(&latest->seen, record->id);
}

void sessions_take_unplaced(struct sessions *sessions, struct record *record, int64_t now)
{
    struct trace *trace = find_or_start_trace(sessions, record, now);
    bool has_span = record_has_span(record);
    /* A repeated prompt would open its turn a second time. */
    bool is_repeat = trace && has_span && recent_ids_has(&trace->seen, record->id);
    outbox_count_item(sessions->outbox, has_span && !is_repeat);
    if (!has_span || is_repeat)
        outbox_acknowledge(sessions->outbox, record);
    if (is_repeat) {
        adopt_session(trace, record);
        record_unref(record);
        return;
    }
    if (trace && has_span && !(make_room(trace) && recent_ids_add(&trace->seen, record->id)))
        trace = NULL;
    append(sessions, trace, record, has_span);
}

void sessions_take_unended(struct sessions *sessions, struct record *record, int64_t now)
{
    append(sessions, find_or_start_trace(sessions, record, now), record, true);
}

void sessions_note(struct sessions *sessions, struct record *record, int64_t now)
{
    bool is_turn = record->type == RECORD_TURN;
    struct trace *trace = (is_turn ? find_or_start_trace : find_trace)(sessions, record, now);
    if (!trace || !(is_turn || trace->n_spans))
        return;
    append(sessions, trace, record_ref(record), false);
    if (!trace->n_spans)
        export_trace(sessions, trace);
}

void sessions_export(struct sessions *sessions, const struct str *harness)
{
    TABLE_FOR_EACH (trace, trace, &sessions->traces) {
        if (trace->n_unsent && (!harness || str_equal(trace->session->harness, *harness)))
            export_trace(sessions, trace);
    }
}

void sessions_export_oldest(struct sessions *sessions)
{
    TABLE_FOR_EACH (trace, trace, &sessions->traces) {
        if (trace->n_unsent) {
            export_trace(sessions, trace);
            return;
        }
    }
    assert(sessions->n_bytes == 0);
}

int64_t sessions_tick(struct sessions *sessions, int64_t idle_flush, int64_t not_before,
                      int64_t now)
{
    int64_t next = NEVER;
    TABLE_FOR_EACH (trace, trace, &sessions->traces) {
        int64_t idle_since = MAX_OF(trace->last_item_at, not_before);
        int64_t idle_at = clock_after(idle_since, idle_flush);
        int64_t forget_at = idle_since + FORGET_AFTER;
        if (now >= forget_at) {
            forget_trace(sessions, trace);
            continue;
        }
        if (now >= idle_at)
            export_trace(sessions, trace);
        next = MIN_OF(next, trace->n_unsent ? MIN_OF(idle_at, forget_at) : forget_at);
    }
    return next;
}

void sessions_close(struct sessions *sessions)
{
    TABLE_FOR_EACH (trace, trace, &sessions->traces)
        forget_trace(sessions, trace);
    table_free(&sessions->traces);
    assert(sessions->n_bytes == 0);
}
