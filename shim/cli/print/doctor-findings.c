#include "doctor.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct finding doctor_ask(struct diagnosis *diagnosis, struct str folder, const char *agent)
{
    /* An agent records its folder with the links followed. */
    char given[PATH_MAX], real[PATH_MAX];
    snprintf(given, sizeof given, "%.*s", STR_ARG(folder));
    if (realpath(given, real))
        folder = str_from(real);
    const struct item item = {.abi.adapter = ht_str_of(str_from(agent)),
                              .origin = {.began = folder, .folder = folder}};
    struct verdict export = consent_decide(&diagnosis->export, &item);
    struct verdict watch = consent_decide(&diagnosis->watch, &item);
    struct finding finding = {
        .leaves_by_export = export.reason == ALLOWED && diagnosis->has_destination,
        .leaves_by_watch = watch.reason == ALLOWED && diagnosis->has_destination,
        .name = export.name,
        .has_harness = export.by,
        .why = reason_text(export.reason),
        .file = export.by ? export.by->file : STR(""),
        .line = export.by ? export.by->line : 0,
    };
    if (export.reason != ALLOWED)
        return finding;
    if (export.by && export.by->opt == HT_OPT_IN) {
        finding.why = harness_reason(export.by);
    } else {
        const struct setting *export_all = host_setting(diagnosis->host, "export_all");
        finding.why = watch.reason == ALLOWED
                          ? "export_all = true"
                          : "export_all = true, but watch needs a harness here or --harness NAME";
        finding.file = buf_str(&diagnosis->host->config_path);
        finding.line = export_all ? export_all->line : 0;
    }
    if (!diagnosis->has_destination)
        finding = (struct finding){.name = export.name,
                                   .has_harness = finding.has_harness,
                                   .why = "no destination is configured"};
    return finding;
}

static struct place *workdir_of(struct diagnosis *diagnosis, struct str workdir)
{
    return places_find(&consent_rules(&diagnosis->export)->places, nullptr, workdir, nullptr);
}

bool doctor_lacks_workdir(struct diagnosis *diagnosis, const struct harness *harness)
{
    const struct place *place = workdir_of(diagnosis, fixed_folder(harness->workdir));
    return place && !place->is_folder;
}

const struct harness *doctor_next_twin(struct diagnosis *diagnosis, const struct harness *harness,
                                       const struct harness *after)
{
    const struct place *place = workdir_of(diagnosis, harness->workdir);
    return place ? rules_next_at(place, harness->agent, after) : nullptr;
}
