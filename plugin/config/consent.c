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

void consent_declare(struct load *load, struct consent *consent,
                     const ht_declared_harness *declared, size_t n_declared)
{
    for (size_t i = 0; i < n_declared; i++) {
        struct str name = {declared[i].name.data, declared[i].name.len};
        struct harness *harness =
            name.len ? load_entry(load, &consent->harnesses, name, sizeof *harness) : NULL;
        if (harness && declared[i].flags & HT_DECLARED_OPT_OUT)
            harness->is_vetoed = true;
    }
}

/* Carries a harness of an earlier consent over as an opt-out, unless it now opts in. */
static void keep_as_opt_out(struct load *load, struct consent *consent, const struct harness *old)
{
    struct harness *harness = load_entry(load, &consent->harnesses, old->entry.key, sizeof *old);
    if (!harness || harness->opt == HT_OPT_IN)
        return;
    harness->opt = HT_OPT_OUT;
    harness->contributes = false;
    if (!harness->at.file) {
        harness->agent = load_keep(load, old->agent);
        harness->transcripts = load_keep(load, old->transcripts);
        harness->workdir = load_keep(load, old->workdir);
        harness->at = (struct position){load_keep(load, old->at.file), old->at.line};
        harness->opt_line = old->opt_line;
    }
}

/* The project whose file defines this harness, if that file does not load. */
static const struct project *failed_project_of(const struct consent *consent,
                                               const struct harness *harness)
{
    if (!harness->at.file || !str_contains(harness->entry.key, STR("/")))
        return NULL;
    const struct project *project = table_find(&consent->projects, str_from(harness->at.file));
    return project && project->problem ? project : NULL;
}

static bool opts_out_elsewhere(const struct harness *harness, const struct project *project)
{
    if (harness->opt != HT_OPT_OUT || !harness->workdir)
        return false;
    size_t len = strlen(project->directory);
    return strncmp(harness->workdir, project->directory, len) != 0 ||
           (harness->workdir[len] != '\0' && harness->workdir[len] != '/');
}

void consent_veto_failed_projects(struct load *load, struct consent *consent)
{
    struct table failed = {0};
    TABLE_FOR_EACH (project, project, &consent->projects) {
        if (project->problem)
            load_entry(load, &failed, str_from(project->prefix), sizeof(struct table_entry));
    }
    TABLE_FOR_EACH (harness, harness, &consent->harnesses) {
        struct str name = harness->entry.key;
        const char *slash = memrchr(name.data, '/', name.len);
        if (slash && table_find(&failed, str_head(name, (size_t)(slash - name.data) + 1)))
            harness->is_vetoed = true;
    }
    table_free(&failed);
}

void consent_drop_failed_files(struct load *load, struct consent *consent,
                               const struct consent *previous)
{
    TABLE_FOR_EACH (harness, harness, &consent->harnesses) {
        const struct project *project = failed_project_of(consent, harness);
        if (project && !opts_out_elsewhere(harness, project))
            table_remove(&consent->harnesses, &harness->entry);
    }
    if (!previous)
        return;
    TABLE_FOR_EACH (harness, old, &previous->harnesses) {
        const struct project *project = failed_project_of(consent, old);
        if (project && opts_out_elsewhere(old, project))
            keep_as_opt_out(load, consent, old);
    }
}

void consent_settle(struct consent *consent, bool export_all)
{
    consent->export_all = export_all;
    TABLE_FOR_EACH (harness, harness, &consent->harnesses)
        harness->contributes = !harness->is_vetoed && harness_consents(harness, export_all);
}

void consent_keep_withheld(struct load *load, struct consent *consent,
                           const struct consent *previous)
{
    TABLE_FOR_EACH (harness, old, &previous->harnesses) {
        if (!old->contributes && consent_decide(consent, old->entry.key) == VERDICT_EXPORT)
            keep_as_opt_out(load, consent, old);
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
    table_free(&consent->projects);
    arena_free(&consent->arena);
    free(consent);
}
