/* Gemini CLI's chats: one document, or a log of its messages and of changes to them. Work that is
 * later rewound or compacted was still done, so only the messages are read, each ID once. */
#pragma once

#include "shim/sources/model/call.h"

enum speech_kind {
    SPEECH_NONE,
    SPEECH_PROMPT,
    SPEECH_STEERING,
    SPEECH_COMMAND, /* that the user ran with "!" */
};

/* What a message of the type `user` says that a person typed. */
struct speech {
    enum speech_kind kind;
    struct buf text;
    struct outcome outcome; /* of a command */
};

/* When Gemini compacts or edits its history, it writes the summary and all that it keeps as new
 * messages. Only what follows tells one of those from a prompt, so each is held until then. */
struct held_speech {
    bool is_held;
    struct speech speech;
    struct buf key;
    struct moment moment;
};

struct gemini {
    struct session session;
    uint64_t project;    /* a hash of the first header's `projectHash` */
    struct buf included; /* a list of the workspace's other folders, where a bare name may lie */
    int64_t imported_at;
    bool needs_parent;
    struct intmap seen; /* messages, responses, results and summaries, by a hash of each */
    struct held_speech held;
    uint64_t last_said; /* a hash of the latest message of the type `user` */
    bool is_rewriting;
    bool has_last_word; /* the latest answer has made no call so far */
    int64_t asked_at;   /* when the model was last given something */
};

/* True the first time that it is asked of these two names. */
bool gemini_is_new(struct gemini *gemini, struct str kind, struct str id);

void gemini_include(struct gemini *gemini, struct str folder);
void gemini_read_message(struct gemini *gemini, struct json message);
/* The history has been put in order, which is the last step of rewriting it. */
void gemini_end_rewriting(struct gemini *gemini);
/* Emits what is held, and ends the turn if the model has had the last word. */
void gemini_settle(struct gemini *gemini);

void gemini_read_speech(struct speech *speech, struct json message);
/* The text of a content that is a string, or else of its first part that has any. */
struct str gemini_first_text(struct json content);

void gemini_read_calls(struct gemini *gemini, struct json message);
/* Emits the commands in the background too, since Gemini need never tell of their end. */

/* Begins the session in the project that has this hash, if the store knows it. With `may_guess`,
 * the project where the file lies is the likeliest otherwise. */
void gemini_place(struct session *session, struct str hash, bool may_guess);
/* Makes the session a subagent of the call that names its ID, or that gave it this task. */
void gemini_descend(struct session *session, struct str task);
