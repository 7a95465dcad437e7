/* Breaches of the ABI, which any plugin could commit. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "defect.h"
#include "test/support/must.h"

const struct defect speaks_major_3 = {.replace.abi_major = HT_ABI_MAJOR ^ 3};
const struct defect denies_exporting = {.replace.flags = HT_PLUGIN_EXPORTS};

static void assume_our_major(ht_init_args *args)
{
    args->abi_major = HT_ABI_MAJOR;
}
const struct defect takes_any_major = {.alter_args = assume_our_major};

static ht_status init_with_strncpy(const ht_init_args *args, ht_instance **instance,
                                   const ht_error *error)
{
    char message[256] = "";
    ht_status status = wrapped.init(args, instance, &(ht_error){message, sizeof message});
    memcpy(error->message, message, MIN_OF(error->capacity, sizeof message));
    return status;
}
const struct defect leaves_errors_open = {.replace.init = init_with_strncpy};

static ht_status copy_unchecked(ht_instance *instance, const ht_item *item)
{
    ht_item copy = *item;
    return wrapped.on_item(instance, &copy);
}
const struct defect copies_whole_items = {.replace.on_item = copy_unchecked};

static ht_status take_only_our_size(ht_instance *instance, const ht_item *item)
{
    return item->size == sizeof *item ? wrapped.on_item(instance, item) : HT_ERROR_ARGUMENT;
}
const struct defect wants_exact_sizes = {.replace.on_item = take_only_our_size};

static void default_to_tool(ht_item *item)
{
    if (item->kind < HT_ITEM_TOOL || item->kind > HT_ITEM_FLUSH)
        item->kind = HT_ITEM_TOOL;
}
const struct defect guesses_kinds = {.alter_item = default_to_tool};

static ht_status copy_one_call_late(ht_instance *instance, const ht_item *item)
{
    static ht_item held;
    if (held.kind == HT_ITEM_TOOL)
        wrapped.on_item(instance, &held);
    held = *item;
    held.n_targets = 0;
    return item->kind == HT_ITEM_TOOL ? HT_OK : wrapped.on_item(instance, item);
}
const struct defect keeps_pointers = {.replace.on_item = copy_one_call_late};

static ht_status serve_main_thread(ht_instance *instance, const ht_item *item)
{
    return gettid() == getpid() ? wrapped.on_item(instance, item) : HT_OK;
}
const struct defect has_one_thread = {.replace.on_item = serve_main_thread};

static ht_status use_first_instance(ht_instance *instance, const ht_item *item)
{
    static ht_instance *first;
    if (!first)
        first = instance;
    return wrapped.on_item(first, item);
}
const struct defect has_global_state = {.replace.on_item = use_first_instance};

static void log_text(ht_item *item)
{
    log_to_host(item->text);
}
const struct defect logs_each_item = {.alter_item = log_text};

static void *tick(void *unused)
{
    while (usleep(10 * 1000) == 0)
        log_to_host((ht_str){"tick", 4});
    return unused;
}

static void start_ticking(ht_init_args *args)
{
    (void)args;
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, tick, NULL) == 0);
    pthread_detach(thread);
}
const struct defect forgets_a_thread = {.alter_args = start_ticking};

static void start_anyway(ht_init_args *args)
{
    args->flags &= ~(uint64_t)HT_INIT_CHECK_ONLY;
}
const struct defect cannot_check_only = {.alter_args = start_anyway};

static void ignore_sigpipe(ht_init_args *args)
{
    (void)args;
    signal(SIGPIPE, SIG_IGN);
}
const struct defect ignores_sigpipe = {.alter_args = ignore_sigpipe};

static void print_name(ht_item *item)
{
    printf("%.*s", STR_ARG(item->name));
}
const struct defect prints = {.alter_item = print_name};

static void open_inheritably(ht_init_args *args)
{
    (void)args;
    MUST(open("/dev/null", O_RDONLY) >= 0);
}
const struct defect leaks_a_descriptor = {.alter_args = open_inheritably};

static void exit_quietly(ht_item *item)
{
    (void)item;
    _exit(EXIT_SUCCESS);
}
const struct defect exits = {.alter_item = exit_quietly};
