/* The harnesses that the files define, and which of them contribute. */
#pragma once

#include <stdatomic.h>

#include "base/arena.h"
#include "base/table.h"

#include "plugin/config/config.h"
#include "plugin/config/load.h"

/* A project file that the host gave. */
struct project {
    struct table_entry entry; /* keyed by the file's absolute path */
    const char *prefix;       /* of its harnesses' names: "<project>/" */
    const char *directory;
    const char *problem; /* why the file does not load; NULL when it does */
};

struct harness {
    struct table_entry entry; /* keyed by name */
    uint16_t opt;             /* HT_OPT_* */
    bool is_vetoed;           /* by the host's declaration, or by a project that does not load */
    bool contributes;
    const char *agent; /* NULL when unset, as are the next three */
    const char *transcripts;
    const char *workdir;
    const char *workdir_problem; /* why its workdir is not the one that was meant */
    const char *doubt;           /* why it may be meant to withhold more than it does */
    struct position at;          /* no file when it is only declared */
    unsigned opt_line;
};

struct consent {
    atomic_uint n_refs; /* consent_free drops one */
    struct table harnesses;
    struct table projects;
    bool export_all;
    struct arena arena;
};

/* NULL: out of memory. */
struct consent *consent_new(void);
struct consent *consent_ref(struct consent *consent);

/* What the files alone say of a harness. */
static inline bool harness_consents(const struct harness *harness, bool export_all)
{
    return harness->opt == HT_OPT_UNSET ? export_all : harness->opt == HT_OPT_IN;
}

/* A project file that does not load is reported in place of its harnesses, so this drops them. An
 * opt-out of a folder outside the project stays, also one that only `previous` (or NULL) had. */
void consent_drop_failed_files(struct load *load, struct consent *consent,
                               const struct consent *previous);
/* Adds the harnesses that the host declares to those that the files define. */
void consent_declare(struct load *load, struct consent *consent,
                     const ht_declared_harness *declared, size_t n_declared);
/* Vetoes what the host, or another file, has under the name of a project that does not load. */
void consent_veto_failed_projects(struct load *load, struct consent *consent);
/* Settles who contributes, once every harness is defined. */
void consent_settle(struct consent *consent, bool export_all);
/* Withholds again each harness that `previous` withheld, unless it now opts in. */
void consent_keep_withheld(struct load *load, struct consent *consent,
                           const struct consent *previous);
