#include "history.h"

#include <inttypes.h>

#include "store.h"

enum sign {
    SIGN_NONE,
    SIGN_COPY,
    SIGN_NEW,
};

void history_note_queue(struct history *history, const struct session *session, struct json record,
                        int64_t time)
{
    if (session->key.len || history->opened_at)
        return;
    if (!history->queued_at && json_has(record, "operation", "enqueue"))
        history->queued_at = time;
    else if (json_has(record, "operation", "dequeue"))
        history->opened_at = history->queued_at;
}

static enum sign sign_of(const struct history *history, const struct session *session,
                         struct json record)
{
    struct str turn = json_get_str(record, "turnPromptId");
    struct str prompt = json_get_str(record, "promptId");
    struct str maker = json_get_str(record, "requestSessionId");
    if (json_is_set(json_get(record, "forkedFrom")))
        return SIGN_COPY;
    if (turn.len && prompt.len)
        return str_equal(turn, prompt) ? SIGN_NEW : SIGN_COPY;
    if (maker.len)
        return str_equal(maker, buf_str(&session->id)) ? SIGN_NEW : SIGN_COPY;
    if (session->time < history->opened_at)
        return SIGN_NONE;
    /* Where the copies are marked one by one, some kinds of user record never are. */
    bool is_never_marked = json_is_set(json_get(record, "rowSource")) ||
                           json_is_set(json_get(record, "toolUseResult")) ||
                           json_get_bool(record, "isCompactSummary") ||
                           json_has(record, "type", "system");
    return is_never_marked && !history->opened_at ? SIGN_NONE : SIGN_NEW;
}

/* A copy has a new session ID, but keeps each record's UUID. So a session is named by its first
 * record, and copies that start there get the IDs of their originals. */
static void name_session(struct session *session, struct json record)
{
    struct buf *name = &session->reader->workspace->scratch;
    struct str uuid = json_get_str(record, "uuid");
    buf_set(name, buf_str(&session->id));
    if (!session->is_copy && uuid.len >= strlen("00000000-0000-0000-0000-000000000000")) {
        struct str text = claude_first_text(json_get(json_get(record, "message"), "content"));
        buf_set(name, uuid);
        buf_printf(name, ":%" PRIx64, table_hash(text));
    }
    session_set_key(session, buf_str(name));
    session->key.failed |= name->failed;
}

static bool is_compaction(struct json record)
{
    return json_has(record, "type", "system") || json_get_bool(record, "isCompactSummary");
}

/* The copies name the sessions that made them. If none has by the first work that is emitted, the
 * beginning is unknown. */
static void answer_for_original(struct history *history, struct session *session,
                                struct json record, enum sign sign)
{
    struct str id = json_get_str(json_get(record, "forkedFrom"), "sessionId");
    if (!id.len && sign == SIGN_COPY)
        id = json_get_str(record, "requestSessionId");
    if (id.len && table_hash(id) != history->original) {
        history->original = table_hash(id);
        session_fork(session, claude_find_session(session->reader, id));
    } else if (!history->original && !session->is_copy && !is_compaction(record)) {
        session_fork(session, nullptr);
    }
}

void history_note(struct history *history, struct session *session, struct json record)
{
    if (history->is_over)
        return;
    enum sign sign = sign_of(history, session, record);
    bool is_older = session->time < history->opened_at;
    bool starts_midway = !session->key.len && is_compaction(record);
    history->starts_midway |= starts_midway;
    history->leaves_out |= sign == SIGN_COPY || (is_older && starts_midway);
    history->is_over = sign == SIGN_NEW;
    session->is_copy = history->leaves_out && !history->is_over;
    if (is_older || session->copy == COPY_UNPLACED)
        session->copy = is_older && !history->is_over ? COPY_UNPLACED : COPY_NONE;
    if (!session->key.len)
        name_session(session, record);
    if (history->starts_midway)
        answer_for_original(history, session, record, sign);
}
