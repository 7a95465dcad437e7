/* The harnesses that the files define, and which of them contribute. */
#pragma once

#include <stdatomic.h>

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
    const char *workdir_problem; /* why its workdir is not the one that was meant */
    struct position at;
};

struct consent {
    atomic_uint n_refs; /* consent_free drops one */
    struct table harnesses;
    bool export_all;
    struct arena arena;
};

/* NULL: out of memory. */
struct consent *consent_new(void);
struct consent *consent_ref(struct consent *consent);

/* Settles who contributes, once every harness is defined. */
void consent_settle(struct consent *consent, bool export_all);
/* Withholds again each harness that `previous` withheld, unless it now opts in. */
void consent_keep_withheld(struct load *load, struct consent *consent,
                           const struct consent *previous);
