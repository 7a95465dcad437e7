#include "plugin/gate.h"

#include <stdlib.h>

enum {
    MAX_TOLD = 1024
};

struct told {
    struct table_entry entry;
    char name[256];
};

static bool is_news(struct gate *gate, struct str harness)
{
    struct told *told;
    harness = str_head(harness, sizeof told->name);
    if (gate->told.n_entries == MAX_TOLD || table_find(&gate->told, harness) ||
        !(told = malloc(sizeof *told)))
        return false;
    told->entry.key = (struct str){memcpy(told->name, harness.data, harness.len), harness.len};
    if (table_add(&gate->told, &told->entry))
        return true;
    free(told);
    return false;
}

enum verdict gate_decide(struct gate *gate, struct str harness)
{
    enum verdict verdict = consent_decide(gate->consent, harness);
    if (verdict == VERDICT_UNKNOWN_PROJECT && !is_news(gate, harness))
        return VERDICT_WITHHOLD;
    return verdict;
}

void gate_free(struct gate *gate)
{
    TABLE_FOR_EACH (told, told, &gate->told)
        free(told);
    table_free(&gate->told);
    consent_free(gate->consent);
}
