/* One agent's conversation while it is read. A subagent has a session of its own, which takes its
 * parent's key. A format tells the session what the transcript says, and the session makes the
 * items: their keys, parents, turns and origins. */
#pragma once

#include "shim/sources/reader.h"

#include "base/intmap.h"

struct turn {
    struct buf key; /* it outlasts the turn, so that late work still has its place */
    bool is_open;
    bool has_prompt;
    bool is_copy;
    int64_t started_at;
    /* Of its latest activity. */
    int64_t last_at;
    int64_t position;
    struct buf folder;
    /* Of its latest error mark. */
    struct buf error_type;
    int64_t error_status;
};

struct session {
    struct reader *reader;
    const char *agent;

    /* A format sets these with buf_set, and each may stay empty. */
    struct buf id;
    struct buf title;
    int64_t titled_at; /* if the title comes from outside the transcript, when it was given */
    struct buf model;
    struct buf provider; /* as gen_ai.provider.name */
    struct buf version;
    struct buf branch;
    struct buf revision;
    struct buf repository;
    /* What a subagent's keys start with, for an agent whose IDs repeat from one to the next. */
    struct buf scope;
    /* While a format keeps this set, the records are copied history: they emit nothing. */
    bool is_copy;
    /* The same for copies that are emitted, with the keys of their originals. */
    enum copy copy;

    /* The rest are set through the functions below. */
    struct buf key;
    int64_t started_at;
    int64_t time;  /* of the record being read, else of the last one that had one */
    bool is_dated; /* false: `time` is when the record was read */

    bool has_begun;
    struct buf began;
    struct buf folder;
    struct buf doubts;  /* a list of where else it may be now */
    struct buf lasting; /* a list of what it answers for from now on */
    struct buf others;  /* those two lists together */
    struct buf visited;
    struct buf attached; /* a list of the paths that the next prompt attaches */

    bool is_subagent;
    struct buf parent_key;
    struct turn turn;

    int64_t seq;              /* of the next call */
    int64_t n_nameless;       /* marks so far that had no key of the agent's */
    struct table calls;       /* those that are open, oldest first */
    struct intmap call_times; /* when each call ID was first used */
};

/* `agent` is static. */
void session_init(struct session *session, struct reader *reader, const char *agent);
/* Emits nothing. The session is then as session_init left it. */
void session_clear(struct session *session);
/* Emits what only the end of the input closes: the open calls, and a turn that had no prompt. A
 * turn with a prompt gets no turn-end, since the agent may still be at work. */
void session_finish(struct session *session);

/* Names the session for good, by something that the transcript records and a copy of it keeps.
 * Without this, its key comes from its `id`. */
void session_set_key(struct session *session, struct str name);
/* Takes the repository by the address of a git remote, without its user, password or ".git". */
void session_set_repository(struct session *session, struct str remote);
/* Takes the provider by the name that agents commonly give it. */
void session_set_provider(struct session *session, struct str name);
/* Call it for each record, with zero for one that has no time. */
void session_set_time(struct session *session, int64_t time);

/* A record's time and place in the input, for a format that emits its item only later. */
struct moment {
    int64_t time;
    int64_t position;
    bool is_dated;
};

struct moment session_moment(const struct session *session);
/* Dates and places what is emitted next. Returns the moment to go back to afterwards. */
struct moment session_set_moment(struct session *session, struct moment moment);

/* ---- Where the work is done ------------------------------------------------------------------ */

/* What follows is done in this folder, or in an unknown one if it is empty. The first call says
 * where the session began. */
void session_move(struct session *session, struct str folder);
/* The same when it may be any in a list, which has the likeliest first. Items answer for them all
 * until the next move. */
void session_move_among(struct session *session, struct str folders);
/* Replaces the contents of `folders` with such a list, of where the session may be now. */
void session_get_folders(const struct session *session, struct buf *folders);
/* The title may tell of this place. */
void session_visit(struct session *session, struct str path);
/* All that follows also answers for this folder, or for an unknown one if it is empty. */
void session_answer_for(struct session *session, struct str folder);

/* Makes this a subagent of the call `launch`, or with a launch that has no key, of its session.
 * With NULL its parent is unknown, and so is one of its folders. */
void session_descend(struct session *session, const struct item *launch);
/* Makes this a fork: a session of its own that answers for where `parent` began, or with NULL for
 * an unknown folder. */
void session_fork(struct session *session, const struct item *parent);
/* Tells a subagent in another file, which asks through lineage_find, that `name` means this
 * launch. The session itself is always linked, under the empty name. */
void session_link(struct session *session, struct str name, const struct item *launch);

/* ---- Items ----------------------------------------------------------------------------------- */

/* An item with all that the session knows, at its time. It lasts until the session changes or
 * another is made. Its key is `name` within the session's scope. */
struct item session_item(struct session *session, uint32_t kind, struct str name);
/* Counts the item as activity of its turn, and emits it. */
void session_emit(struct session *session, struct item *item);
/* Gives it an end, and the attribute agent.duration_ms. */
void session_set_end(const struct session *session, struct item *item, int64_t end_time);
