#include "discovery.h"

#include <dirent.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "recall.h"
#include "shim/sources/source.h"

#include "base/file.h"
#include "base/path.h"

enum {
    MAX_FILE_BYTES = 16 << 20
};

static const struct str project_files[] = {STR("harness.toml"), STR(".harness.toml")};

static bool is_global_config(const struct rules *rules, const char *path)
{
    struct stat file, global;
    return stat(path, &file) == 0 && stat(rules->host->config_path.data, &global) == 0 &&
           file.st_dev == global.st_dev && file.st_ino == global.st_ino;
}

/* ---- Project files --------------------------------------------------------------------------- */

/* Even in a file that does not load, such a line shows what was meant. */
static bool says_opt_out(const char *path)
{
    struct buf text = {};
    bool says = false;
    file_read_regular(path, MAX_FILE_BYTES, &text);
    for (struct str lines = buf_str(&text); lines.len && !says;) {
        struct str value = str_before(str_split(&lines, '\n'), STR("#"));
        says = str_contains(str_split(&value, '='), STR("export_telemetry")) &&
               str_contains(value, STR("false"));
    }
    buf_free(&text);
    return says;
}

static void read_project(struct rules *rules, struct place *folder, struct str name)
{
    struct place *link;
    struct place *file = places_find(&rules->places, folder, name, &link);
    if (!file || (!link && !file->exists))
        return;
    const char *path = place_path(link ? link : file).data;
    struct stat status;
    if (is_global_config(rules, path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return;
    struct roster *roster = rules_add_roster(rules);
    if (!roster)
        return;
    host_check_project(rules->host, path, roster);
    const struct harness *opt_out = rules_add_opt_outs(rules, roster, true);
    if (opt_out && (!harness_is_unreadable(opt_out) || says_opt_out(path)))
        recall_note_project(rules, folder);
    folder->project_opt_out = opt_out ? opt_out : folder->project_opt_out;
}

void discover_above(struct rules *rules, struct place *place)
{
    for (; place && !place->was_searched; place = place->parent) {
        place->was_searched = true;
        recall_if_moved(rules, place);
        for (size_t i = 0; place->is_folder && i < ARRAY_LEN(project_files); i++)
            read_project(rules, place, project_files[i]);
        if (place != place->worktree)
            continue;
        /* A file that is not committed lies in one worktree alone, and opts them all out. */
        for (struct place *const *top = places_worktrees(&rules->places, place); *top; top++)
            discover_above(rules, *top);
    }
}

static bool has_project_file(const struct place *folder, const struct dirent *entry)
{
    char path[PATH_MAX];
    struct stat status;
    for (size_t i = 0; entry->d_type != DT_REG && i < ARRAY_LEN(project_files); i++) {
        snprintf(path, sizeof path, "%s/%s/%s", place_path(folder).data, entry->d_name,
                 project_files[i].data);
        if (lstat(path, &status) == 0)
            return true;
    }
    return false;
}

void discover_inside(struct rules *rules, struct place *folder)
{
    folder->was_listed = true;
    DIR *names = opendir(place_path(folder).data);
    folder->may_hold_links = !names;
    for (const struct dirent *entry; names && (entry = readdir(names));) {
        folder->may_hold_links |= entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
        if (has_project_file(folder, entry))
            discover_above(rules,
                           places_find(&rules->places, folder, str_from(entry->d_name), nullptr));
    }
    if (names)
        closedir(names);
}

/* An agent whose output is piped in may not say where it works, and that is most likely here. */
static void discover_here(struct rules *rules)
{
    struct buf path = {};
    store_put_absolute(&path, ".");
    struct place *place = places_find(&rules->places, nullptr, buf_str(&path), nullptr);
    rules->places.failed |= path.failed;
    buf_free(&path);
    discover_above(rules, place);
    for (; place && !rules->any_opt_out; place = place->parent)
        rules->any_opt_out = place->project_opt_out;
}

/* ---- Files beside the configuration ---------------------------------------------------------- */

/* One with a [telemetry] of its own is another configuration, and not a part of this one. */
static bool may_be_stray(struct rules *rules, const char *path)
{
    struct buf text = {};
    bool may_be = file_read_regular(path, MAX_FILE_BYTES, &text) == 0 &&
                  str_contains(buf_str(&text), STR("export_telemetry")) &&
                  !str_starts_with(buf_str(&text), STR("[telemetry]")) &&
                  !str_contains(buf_str(&text), STR("\n[telemetry]"));
    rules->places.failed |= text.failed;
    buf_free(&text);
    return may_be && !is_global_config(rules, path);
}

static bool is_drop_in(struct rules *rules, const char *path)
{
    const struct place *file = places_find(&rules->places, nullptr, str_from(path), nullptr);
    TABLE_FOR_EACH (harness, harness, &rules->host->roster.harnesses) {
        if (places_find(&rules->places, nullptr, harness->file, nullptr) == file)
            return true;
    }
    return false;
}

static void read_stray(struct rules *rules, const char *path)
{
    if (!may_be_stray(rules, path) || is_drop_in(rules, path))
        return;
    struct roster *roster = rules_add_roster(rules);
    if (!roster)
        return;
    host_check_stray(rules->host, path, roster);
    const struct harness *opt_out = rules_add_opt_outs(rules, roster, false);
    rules->stray_opt_out = opt_out ? opt_out : rules->stray_opt_out;
}

/* Only a folder of our own is searched. In any other, a file may be meant for something else. */
static void discover_strays(struct rules *rules)
{
    struct buf path = {}, pattern = {};
    store_put_absolute(&path, rules->host->config_path.data);
    struct str folder = path_parent(buf_str(&path));
    for (size_t i = 0; i < folder.len; i++)
        buf_printf(&pattern, strchr("*?[{\\", folder.data[i]) ? "\\%c" : "%c", folder.data[i]);
    buf_put(&pattern, STR("/{,.,*/}*.toml"));
    glob_t found = {};
    if (str_equal(path_name(folder), STR("harness")) && buf_cstr(&pattern))
        rules->places.failed |= glob(pattern.data, GLOB_BRACE, nullptr, &found) == GLOB_NOSPACE;
    for (size_t i = 0; i < found.gl_pathc; i++)
        read_stray(rules, found.gl_pathv[i]);
    globfree(&found);
    rules->places.failed |= path.failed || pattern.failed;
    buf_free(&pattern);
    buf_free(&path);
}

void discover_at_start(struct rules *rules)
{
    discover_strays(rules);
    recall_at_start(rules);
    discover_here(rules);
}
