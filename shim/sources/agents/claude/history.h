/* A fork, and in some versions a resume, starts its file with a copy of the conversation so far.
 * This tells the copies from new work, and names the session so that no work gets two IDs. */
#pragma once

#include "claude.h"

/* A zeroed one is ready. */
struct history {
    int64_t queued_at;
    int64_t opened_at; /* when the run that made the file took its first prompt, if that is known */
    bool leaves_out;   /* the copies cannot get the IDs of their originals */

    /* Copies that start at a compaction do not show where the original began. */
    bool starts_midway;
    uint64_t original; /* a hash of the ID of the last session that has been asked for that */

    bool is_over; /* new work has begun, and the copies all come before that */
};

void history_note_queue(struct history *history, const struct session *session, struct json record,
                        int64_t time);
/* For each message and compaction of the main agent, once the session has its time. */
void history_note(struct history *history, struct session *session, struct json record);
