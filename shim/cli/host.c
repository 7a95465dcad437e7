#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli.h"
#include "print/say.h"
#include "print/text.h"

#include "base/path.h"

static struct host *host_at(uintptr_t context)
{
    return (struct host *)context; /* NOLINT(performance-no-int-to-ptr) */
}

static void on_log(uintptr_t context, const ht_log_entry *entry)
{
    (void)context;
    say_entry(entry);
}

static void on_setting(uintptr_t context, const ht_setting *reported)
{
    struct host *host = host_at(context);
    roster_note_setting(&host->reported, reported);
    struct setting *setting = malloc(sizeof *setting + reported->name.len + reported->value.len +
                                     reported->source.len + 3);
    if (!setting) {
        host->reported.failed = true;
        return;
    }
    char *room = (char *)(setting + 1);
    *setting = (struct setting){.line = reported->size >= sizeof *reported ? reported->line : 0};
    setting->name = str_keep(&room, reported->name).data;
    setting->value = str_keep(&room, reported->value).data;
    setting->source = str_keep(&room, reported->source).data;

    struct setting **end = &host->settings;
    while (*end)
        end = &(*end)->next;
    *end = setting;
}

static void on_harness(uintptr_t context, const ht_harness *reported)
{
    roster_add(&host_at(context)->reported, reported);
}

static void on_acknowledgement(uintptr_t context, const ht_acknowledgement *acknowledgement)
{
    const struct host_mode *mode = &host_at(context)->mode;
    mode->acknowledge(mode->context, acknowledgement);
}

static void adopt_roster(struct host *host)
{
    roster_free(&host->roster);
    host->roster = host->reported;
    host->reported = (struct roster){0};
    host->generation++;
}

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void put_config_path(struct buf *out, const char *given)
{
    const char *path;
    if ((path = given) || (path = variable("HARNESS_CONFIG")))
        buf_put(out, str_from(path));
    else if ((path = variable("XDG_CONFIG_HOME")))
        buf_printf(out, "%s/harness/harness.toml", path);
    else if ((path = variable("HOME")))
        buf_printf(out, "%s/.config/harness/harness.toml", path);
}

static ht_str *to_list(const char *const *strings, size_t n)
{
    ht_str *list = calloc(n + 1, sizeof *list);
    for (size_t i = 0; list && i < n; i++)
        list[i] = ht_str_of(str_from(strings[i]));
    return list;
}

/* The caller frees `env`, which is NULL if memory ran out. */
static ht_init_args common_args(const struct host *host, uint64_t flags)
{
    size_t n_env = 0;
    while (environ[n_env])
        n_env++;
    return (ht_init_args){
        .size = sizeof(ht_init_args),
        .abi_major = HT_ABI_MAJOR,
        .abi_minor = HT_ABI_MINOR,
        .flags = flags,
        .config_path = ht_str_of(buf_str(&host->config_path)),
        .project_files = host->projects,
        .n_project_files = host->n_projects,
        .host_version = ht_str_of(str_from(host->version)),
        .env = to_list((const char *const *)environ, n_env),
        .n_env = n_env,
    };
}

static ht_status out_of_memory(struct host *host)
{
    snprintf(host->error, sizeof host->error, "out of memory");
    return HT_ERROR_SYSTEM;
}

static ht_status init_plugin(struct host *host, const ht_error *error)
{
    ht_init_args args = common_args(host, host->mode.flags);
    if (!args.env)
        return out_of_memory(host);
    args.context = (uintptr_t)host;
    args.log = on_log;
    args.report_setting = on_setting;
    args.report_harness = on_harness;
    args.acknowledge = host->mode.acknowledge ? on_acknowledgement : NULL;

    ht_status status = host->plugin->init(&args, &host->instance, error);
    free((void *)args.env);
    adopt_roster(host);
    return status >= 0 && host->roster.failed ? out_of_memory(host) : status;
}

int host_start(struct host *host, const struct options *options, struct host_mode mode)
{
    *host = (struct host){
        .mode = mode,
        .version = options->host_version ? options->host_version : PROJECT_VERSION,
        .projects = to_list(options->projects, options->n_projects),
        .n_projects = options->n_projects,
    };
    put_config_path(&host->config_path, options->config);

    ht_error error = {host->error, sizeof host->error};
    ht_status status = host->projects && buf_cstr(&host->config_path)
                           ? ht_load(options->plugin, &host->library, &error)
                           : out_of_memory(host);
    if (status == HT_OK) {
        host->plugin = ht_library_plugin(host->library);
        status = init_plugin(host, &error);
    }
    if (status >= 0)
        return EXIT_OK;
    say_line("%s", host->error);
    return status == HT_ERROR_SYSTEM ? EXIT_LOSS : EXIT_USAGE;
}

bool host_reload(struct host *host)
{
    ht_reload_args args = {
        .size = sizeof args,
        .project_files = host->projects,
        .n_project_files = host->n_projects,
    };
    ht_error error = {host->error, sizeof host->error};
    if (host->plugin->reload(host->instance, &args, &error) < 0) {
        roster_free(&host->reported);
        return false;
    }
    host->reported.is_selective = host->roster.is_selective; /* a reload cannot change it */
    adopt_roster(host);
    return true;
}

