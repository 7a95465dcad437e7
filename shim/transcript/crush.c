/* Walks a Crush database's messages in rowid order, and returns to those not yet finished. */
#include "crush.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "call.h"
#include "crush-message.h"
#include "crush-store.h"
#include "path.h"
#include "when.h"

enum {
    ROWS_PER_READ = 256,
    /* Some rows never finish. Past this many, the oldest is no longer read again. */
    MAX_UNFINISHED = 128
};

struct crush_session {
    struct table_entry entry; /* by ID */
    struct session session;
    int64_t summary_row; /* the last one that was marked as a compaction */
};

/* SQLite gives a deleted last row's number to the next one, so the ID has to agree too. */
struct place {
    int64_t row;
    uint64_t id_hash;
};

struct unfinished {
    struct place place;
    struct crush_progress progress;
};

struct crush {
    struct source source;
    struct str cwd; /* borrowed while reading */
    struct table sessions;
    struct place last; /* every row up to this one has been seen */
    int64_t last_created_at;
    int64_t row;
    struct unfinished unfinished[MAX_UNFINISHED];
    size_t n_unfinished;
    char error[256];
    char name[];
};

enum column {
    ROW,
    ID,
    ROLE,
    PARTS,
    MODEL,
    CREATED_AT,
    IS_SUMMARY,
    SESSION_ID,
    PARENT_ID,
    TITLE,
    SESSION_CREATED_AT
};

#define SELECT_MESSAGES                                                                      \
    "SELECT m.rowid, m.id, m.role, m.parts, m.model, m.created_at, %s OR %s, m.session_id, " \
    "s.parent_session_id, s.title, s.created_at "                                            \
    "FROM messages m LEFT JOIN sessions s ON s.id = m.session_id "                           \
    "WHERE m.rowid >= ? ORDER BY m.rowid"

/* Crush names a session's summary only after it has written the row. */
#define SELECT_SUMMARIES                                  \
    "SELECT s.id, m.rowid, m.created_at FROM sessions s " \
    "JOIN messages m ON m.id = s.summary_message_id"

struct crush *crush_new(const char *path, const struct transcript_output *output)
{
    size_t name_size = strlen(path) + 1;
    struct crush *crush = calloc(1, sizeof *crush + name_size);
    if (!crush)
        return NULL;
    crush->source.output = *output;
    crush->source.name = memcpy(crush->name, path, name_size);
    path_put_absolute(&crush->source.path, path);
    if (buf_cstr(&crush->source.path))
        return crush;
    crush_free(crush);
    return NULL;
}

void crush_free(struct crush *crush)
{
    if (!crush)
        return;
    TABLE_FOR_EACH (crush_session, known, &crush->sessions) {
        session_clear(&known->session);
        free(known);
    }
    table_free(&crush->sessions);
    source_free(&crush->source);
    free(crush);
}

const char *crush_error(const struct crush *crush)
{
    return crush->error;
}

int64_t crush_row(const struct crush *crush)
{
    return crush->row;
}

void crush_finish(struct crush *crush)
{
    TABLE_FOR_EACH (crush_session, known, &crush->sessions)
        call_abandon_all(&known->session);
}

/* ---- One row --------------------------------------------------------------------------------- */

static struct str text_at(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return (struct str){text, text ? (size_t)sqlite3_column_bytes(row, column) : 0};
}

static struct place place_of(sqlite3_stmt *row)
{
    return (struct place){sqlite3_column_int64(row, ROW), table_hash(text_at(row, ID))};
}

static bool is_at(sqlite3_stmt *row, struct place place)
{
    struct place found = place_of(row);
    return found.row == place.row && found.id_hash == place.id_hash;
}

