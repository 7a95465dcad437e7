/* A host for tests, which reaches its plugin through the vtable alone:
 *
 *     struct host *host = host_new(plugin, "[telemetry]\nlogs = true\n...");
 *     host_setenv(host, "NAME=value");      and any change to host->args
 *     host_start(host);
 *     host_send(host, tool_item(0, "ls"));
 *     host_drain(host);
 *     host_stop(host);
 *     assert_counted(host, "logs", 1);
 *     host_free(host);
 */
#pragma once

#include "base/buf.h"
#include "items.h"

#define HOST_VERSION "1.2.3-test"

enum {
    HOST_MAX_SIGNALS = 8,
    HOST_MAX_STRINGS = 16
};

struct host {
    const ht_plugin *plugin;
    ht_instance *instance; /* NULL before init and after shutdown */
    const char *dir;       /* holds harness.toml, so a relative events_file lands here */
    ht_init_args args;     /* its context is the host */
    char error[1024];      /* of the last init or reload */

    ht_str env[HOST_MAX_STRINGS];
    ht_str project_files[HOST_MAX_STRINGS];
    ht_stats final_stats;
    ht_signal_stats final_signals[HOST_MAX_SIGNALS];
    pthread_mutex_t log_lock;
    struct buf log;
};

struct host *host_new(const ht_plugin *plugin, const char *config);
/* Shuts the plugin down if it still runs. */
void host_free(struct host *host);

/* Replaces harness.toml, for the next init or reload. */
void host_configure(struct host *host, const char *config);
void host_setenv(struct host *host, const char *assignment);
/* Writes a project's harness.toml in a directory of that name, and returns its path. */
const char *host_add_project(struct host *host, const char *name, const char *config);

ht_status host_init(struct host *host);
ht_status host_reload(struct host *host);
ht_status host_offer(struct host *host, ht_item item);

/* These fail the test unless the plugin answers HT_OK. host_send outwaits HT_BUSY. */
void host_start(struct host *host);
void host_send(struct host *host, ht_item item);
/* Flushes, and waits until nothing is pending. */
void host_drain(struct host *host);
void host_stop(struct host *host);

/* A snapshot, or the final one after shutdown. host_signal fails the test if there is no such
 * signal, and host_stats gives only the members of ht_stats itself. */
ht_stats host_stats(struct host *host);
ht_signal_stats host_signal(struct host *host, const char *name);
/* Every unit that the signal took is counted once. Holds when drained, and after shutdown. */
void assert_counted(struct host *host, const char *signal, uint64_t n_taken);

/* The plugin's log so far, in lines such as "warn: message key=value key=value\n". */
const char *host_log(struct host *host);
/* How many of those lines hold this text. */
size_t host_logged(struct host *host, const char *text);
