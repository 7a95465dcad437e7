/* Which of a file's conversations each event belongs to. */
#include <stdlib.h>

#include "copilot.h"

/* A subagent can be given more work after it has answered, so the latest are kept. */
constexpr size_t max_subagents = 256;

static void stop(struct thread *thread)
{
    call_abandon_all(&thread->session);
    copilot_forget_shells(thread);
}

static void clear(struct thread *thread)
{
    session_clear(&thread->session);
    copilot_forget_shells(thread);
    buf_free(&thread->home);
}

static void forget(struct copilot *copilot, struct thread *thread)
{
    table_remove(&copilot->subagents, &thread->entry);
    clear(thread);
    free(thread);
}

static void retire(struct copilot *copilot, struct thread *thread)
{
    stop(thread);
    forget(copilot, thread);
}

void copilot_stop_threads(struct copilot *copilot)
{
    TABLE_FOR_EACH (thread, thread, &copilot->subagents)
        stop(thread);
    stop(&copilot->main);
}

void copilot_free_threads(struct copilot *copilot)
{
    TABLE_FOR_EACH (thread, thread, &copilot->subagents)
        forget(copilot, thread);
    table_free(&copilot->subagents);
    intmap_free(&copilot->launches);
    clear(&copilot->main);
}

static struct thread *add_thread(struct copilot *copilot, const struct thread *parent,
                                 struct str name, const struct item *launch)
{
    const struct session *from = &parent->session;
    if (copilot->subagents.n_entries == max_subagents)
        retire(copilot, (struct thread *)copilot->subagents.oldest);
    struct thread *thread = calloc(1, sizeof *thread);
    if (thread) {
        thread->launch = id_hash(name);
        thread->entry.key = hash_key(&thread->launch);
    }
    if (!thread || !table_add(&copilot->subagents, &thread->entry)) {
        free(thread);
        reader_error(from->reader, "out of memory");
        return nullptr;
    }
    struct session *session = &thread->session;
    session_init(session, from->reader, from->agent);
    session_set_time(session, from->is_dated ? from->started_at : 0);
    buf_printf(&session->scope, "%.*s/",
               STR_ARG(launch->abi.key.len ? str_of(launch->abi.key) : name));
    buf_set(&session->model, buf_str(&from->model));
    buf_set(&session->version, buf_str(&from->version));
    buf_set(&session->branch, buf_str(&from->branch));
    buf_set(&session->revision, buf_str(&from->revision));
    buf_set(&session->repository, buf_str(&from->repository));
    buf_set(&thread->home, buf_str(&parent->home));
    session_descend(session, launch);
    return thread;
}

void copilot_launch(struct copilot *copilot, struct thread *parent, const struct call *call)
{
    uint64_t launch = id_hash(call->entry.key);
    struct thread *old = table_find(&copilot->subagents, hash_key(&launch));
    if (old == parent)
        return;
    if (old)
        retire(copilot, old);
    add_thread(copilot, parent, call->entry.key, call->item);
}

/* For a subagent whose launch is not known, which belongs to the session as a whole. */
static struct thread *add_orphan(struct copilot *copilot, struct str name)
{
    struct session *session = &copilot->main.session;
    struct item whole = session_item(session, HT_ITEM_MARK, STR(""));
    struct item *held = reader_hold(session->reader, &whole);
    struct thread *thread = held ? add_thread(copilot, &copilot->main, name, held) : nullptr;
    reader_drop(session->reader, held);
    return thread;
}

/* Early versions name only the call that started a subagent, and some later events only its ID. */
struct thread *copilot_thread_of(struct copilot *copilot, struct json record)
{
    struct json data = json_get(record, "data");
    struct str agent = json_get_str(record, "agentId");
    bool is_start = json_has(record, "type", "subagent.started");
    struct str call = json_get_str(data, is_start ? "toolCallId" : "parentToolCallId");
    if (!agent.len && !call.len)
        return &copilot->main;

    uint64_t launch = agent.len && !is_start ? intmap_get(&copilot->launches, id_hash(agent)) : 0;
    struct str name = call.len ? call : agent;
    launch = launch ? launch : id_hash(name);
    struct thread *thread = table_find(&copilot->subagents, hash_key(&launch));
    if (!thread && !(thread = add_orphan(copilot, name)))
        return nullptr;
    table_touch(&copilot->subagents, &thread->entry);
    if (agent.len && !intmap_set(&copilot->launches, id_hash(agent), thread->launch))
        reader_error(thread->session.reader, "out of memory");
    /* The session may have moved since, and taken its subagents along. */
    if (!str_equal(buf_str(&thread->home), buf_str(&copilot->main.home))) {
        buf_set(&thread->home, buf_str(&copilot->main.home));
        session_answer_for(&thread->session, buf_str(&thread->home));
    }
    return thread;
}
