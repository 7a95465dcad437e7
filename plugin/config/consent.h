/* The harnesses that the files define, and which of them contribute. */
#pragma once

#include "base/arena.h"
#include "base/table.h"

#include "plugin/config/config.h"
#include "plugin/config/load.h"

struct harness {
    struct table_entry entry; /* keyed by name */
    uint16_t opt;             /* HT_OPT_* */
    bool contributes;
    const char *agent; /* NULL when unset, as are the next two */
    const char *workdir;
    const char *workdir_problem; /* why the workdir it has cannot be resolved */
    struct position at;
};

struct consent {
    struct table harnesses;
    bool export_all;
    struct arena arena;
};

/* Settles who contributes, once every harness is defined. */
void consent_settle(struct consent *consent, bool export_all);
