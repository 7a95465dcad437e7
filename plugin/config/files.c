#include "plugin/config/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "plugin/config/path.h"
#include "plugin/config/tables.h"
#include "plugin/config/text.h"

/* A string in one of the top-level tables; *found is NULL without it. */
static bool find_string(struct load *load, const struct document *document, const char *table_name,
                        const char *key, const struct toml_value **found)
{
    *found = NULL;
    TOML_FOR_EACH (table, document->root) {
        if (table->type == TOML_TABLE && str_equal(table->key, str_from(table_name)))
            return document_find(load, document, table_name, table, key, TOML_STRING, found);
    }
    return true;
}

static bool read_drop_in(struct load *load, const struct document *global, const char *directory,
                         const char *name, struct consent *consent)
{
    if (!str_ends_with(str_from(name), STR(".toml")) &&
        !(document_is_cfg(name) && document_is_cfg(global->path)))
        return true;
    const char *path = load_printf(load, "%s/%s", directory, name);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;

    struct document document = {
        .kind = DOCUMENT_DROP_IN, .name = path, .path = path, .directory = global->directory};
    bool ok = document_read(load, &document) && tables_read(load, &document, NULL, consent);
    document_free(&document);
    return ok;
}

static int compare_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool read_drop_ins(struct load *load, const struct document *global, struct consent *consent)
{
    const struct toml_value *key;
    if (!find_string(load, global, "server", "harness_d", &key))
        return false;
    if (!key || !text_trim(key->text).len)
        return true;
    const char *directory;
    const char *problem = path_resolve(load, global->directory, text_trim(key->text), &directory);
    if (problem)
        return document_refuse(load, global, "server", key, problem);

    struct dirent **entries;
    int n_entries = scandir(directory, &entries, NULL, compare_bytes);
    if (n_entries < 0) {
        const char *reason = load_strerror(load, errno);
        return document_refuse(load, global, "server", key,
                               load_printf(load, "cannot read %s: %s; create it or remove the key",
                                           load_show(load, str_from(directory)), reason));
    }
    bool ok = true;
    for (int i = 0; i < n_entries; i++) {
        ok = ok && read_drop_in(load, global, directory, entries[i]->d_name, consent);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

bool files_read_global(struct load *load, const char *name, const char *path,
                       struct telemetry *telemetry, struct consent *consent)
{
    struct document document = {
        .kind = DOCUMENT_GLOBAL,
        .name = name,
        .path = path,
        .directory = path_directory(load, path),
    };
    bool ok = document_read(load, &document) && tables_read(load, &document, telemetry, consent) &&
              read_drop_ins(load, &document, consent);
    document_free(&document);
    return ok;
}

/* The daemon's name for a project that gives none: "My App (2)" is "my-app-2". */
static const char *slug_of(struct load *load, const char *directory)
{
    struct buf slug = {0};
    const char *slash = strrchr(directory, '/');
    for (const char *at = slash ? slash + 1 : ""; *at; at++) {
        if (!ascii_is_alnum(*at))
            continue;
        if (slug.len && !ascii_is_alnum(at[-1]))
            buf_put_char(&slug, '-');
        buf_put_char(&slug, ascii_lower(*at));
    }
    if (!slug.len)
        buf_put(&slug, STR("unnamed"));
    return load_take(load, &slug).data;
}

static bool name_project(struct load *load, struct document *document)
{
    const struct toml_value *key;
    if (!find_string(load, document, "project", "name", &key))
        return false;
    struct str name = key ? text_trim(key->text) : STR("");
    if (text_has_control(name))
        return document_refuse(load, document, "project", key, "holds a control character");
    document->project = name.len ? load_copy(load, name).data : slug_of(load, document->directory);
    return strcmp(document->project, "scratch") != 0 ||
           load_fail(load, document_at(document, key ? key : document->root),
                     "the project name \"scratch\" is reserved; set another as [project] name");
}

/* Turns the load's failure into a warning, and returns its message. */
static const char *forgive(struct load *load)
{
    const char *problem = load->problem;
    load->problem = NULL;
    if (problem)
        load_warn(load, NOWHERE, "%s; the project is withheld", problem);
    return problem;
}

static void read_project(struct load *load, const char *path, struct project *project,
                         struct consent *consent, const struct consent *previous)
{
    struct document document = {
        .kind = DOCUMENT_PROJECT,
        .name = project->entry.key.data,
        .path = path,
        .directory = path_directory(load, path),
    };
    bool is_whole = document_read(load, &document);
    const char *first_problem = load->problem;
    /* Part of a file that names no project must not replace the name that is remembered. */
    const struct toml_value *name = NULL;
    if (!is_whole && document.root)
        find_string(load, &document, "project", "name", &name);
    if ((is_whole || name) && name_project(load, &document))
        tables_read(load, &document, NULL, consent);
    if (!is_whole)
        load->problem = first_problem;
    project->problem = forgive(load);
    document_free(&document);

    const struct project *old =
        previous ? table_find(&previous->projects, project->entry.key) : NULL;
    project->directory = document.directory;
    if (!document.project && old)
        project->prefix = load_keep(load, old->prefix);
    else
        project->prefix = load_printf(
            load, "%s/", document.project ? document.project : slug_of(load, document.directory));
}

void files_read_projects(struct load *load, const ht_str *paths, size_t n_paths,
                         struct consent *consent, const struct consent *previous)
{
    for (size_t i = 0; i < n_paths && !load->out_of_memory; i++) {
        const char *path = path_from_host(load, (struct str){paths[i].data, paths[i].len});
        if (!path) {
            forgive(load);
            continue;
        }
        struct project *project =
            load_entry(load, &consent->projects, str_from(path_clean(load, path)), sizeof *project);
        /* A host may well name a file twice. */
        if (project && !project->prefix)
            read_project(load, path, project, consent, previous);
    }
}
