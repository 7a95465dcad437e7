/* Reads a rollout's header, and hands each other record to the part that knows it. */
#include "rollout.h"

#include <inttypes.h>
#include <stdio.h>

#include "home.h"
#include "output.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"
#include "base/path.h"

struct str time_key_next(struct time_key *key, const struct session *session, int64_t time)
{
    /* The time of reading would give another key in each reading. */
    time = session->is_dated ? time : 0;
    key->n_repeats = key->text[0] && time == key->time ? key->n_repeats + 1 : 0;
    key->time = time;
    snprintf(key->text, sizeof key->text, "%" PRId64 ".%u", time / MILLISECOND, key->n_repeats);
    return str_from(key->text);
}

/* ---- The session ----------------------------------------------------------------------------- */

static void open_rollout(void *state, struct reader *reader)
{
    struct rollout *rollout = state;
    *rollout = (struct rollout){0};
    session_init(&rollout->session, reader, CODEX);
}

static void close_rollout(void *state)
{
    struct rollout *rollout = state;
    calls_clear(rollout);
    rollout->session.reader->n_held -= rollout->turns.holds_prompt;
    session_clear(&rollout->session);
    buf_free(&rollout->turns.prompt);
    buf_free(&rollout->thread_id);
    buf_free(&rollout->first_folder);
    for (size_t i = 0; i < ARRAY_LEN(rollout->git); i++)
        buf_free(&rollout->git[i]);
}

static void pause_rollout(void *state)
{
    turns_pause(state);
}

static void finish_rollout(void *state)
{
    struct rollout *rollout = state;
    turns_finish(rollout);
    session_finish(&rollout->session);
}

static void start_over(struct rollout *rollout)
{
    struct reader *reader = rollout->session.reader;
    finish_rollout(rollout);
    close_rollout(rollout);
    open_rollout(rollout, reader);
}

/* The header tells of the repository of its own folder only. */
static void move(struct rollout *rollout, struct str folder)
{
    struct session *session = &rollout->session;
    session_move(session, folder);
    if (rollout->is_away != path_is_under(folder, buf_str(&rollout->first_folder), NULL))
        return;
    rollout->is_away = !rollout->is_away;
    struct buf *const shown[] = {&session->branch, &session->revision, &session->repository};
    for (size_t i = 0; i < ARRAY_LEN(shown); i++) {
        struct buf hidden = rollout->git[i];
        rollout->git[i] = *shown[i];
        *shown[i] = hidden;
    }
}

/* A subagent has not been where its parent has, which the title may tell of. Nor has a fork, which
 * takes its parent's title. */
static void set_title(struct rollout *rollout, struct title title)
{
    if (!title.text.len || rollout->session.is_subagent)
        return;
    buf_set(&rollout->session.title, title.text);
    rollout->session.titled_at = rollout->is_fork ? INT64_MAX : title.given_at;
}

static void update_title(struct rollout *rollout)
{
    if (!rollout->session.is_subagent)
        set_title(rollout, home_find_title(rollout->session.reader, buf_str(&rollout->thread_id)));
}

static void read_git(struct session *session, struct json git)
{
    buf_set(&session->branch, json_get_str(git, "branch"));
    buf_set(&session->revision, json_get_str(git, "commit_hash"));
    session_set_repository(session, json_get_str(git, "repository_url"));
}

static void begin_thread(struct rollout *rollout, struct json header, int64_t time)
{
    struct session *session = &rollout->session;
    struct str folder = json_get_str(header, "cwd");
    /* Right after a lost header, this may be the copy of its parent's. */
    bool is_anonymous = rollout->is_anonymous && !session->is_dated;
    start_over(rollout);
    rollout->is_anonymous = is_anonymous;
    buf_set(&rollout->thread_id, json_get_str(header, "id"));
    buf_set(&session->id, buf_str(&rollout->thread_id));
    session_set_time(session, time_from_text(json_get_str(header, "timestamp")));
    session_set_time(session, time);
    buf_set(&session->version, json_get_str(header, "cli_version"));
    session_set_provider(session, json_get_str(header, "model_provider"));
    read_git(session, json_get(header, "git"));
    rollout->is_paginated = json_has(header, "history_mode", "paginated");
    rollout->is_fork = json_get_str(header, "forked_from_id").len;
    buf_set(&rollout->first_folder, folder);
    if (folder.len)
        session_move(session, folder);
    if (is_anonymous)
        session_answer_for(session, STR(""));

    if (history_begin(rollout, header)) {
        update_title(rollout);
        return;
    }
    start_over(rollout);
    session->reader->waits = true;
}

