/* Reads files and folders whole, for `export`. */
#include <errno.h>
#include <fts.h>

#include "input.h"

/* It stands before the caller's output, to learn when that wants no more. */
struct scan {
    struct workspace *workspace;
    const struct output *theirs;
    struct output output;
    bool is_stopped;
    bool has_transcripts;
};

static bool pass_item(void *context, struct item *item)
{
    struct scan *scan = context;
    scan->is_stopped = !scan->theirs->item(scan->theirs->context, item);
    return !scan->is_stopped;
}

static void pass_error(void *context, const char *path, uint64_t line, const char *message)
{
    struct scan *scan = context;
    scan->theirs->error(scan->theirs->context, path, line, message);
}

static void read_file(struct scan *scan, const char *path, bool is_found)
{
    struct input *input = input_new(scan->workspace, &scan->output,
                                    &(struct input_options){.name = path, .is_found = is_found});
    if (!input)
        return;
    enum read_status status;
    while ((status = input_read(input)) == READ_MORE)
        continue;
    if (status == READ_GONE)
        pass_error(scan, path, 0, strerror(ENOENT));
    input_finish(input);
    scan->has_transcripts |= input_is_known(input) || status == READ_FAILED;
    input_free(input);
}

/* An index tells which folder a store's work was done in, so it is noted before any is read. */
static void note_indexes(struct scan *scan, FTS *tree, const FTSENT *folder)
{
    for (const FTSENT *child = fts_children(tree, 0); child; child = child->fts_link) {
        if (child->fts_info == FTS_F && source_of_index(child->fts_name)) {
            struct buf *indexes = &scan->workspace->indexes;
            store_put_absolute(indexes, folder->fts_path);
            buf_put_char(indexes, '/');
            list_add(indexes, str_from(child->fts_name));
        }
    }
}

static void read_entry(struct scan *scan, FTS *tree, const FTSENT *entry)
{
    bool is_named = entry->fts_level == FTS_ROOTLEVEL;
    switch (entry->fts_info) {
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        pass_error(scan, entry->fts_path, 0, strerror(entry->fts_errno));
        break;
    case FTS_D:
        note_indexes(scan, tree, entry);
        break;
    case FTS_DP:
        if (is_named && !scan->has_transcripts)
            pass_error(scan, entry->fts_path, 0, "no transcript in this folder");
        break;
    default:
        if (is_named || (entry->fts_info == FTS_F && input_is_candidate(str_from(entry->fts_name))))
            read_file(scan, entry->fts_path, !is_named);
    }
}

/* Files come before folders, so that a session is read before its subagents. */
static int by_name(const FTSENT **a, const FTSENT **b)
{
    int by_kind = ((*a)->fts_info == FTS_D) - ((*b)->fts_info == FTS_D);
    return by_kind ? by_kind : strcmp((*a)->fts_name, (*b)->fts_name);
}

bool input_read_all(struct workspace *workspace, const struct output *output, const char *path)
{
    struct scan scan = {workspace, output, {&scan, pass_item, pass_error, NULL}, false, false};
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    if (!tree) {
        pass_error(&scan, path, 0, strerror(errno));
        return true;
    }
    for (const FTSENT *entry; !scan.is_stopped && (entry = fts_read(tree));)
        read_entry(&scan, tree, entry);
    fts_close(tree);
    return !scan.is_stopped;
}
