#include "sinks/record/unit.h"

#include <stdlib.h>

size_t unit_tickets(const struct unit *unit, uint64_t tickets[MAX_UNIT_TICKETS])
{
    const struct turn_outcome *outcome = unit_outcome(unit);
    const struct record *records[MAX_UNIT_TICKETS] = {
        unit->record,
        outcome ? outcome->error : NULL,
        outcome ? outcome->end : NULL,
    };
    size_t n_tickets = 0;
    for (size_t i = 0; i < ARRAY_LEN(records); i++) {
        if (records[i] && record_extension(records[i])->ticket)
            tickets[n_tickets++] = record_extension(records[i])->ticket;
    }
    return n_tickets;
}

void unit_release(const struct unit *unit)
{
    if (unit_outcome(unit)) {
        record_unref(unit->outcome->error);
        record_unref(unit->outcome->end);
        free(unit->outcome);
    } else {
        session_fields_unref(unit->session);
    }
    record_unref(unit->record);
}
