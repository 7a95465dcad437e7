/* What a format reads with: its input's name and place, its way out, and shared working memory. */
#pragma once

#include "json.h"
#include "model/describe.h"
#include "model/item.h"

#include "base/table.h"

struct output {
    void *context;
    /* One item, borrowed for the call, which may change it. Return false to stop the reading. */
    bool (*item)(void *context, struct item *item);
    /* Something was unreadable and is skipped. `line` is zero when no line is at fault. */
    void (*error)(void *context, const char *path, uint64_t line, const char *message);
    /* Optional: see session_link. */
    void (*link)(void *context, struct str name, const struct item *launch);
};

/* What a source keeps from one input to the next, such as a list of its store's files. It is the
 * first member of a struct of the source's own. */
struct cache {
    struct cache *next;
    void (*clear)(struct cache *cache);
};

/* All the inputs of a run share one, so that an open input costs little. A zeroed one is ready. */
struct workspace {
    struct buf indexes; /* a list of the sources' index files that the run has come upon */

    /* A format may use these two within any one of its calls. */
    struct json_parser inner; /* for JSON that is not the record, such as that within a string */
    struct buf scratch;

    struct json_parser record;
    struct buf chunk;
    struct description description;
    struct buf text;
    ht_attribute attributes[HT_MAX_ATTRIBUTES];
    struct cache *caches;
    struct lineage *lineage;
    unsigned generation; /* zero, but one more in each lineage's own */
};

void workspace_free(struct workspace *workspace);
/* The cache that this function clears, which is `size` zeroed bytes at first. NULL: out of
 * memory. */
void *workspace_cache(struct workspace *workspace, size_t size, void (*clear)(struct cache *cache));

struct reader {
    struct workspace *workspace;
    const struct output *output;
    const char *name; /* for messages */
    const char *path; /* absolute; NULL for a pipe */
    uint64_t line;    /* of the record being read; zero in a database */
    /* Of the record being read, for its items: the offset of a line's last byte plus one, or what
     * a database format sets. */
    int64_t position;
    int64_t known_to; /* damaged lines up to this position have been reported before */
    size_t n_held;    /* calls and other items that have been read and not emitted */
    bool is_quiet;    /* what is being read again has been emitted before, so nothing is */
    bool is_stopped;  /* the output wants no more */

    /* In a file that is being written, a record may need another file that is not there yet. While
     * `may_wait` holds, a format can set `waits` and change nothing, to be given it again later. */
    bool may_wait;
    bool waits;
};

/* For `pause`, when what is held depends on a record that would be only a moment away. True: keep
 * it. A fresh file is then paused again, but a pipe may stall anywhere, so only its end tells. A
 * parent that is read for its links never waits. */
static inline bool reader_wait(struct reader *reader)
{
    reader->waits = reader->may_wait && !reader->workspace->generation;
    return reader->waits || !reader->path;
}

void reader_emit(struct reader *reader, struct item *item);
/* Reports a fault at the current line. */
__attribute__((format(printf, 2, 3))) void reader_error(struct reader *reader, const char *format,
                                                        ...);

/* A copy of an item that is to be emitted later. NULL: out of memory, which has been reported. */
struct item *reader_hold(struct reader *reader, const struct item *item);
/* Frees a held item, which may be NULL. */
void reader_drop(struct reader *reader, struct item *held);
