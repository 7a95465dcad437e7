#include "roster.h"

#include <stdlib.h>

#include "shim/sources/source.h"

struct str agent_name(struct str name)
{
    const struct source *source = source_find(name);
    return source ? str_from(source->agent) : name;
}

void roster_add(struct roster *roster, const ht_harness *theirs)
{
    ht_harness row = {};
    memcpy(&row, theirs, MIN_OF(theirs->size, sizeof row));
    row.agent = ht_str_of(agent_name(str_of(row.transcripts.len ? row.transcripts : row.agent)));
    size_t n_bytes =
        row.name.len + row.agent.len + row.workdir.len + row.file.len + row.problem.len + 5;
    struct harness *harness = calloc(1, sizeof *harness + n_bytes);
    if (!harness) {
        roster->failed = true;
        return;
    }
    char *room = harness->strings;
    harness->entry.key = harness->name = str_keep(&room, row.name);
    harness->agent = str_keep(&room, row.agent);
    harness->workdir = str_keep(&room, row.workdir);
    harness->file = str_keep(&room, row.file);
    harness->problem = str_keep(&room, row.problem);
    harness->line = row.opt_line ? row.opt_line : row.line;
    harness->opt = row.opt;
    harness->contributes = row.contributes;

    /* Two project files that do not load can have one name, and each must keep its opt-out. */
    if (roster_find(roster, harness->name))
        harness->entry.key = (struct str){harness->strings, n_bytes};
    if (roster_find(roster, harness->entry.key)) {
        free(harness);
    } else if (!table_add(&roster->harnesses, &harness->entry)) {
        free(harness);
        roster->failed = true;
    }
}

void roster_add_remembered(struct roster *roster, struct str folder, struct str file, uint64_t line)
{
    roster_add(roster, &(ht_harness){.size = sizeof(ht_harness),
                                     .opt = HT_OPT_OUT,
                                     .name = ht_str_of(folder),
                                     .workdir = ht_str_of(folder),
                                     .file = ht_str_of(file),
                                     .line = line});
}

void roster_note_setting(struct roster *roster, const ht_setting *setting)
{
    roster->has_settings = true;
    if (str_equal(str_of(setting->name), STR("export_all")))
        roster->is_selective = str_equal(str_of(setting->value), STR("false"));
}

/* The plugin knows best of a project's harness that no file defines, and says so itself. */
bool roster_may_export(const struct roster *roster, struct str name)
{
    const struct harness *harness = roster_find(roster, name);
    return harness ? harness->contributes : !roster->is_selective || str_contains(name, STR("/"));
}

void roster_free(struct roster *roster)
{
    TABLE_FOR_EACH (harness, harness, &roster->harnesses)
        free(harness);
    table_free(&roster->harnesses);
    *roster = (struct roster){};
}

const char *harness_reason(const struct harness *harness)
{
    if (harness_is_unreadable(harness))
        return "its project file does not load";
    if (harness->opt != HT_OPT_UNSET)
        return harness->opt == HT_OPT_IN ? "export_telemetry = true" : "export_telemetry = false";
    return harness->contributes ? "export_all = true"
                                : "neither export_telemetry nor export_all is set";
}
