#include "walk.h"

#include "shim/sources/model/times.h"

#include "base/clock.h"

enum {
    ROWS_PER_READ = 4096,
    /* Up to this many rows are scanned in the table. For more, the index by session is quicker. */
    MAX_SCAN = 4096,
    /* The first pass looks this far before its start for rows that are still being written. */
    LOOK_BACK = 1024,
};

/* An agent that was killed leaves rows that never finish. Once a row is this much older than the
 * newest, it no longer holds back the position, and then its session is given up. */
#define LONGEST_STEP (3600 * SECOND)
#define LONGEST_SILENCE (24 * 3600 * SECOND)

/* One call of walk_read. */
struct slice {
    struct walk *walk;
    sqlite3 *db;
    int n_rows;
    sqlite3_stmt *session, *message, *parts;
    /* These are compiled when they are first needed. */
    sqlite3_stmt *changed_sessions, *session_row, *near_rows, *far_rows;
};

static sqlite3_stmt *first_to_compile(sqlite3 *db, const char *const *variants, size_t n)
{
    sqlite3_stmt *statement = nullptr;
    for (size_t i = 0; i < n && variants[i] && !statement; i++)
        sqlite3_prepare_v2(db, variants[i], -1, &statement, nullptr);
    return statement;
}

#define COMPILE(db, variants) first_to_compile(db, variants, ARRAY_LEN(variants))

static bool prepare(struct slice *slice, const struct schema *schema)
{
    return (slice->session = COMPILE(slice->db, schema->select_session)) &&
           (slice->message = COMPILE(slice->db, schema->select_message)) &&
           (!*schema->select_parts || (slice->parts = COMPILE(slice->db, schema->select_parts)));
}

bool walk_accepts(sqlite3 *db, const struct schema *schema)
{
    return prepare(&(struct slice){.db = db}, schema);
}

int64_t walk_end(sqlite3 *db, const struct schema *schema)
{
    struct cursor last;
    return cursor_find(db, schema, INT64_MAX, &last) ? last.position : -1;
}

void walk_open(struct walk *walk, const struct schema *schema, void *context, struct reader *reader,
               int64_t from)
{
    *walk = (struct walk){
        .schema = schema, .context = context, .reader = reader, .end = {.position = from}};
}

/* Steps a query of one session to its first row. */
static int query(sqlite3_stmt *statement, const struct conversation *conversation, int64_t row)
{
    sqlite3_reset(statement);
    bind_str(statement, 1, conversation->entry.key);
    if (sqlite3_bind_parameter_count(statement) > 1)
        sqlite3_bind_int64(statement, 2, row);
    return sqlite3_step(statement);
}

static bool is_fault(int status)
{
    return status != SQLITE_ROW && status != SQLITE_DONE;
}

/* ---- One conversation's rows ----------------------------------------------------------------- */

static int64_t last_row_of(const struct walk *walk, const struct conversation *conversation)
{
    const int64_t *rows = (const void *)walk->rows.data;
    return walk->rows.len ? rows[walk->rows.len / sizeof *rows - 1] : conversation->last_row;
}

static enum row_status read_row(struct slice *slice, struct conversation *conversation,
                                int64_t number, bool is_reread)
{
    int found = query(slice->message, conversation, number);
    if (found != SQLITE_ROW)
        return found == SQLITE_DONE ? ROW_DONE : ROW_FAILED;
    struct row row = {
        .number = number,
        .id = column_str(slice->message, MESSAGE_ID),
        .created_at = time_from_unix(sqlite3_column_int64(slice->message, MESSAGE_CREATED_AT)),
        .is_reread = is_reread,
        .is_last = number == last_row_of(slice->walk, conversation),
        .columns = slice->message,
        .parts = slice->parts,
    };
    struct reader *reader = slice->walk->reader;
    int64_t position = row_position(number, row.created_at);
    int64_t position_before = reader->position;
    reader->is_quiet = !is_reread && number <= conversation->quiet_to;
    bool is_new = is_reread || number > slice->walk->start.row;
    reader->position = is_new ? MAX_OF(position, slice->walk->start.position | 1) : position;
    reader->waits = false;
    enum row_status status = conversation->schema->read(conversation, &row);
    conversation->is_old &= reader->is_quiet || is_reread;
    slice->walk->waits |= reader->waits;
    reader->is_quiet = false;
    if (status == ROW_FAILED)
        reader->position = position_before;
    slice->n_rows++;

    if (status == ROW_OPEN && !is_reread) {
        if (conversation->n_open_rows == MAX_OPEN_ROWS)
            conversation_close_row(conversation, conversation->open_rows[0].number);
        conversation->open_rows[conversation->n_open_rows++] = (struct open_row){number, position};
    }
    return status;
}

