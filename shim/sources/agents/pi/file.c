/* Pi's files: where they are, and which session and folder each entry belongs to. */
#include <inttypes.h>

#include "pi.h"

#include "shim/sources/lineage.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/times.h"
#include "shim/sources/source.h"

#include "base/path.h"

#define PI "pi"

static bool recognises(struct json record)
{
    return (json_has(record, "type", "session") && json_get_str(record, "id").len) ||
           (json_has(record, "type", "message") && json_is_object(json_get(record, "message")));
}

static void open_file(void *state, struct reader *reader)
{
    struct pi *pi = state;
    *pi = (struct pi){};
    session_init(&pi->session, reader, PI);
}

static void close_file(void *state)
{
    struct pi *pi = state;
    pi_drop_error(pi);
    session_clear(&pi->session);
    buf_free(&pi->key);
}

/* Pi notes a retry within a moment of the error, so a followed file is given that long. */
static void pause_file(void *state)
{
    struct pi *pi = state;
    if (pi->error.key.len && !reader_wait(pi->session.reader))
        pi_release_error(pi);
}

static void finish_file(void *state)
{
    struct pi *pi = state;
    pi_release_error(pi);
    session_finish(&pi->session);
}

/* ---- Parents --------------------------------------------------------------------------------- */

static const struct item *session_at(struct reader *reader, struct str start, struct str end)
{
    struct buf *path = &reader->workspace->scratch;
    buf_set(path, start);
    buf_put(path, end);
    return lineage_find(reader, buf_cstr(path), STR(""));
}

/* A header names its parent by a path, which is out of date if the store has been moved. */
static const struct item *find_parent(struct reader *reader, struct str path)
{
    const struct item *parent = session_at(reader, STR(""), path);
    struct str ours = str_from(reader->path), theirs = path;
    for (int level = 0; !parent && reader->path && level < 2; level++) {
        ours = path_parent(ours);
        theirs = path_parent(theirs);
        parent = session_at(reader, ours, str_skip(path, theirs.len));
    }
    return parent;
}

/* A subagent of oh-my-pi has its file in a folder that is named after its parent's file. */
static void become_subagent(struct session *session)
{
    struct reader *reader = session->reader;
    if (session->is_subagent)
        return;
    buf_set(&session->scope, buf_str(&session->id));
    buf_put_char(&session->scope, '/');
    session_descend(session, reader->path ? session_at(reader, path_parent(str_from(reader->path)),
                                                       STR(".jsonl"))
                                          : nullptr);
}

/* ---- Entries --------------------------------------------------------------------------------- */

static void read_header(struct pi *pi, struct json header)
{
    struct session *session = &pi->session;
    struct reader *reader = session->reader;
    finish_file(pi);
    close_file(pi);
    open_file(pi, reader);

    buf_set(&session->id, json_get_str(header, "id"));
    buf_set(&session->title, json_get_str(header, "title"));
    session_set_time(session, time_from_json(json_get(header, "timestamp")));
    /* A caller may choose the ID, and so use one twice. */
    buf_printf(&pi->key, "%.*s@%" PRId64, STR_ARG(buf_str(&session->id)), session->started_at);
    session_set_key(session, buf_str(&pi->key));
    session_move(session, json_get_str(header, "cwd"));
    /* When oh-my-pi moves a session, it overwrites the folder where the work was done. */
    if (json_length(json_get(header, "previousSessionFiles")))
        session_answer_for(session, STR(""));

    struct str parent = JSON_ANY_STR(header, "parentSession", "branchedFrom");
    if (parent.len) {
        session_fork(session, find_parent(reader, parent));
        pi->forked_at = session->started_at;
        session->is_copy = true;
    }
}

/* A fork starts with copies, which are older than its header. Early versions dated their entries
 * anew, but not the messages within. */
static void note_copy(struct pi *pi, struct json message)
{
    struct session *session = &pi->session;
    int64_t written_at = time_from_json(json_get(message, "timestamp"));
    if (session->is_copy && (written_at ? written_at : session->time) >= pi->forked_at) {
        pi_drop_error(pi);
        turn_leave(session);
        session->is_copy = false;
    }
}

static void begin_entry(struct pi *pi, struct json entry, struct json message)
{
    int64_t time = time_from_json(json_get(entry, "timestamp"));
    if (!pi->session.has_begun)
        session_move(&pi->session, STR(""));
    session_set_time(&pi->session, time);
    note_copy(pi, message);

    if (time && time != pi->key_time) {
        pi->key_time = time;
        pi->key_number = 0;
    }
    buf_clear(&pi->key);
    buf_put_int(&pi->key, pi->key_time);
    buf_put_char(&pi->key, '.');
    buf_put_int(&pi->key, pi->key_number++);
}

static void read_entry(void *state, struct json entry)
{
    struct pi *pi = state;
    struct session *session = &pi->session;
    struct str type = json_get_str(entry, "type");
    if (str_equal(type, STR("message"))) {
        struct json message = json_get(entry, "message");
        begin_entry(pi, entry, message);
        pi_read_message(pi, entry, message);
    } else if (str_is_one_of(type, "compaction branch_summary usage model_usage")) {
        begin_entry(pi, entry, (struct json){});
        pi_read_usage(pi, entry, 0);
        if (str_equal(type, STR("compaction")))
            mark_compaction(session, buf_str(&pi->key));
    } else if (str_equal(type, STR("context_edit"))) {
        if (str_equal(json_get_str(entry, "targetId"), buf_str(&pi->error.entry_id)))
            pi_drop_error(pi);
    } else if (str_equal(type, STR("custom_message"))) {
        pi_release_error(pi);
    } else if (str_is_one_of(type, "session_info title_change")) {
        buf_set(&session->title, JSON_ANY_STR(entry, "name", "title"));
    } else if (str_equal(type, STR("session"))) {
        read_header(pi, entry);
    } else if (str_equal(type, STR("session_init"))) {
        become_subagent(session);
    }
}

static void lose_line(void *state, struct str line)
{
    struct pi *pi = state;
    if (json_may_have_held(line, "session cwd")) {
        pi_release_error(pi);
        session_move(&pi->session, STR(""));
    }
}

static const struct record_format format = {
    .state_size = sizeof(struct pi),
    .recognises = recognises,
    .open = open_file,
    .read = read_entry,
    .close = close_file,
    .lose = lose_line,
    .pause = pause_file,
    .finish = finish_file,
};

static void list_stores(const struct store_visitor *visitor)
{
    struct store store = {.agent = PI};
    store_visit(visitor, store, "PI_CODING_AGENT_DIR", "sessions", ".pi/agent/sessions");
    store_visit(visitor, store, "PI_CODING_AGENT_SESSION_DIR", "", nullptr);
    store_visit(visitor, store, "HOME", ".omp/agent/sessions", nullptr);
}

const struct source source_pi = {
    .agent = PI,
    .aliases = "omp",
    .list_stores = list_stores,
    .records = {&format},
};
