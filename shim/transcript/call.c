#include "call.h"

#include <stdlib.h>

enum {
    MAX_OPEN_CALLS = 1024
};

static ht_str keep(char **room, struct str s)
{
    ht_str kept = {*room, s.len};
    if (s.len)
        *room = mempcpy(*room, s.data, s.len);
    return kept;
}

static struct call *call_new(const struct session *session, const struct tool_use *use,
                             const struct description *description)
{
    const struct targets *targets = &description->targets;
    size_t n_bytes = use->id.len + use->name.len + session->timestamp.len +
                     description->summary.text.len + targets->inside.len;
    struct call *call = malloc(sizeof *call + targets->n_inside * sizeof(ht_str) + n_bytes);
    if (!call)
        return NULL;
    char *room = (char *)(call->targets + targets->n_inside);
    *call = (struct call){
        .entry.key = {keep(&room, use->id).data, use->id.len},
        .item = session_item(session, HT_ITEM_TOOL),
    };
    ht_item *item = &call->item;
    item->timestamp = keep(&room, session->timestamp);
    item->name = keep(&room, use->name);
    item->text = keep(&room, buf_str(&description->summary.text));
    item->action = ht_str_of(description->action);
    item->outside_count = targets->n_outside;
    item->targets = call->targets;
    for (; item->n_targets < targets->n_inside; item->n_targets++)
        call->targets[item->n_targets] = keep(&room, targets_at(targets, item->n_targets));
    return call;
}

struct call *call_open(struct session *session, const struct tool_use *use)
{
    struct call *twin = call_find(session, use->id);
    if (twin && use->id.len)
        return NULL;
    /* Calls without an ID cannot be told apart, so only the latest can get a result. */
    if (twin)
        call_abandon(session, twin);
    if (session->calls.n_entries == MAX_OPEN_CALLS)
        call_abandon(session, (struct call *)session->calls.oldest);

    struct description *description = &session->source->description;
    struct call *call = describe(description, use, buf_str(&session->cwd))
                            ? call_new(session, use, description)
                            : NULL;
    if (call && table_add(&session->calls, &call->entry))
        return call;
    free(call);
    source_error(session->source, "out of memory");
    return NULL;
}

struct call *call_find(struct session *session, struct str id)
{
    return table_find(&session->calls, id);
}

static void emit(struct session *session, struct call *call, bool is_error)
{
    if (!call->has_seq)
        call->item.seq = session->seq++;
    if (is_error && !call->has_verdict)
        call->item.flags |= HT_ITEM_IS_ERROR;
    session_emit(session, &call->item);
    call_forget(session, call);
}

void call_close(struct session *session, struct call *call, size_t result_bytes, bool is_error)
{
    ht_item result = session_item(session, HT_ITEM_TOOL);
    call->item.end_time = result.timestamp.len ? result.time : result.observed_at;
    call->item.result_bytes = (int64_t)result_bytes;
    emit(session, call, is_error);
}

void call_abandon(struct session *session, struct call *call)
{
    emit(session, call, true);
}

void call_forget(struct session *session, struct call *call)
{
    table_remove(&session->calls, &call->entry);
    free(call);
}

void call_abandon_all(struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls)
        call_abandon(session, call);
}
