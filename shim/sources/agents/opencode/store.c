/* OpenCode's database, which all projects share. An upgrade to version 2 copies the messages to a
 * new table and leaves the old ones, which version 1 may go on using. So both are read, and a
 * message that is in both counts in the old one. */
#include "opencode.h"
#include "shim/sources/sqlite/walk.h"

enum {
    DIRECTORY = SESSION_COLUMNS,
    TITLE,
    VERSION,
    CREATED_AT,
    FORKED_FROM /* a JSON array of folders */
};
enum {
    DATA = MESSAGE_COLUMNS,
    TYPE,
    IS_MIGRATED
};

static void begin(void *, struct conversation *conversation, sqlite3_stmt *row,
                  struct conversation *parent)
{
    struct session *session = &conversation->session;
    struct reader *reader = session->reader;
    struct thread *thread = conversation->state;
    struct str id = conversation->entry.key;
    const struct item *launch =
        parent ? opencode_launch(parent, id, column_str(row, TITLE)) : nullptr;
    if ((reader->waits = reader->may_wait && parent && !launch && parent->n_open_rows))
        return;

    thread->conversation = conversation;
    thread_begin(thread, session,
                 &(struct thread_info){id, column_str(row, DIRECTORY), column_str(row, VERSION),
                                       time_from_unix(sqlite3_column_int64(row, CREATED_AT))});
    struct str parent_id = column_str(row, SESSION_PARENT_ID);
    if (parent_id.len)
        conversation_descend(session, parent, launch, parent_id);
    JSON_FOR_EACH (folder, json_parse(&reader->workspace->inner, column_str(row, FORKED_FROM))) {
        if (!json_str(folder).len || !str_equal(json_str(folder), buf_str(&thread->directory)))
            session_answer_for(session, json_str(folder));
    }
}

static void update(void *, struct conversation *conversation, sqlite3_stmt *row)
{
    thread_set_title(conversation->state, column_str(row, TITLE));
}

static struct message message_of(struct conversation *conversation, const struct row *row)
{
    struct workspace *workspace = conversation->session.reader->workspace;
    return (struct message){
        .id = row->id,
        .data = row_parse(conversation, row, &workspace->record, column_str(row->columns, DATA)),
        .is_reread = row->is_reread,
        .is_last = row->is_last,
        .row = row,
    };
}

static enum row_status read_v1(struct conversation *conversation, const struct row *row)
{
    struct reader *reader = conversation->session.reader;
    /* All the parts are fetched first, so that an error leaves nothing half read. */
    struct buf *texts = &reader->workspace->scratch;
    buf_clear(texts);
    sqlite3_reset(row->parts);
    bind_str(row->parts, 1, row->id);
    int status;
    while ((status = sqlite3_step(row->parts)) == SQLITE_ROW)
        list_add(texts, column_str(row->parts, 0));
    if (status != SQLITE_DONE)
        return ROW_FAILED;
    if (texts->failed) {
        reader_error(reader, "out of memory");
        return ROW_DONE;
    }

    struct message message = message_of(conversation, row);
    message.part_texts = buf_str(texts);
    if (json_exists(message.data))
        return opencode_read_v1(conversation->state, &message);
    /* It may have named another folder. The next step says where the session is. */
    thread_move(conversation->state, STR(""));
    session_move(&conversation->session, STR(""));
    thread_finish(conversation->state);
    return ROW_DONE;
}

static enum row_status read_v2(struct conversation *conversation, const struct row *row)
{
    conversation->session.reader->is_quiet |= sqlite3_column_int(row->columns, IS_MIGRATED);
    struct message message = message_of(conversation, row);
    message.type = column_str(row->columns, TYPE);
    bool is_move = str_equal(message.type, STR("location-switched"));
    return json_exists(message.data) || is_move ? opencode_read_v2(conversation->state, &message)
                                                : ROW_DONE;
}

static void finish(struct conversation *conversation)
{
    thread_finish(conversation->state);
}

static void clear(struct conversation *conversation)
{
    thread_free(conversation->state);
}

#define COMMON_MEMBERS                                                                        \
    .agent = OPENCODE, .state_size = sizeof(struct thread), .created_at = "time_created",     \
    .updated_at = "time_updated", .ticks_per_second = 1000, .begin = begin, .update = update, \
    .finish = finish, .clear = clear
#define IN_DATA(path) "CASE WHEN json_valid(data) THEN json_extract(data, '$." path "') END"

static const struct schema v1 = {
    COMMON_MEMBERS,
    .sessions = "session",
    .messages = "message",
    .is_unfinished = IN_DATA("role") " = 'assistant' AND " IN_DATA("time.completed") " IS NULL",
    .select_session = {"SELECT parent_id, directory, title, version, time_created, '[]' "
                       "FROM session WHERE id = ?1"},
    .select_message = {"SELECT id, time_created, data FROM message "
                       "WHERE +session_id = ?1 AND rowid = ?2"},
    .select_parts = {"SELECT data FROM part WHERE message_id = ?1 ORDER BY id"},
    .read = read_v1,
};

