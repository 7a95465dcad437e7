/* Collects what a reader emits, as one line of text an item:
 *
 *     0 Read read [src/a.c] 12B 1s-2s: Read src/a.c
 *     1 user-message 3s: fix it
 *     ! 7: malformed JSON: unexpected end
 *
 * Times count from the T of these tests. */
#pragma once

#include <sqlite3.h>

#include "base/buf.h"
#include "shim/transcript/transcript.h"
#include "test/support/support.h"

#define T0 1767225600
/* The member that dates a record at T and two digits of seconds. */
#define AT(seconds) "'timestamp':'2026-01-01T00:00:" #seconds "Z'"

/* Keeps the records out of the failure's message. */
#define assert_items(actual, expected)                                \
    do {                                                              \
        const char *items_got = (actual), *items_wanted = (expected); \
        ck_assert_str_eq(items_got, items_wanted);                    \
    } while (0)

struct seen_items {
    struct transcript_output output;
    bool with_sessions; /* adds "= harness|agent|key|id|title|cwd|model" whenever that changes */
    struct buf text;
    struct buf session;
};

void collect_into(struct seen_items *items);
/* What has come since the last call. It lives as long as the process. */
const char *take(struct seen_items *items);

/* Turns each ' into " and each ` into \", so that JSON is legible in a C string. */
const char *json(const char *text);
/* Reads records in that notation as a whole file, or as standard input if there is no path. */
const char *items_of(const char *records);
const char *sessions_of(const char *path, const char *records);
const char *items_at(const char *path);

/* A database with Crush's tables and a session "s", in WAL mode. */
sqlite3 *crush_create(const char *path);
void crush_sql(sqlite3 *db, const char *sql);
/* Inserts a message of session "s", or rewrites its parts. */
void crush_put(sqlite3 *db, const char *id, const char *role, int64_t seconds, const char *parts);

#define PART_TEXT(text) "{'type':'text','data':{'text':'" text "'}}"
#define PART_CALL(id, name, input) \
    "{'type':'tool_call','data':{'id':'" id "','name':'" name "','input':'" input "'}}"
#define PART_RESULT(id, text) \
    "{'type':'tool_result','data':{'tool_call_id':'" id "','content':'" text "'}}"
#define PART_FINISH(reason, seconds)                                          \
    "{'type':'finish','data':{'reason':'" reason "','time':17672256" #seconds \
    ",'message':'API','details':'down'}}"
