/* The consent gate. Its owner locks it. */
#pragma once

#include "base/table.h"
#include "plugin/config/config.h"

struct gate {
    struct consent *consent;
    struct table told; /* harnesses of unknown projects that the operator has heard of */
};

/* VERDICT_UNKNOWN_PROJECT comes once for each name, and for a bounded number of names. */
enum verdict gate_decide(struct gate *gate, struct str harness);
void gate_free(struct gate *gate);
