/* Mistakes in what ABI 1.1 adds. */
#include <unistd.h>

#include "defect.h"
#include "test/support/must.h"

static void drop_declared(ht_init_args *args)
{
    args->n_declared = 0;
}
const struct defect ignores_declarations = {.alter_args = drop_declared};

static ht_status insist_on_projects(ht_instance *instance, const ht_reload_args *args,
                                    const ht_error *error)
{
    for (uint64_t i = 0; i < args->n_project_files; i++) {
        if (access(textf("%.*s", STR_ARG(args->project_files[i])), R_OK) != 0)
            return HT_ERROR_CONFIG;
    }
    return wrapped.reload(instance, args, error);
}
const struct defect needs_every_project = {.replace.reload = insist_on_projects};

static void flush_instead(ht_item *item)
{
    if (item->kind == HT_ITEM_STOPPING)
        item->kind = HT_ITEM_FLUSH;
}
const struct defect ignores_stopping = {.alter_item = flush_instead};

static void drop_ticket_and_signals(ht_item *item)
{
    item->ticket = item->signals = 0;
}
const struct defect ignores_tickets = {.alter_item = drop_ticket_and_signals};

static void count_backlog_as_failed(ht_signal_stats *signal)
{
    signal->failed += signal->backlog;
    signal->backlog = 0;
}
const struct defect loses_its_backlog = {.alter_signal = count_backlog_as_failed};

static void drop_key(ht_item *item)
{
    item->key.len = 0;
}
const struct defect ignores_keys = {.alter_item = drop_key};

static void drop_turn(ht_item *item)
{
    item->turn_key.len = 0;
}
const struct defect ignores_turns = {.alter_item = drop_turn};

static void drop_context(ht_item *item)
{
    item->n_attributes = item->traceparent.len = 0;
}
const struct defect ignores_context = {.alter_item = drop_context};
