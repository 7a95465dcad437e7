/* The plugin as the commands use it: loaded, configured, and with what it reported kept. */
#pragma once

#include "harness_telemetry_loader.h"

#include "options.h"
#include "roster.h"
#include "snapshot.h"

struct setting {
    struct setting *next;
    const char *name;
    const char *value;
    const char *source;
};

struct host {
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

/* Loads the plugin and calls init with these HT_INIT_* flags. Returns an exit status, and has
 * said what went wrong. The host must not move afterwards. Free it either way. */
int host_start(struct host *host, const struct options *options, uint64_t flags);
/* What every init is told. The caller frees `env`, which is NULL if memory ran out. */
ht_init_args host_common_args(uint64_t flags);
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

/* A signal's "<signal>.endpoint" setting, or NULL if it sends to no collector. */
const struct setting *host_endpoint(const struct host *host, const char *signal);

/* Says that nothing is exported, and what would change that. */
void host_explain_silence(const struct host *host);
