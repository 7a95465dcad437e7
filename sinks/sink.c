#include "sinks/sink.h"

#include <stdio.h>

const char *const protocol_names[] = {
    [PROTOCOL_JSON] = "http/json",
    [PROTOCOL_PROTOBUF] = "http/protobuf",
    NULL,
};

void attempt_set(struct attempt *attempt, enum result result, const char *problem, ...)
{
    attempt->result = result;
    va_list args;
    va_start(args, problem);
    vsnprintf(attempt->problem, sizeof attempt->problem, problem, args);
    va_end(args);
}
