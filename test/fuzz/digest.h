/* An output that checks each item, touches every byte of it, and sums them all up. */
#pragma once

#include <stdlib.h>

#include "shim/sources/input.h"

static inline void digest_text(uint64_t *digest, struct str text)
{
    *digest = *digest * 31 + table_hash(text);
}

/* Times are left out, since a record that has none is dated as it is read. */
static inline bool digest_item(void *context, struct item *item)
{
    uint64_t *digest = context;
    const ht_item *abi = &item->abi;
    const struct origin *origin = &item->origin;
    if (item_is_activity(item) && !abi->session_key.len)
        abort();
    if (abi->n_targets > HT_MAX_TARGETS || abi->n_attributes > HT_MAX_ATTRIBUTES || item->is_copy)
        abort();

    const ht_str strings[] = {
        abi->harness,     abi->adapter, abi->session_key, abi->session_id, abi->session_title,
        abi->session_cwd, abi->model,   abi->timestamp,   abi->name,       abi->text,
        abi->action,      abi->key,     abi->parent_key,  abi->turn_key,   abi->traceparent,
    };
    const struct str places[] = {origin->began,   origin->folder, origin->others, origin->visited,
                                 origin->workdir, origin->paths,  origin->script};
    for (size_t i = 0; i < ARRAY_LEN(strings); i++)
        digest_text(digest, str_of(strings[i]));
    for (size_t i = 0; i < ARRAY_LEN(places); i++)
        digest_text(digest, places[i]);
    for (size_t i = 0; i < abi->n_targets; i++)
        digest_text(digest, str_of(abi->targets[i]));
    for (size_t i = 0; i < abi->n_attributes; i++) {
        digest_text(digest, str_of(abi->attributes[i].name));
        digest_text(digest, str_of(abi->attributes[i].string));
    }
    *digest += (uint64_t)abi->seq + (uint64_t)abi->result_bytes + abi->flags;
    return true;
}

static inline void digest_error(void *context, const char *path, uint64_t line, const char *message)
{
    *(uint64_t *)context += strlen(path) + line + strlen(message);
}

/* Reads `start` and then `rest` as a pipe, with `rest` cut into pieces of at most this size. */
static inline uint64_t digest_input(struct str start, struct str rest, size_t piece_size)
{
    uint64_t digest = 0;
    struct workspace workspace = {0};
    const struct output output = {.context = &digest, .item = digest_item, .error = digest_error};
    struct input *input =
        input_new(&workspace, &output, &(struct input_options){.name = "-", .is_pipe = true});
    if (!input)
        abort();
    input_feed(input, start);
    for (; rest.len; rest = str_skip(rest, piece_size))
        input_feed(input, str_head(rest, piece_size));
    input_finish(input);
    input_free(input);
    workspace_free(&workspace);
    return digest;
}
