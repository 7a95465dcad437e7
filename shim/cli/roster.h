/* The harnesses that the configuration defines, as the plugin reports them. */
#pragma once

#include "harness_telemetry.h"

#include "base/buf.h"

struct harness {
    struct harness *next;
    struct str name;
    struct str agent;
    struct str workdir;
    struct str file;
    uint64_t line;
    uint16_t opt; /* HT_OPT_* */
    bool contributes;

    /* Resolved, or empty. */
    struct buf real_workdir;
    struct buf closed_project; /* the folder of its project file, if it opts out there */
    char strings[];
};

/* A zeroed one is empty. */
struct roster {
    struct harness *first;
    struct harness *last;
    bool failed; /* memory ran out, so an opt-out may be missing */
};

void roster_add(struct roster *roster, const ht_harness *reported);
/* Looks up where each harness's folders are now. */
void roster_resolve(struct roster *roster);
void roster_free(struct roster *roster);

const struct harness *roster_find(const struct roster *roster, struct str name);
/* From `first` on, the next harness that runs this agent in this resolved folder. */
const struct harness *harness_claiming(const struct harness *first, struct str agent,
                                       struct str folder);
/* Why it contributes or does not, in the configuration's words. */
const char *harness_reason(const struct harness *harness);
