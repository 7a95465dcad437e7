#include "host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "must.h"
#include "scratch.h"
#include "wait.h"

static void capture_log(uintptr_t context, const ht_log_entry *entry)
{
    static const char *const levels[] = {"?", "debug", "info", "warn", "error"};
    struct host *host = (struct host *)context; /* NOLINT(performance-no-int-to-ptr) */

    pthread_mutex_lock(&host->log_lock);
    buf_printf(&host->log, "%s: %.*s", levels[entry->level < ARRAY_LEN(levels) ? entry->level : 0],
               STR_ARG(entry->message));
    for (size_t i = 0; i < entry->n_fields; i++)
        buf_printf(&host->log, " %.*s=%.*s", STR_ARG(entry->fields[i].key),
                   STR_ARG(entry->fields[i].value));
    buf_put_char(&host->log, '\n');
    pthread_mutex_unlock(&host->log_lock);
}

struct host *host_new(const ht_plugin *plugin, const char *config)
{
    struct host *host = calloc(1, sizeof *host);
    MUST(host);
    host->plugin = plugin;
    host->dir = scratch_dir();
    host->args = (ht_init_args){
        .size = sizeof host->args,
        .abi_major = HT_ABI_MAJOR,
        .abi_minor = HT_ABI_MINOR,
        .project_files = host->project_files,
        .host_version = ht_text(HOST_VERSION),
        .env = host->env,
        .context = (uintptr_t)host,
        .log = capture_log,
    };
    pthread_mutex_init(&host->log_lock, NULL);
    host_configure(host, config);
    return host;
}

void host_free(struct host *host)
{
    if (host->instance)
        host_stop(host);
    pthread_mutex_destroy(&host->log_lock);
    buf_free(&host->log);
    free(host);
}

void host_configure(struct host *host, const char *config)
{
    host->args.config_path = ht_text(scratch_write(host->dir, "harness.toml", config));
}

void host_setenv(struct host *host, const char *assignment)
{
    MUST(host->args.n_env < HOST_MAX_STRINGS);
    host->env[host->args.n_env++] = ht_text(assignment);
}

const char *host_add_project(struct host *host, const char *name, const char *config)
{
    const char *dir = textf("%s/%s", host->dir, name);
    MUST(host->args.n_project_files < HOST_MAX_STRINGS && mkdir(dir, 0700) == 0);
    const char *path = scratch_write(dir, "harness.toml", config);
    host->project_files[host->args.n_project_files++] = ht_text(path);
    return path;
}

ht_status host_init(struct host *host)
{
    host->error[0] = '\0';
    return host->plugin->init(&host->args, &host->instance,
                              &(ht_error){host->error, sizeof host->error});
}

ht_status host_reload(struct host *host)
{
    ht_reload_args args = {
        .size = sizeof args,
        .project_files = host->args.project_files,
        .n_project_files = host->args.n_project_files,
        .declared = host->args.declared,
        .n_declared = host->args.n_declared,
    };
    host->error[0] = '\0';
    return host->plugin->reload(host->instance, &args,
                                &(ht_error){host->error, sizeof host->error});
}

ht_status host_offer(struct host *host, ht_item item)
{
    return host->plugin->on_item(host->instance, &item);
}

void host_start(struct host *host)
{
    ht_status status = host_init(host);
    ck_assert_msg(status == HT_OK, "init returned %d: %s", status, host->error);
}

void host_send(struct host *host, ht_item item)
{
    ht_status status;
    WAIT_UNTIL((status = host_offer(host, item)) != HT_BUSY);
    /* Not ck_assert, which writes to a file each time that it passes. */
    if (status != HT_OK)
        ck_abort_msg("on_item returned %d, not HT_OK", status);
}

static ht_stats stats_request(ht_signal_stats signals[HOST_MAX_SIGNALS])
{
    memset(signals, 0, HOST_MAX_SIGNALS * sizeof *signals);
    signals->size = sizeof *signals;
    return (ht_stats){
        .size = sizeof(ht_stats), .signals = signals, .max_signals = HOST_MAX_SIGNALS};
}

static ht_stats snapshot(struct host *host, ht_signal_stats signals[HOST_MAX_SIGNALS])
{
    if (!host->instance) {
        memcpy(signals, host->final_signals, sizeof host->final_signals);
        return host->final_stats;
    }
    ht_stats stats = stats_request(signals);
    ht_status status = host->plugin->stats(host->instance, &stats);
    if (status != HT_OK)
        ck_abort_msg("stats returned %d, not HT_OK", status);
    return stats;
}

static bool nothing_is_pending(struct host *host)
{
    ht_signal_stats signals[HOST_MAX_SIGNALS];
    uint64_t pending = snapshot(host, signals).intake_pending;
    for (size_t i = 0; i < HOST_MAX_SIGNALS; i++)
        pending |= signals[i].pending;
    return pending == 0;
}

void host_drain(struct host *host)
{
    ht_status status = host_offer(host, flush_item());
    ck_assert_msg(status == HT_OK || status == HT_WITHHELD, "a flush returned %d", status);
    WAIT_UNTIL(nothing_is_pending(host));
}

void host_stop(struct host *host)
{
    host->final_stats = stats_request(host->final_signals);
    ht_status status = host->plugin->shutdown(host->instance, &host->final_stats);
    host->instance = NULL;
    ck_assert_msg(status == HT_OK, "shutdown returned %d, not HT_OK", status);
    ck_assert_msg(nothing_is_pending(host), "the final stats still have something pending");
}

ht_stats host_stats(struct host *host)
{
    ht_signal_stats signals[HOST_MAX_SIGNALS];
    ht_stats stats = snapshot(host, signals);
    stats.signals = NULL;
    stats.max_signals = 0;
    return stats;
}

ht_signal_stats host_signal(struct host *host, const char *name)
{
    ht_signal_stats signals[HOST_MAX_SIGNALS];
    snapshot(host, signals);
    size_t i = 0;
    while (strncmp(signals[i].name, name, sizeof signals[i].name) != 0)
        if (++i == HOST_MAX_SIGNALS)
            ck_abort_msg("the stats have no signal named %s", name);
    return signals[i];
}

void assert_counted(struct host *host, const char *signal, uint64_t n_taken)
{
    ht_signal_stats s = host_signal(host, signal);
    ck_assert_msg(n_taken == s.exported + s.rejected + s.failed + s.dropped_queue +
                                 s.dropped_observer + s.pending + s.backlog,
                  "%s took %" PRIu64 " units, but counts exported=%" PRIu64 " rejected=%" PRIu64
                  " failed=%" PRIu64 " dropped_queue=%" PRIu64 " dropped_observer=%" PRIu64
                  " pending=%" PRIu64 " backlog=%" PRIu64,
                  signal, n_taken, s.exported, s.rejected, s.failed, s.dropped_queue,
                  s.dropped_observer, s.pending, s.backlog);
}

const char *host_log(struct host *host)
{
    pthread_mutex_lock(&host->log_lock);
    const char *log = textf("%.*s", STR_ARG(buf_str(&host->log)));
    pthread_mutex_unlock(&host->log_lock);
    return log;
}

size_t host_logged(struct host *host, const char *text)
{
    size_t n_lines = 0;
    pthread_mutex_lock(&host->log_lock);
    for (struct str rest = buf_str(&host->log); rest.len;)
        n_lines += str_contains(str_split(&rest, '\n'), str_from(text));
    pthread_mutex_unlock(&host->log_lock);
    return n_lines;
}
