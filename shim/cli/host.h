/* The plugin as the commands use it: loaded, configured, and with what it reported kept. */
#pragma once

#include "harness_telemetry_loader.h"

#include "consent/roster.h"
#include "options.h"
#include "run/snapshot.h"

#include "base/buf.h"

struct setting {
    struct setting *next;
    const char *name;
    const char *value;
    const char *source;
    uint64_t line; /* in the configuration file, or zero */
};

struct host_mode {
    uint64_t flags; /* HT_INIT_* */
    /* Optional: asks for acknowledged mode. */
    void (*acknowledge)(void *context, const ht_acknowledgement *acknowledgement);
    void *context;
};

struct host {
    struct host_mode mode;
    const char *version;
    ht_library *library;
    const ht_plugin *plugin;
    ht_instance *instance; /* NULL after a check, and after shutdown */

    struct buf config_path; /* terminated, or empty if there is no home to find it in */
    ht_str *projects;
    size_t n_projects;

    struct setting *settings;
    struct roster roster;
    unsigned generation;    /* of the roster: never zero, and new with each reload */
    struct roster reported; /* the next roster, while the plugin reports it */
    char error[4096];       /* why host_start or host_reload failed */
};

/* Loads the plugin and calls init. Returns an exit status, and has
 * said what went wrong. The host must not move afterwards. Free it either way. */
int host_start(struct host *host, const struct options *options, struct host_mode mode);
/* False: the old roster and consent stay. */
bool host_reload(struct host *host);
void host_stats(const struct host *host, struct snapshot *snapshot);
void host_shutdown(struct host *host, struct snapshot *snapshot);
void host_deinit(struct host *host);

static inline ht_status host_offer(const struct host *host, const ht_item *item)
{
    return host->plugin->on_item(host->instance, item);
}

static inline bool host_exports(const struct host *host)
{
    return host->plugin->flags & HT_PLUGIN_EXPORTS;
}

/* These have the plugin read files to no other effect, and add the harnesses to a roster. The first
 * reads the configuration as it is now, and returns whether it loads. */
bool host_check_config(const struct host *host, struct roster *roster, const ht_error *error);
void host_check_project(const struct host *host, const char *path, struct roster *roster);
void host_check_stray(const struct host *host, const char *path, struct roster *roster);

/* NULL if the plugin has not reported it. */
const struct setting *host_setting(const struct host *host, const char *name);
/* A signal's "<signal>.endpoint" setting, or NULL if it sends to no collector. */
const struct setting *host_endpoint(const struct host *host, const char *signal);

/* Says that nothing is exported, and what would change that. `opt_in` is lines to suggest in place
 * of export_all, or NULL. */
void host_explain_silence(const struct host *host, const char *opt_in);
