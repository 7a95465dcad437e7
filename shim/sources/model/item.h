/* What a source yields: an item of the ABI, and what the host needs to decide whether it leaves. */
#pragma once

#include "harness_telemetry.h"

#include "base/buf.h"
#include "shim/abi-str.h"

/* Whether an item is history that the agent has copied, which has the key of its original. */
enum copy {
    COPY_NONE,
    COPY_PLACED,   /* its folder is the original's */
    COPY_UNPLACED, /* the original may have been made anywhere */
};

/* Where an item comes from. A folder is as the transcript gives it, and an empty one is unknown.
 * In a list, each entry ends with a NUL. */
struct origin {
    struct str began;   /* where its session began */
    struct str folder;  /* where it was made */
    struct str others;  /* a list of other folders that it answers for, such as its parent's */
    struct str visited; /* a list of all where its session has been, which the title may tell of */
    bool has_later_title; /* so it may tell of a folder that `visited` does not have */
    enum copy copy;

    /* What a call names. */
    struct str workdir; /* relative paths start here; empty for `folder` */
    struct str paths;   /* a list, in which an empty one is unknown */
    struct str script;  /* commands and other text, any word of which may be a path */
};

struct item {
    ht_item abi; /* `harness` is empty unless the input names one */
    struct origin origin;
    int64_t position;   /* where the input holds the last of it */
    bool is_copy;       /* history that the agent copied from elsewhere: it is not emitted */
    bool is_unfinished; /* only the end of the input has closed it */
};

/* A copy that owns its strings, in one allocation for the caller to free. NULL: out of memory. */
struct item *item_copy(const struct item *item);

/* Each borrows its strings. The item is from session_item or item_copy, which leave the room. */
void item_add_string(struct item *item, const char *name, struct str value);
void item_add_integer(struct item *item, const char *name, int64_t value);

/* The same in every reading of the same work. The first is for all of a session's items. */
uint64_t item_session_hash(const struct item *item);
uint64_t item_hash(const struct item *item);

static inline bool item_is_activity(const struct item *item)
{
    return item->abi.kind == HT_ITEM_TOOL || item->abi.kind == HT_ITEM_MARK;
}

/* When it was complete, or zero if the input does not say. */
static inline int64_t item_completed_at(const struct item *item)
{
    return MAX_OF(item->abi.time, item->abi.end_time);
}

/* `entry` names each entry of a list in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its variable */
#define LIST_FOR_EACH(entry, list)                \
    for (struct str entry##_rest = (list), entry; \
         entry##_rest.len && (entry = str_split(&entry##_rest, '\0'), true);)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void list_add(struct buf *list, struct str entry)
{
    buf_put(list, entry);
    buf_put_char(list, '\0');
}

bool list_has(struct str list, struct str entry);
