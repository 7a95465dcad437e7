/* What a rollout needs of the other files in Codex's home folder. They are listed and read once for
 * all the inputs of a run, and again only when they may have changed. */
#pragma once

#include "shim/sources/reader.h"

/* As lineage_find, in the rollouts of the thread with this ID. */
const struct item *home_find_link(struct reader *reader, struct str thread_id, struct str name);

struct title {
    struct str text;
    int64_t given_at;
};

/* The thread's name in session_index.jsonl, or nothing. It lasts until the next call. */
struct title home_find_title(struct reader *reader, struct str thread_id);
