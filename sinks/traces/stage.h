/* Decides when each span goes. One that keys place and that has its end goes at once. A keyed turn
 * waits in turns.c for its end, and any other span in sessions.c for the items round it. */
#pragma once

#include "sinks/sink.h"

extern const struct stage_type stage_spans;
