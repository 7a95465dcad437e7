/* Drives the plugin as a daemon would: through dlopen, in default mode, paced by its stats. */
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "harness_telemetry_loader.h"

#include "keyed.h"
#include "test/support/support.h"
#include "trial.h"

enum {
    MAX_CALLERS = 4,
    PAUSE_MICROSECONDS = 500,
};

struct run {
    const struct trial *trial;
    const ht_plugin *plugin;
    ht_instance *instance;
    ht_stats stats;
    ht_signal_stats signals[HOST_MAX_SIGNALS];
    size_t n_offered;
    size_t burst;
    struct keyer keyer;
    int32_t *call_times;
    pthread_barrier_t in_step;
    atomic_bool is_done;
};

static ht_stats *blank_stats(struct run *run)
{
    run->signals[0].size = sizeof *run->signals;
    run->stats = (ht_stats){
        .size = sizeof run->stats,
        .signals = run->signals,
        .max_signals = ARRAY_LEN(run->signals),
    };
    return &run->stats;
}

/* How many items can be offered now with none lost. */
static size_t room(struct run *run, size_t largest_item)
{
    MUST(run->plugin->stats(run->instance, blank_stats(run)) == HT_OK);
    size_t room = MIN_OF(run->stats.intake_room, run->stats.intake_room_bytes / largest_item);
    for (size_t i = 0; i < run->stats.n_signals && !run->trial->may_lose; i++)
        room = MIN_OF(room, run->signals[i].room);
    return room;
}

static size_t largest_item(const struct workload *workload)
{
    size_t largest = 0;
    for (const ht_item *item = workload->items; item < workload->items + workload->n_items;
         item++) {
        size_t size = item->harness.len + item->adapter.len + item->session_key.len +
                      item->session_id.len + item->session_title.len + item->session_cwd.len +
                      item->model.len + item->timestamp.len + item->name.len + item->action.len +
                      MIN_OF(item->text.len, HT_MAX_STRING + 1);
        for (size_t i = 0; i < item->n_targets; i++)
            size += item->targets[i].len;
        largest = MAX_OF(largest, size);
    }
    return largest + HT_ITEM_OVERHEAD;
}

/* Only calls that take their item are made: a refusal would be quicker, and flatter the times. */
static void offer_share(struct run *run, size_t caller)
{
    size_t n_callers = MAX_OF(run->trial->n_callers, 1);
    for (size_t i = run->n_offered + caller; i < run->n_offered + run->burst; i += n_callers) {
        ht_item item = workload_item(run->trial->workload, i);
        if (run->trial->has_keys)
            keyer_extend(&run->keyer, &item, i);
        int64_t start = run->call_times ? clock_now() : 0;
        ht_status status = run->plugin->on_item(run->instance, &item);
        if (run->call_times)
            run->call_times[i] = (int32_t)(clock_now() - start);
        MUST(status == HT_OK);
    }
}

static void *call_in_step(void *argument)
{
    static atomic_size_t n_started;
    struct run *run = argument;
    size_t caller = ++n_started;
    while (pthread_barrier_wait(&run->in_step), run->burst) {
        offer_share(run, caller);
        pthread_barrier_wait(&run->in_step);
    }
    return NULL;
}

static void offer_all(struct run *run, size_t largest)
{
    size_t n_others = MAX_OF(run->trial->n_callers, 1) - 1;
    pthread_t others[MAX_CALLERS];
    pthread_barrier_init(&run->in_step, NULL, (unsigned)n_others + 1);
    for (size_t i = 0; i < n_others; i++)
        MUST(pthread_create(&others[i], NULL, call_in_step, run) == 0);

    for (; run->n_offered < run->trial->n_items; run->n_offered += run->burst) {
        while (!(run->burst = room(run, largest)))
            usleep(PAUSE_MICROSECONDS);
        run->burst = MIN_OF(run->burst, run->trial->n_items - run->n_offered);
        pthread_barrier_wait(&run->in_step);
        offer_share(run, 0);
        pthread_barrier_wait(&run->in_step);
    }
    run->burst = 0;
    pthread_barrier_wait(&run->in_step);
    for (size_t i = 0; i < n_others; i++)
        pthread_join(others[i], NULL);
    while (room(run, largest), run->stats.intake_pending)
        usleep(PAUSE_MICROSECONDS);
}

static void *reload_again_and_again(void *argument)
{
    struct run *run = argument;
    for (ht_reload_args args = {.size = sizeof args}; !run->is_done; usleep(10000))
        MUST(run->plugin->reload(run->instance, &args, NULL) == HT_OK);
    return NULL;
}

static long others_context_switches(void)
{
    struct rusage all, own;
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw - own.ru_nvcsw;
}

/* In ten seconds, once all has been delivered. */
static double idle_wakeups(struct run *run)
{
    ht_item flush = flush_item();
    run->plugin->on_item(run->instance, &flush);
    sleep(1);
    long before = others_context_switches();
    sleep(10);
    return (double)(others_context_switches() - before);
}

static int compare_times(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void start(struct run *run, struct outcome *outcome)
{
    const char *config = write_config(run->trial);
    char message[512];
    ht_error error = {message, sizeof message};
    ht_str variable = ht_text(run->trial->variable ? run->trial->variable : "");
    ht_init_args args = {
        .size = sizeof args,
        .abi_major = HT_ABI_MAJOR,
        .config_path = ht_text(config),
        .host_version = ht_text(PROJECT_VERSION),
        .env = &variable,
        .n_env = variable.len > 0,
    };
    /* Or the plugin would be given the memory that reading the workload left free. */
    malloc_trim(0);

    int64_t before = cpu_time();
    ht_library *library;
    if (ht_load(run->trial->program, &library, &error) == HT_OK) {
        outcome->growth = -1024.0 * (double)process_status("VmRSS");
        run->plugin = ht_library_plugin(library);
        run->plugin->init(&args, &run->instance, &error);
    }
    if (!run->instance) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
    outcome->init_cpu = (double)(cpu_time() - before);
}

struct outcome run_plugin(const struct trial *trial)
{
    struct run run = {.trial = trial};
    struct outcome outcome = {0};
    size_t largest = largest_item(trial->workload);
    if (trial->n_callers)
        MUST((run.call_times = calloc(trial->n_items, sizeof *run.call_times)));
    start(&run, &outcome);

    int64_t before = cpu_time();
    pthread_t reloader;
    if (trial->reloads)
        MUST(pthread_create(&reloader, NULL, reload_again_and_again, &run) == 0);
    offer_all(&run, largest);
    run.is_done = true;
    if (trial->reloads)
        pthread_join(reloader, NULL);
    if (trial->then_idles)
        outcome.idle_wakeups = idle_wakeups(&run);
    MUST(run.plugin->shutdown(run.instance, blank_stats(&run)) == HT_OK);

    outcome.n_exported = (double)run.signals[0].exported;
    outcome.cpu = (double)(cpu_time() - before) / outcome.n_exported;
    outcome.growth += 1024.0 * (double)process_status("VmHWM");
    for (const ht_signal_stats *s = run.signals; s < run.signals + run.stats.n_signals; s++)
        outcome.n_lost +=
            (double)(s->rejected + s->failed + s->dropped_queue + s->dropped_observer);
    if (run.call_times) {
        qsort(run.call_times, trial->n_items, sizeof *run.call_times, compare_times);
        size_t median = trial->n_items / 2, p99 = trial->n_items * 99 / 100;
        outcome.call_p50 = run.call_times[median];
        outcome.call_p99 = run.call_times[p99];
        free(run.call_times);
    }
    return outcome;
}