/* False on an SQLite error. */
static bool reread_open_rows(struct slice *slice, struct conversation *conversation)
{
    for (size_t i = 0; i < conversation->n_open_rows;) {
        int64_t number = conversation->open_rows[i].number;
        switch (read_row(slice, conversation, number, true)) {
        case ROW_OPEN:
            i++;
            break;
        case ROW_DONE:
            conversation_close_row(conversation, number);
            break;
        case ROW_REPLAY:
            conversation_rewind(conversation);
            conversation->quiet_to = number - 1;
            slice->walk->is_listed = false;
            return true;
        case ROW_FAILED:
            return false;
        }
    }
    return true;
}

static bool list_rows(struct slice *slice, const struct conversation *conversation)
{
    struct walk *walk = slice->walk;
    buf_clear(&walk->rows);
    walk->n_rows_read = 0;
    if (conversation->read_to >= walk->end.row)
        return true;

    /* A unary plus keeps SQLite from using an index for that column. */
    bool is_near = conversation->read_to && walk->end.row - conversation->read_to <= MAX_SCAN;
    sqlite3_stmt **rows = is_near ? &slice->near_rows : &slice->far_rows;
    if (!*rows)
        *rows = statement_of(
            slice->db,
            "SELECT rowid FROM %s WHERE %ssession_id = ?1 AND %srowid BETWEEN ?2 AND %lld "
            "ORDER BY +rowid",
            walk->schema->messages, is_near ? "+" : "", is_near ? "" : "+",
            (long long)walk->end.row);
    int status = *rows ? query(*rows, conversation, conversation->read_to + 1) : SQLITE_ERROR;
    for (; status == SQLITE_ROW; status = sqlite3_step(*rows)) {
        int64_t number = sqlite3_column_int64(*rows, 0);
        buf_put(&walk->rows, (struct str){(const char *)&number, sizeof number});
    }
    if (walk->rows.failed) {
        reader_error(walk->reader, "out of memory");
        walk->reader->is_stopped = true;
    }
    return status == SQLITE_DONE;
}

/* A damaged page costs only the rows on it. One of them may have named a folder. */
static bool skip_damaged_row(struct slice *slice, struct conversation *conversation, int64_t number)
{
    if (sqlite3_errcode(slice->db) != SQLITE_CORRUPT)
        return false;
    if (number > conversation->quiet_to)
        reader_error(slice->walk->reader, "%s row %lld: %s", conversation->schema->messages,
                     (long long)number, sqlite3_errmsg(slice->db));
    session_move(&conversation->session, STR(""));
    return true;
}

static enum read_status read_listed_rows(struct slice *slice, struct conversation *conversation)
{
    struct walk *walk = slice->walk;
    const int64_t *rows = (const void *)walk->rows.data;
    for (; walk->n_rows_read < walk->rows.len / sizeof *rows; walk->n_rows_read++) {
        if (slice->n_rows >= ROWS_PER_READ || walk->reader->is_stopped)
            return READ_MORE;
        int64_t number = rows[walk->n_rows_read];
        if (read_row(slice, conversation, number, false) == ROW_FAILED &&
            !skip_damaged_row(slice, conversation, number))
            return READ_FAILED;
        conversation->last_row = conversation->read_to = number;
    }
    conversation->read_to = walk->end.row;
    return READ_IDLE;
}

/* ---- Conversations, and their parents -------------------------------------------------------- */

static void push(struct walk *walk, struct str id, int64_t quiet_to)
{
    struct conversation *conversation =
        conversations_get(&walk->conversations, walk->reader, walk->schema, id);
    if (!conversation)
        return;
    if (!conversation->pass)
        conversation->quiet_to = quiet_to;
    conversation->pass = walk->pass;
    conversation->is_in_use = true;
    walk->stack[walk->depth++] = conversation;
    walk->is_listed = walk->is_parent_read = false;
}

static void pop(struct walk *walk)
{
    walk->stack[--walk->depth]->is_in_use = false;
    walk->is_listed = false;
    walk->is_parent_read = true;
}

/* One that this pass has taken already, and that has left the cache since, has nothing new. */
static enum read_status push_parent(struct slice *slice, struct str id)
{
    struct walk *walk = slice->walk;
    if (!slice->session_row &&
        !(slice->session_row = statement_of(slice->db, "SELECT rowid FROM %s WHERE id = ?1",
                                            walk->schema->sessions)))
        return READ_FAILED;
    sqlite3_reset(slice->session_row);
    bind_str(slice->session_row, 1, id);
    int found = sqlite3_step(slice->session_row);
    if (is_fault(found))
        return READ_FAILED;
    bool is_taken =
        found == SQLITE_ROW && sqlite3_column_int64(slice->session_row, 0) <= walk->session_row;
    push(walk, id, is_taken ? walk->end.row : walk->old_to);
    return READ_MORE;
}

