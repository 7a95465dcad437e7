#include "sinks/traces/turns.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"

struct open_session {
    struct table_entry entry;
    struct trace_id id;
    int64_t last_item_at;
    struct table turns; /* by ID, in the order that they opened; never empty */
};

struct turn {
    struct table_entry entry;
    struct unit span; /* it ends at the latest end or time of the turn's items so far */
};

static void charge(struct turns *turns, struct turn *turn, size_t n_bytes)
{
    turns->n_bytes += n_bytes - turn->span.n_bytes;
    turns->outbox->progress.n_held_bytes += n_bytes - turn->span.n_bytes;
    turn->span.n_bytes = n_bytes;
}

static void forget_if_empty(struct turns *turns, struct open_session *session)
{
    if (session->turns.n_entries)
        return;
    table_remove(&turns->sessions, &session->entry);
    table_free(&session->turns);
    free(session);
}

/* The session may be left empty. */
static void forget_turn(struct turns *turns, struct open_session *session, struct turn *turn)
{
    charge(turns, turn, 0);
    table_remove(&session->turns, &turn->entry);
    turns->n_open--;
    free(turn);
}

static void export_turn(struct turns *turns, struct open_session *session, struct turn *turn)
{
    *outbox_add(turns->outbox, 1) = turn->span;
    forget_turn(turns, session, turn);
}

static void export_session(struct turns *turns, struct open_session *session,
                           const struct str *harness)
{
    TABLE_FOR_EACH (turn, turn, &session->turns) {
        if (!harness || str_equal(turn->span.record->session->harness, *harness))
            export_turn(turns, session, turn);
    }
    forget_if_empty(turns, session);
}

/* Finds the record's session, and makes it the most recently active. */
static struct open_session *find_session(struct turns *turns, const struct record *record,
                                         int64_t now)
{
    struct open_session *session = table_find(&turns->sessions, session_trace_id(record->session));
    if (session) {
        table_touch(&turns->sessions, &session->entry);
        session->last_item_at = now;
    }
    return session;
}

static struct open_session *start_session(struct turns *turns, const struct record *record,
                                          int64_t now)
{
    struct open_session *session = calloc(1, sizeof *session);
    if (!session)
        return NULL;
    session->id = record->session->trace_id;
    session->entry.key = (struct str){session->id.bytes, sizeof session->id};
    session->last_item_at = now;
    if (table_add(&turns->sessions, &session->entry))
        return session;
    free(session);
    return NULL;
}

static bool add_turn(struct turns *turns, struct open_session *session, struct unit span)
{
    struct turn *turn = malloc(sizeof *turn);
    if (!turn)
        return false;
    *turn = (struct turn){.entry.key = id_bytes(&span.record->id), .span = span};
    if (!table_add(&session->turns, &turn->entry)) {
        free(turn);
        return false;
    }
    turn->span.n_bytes = 0;
    charge(turns, turn, span.n_bytes);
    turns->n_open++;
    /* A host that ends no turn must not push out those of other sessions. */
    if (session->turns.n_entries > MAX_UNSENT_ITEMS)
        export_turn(turns, session, (struct turn *)session->turns.oldest);
    return true;
}

bool turns_is_open(const struct turns *turns, const struct record *turn)
{
    const struct open_session *session =
        table_find(&turns->sessions, session_trace_id(turn->session));
    return session && table_find(&session->turns, id_bytes(&turn->id));
}

void turns_open(struct turns *turns, struct record *prompt, int64_t now)
{
    assert(prompt->type == RECORD_TURN && prompt->has_key);
    struct open_session *session = find_session(turns, prompt, now);
    if (!session)
        session = start_session(turns, prompt, now);
    struct unit span = placed_span(prompt);
    if (!session || !add_turn(turns, session, span)) {
        outbox_lose_span(turns->outbox);
        record_unref(prompt);
    }
    if (session)
        forget_if_empty(turns, session);
    if (turns->n_open > MAX_OPEN_TURNS)
        turns_export_oldest(turns);
}

/* Out of memory, a turn cannot be told truly, so it is lost. */
static bool make_outcome(struct turns *turns, struct open_session *session, struct turn *turn)
{
    if (turn->span.outcome || (turn->span.outcome = calloc(1, sizeof *turn->span.outcome)))
        return true;
    outbox_lose_span(turns->outbox);
    unit_release(&turn->span);
    forget_turn(turns, session, turn);
    return false;
}

/* The latest error is the one that fails the turn. */
static bool fail_turn(struct turns *turns, struct turn *turn, struct record *error)
{
    struct record *earlier = turn->span.outcome->error;
    if (earlier && earlier->id == error->id)
        return false;
    turn->span.outcome->error = record_ref(error);
    charge(turns, turn, waiting_bytes_alone(turn->span.record) + waiting_bytes_alone(error));
    if (earlier)
        outbox_acknowledge(turns->outbox, earlier);
    record_unref(earlier);
    return true;
}

static void end_turn(struct turns *turns, struct open_session *session, struct turn *turn,
                     struct record *end)
{
    turn->span.outcome->end = record_ref(end);
    turn->span.end = MAX_OF(end->time, turn->span.record->span_start);
    charge(turns, turn, turn->span.n_bytes + waiting_bytes_alone(end));
    export_turn(turns, session, turn);
}

/* An error that lies under a call is a subagent's, and the turn may well outlive it. */
static bool fails_its_turn(const struct record *record)
{
    const struct record_extension *extension = record_extension(record);
    return record->type == RECORD_ERROR && record->has_key &&
           extension->parent_id == extension->turn_id;
}

bool turns_note(struct turns *turns, struct record *record, int64_t now)
{
    struct open_session *session = find_session(turns, record, now);
    const uint64_t *turn_id = &record_extension(record)->turn_id;
    struct turn *turn = session && *turn_id ? table_find(&session->turns, id_bytes(turn_id)) : NULL;
    if (!turn)
        return false;

    int64_t latest = MAX_OF(record->time, MAX_OF(record->span_start, record->span_end));
    turn->span.end = MAX_OF(turn->span.end, latest);
    bool is_error = fails_its_turn(record);
    if (!is_error && record->type != RECORD_TURN_END && record->type != RECORD_PROMPTLESS_TURN)
        return false;
    bool is_kept = true;
    if (make_outcome(turns, session, turn)) {
        if (is_error)
            is_kept = fail_turn(turns, turn, record);
        else
            end_turn(turns, session, turn, record);
    }
    forget_if_empty(turns, session);
    return is_kept;
}

void turns_export(struct turns *turns, const struct str *harness)
{
    TABLE_FOR_EACH (open_session, session, &turns->sessions)
        export_session(turns, session, harness);
}

void turns_export_oldest(struct turns *turns)
{
    struct open_session *session = (struct open_session *)turns->sessions.oldest;
    assert(session && session->turns.n_entries);
    export_turn(turns, session, (struct turn *)session->turns.oldest);
    forget_if_empty(turns, session);
}

int64_t turns_tick(struct turns *turns, int64_t idle_flush, int64_t not_before, int64_t now)
{
    TABLE_FOR_EACH (open_session, session, &turns->sessions) {
        int64_t idle_at = clock_after(MAX_OF(session->last_item_at, not_before), idle_flush);
        if (now < idle_at)
            return idle_at;
        export_session(turns, session, NULL);
    }
    return NEVER;
}

void turns_close(struct turns *turns)
{
    turns_export(turns, NULL);
    table_free(&turns->sessions);
    assert(turns->n_open == 0 && turns->n_bytes == 0);
}
