/* A plugin of ABI 1.0 that exports: the real one, which is shown only what 1.0 has. */
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#include "harness_telemetry.h"

static const ht_plugin *real;
static ht_plugin vtable;

/* Cuts the host's struct to `size`, in `copy`. */
static const void *cut(void *copy, const void *theirs, uint32_t size)
{
    if (!theirs || *(const uint32_t *)theirs <= size)
        return theirs;
    return memcpy(memcpy(copy, theirs, size), &size, sizeof size);
}

static ht_status init(const ht_init_args *args, ht_instance **instance, const ht_error *error)
{
    return real->init(cut(&(ht_init_args){}, args, offsetof(ht_init_args, declared)), instance,
                      error);
}

static ht_status on_item(ht_instance *instance, const ht_item *item)
{
    if (instance && item && item->size >= 8 && item->kind == HT_ITEM_STOPPING)
        return HT_IGNORED;
    return real->on_item(instance, cut(&(ht_item){}, item, offsetof(ht_item, key)));
}

static ht_status reload(ht_instance *instance, const ht_reload_args *args, const ht_error *error)
{
    return real->reload(instance,
                        cut(&(ht_reload_args){}, args, offsetof(ht_reload_args, declared)), error);
}

[[gnu::constructor]] static void load(void)
{
    void *library = dlopen(REAL_PLUGIN, RTLD_NOW | RTLD_LOCAL);
    real = ((ht_plugin_entry *)dlsym(library, HT_PLUGIN_SYMBOL))();
    vtable = *real;
    vtable.abi_minor = 0;
    vtable.init = init;
    vtable.on_item = on_item;
    vtable.reload = reload;
}

const ht_plugin *harness_telemetry_plugin(void)
{
    return &vtable;
}
