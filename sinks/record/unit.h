/* What a signal queues and counts: a log record, a span or a line. */
#pragma once

#include "sinks/record/record.h"

/* The items besides its prompt that shaped a turn's span. Either may be NULL. */
struct turn_outcome {
    struct record *error;
    struct record *end;
};

/* It owns all that it points to. */
struct unit {
    struct record *record;
    /* Spans only. */
    union {
        struct session_fields
            *session;                 /* if the record is not placed: one that supersedes its own */
        struct turn_outcome *outcome; /* if it is. Either may be NULL. */
    };
    uint64_t parent_id; /* zero for none */
    int64_t end;
    size_t n_bytes; /* that it keeps allocated, for its stage's budget */
};

enum {
    MAX_UNIT_TICKETS = 3
};

static inline const struct session_fields *unit_session(const struct unit *unit)
{
    return unit->session && !unit->record->is_placed ? unit->session : unit->record->session;
}

static inline const struct turn_outcome *unit_outcome(const struct unit *unit)
{
    return unit->outcome && unit->record->is_placed ? unit->outcome : NULL;
}

/* Writes the tickets of all the items that the unit was made from, and returns how many. */
size_t unit_tickets(const struct unit *unit, uint64_t tickets[MAX_UNIT_TICKETS]);
void unit_release(const struct unit *unit);
