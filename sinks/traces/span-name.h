/* What a span is called. */
#pragma once

#include "sinks/options.h"
#include "sinks/record/unit.h"

enum {
    SPAN_NAME_ROOM = 2 * CAP_SPAN_NAME + 1
};

/* Never empty, and capped. It may lie in `room`. */
struct str span_name(const struct unit *unit, enum trace_style style, char room[SPAN_NAME_ROOM]);
