#include "call.h"

#include <inttypes.h>
#include <stdlib.h>

#include "shell.h"

enum {
    MAX_OPEN_CALLS = 1024,
    /* The IDs of this many calls are remembered, which keeps a session's memory bounded. */
    MAX_CALL_TIMES = 1 << 16,
};

/* A call's key is its ID. Some providers give no ID, or start their IDs anew in each response, so
 * such a call also has its time in its key. False: this very call has been read before. */
static bool put_key(struct buf *key, struct session *session, struct str id)
{
    uint64_t hash = table_hash(id);
    uint64_t now = (uint64_t)(session->is_dated ? session->time : session->reader->position) + 1;
    uint64_t first = intmap_get(&session->call_times, hash);
    buf_set(key, id);
    if (!id.len)
        buf_printf(key, "call:%" PRIu64 ":%" PRId64, now, session->seq);
    else if (first)
        buf_printf(key, ":%" PRIu64, now);
    if (id.len && !first) {
        if (session->call_times.n_entries == MAX_CALL_TIMES)
            intmap_free(&session->call_times);
        key->failed |= !intmap_set(&session->call_times, hash, now);
    }
    return first != now;
}

static void add_path_from(struct buf *paths, struct str folder, struct str path)
{
    if (!folder.len || !path.len || strchr("/~$-", path.data[0]))
        return;
    buf_printf(paths, "%.*s/", STR_ARG(folder));
    list_add(paths, path);
}

/* A relative path starts where the shell really is, which may be any of the doubtful folders. */
static void add_doubtful_paths(struct description *description, struct str doubts)
{
    struct buf paths = {0};
    LIST_FOR_EACH (folder, doubts) {
        LIST_FOR_EACH (path, buf_str(&description->paths))
            add_path_from(&paths, folder, path);
        struct shell_lexer lexer = {.rest = buf_str(&description->script)};
        for (struct shell_command command; shell_next(&lexer, &command);) {
            for (size_t i = 1; i < command.n_words; i++)
                add_path_from(&paths, folder, shell_unquote(&description->word, command.words[i]));
            for (size_t i = 0; i < command.n_files; i++)
                add_path_from(&paths, folder, shell_unquote(&description->word, command.files[i]));
        }
    }
    buf_put(&description->paths, buf_str(&paths));
    description->paths.failed |= paths.failed || description->word.failed;
    buf_free(&paths);
}

static struct item *hold_item(struct session *session, const struct tool_use *use, struct str key)
{
    struct description *description = &session->reader->workspace->description;
    bool is_whole = describe(description, use, buf_str(&session->began), buf_str(&session->folder));
    if (session->doubts.len)
        add_doubtful_paths(description, buf_str(&session->doubts));
    if (use->roots.len)
        add_doubtful_paths(description, use->roots);
    if (!is_whole || description->paths.failed) {
        reader_error(session->reader, "out of memory");
        return NULL;
    }
    ht_str targets[HT_MAX_TARGETS];
    struct item item = session_item(session, HT_ITEM_TOOL, key);
    item.abi.flags = description->quotes_prose ? HT_ITEM_QUOTES_PROSE : 0;
    item.abi.name = ht_str_of(use->name);
    item.abi.text = ht_str_of(buf_str(&description->summary.text));
    item.abi.action = ht_str_of(description->action);
    item.abi.outside_count = description->targets.n_outside;
    item.abi.targets = targets;
    LIST_FOR_EACH (target, buf_str(&description->targets.inside))
        targets[item.abi.n_targets++] = ht_str_of(target);
    item.origin.workdir = buf_str(&description->workdir);
    item.origin.paths = buf_str(&description->paths);
    item.origin.script = buf_str(&description->script);
    return reader_hold(session->reader, &item);
}

static void mark_subagent(struct session *session, const struct call *call, struct buf *key)
{
    buf_put(key, STR(":subagent"));
    struct item mark = session_item(session, HT_ITEM_MARK, buf_str(key));
    mark.abi.name = ht_str_of(STR("subagent"));
    mark.abi.text = call->item->abi.name;
    mark.abi.parent_key = call->item->abi.key;
    mark.origin = call->item->origin;
    session_emit(session, &mark);
    session_link(session, call->entry.key, call->item);
}

