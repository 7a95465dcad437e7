/* Follows the agents' stores, and hands each item to each signal once, through restarts and
 * outages. The transcripts are the queue: a signal that cannot keep up falls behind, and reads them
 * again later while the others go on. One thread makes every call. */
#pragma once

#include "position.h"

/* Signals are numbered from zero, and a set of them is a mask. */
struct follow_host {
    void *context;
    /* Whether the item may leave. If not, it is passed for good. This may change the item. */
    bool (*admits)(void *context, struct item *item);
    /* Offers it, without waiting for a destination, and returns the signals that had room. Each of
     * those is to give the ticket back through follow_acknowledge, from a later call. */
    unsigned (*offer)(void *context, const struct item *item, uint64_t ticket, unsigned signals);
    unsigned (*healthy)(void *context);
    void (*error)(void *context, const char *path, uint64_t line, const char *message);
    /* The position cannot be used. The message names its file, and the way out. */
    void (*position_error)(void *context, const char *message);
    /* A transcript has gone before all of it was delivered. `n_items` has, for each signal, how
     * many are known to be lost with it. */
    void (*lost)(void *context, const char *path, const uint64_t *n_items);
};

struct follow_options {
    const char *const *stores; /* with none, every agent's own */
    size_t n_stores;
    const char *state_folder;
    const char *const *signals; /* their names */
    size_t n_signals;
    bool has_since;
    int64_t since;
};

struct follow;

/* Once it returns, all that is written will be exported. NULL on a reported failure. */
struct follow *follow_new(const struct follow_options *options, const struct follow_host *host);
void follow_free(struct follow *follow);

/* Does a bounded amount of work. Returns when to call again, by clock_now, unless the descriptor
 * becomes readable or an acknowledgement comes first. */
int64_t follow_step(struct follow *follow);
int follow_fd(const struct follow *follow);
void follow_acknowledge(struct follow *follow, size_t signal, uint64_t ticket);

/* The items that wait for a signal and have not been offered to it, as far as they are known. */
uint64_t follow_backlog(const struct follow *follow, size_t signal);
/* Records a signal's whole backlog in the position. */
void follow_set_backlog(struct follow *follow, size_t signal, uint64_t backlog);
/* False on a reported failure. It is also called whenever it is due. */
bool follow_save(struct follow *follow);
