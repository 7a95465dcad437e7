#include "marks.h"

#include <inttypes.h>
#include <stdio.h>

#include "call.h"
#include "prompt.h"

#include "base/clock.h"

/* One record can give several marks, so a mark's key starts with its type. A record with no name
 * of its own goes by its time, and by how many such came before it. */
static struct item mark_item(struct session *session, const char *type, struct str key)
{
    char name[256];
    int len = (int)(stpcpy(stpcpy(name, type), ":") - name);
    if (!key.len)
        len += snprintf(name + len, sizeof name - (size_t)len, "%" PRId64 ":%" PRId64,
                        session->is_dated ? session->time : 0, session->n_nameless++);
    else if (key.len < sizeof name - (size_t)len)
        len = (int)((char *)mempcpy(name + len, key.data, key.len) - name);
    else
        len += snprintf(name + len, sizeof name - (size_t)len, "%" PRIx64, table_hash(key));

    struct item item = session_item(session, HT_ITEM_MARK, (struct str){name, (size_t)len});
    item.abi.name = ht_str_of(str_from(type));
    return item;
}

static void add_failure(struct item *item, struct str type, int64_t status)
{
    item_add_string(item, "error.type", type);
    if (status)
        item_add_integer(item, "http.response.status_code", status);
}

/* ---- Turns ----------------------------------------------------------------------------------- */

static struct item open_turn(struct session *session, const char *type, struct str key)
{
    turn_end(session, (struct turn_end){0});
    struct item item = mark_item(session, type, key);
    struct turn *turn = &session->turn;
    buf_free(&turn->error_type);
    *turn = (struct turn){
        .key = turn->key,
        .folder = turn->folder,
        .is_open = true,
        .is_copy = session->is_copy,
        .started_at = session->time,
        .last_at = session->time,
        .position = item.position,
    };
    buf_set(&turn->key, str_of(item.abi.key));
    buf_set(&turn->folder, item.origin.folder);
    item.abi.turn_key = item.abi.key;
    return item;
}

static void emit_prompt(struct session *session, struct item *item, struct str text)
{
    item->abi.text = ht_str_of(text);
    item->origin.paths = buf_str(&session->attached);
    session_emit(session, item);
    buf_clear(&session->attached);
}

void turn_begin(struct session *session, struct str key, struct str text)
{
    if (session->is_subagent)
        return;
    prompt_attach_named(session, text);
    struct item item = open_turn(session, "user-message", key);
    session->turn.has_prompt = true;
    item.abi.end_time = 0;
    item_add_string(&item, "gen_ai.provider.name", buf_str(&session->provider));
    emit_prompt(session, &item, text);
}

void turn_begin_unprompted(struct session *session, struct str key)
{
    if (session->is_subagent)
        return;
    open_turn(session, "turn", key);
    session->reader->n_held++;
}

void turn_begin_unprompted_at(struct session *session, struct str key, int64_t started_at)
{
    int64_t now = session->time;
    session->time = started_at ? MIN_OF(started_at, now) : now;
    turn_begin_unprompted(session, key);
    session->time = now;
}

void turn_interject(struct session *session, struct str key, struct str text)
{
    if (!session->turn.is_open) {
        turn_begin(session, key, text);
        return;
    }
    prompt_attach_named(session, text);
    struct item item = mark_item(session, "user-message", key);
    emit_prompt(session, &item, text);
}

