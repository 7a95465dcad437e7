/* The W3C trace context, as its `traceparent` header spells it. */
#pragma once

#include "sinks/record/record.h"

/* Zeroed when the text is malformed. */
struct trace_context traceparent_parse(struct str text);
