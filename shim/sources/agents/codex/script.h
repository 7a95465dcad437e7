/* A script that runs, as scripts.c and printed.c share it. */
#pragma once

#include "rollout.h"

enum {
    MAX_ID = 128
};

/* A place in a script that calls a tool. */
struct site {
    bool is_command;
    bool is_poll;
    bool is_literal;
    bool is_conditional;
    int64_t process; /* of a poll, if the script spells it out */
};

struct script {
    struct table_entry entry;
    char id[MAX_ID];
    struct buf source;
    int64_t started_at;
    uint64_t cell; /* a hash, once it has yielded */
    bool is_parallel;
    bool names_exit_code;
    bool names_process;
    bool makes_json; /* and so may print a result within other text */

    /* The counts of `struct tools` when it began. */
    uint64_t n_items;
    uint64_t n_failed_items;
    uint64_t n_unexpected_commands;

    size_t n_computed;    /* of its calls whose input is not all known */
    size_t next_site;     /* the first that has not been given a printed result */
    size_t n_repeats;     /* of sites in loops */
    int64_t last_process; /* of the latest command that it printed as running */
    size_t n_sites;
    struct site sites[];
};

struct site_id {
    char text[MAX_ID + 24];
};

/* The ID of a site's call. It lies in `id`. */
struct str id_of_site(struct site_id *id, const struct script *script, size_t index);
/* The call of a site that has no outcome yet, or NULL. */
struct call *call_of_site(struct rollout *rollout, const struct script *script, size_t index);

/* Counts a call whose input is not all known. False, with a report, if there are too many. */
bool script_count_computed(struct rollout *rollout, struct script *script);

/* Gives the sites the results that an output has. Returns what the script threw, if anything. */
struct str script_read_printed(struct rollout *rollout, struct script *script, struct json output);
