#include "plugin/config/config.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "plugin/config/files.h"
#include "plugin/config/path.h"
#include "plugin/config/report.h"
#include "plugin/config/rotation.h"
#include "plugin/config/secrets.h"

struct config {
    struct resolved resolved;

    /* For a reload. */
    struct telemetry telemetry;
    const char *name; /* of the global file, as the host gave it */
    const char *path; /* absolute; NULL without one */
    bool existed;
    const char *home;
    ht_init_args callbacks;
    struct consent *latest;

    struct arena arena;
};

static struct str from_host(ht_str text)
{
    return (struct str){text.data, text.len};
}

/* A link to nowhere counts, and so does a file that may be there but cannot be reached. */
static bool may_exist(const char *path)
{
    struct stat status;
    return path && (lstat(path, &status) == 0 || errno != ENOENT);
}

static bool remember_host(struct load *load, const ht_init_args *args, const struct env *env,
                          struct config *config)
{
    load->environment = secrets_keep_environment(load, args->env, args->n_env);
    config->home = load->home = load_copy(load, env_from_host(env, "HOME").value).data;
    config->callbacks =
        (ht_init_args){.context = args->context, .report_harness = args->report_harness};
    if (!args->config_path.len)
        return true;
    config->name = load_copy(load, from_host(args->config_path)).data;
    config->path = path_from_host(load, from_host(args->config_path));
    config->existed = may_exist(config->path);
    return config->path;
}

/* A global file that was there at first must still be: its opt-outs would go with it, while its
 * export_all stays. */
static bool read_files(struct load *load, const struct config *config, const ht_reload_args *args,
                       struct telemetry *telemetry, struct consent *consent)
{
    telemetry_init(telemetry, config->name);
    if ((config->existed || may_exist(config->path)) &&
        !files_read_global(load, config->name, config->path, telemetry, consent))
        return false;
    files_read_projects(load, args->project_files, args->n_project_files, consent, config->latest);
    consent_drop_failed_files(load, consent, config->latest);
    consent_declare(load, consent, args->declared, args->n_declared);
    consent_veto_failed_projects(load, consent);
    return !load->out_of_memory;
}

/* A host that attributes sessions by their directory would not know these as withheld. A project
 * file fails nothing, and its own folder tells the host what to withhold. */
static bool check_workdirs(struct load *load, const struct config *config,
                           const struct consent *consent)
{
    if (!config->callbacks.report_harness || !telemetry_has_destination(&config->telemetry))
        return true;
    TABLE_FOR_EACH (harness, harness, &consent->harnesses) {
        if (harness->doubt && (harness->contributes || harness->opt == HT_OPT_OUT))
            load_warn(load, harness->at, "[%s] %s", load_show(load, harness->entry.key),
                      harness->doubt);
        if (!harness->workdir_problem || harness_consents(harness, consent->export_all))
            continue;
        const char *message =
            load_printf(load, "[%s] \"workdir\": %s", load_show(load, harness->entry.key),
                        harness->workdir_problem);
        if (!str_contains(harness->entry.key, STR("/")))
            return load_fail(load, harness->at, "%s", message);
        load_warn(load, harness->at, "%s", message);
    }
    return true;
}

static bool load_consent(struct load *load, const ht_init_args *args, struct config *config,
                         struct consent *consent)
{
    /* The harnesses go with the consent, and only [telemetry] is kept past a reload. */
    load->arena = &consent->arena;
    ht_reload_args harnesses = {
        .project_files = args->project_files,
        .n_project_files = args->n_project_files,
        .declared = args->declared,
        .n_declared = args->n_declared,
    };
    bool ok = read_files(load, config, &harnesses, &config->telemetry, consent);
    load->arena = &config->arena;
    telemetry_keep(load, &config->telemetry);
    consent_settle(consent, config->telemetry.values[KEY_EXPORT_ALL].number);
    return ok && check_workdirs(load, config, consent);
}

