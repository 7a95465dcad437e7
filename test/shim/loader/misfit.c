/* A library that the loader must refuse, or barely accept. MISFIT_* says how it differs. */
#include <stddef.h>

#include "harness_telemetry.h"

#ifndef MISFIT_no_symbol
static void uncalled(void)
{
}

void undefined_function(void);

const ht_plugin *harness_telemetry_plugin(void)
{
    static struct {
        ht_plugin plugin;
        char later_members[64];
    } vtable;
    ht_plugin *plugin = &vtable.plugin;
    *plugin = (ht_plugin){
        .size = sizeof *plugin,
        .abi_major = HT_ABI_MAJOR,
        .init = (void *)uncalled,
        .on_item = (void *)uncalled,
        .reload = (void *)uncalled,
        .stats = (void *)uncalled,
        .shutdown = (void *)uncalled,
    };
#if defined MISFIT_major
    plugin->abi_major = 2;
    plugin->abi_minor = 3;
#elif defined MISFIT_short
    plugin->size = offsetof(ht_plugin, shutdown);
#elif defined MISFIT_no_call
    plugin->reload = NULL;
#elif defined MISFIT_no_vtable
    plugin = NULL;
#elif defined MISFIT_unbound
    undefined_function();
#elif defined MISFIT_newer
    plugin->size = sizeof vtable;
    plugin->abi_minor = 9;
#endif
    return plugin;
}
#endif
