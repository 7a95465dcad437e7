/* GitHub Copilot CLI's events.jsonl, which a session shares with its subagents. */
#pragma once

#include "shim/sources/model/call.h"

/* The conversation of the session itself, or of one subagent. */
struct thread {
    struct table_entry entry;
    uint64_t launch; /* a hash of the ID of the call that started it */
    struct session session;
    struct buf home;     /* where a new shell starts */
    struct table shells; /* by a hash of each one's ID */
    struct intmap polls; /* from the hash of a poll's ID to that of its shell's */

    /* Of the current call of the model. */
    int64_t asked_at;
    uint64_t answer; /* a hash of the provider's ID for it */
    bool has_last_word;
};

struct copilot {
    struct thread main;
    struct table subagents; /* by `launch`, the least recently heard from first */
    struct intmap launches; /* from the hash of each `agentId` to its thread's `launch` */
    int64_t started_at;     /* until an event that is no older has been read */
    bool has_copies;
    bool has_usage_records;
    bool has_fresh_shells; /* a `cd` does not outlast its command */
};

struct event {
    struct copilot *copilot;
    struct thread *thread;
    struct session *session; /* the thread's */
    struct str id;
    struct json data;
};

/* Never zero, so that it can be a map's value. */
static inline uint64_t id_hash(struct str id)
{
    return table_hash(id) | 1;
}

static inline struct str hash_key(const uint64_t *hash)
{
    return (struct str){(const char *)hash, sizeof *hash};
}

/* NULL: out of memory, which has been reported. */
struct thread *copilot_thread_of(struct copilot *copilot, struct json record);
/* Makes a thread for the subagent that this call starts. */
void copilot_launch(struct copilot *copilot, struct thread *parent, const struct call *call);
/* The agent's process has ended, and its shells with it: emits every open call. */
void copilot_stop_threads(struct copilot *copilot);
void copilot_free_threads(struct copilot *copilot);

void copilot_read_call(const struct event *event);
void copilot_read_user_command(const struct event *event);
void copilot_read_result(const struct event *event);
void copilot_read_notification(const struct event *event);
void copilot_forget_shells(struct thread *thread);