static struct crush_session *add_session(struct crush *crush, sqlite3_stmt *row)
{
    struct crush_session *known = calloc(1, sizeof *known);
    if (!known)
        return NULL;
    struct session *session = &known->session;
    session->source = &crush->source;
    session->started_at = when_from_unix(sqlite3_column_int64(row, SESSION_CREATED_AT));
    buf_put(&session->agent, STR("crush"));
    buf_put(&session->id, text_at(row, SESSION_ID));
    buf_put(&session->cwd, crush->cwd);
    session_derive_shared_key(session);
    known->entry.key = buf_str(&session->id);
    if (!session->id.failed && table_add(&crush->sessions, &known->entry))
        return known;
    session_clear(session);
    free(known);
    return NULL;
}

static void set_title(struct session *session, struct str title)
{
    buf_set(&session->title, title);
    if (title.len && !str_equal(title, STR("Untitled Session")))
        return;
    buf_set(&session->title, path_name(buf_str(&session->cwd)));
    if (session->title.len)
        buf_put(&session->title, STR(" \u2014 "));
    buf_put(&session->title, str_head(buf_str(&session->id), 8));
}

static void mark_summary(struct crush_session *known, int64_t row, int64_t created_at)
{
    if (row > known->summary_row) {
        known->summary_row = row;
        crush_mark_compaction(&known->session, created_at);
    }
}

/* False: the row has not finished. */
static bool read_row(struct crush *crush, sqlite3_stmt *row, struct crush_progress *progress)
{
    crush->row = sqlite3_column_int64(row, ROW);
    struct crush_session *known = table_find(&crush->sessions, text_at(row, SESSION_ID));
    if (!known && !(known = add_session(crush, row))) {
        source_error(&crush->source, "out of memory");
        return true;
    }
    set_title(&known->session, text_at(row, TITLE));
    set_once(&known->session.model, text_at(row, MODEL));

    struct crush_message message = {
        .role = text_at(row, ROLE),
        .created_at = sqlite3_column_int64(row, CREATED_AT),
        .is_in_subagent = text_at(row, PARENT_ID).len,
        .parts = parser_parse(&crush->source.parser, text_at(row, PARTS)),
    };
    if (!message.parts) {
        source_error(&crush->source, "message row %" PRId64 ": malformed JSON: %s", crush->row,
                     crush->source.parser.error);
        return true;
    }
    if (sqlite3_column_int(row, IS_SUMMARY))
        mark_summary(known, crush->row, message.created_at);
    bool is_finished = crush_read_message(&known->session, &message, progress);
    json_object_put(message.parts);
    return is_finished;
}

/* ---- The queries, which return an SQLite status ---------------------------------------------- */

/* Steps to the first row at or after this one. */
static int seek(sqlite3_stmt *messages, int64_t row)
{
    sqlite3_reset(messages);
    sqlite3_bind_int64(messages, 1, row);
    return sqlite3_step(messages);
}

static bool is_fault(int status)
{
    return status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE;
}

static void drop_unfinished(struct crush *crush, size_t index)
{
    memmove(&crush->unfinished[index], &crush->unfinished[index + 1],
            (--crush->n_unfinished - index) * sizeof crush->unfinished[0]);
}

static int read_unfinished(struct crush *crush, sqlite3_stmt *messages)
{
    for (size_t i = 0; i < crush->n_unfinished;) {
        struct unfinished *unfinished = &crush->unfinished[i];
        int status = seek(messages, unfinished->place.row);
        if (is_fault(status))
            return status;
        if (status == SQLITE_ROW && is_at(messages, unfinished->place) &&
            !read_row(crush, messages, &unfinished->progress))
            i++;
        else
            drop_unfinished(crush, i);
    }
    return SQLITE_OK;
}