static bool reads_env_file(const struct config *config)
{
    const struct settings *settings = &config->resolved.settings;
    for (size_t i = 0; i < settings->n_destinations; i++) {
        if (settings->destinations[i].type->otlp_infix)
            return config->telemetry.values[KEY_ENV_FILE].text;
    }
    return false;
}

static bool load_all(struct load *load, const ht_init_args *args, struct config *config,
                     struct consent *consent)
{
    struct env env = {.host = args->env, .n_host = args->n_env};
    load->arena = &config->arena;
    bool ok =
        remember_host(load, args, &env, config) && load_consent(load, args, config, consent) &&
        resolve(load, &config->telemetry, &env, from_host(args->host_version), &config->resolved);
    env_free(&env);
    struct settings *settings = &config->resolved.settings;
    if (ok && !load->out_of_memory && reads_env_file(config))
        settings->sinks.credentials = rotation_new(load, &config->telemetry, settings);
    if (ok)
        report_settings(load, args, &config->telemetry, &config->resolved);
    if (ok && !(args->flags & HT_INIT_CHECK_ONLY))
        report_startup(load, &config->telemetry, &config->resolved);
    return ok;
}

static struct consent *publish(struct config *config, struct consent *consent)
{
    consent_free(config->latest);
    config->latest = consent_ref(consent);
    report_harnesses(&config->callbacks, consent);
    return consent;
}

ht_status config_load(const ht_init_args *args, struct log *log, struct config **config,
                      struct consent **consent, const ht_error *error)
{
    struct config *new_config = calloc(1, sizeof *new_config);
    struct consent *new_consent = consent_new();
    struct load load = {.log = log, .out_of_memory = !new_config || !new_consent};
    bool ok = new_config && new_consent && load_all(&load, args, new_config, new_consent);

    ht_status status = load_finish(&load, error);
    if (!ok || status != HT_OK) {
        config_free(new_config);
        consent_free(new_consent);
        return status;
    }
    *config = new_config;
    *consent = publish(new_config, new_consent);
    return HT_OK;
}

static void reload_all(struct load *load, const struct config *config, const ht_reload_args *args,
                       struct consent *consent)
{
    struct telemetry telemetry;
    load->arena = &consent->arena;
    if (!read_files(load, config, args, &telemetry, consent))
        return;
    consent_settle(consent, config->telemetry.values[KEY_EXPORT_ALL].number);
    /* A file that turns export_all off may drop its opt-outs, as may one that is half saved. Under
     * the export_all that still runs, that would export what neither version consents to. */
    if (!telemetry.values[KEY_EXPORT_ALL].number)
        consent_keep_withheld(load, consent, config->latest);
    if (!check_workdirs(load, config, consent))
        return;
    const char *changes = telemetry_changes(load, &config->telemetry, &telemetry);
    if (*changes)
        load_warn(load, (struct position){config->name, 0},
                  "[telemetry] changed (%s); the change is pending a restart", changes);
}

ht_status config_reload(struct config *config, const ht_reload_args *args, struct log *log,
                        struct consent **consent, const ht_error *error)
{
    struct credentials *credentials = config->resolved.settings.sinks.credentials;
    bool has_memory = !credentials || credentials->reread(credentials);
    struct consent *new_consent = has_memory ? consent_new() : NULL;
    struct load load = {.log = log, .home = config->home, .out_of_memory = !new_consent};
    load.environment = config->resolved.settings.sinks.environment;
    if (new_consent)
        reload_all(&load, config, args, new_consent);

    ht_status status = load_finish(&load, error);
    if (status != HT_OK) {
        consent_free(new_consent);
        return status;
    }
    *consent = publish(config, new_consent);
    return HT_OK;
}

const struct settings *config_settings(const struct config *config)
{
    return &config->resolved.settings;
}

void config_free(struct config *config)
{
    if (!config)
        return;
    consent_free(config->latest);
    credentials_unref(config->resolved.settings.sinks.credentials);
    arena_free(&config->arena);
    free(config);
}
