/* A rollout is the file of one thread: a header, and then records of {timestamp, type, payload}.
 *
 * It has a legacy form, with events such as `user_message`, and a paginated one, with an
 * `item_completed` in their place. `codex migrate-rollouts` turns the first into the second. That
 * keeps each record's time and each call's ID, and little else, so only those go into keys. */
#pragma once

#include "codex.h"

/* Names the records of one kind by their time, and those of one moment by their order. */
struct time_key {
    int64_t time;
    unsigned n_repeats;
    char text[40];
};

/* What a fork or a subagent has copied from its parent. See history.c. */
struct history {
    int64_t created_at;    /* of this thread */
    int64_t latest_at;     /* of the records so far */
    int64_t start_ordinal; /* of its own records, or zero */
    bool ends_at_gap;
    bool follows_header;
};

struct turns {
    bool is_running; /* between the events of its start and end, which early versions lack */
    int64_t started_at;
    bool has_context; /* the running turn's folder and model are known */
    bool has_error;
    bool is_review;
    bool is_compacted;

    /* A prompt is held until its turn's folder is known. */
    bool holds_prompt;
    bool is_prompt_confirmed; /* by an event */
    struct buf prompt;
    int64_t prompt_at;
    bool has_prompt_events;

    /* The call of the model that is under way. */
    int64_t asked_at;
    struct response response; /* its times are zero until it has answered */
    bool is_counted;
    int64_t last_word_at; /* zero unless the latest that it did was to speak */

    bool has_usage_records;
    int64_t total_tokens;

    struct time_key prompt_key, turn_key, response_key, error_key, mark_key;
};

struct tools {
    struct table scripts; /* those that still run, by call ID */
    /* Those that await their output, by call ID. */
    struct intmap polls; /* the process */
    struct intmap waits; /* a hash of the script's cell */

    /* Whether each command of a script gets an item when it ends. */
    bool records_commands;
    bool has_command_ends;     /* some command has had an item or an event */
    struct intmap interrupted; /* commands that were closed without an item, by signature */
    /* The items of calls in scripts, so far. */
    uint64_t n_items;
    uint64_t n_failed_items;
    uint64_t n_unexpected_commands;

    struct time_key key;
};

struct rollout {
    struct session session;
    struct buf thread_id;
    struct buf first_folder;
    struct buf git[3]; /* the branch, revision and repository, while it is in another folder */
    bool is_away;
    bool is_paginated;
    bool is_fork;
    bool is_anonymous; /* its header is lost, so its prompts may be a model's */
    struct history history;
    struct turns turns;
    struct tools tools;
};

/* It lasts until the next call. */
struct str time_key_next(struct time_key *key, const struct session *session, int64_t time);

/* ---- history.c ------------------------------------------------------------------------------- */

/* Finds the thread's parent. False: the header must be read again later. */
bool history_begin(struct rollout *rollout, struct json header);
/* Whether a header of another thread is that of an ancestor, and not of a file joined to this. */
bool history_takes_header(struct rollout *rollout, struct json header, int64_t time);
/* Call it for each other record. It decides `is_copy`. */
void history_follow(struct rollout *rollout, struct json record, struct json payload, int64_t time);
/* Whether a turn's ID is one that the migration made up, around what had no turn. */
bool history_is_made_up(struct str turn_id);

/* ---- turns.c --------------------------------------------------------------------------------- */

void turns_start(struct rollout *rollout);
void turns_complete(struct rollout *rollout, struct json event);
void turns_abort(struct rollout *rollout, struct json event);
void turns_fail(struct rollout *rollout, struct json error);
void turns_note_context(struct rollout *rollout);
void turns_note_compaction(struct rollout *rollout, bool is_announcement);
/* Emits a held prompt, and ends a turn that no event will end. */
void turns_settle(struct rollout *rollout);
void turns_pause(struct rollout *rollout);
void turns_finish(struct rollout *rollout);

/* `content` is a string or a list of blocks. Without `is_confirmed` it is only a message to the
 * model, which counts as typed where there is nothing better to go by. */
void turns_read_prompt(struct rollout *rollout, struct json content, bool is_confirmed);

enum answer {
    ANSWER_THOUGHT,
    ANSWER_TEXT,
    ANSWER_CALL,
};

/* The model has written something, or has been given a call's output. */
void turns_note_answer(struct rollout *rollout, enum answer answer);
void turns_note_output(struct rollout *rollout);
void turns_read_usage_record(struct rollout *rollout, struct json record);
void turns_read_token_count(struct rollout *rollout, struct json event);

/* ---- calls.c --------------------------------------------------------------------------------- */

/* `type` is "function_call", "custom_tool_call", or a hosted tool's name and "_call". */
void calls_read_call(struct rollout *rollout, struct json call, struct str type);
void calls_read_output(struct rollout *rollout, struct json output);
/* An item, or a legacy event that stands for one, which may tell of a call's end. */
void calls_read_end(struct rollout *rollout, struct json event, struct json end, struct str type);
/* The message that tells the model of a command that the user ran. */
void calls_read_user_command(struct rollout *rollout, struct str text);
/* No output will come for the turn's calls. */
void calls_end_turn(struct rollout *rollout);
void calls_clear(struct rollout *rollout);

struct result;
/* Closes a call, or leaves it open if its command still runs. */
void calls_take_result(struct rollout *rollout, struct call *call, const struct result *result);
/* The same for the command that a poll was made of. `id` names the poll. */
void calls_take_poll(struct rollout *rollout, struct str id, int64_t process,
                     const struct result *result);
/* Links a launch under the names that its output gives the subagent. */
void calls_link_subagent(struct rollout *rollout, const struct call *launch, struct json output);

/* ---- scripts.c ------------------------------------------------------------------------------- */

void scripts_begin(struct rollout *rollout, struct str id, struct str source);
/* These return false if the call is no script, and no wait for one. */
bool scripts_read_wait(struct rollout *rollout, struct str id, struct json arguments);
bool scripts_read_output(struct rollout *rollout, struct str id, struct json output);
/* A call that a script made has ended. A zero `started_at` is unknown. */
void scripts_read_item(struct rollout *rollout, const struct tool_use *use, struct outcome outcome,
                       int64_t started_at);
/* Forgets those whose output is still awaited, or all. */
void scripts_forget(struct rollout *rollout, bool is_all);
