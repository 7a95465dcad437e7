#include "position.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

#define FORMAT_VERSION 1
/* A transcript that returns within this time, from a bin or another disk, repeats nothing. */
#define REMEMBER_GONE (30 * 24 * HOUR)

#define START_AFRESH "remove it to start afresh from now, and pass --since to send earlier work"

/* A signal keeps its slot, which is its bit in `items.slots`, for good. */
static const char schema[] =
    "CREATE TABLE signals (slot INTEGER PRIMARY KEY, name TEXT UNIQUE, begins_at, goes_by_time,"
    "                      backlog);"
    "CREATE TABLE files (id INTEGER PRIMARY KEY, path, identity, stamp, resume_at, holds_since,"
    "                    gone_at, backlog);"
    "CREATE TABLE baselines (file, slot, position, fingerprint, PRIMARY KEY (file, slot))"
    "    WITHOUT ROWID;"
    "CREATE TABLE sessions (session, file, PRIMARY KEY (session, file)) WITHOUT ROWID;"
    "CREATE TABLE items (session, item, slots, PRIMARY KEY (session, item)) WITHOUT ROWID;"
    "PRAGMA user_version = 1;";

enum statement {
    ADD_SIGNAL,
    GET_SIGNALS,
    SET_SIGNAL,
    GET_FILES,
    SET_FILE,
    FORGET_FILES,
    GET_BASELINES,
    SET_BASELINE,
    GET_ITEMS,
    SET_ITEM,
    SET_SESSION,
    N_STATEMENTS
};

static const char *const statements[N_STATEMENTS] = {
    [ADD_SIGNAL] = "INSERT OR IGNORE INTO signals SELECT count(*), ?1, 0, 0, 0 FROM signals",
    [GET_SIGNALS] = "SELECT slot, name, begins_at, goes_by_time, backlog FROM signals",
    [SET_SIGNAL] =
        "UPDATE signals SET begins_at = ?2, goes_by_time = ?3, backlog = ?4 WHERE slot = ?1",
    [GET_FILES] =
        "SELECT path, id, identity, stamp, resume_at, holds_since, gone_at, backlog FROM files",
    [SET_FILE] = "REPLACE INTO files VALUES (?1, ?8, ?2, ?3, ?4, ?5, ?6, ?7)",
    [FORGET_FILES] = "DELETE FROM files WHERE gone_at BETWEEN 1 AND ?1",
    [GET_BASELINES] = "SELECT slot, position, fingerprint FROM baselines WHERE file = ?1",
    [SET_BASELINE] = "REPLACE INTO baselines VALUES (?1, ?2, ?3, ?4)",
    [GET_ITEMS] = "SELECT item, slots FROM items WHERE session = ?1",
    [SET_ITEM] = "INSERT INTO items VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET slots = slots | ?3",
    [SET_SESSION] = "INSERT OR IGNORE INTO sessions VALUES (?1, ?2)",
};

struct position {
    sqlite3 *db;
    sqlite3_stmt *statements[N_STATEMENTS];
    int lock;
    size_t n_signals;
    int64_t slots[POSITION_MAX_SIGNALS];
    bool has_failed; /* since the last position_begin */
    struct buf error;
    char *folder;
    char *path;
};

struct position *position_new(const char *folder)
{
    struct position *position = calloc(1, sizeof *position);
    if (!position)
        return nullptr;
    position->lock = -1;
    position->folder = sqlite3_mprintf("%s", folder);
    position->path = sqlite3_mprintf("%s/position.sqlite", folder);
    if (position->folder && position->path)
        return position;
    position_free(position);
    return nullptr;
}

void position_free(struct position *position)
{
    if (!position)
        return;
    for (size_t i = 0; i < N_STATEMENTS; i++)
        sqlite3_finalize(position->statements[i]);
    sqlite3_close(position->db);
    if (position->lock >= 0)
        close(position->lock);
    sqlite3_free(position->folder);
    sqlite3_free(position->path);
    buf_free(&position->error);
    free(position);
}

const char *position_error(const struct position *position)
{
    return position->error.failed ? "out of memory" : position->error.data;
}

