/* One session of a database while it is read, and the cache of those that were read last. */
#pragma once

#include "shim/sources/model/session.h"

enum {
    MAX_OPEN_ROWS = 8
};

struct open_row {
    int64_t number;
    int64_t position;
};

struct conversation {
    struct table_entry entry; /* by the ID of its row in the table of sessions */
    struct session session;
    void *state; /* the schema's own */

    /* The rest is the walk's. */
    const struct schema *schema;
    bool has_begun;
    bool is_in_use;
    unsigned pass;    /* the last one in which it was read */
    int64_t last_row; /* that it has read */
    int64_t read_to;  /* it has no other row up to this one */
    int64_t quiet_to; /* the items of the rows up to this one are not needed */
    bool is_old;      /* none of its items has been needed yet */
    struct open_row open_rows[MAX_OPEN_ROWS]; /* oldest first */
    size_t n_open_rows;
    struct table launches;
};

/* An open row need not be read again after all. */
void conversation_close_row(struct conversation *conversation, int64_t number);

/* Notes that this call started the session with this ID, unless another did before. */
void conversation_link(struct conversation *conversation, struct str id, const struct item *item);
/* That call, or NULL. */
const struct item *conversation_launch(const struct conversation *conversation, struct str id);
/* Makes it a subagent of `launch`, else of `parent`, else of a session of which only the ID is
 * known. Both may be NULL. */
void conversation_descend(struct session *session, struct conversation *parent,
                          const struct item *launch, struct str parent_id);

/* ---- For the walk ---------------------------------------------------------------------------- */

/* Finds or adds one, which may push another out. NULL: out of memory, which stops the reader. */
struct conversation *conversations_get(struct table *cache, struct reader *reader,
                                       const struct schema *schema, struct str id);
/* Whether it waits for more from its agent. */
bool conversation_is_waiting(const struct conversation *conversation);
/* Emits what it holds. */
void conversation_finish(struct conversation *conversation);
/* Forgets all that has been read of it, and emits nothing. */
void conversation_rewind(struct conversation *conversation);
void conversation_free(struct table *cache, struct conversation *conversation);
/* Finishes and frees it. */
void conversation_evict(struct table *cache, struct conversation *conversation);
