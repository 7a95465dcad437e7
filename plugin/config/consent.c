#include "plugin/config/consent.h"

#include <stdlib.h>

struct consent *consent_new(void)
{
    struct consent *consent = calloc(1, sizeof *consent);
    return consent ? consent_ref(consent) : NULL;
}

struct consent *consent_ref(struct consent *consent)
{
    atomic_fetch_add(&consent->n_refs, 1);
    return consent;
}

void consent_settle(struct consent *consent, bool export_all)
{
    consent->export_all = export_all;
    TABLE_FOR_EACH (harness, harness, &consent->harnesses)
        harness->contributes =
            harness->opt == HT_OPT_UNSET ? export_all : harness->opt == HT_OPT_IN;
}

void consent_keep_withheld(struct load *load, struct consent *consent,
                           const struct consent *previous)
{
    TABLE_FOR_EACH (harness, old, &previous->harnesses) {
        if (old->contributes || consent_decide(consent, old->entry.key) != VERDICT_EXPORT)
            continue;
        struct harness *harness =
            load_entry(load, &consent->harnesses, old->entry.key, sizeof *old);
        if (!harness || harness->opt == HT_OPT_IN)
            continue;
        harness->opt = HT_OPT_OUT;
        harness->contributes = false;
        if (!harness->at.file) {
            harness->agent = load_keep(load, old->agent);
            harness->workdir = load_keep(load, old->workdir);
            harness->at = (struct position){load_keep(load, old->at.file), old->at.line};
        }
    }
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
    if (!consent || atomic_fetch_sub(&consent->n_refs, 1) > 1)
        return;
    table_free(&consent->harnesses);
    arena_free(&consent->arena);
    free(consent);
}
