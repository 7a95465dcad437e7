#include "plugin/config/consent.h"

#include <stdlib.h>

void consent_settle(struct consent *consent, bool export_all)
{
    consent->export_all = export_all;
    TABLE_FOR_EACH (harness, harness, &consent->harnesses)
        harness->contributes =
            harness->opt == HT_OPT_UNSET ? export_all : harness->opt == HT_OPT_IN;
}

enum verdict consent_decide(const struct consent *consent, struct str harness)
{
    const struct harness *defined = table_find(&consent->harnesses, harness);
    if (defined)
        return defined->contributes ? VERDICT_EXPORT : VERDICT_WITHHOLD;
    if (harness.len && memchr(harness.data, '/', harness.len))
        return VERDICT_UNKNOWN_PROJECT;
    return consent->export_all ? VERDICT_EXPORT : VERDICT_WITHHOLD;
}

void consent_free(struct consent *consent)
{
    if (!consent)
        return;
    table_free(&consent->harnesses);
    arena_free(&consent->arena);
    free(consent);
}