/* clang-format off */
/* A session's row has only its present folder. Its first move says where it began. */
#define FIRST_FOLDER(s) \
    "coalesce((SELECT coalesce(" IN_DATA("previous.location.directory") ", '') " \
    "FROM session_message WHERE session_id = " s ".id AND type = 'location-switched' " \
    "AND +time_created >= " s ".time_created ORDER BY seq), " s ".directory)"
#define SELECT_SESSION(forked_from) \
    "SELECT parent_id, " FIRST_FOLDER("s") ", title, version, time_created, " forked_from " " \
    "FROM session_v2 s WHERE id = ?1"
#define FOLDERS_OF_ORIGINALS \
    "CASE WHEN fork_session_id IS NULL THEN '[]' ELSE (" \
    "WITH RECURSIVE original(id) AS (SELECT s.fork_session_id UNION SELECT fork_session_id " \
    "FROM original JOIN session_v2 USING (id) WHERE fork_session_id IS NOT NULL) " \
    "SELECT json_group_array(" FIRST_FOLDER("o") ") " \
    "FROM original LEFT JOIN session_v2 o USING (id)) END"
#define SELECT_MESSAGE(is_migrated) \
    "SELECT id, time_created, data, type, " is_migrated " FROM session_message m " \
    "WHERE +session_id = ?1 AND rowid = ?2"
/* clang-format on */

static const struct schema v2 = {
    COMMON_MEMBERS,
    .sessions = "session_v2",
    .messages = "session_message",
    .is_unfinished = "(type = 'assistant' AND " IN_DATA(
        "time.completed") " IS NULL OR "
                          "type IN ('shell', 'compaction') AND " IN_DATA("status") " = 'running')",
    .select_session = {SELECT_SESSION(FOLDERS_OF_ORIGINALS), SELECT_SESSION("'[]'")},
    .select_message = {SELECT_MESSAGE("EXISTS (SELECT 1 FROM message WHERE id = m.id)"),
                       SELECT_MESSAGE("0")},
    .read = read_v2,
};

/* ---- The format ------------------------------------------------------------------------------ */

static const struct schema *const schemas[] = {&v1, &v2};

struct store_state {
    struct walk walks[ARRAY_LEN(schemas)];
};

static bool has_schema(sqlite3 *db, const struct schema *schema)
{
    return sqlite3_table_column_metadata(db, nullptr, schema->sessions, nullptr, nullptr, nullptr,
                                         nullptr, nullptr, nullptr) == SQLITE_OK;
}

/* Old tables that are still known must not hide new ones that are not. */
static bool recognises(sqlite3 *db)
{
    return walk_accepts(db, has_schema(db, &v2) ? &v2 : &v1);
}

static bool is_to_be_read(sqlite3 *db, const struct schema *schema)
{
    return has_schema(db, schema) && walk_accepts(db, schema);
}

static int64_t end(sqlite3 *db)
{
    int64_t newest = 0;
    for (size_t i = 0; i < ARRAY_LEN(schemas); i++) {
        int64_t position = is_to_be_read(db, schemas[i]) ? walk_end(db, schemas[i]) : 0;
        if (position < 0)
            return position;
        newest = MAX_OF(newest, position);
    }
    return newest;
}

static void open_store(void *state, struct reader *reader, int64_t from)
{
    struct store_state *store = state;
    for (size_t i = 0; i < ARRAY_LEN(schemas); i++)
        walk_open(&store->walks[i], schemas[i], nullptr, reader, from);
}

static enum read_status read_store(void *state, sqlite3 *db, int64_t *resume_at)
{
    struct store_state *store = state;
    int64_t newest = 0, oldest_open = INT64_MAX;
    for (size_t i = 0; i < ARRAY_LEN(schemas); i++) {
        struct walk *walk = &store->walks[i];
        enum read_status status = is_to_be_read(db, schemas[i]) ? walk_read(walk, db) : READ_IDLE;
        if (status != READ_IDLE)
            return status;
        newest = MAX_OF(newest, walk_newest(walk));
        oldest_open = MIN_OF(oldest_open, walk_oldest_open(walk));
    }
    *resume_at = MIN_OF(newest, oldest_open);
    return READ_IDLE;
}

static void finish_store(void *state)
{
    for (size_t i = 0; i < ARRAY_LEN(schemas); i++)
        walk_finish(&((struct store_state *)state)->walks[i]);
}

static void close_store(void *state)
{
    for (size_t i = 0; i < ARRAY_LEN(schemas); i++)
        walk_close(&((struct store_state *)state)->walks[i]);
}

const struct database_format opencode_store = {
    .state_size = sizeof(struct store_state),
    .file_name = "opencode*.db",
    /* Others hold credentials. */
    .tables = "session message part session_v2 session_message",
    .recognises = recognises,
    .end = end,
    .open = open_store,
    .read = read_store,
    .finish = finish_store,
    .close = close_store,
};