/* A thread's own header is written again when its metadata changes, wherever it then works. */
static void read_header(struct rollout *rollout, struct json header, int64_t time)
{
    struct session *session = &rollout->session;
    struct str folder = json_get_str(header, "cwd");
    if (!rollout->thread_id.len) {
        begin_thread(rollout, header, time);
    } else if (!str_equal(json_get_str(header, "id"), buf_str(&rollout->thread_id))) {
        if (!history_takes_header(rollout, header, time))
            begin_thread(rollout, header, time);
    } else if (!str_equal(folder, buf_str(&rollout->first_folder))) {
        move(rollout, folder);
    } else if (!rollout->is_away && json_is_set(json_get(header, "git"))) {
        read_git(session, json_get(header, "git"));
    }
}

static void read_context(struct rollout *rollout, struct json context)
{
    if (json_get_str(context, "cwd").len)
        move(rollout, json_get_str(context, "cwd"));
    if (json_get_str(context, "model").len)
        buf_set(&rollout->session.model, json_get_str(context, "model"));
    turns_note_context(rollout);
}

/* Early versions name a new folder only here, or only here before the prompt. */
static void read_environment(struct rollout *rollout, struct str text)
{
    struct str folder = str_between(text, STR("<cwd>"), STR("</cwd>"));
    if (!folder.len)
        folder = str_between(text, STR("Current working directory: "), STR("\n"));
    if (!folder.len || str_equal(folder, buf_str(&rollout->session.folder)) ||
        (rollout->turns.is_running && rollout->turns.has_context))
        return;
    turns_settle(rollout);
    if (!rollout->first_folder.len)
        buf_set(&rollout->first_folder, folder);
    move(rollout, folder);
}

/* ---- Records --------------------------------------------------------------------------------- */

static void read_user_message(struct rollout *rollout, struct json content)
{
    bool is_codexs = false;
    JSON_FOR_EACH (block, content) {
        struct str text = json_get_str(block, "text");
        if (str_starts_with(text, STR("<environment_context>"))) {
            read_environment(rollout, text);
        } else if (str_starts_with(text, STR("<user_shell_command>"))) {
            calls_read_user_command(rollout, text);
            is_codexs = true;
        }
    }
    if (!is_codexs)
        turns_read_prompt(rollout, content, false);
}

static void read_response_item(struct rollout *rollout, struct json item)
{
    struct str type = json_get_str(item, "type");
    if (str_ends_with(type, STR("_call"))) {
        turns_note_answer(rollout, ANSWER_CALL);
        calls_read_call(rollout, item, type);
    } else if (str_ends_with(type, STR("_output"))) {
        turns_note_output(rollout);
        calls_read_output(rollout, item);
    } else if (str_equal(type, STR("reasoning"))) {
        turns_note_answer(rollout, ANSWER_THOUGHT);
    } else if (str_equal(type, STR("message")) && json_has(item, "role", "assistant")) {
        turns_note_answer(rollout, ANSWER_TEXT);
    } else if (str_equal(type, STR("message")) && json_has(item, "role", "user")) {
        read_user_message(rollout, json_get(item, "content"));
    }
}

/* `item` is a completed item, or the legacy event that stands for it. */
static void read_item(struct rollout *rollout, struct json event, struct json item, struct str type)
{
    if (str_is_one_of(type, "UserMessage user_message")) {
        if (str_is_one_of(json_get_str(item, "kind"), "user_instructions environment_context"))
            return;
        update_title(rollout);
        struct json message = json_get(item, "message");
        turns_read_prompt(rollout, json_exists(message) ? message : json_get(item, "content"),
                          true);
        JSON_FOR_EACH (image, json_get(item, "local_images"))
            prompt_attach(&rollout->session, json_str(image));
    } else if (str_is_one_of(type, "ContextCompaction context_compacted")) {
        turns_note_compaction(rollout, true);
    } else if (str_is_one_of(type, "EnteredReviewMode entered_review_mode")) {
        rollout->turns.is_review = true;
    } else if (str_is_one_of(type, "ExitedReviewMode exited_review_mode")) {
        rollout->turns.is_review = false;
    } else if (json_has(item, "source", "user_shell")) {
        /* Its turn has no context. The message that follows is the call. */
        struct buf *text = &rollout->session.reader->workspace->scratch;
        move(rollout, path_of_uri(text, json_get_str(item, "cwd")));
    } else {
        calls_read_end(rollout, event, item, type);
    }
}

