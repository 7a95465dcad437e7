/* Crush keeps a database for each project, or for several, by default at .crush/crush.db. */
#include "crush.h"
#include "projects.h"
#include "shim/sources/model/times.h"
#include "shim/sources/sqlite/walk.h"

struct crush {
    struct walk walk;
    struct crush_projects projects;
};

enum {
    TITLE = SESSION_COLUMNS,
    STARTED_AT
};
enum {
    ROLE = MESSAGE_COLUMNS,
    PARTS,
    MODEL,
    PROVIDER,
    IS_SUMMARY,
    HAS_SUMMARY_FLAG
};

/* A child's ID is that of the call that launched it, and in early versions only the provider's. */
static const struct item *launch_of(const struct conversation *parent, struct str id)
{
    const struct item *launch = conversation_launch(parent, id);
    for (const struct table_entry *entry = parent->launches.oldest; entry && !launch;
         entry = entry->newer) {
        if (str_equal(str_after(entry->key, STR(CRUSH_ID_SEPARATOR)), id))
            launch = conversation_launch(parent, entry->key);
    }
    return launch;
}

static void begin(void *context, struct conversation *conversation, sqlite3_stmt *row,
                  struct conversation *parent)
{
    const struct crush *crush = context;
    struct session *session = &conversation->session;
    struct str id = conversation->entry.key;
    const struct item *launch = parent ? launch_of(parent, id) : nullptr;
    /* Crush may not have stored the call yet. */
    session->reader->waits = session->reader->may_wait && parent && !launch && parent->n_open_rows;
    if (session->reader->waits)
        return;

    session_set_time(session, time_from_unix(sqlite3_column_int64(row, STARTED_AT)));
    struct str parent_id = column_str(row, SESSION_PARENT_ID);
    if (parent_id.len) {
        conversation_descend(session, parent, launch, parent_id);
    } else {
        buf_set(&session->id, id);
        session_set_key(session, id);
    }
    if (!parent)
        session_move(session, buf_str(&crush->projects.latest));
}

/* What Crush calls a session until a model has given it a title. */
static bool is_placeholder(struct str title)
{
    return str_equal(title, STR("Untitled Session")) || str_equal(title, STR("New Session")) ||
           str_starts_with(title, STR("Non-interactive"));
}

static void update(void *context, struct conversation *conversation, sqlite3_stmt *row)
{
    const struct crush *crush = context;
    struct session *session = &conversation->session;
    LIST_FOR_EACH (folder, buf_str(&crush->projects.folders)) {
        if (!str_equal(folder, buf_str(&session->began)))
            session_answer_for(session, folder);
    }
    if (!session->is_subagent && !is_placeholder(column_str(row, TITLE)))
        buf_set(&session->title, column_str(row, TITLE));
}

static enum row_status read_message(struct conversation *conversation, const struct row *row)
{
    struct crush_message message = {
        .row = row->number,
        .id = row->id,
        .role = column_str(row->columns, ROLE),
        .model = column_str(row->columns, MODEL),
        .provider = column_str(row->columns, PROVIDER),
        .created_at = row->created_at,
        .is_summary = sqlite3_column_int(row->columns, IS_SUMMARY),
        .may_become_summary = !sqlite3_column_int(row->columns, HAS_SUMMARY_FLAG),
        .is_reread = row->is_reread,
        .parts = row_parse(conversation, row, &conversation->session.reader->workspace->record,
                           column_str(row->columns, PARTS)),
    };
    if (json_exists(message.parts))
        return crush_read_message(conversation, &message);
    /* It may have told of a `cd`. The next command's result says where the shell is. */
    if (str_equal(message.role, STR("tool"))) {
        TABLE_FOR_EACH (call, call, &conversation->session.calls)
            call_follow_shell(&conversation->session, call, SHELL_UNFINISHED);
    }
    return ROW_DONE;
}

#define SELECT_MESSAGE(provider, summary)                                   \
    "SELECT id, created_at, role, parts, model, " provider ", " summary " " \
    "FROM messages WHERE +session_id = ?1 AND rowid = ?2"
#define IS_NAMED_SUMMARY \
    "role = 'assistant' AND id = (SELECT summary_message_id FROM sessions WHERE id = ?1), 0"

static const struct schema schema = {
    .agent = CRUSH,
    .state_size = sizeof(struct crush_step),
    .sessions = "sessions",
    .messages = "messages",
    .created_at = "created_at",
    .updated_at = "updated_at",
    .ticks_per_second = 1,
    .is_unfinished = "role = 'assistant' AND CASE WHEN json_valid(parts) THEN "
                     "json_extract(parts, '$[#-1].type') IS NOT 'finish' END",
    .select_session = {"SELECT parent_session_id, title, created_at FROM sessions WHERE id = ?1"},
    .select_message = {SELECT_MESSAGE("provider", "is_summary_message, 1"),
                       SELECT_MESSAGE("provider", IS_NAMED_SUMMARY),
                       SELECT_MESSAGE("NULL", IS_NAMED_SUMMARY), SELECT_MESSAGE("NULL", "0, 1")},
    .begin = begin,
    .update = update,
    .read = read_message,
    .finish = crush_finish,
    .clear = crush_clear,
};

/* ---- The format ------------------------------------------------------------------------------ */

static bool recognises(sqlite3 *db)
{
    return walk_accepts(db, &schema);
}

static int64_t end(sqlite3 *db)
{
    return walk_end(db, &schema);
}

static void open_database(void *state, struct reader *reader, int64_t from)
{
    struct crush *crush = state;
    walk_open(&crush->walk, &schema, crush, reader, from);
}

static enum read_status read_database(void *state, sqlite3 *db, int64_t *resume_at)
{
    struct crush *crush = state;
    /* Crush lists a project before it writes a row, and the rows have been seen first. */
    if (!crush_projects_update(&crush->projects, crush->walk.reader))
        return READ_LATER;
    enum read_status status = walk_read(&crush->walk, db);
    if (status == READ_IDLE)
        *resume_at = MIN_OF(walk_newest(&crush->walk), walk_oldest_open(&crush->walk));
    return status;
}

static void finish_database(void *state)
{
    walk_finish(&((struct crush *)state)->walk);
}

static void close_database(void *state)
{
    struct crush *crush = state;
    walk_close(&crush->walk);
    crush_projects_free(&crush->projects);
}

const struct source source_crush = {
    .agent = CRUSH,
    .list_stores = crush_list_stores,
    .private_names = "crush.json",
    .index_name = CRUSH_PROJECTS,
    .read_index = crush_read_index,
    .database =
        &(const struct database_format){
            .state_size = sizeof(struct crush),
            .file_name = CRUSH_DATABASE,
            .tables = "sessions messages",
            .recognises = recognises,
            .end = end,
            .open = open_database,
            .read = read_database,
            .finish = finish_database,
            .close = close_database,
        },
};
