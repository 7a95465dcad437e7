/* Decides whether an item may leave, and under which harness's name. */
#pragma once

#include "rules.h"
#include "shim/sources/model/item.h"

enum reason {
    ALLOWED,
    WITHHELD_BY_INPUT,
    WITHHELD_OPT_OUT,
    WITHHELD_PATH,
    WITHHELD_PROJECT,
    WITHHELD_REMEMBERED,
    WITHHELD_UNKNOWN_FOLDER,
    WITHHELD_MISSING_OPT_OUT,
    WITHHELD_RENAMED_OPT_OUT,
    WITHHELD_PLACELESS_OPT_OUT,
    WITHHELD_CLOSED,
    WITHHELD_DOUBTED,
    WITHHELD_AMBIGUOUS,
    WITHHELD_UNCLAIMED,
    WITHHELD_LEFT_OPT_IN,
    WITHHELD_NOT_OPTED_IN,
    WITHHELD_NO_MEMORY,
    N_REASONS
};

/* It lasts until the next decision. */
struct verdict {
    enum reason reason;
    struct str name;            /* the harness, if it has come to one */
    const struct harness *by;   /* whose definition decided, or NULL */
    const struct harness *twin; /* for WITHHELD_AMBIGUOUS */
    bool hides_title;           /* the title may tell of work that is withheld */
};

/* Set the first four members, and zero the rest. */
struct consent {
    const struct host *host;
    const char *fallback; /* --harness, or NULL */
    bool falls_back_to_agent;
    bool is_service; /* it outlives folders, links and edits, so it looks again now and then */

    struct rules rules;
    unsigned generation; /* the host's, when the rules were built */
    int64_t built_at;
    struct remembered remembered;
    struct roster saved; /* the configuration as it was when it last loaded */
    uint64_t fault;      /* a hash of what was last said to be wrong with the saved configuration */
    uint64_t accepted_fault;
    struct buf word;
};

struct verdict consent_decide(struct consent *consent, const struct item *item);
/* The rules as they are now. */
struct rules *consent_rules(struct consent *consent);
/* Whether the saved configuration does not load, and so may hold an opt-out that cannot be read. */
bool consent_is_in_doubt(struct consent *consent);
/* Ends that doubt, for whoever has asked for a reload and been told that it failed. */
void consent_accept_fault(struct consent *consent);
void consent_free(struct consent *consent);

const char *reason_text(enum reason reason);
