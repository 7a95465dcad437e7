#include "roster.h"

#include <limits.h>
#include <stdlib.h>

#include "folder.h"
#include "text.h"

/* Terminated too. */
static struct str copy_to(char **free_space, ht_str text)
{
    struct str copy = {*free_space, text.len};
    if (text.len)
        memcpy(*free_space, text.data, text.len);
    *free_space += text.len + 1;
    return copy;
}

void roster_add(struct roster *roster, const ht_harness *reported)
{
    size_t n_bytes =
        reported->name.len + reported->agent.len + reported->workdir.len + reported->file.len + 4;
    struct harness *harness = calloc(1, sizeof *harness + n_bytes);
    if (!harness) {
        roster->failed = true;
        return;
    }
    char *free_space = harness->strings;
    harness->name = copy_to(&free_space, reported->name);
    harness->agent = copy_to(&free_space, reported->agent);
    harness->workdir = copy_to(&free_space, reported->workdir);
    harness->file = copy_to(&free_space, reported->file);
    harness->line = reported->line;
    harness->opt = reported->opt;
    harness->contributes = reported->contributes;

    *(roster->last ? &roster->last->next : &roster->first) = harness;
    roster->last = harness;
}

/* The file itself may be a link to a shared one: the project is where the link is. */
static void resolve_project(struct harness *harness)
{
    struct buf *folder = &harness->closed_project;
    const char *file = harness->file.data;
    char real[PATH_MAX];
    buf_clear(folder);
    buf_printf(folder, "%.*s.", (int)(basename(file) - file), file);
    if (buf_cstr(folder) && realpath(folder->data, real)) {
        buf_clear(folder);
        buf_put(folder, str_from(real));
    }
}

void roster_resolve(struct roster *roster)
{
    for (struct harness *harness = roster->first; harness; harness = harness->next) {
        folder_resolve(&harness->real_workdir, harness->workdir);
        if (harness->opt == HT_OPT_OUT && str_contains(harness->name, STR("/")))
            resolve_project(harness);
        roster->failed |= harness->real_workdir.failed || harness->closed_project.failed;
    }
}

void roster_free(struct roster *roster)
{
    for (struct harness *harness = roster->first, *next; harness; harness = next) {
        next = harness->next;
        buf_free(&harness->real_workdir);
        buf_free(&harness->closed_project);
        free(harness);
    }
    *roster = (struct roster){0};
}

const struct harness *roster_find(const struct roster *roster, struct str name)
{
    const struct harness *harness = roster->first;
    while (harness && !str_equal(harness->name, name))
        harness = harness->next;
    return harness;
}

const struct harness *harness_claiming(const struct harness *first, struct str agent,
                                       struct str folder)
{
    if (!agent.len || !folder.len)
        return NULL;
    for (const struct harness *harness = first; harness; harness = harness->next)
        if (str_equal(buf_str(&harness->real_workdir), folder) && str_equal(harness->agent, agent))
            return harness;
    return NULL;
}

const char *harness_reason(const struct harness *harness)
{
    if (harness->opt != HT_OPT_UNSET)
        return harness->opt == HT_OPT_IN ? "export_telemetry = true" : "export_telemetry = false";
    return harness->contributes ? "export_all = true"
                                : "neither export_telemetry nor export_all is set";
}
