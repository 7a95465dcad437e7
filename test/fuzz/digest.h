/* A reader's output that touches every byte of every item, and sums them up. */
#pragma once

#include <stdlib.h>

#include "base/table.h"
#include "shim/transcript/transcript.h"

static inline bool digest_item(void *context, ht_item *item)
{
    uint64_t *digest = context;
    const ht_str strings[] = {item->harness,    item->adapter,       item->session_key,
                              item->session_id, item->session_title, item->session_cwd,
                              item->model,      item->timestamp,     item->name,
                              item->text,       item->action};
    if (!item->session_key.len || item->n_targets > HT_MAX_TARGETS)
        abort();
    for (size_t i = 0; i < ARRAY_LEN(strings) + item->n_targets; i++) {
        ht_str s = i < ARRAY_LEN(strings) ? strings[i] : item->targets[i - ARRAY_LEN(strings)];
        *digest = *digest * 31 + table_hash((struct str){s.data, s.len});
    }
    *digest += (uint64_t)item->seq + (uint64_t)item->result_bytes + item->flags;
    return true;
}

static inline void digest_error(void *context, const char *path, uint64_t line, const char *message)
{
    *(uint64_t *)context += strlen(path) + line + strlen(message);
}

/* Reads `start` and then `rest`, which is cut into pieces of at most this size. */
static inline uint64_t digest_input(struct str start, struct str rest, size_t piece_size)
{
    uint64_t digest = 0;
    struct transcript *transcript =
        transcript_new(rest.len % 2 ? "/a.jsonl" : NULL,
                       &(struct transcript_output){&digest, digest_item, digest_error});
    if (!transcript)
        abort();
    transcript_feed(transcript, start);
    for (; rest.len; rest = str_skip(rest, piece_size))
        transcript_feed(transcript, str_head(rest, piece_size));
    transcript_finish(transcript);
    transcript_free(transcript);
    return digest;
}