static bool fail(struct position *position, const char *problem, const char *detail,
                 const char *advice)
{
    if (!position->has_failed) {
        buf_clear(&position->error);
        buf_printf(&position->error, "%s: %s%s%s; %s", position->path, problem, *detail ? ": " : "",
                   detail, advice);
        buf_cstr(&position->error);
    }
    position->has_failed = true;
    return false;
}

static bool fail_to_write(struct position *position, const char *detail)
{
    return fail(position, "the position cannot be written", detail,
                "make room or mend its permissions, or set XDG_STATE_HOME to another folder");
}

static bool fail_as_damaged(struct position *position, const char *detail)
{
    return fail(position, "the position is damaged", detail, START_AFRESH);
}

static bool fail_in_sqlite(struct position *position)
{
    int code = sqlite3_errcode(position->db);
    const char *detail = sqlite3_errmsg(position->db);
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR
               ? fail_as_damaged(position, detail)
               : fail_to_write(position, detail);
}

static bool execute(struct position *position, const char *sql)
{
    return sqlite3_exec(position->db, sql, nullptr, nullptr, nullptr) == SQLITE_OK ||
           fail_in_sqlite(position);
}

/* The first column of the first row, or -1. */
static int ask(struct position *position, const char *sql)
{
    sqlite3_stmt *query = nullptr;
    bool has_row = sqlite3_prepare_v2(position->db, sql, -1, &query, nullptr) == SQLITE_OK &&
                   sqlite3_step(query) == SQLITE_ROW;
    int value = has_row ? sqlite3_column_int(query, 0) : -1;
    sqlite3_finalize(query);
    return value;
}

static sqlite3_stmt *bind(struct position *position, enum statement which, const int64_t *values,
                          size_t n_values)
{
    sqlite3_stmt *statement = position->statements[which];
    sqlite3_reset(statement);
    for (size_t i = 0; i < n_values; i++)
        sqlite3_bind_int64(statement, (int)i + 1, values[i]);
    return statement;
}

#define BIND(position, which, ...)                        \
    bind(position, which, (const int64_t[]){__VA_ARGS__}, \
         ARRAY_LEN(((const int64_t[]){__VA_ARGS__})))

/* Whether there is a row. After a failure SQLite may have ended the transaction, so nothing more is
 * run: it would be kept without the rest. */
static bool step(struct position *position, sqlite3_stmt *statement)
{
    int status = position->has_failed ? SQLITE_DONE : sqlite3_step(statement);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        fail_in_sqlite(position);
    sqlite3_reset(statement);
    return false;
}

/* ---- Opening --------------------------------------------------------------------------------- */

static bool lock_folder(struct position *position)
{
    char *folder = position->folder;
    file_make_parents(folder);
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) ||
        (position->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return fail_to_write(position, strerror(errno));
    return flock(position->lock, LOCK_EX | LOCK_NB) == 0 ||
           fail(position, "another watch is running with this configuration", "",
                "stop it first, since two would send everything twice");
}

/* The file gets its name only once it has its tables, so one without them is damaged. Without its
 * database, the log of an earlier one must not be replayed into it. */
static bool create(struct position *position)
{
    static const char *const leftovers[] = {"-wal", "-shm", ".new", ".new-journal"};
    char name[PATH_MAX];
    for (size_t i = ARRAY_LEN(leftovers); i-- > 0;) {
        snprintf(name, sizeof name, "%s%s", position->path, leftovers[i]);
        unlink(name);
    }
    snprintf(name, sizeof name, "%s.new", position->path);
    int fd = open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_to_write(position, strerror(errno));
    close(fd);
    bool made = (sqlite3_open(name, &position->db) == SQLITE_OK || fail_in_sqlite(position)) &&
                execute(position, "BEGIN") && execute(position, schema) &&
                execute(position, "COMMIT");
    sqlite3_close(position->db);
    position->db = nullptr;
    return made && (rename(name, position->path) == 0 || fail_to_write(position, strerror(errno)));
}

