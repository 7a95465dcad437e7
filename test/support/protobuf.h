/* Decodes an OTLP protobuf request into what its JSON form would parse as, so that one test serves
 * both protocols. It shares no code with the plugin, and fails the test on anything unknown. */
#pragma once

#include <json.h>

#include "base/str.h"

/* The caller owns the result. */
json_object *protobuf_decode_logs(struct str request);
json_object *protobuf_decode_traces(struct str request);