/* READ_MORE: its parent has to be read first. */
static enum read_status begin(struct slice *slice, struct conversation *conversation)
{
    struct walk *walk = slice->walk;
    struct str parent_id = column_str(slice->session, SESSION_PARENT_ID);
    struct conversation *parent =
        parent_id.len ? table_find(&walk->conversations, parent_id) : nullptr;
    bool is_cycle = parent && parent->is_in_use;
    if (parent_id.len && !walk->is_parent_read && !is_cycle && walk->depth < MAX_ANCESTORS)
        return push_parent(slice, parent_id);
    walk->reader->waits = walk->is_parent_read = false;
    walk->schema->begin(walk->context, conversation, slice->session,
                        parent && parent->has_begun && !is_cycle ? parent : nullptr);
    conversation->has_begun = !walk->reader->waits;
    return conversation->has_begun ? READ_IDLE : READ_LATER;
}

/* Goes on with the conversation in hand. */
static enum read_status advance(struct slice *slice)
{
    struct walk *walk = slice->walk;
    struct conversation *conversation = walk->stack[walk->depth - 1];
    slice->n_rows++;
    int found = query(slice->session, conversation, 0);
    if (is_fault(found))
        return READ_FAILED;
    if (found == SQLITE_DONE) {
        conversation->n_open_rows = 0;
        pop(walk);
        return READ_MORE;
    }
    enum read_status status = conversation->has_begun ? READ_IDLE : begin(slice, conversation);
    if (status != READ_IDLE)
        return status;
    walk->schema->update(walk->context, conversation, slice->session);

    /* The open rows are read after the list is made, so that no result comes before its call. */
    if (!walk->is_listed && !list_rows(slice, conversation))
        return READ_FAILED;
    walk->is_listed = true;
    if (!reread_open_rows(slice, conversation))
        return READ_FAILED;
    status = conversation->has_begun ? read_listed_rows(slice, conversation) : READ_MORE;
    if (status == READ_IDLE)
        pop(walk);
    return status == READ_IDLE ? READ_MORE : status;
}

/* ---- Passes ---------------------------------------------------------------------------------- */

/* If the last row that was seen has been deleted, new rows may lie at or before its cursor. */
static bool find_start(struct walk *walk, sqlite3 *db, struct cursor *start)
{
    *start = walk->end;
    if (!walk->pass)
        return row_position_find(db, walk->schema, start->position, &start->row);
    struct cursor found;
    if (!cursor_find(db, walk->schema, start->row, &found))
        return false;
    if (found.row == start->row && found.id_hash == start->id_hash)
        return true;

    int64_t row;
    if (!row_position_find(db, walk->schema, row_position(0, row_position_time(start->position)),
                           &row))
        return false;
    start->row = MIN_OF(row, start->row - 1);
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations) {
        conversation->read_to = MIN_OF(conversation->read_to, start->row);
        conversation->quiet_to = MIN_OF(conversation->quiet_to, start->row);
        if (conversation->last_row > start->row)
            conversation_free(&walk->conversations, conversation);
    }
    return true;
}

/* A row that was being written at the start may have been finished before the first pass. */
static bool find_rewritten(const struct walk *walk, sqlite3 *db, struct cursor start,
                           int64_t *old_to)
{
    const struct schema *schema = walk->schema;
    long long since = (row_position_time(start.position) / SECOND + 1) * schema->ticks_per_second;
    sqlite3_stmt *first = statement_of(
        db,
        "SELECT rowid - 1 FROM %s WHERE rowid BETWEEN %lld AND %lld AND %s >= %lld ORDER BY rowid",
        schema->messages, (long long)MAX_OF(start.row - LOOK_BACK, 1), (long long)start.row,
        schema->updated_at, since);
    int status = first ? sqlite3_step(first) : SQLITE_DONE;
    if (status == SQLITE_ROW)
        *old_to = sqlite3_column_int64(first, 0);
    return !is_fault(status);
}

static bool begin_pass(struct walk *walk, sqlite3 *db)
{
    struct cursor start, end;
    if (!cursor_find(db, walk->schema, INT64_MAX, &end) || !find_start(walk, db, &start))
        return false;
    walk->old_to = start.row;
    if (!walk->pass && !find_rewritten(walk, db, start, &walk->old_to))
        return false;
    walk->waits = false;
    walk->start = start;
    walk->end = end;
    walk->session_row = INT64_MIN;
    walk->phase = WALK_NEW_ROWS;
    walk->pass++;
    return true;
}

