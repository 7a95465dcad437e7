/* Pi's session files, which oh-my-pi writes too. Every branch of a session's tree is read, in the
 * order in which it was written. */
#pragma once

#include "shim/sources/model/session.h"

/* A failed call of the model, held until it is clear that Pi does not try it again. */
struct held_error {
    struct buf key; /* empty if none is held */
    struct buf entry_id;
    struct buf message;
    struct moment moment;
};

struct pi {
    struct session session;
    int64_t forked_at;
    struct held_error error;

    /* An entry's key is its time, and its number among those of that time. Its ID would not do: old
     * files have none, and Pi gives them random ones when it next opens them. */
    struct buf key;
    int64_t key_time;
    int64_t key_number;
};

void pi_read_message(struct pi *pi, struct json entry, struct json message);
/* Emits a response for a record that has `usage`. */
void pi_read_usage(struct pi *pi, struct json record, int64_t started_at);

/* The held error, if any, was final: it is emitted, and ends its turn. */
void pi_release_error(struct pi *pi);
/* It was retried. */
void pi_drop_error(struct pi *pi);
