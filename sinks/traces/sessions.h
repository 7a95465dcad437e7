/* Holds each session's items until its spans are due, since a span's parent and end depend on
 * the items round it. */
#pragma once

#include "sinks/sink.h"

extern const struct stage_type stage_sessions;