static void take_snapshot(const struct host *host, ht_status (*call)(ht_instance *, ht_stats *),
                          struct snapshot *snapshot)
{
    ht_stats *stats = &snapshot->stats;
    *stats = (ht_stats){
        .size = sizeof *stats,
        .signals = snapshot->signals,
        .max_signals = MAX_SIGNALS,
    };
    snapshot->signals[0].size = sizeof snapshot->signals[0];
    call(host->instance, stats);
    stats->n_signals = MIN_OF(stats->n_signals, MAX_SIGNALS);
}

void host_stats(const struct host *host, struct snapshot *snapshot)
{
    take_snapshot(host, host->plugin->stats, snapshot);
}

void host_shutdown(struct host *host, struct snapshot *snapshot)
{
    take_snapshot(host, host->plugin->shutdown, snapshot);
    host->instance = NULL;
}

void host_deinit(struct host *host)
{
    if (host->instance)
        host->plugin->shutdown(host->instance, NULL);
    ht_unload(host->library);
    for (struct setting *setting = host->settings, *next; setting; setting = next) {
        next = setting->next;
        free(setting);
    }
    roster_free(&host->roster);
    free(host->projects);
    buf_free(&host->config_path);
}

static struct roster *roster_at(uintptr_t context)
{
    return (struct roster *)context; /* NOLINT(performance-no-int-to-ptr) */
}

static void check_harness(uintptr_t roster, const ht_harness *reported)
{
    roster_add(roster_at(roster), reported);
}

static void check_setting(uintptr_t roster, const ht_setting *reported)
{
    roster_note_setting(roster_at(roster), reported);
}

static bool check(const struct host *host, ht_init_args args, struct roster *roster,
                  const ht_error *error)
{
    args.context = (uintptr_t)roster;
    args.report_harness = check_harness;
    args.report_setting = check_setting;
    ht_status status = args.env ? host->plugin->init(&args, NULL, error) : HT_ERROR_SYSTEM;
    free((void *)args.env);
    roster->failed |= status == HT_ERROR_SYSTEM;
    return status >= 0;
}

bool host_check_config(const struct host *host, struct roster *roster, const ht_error *error)
{
    return check(host, common_args(host, HT_INIT_CHECK_ONLY), roster, error);
}

/* A file that does not load may hold an opt-out. */
static void add_stand_in(struct roster *roster, struct str name, ht_str file)
{
    roster_add(roster, &(ht_harness){.size = sizeof(ht_harness),
                                     .opt = HT_OPT_OUT,
                                     .name = ht_str_of(name),
                                     .workdir = file,
                                     .file = file,
                                     .problem = ht_str_of(STR("it does not load"))});
}

void host_check_project(const struct host *host, const char *path, struct roster *roster)
{
    ht_str file = ht_str_of(str_from(path));
    ht_init_args args = common_args(host, HT_INIT_CHECK_ONLY);
    args.config_path = (ht_str){};
    args.project_files = &file;
    args.n_project_files = 1;
    /* A plugin of ABI 1.0 fails where a later one reports this. */
    if (!check(host, args, roster, NULL))
        add_stand_in(roster, STR("project/"), file);
}

void host_check_stray(const struct host *host, const char *path, struct roster *roster)
{
    ht_init_args args = common_args(host, HT_INIT_CHECK_ONLY);
    args.config_path = ht_str_of(str_from(path));
    args.n_project_files = 0;
    if (!check(host, args, roster, NULL))
        add_stand_in(roster, path_name(str_from(path)), args.config_path);
}

const struct setting *host_setting(const struct host *host, const char *name)
{
    const struct setting *setting = host->settings;
    while (setting && strcmp(setting->name, name) != 0)
        setting = setting->next;
    return setting;
}

const struct setting *host_endpoint(const struct host *host, const char *signal)
{
    char name[64];
    snprintf(name, sizeof name, "%s.endpoint", signal);
    return host_setting(host, name);
}

void host_explain_silence(const struct host *host, const char *opt_in)
{
    const char *path = host->config_path.data;

    if (!host_exports(host)) {
        SAY(HT_LOG_WARN, "nothing is exported: this plugin withholds every item",
            {"plugin", str_of(host->plugin->name)});
        return;
    }
    /* Settings are reported only when the file names a destination. */
    if (host->settings) {
        complain("no destination is left: unset OTEL_SDK_DISABLED, or add an events_file");
        return;
    }
    if (!*path)
        complain("no destination is configured. Pass --config a file with these lines:");
    else if (access(path, F_OK) != 0)
        complain("no destination is configured: %s does not exist. Create it with:", path);
    else
        complain("no destination is configured. Add to %s:", path);
    fprintf(stderr,
            "\n"
            "    [telemetry]\n"
            "    events_file = \"~/.local/state/harness/events.jsonl\"\n"
            "    # For a collector:\n"
            "    # logs = true\n"
            "    # traces = true\n"
            "    # endpoint = \"http://localhost:4318\"\n"
            "%s",
            opt_in ? opt_in : "    export_all = true  # opts in all that does not opt out\n");
}
