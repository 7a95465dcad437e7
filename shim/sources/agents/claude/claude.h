/* What Claude Code's session files and its stream-json output share: the messages of the main
 * agent and of its subagents, each of which is a thread. */
#pragma once

#include "shim/sources/model/call.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/source.h"

#define CLAUDE_CODE "claude-code"

struct thread {
    struct table_entry entry; /* a subagent's, by `name` */
    uint64_t name;
    struct session session;
    int64_t launched_at; /* of a subagent, if known */
    /* Hashes of what its last record said. */
    uint64_t last_uuid;
    uint64_t last_cwd;

    /* A response is spread over several records, so its item is held until the last. */
    struct item *response_item;
    struct response response;
    uint64_t response_id;   /* a hash; it outlasts the item */
    bool is_response_whole; /* its token counts are final */
    int64_t asked_at;       /* when the model was last given something to answer */
    bool has_last_word;     /* the turn is over, unless a hook makes the agent go on */
};

struct threads {
    struct thread main;
    struct table subagents; /* the least recently active first */
    bool is_stream;
};

void threads_init(struct threads *threads, struct reader *reader, bool is_stream);
/* Emits nothing. */
void threads_clear(struct threads *threads);
void threads_pause(struct threads *threads);
void threads_finish(struct threads *threads);

/* The subagent of this name, or NULL. */
struct thread *threads_find(struct threads *threads, uint64_t name);
/* A new subagent, for the caller to descend. NULL on a reported fault. */
struct thread *threads_add(struct threads *threads, uint64_t name);

/* Takes the counts of the response that is held. */
void thread_read_usage(struct thread *thread, struct json counts);
void thread_end_response(struct thread *thread);
void thread_end_turn(struct thread *thread, struct turn_end end);

/* Returns whether the record was a provider's error. */
bool claude_read_assistant(struct threads *threads, struct thread *thread, struct json record);
/* Returns whether the user record holds any results. */
bool claude_read_results(struct threads *threads, struct thread *thread, struct json record);
/* Closes the background call, in any thread, that a notice tells the end of. */
void claude_end_task(struct threads *threads, struct str task_id, struct str status,
                     struct str summary, int64_t time);

/* What a user record, or a command that was queued in mid-turn, stands for. */
enum speech {
    SPEECH_NONE,
    SPEECH_TYPED,
    SPEECH_WAKE_UP, /* nobody typed it, and the agent sets to work */
    SPEECH_INTERRUPT,
    SPEECH_SHELL_COMMAND, /* the user's own, after a "!" */
    SPEECH_COMMAND_OUTPUT,
};

/* `record` has the flags. What was typed, or the shell command, replaces the contents of `text`. */
enum speech claude_speech(struct json record, struct json content, struct buf *text);
/* The first text of a content, which is a string or a list of blocks. */
struct str claude_first_text(struct json content);

extern const struct record_format claude_file_format, claude_stream_format;
