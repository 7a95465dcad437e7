/* What an agent says of its tables, so that a walk can read them: one of sessions, with an `id`,
 * and one of messages, with an `id` and a `session_id`. A session's messages are in rowid order. */
#pragma once

#include <sqlite3.h>

#include "conversation.h"

/* The first columns of select_session and of select_message. A schema's own follow. */
enum {
    SESSION_PARENT_ID,
    SESSION_COLUMNS
};
enum {
    MESSAGE_ID,
    MESSAGE_CREATED_AT,
    MESSAGE_COLUMNS
};

enum row_status {
    ROW_DONE,
    ROW_OPEN,   /* it may be rewritten: read it again whenever the database changes */
    ROW_REPLAY, /* it has changed what later rows meant: read its session again from the start */
    ROW_FAILED, /* an SQLite error, which has changed nothing */
};

struct row {
    int64_t number;
    struct str id;
    int64_t created_at;
    bool is_reread;
    bool is_last; /* of its session, so far */
    sqlite3_stmt *columns;
    sqlite3_stmt *parts; /* select_parts, for the schema to bind and step */
};

struct schema {
    const char *agent;
    size_t state_size; /* of a conversation's state, which is zeroed at first */

    const char *sessions;
    const char *messages;
    const char *created_at;    /* a column of messages */
    const char *updated_at;    /* another, which may be missing */
    int64_t ticks_per_second;  /* of those columns */
    const char *is_unfinished; /* a condition that holds of a message that is still being written */

    /* Of each list, the first that compiles is used. A session's ID is ?1, and a rowid ?2. */
    const char *select_session[2];
    const char *select_message[4];
    const char *select_parts[1]; /* optional */

    /* Comes before a conversation's first message. `parent` has been read to its end, and is NULL
     * if there is none or it cannot be found. This may set the reader's `waits`. */
    void (*begin)(void *context, struct conversation *conversation, sqlite3_stmt *session,
                  struct conversation *parent);
    /* Comes before each run of messages, for what may have changed in the session's row. */
    void (*update)(void *context, struct conversation *conversation, sqlite3_stmt *session);
    /* With ROW_OPEN this may set `waits` too, to be called again in a moment. */
    enum row_status (*read)(struct conversation *conversation, const struct row *row);
    /* Optional: emits what the state holds, before session_finish. */
    void (*finish)(struct conversation *conversation);
    /* Optional: frees what the state owns. */
    void (*clear)(struct conversation *conversation);
};

static inline struct str column_str(sqlite3_stmt *statement, int column)
{
    /* As a blob, text is not copied to be terminated. */
    const char *text = sqlite3_column_blob(statement, column);
    return (struct str){text, text ? (size_t)sqlite3_column_bytes(statement, column) : 0};
}

/* The string must last until the statement is reset. */
static inline void bind_str(sqlite3_stmt *statement, int index, struct str text)
{
    sqlite3_bind_text(statement, index, text.len ? text.data : "", (int)text.len, SQLITE_STATIC);
}

/* A column's JSON, which lasts until `parser` is used again. If it is absent, the fault has been
 * reported. */
struct json row_parse(struct conversation *conversation, const struct row *row,
                      struct json_parser *parser, struct str text);
