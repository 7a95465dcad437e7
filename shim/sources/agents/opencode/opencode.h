/* OpenCode has two schemas, each in a database and in what `opencode export` prints. Both have a
 * message for each prompt and for each call of the model, which is rewritten until it is complete.
 * v1.c and v2.c read the messages of each into the terms of thread.c and calls.c. */
#pragma once

#include "shim/sources/model/call.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/times.h"
#include "shim/sources/source.h"
#include "shim/sources/sqlite/schema.h"

#define OPENCODE "opencode"

extern const struct database_format opencode_store;
extern const struct record_format opencode_export;

/* What is known of a session besides its model. */
struct thread {
    struct session *session;
    struct conversation *conversation; /* NULL outside a database */
    struct buf directory;              /* as the session's record has it */
    int64_t created_at;                /* earlier messages are a fork's copies */
    bool has_unplaced_copies;

    /* The latest call of the model. */
    struct buf step_id;
    int64_t step_completed_at; /* zero while it runs */

    /* Prompts that have not been emitted: see thread.c. */
    struct buf prompts;
    struct buf attached;  /* a list of the paths that the next one to be held attaches */
    bool is_user_command; /* the next step only runs what the user typed after `!` */
    bool replays_prompt;  /* the next user's message is OpenCode's copy of an earlier one */
    struct buf call_id;
};

struct message {
    struct str id;
    struct str type; /* in version 2 */
    struct json data;
    bool is_reread;
    bool is_last;

    /* Version 1 has its parts apart: in an array, or else in a list of JSON texts. */
    struct json parts;
    struct str part_texts;
    const struct row *row;
};

enum row_status opencode_read_v1(struct thread *thread, const struct message *message);
enum row_status opencode_read_v2(struct thread *thread, const struct message *message);
/* Where the session was before this `location-switched` message. */
struct str opencode_folder_before(struct json data);

/* ---- thread.c -------------------------------------------------------------------------------- */

struct thread_info {
    struct str id;
    struct str directory;
    struct str version;
    int64_t created_at;
};

void thread_begin(struct thread *thread, struct session *session, const struct thread_info *info);
void thread_set_title(struct thread *thread, struct str title);
/* Call it first for each message. */
void thread_set_time(struct thread *thread, struct json data);
/* What follows is done in this folder, or with none where the session was. */
void thread_move(struct thread *thread, struct str folder);
void thread_finish(struct thread *thread);
void thread_free(struct thread *thread);

/* The next prompt attaches this URI, if it is a file's. */
#define UNKNOWN_FILE STR("file:")
void thread_attach(struct thread *thread, struct str uri);
/* Holds a prompt until the next step, since only that may say where and in which turn it is. */
void thread_hold_prompt(struct thread *thread, struct str id, struct str text);
/* Emits those that are held, unless a step is running. */
void thread_release_prompts(struct thread *thread);

struct step {
    struct str id;
    struct str folder;
    struct str model;
    struct str provider;
    bool is_summary;

    /* These matter once it is complete. */
    int64_t completed_at;
    int64_t streamed_at; /* when the model stopped, if that is known */
    struct str finish;
    struct json tokens;
    bool has_calls;
    bool is_without_model; /* OpenCode made it up, to hold a call that the user asked for */
    bool is_aborted;
    bool has_error;
    struct provider_error error;
    struct str compaction_id; /* of a summary */
};

/* Returns ROW_DONE if the step's calls are to be read, and then step_end follows. */
enum row_status step_begin(struct thread *thread, const struct step *step, bool is_reread);
enum row_status step_end(struct thread *thread, const struct step *step);
struct usage opencode_usage(struct json tokens);

/* ---- calls.c --------------------------------------------------------------------------------- */

struct tool_state {
    struct str message_id;
    struct str id;
    struct str name;
    struct json state; /* with `status`, `input` and `metadata` */
    int64_t started_at;
    int64_t ended_at;
    size_t n_bytes;
};

/* Opens the call, and closes it if it is over. It may be given again. */
void opencode_read_call(struct thread *thread, const struct tool_state *tool);
/* Whether the model is still writing its input. */
bool opencode_is_pending(struct json state);
/* Adds what a command's metadata says of how it ended. */
struct outcome opencode_command_outcome(struct json metadata, struct outcome outcome);
/* The call that launched a subagent with this ID and title, or NULL. */
const struct item *opencode_launch(const struct conversation *parent, struct str id,
                                   struct str title);
