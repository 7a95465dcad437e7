/* A rollout's turns, prompts and calls of the model. */
#include "prompt.h"
#include "rollout.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"

static void emit_response(struct rollout *rollout, struct json usage, struct str model);

/* ---- Prompts --------------------------------------------------------------------------------- */

static void drop_prompt(struct rollout *rollout)
{
    rollout->session.reader->n_held -= rollout->turns.holds_prompt;
    rollout->turns.holds_prompt = false;
}

static void release_prompt(struct rollout *rollout)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    if (!turns->holds_prompt)
        return;
    drop_prompt(rollout);

    /* A turn's first prompt is written a while after the turn starts, so it takes that time. */
    int64_t time = session->time;
    bool is_first = turns->is_running && !session->turn.is_open;
    bool is_in_mid_turn = turns->is_running && session->turn.is_open && session->turn.has_prompt;
    session->time = is_first ? turns->started_at : turns->prompt_at;
    struct str key = time_key_next(&turns->prompt_key, session, turns->prompt_at);
    struct str text = turns->prompt.failed ? STR("") : buf_str(&turns->prompt);
    (is_in_mid_turn ? turn_interject : turn_begin)(session, key, text);
    session->time = time;
    if (turns->prompt.capacity > 4096)
        buf_free(&turns->prompt);
}

static void end_turn(struct rollout *rollout, struct turn_end end)
{
    struct turns *turns = &rollout->turns;
    calls_end_turn(rollout);
    turn_end(&rollout->session, end);
    turns->is_running = turns->has_error = turns->is_compacted = false;
    turns->last_word_at = 0;
    turns->response = (struct response){0};
}

void turns_settle(struct rollout *rollout)
{
    release_prompt(rollout);
    if (!rollout->turns.is_running)
        end_turn(rollout, (struct turn_end){.time = rollout->turns.last_word_at});
}

void turns_read_prompt(struct rollout *rollout, struct json content, bool is_confirmed)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    turns->asked_at = session->time;
    turns->has_prompt_events |= is_confirmed;
    if (session->is_subagent ||
        (!is_confirmed && (turns->has_prompt_events || session->version.len)))
        return;

    struct buf *typed = &session->reader->workspace->scratch;
    codex_put_typed(typed, content);
    if (!is_confirmed && !typed->len)
        return;
    if (is_confirmed && !turns->is_prompt_confirmed)
        drop_prompt(rollout);
    turns_settle(rollout);

    JSON_FOR_EACH (block, content)
        prompt_attach(session, json_get_str(block, "path"));
    /* Codex writes a review's instructions itself. */
    bool is_typed = !turns->is_review && !rollout->is_anonymous && !typed->failed;
    buf_set(&turns->prompt, is_typed ? buf_str(typed) : STR(""));
    turns->is_review = false;
    turns->prompt_at = session->time;
    turns->is_prompt_confirmed = is_confirmed;
    turns->holds_prompt = true;
    session->reader->n_held++;
    if (is_confirmed && turns->is_running && turns->has_context)
        release_prompt(rollout);
}

/* ---- Turns ----------------------------------------------------------------------------------- */

/* A turn with no prompt, such as one towards a goal, opens once something happens in it. */
static void note_work(struct rollout *rollout)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    release_prompt(rollout);
    if (!turns->is_running || session->turn.is_open || session->is_subagent)
        return;
    struct str key = time_key_next(&turns->turn_key, session, turns->started_at);
    turn_begin_unprompted_at(session, key, turns->started_at);
}

void turns_start(struct rollout *rollout)
{
    struct turns *turns = &rollout->turns;
    release_prompt(rollout);
    end_turn(rollout, (struct turn_end){.time = turns->last_word_at});
    turns->is_running = true;
    turns->has_context = false;
    turns->started_at = turns->asked_at = rollout->session.time;
}

/* Early versions write the context before each call of the model. */
void turns_note_context(struct rollout *rollout)
{
    struct turns *turns = &rollout->turns;
    turns->has_context = true;
    turns->asked_at = rollout->session.time;
    turns->response = (struct response){0};
    turns->is_counted = false;
    if (turns->is_prompt_confirmed)
        release_prompt(rollout);
}

void turns_fail(struct rollout *rollout, struct json error)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    note_work(rollout);
    mark_error(session, time_key_next(&turns->error_key, session, session->time),
               codex_error_of(error));
    turns->has_error = true;
}

static struct turn_end end_of(const struct session *session, struct json event)
{
    return (struct turn_end){.time = session->time,
                             .duration = duration_from_ms(json_get_int(event, "duration_ms"))};
}