void turn_end(struct session *session, struct turn_end end)
{
    call_abandon_foreground(session);
    struct turn *turn = &session->turn;
    if (!turn->is_open)
        return;
    turn->is_open = false;
    session->reader->n_held -= !turn->has_prompt;

    struct item item = mark_item(session, "turn-end", buf_str(&turn->key));
    int64_t ended_at = MAX_OF(end.time ? end.time : turn->last_at, turn->started_at);
    int64_t started_at = turn->started_at;
    if (!turn->has_prompt) {
        if (end.duration > 0 && end.duration < ended_at)
            started_at = MIN_OF(started_at, ended_at - end.duration);
        item.abi.key = item.abi.turn_key;
        item.abi.turn_started_at = started_at;
        item_add_string(&item, "gen_ai.provider.name", buf_str(&session->provider));
    }
    item.abi.time = started_at;
    if (end.duration > 0)
        item_add_integer(&item, "agent.duration_ms", end.duration / MILLISECOND);
    else
        session_set_end(session, &item, ended_at);
    item.abi.time = item.abi.end_time = ended_at;
    /* An error mark fails only a turn that a prompt has opened, so any other says so itself. */
    bool repeats_error = !turn->has_prompt && turn->error_type.len;
    struct str error_type = repeats_error ? buf_str(&turn->error_type) : end.error_type;
    item.abi.flags = error_type.len ? HT_ITEM_IS_ERROR : 0;
    add_failure(&item, error_type, repeats_error ? turn->error_status : 0);
    item.position = end.time ? item.position : turn->position;
    item.is_copy = turn->is_copy;
    item.is_unfinished = end.is_unfinished;
    /* The session may have moved on since the turn's last activity. */
    if (!str_equal(item.origin.folder, buf_str(&turn->folder))) {
        buf_put_char(&turn->folder, '\0');
        buf_put(&turn->folder, item.origin.others);
        item.origin.others = turn->folder.failed ? STR("\0") : buf_str(&turn->folder);
    }
    session_emit(session, &item);
}

void turn_leave(struct session *session)
{
    turn_end(session, (struct turn_end){0});
    if (!session->is_subagent)
        buf_clear(&session->turn.key);
}

/* ---- Other marks ----------------------------------------------------------------------------- */

struct item response_item(struct session *session, struct str key)
{
    struct item item = mark_item(session, "response", key);
    item_add_string(&item, "gen_ai.provider.name", buf_str(&session->provider));
    return item;
}

void response_emit(struct session *session, struct item *item, const struct response *response)
{
    const struct usage *usage = &response->usage;
    int64_t ended_at = response->ended_at ? response->ended_at : session->time;
    item->abi.time = item->abi.end_time = ended_at;
    if (response->started_at > 0) {
        item->abi.time = MIN_OF(response->started_at, ended_at);
        session_set_end(session, item, ended_at);
    }
    if (usage->input)
        item_add_integer(item, "gen_ai.usage.input_tokens", usage->input);
    if (usage->output)
        item_add_integer(item, "gen_ai.usage.output_tokens", usage->output);
    if (usage->cache_read)
        item_add_integer(item, "gen_ai.usage.cache_read.input_tokens", usage->cache_read);
    if (usage->cache_write)
        item_add_integer(item, "gen_ai.usage.cache_creation.input_tokens", usage->cache_write);
    session_emit(session, item);
}

void mark_response(struct session *session, struct str key, const struct response *response)
{
    struct item item = response_item(session, key);
    response_emit(session, &item, response);
}

void mark_error(struct session *session, struct str key, struct provider_error error)
{
    struct buf note = {0};
    buf_put(&note, error.code);
    if (error.status)
        buf_printf(&note, "%s(%" PRId64 ")", note.len ? " " : "", error.status);
    if (note.len && error.message.len)
        buf_put(&note, STR(": "));
    buf_put(&note, error.message);

    /* The conventions ask for few distinct values: a code, else the status, else this one. */
    char type[24] = "_OTHER";
    if (error.status)
        snprintf(type, sizeof type, "%" PRId64, error.status);
    struct item item = mark_item(session, "error", key);
    item.abi.text = ht_str_of(note.failed ? error.message : buf_str(&note));
    struct str error_type = error.code.len ? error.code : str_from(type);
    add_failure(&item, error_type, error.status);
    buf_set(&session->turn.error_type, error_type);
    session->turn.error_status = error.status;
    session_emit(session, &item);
    buf_free(&note);
}

void mark_compaction(struct session *session, struct str key)
{
    struct item item = mark_item(session, "compaction", key);
    session_emit(session, &item);
}

void mark_interrupt(struct session *session, struct str key)
{
    call_abandon_foreground(session);
    if (session->is_subagent)
        return;
    struct item item = mark_item(session, "turn-aborted", key);
    session_emit(session, &item);
    turn_end(session, (struct turn_end){0});
}
