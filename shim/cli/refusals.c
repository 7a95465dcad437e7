#include "refusals.h"

#include <stdlib.h>

#include "say.h"

/* Names come from the input, so both their number and their length are bounded. */
enum {
    MAX_REFUSALS = 4096,
    MAX_NAME = 256
};

struct refusal {
    struct table_entry entry;
    char name[];
};

static void explain(const struct roster *roster, struct str name)
{
    const struct harness *harness = roster_find(roster, BY_NAME, name);
    if (harness && harness->opt == HT_OPT_OUT) {
        SAY(HT_LOG_INFO, "harness withheld: it has opted out", {"harness", name},
            {"reason", str_from(harness_reason(harness))}, {"file", harness->file});
    } else if (!str_contains(name, STR("/"))) {
        SAY(HT_LOG_WARN, "harness withheld: it is not opted in", {"harness", name},
            {"fix", STR("set export_telemetry = true on it, or export_all = true in [telemetry]")});
    } else if (harness) {
        SAY(HT_LOG_WARN, "harness withheld: it is not opted in", {"harness", name},
            {"fix", STR("set export_all = true in [telemetry]")});
    }
    /* The plugin itself speaks of a harness whose project file it was not given. */
}

static void forget(struct refusals *refusals, struct table_entry *entry)
{
    table_remove(&refusals->told, entry);
    free(entry);
}

void refusals_note(struct refusals *refusals, const struct roster *roster, struct str harness)
{
    struct str key = str_head(harness, MAX_NAME);
    if (table_find(&refusals->told, key))
        return;
    explain(roster, harness);

    if (refusals->told.n_entries == MAX_REFUSALS)
        forget(refusals, refusals->told.oldest);
    struct refusal *refusal = malloc(sizeof *refusal + key.len);
    if (!refusal)
        return;
    refusal->entry.key = (struct str){memcpy(refusal->name, key.data, key.len), key.len};
    if (!table_add(&refusals->told, &refusal->entry))
        free(refusal);
}

void refusals_deinit(struct refusals *refusals)
{
    TABLE_FOR_EACH (refusal, refusal, &refusals->told)
        forget(refusals, &refusal->entry);
    table_free(&refusals->told);
}
