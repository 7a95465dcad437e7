#include "inside.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "shortage.h"
#include "simulation.h"
#include "test/support/must.h"

void (*_Atomic before_log)(const ht_log_entry *entry);

static _Thread_local bool is_inside;
static atomic_size_t n_threads;
static void (*_Atomic hosts_log)(uintptr_t context, const ht_log_entry *entry);

bool is_inside_plugin(void)
{
    return is_inside;
}

size_t n_plugin_threads(void)
{
    return n_threads;
}

struct start {
    void *(*run)(void *argument);
    void *argument;
};

static void *run_inside(void *argument)
{
    struct start start = *(struct start *)argument;
    free(argument);
    is_inside = true;
    void *result = start.run(start.argument);
    is_inside = false;
    n_threads--;
    simulation_leave();
    return result;
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
void *__real_malloc(size_t size);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    if (!is_inside)
        return __real_pthread_create(thread, attributes, run, argument);
    if (shortage_strikes())
        return EAGAIN;
    struct start *start = __real_malloc(sizeof *start);
    MUST(start);
    *start = (struct start){run, argument};
    n_threads++;
    simulation_join();
    MUST(__real_pthread_create(thread, attributes, run_inside, start) == 0);
    return 0;
}

static void log_outside(uintptr_t context, const ht_log_entry *entry)
{
    is_inside = false;
    void (*hook)(const ht_log_entry *) = before_log;
    if (hook)
        hook(entry);
    hosts_log(context, entry);
    is_inside = true;
}

static const ht_plugin *enter(void)
{
    is_inside = true;
    return harness_telemetry_plugin();
}

static ht_status leave(ht_status status)
{
    is_inside = false;
    return status;
}

static ht_status watched_init(const ht_init_args *args, ht_instance **instance,
                              const ht_error *error)
{
    ht_init_args ours = *args;
    hosts_log = args->log;
    ours.log = log_outside;
    return leave(enter()->init(&ours, instance, error));
}

static ht_status watched_on_item(ht_instance *instance, const ht_item *item)
{
    return leave(enter()->on_item(instance, item));
}

static ht_status watched_reload(ht_instance *instance, const ht_reload_args *args,
                                const ht_error *error)
{
    return leave(enter()->reload(instance, args, error));
}

static ht_status watched_stats(ht_instance *instance, ht_stats *stats)
{
    return leave(enter()->stats(instance, stats));
}

static ht_status watched_shutdown(ht_instance *instance, ht_stats *final_stats)
{
    return leave(enter()->shutdown(instance, final_stats));
}

const ht_plugin *watched_plugin(void)
{
    static const ht_plugin plugin = {
        .size = sizeof plugin,
        .init = watched_init,
        .on_item = watched_on_item,
        .reload = watched_reload,
        .stats = watched_stats,
        .shutdown = watched_shutdown,
    };
    return &plugin;
}
