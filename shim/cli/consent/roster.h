/* The harnesses that a configuration defines, as the plugin reports them. */
#pragma once

#include "harness_telemetry.h"

#include "base/table.h"

/* Its strings are terminated. */
struct harness {
    struct table_entry entry; /* by name */
    struct str name;
    struct str agent; /* whose transcripts it writes, by that source's own name if there is one */
    struct str workdir;
    struct str file;
    struct str problem;
    uint64_t line; /* of its export_telemetry, or else of its table */
    uint16_t opt;  /* HT_OPT_* */
    bool contributes;
    char strings[];
};

/* A zeroed one is empty. */
struct roster {
    struct table harnesses; /* in the order reported */
    bool is_selective;      /* the plugin has said that export_all is off */
    bool has_settings;
    bool failed; /* memory ran out, so an opt-out may be missing */
};

void roster_add(struct roster *roster, const ht_harness *theirs);
/* Adds an opt-out that stands for a project's earlier one. It is named after its folder. */
void roster_add_remembered(struct roster *roster, struct str folder, struct str file,
                           uint64_t line);
void roster_note_setting(struct roster *roster, const ht_setting *setting);
/* False if the plugin would surely withhold that harness's items. */
bool roster_may_export(const struct roster *roster, struct str name);
void roster_free(struct roster *roster);

static inline const struct harness *roster_find(const struct roster *roster, struct str name)
{
    return table_find(&roster->harnesses, name);
}

static inline bool harness_is_projects(const struct harness *harness)
{
    return str_contains(harness->name, STR("/"));
}

/* It stands for a project file that does not load. */
static inline bool harness_is_unreadable(const struct harness *harness)
{
    return str_ends_with(harness->name, STR("/"));
}

static inline bool harness_is_remembered(const struct harness *harness)
{
    return str_starts_with(harness->name, STR("/")) && str_equal(harness->name, harness->workdir);
}

/* Why it contributes or does not, in the configuration's words. */
const char *harness_reason(const struct harness *harness);
/* The one name of an agent that goes by several. */
struct str agent_name(struct str name);