void turns_complete(struct rollout *rollout, struct json event)
{
    release_prompt(rollout);
    if (json_is_set(json_get(event, "error")) && !rollout->turns.has_error)
        turns_fail(rollout, json_get(event, "error"));
    end_turn(rollout, end_of(&rollout->session, event));
    rollout->turns.is_review = false;
}

/* A turn is also aborted when another replaces it. */
void turns_abort(struct rollout *rollout, struct json event)
{
    struct session *session = &rollout->session;
    const struct turns *turns = &rollout->turns;
    struct str reason = json_get_str(event, "reason");
    /* A `token_count` waits for the response's tools, so this response will never get one. */
    if (turns->is_running && turns->response.ended_at && !turns->has_usage_records)
        emit_response(rollout, (struct json){0}, STR(""));
    if (!reason.len || str_equal(reason, STR("interrupted"))) {
        note_work(rollout);
        mark_interrupt(session, time_key_next(&rollout->turns.mark_key, session, session->time));
    }
    release_prompt(rollout);
    end_turn(rollout, end_of(session, event));
    rollout->turns.is_review = false;
}

/* In most versions, an event follows the record of a compaction. */
void turns_note_compaction(struct rollout *rollout, bool is_announcement)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    if (is_announcement && turns->is_compacted)
        return;
    note_work(rollout);
    mark_compaction(session, time_key_next(&turns->mark_key, session, session->time));
    turns->is_compacted = true;
}

/* Without events, a turn is over when the model has spoken, and asked for nothing. */
void turns_pause(struct rollout *rollout)
{
    const struct turns *turns = &rollout->turns;
    if (!turns->is_running && turns->last_word_at && turns->is_counted)
        turns_settle(rollout);
}

void turns_finish(struct rollout *rollout)
{
    release_prompt(rollout);
    if (rollout->turns.last_word_at)
        turns_settle(rollout);
}

/* ---- Calls of the model ---------------------------------------------------------------------- */

void turns_note_answer(struct rollout *rollout, enum answer answer)
{
    struct turns *turns = &rollout->turns;
    int64_t time = rollout->session.time;
    note_work(rollout);
    if (!turns->response.ended_at)
        turns->response.started_at = turns->asked_at;
    turns->response.ended_at = time;
    turns->last_word_at = answer == ANSWER_TEXT ? time : 0;
    turns->is_compacted = false;
}

void turns_note_output(struct rollout *rollout)
{
    rollout->turns.asked_at = rollout->session.time;
    rollout->turns.last_word_at = 0;
    rollout->turns.is_counted = false;
}

static void emit_response(struct rollout *rollout, struct json usage, struct str model)
{
    struct session *session = &rollout->session;
    struct turns *turns = &rollout->turns;
    note_work(rollout);
    struct response response = turns->response;
    if (!response.ended_at)
        response = (struct response){.started_at = turns->asked_at, .ended_at = session->time};
    response.usage = codex_usage_of(usage);

    struct item item =
        response_item(session, time_key_next(&turns->response_key, session, session->time));
    if (model.len)
        item.abi.model = ht_str_of(model);
    response_emit(session, &item, &response);
    turns->response = (struct response){0};
    turns->asked_at = MAX_OF(turns->asked_at, response.ended_at);
    turns->is_counted = true;
}

/* It is written as the response ends. */
void turns_read_usage_record(struct rollout *rollout, struct json record)
{
    struct turns *turns = &rollout->turns;
    turns->has_usage_records = true;
    if (turns->response.ended_at)
        turns->response.ended_at = rollout->session.time;
    emit_response(rollout, json_get(record, "usage"), json_get_str(record, "model"));
}

static int64_t sum_of(struct json usage)
{
    return token_count(usage, "input_tokens") + token_count(usage, "output_tokens");
}

/* The event is repeated with each change of the rate limits, so only a new total means a call. It
 * may come after the tools have run, so it does not date the response. */
void turns_read_token_count(struct rollout *rollout, struct json event)
{
    struct turns *turns = &rollout->turns;
    if (turns->has_usage_records)
        return;
    struct json info = json_get(event, "info");
    struct json last = json_exists(info) ? json_get(info, "last_token_usage") : event;
    int64_t total = sum_of(json_get(info, "total_token_usage"));
    bool is_repeat = total && total == turns->total_tokens;
    turns->total_tokens = total ? total : turns->total_tokens;
    if (!is_repeat && sum_of(last) && !rollout->session.is_copy)
        emit_response(rollout, last, STR(""));
}
