#include "recall.h"

#include <errno.h>

#include "discovery.h"
#include "shim/cli/print/say.h"

static void add_opt_out(struct rules *rules, const struct folder_list *list,
                        const struct place *folder, uint64_t line)
{
    struct roster *roster = rules_add_roster(rules);
    if (!roster)
        return;
    roster_add_remembered(roster, place_path(folder), buf_str(&list->path), line);
    rules_add_opt_outs(rules, roster, true);
}

static bool remember(struct folder_list *list, const struct place *folder)
{
    return folder_list_add(list, (struct listed_folder){place_path(folder), folder->identity});
}

/* ---- Moved folders --------------------------------------------------------------------------- */

/* Another folder may have taken its name. */
static bool has_moved(struct listed_folder listed, const struct place *at_its_path)
{
    return listed.identity && listed.identity != at_its_path->identity;
}

static void look_out_for(struct rules *rules, struct folder_list *list, struct listed_folder listed,
                         uint64_t line)
{
    rules->places.failed |= listed.identity && !intmap_set(&list->lines, listed.identity, line);
}

static void recognise(struct rules *rules, const struct folder_list *list,
                      const struct place *place)
{
    uint64_t line = intmap_get(&list->lines, place->identity);
    if (line)
        add_opt_out(rules, list, place, line);
}

void recall_if_moved(struct rules *rules, struct place *place)
{
    if (place->is_folder && !place->is_remembered_project)
        recognise(rules, &rules->remembered->projects, place);
    if (place->is_folder && !place->is_remembered_workdir)
        recognise(rules, &rules->remembered->workdirs, place);
}

/* ---- Projects -------------------------------------------------------------------------------- */

void recall_note_project(struct rules *rules, struct place *folder)
{
    struct folder_list *list = &rules->remembered->projects;
    if (!folder->is_remembered_project && !remember(list, folder))
        SAY(HT_LOG_WARN, "a project's opt-out cannot be remembered, so each branch needs its file",
            {"folder", place_path(folder)}, {"file", buf_str(&list->path)},
            {"error", str_from(strerror(errno))});
    folder->is_remembered_project = true;
}

static void locate_projects(struct rules *rules, struct str lines)
{
    for (uint64_t line = 1; lines.len; line++) {
        struct listed_folder listed = folder_list_next(&lines);
        struct place *folder = places_find(&rules->places, nullptr, listed.path, nullptr);
        if (folder && !has_moved(listed, folder))
            folder->is_remembered_project = true;
        look_out_for(rules, &rules->remembered->projects, listed, line);
    }
}

/* The branch that is checked out may lack the file, or have an older one. */
static void recall_projects(struct rules *rules, struct str lines)
{
    for (uint64_t line = 1; lines.len; line++) {
        struct place *folder =
            places_find(&rules->places, nullptr, folder_list_next(&lines).path, nullptr);
        discover_above(rules, folder);
        if (folder && !folder->project_opt_out)
            add_opt_out(rules, &rules->remembered->projects, folder, line);
        else if (folder && !rules->any_opt_out)
            rules->any_opt_out = folder->project_opt_out;
    }
}

/* ---- Workdirs -------------------------------------------------------------------------------- */

/* An opt-out follows its folder for as long as the configuration names the old path. */
static void locate_workdirs(struct rules *rules, struct str lines)
{
    for (uint64_t line = 1; lines.len; line++) {
        struct listed_folder listed = folder_list_next(&lines);
        struct place *folder = places_find(&rules->places, nullptr, listed.path, nullptr);
        if (folder && !has_moved(listed, folder))
            folder->is_remembered_workdir = true;
        if (folder && rules_opts_out_at(folder))
            look_out_for(rules, &rules->remembered->workdirs, listed, line);
    }
}

/* Transcripts go on naming a folder as it was before a rename, and a worktree that is removed. */
static void recall_workdirs(struct rules *rules, struct str lines)
{
    for (uint64_t line = 1; lines.len; line++) {
        struct place *folder =
            places_find(&rules->places, nullptr, folder_list_next(&lines).path, nullptr);
        if (folder && !folder->exists)
            add_opt_out(rules, &rules->remembered->workdirs, folder, line);
    }
}

void recall_note_workdir(struct rules *rules, struct place *folder)
{
    if (folder->is_folder && !folder->is_remembered_workdir)
        remember(&rules->remembered->workdirs, folder);
    folder->is_remembered_workdir = true;
}

static void remember_workdirs(struct rules *rules, struct place *place)
{
    if (rules_opts_out_at(place))
        recall_note_workdir(rules, place);
    for (struct place *child = place->first_guarded; child; child = child->next_guarded)
        remember_workdirs(rules, child);
}

void recall_at_start(struct rules *rules)
{
    struct buf projects = {}, workdirs = {};
    folder_list_read(&rules->remembered->projects, "opted-out", &projects);
    folder_list_read(&rules->remembered->workdirs, "former-workdirs", &workdirs);
    /* A place is searched only once, so the identities must be known before any is. */
    locate_projects(rules, buf_str(&projects));
    locate_workdirs(rules, buf_str(&workdirs));
    recall_projects(rules, buf_str(&projects));
    recall_workdirs(rules, buf_str(&workdirs));
    if (rules->places.root)
        remember_workdirs(rules, rules->places.root);
    rules->places.failed |= projects.failed || workdirs.failed;
    buf_free(&projects);
    buf_free(&workdirs);
}
