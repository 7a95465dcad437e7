/* The harnesses that the configuration defines, as the plugin reports them. */
#pragma once

#include "harness_telemetry.h"

#include "base/arena.h"
#include "base/buf.h"
#include "base/table.h"

struct harness {
    struct harness *next;
    struct str name;
    struct str agent;
    struct str workdir;
    struct str file;
    uint64_t line;
    uint16_t opt; /* HT_OPT_* */
    bool contributes;

    /* Twins have the same agent and resolved workdir, so their sessions look alike. */
    struct str real_workdir;
    const struct harness *next_twin;
    bool follows_twin;
    char strings[];
};

/* What a harness is looked up by. */
enum roster_key {
    BY_NAME,
    BY_CLAIM,          /* its agent and workdir */
    BY_CLOSED_WORKDIR, /* if it does not contribute */
    BY_CLOSED_PROJECT, /* the folder of its project file, if it opts out there */
    BY_UNPLACED_AGENT, /* if it opts out, and has no folder by which to know its sessions */
    N_ROSTER_KEYS
};

/* A zeroed one is empty. */
struct roster {
    struct harness *first;
    struct harness *last;
    bool failed; /* memory ran out, so an opt-out may be missing */

    const struct harness *placed_opt_out; /* one that opts out and has a folder, or NULL */
    struct table indexes[N_ROSTER_KEYS];
    struct arena arena; /* of the indexes */
    struct buf claim;
};

void roster_add(struct roster *roster, const ht_harness *reported);
/* Looks up where each harness's folders are now. The lookups below need this first. */
void roster_resolve(struct roster *roster);
void roster_free(struct roster *roster);

/* These give the first such harness, or NULL. Folders are resolved ones. */
const struct harness *roster_find(const struct roster *roster, enum roster_key by, struct str key);
const struct harness *roster_find_above(const struct roster *roster, enum roster_key by,
                                        struct str folder);
const struct harness *roster_claimant(struct roster *roster, struct str agent, struct str folder);

/* Why it contributes or does not, in the configuration's words. */
const char *harness_reason(const struct harness *harness);
