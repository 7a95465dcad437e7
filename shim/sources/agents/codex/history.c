/* Where a thread comes from. A fork or a subagent may start with a copy of its parent's records,
 * all dated at the moment of copying. Its own work starts at the first of these:
 *
 * - the ordinal that its header gives, which a migration may have moved to the file's end;
 * - a turn whose ID is younger than the thread's. Both are UUIDs that start with their time;
 * - in versions with neither, a gap in the records' times. */
#include "home.h"
#include "rollout.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"

#define SHORTEST_GAP (500 * MILLISECOND)

/* Zero unless it is a UUID of version 7. */
static int64_t time_of_uuid(struct str uuid)
{
    if (uuid.len != 36 || uuid.data[8] != '-' || uuid.data[13] != '-' || uuid.data[14] != '7')
        return 0;
    int64_t milliseconds = 0;
    for (size_t i = 0; i < 13; i++) {
        int digit = ascii_hex_value(uuid.data[i]);
        if (digit >= 0)
            milliseconds = milliseconds * 16 + digit;
    }
    return milliseconds < INT64_MAX / MILLISECOND ? milliseconds * MILLISECOND : 0;
}

bool history_is_made_up(struct str turn_id)
{
    return str_starts_with(turn_id, STR("rollout-"));
}

/* A reviewer of approvals, a writer of memories and the like are subagents too. */
static bool is_subagent(struct json header)
{
    struct json source = json_get(header, "source");
    return json_exists(json_get(source, "subagent")) || json_exists(json_get(source, "internal")) ||
           str_is_one_of(json_get_str(header, "thread_source"),
                         "subagent guardian_review memory_consolidation");
}

static bool descend(struct session *session, struct json header)
{
    struct reader *reader = session->reader;
    struct json spawn = json_get(json_get(json_get(header, "source"), "subagent"), "thread_spawn");
    struct str parent_id = json_get_str(spawn, "parent_thread_id");
    if (!parent_id.len)
        parent_id = JSON_ANY_STR(header, "parent_thread_id", "forked_from_id");

    const struct str names[] = {json_get_str(header, "id"), json_get_str(spawn, "agent_path")};
    const struct item *launch = NULL;
    for (size_t i = 0; json_exists(spawn) && !launch && i < ARRAY_LEN(names); i++)
        launch = names[i].len ? home_find_link(reader, parent_id, names[i]) : NULL;
    if (!launch)
        launch = home_find_link(reader, parent_id, STR(""));
    bool is_complete = launch && (launch->abi.key.len || !json_exists(spawn));
    if (parent_id.len && !is_complete && reader->may_wait)
        return false;

    /* `session_id` is the thread at the root of the family. */
    struct str root_id = json_get_str(header, "session_id");
    if (!root_id.len || str_equal(root_id, names[0]))
        root_id = parent_id;
    if (root_id.len)
        buf_set(&session->id, root_id);
    buf_set(&session->scope, names[0]);
    buf_put_char(&session->scope, ':');
    session_descend(session, launch);
    return true;
}

static bool fork_from(struct session *session, struct str parent_id)
{
    const struct item *parent = home_find_link(session->reader, parent_id, STR(""));
    if (!parent && session->reader->may_wait)
        return false;
    session_fork(session, parent);
    return true;
}

bool history_begin(struct rollout *rollout, struct json header)
{
    struct session *session = &rollout->session;
    struct str forked_from = json_get_str(header, "forked_from_id");
    int64_t start_ordinal = json_get_int(header, "subagent_history_start_ordinal");
    int64_t created_at = time_of_uuid(json_get_str(header, "id"));
    rollout->history = (struct history){
        .created_at = created_at ? created_at : session->started_at,
        .latest_at = session->time,
        .start_ordinal = start_ordinal,
        .ends_at_gap = !start_ordinal,
        .follows_header = true,
    };
    /* With a `history_base`, the history stays in the parent's file. */
    session->is_copy =
        start_ordinal || (forked_from.len && !json_is_set(json_get(header, "history_base")));
    return is_subagent(header) ? descend(session, header)
                               : !forked_from.len || fork_from(session, forked_from);
}

bool history_takes_header(struct rollout *rollout, struct json header, int64_t time)
{
    struct session *session = &rollout->session;
    const struct history *history = &rollout->history;
    bool is_older = time_from_text(json_get_str(header, "timestamp")) <= session->started_at;
    bool is_dated_here = time >= history->created_at && time < history->latest_at + SHORTEST_GAP;
    bool is_copied = history->follows_header
                         ? session->is_copy || session->is_subagent || time >= history->created_at
                         : session->is_copy && is_dated_here;
    if (!is_older || !is_copied)
        return false;
    session->is_copy = true;
    session_answer_for(session, json_get_str(header, "cwd"));
    return true;
}

static bool is_own(struct rollout *rollout, struct json record, struct json payload, int64_t time)
{
    struct history *history = &rollout->history;
    if (history->start_ordinal && json_get_int(record, "ordinal") >= history->start_ordinal)
        return true;
    /* A migration may keep only the end of a subagent's file, and give it all this one time. */
    if (history->start_ordinal && time == rollout->session.started_at)
        return false;

    struct str turn_id = json_get_str(payload, "turn_id");
    int64_t turn_at = time_of_uuid(turn_id);
    if (turn_at || history_is_made_up(turn_id))
        history->ends_at_gap = !turn_at;
    return turn_at ? turn_at >= history->created_at
                   : history->ends_at_gap && time >= history->latest_at + SHORTEST_GAP;
}

void history_follow(struct rollout *rollout, struct json record, struct json payload, int64_t time)
{
    struct history *history = &rollout->history;
    if (rollout->session.is_copy && is_own(rollout, record, payload, time))
        rollout->session.is_copy = false;
    history->latest_at = MAX_OF(history->latest_at, time);
    history->follows_header = false;
}
