/* Follows a database in memory while an input's lines are written to it, and then reads it whole.
 * A line is a session's letter, a row's letter, a space, a word for its kind, a space and JSON. A
 * row that has been written before is rewritten, and each session is the parent of the next. */
#pragma once

#include "digest.h"
#include "test/shim/sources/stores.h"

struct fuzzed_row {
    char session[2];
    const char *parent; /* or NULL */
    char id[3];
    const char *kind;
    int64_t time;
    const char *data;
};

static inline void read_to_end(const struct database_format *format, void *state, sqlite3 *db)
{
    enum read_status status;
    do {
        status = format->read(state, db, &(int64_t){});
        for (sqlite3_stmt *statement; (statement = sqlite3_next_stmt(db, nullptr));)
            sqlite3_finalize(statement);
    } while (status == READ_MORE);
    if (status != READ_IDLE)
        abort();
}

static inline void fuzz_rows(const char *agent, sqlite3 *db, struct str input,
                             void (*put)(sqlite3 *db, const struct fuzzed_row *row))
{
    const struct database_format *format = source_find(str_from(agent))->database;
    uint64_t digest = 0;
    struct workspace workspace = {};
    const struct output output = {.context = &digest, .item = digest_item, .error = digest_error};
    struct reader reader = {.workspace = &workspace, .output = &output, .name = "a", .path = "/a"};
    for (int reading = 0; reading < 2; reading++) {
        void *state = calloc(1, format->state_size);
        format->open(state, &reader, 0);
        for (int n = 0; input.len && n < 64; n++) {
            struct str line = str_split(&input, '\n');
            if (line.len < 3)
                continue;
            char session = (char)('a' + ((line.data[0] - 'a') & 3));
            struct str rest = str_skip(line, 3), kind = str_split(&rest, ' ');
            char *kind_text = sqlite3_mprintf("%.*s", STR_ARG(kind));
            char *data = sqlite3_mprintf("%.*s", STR_ARG(rest));
            char parent[] = {(char)(session - 1), '\0'};
            put(db, &(struct fuzzed_row){{session},
                                         session > 'a' ? parent : nullptr,
                                         {session, line.data[1]},
                                         kind_text,
                                         1767225600 + (line.data[2] - ' ') * n * 100,
                                         data});
            sqlite3_free(kind_text);
            sqlite3_free(data);
            read_to_end(format, state, db);
        }
        input = STR("");
        read_to_end(format, state, db);
        format->finish(state);
        format->close(state);
        free(state);
        if (reader.n_held)
            abort();
    }
    workspace_free(&workspace);
    sqlite3_close(db);
}
