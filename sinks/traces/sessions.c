#include "sinks/traces/sessions.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/table.h"
#include "sinks/runner/runner.h"
#include "sinks/traces/recent-ids.h"
#include "sinks/traces/timeline.h"

#define FORGET_AFTER (24 * HOUR)

enum {
    MAX_SESSIONS = 256
};

struct trace {
    struct table_entry entry;
    char id[TRACE_ID_DIGITS];
    struct session_fields *session; /* as the latest item gave it */
    int64_t last_item_at;
    struct recent_ids seen;
    struct timeline_entry *timeline; /* the kept turn, if any, then the unsent items */
    size_t length;
    size_t capacity;
    size_t n_unsent;
};

struct sessions {
    struct runner *runner;
    int64_t idle_flush;
    struct table traces; /* the least recently active first */
    int64_t next_tick_at;
    struct progress progress;
    struct unit spans[MAX_TIMELINE];
};

static void *sessions_open(struct runner *runner, const struct sink_options *options)
{
    struct sessions *sessions = calloc(1, sizeof *sessions);
    if (sessions) {
        sessions->runner = runner;
        sessions->idle_flush = options->idle_flush;
        sessions->next_tick_at = NEVER;
    }
    return sessions;
}

static void push_spans(struct sessions *sessions, size_t n_spans)
{
    sessions->progress.n_held -= n_spans;
    runner_push(sessions->runner, sessions->spans, n_spans, sessions->progress);
    sessions->progress.n_items = sessions->progress.n_lost = 0;
}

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
    size_t n_spans =
        timeline_build(trace->timeline, trace->length, trace->session->started_at, sessions->spans);
    for (size_t i = 0; i < n_spans; i++) {
        if (sessions->spans[i].record->session != trace->session)
            sessions->spans[i].session = session_fields_ref(trace->session);
    }
    /* The spans take over their own records. */
    for (size_t i = 0; i < trace->length; i++) {
        if (!trace->timeline[i].is_new_span)
            record_unref(trace->timeline[i].record);
    }
    trace->timeline[0] = (struct timeline_entry){.record = turn};
    trace->length = turn != NULL;
    trace->n_unsent = 0;
    push_spans(sessions, n_spans);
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

/* Finds or starts the record's trace, and makes it the most recently active. */
static struct trace *trace_of(struct sessions *sessions, const struct record *record)
{
    struct trace *trace = (struct trace *)sessions->traces.newest;
    if (trace && trace->session == record->session)
        return trace;

    if ((trace = table_find(&sessions->traces, record_trace_id(record)))) {
        table_touch(&sessions->traces, &trace->entry);
    } else {
        if (sessions->traces.n_entries == MAX_SESSIONS)
            forget_trace(sessions, (struct trace *)sessions->traces.oldest);
        if (!(trace = calloc(1, sizeof *trace)))
            return NULL;
        memcpy(trace->id, record->session->trace_id, sizeof trace->id);
        trace->entry.key = (struct str){trace->id, sizeof trace->id};
        if (!table_add(&sessions->traces, &trace->entry)) {
            free(trace);
            return NULL;
        }
    }
    if (trace->session != record->session) {
        session_fields_unref(trace->session);
        trace->session = session_fields_ref(record->session);
    }
    return trace;
}

static bool make_room(struct trace *trace)
{
    if (trace->length < trace->capacity)
        return true;
    size_t capacity = MIN_OF(MAX_OF(trace->capacity * 2, 8), MAX_TIMELINE);
    struct timeline_entry *timeline = realloc(trace->timeline, capacity * sizeof *timeline);
    if (timeline) {
        trace->timeline = timeline;
        trace->capacity = capacity;
    }
    return timeline;
}

static void take_record(struct sessions *sessions, struct record *record, int64_t now)
{
    struct trace *trace = trace_of(sessions, record);
    bool is_span = record_has_span(record);
    sessions->progress.n_items++;
    if (trace)
        trace->last_item_at = now;
    /* A repeated prompt would open its turn a second time. */
    bool is_repeat = trace && is_span && recent_ids_has(&trace->seen, record->id);
    if (is_repeat || !trace || !make_room(trace) ||
        (is_span && !recent_ids_add(&trace->seen, record->id))) {
        sessions->progress.n_lost += is_span && !is_repeat;
        record_unref(record);
        return;
    }

    trace->timeline[trace->length] =
        (struct timeline_entry){record, (uint16_t)trace->length, is_span};
    trace->length++;
    sessions->progress.n_held += is_span;
    if (++trace->n_unsent == MAX_UNSENT_ITEMS) {
        export_trace(sessions, trace);
        runner_flush(sessions->runner);
    }
}

static void sessions_take(void *stage, struct record *const *records, size_t n_records, int64_t now)
{
    struct sessions *sessions = stage;
    for (size_t i = 0; i < n_records; i++)
        take_record(sessions, records[i], now);
    push_spans(sessions, 0);
    int64_t due_at = clock_after(now, MIN_OF(sessions->idle_flush, FORGET_AFTER));
    sessions->next_tick_at = MIN_OF(sessions->next_tick_at, due_at);
}

static void sessions_release(void *stage, const struct str *harness)
{
    struct sessions *sessions = stage;
    bool released = false;
    TABLE_FOR_EACH (trace, trace, &sessions->traces) {
        if (trace->n_unsent && (!harness || str_equal(trace->session->harness, *harness))) {
            export_trace(sessions, trace);
            released = true;
        }
    }
    if (released)
        runner_flush(sessions->runner);
}

static int64_t sessions_tick(void *stage, int64_t now)
{
    struct sessions *sessions = stage;
    if (now < sessions->next_tick_at)
        return sessions->next_tick_at;

    int64_t next = NEVER;
    size_t n_held_before = sessions->progress.n_held;
    TABLE_FOR_EACH (trace, trace, &sessions->traces) {
        int64_t idle_at = clock_after(trace->last_item_at, sessions->idle_flush);
        int64_t forget_at = trace->last_item_at + FORGET_AFTER;
        if (now >= forget_at) {
            forget_trace(sessions, trace);
            continue;
        }
        if (now >= idle_at)
            export_trace(sessions, trace);
        next = MIN_OF(next, trace->n_unsent ? MIN_OF(idle_at, forget_at) : forget_at);
    }
    if (sessions->progress.n_held < n_held_before)
        runner_flush(sessions->runner);
    return sessions->next_tick_at = next;
}

static void sessions_close(void *stage)
{
    struct sessions *sessions = stage;
    TABLE_FOR_EACH (trace, trace, &sessions->traces)
        forget_trace(sessions, trace);
    table_free(&sessions->traces);
    free(sessions);
}

const struct stage_type stage_sessions = {
    .budget = MAX_SESSIONS * MAX_UNSENT_ITEMS,
    .open = sessions_open,
    .take = sessions_take,
    .release = sessions_release,
    .tick = sessions_tick,
    .close = sessions_close,
};
