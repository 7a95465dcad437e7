/* What the record of one minor is written with. The record first defines RECORDED_MINOR. */
#pragma once

#include <stddef.h>

#include "harness_telemetry.h"

#define CONSTANT(name, value) _Static_assert((name) == (value), #name " changed its value")

#define MEMBER(owner, offset, name, type)                                              \
    _Static_assert(offsetof(owner, name) == (offset), #owner "." #name " moved");      \
    _Static_assert(__builtin_types_compatible_p(__typeof__(((owner *)0)->name), type), \
                   #owner "." #name " changed its type")

/* For a struct that does not carry its size. */
#define FIXED(type, size) _Static_assert(sizeof(type) == (size), #type " can never change its size")
#define GROWING(type, size)                                                \
    _Static_assert(HT_ABI_MINOR > RECORDED_MINOR ? sizeof(type) >= (size)  \
                                                 : sizeof(type) == (size), \
                   #type " may only grow, and only in a new minor")
