/* A source is all that is known of one agent: where it keeps its transcripts, how to recognise
 * them, and how to turn them into items. Adding one takes a module under agents/ and a line in
 * registry.c. A source says where each item comes from, and decides nothing about consent. */
#pragma once

#include "json.h"
#include "reader.h"

/* A folder that `watch` follows. It need not exist. */
struct store {
    const char *agent;
    const char *path; /* absolute */
    bool is_shallow;  /* its subfolders hold no transcripts */
};

struct store_visitor {
    void *context;
    void (*visit)(void *context, const struct store *store);
};

/* A format of JSON records that are read forward: JSON Lines, or one document. A file that is
 * rewritten is read again from its start, so the same work must always get the same keys.
 *
 * `state` is `state_size` bytes, zeroed before `open`. A record lasts until `read` returns. */
struct record_format {
    size_t state_size;
    bool is_document; /* the record may be a whole .json file */
    /* Whether this record shows that the input is in this format. Earlier records are skipped. */
    bool (*recognises)(struct json record);
    void (*open)(void *state, struct reader *reader);
    void (*read)(void *state, struct json record);
    void (*close)(void *state);

    /* The rest are optional. */

    /* A line could not be read, which has been reported. This is what there is of it. */
    void (*lose)(void *state, struct str line);
    /* Nothing more has been written yet: emit what was held only in case it had. */
    void (*pause)(void *state);
    /* Nothing more will be written: emit all that is held. */
    void (*finish)(void *state);
};

enum read_status {
    READ_MORE,    /* call again */
    READ_IDLE,    /* all that is there has been read */
    READ_LATER,   /* call again in a moment, whether or not the input changes */
    READ_FAILED,  /* it cannot be read now, which has been reported */
    READ_FOREIGN, /* it is no transcript */
    READ_CHANGED, /* what was read has been rewritten: start again with a new input */
    READ_GONE,    /* nothing is at its path, which has not been reported */
};

struct sqlite3;

/* An SQLite store. Its positions are numbers that grow as rows are added or changed, and the
 * connection is a new one at each call. The caller finalises the statements that are left. */
struct database_format {
    size_t state_size;
    /* A pattern for fnmatch. A file of this name whose schema no format knows is an error. */
    const char *file_name;
    const char *tables; /* with spaces between them: SQLite refuses to read any other */
    bool (*recognises)(struct sqlite3 *db);
    /* The position of the newest row, found quickly. Negative on an error. */
    int64_t (*end)(struct sqlite3 *db);
    /* Reading from a position emits at least every item that is not complete by that position,
     * just as a reading from zero would emit it. It may emit earlier ones too. */
    void (*open)(void *state, struct reader *reader, int64_t from);
    /* Reads a few thousand rows at most. Returns READ_MORE, READ_IDLE, READ_LATER, or on an SQLite
     * error READ_FAILED, which the caller reports or retries. With READ_IDLE it sets *resume_at,
     * the position from which a later reading would miss nothing. */
    enum read_status (*read)(void *state, struct sqlite3 *db, int64_t *resume_at);
    void (*finish)(void *state);
    void (*close)(void *state);
};

/* All but `agent` is optional. */
struct source {
    const char *agent;   /* as a harness's `harness` key names it; NULL for the item stream */
    const char *aliases; /* other such names, with spaces between them */
    void (*list_stores)(const struct store_visitor *visitor);

    /* For an agent that moves old transcripts to a folder beside its store: the two names. */
    const char *store_name;
    const char *archive_name;
    /* For an agent that lists its stores in a file: the name, and how to read it. */
    const char *index_name;
    void (*read_index)(const char *path, const struct store_visitor *visitor);

    /* Files in its stores that hold credentials, with spaces between them. None is ever opened. */
    const char *private_names;

    const struct record_format *records[2];
    const struct database_format *database;
};

/* Every source, and then NULL. */
extern const struct source *const sources[];

/* The source that goes by this name or alias, in any letter case, or NULL. */
const struct source *source_find(struct str agent);
/* The source whose index a file of this path would be, or NULL. */
const struct source *source_of_index(const char *path);
void sources_list_stores(const struct store_visitor *visitor);

/* Appends `below` under the folder that an environment variable names, as an absolute path. False
 * if the variable is unset or empty. */
bool store_put_path(struct buf *out, const char *variable, const char *below);
/* Visits the store at `below` under the variable's folder, or else at any `below_home`. */
void store_visit(const struct store_visitor *visitor, struct store store, const char *variable,
                 const char *below, const char *below_home);
/* Appends a path in normal form, taken from the working directory. */
void store_put_absolute(struct buf *out, const char *path);
