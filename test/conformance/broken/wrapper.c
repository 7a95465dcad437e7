#include "defect.h"

#include <dlfcn.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>

#include "base/file.h"
#include "test/support/must.h"

ht_plugin wrapped;
ht_init_args host_args;

static const ht_plugin *real;
static const struct defect *defect;

void log_to_host(ht_str message)
{
    ht_log_entry entry = {.size = sizeof entry, .level = HT_LOG_DEBUG, .message = message};
    if (host_args.log)
        host_args.log(host_args.context, &entry);
}

static void rewrite_config(ht_str config_path)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)config_path.len,
             config_path.len ? config_path.data : "");
    struct buf config = {0};
    bool exists = file_read(path, 1 << 20, &config) == 0;
    const char *found = exists ? strstr(buf_cstr(&config), defect->misread) : NULL;
    if (found) {
        FILE *file = fopen(path, "we");
        MUST(file);
        fprintf(file, "%.*s%s%s", (int)(found - config.data), config.data, defect->as,
                found + strlen(defect->misread));
        fclose(file);
    }
    buf_free(&config);
}

static ht_status init(const ht_init_args *args, ht_instance **instance, const ht_error *error)
{
    if (defect->misread && args && args->size >= offsetof(ht_init_args, project_files))
        rewrite_config(args->config_path);
    if (!args || args->size != sizeof *args)
        return real->init(args, instance, error);
    host_args = *args;
    if (defect->alter_args)
        defect->alter_args(&host_args);
    return real->init(&host_args, instance, error);
}

static ht_status on_item(ht_instance *instance, const ht_item *item)
{
    if (!defect->alter_item || !item || item->size != sizeof *item)
        return real->on_item(instance, item);
    ht_item altered = *item;
    defect->alter_item(&altered);
    return real->on_item(instance, &altered);
}

/* Through a whole copy, since the host's structs may be of any size. */
static ht_status alter_signals(ht_status status, ht_stats *snapshot)
{
    if (!defect->alter_signal || status != HT_OK || !snapshot ||
        snapshot->size < offsetof(ht_stats, intake_pending))
        return status;
    for (size_t i = 0; i < MIN_OF(snapshot->n_signals, snapshot->max_signals); i++) {
        char *theirs = (char *)snapshot->signals + i * snapshot->signals->size;
        ht_signal_stats signal = {};
        size_t size = MIN_OF(snapshot->signals->size, sizeof signal);
        defect->alter_signal(memcpy(&signal, theirs, size));
        memcpy(theirs, &signal, size);
    }
    return status;
}

static ht_status stats(ht_instance *instance, ht_stats *snapshot)
{
    return alter_signals(real->stats(instance, snapshot), snapshot);
}

static ht_status shut_down(ht_instance *instance, ht_stats *final_stats)
{
    return alter_signals(real->shutdown(instance, final_stats), final_stats);
}

const ht_plugin *wrap(const char *real_path, const struct defect *chosen)
{
    static ht_plugin vtable;
    if (real)
        return &vtable;

    void *library = dlopen(real_path, RTLD_NOW | RTLD_LOCAL);
    MUST(library);
    real = ((ht_plugin_entry *)dlsym(library, HT_PLUGIN_SYMBOL))();
    defect = chosen;

    wrapped = *real;
    wrapped.init = init;
    wrapped.on_item = on_item;
    wrapped.stats = stats;
    wrapped.shutdown = shut_down;

    const ht_plugin *replace = &defect->replace;
    vtable = wrapped;
    vtable.abi_major ^= replace->abi_major;
    vtable.flags ^= replace->flags;
    vtable.init = replace->init ? replace->init : wrapped.init;
    vtable.on_item = replace->on_item ? replace->on_item : wrapped.on_item;
    vtable.reload = replace->reload ? replace->reload : wrapped.reload;
    vtable.stats = replace->stats ? replace->stats : wrapped.stats;
    vtable.shutdown = replace->shutdown ? replace->shutdown : wrapped.shutdown;
    return &vtable;
}
