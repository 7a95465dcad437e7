/* The beginning and end of a follower: its position, where each signal begins, and its stores. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "private.h"

#include "base/clock.h"
#include "base/path.h"

static void add_store(void *context, const struct store *store)
{
    struct follow *follow = context;
    tree_add(follow->tree, store->path, store->is_shallow ? INTEREST_FILES : INTEREST_SUBFOLDERS);
}

static void read_index(struct follow *follow, const struct source *source, const char *path)
{
    struct buf *indexes = &follow->workspace.indexes;
    if (!list_has(buf_str(indexes), str_from(path)))
        list_add(indexes, str_from(path));
    source->read_index(path, &(struct store_visitor){follow, add_store});
}

static void on_touched(void *context, const char *path)
{
    const struct source *source = source_of_index(path);
    if (source)
        read_index(context, source, path);
    else
        files_touch(context, path);
}

static bool wants(const char *path)
{
    return input_is_candidate(str_from(path)) || source_of_index(path);
}

static void on_error(void *follow, const char *path, const char *message)
{
    follow_report(follow, path, message);
}

/* An agent's archive is followed with its store, since a transcript may go there unread. */
static void add_named_store(struct follow *follow, const char *name)
{
    struct buf path = {};
    struct stat status;
    store_put_absolute(&path, name);
    if (!buf_cstr(&path)) {
        follow_report(follow, name, strerror(ENOMEM));
    } else if (stat(name, &status) == 0 && !S_ISDIR(status.st_mode)) {
        follow_report(follow, name, "not a folder");
    } else {
        tree_add(follow->tree, path.data, INTEREST_SUBFOLDERS);
        for (const struct source *const *source = sources; *source; source++) {
            if (!str_equal(path_name(buf_str(&path)), str_from((*source)->store_name)) ||
                !(*source)->archive_name)
                continue;
            path.len = path_parent(buf_str(&path)).len;
            buf_printf(&path, "/%s", (*source)->archive_name);
            if (buf_cstr(&path))
                tree_add(follow->tree, path.data, INTEREST_SUBFOLDERS);
        }
    }
    buf_free(&path);
}

/* A later --since can reach further back, but only a zero one gives up a backlog: a unit that
 * passes the same --since at each start must lose nothing to a longer stop. */
static void begin_signals(struct follow *follow, const struct follow_options *options)
{
    int64_t begins_at = MAX_OF(clock_wall() - options->since, 1);
    FOR_EACH_LANE (i, follow) {
        struct signal_position *signal = &follow->signals[i];
        bool begins = !signal->begins_at || (options->has_since && !options->since);
        bool reaches_back = !begins && options->since && begins_at < signal->begins_at;
        if (begins || reaches_back) {
            signal->begins_at = begins_at;
            signal->goes_by_time = options->since;
        }
        signal->backlog = begins ? 0 : signal->backlog;
        follow->beginning |= (unsigned)begins << i;
        follow->reaches_back |= reaches_back;
    }
}

static bool start(struct follow *follow, const struct follow_options *options)
{
    follow->ledger.position = follow->position = position_new(options->state_folder);
    follow->tree = tree_new(&(struct tree_events){follow, on_touched, wants, on_error});
    if (!follow->position || !follow->tree) {
        follow_report(follow, "cannot watch", strerror(errno));
        return false;
    }
    if (!position_open(follow->position, follow->signals, follow->n_signals) ||
        !files_load(follow)) {
        follow->host.position_error(follow->host.context, position_error(follow->position));
        return false;
    }
    begin_signals(follow, options);
    if (!options->n_stores)
        sources_list_stores(&(struct store_visitor){follow, add_store});
    for (size_t i = 0; i < options->n_stores; i++)
        add_named_store(follow, options->stores[i]);
    files_sweep(follow);
    follow_save_within(follow, 0);
    return follow_save(follow);
}

struct follow *follow_new(const struct follow_options *options, const struct follow_host *host)
{
    struct follow *follow = calloc(1, sizeof *follow);
    if (!follow) {
        host->error(host->context, "cannot watch", 0, strerror(ENOMEM));
        return nullptr;
    }
    follow->host = *host;
    follow->n_signals = options->n_signals;
    follow->save_at = NEVER;
    for (size_t i = 0; i < N_QUEUES; i++)
        TAILQ_INIT(&follow->queues[i]);
    FOR_EACH_LANE (i, follow) {
        snprintf(follow->signals[i].name, sizeof follow->signals[i].name, "%s",
                 options->signals[i]);
        follow->lanes[i].follow = follow;
        STAILQ_INIT(&follow->lanes[i].parked);
        TAILQ_INIT(&follow->lanes[i].behind);
    }
    if (start(follow, options))
        return follow;
    follow_free(follow);
    return nullptr;
}

void follow_free(struct follow *follow)
{
    if (!follow)
        return;
    FOR_EACH_LANE (signal, follow)
        input_free(follow->lanes[signal].catching_up);
    dispatch_free(follow);
    files_free(follow);
    ledger_free(&follow->ledger);
    tree_free(follow->tree);
    position_free(follow->position);
    workspace_free(&follow->workspace);
    free(follow);
}
