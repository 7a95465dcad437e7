/* Crush stores a row for each message. It inserts an assistant's row when a call of the model
 * starts, and rewrites it until that step is over. Each result of a tool has a row of its own. */
#pragma once

#include "shim/sources/model/call.h"
#include "shim/sources/sqlite/schema.h"

#define CRUSH "crush"
#define CRUSH_DATABASE "crush.db"
/* A call's ID is its message's, this, and the provider's, which may repeat from step to step. It is
 * also the ID of a session that the call starts. */
#define CRUSH_ID_SEPARATOR "$$"

struct crush_message {
    int64_t row;
    struct str id;
    struct str role;
    struct str model;
    struct str provider;
    int64_t created_at;
    bool is_summary;
    bool may_become_summary; /* early versions named a summary only after they had written it */
    bool is_reread;
    struct json parts;
};

/* A conversation's state: its latest call of the model, with the tools that this asked for. */
struct crush_step {
    int64_t row; /* zero once a prompt has followed it */
    struct buf id;
    int64_t started_at;
    int64_t tools_started_at; /* zero if it is not known */
    bool has_calls;
    bool is_summary;
    bool is_spontaneous; /* no turn was open for it */

    /* From its `finish` part. */
    struct buf reason;
    struct buf error;
    int64_t finished_at;

    bool has_response; /* that item has been emitted */
    bool is_over;      /* so has all else */
};

/* What `note` says of a call. */
enum {
    CALL_IS_POLL = 1
};

enum row_status crush_read_message(struct conversation *conversation,
                                   const struct crush_message *message);
void crush_finish(struct conversation *conversation);
void crush_clear(struct conversation *conversation);

/* A `tool_result` part, and a `sub_agent_report`, which also tells of background commands. */
void crush_read_result(struct conversation *conversation, struct json result);
void crush_read_report(struct session *session, struct json report);

static inline struct json crush_part(struct json part, const char *type)
{
    return json_has(part, "type", type) ? json_get(part, "data") : (struct json){};
}

static inline void crush_note_tool_start(struct crush_step *step, int64_t time)
{
    if (time && (!step->tools_started_at || time < step->tools_started_at))
        step->tools_started_at = time;
}