static void read_event(struct rollout *rollout, struct json event)
{
    struct str type = json_get_str(event, "type");
    /* These are many, and only repeat what the model wrote. */
    if (str_starts_with(type, STR("agent_")))
        return;
    if (str_equal(type, STR("token_count"))) {
        turns_read_token_count(rollout, event);
    } else if (str_equal(type, STR("item_completed"))) {
        /* An item that the migration made has no start, and commands then have no items. */
        rollout->tools.records_commands |=
            rollout->is_paginated && json_is_set(json_get(event, "started_at_ms"));
        struct json item = json_get(event, "item");
        read_item(rollout, event, item, json_get_str(item, "type"));
    } else if (str_is_one_of(type, "task_started turn_started")) {
        if (!history_is_made_up(json_get_str(event, "turn_id")))
            turns_start(rollout);
    } else if (str_is_one_of(type, "task_complete turn_complete")) {
        update_title(rollout);
        if (!history_is_made_up(json_get_str(event, "turn_id")))
            turns_complete(rollout, event);
    } else if (str_equal(type, STR("turn_aborted"))) {
        turns_abort(rollout, event);
    } else if (str_equal(type, STR("error"))) {
        turns_fail(rollout, event);
    } else if (str_equal(type, STR("thread_name_updated"))) {
        set_title(rollout, (struct title){.text = json_get_str(event, "thread_name")});
    } else if (str_equal(type, STR("thread_settings_applied"))) {
        /* In mid-turn, the settings are those of the next turn. */
        struct str folder = json_get_str(json_get(event, "thread_settings"), "cwd");
        if (folder.len && !rollout->turns.is_running)
            move(rollout, folder);
    } else {
        read_item(rollout, event, event, type);
    }
}

/* The earliest versions wrote bare payloads, under a header with no type. */
static bool is_header(struct json record, struct str type)
{
    return type.len
               ? str_equal(type, STR("session_meta"))
               : json_get_str(record, "id").len && json_exists(json_get(record, "instructions"));
}

static bool recognises(struct json record)
{
    struct str type = json_get_str(record, "type");
    return is_header(record, type) || json_has(record, "record_type", "state") ||
           (str_is_one_of(type, "response_item event_msg turn_context") &&
            json_is_object(json_get(record, "payload")));
}

static void read_record(void *state, struct json record)
{
    struct rollout *rollout = state;
    struct str type = json_get_str(record, "type");
    struct json payload = json_get(record, "payload");
    bool is_bare = !json_exists(payload);
    int64_t time = time_from_text(json_get_str(record, "timestamp"));
    if (is_header(record, type)) {
        read_header(rollout, is_bare ? record : payload, time);
        return;
    }

    history_follow(rollout, record, payload, time);
    session_set_time(&rollout->session, time);
    if (rollout->session.is_copy) {
        /* The thread's own count of tokens goes on from its parent's. */
        if (json_has(payload, "type", "token_count"))
            turns_read_token_count(rollout, payload);
    } else if (str_equal(type, STR("event_msg"))) {
        read_event(rollout, payload);
    } else if (str_equal(type, STR("turn_context"))) {
        read_context(rollout, payload);
    } else if (str_equal(type, STR("token_usage_record"))) {
        turns_read_usage_record(rollout, payload);
    } else if (str_equal(type, STR("compacted"))) {
        turns_note_compaction(rollout, false);
    } else if (is_bare || str_equal(type, STR("response_item"))) {
        read_response_item(rollout, is_bare ? record : payload);
    }
}

/* Only a header says whose thread this is, and where it comes from. */
static void lose(void *state, struct str line)
{
    struct rollout *rollout = state;
    struct session *session = &rollout->session;
    bool may_be_header = rollout->thread_id.len
                             ? str_contains(line, STR("\"session_meta\"")) &&
                                   !str_contains(line, buf_str(&rollout->thread_id))
                             : !session->has_begun;
    if (may_be_header) {
        rollout->is_anonymous = true;
        session_answer_for(session, STR(""));
    }
    if (json_may_have_held(line, "session_meta turn_context thread_settings_applied"))
        move(rollout, STR(""));
}

const struct record_format codex_rollout_format = {
    .state_size = sizeof(struct rollout),
    .recognises = recognises,
    .open = open_rollout,
    .read = read_record,
    .close = close_rollout,
    .lose = lose,
    .pause = pause_rollout,
    .finish = finish_rollout,
};