/* Sessions come in the order of their creation, so a parent is still in the cache for its child. */
static sqlite3_stmt *select_changed_sessions(const struct walk *walk, sqlite3 *db)
{
    const struct schema *schema = walk->schema;
    long long start = walk->old_to, after = walk->session_row;
    long long looks_from = walk->pass == 1 ? start - LOOK_BACK : start;
    if (walk->end.row - start <= MAX_SCAN)
        return statement_of(db,
                            "SELECT rowid, id FROM %s WHERE +rowid > %lld AND id IN (SELECT "
                            "session_id FROM %s WHERE rowid > %lld AND (rowid > %lld OR %s)) "
                            "ORDER BY +rowid",
                            schema->sessions, after, schema->messages, looks_from, start,
                            schema->is_unfinished);
    return statement_of(
        db,
        "SELECT rowid, id FROM %s s WHERE rowid > %lld AND (EXISTS (SELECT 1 FROM "
        "%s WHERE session_id = s.id AND +rowid > %lld) OR +id IN (SELECT session_id "
        "FROM %s WHERE rowid BETWEEN %lld AND %lld AND %s)) ORDER BY rowid",
        schema->sessions, after, schema->messages, start, schema->messages, looks_from + 1, start,
        schema->is_unfinished);
}

static bool take_changed_session(struct slice *slice)
{
    struct walk *walk = slice->walk;
    if (!slice->changed_sessions)
        slice->changed_sessions = select_changed_sessions(walk, slice->db);
    int status = slice->changed_sessions ? sqlite3_step(slice->changed_sessions) : SQLITE_ERROR;
    if (status == SQLITE_ROW) {
        walk->session_row = sqlite3_column_int64(slice->changed_sessions, 0);
        push(walk, column_str(slice->changed_sessions, 1), walk->old_to);
    } else if (status == SQLITE_DONE) {
        walk->phase = WALK_OPEN_ROWS;
    }
    return !is_fault(status);
}

/* Whether a time lies so long before the newest row, which may be dated in the future. */
static bool is_older(const struct walk *walk, int64_t time, int64_t age)
{
    return time < MIN_OF(row_position_time(walk->end.position), clock_wall()) - age;
}

/* Takes a conversation with open rows that this pass has not read, or else ends the pass. */
static void take_open_session(struct walk *walk)
{
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations) {
        if (conversation->n_open_rows && conversation->pass != walk->pass) {
            push(walk, conversation->entry.key, walk->old_to);
            return;
        }
    }
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations) {
        if (conversation_is_waiting(conversation) &&
            is_older(walk, conversation->session.time, LONGEST_SILENCE))
            conversation_evict(&walk->conversations, conversation);
    }
    buf_free(&walk->rows);
    walk->phase = WALK_IDLE;
}

enum read_status walk_read(struct walk *walk, sqlite3 *db)
{
    struct slice slice = {.walk = walk, .db = db};
    /* A pass that began in an earlier call has not seen what was written since. */
    bool is_current = walk->phase == WALK_IDLE;
    if (!prepare(&slice, walk->schema) || (is_current && !begin_pass(walk, db)))
        return READ_FAILED;

    enum read_status status = READ_MORE;
    while (status == READ_MORE && slice.n_rows < ROWS_PER_READ && !walk->reader->is_stopped) {
        if (walk->depth)
            status = advance(&slice);
        else if (walk->phase == WALK_NEW_ROWS)
            status = take_changed_session(&slice) ? READ_MORE : READ_FAILED;
        else if (walk->phase == WALK_OPEN_ROWS)
            take_open_session(walk);
        else
            return !is_current ? READ_MORE : walk->waits ? READ_LATER : READ_IDLE;
    }
    return status;
}

int64_t walk_newest(const struct walk *walk)
{
    return walk->end.position;
}

int64_t walk_oldest_open(const struct walk *walk)
{
    int64_t oldest = INT64_MAX;
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations) {
        for (size_t i = 0; i < conversation->n_open_rows; i++) {
            int64_t position = conversation->open_rows[i].position;
            if (!is_older(walk, row_position_time(position), LONGEST_STEP))
                oldest = MIN_OF(oldest, MAX_OF(position, 1) - 1);
        }
    }
    return oldest;
}

void walk_finish(struct walk *walk)
{
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations)
        conversation_finish(conversation);
}

void walk_close(struct walk *walk)
{
    TABLE_FOR_EACH (conversation, conversation, &walk->conversations)
        conversation_free(&walk->conversations, conversation);
    table_free(&walk->conversations);
    buf_free(&walk->rows);
}