static struct call *add_call(struct session *session, const struct tool_use *use, struct item *item)
{
    struct call *call = calloc(1, sizeof *call + use->id.len + 1);
    if (call) {
        char *room = call->id;
        call->entry.key = str_keep(&room, ht_str_of(use->id));
        call->item = item;
        call->kind = use->kind;
        if (table_add(&session->calls, &call->entry))
            return call;
    }
    free(call);
    reader_drop(session->reader, item);
    reader_error(session->reader, "out of memory");
    return NULL;
}

struct call *call_open(struct session *session, const struct tool_use *use)
{
    struct call *twin = call_find(session, use->id);
    if (twin && use->id.len && !twin->is_background)
        return NULL;
    struct buf *key = &session->reader->workspace->description.key;
    if (!put_key(key, session, use->id))
        return NULL;
    /* Two calls of one ID cannot be told apart, so only the latest can get a result. */
    if (twin)
        call_abandon(session, twin);
    if (session->calls.n_entries == MAX_OPEN_CALLS)
        call_abandon(session, (struct call *)session->calls.oldest);

    struct item *item = hold_item(session, use, buf_str(key));
    struct call *call = item ? add_call(session, use, item) : NULL;
    if (call && use->kind == TOOL_SUBAGENT)
        mark_subagent(session, call, key);
    session->seq += call && !session->is_copy;
    return call;
}

struct call *call_find(struct session *session, struct str id)
{
    return table_find(&session->calls, id);
}

void call_continue(struct session *session, struct call *call, struct str handle,
                   struct outcome so_far)
{
    call->is_background = true;
    call->handle = table_hash(handle);
    call->so_far = so_far;
    call->so_far.ended_at = so_far.ended_at ? so_far.ended_at : session->time;
    call->item->position = session->reader->position;
}

struct call *call_find_handle(struct session *session, struct str handle)
{
    uint64_t hash = table_hash(handle);
    struct call *latest = NULL;
    TABLE_FOR_EACH (call, call, &session->calls) {
        if (handle.len && call->is_background && call->handle == hash)
            latest = call;
    }
    return latest;
}

static void emit(struct session *session, struct call *call, const struct outcome *outcome)
{
    struct item *item = call->item;
    item->abi.result_bytes = (int64_t)outcome->n_bytes;
    if (outcome_has_failed(outcome))
        item->abi.flags |= HT_ITEM_IS_ERROR;
    if (outcome->has_exit_code)
        item_add_integer(item, "process.exit.code", outcome->exit_code);
    session_set_end(session, item, outcome->ended_at);
    /* Work in the background does not make its turn longer. */
    if (call->is_background)
        reader_emit(session->reader, item);
    else
        session_emit(session, item);
    call_forget(session, call);
}

/* A command that changes folder ends in another than it started in, and answers for both. So does
 * the call of a session that has learnt of another folder meanwhile. */
static bool add_present_folders(struct session *session, struct call *call, struct buf *others)
{
    struct origin *origin = &call->item->origin;
    buf_set(others, origin->others);
    if (!str_equal(origin->others, buf_str(&session->others)))
        buf_put(others, buf_str(&session->others));
    if (!call->is_background && !str_equal(origin->folder, buf_str(&session->folder)))
        list_add(others, buf_str(&session->folder));
    origin->others = buf_str(others);
    return !others->failed;
}

void call_close(struct session *session, struct call *call, struct outcome outcome)
{
    if (!outcome.ended_at)
        outcome.ended_at = session->time;
    call->item->position = session->reader->position;
    if (add_present_folders(session, call, &session->reader->workspace->text)) {
        emit(session, call, &outcome);
    } else {
        reader_error(session->reader, "out of memory");
        call_forget(session, call);
    }
}

void call_abandon(struct session *session, struct call *call)
{
    emit(session, call, call->is_background ? &call->so_far : &(struct outcome){.is_error = true});
}

void call_abandon_foreground(struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls) {
        if (!call->is_background)
            call_abandon(session, call);
    }
}

void call_abandon_all(struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls)
        call_abandon(session, call);
}

void call_forget(struct session *session, struct call *call)
{
    table_remove(&session->calls, &call->entry);
    reader_drop(session->reader, call->item);
    free(call);
}
