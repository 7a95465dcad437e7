/* All that is not a tool call. Each takes the session's time, and a key: the agent's own name for
 * the record, which must be unique in the session and the same in every reading. */
#pragma once

#include "session.h"

/* ---- Turns. A subagent has none of its own, and these do nothing there. ---------------------- */

/* Ends any open turn, and opens one with what a person typed. The text may be empty. */
void turn_begin(struct session *session, struct str key, struct str text);
/* The same for work that no recorded prompt started, such as a headless run. */
void turn_begin_unprompted(struct session *session, struct str key);
/* The same for work that shows only after it has started. A zero time is unknown. */
void turn_begin_unprompted_at(struct session *session, struct str key, int64_t started_at);
/* What a person typed during the open turn. With none open, it opens one. */
void turn_interject(struct session *session, struct str key, struct str text);

/* A zeroed one ends the turn well, at its last activity. */
struct turn_end {
    int64_t time;
    int64_t duration;      /* the agent's own figure, in nanoseconds */
    struct str error_type; /* of a failure that no error mark has told of, such as "cut_off" */
    bool is_unfinished;
};

/* Abandons the open calls, but for those in the background, and closes the turn if one is open. */
void turn_end(struct session *session, struct turn_end end);

/* Ends any open turn. What follows lies under none, as a command that the user runs does. */
void turn_leave(struct session *session);

/* ---- Other marks ----------------------------------------------------------------------------- */

/* In tokens. `input` counts the cached ones too, and `output` those of reasoning. A count of
 * zero is left out, as one that is not known. */
struct usage {
    int64_t input;
    int64_t output;
    int64_t cache_read;
    int64_t cache_write;
};

/* A count that is safe to add up: zero for one that cannot be true. */
static inline int64_t token_count(struct json object, const char *name)
{
    int64_t count = json_get_int(object, name);
    return count > 0 && count < INT64_MAX / 16 ? count : 0;
}

/* One call of the model. Zero times are the session's. */
struct response {
    int64_t started_at;
    int64_t ended_at;
    struct usage usage;
};

void mark_response(struct session *session, struct str key, const struct response *response);
/* Its two halves, for a format that holds the item until it knows the rest. */
struct item response_item(struct session *session, struct str key);
void response_emit(struct session *session, struct item *item, const struct response *response);

/* A provider's error that the agent no longer retries. It fails the turn, but does not end it. */
struct provider_error {
    struct str code;
    int64_t status; /* HTTP's */
    struct str message;
};

void mark_error(struct session *session, struct str key, struct provider_error error);
void mark_compaction(struct session *session, struct str key);
/* The user's interrupt. It ends the turn. */
void mark_interrupt(struct session *session, struct str key);
