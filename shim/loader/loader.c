#include "harness_telemetry_loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every 1.x vtable reaches at least this far. */
#define VTABLE_MIN_SIZE (offsetof(ht_plugin, shutdown) + sizeof(void (*)(void)))

struct ht_library {
    void *handle;
    ht_plugin plugin;
    char path[PATH_MAX];
};

/* Relative to this library, so that an installation works under any prefix and can be moved. */
static const char installed_plugin[] = "harness-telemetry/harness_telemetry.so";

__attribute__((format(printf, 3, 4))) static ht_status
refuse(const ht_error *error, ht_status status, const char *format, ...)
{
    if (error && error->message) {
        va_list args;
        va_start(args, format);
        vsnprintf(error->message, error->capacity, format, args);
        va_end(args);
    }
    return status;
}

/* An absolute path keeps dlopen from searching. */
static ht_status locate(ht_library *library, const char *path, const ht_error *error)
{
    char beside[PATH_MAX];
    if (!path) {
        Dl_info self;
        dladdr(installed_plugin, &self);
        int folder_len = (int)(basename(self.dli_fname) - self.dli_fname);
        snprintf(beside, sizeof beside, "%.*s%s", folder_len, self.dli_fname, installed_plugin);
        path = beside;
    }
    if (!realpath(path, library->path))
        return refuse(error, HT_ERROR_CONFIG, "%s: cannot load the plugin: %s", path,
                      strerror(errno));
    return HT_OK;
}

static ht_status adopt_vtable(ht_library *library, const ht_plugin *theirs, const ht_error *error)
{
    const char *path = library->path;
    if (!theirs)
        return refuse(error, HT_ERROR_CONFIG, "%s: not a plugin: %s() returned no vtable", path,
                      HT_PLUGIN_SYMBOL);
    if (theirs->abi_major != HT_ABI_MAJOR)
        return refuse(error, HT_ERROR_VERSION,
                      "%s: the plugin speaks ABI %d.%d and this host %d.%d: the majors must match",
                      path, theirs->abi_major, theirs->abi_minor, HT_ABI_MAJOR, HT_ABI_MINOR);
    if (theirs->size < VTABLE_MIN_SIZE)
        return refuse(error, HT_ERROR_VERSION,
                      "%s: the plugin's vtable is too short: %u bytes, where ABI %d needs %zu",
                      path, theirs->size, HT_ABI_MAJOR, VTABLE_MIN_SIZE);

    ht_plugin *ours = &library->plugin;
    memcpy(ours, theirs, theirs->size < sizeof *ours ? theirs->size : sizeof *ours);
    const char *missing = !ours->init       ? "init"
                          : !ours->on_item  ? "on_item"
                          : !ours->reload   ? "reload"
                          : !ours->stats    ? "stats"
                          : !ours->shutdown ? "shutdown"
                                            : NULL;
    if (missing)
        return refuse(error, HT_ERROR_VERSION, "%s: the plugin's vtable has no %s", path, missing);
    return HT_OK;
}

static ht_status open_plugin(ht_library *library, const ht_error *error)
{
    library->handle = dlopen(library->path, RTLD_NOW | RTLD_LOCAL);
    if (!library->handle) {
        /* The reason starts with the path, unless another library is at fault. */
        const char *reason = dlerror();
        size_t len = strlen(library->path);
        if (strncmp(reason, library->path, len) == 0 && reason[len] == ':')
            reason += len + strlen(": ");
        return refuse(error, HT_ERROR_CONFIG, "%s: cannot load the plugin: %s", library->path,
                      reason);
    }
    ht_plugin_entry *entry = (ht_plugin_entry *)dlsym(library->handle, HT_PLUGIN_SYMBOL);
    if (!entry)
        return refuse(error, HT_ERROR_CONFIG, "%s: not a plugin: it does not export %s",
                      library->path, HT_PLUGIN_SYMBOL);
    return adopt_vtable(library, entry(), error);
}

ht_status ht_load(const char *path, ht_library **library, const ht_error *error)
{
    *library = NULL;
    ht_library *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return refuse(error, HT_ERROR_SYSTEM, "cannot load the plugin: out of memory");

    ht_status status = locate(loaded, path, error);
    if (status == HT_OK)
        status = open_plugin(loaded, error);
    if (status == HT_OK)
        *library = loaded;
    else
        ht_unload(loaded);
    return status;
}

const ht_plugin *ht_library_plugin(const ht_library *library)
{
    return &library->plugin;
}

const char *ht_library_path(const ht_library *library)
{
    return library->path;
}

void ht_unload(ht_library *library)
{
    if (library && library->handle)
        dlclose(library->handle);
    free(library);
}
