/* Follows the agents' transcript stores, and turns what is added to them into items. It has no
 * thread: the caller polls one descriptor and takes steps. */
#pragma once

#include "shim/transcript/transcript.h"

struct follow_options {
    /* Folders to follow, which need not exist yet. With none, each agent's own store. */
    const char *const *stores;
    size_t n_stores;
    /* Also replay the history of this many nanoseconds. Zero: none. */
    int64_t since;
};

struct follow;

/* Notes where each transcript ends now, and emits nothing yet. `output` must outlive it. Returns
 * NULL, with errno set, when memory or inotify instances have run out. */
struct follow *follow_new(const struct follow_options *options,
                          const struct transcript_output *output);
void follow_free(struct follow *follow);

/* Readable whenever follow_step has something to do, and never while the stores are idle. */
int follow_fd(const struct follow *follow);
/* Does a few milliseconds of work and never waits, though the output may. True: more is ready.
 * Once the output has asked to stop, it does nothing. */
bool follow_step(struct follow *follow);

/* Names the store that each agent uses under this environment, whether or not it exists. */
void follow_list_stores(void (*visit)(void *context, const char *agent, const char *path),
                        void *context);
