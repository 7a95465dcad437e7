#include "sinks/traces/stage.h"

#include <assert.h>
#include <stdlib.h>

#include "sinks/traces/recent-ids.h"
#include "sinks/traces/sessions.h"
#include "sinks/traces/turns.h"

enum {
    MAX_WAITING_BYTES = 256 * 1024 * 1024,
    /* Sessions go early from here on, which leaves their spans room to wait for the collector. */
    EXPORT_EARLY_BYTES = MAX_WAITING_BYTES / 8 * 7,
    N_REMEMBERED_PLACED_IDS = 196608,
};

struct stage {
    int64_t idle_flush;
    int64_t next_tick_at;
    struct recent_ids placed; /* one set for all sessions, since most of them are not tracked */
    struct sessions sessions;
    struct turns turns;
    struct outbox outbox;
};

static void *stage_open(struct runner *runner, const struct sink_options *options)
{
    struct stage *stage = calloc(1, sizeof *stage);
    if (stage) {
        stage->idle_flush = MIN_OF(options->idle_flush, FORGET_AFTER);
        stage->next_tick_at = NEVER;
        stage->placed.capacity = N_REMEMBERED_PLACED_IDS;
        stage->sessions.outbox = stage->turns.outbox = &stage->outbox;
        stage->outbox.runner = runner;
    }
    return stage;
}

/* Takes over a placed record that has no span, or repeats one. */
static void take_spanless(struct stage *stage, struct record *record, int64_t now)
{
    outbox_count_item(&stage->outbox, false);
    bool shapes_a_turn = record->type != RECORD_TURN && turns_note(&stage->turns, record, now);
    if (!shapes_a_turn)
        outbox_acknowledge(&stage->outbox, record);
    if (!record_has_span(record))
        sessions_note(&stage->sessions, record, now);
    record_unref(record);
}

/* Takes over a placed record whose span is new. */
static void take_span(struct stage *stage, struct record *record, int64_t now)
{
    outbox_count_item(&stage->outbox, true);
    if (!recent_ids_add(&stage->placed, record->id)) {
        outbox_lose_span(&stage->outbox);
        record_unref(record);
    } else if (record->type == RECORD_TURN) {
        sessions_note(&stage->sessions, record, now);
        turns_open(&stage->turns, record, now);
    } else if (record->span_end) {
        turns_note(&stage->turns, record, now);
        sessions_note(&stage->sessions, record, now);
        *outbox_add(&stage->outbox, 1) = placed_span(record);
    } else {
        turns_note(&stage->turns, record, now);
        sessions_take_unended(&stage->sessions, record, now);
    }
}

/* A turn can stay open for longer than its ID is remembered. */
static bool is_repeat(const struct stage *stage, const struct record *record)
{
    return recent_ids_has(&stage->placed, record->id) ||
           (record_is_turn(record) && turns_is_open(&stage->turns, record));
}

static void take_record(struct stage *stage, struct record *record, int64_t now)
{
    if (!record->is_placed) {
        turns_note(&stage->turns, record, now);
        sessions_take_unplaced(&stage->sessions, record, now);
    } else if (record_has_span(record) && !is_repeat(stage, record)) {
        take_span(stage, record, now);
    } else {
        take_spanless(stage, record, now);
    }
}

static void keep_within_budget(struct stage *stage)
{
    const size_t *n_bytes = &stage->outbox.progress.n_held_bytes;
    assert(*n_bytes == stage->sessions.n_bytes + stage->turns.n_bytes);
    while (*n_bytes > EXPORT_EARLY_BYTES) {
        if (stage->sessions.n_bytes > stage->turns.n_bytes)
            sessions_export_oldest(&stage->sessions);
        else
            turns_export_oldest(&stage->turns);
    }
}

static void stage_take(void *self, struct record *const *records, size_t n_records, int64_t now)
{
    struct stage *stage = self;
    for (size_t i = 0; i < n_records; i++) {
        if (records[i]->is_placed)
            recent_ids_prefetch(&stage->placed, records[i]->id);
        else
            sessions_prefetch(&stage->sessions, records[i]);
    }
    for (size_t i = 0; i < n_records; i++)
        take_record(stage, records[i], now);
    keep_within_budget(stage);
    outbox_send(&stage->outbox);
    stage->next_tick_at = MIN_OF(stage->next_tick_at, clock_after(now, stage->idle_flush));
}

/* Spans that have waited already do not wait for a full batch as well. */
static void send_released(struct stage *stage, size_t n_held_before)
{
    outbox_send(&stage->outbox);
    if (stage->outbox.progress.n_held < n_held_before)
        runner_flush(stage->outbox.runner);
}

static void stage_release(void *self, const struct str *harness)
{
    struct stage *stage = self;
    size_t n_held = stage->outbox.progress.n_held;
    sessions_export(&stage->sessions, harness);
    turns_export(&stage->turns, harness);
    send_released(stage, n_held);
}

static int64_t stage_tick(void *self, int64_t now)
{
    struct stage *stage = self;
    if (now < stage->next_tick_at)
        return stage->next_tick_at;
    size_t n_held = stage->outbox.progress.n_held;
    int64_t not_before = runner_last_full_at(stage->outbox.runner);
    int64_t for_sessions = sessions_tick(&stage->sessions, stage->idle_flush, not_before, now);
    int64_t for_turns = turns_tick(&stage->turns, stage->idle_flush, not_before, now);
    send_released(stage, n_held);
    return stage->next_tick_at = MIN_OF(for_sessions, for_turns);
}

static void stage_close(void *self)
{
    struct stage *stage = self;
    sessions_close(&stage->sessions);
    turns_close(&stage->turns);
    outbox_send(&stage->outbox);
    assert(stage->outbox.progress.n_held == 0);
    recent_ids_free(&stage->placed);
    free(stage);
}

const struct stage_type stage_spans = {
    .max_units = MAX_SESSIONS * MAX_UNSENT_ITEMS,
    .max_bytes = MAX_WAITING_BYTES,
    .open = stage_open,
    .take = stage_take,
    .release = stage_release,
    .tick = stage_tick,
    .close = stage_close,
};
