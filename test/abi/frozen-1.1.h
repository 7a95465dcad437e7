/* ABI 1.1 as a program built at the time knows it. It never changes, and owes nothing to the
 * current header. A struct that grew starts with what it was in 1.0. */
#pragma once

#include "frozen-1.0.h"

enum {
    V1_1_DECLARED_OPT_OUT = 1,
    V1_1_STOPPING = 5,
    V1_1_QUOTES_PROSE = 4,
    V1_1_STRING = 0,
    V1_1_INTEGER = 1
};

struct v1_1_declared {
    struct v1_str name;
    uint64_t flags;
};

struct v1_1_acknowledgement {
    uint32_t size, signal;
    const uint64_t *tickets;
    uint64_t n_tickets;
};

struct v1_1_harness {
    uint32_t size;
    uint16_t opt, contributes;
    struct v1_str name, agent, workdir, file;
    uint64_t line, opt_line;
    struct v1_str transcripts, problem;
};

struct v1_1_init {
    struct v1_init v1;
    const struct v1_1_declared *declared;
    uint64_t n_declared;
    void (*acknowledge)(uintptr_t context, const struct v1_1_acknowledgement *acknowledgement);
};

struct v1_1_reload {
    struct v1_reload v1;
    const struct v1_1_declared *declared;
    uint64_t n_declared;
};

struct v1_1_attribute {
    struct v1_str name;
    uint32_t type, reserved;
    struct v1_str string;
    int64_t integer;
};

struct v1_1_item {
    struct v1_item v1;
    struct v1_str key, parent_key, turn_key;
    int64_t turn_started_at;
    const struct v1_1_attribute *attributes;
    uint64_t n_attributes;
    struct v1_str traceparent;
    uint64_t ticket, signals;
};

struct v1_1_signal {
    struct v1_signal v1;
    uint64_t backlog;
};

struct v1_1_stats {
    struct v1_stats v1;
    int64_t shutdown_time_left;
};