/* If the last row seen has been deleted, new rows may lie at or before its place. */
static int step_back_if_deleted(struct crush *crush, sqlite3_stmt *messages)
{
    int status = seek(messages, crush->last.row);
    if (is_fault(status) || !crush->last.row ||
        (status == SQLITE_ROW && is_at(messages, crush->last)))
        return status;

    sqlite3_stmt *query;
    status = sqlite3_prepare_v2(sqlite3_db_handle(messages),
                                "SELECT rowid, id FROM messages WHERE rowid < ? AND "
                                "created_at <= ? ORDER BY rowid DESC",
                                -1, &query, NULL);
    if (status != SQLITE_OK)
        return status;
    sqlite3_bind_int64(query, 1, crush->last.row);
    sqlite3_bind_int64(query, 2, crush->last_created_at);
    status = sqlite3_step(query);
    if (!is_fault(status))
        crush->last = status == SQLITE_ROW ? place_of(query) : (struct place){0};
    sqlite3_finalize(query);
    return status;
}

/* SQLITE_ROW: there are more. */
static int read_new(struct crush *crush, sqlite3_stmt *messages)
{
    if (crush->last.row == INT64_MAX)
        return SQLITE_DONE;
    int status = seek(messages, crush->last.row + 1);
    for (int n = 0; n < ROWS_PER_READ && status == SQLITE_ROW; n++) {
        struct crush_progress progress = {0};
        crush->last = place_of(messages);
        crush->last_created_at = sqlite3_column_int64(messages, CREATED_AT);
        if (!read_row(crush, messages, &progress)) {
            if (crush->n_unfinished == MAX_UNFINISHED)
                drop_unfinished(crush, 0);
            crush->unfinished[crush->n_unfinished++] = (struct unfinished){crush->last, progress};
        }
        status = sqlite3_step(messages);
    }
    return status;
}

static void read_late_summaries(struct crush *crush, sqlite3 *db)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(db, SELECT_SUMMARIES, -1, &query, NULL);
    while (query && sqlite3_step(query) == SQLITE_ROW) {
        struct crush_session *known = table_find(&crush->sessions, text_at(query, 0));
        crush->row = sqlite3_column_int64(query, 1);
        if (known)
            mark_summary(known, crush->row, sqlite3_column_int64(query, 2));
    }
    sqlite3_finalize(query);
}

static bool has_column(sqlite3 *db, const char *table, const char *column)
{
    return sqlite3_table_column_metadata(db, NULL, table, column, NULL, NULL, NULL, NULL, NULL) ==
           SQLITE_OK;
}

static int prepare_messages(sqlite3 *db, sqlite3_stmt **messages)
{
    char sql[512];
    snprintf(sql, sizeof sql, SELECT_MESSAGES,
             has_column(db, "messages", "is_summary_message") ? "m.is_summary_message" : "0",
             has_column(db, "sessions", "summary_message_id") ? "m.id = s.summary_message_id"
                                                              : "0");
    return sqlite3_prepare_v2(db, sql, -1, messages, NULL);
}

enum crush_status crush_read(struct crush *crush, struct str cwd)
{
    crush->cwd = cwd;
    sqlite3 *db;
    sqlite3_stmt *messages = NULL;
    int status = crush_open(crush->source.path.data, &db);
    /* One snapshot, so that a result is never seen before the rewritten row with its call. */
    if (!is_fault(status))
        status = sqlite3_exec(db, "BEGIN", NULL, NULL, NULL);
    if (!is_fault(status))
        status = prepare_messages(db, &messages);
    if (!is_fault(status))
        status = read_unfinished(crush, messages);
    if (!is_fault(status))
        status = step_back_if_deleted(crush, messages);
    if (!is_fault(status))
        status = read_new(crush, messages);
    if (status == SQLITE_DONE)
        read_late_summaries(crush, db);
    if (is_fault(status))
        snprintf(crush->error, sizeof crush->error, "cannot be read as a Crush database: %s",
                 sqlite3_errmsg(db));
    sqlite3_finalize(messages);
    sqlite3_close(db);

    if (is_fault(status))
        return CRUSH_FAILED;
    return status == SQLITE_ROW && !crush->source.stopped ? CRUSH_MORE : CRUSH_DONE;
}