static bool connect_to(struct position *position, int flags)
{
    struct stat status;
    if (stat(position->path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail_as_damaged(position, "it is not a file");
    if (sqlite3_open_v2(position->path, &position->db, flags, nullptr) != SQLITE_OK)
        return fail_in_sqlite(position);
    sqlite3_busy_timeout(position->db, 1000);
    if (!execute(position, "SELECT count(*) FROM sqlite_master"))
        return false;
    int version = ask(position, "PRAGMA user_version");
    if (version > FORMAT_VERSION)
        return fail(position, "the position was written by a later version", "",
                    "run that version, or " START_AFRESH);
    if (version != FORMAT_VERSION)
        return fail_as_damaged(position, "it has no tables");
    for (size_t i = 0; i < N_STATEMENTS; i++) {
        if (sqlite3_prepare_v2(position->db, statements[i], -1, &position->statements[i],
                               nullptr) != SQLITE_OK)
            return fail_in_sqlite(position);
    }
    return true;
}

static bool is_sound(struct position *position)
{
    return ask(position, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)") == 1 ||
           fail_as_damaged(position, "it fails SQLite's check");
}

static struct signal_position read_signal(sqlite3_stmt *row)
{
    struct signal_position signal = {
        .begins_at = sqlite3_column_int64(row, 2),
        .goes_by_time = sqlite3_column_int(row, 3),
        .backlog = (uint64_t)sqlite3_column_int64(row, 4),
    };
    const char *name = (const char *)sqlite3_column_text(row, 1);
    snprintf(signal.name, sizeof signal.name, "%s", name ? name : "");
    return signal;
}

static void load_signals(struct position *position, struct signal_position *signals)
{
    for (size_t i = 0; i < position->n_signals; i++) {
        sqlite3_stmt *add = bind(position, ADD_SIGNAL, nullptr, 0);
        sqlite3_bind_text(add, 1, signals[i].name, -1, SQLITE_STATIC);
        step(position, add);
    }
    for (sqlite3_stmt *row = position->statements[GET_SIGNALS]; step(position, row);) {
        struct signal_position stored = read_signal(row);
        for (size_t i = 0; i < position->n_signals; i++) {
            if (strcmp(stored.name, signals[i].name) == 0) {
                signals[i] = stored;
                position->slots[i] = sqlite3_column_int(row, 0) & 31;
            }
        }
    }
}

static void forget_old_files(struct position *position)
{
    step(position, BIND(position, FORGET_FILES, clock_wall() - REMEMBER_GONE));
    if (!position->has_failed && sqlite3_changes(position->db))
        execute(position, "DELETE FROM baselines WHERE file NOT IN (SELECT id FROM files);"
                          "DELETE FROM sessions WHERE file NOT IN (SELECT id FROM files);"
                          "DELETE FROM items WHERE session NOT IN (SELECT session FROM sessions)");
}

bool position_open(struct position *position, struct signal_position *signals, size_t n_signals)
{
    position->n_signals = n_signals;
    struct stat status;
    if (!lock_folder(position) || (lstat(position->path, &status) != 0 && !create(position)) ||
        !connect_to(position, SQLITE_OPEN_READWRITE) || !is_sound(position) ||
        !execute(position, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"))
        return false;
    position_begin(position);
    load_signals(position, signals);
    forget_old_files(position);
    return position_commit(position);
}

int position_peek(struct position *position, struct signal_position *signals)
{
    int n_signals = 0;
    if (access(position->path, F_OK) != 0)
        return 0;
    if (!connect_to(position, SQLITE_OPEN_READWRITE))
        return -1;
    for (sqlite3_stmt *row = position->statements[GET_SIGNALS];
         n_signals < POSITION_MAX_SIGNALS && step(position, row);) {
        signals[n_signals] = read_signal(row);
        n_signals += signals[n_signals].begins_at != 0;
    }
    return position->has_failed ? -1 : n_signals;
}

/* ---- Loading --------------------------------------------------------------------------------- */

static void load_baselines(struct position *position, int64_t file, struct bookmark *baselines)
{
    for (size_t i = 0; i < position->n_signals; i++)
        baselines[i] = NO_BASELINE;
    for (sqlite3_stmt *row = BIND(position, GET_BASELINES, file); step(position, row);) {
        for (size_t i = 0; i < position->n_signals; i++) {
            if (position->slots[i] == sqlite3_column_int64(row, 0))
                baselines[i] = (struct bookmark){sqlite3_column_int64(row, 1),
                                                 (uint64_t)sqlite3_column_int64(row, 2)};
        }
    }
}

static bool fail_for_memory(struct position *position)
{
    return fail(position, "the position cannot be read", "out of memory", "try again");
}

bool position_load_files(struct position *position, position_file_visitor *visit, void *context)
{
    for (sqlite3_stmt *row = position->statements[GET_FILES]; step(position, row);) {
        struct str path = {sqlite3_column_blob(row, 0), (size_t)sqlite3_column_bytes(row, 0)};
        struct file_position file = {
            .id = sqlite3_column_int64(row, 1),
            .identity = (uint64_t)sqlite3_column_int64(row, 2),
            .stamp = (uint64_t)sqlite3_column_int64(row, 3),
            .resume_at = sqlite3_column_int64(row, 4),
            .holds_since = sqlite3_column_int64(row, 5),
            .gone_at = sqlite3_column_int64(row, 6),
            .backlog = (uint64_t)sqlite3_column_int64(row, 7),
        };
        struct bookmark baselines[POSITION_MAX_SIGNALS];
        load_baselines(position, file.id, baselines);
        if (!visit(context, path, &file, baselines))
            fail_for_memory(position);
    }
    return !position->has_failed;
}

bool position_load_items(struct position *position, uint64_t session, position_item_visitor *visit,
                         void *context)
{
    position->has_failed = false;
    for (sqlite3_stmt *row = BIND(position, GET_ITEMS, (int64_t)session); step(position, row);) {
        unsigned signals = 0;
        for (size_t i = 0; i < position->n_signals; i++)
            signals |= (unsigned)(sqlite3_column_int64(row, 1) >> position->slots[i] & 1) << i;
        if (!visit(context, (uint64_t)sqlite3_column_int64(row, 0), signals))
            fail_for_memory(position);
    }
    return !position->has_failed;
}

/* ---- Saving ---------------------------------------------------------------------------------- */

void position_begin(struct position *position)
{
    position->has_failed = false;
    execute(position, "BEGIN IMMEDIATE");
}

bool position_commit(struct position *position)
{
    if (!position->has_failed && execute(position, "COMMIT"))
        return true;
    sqlite3_exec(position->db, "ROLLBACK", nullptr, nullptr, nullptr);
    return false;
}

/* A signal that is off now will be new when it is next on. */
void position_save_signals(struct position *position, const struct signal_position *signals)
{
    if (!position->has_failed)
        execute(position, "UPDATE signals SET begins_at = 0, backlog = 0");
    for (size_t i = 0; i < position->n_signals; i++)
        step(position, BIND(position, SET_SIGNAL, position->slots[i], signals[i].begins_at,
                            signals[i].goes_by_time, (int64_t)signals[i].backlog));
}

void position_save_file(struct position *position, struct str path,
                        const struct file_position *file, const struct bookmark *baselines)
{
    sqlite3_stmt *row =
        BIND(position, SET_FILE, file->id, (int64_t)file->identity, (int64_t)file->stamp,
             file->resume_at, file->holds_since, file->gone_at, (int64_t)file->backlog);
    sqlite3_bind_blob(row, 8, path.data, (int)path.len, SQLITE_STATIC);
    step(position, row);
    for (size_t i = 0; baselines && i < position->n_signals; i++)
        step(position, BIND(position, SET_BASELINE, file->id, position->slots[i],
                            baselines[i].position, (int64_t)baselines[i].fingerprint));
}

void position_save_item(struct position *position, uint64_t session, uint64_t item,
                        unsigned signals)
{
    int64_t slots = 0;
    for (size_t i = 0; i < position->n_signals; i++)
        slots |= (int64_t)(signals >> i & 1) << position->slots[i];
    step(position, BIND(position, SET_ITEM, (int64_t)session, (int64_t)item, slots));
}

void position_save_session(struct position *position, uint64_t session, int64_t file)
{
    step(position, BIND(position, SET_SESSION, (int64_t)session, file));
}
