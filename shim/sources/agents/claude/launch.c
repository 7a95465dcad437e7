#include "launch.h"

#include <stdlib.h>

#include "store.h"

#include "shim/sources/lineage.h"

#include "base/file.h"
#include "base/path.h"

enum {
    MAX_META_BYTES = 1 << 20
};

/* agent-ID.meta.json lies beside agent-ID.jsonl. It lasts until `text` is freed. */
static struct json read_meta(struct reader *reader, struct buf *text)
{
    struct buf *path = &reader->workspace->scratch;
    struct str own_path = str_from(reader->path);
    buf_set(path, str_head(own_path, own_path.len - strlen(".jsonl")));
    buf_put(path, STR(".meta.json"));
    if (!buf_cstr(path) || file_read_regular(path->data, MAX_META_BYTES, text) != 0)
        return (struct json){0};
    return json_parse(&reader->workspace->inner, buf_str(text));
}

/* Without a launch, it gives the parent's session if it can. */
static const struct item *find_in_other_file(struct reader *reader, struct json record,
                                             struct json meta, struct str instructions)
{
    struct buf path = {0};
    struct str parent_agent = claude_plain_id(json_get_str(meta, "parentAgentId"));
    if (parent_agent.len)
        buf_printf(&path, "%.*s/agent-%.*s.jsonl", STR_ARG(path_parent(str_from(reader->path))),
                   STR_ARG(parent_agent));
    else if (!claude_find_file(&path, reader, json_get_str(record, "sessionId")))
        buf_clear(&path);

    const struct str names[] = {json_get_str(meta, "toolUseId"), json_get_str(record, "agentId"),
                                instructions};
    const char *parent =
        path.len && buf_cstr(&path) && strcmp(path.data, reader->path) != 0 ? path.data : NULL;
    const struct item *launch = NULL;
    for (size_t i = 0; !launch && i < ARRAY_LEN(names); i++)
        launch = names[i].len ? lineage_find(reader, parent, names[i]) : NULL;
    if (!launch)
        launch = lineage_find(reader, parent, STR(""));
    buf_free(&path);
    return launch;
}

static const struct item *find_in_this_file(struct threads *threads, struct str instructions,
                                            struct item *session)
{
    TABLE_FOR_EACH (call, call, &threads->main.session.calls) {
        if (call->note == table_hash(instructions)) {
            call->note = 0;
            return call->item;
        }
    }
    *session = session_item(&threads->main.session, HT_ITEM_MARK, STR(""));
    return session;
}

static struct thread *begin_subagent(struct threads *threads, struct json record, uint64_t name)
{
    struct reader *reader = threads->main.session.reader;
    struct str instructions = claude_first_text(json_get(json_get(record, "message"), "content"));
    struct buf meta_text = {0};
    struct json meta = {0};
    struct item session;
    const struct item *launch = NULL;
    if (threads->main.session.has_begun) {
        launch = find_in_this_file(threads, instructions, &session);
    } else if (str_ends_with(str_from(reader->path), STR(".jsonl"))) {
        meta = read_meta(reader, &meta_text);
        launch = find_in_other_file(reader, record, meta, instructions);
        reader->waits = reader->may_wait && !(launch && launch->abi.key.len);
    }

    /* Making room for a thread emits items, which would overwrite `session`. */
    struct item *kept = launch && !reader->waits ? item_copy(launch) : NULL;
    struct thread *thread = reader->waits ? NULL : threads_add(threads, name);
    if (thread) {
        buf_set(&thread->session.id, json_get_str(record, "sessionId"));
        buf_set(&thread->session.parent_key, json_get_str(meta, "toolUseId"));
        session_descend(&thread->session, kept);
        thread->launched_at = kept && kept->abi.key.len ? kept->abi.time : 0;
    }
    free(kept);
    buf_free(&meta_text);
    return thread;
}

/* Version 1 names no subagent, and only chains its records. */
static struct thread *find_unnamed(struct threads *threads, struct json record)
{
    struct str parent = json_get_str(record, "parentUuid");
    TABLE_FOR_EACH (thread, thread, &threads->subagents) {
        if (thread->last_uuid == table_hash(parent))
            return threads_find(threads, thread->name);
    }
    return parent.len ? (struct thread *)threads->subagents.newest : NULL;
}

struct thread *claude_subagent_of(struct threads *threads, struct json record)
{
    struct str id = json_get_str(record, "agentId");
    uint64_t uuid = table_hash(json_get_str(record, "uuid"));
    uint64_t name = id.len ? table_hash(id) : uuid;
    struct thread *thread = id.len ? NULL : find_unnamed(threads, record);
    if (!thread && !(thread = threads_find(threads, name)))
        thread = begin_subagent(threads, record, name);
    if (thread)
        thread->last_uuid = uuid;
    return thread;
}
