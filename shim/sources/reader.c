#include "reader.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "lineage.h"

void workspace_free(struct workspace *workspace)
{
    for (struct cache *cache; (cache = workspace->caches); free(cache)) {
        workspace->caches = cache->next;
        cache->clear(cache);
    }
    lineage_free(workspace->lineage);
    buf_free(&workspace->indexes);
    json_parser_free(&workspace->inner);
    buf_free(&workspace->scratch);
    json_parser_free(&workspace->record);
    buf_free(&workspace->chunk);
    description_free(&workspace->description);
    buf_free(&workspace->text);
}

void *workspace_cache(struct workspace *workspace, size_t size, void (*clear)(struct cache *cache))
{
    assert(size >= sizeof(struct cache));
    struct cache *cache = workspace->caches;
    while (cache && cache->clear != clear)
        cache = cache->next;
    if (!cache && (cache = calloc(1, size))) {
        *cache = (struct cache){workspace->caches, clear};
        workspace->caches = cache;
    }
    return cache;
}

void reader_emit(struct reader *reader, struct item *item)
{
    /* A string that read as empty may be one that consent hangs on. */
    if (reader->workspace->record.failed || reader->workspace->inner.failed) {
        reader_error(reader, "out of memory");
        reader->is_stopped = true;
    }
    if (!reader->is_stopped && !reader->is_quiet && !item->is_copy)
        reader->is_stopped = !reader->output->item(reader->output->context, item);
}

void reader_error(struct reader *reader, const char *format, ...)
{
    if (reader->line && reader->known_to && reader->position <= reader->known_to)
        return;
    char message[256];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    reader->output->error(reader->output->context, reader->name, reader->line, message);
}

struct item *reader_hold(struct reader *reader, const struct item *item)
{
    struct item *held = item_copy(item);
    if (held)
        reader->n_held++;
    else
        reader_error(reader, "out of memory");
    return held;
}

void reader_drop(struct reader *reader, struct item *held)
{
    assert(!held || reader->n_held);
    reader->n_held -= held != NULL;
    free(held);
}
