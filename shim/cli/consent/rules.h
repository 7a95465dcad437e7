/* The configuration laid over the disk: which harness claims a place, and which opt-out covers it.
 * It is a cache, good until the configuration or the disk changes. */
#pragma once

#include "places.h"
#include "remembered.h"
#include "shim/cli/host.h"

struct rules {
    const struct host *host;
    struct places places;
    struct place *home;
    struct rule_source *sources; /* harnesses that are not in the host's roster */

    const struct roster *saved; /* the configuration as it last loaded from the disk, or NULL */
    struct remembered *remembered;

    /* One of each, or NULL. */
    const struct harness *any_opt_out;
    const struct harness
        *missing_opt_out; /* its folder does not exist, or may not be the one meant */
    const struct harness *stray_opt_out; /* its file is no part of the configuration */
};

/* `saved` may be NULL. It counts only so far as it withdraws consent. */
void rules_build(struct rules *rules, const struct host *host, const struct roster *saved,
                 struct remembered *remembered);
void rules_free(struct rules *rules);

/* An empty roster that the rules own, or NULL. */
struct roster *rules_add_roster(struct rules *rules);
/* Returns one of those that are new, or NULL. `is_found`: they are a project's that nobody named.
 */
const struct harness *rules_add_opt_outs(struct rules *rules, const struct roster *roster,
                                         bool is_found);

bool rules_may_export(const struct rules *rules, struct str harness);

struct claim {
    const struct harness *harness; /* NULL: none */
    const struct harness *twin;    /* another with the same agent and workdir, or NULL */
    const struct place *workdir;
};

/* The harness of this agent with the nearest workdir that reaches the place. */
struct claim rules_claim(struct rules *rules, struct place *place, struct str agent);

/* The harness of this agent and this very workdir that follows `after`, or with NULL the first. */
const struct harness *rules_next_at(const struct place *workdir, struct str agent,
                                    const struct harness *after);

/* Whose work an opt-out is asked about. */
struct worker {
    struct str agent;
    bool is_named; /* the input names its harness, which is `harness` if that is defined */
    const struct harness *harness;
};

/* The opt-out that covers a place, or NULL. */
const struct harness *rules_opt_out(struct rules *rules, struct place *place,
                                    const struct worker *worker);
/* Whether an opt-out covers this very place, and not just one above it. */
bool rules_opts_out_at(const struct place *place);
/* A harness that does not contribute and whose workdir holds the place, or NULL. */
const struct harness *rules_closed(const struct place *place);
/* A harness that looks meant to opt out but does not, and whose workdir holds the place. */
const struct harness *rules_doubted(const struct place *place);
/* An opt-out whose folder does not exist, and may be a slip for one that holds the place. */
const struct harness *rules_mistyped(const struct place *place);
/* An opt-out whose folder may have been renamed since it held the place at that time, or NULL. */
const struct harness *rules_renamed(const struct place *place, int64_t time);
/* An opt-out with no workdir that may be running this agent anywhere, or NULL. */
const struct harness *rules_placeless(const struct rules *rules, struct str agent);

/* A workdir up to its first wildcard or {{template}}. */
struct str fixed_folder(struct str workdir);
