#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buf.h"
#include "base/clock.h"
#include "base/timestamp.h"
#include "shim/sources/input.h"
#include "test/support/must.h"

/* A string that the last item had too is shared with it, as a host would. */
static void keep(ht_str *string, ht_str last)
{
    if (str_equal((struct str){string->data, string->len}, (struct str){last.data, last.len})) {
        *string = last;
        return;
    }
    char *copy = malloc(string->len + 1);
    MUST(copy);
    string->data = string->len ? memcpy(copy, string->data, string->len) : copy;
}

static bool add_item(void *context, struct item *read)
{
    ht_item *item = &read->abi;
    struct buf *items = context;
    if (item->kind != HT_ITEM_TOOL && item->kind != HT_ITEM_MARK)
        return true;
    ht_item last = {0};
    if (items->len)
        memcpy(&last, items->data + items->len - sizeof last, sizeof last);
    if (!item->harness.len)
        item->harness = item->adapter;

    keep(&item->harness, last.harness);
    keep(&item->adapter, last.adapter);
    keep(&item->session_key, last.session_key);
    keep(&item->session_id, last.session_id);
    keep(&item->session_title, last.session_title);
    keep(&item->session_cwd, last.session_cwd);
    keep(&item->model, last.model);
    keep(&item->timestamp, last.timestamp);
    keep(&item->name, last.name);
    keep(&item->text, last.text);
    keep(&item->action, last.action);
    ht_str *targets = calloc(item->n_targets + 1, sizeof *targets);
    MUST(targets);
    for (size_t i = 0; i < item->n_targets; i++) {
        targets[i] = item->targets[i];
        keep(&targets[i], (ht_str){0});
    }
    item->targets = targets;

    /* A daemon gives both times. */
    item->time = timestamp_parse((struct str){item->timestamp.data, item->timestamp.len});
    item->observed_at = clock_wall();
    buf_put(items, (struct str){(const char *)item, sizeof *item});
    return true;
}

static void on_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)context;
    fprintf(stderr, "%s:%llu: %s\n", path, (unsigned long long)line, message);
}

struct workload workload_read(const char *path)
{
    struct buf items = {0};
    struct workspace workspace = {};
    input_read_all(&workspace, &(struct output){&items, add_item, on_error, nullptr}, path);
    workspace_free(&workspace);
    MUST(!items.failed);
    if (!items.len) {
        fprintf(stderr, "%s: no items\n", path);
        exit(2);
    }
    return (struct workload){path, (ht_item *)items.data, items.len / sizeof(ht_item)};
}
