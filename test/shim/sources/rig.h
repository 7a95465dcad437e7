/* Collects what a source emits, as one line of text an item:
 *
 *     user-message 1s: fix it
 *     Read read [src/a.c] 12B 2s-3s: Read src/a.c
 *     Bash verify [] 5B failed exit=2 3s-4s: make test
 *     response 1s-2s in=9 out=4
 *     ! 7: malformed JSON: unexpected end of data
 *
 * Times count from the T of these tests. */
#pragma once

#include "shim/sources/input.h"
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

/* What to show, besides calls and the usual marks. */
enum {
    RESPONSES = 1 << 0,
    TURN_ENDS = 1 << 1,
    KEYS = 1 << 2,     /* " {KEY < PARENT @ TURN}" */
    ORIGINS = 1 << 3,  /* " (BEGAN FOLDER OTHER...)", with ? for an unknown one */
    SESSIONS = 1 << 4, /* a line "= HARNESS|AGENT|KEY|ID|TITLE|CWD|MODEL" whenever that changes */
    PATHS = 1 << 5,    /* " <PATH>" for each that its origin lists */
};

struct seen_items {
    struct workspace workspace;
    struct output output;
    unsigned shows;
    struct buf text;
    struct buf session;
};

void collect_into(struct seen_items *items, unsigned shows);
/* What has come since the last call. It lives as long as the process. */
const char *take(struct seen_items *items);
void collect_end(struct seen_items *items);

/* Turns each ' into " and each ` into \", so that JSON is legible in a C string. */
const char *json(const char *text);
/* Reads records in that notation as a pipe would give them. */
const char *items_of(unsigned shows, const char *records);
/* Reads a file or a folder, as `export` does. */
const char *items_at(unsigned shows, const char *path);
/* Writes records in that notation to DIR/NAME, making the folders, and returns the path. */
const char *write_records(const char *dir, const char *name, const char *records);
void append_records(const char *path, const char *records);
/* Dates a file so that its follower may wait for more, or may not, whatever the clock says. */
void set_file_age(const char *path, bool is_fresh);
/* Reads all that a followed file has for now. */
enum read_status read_on(struct input *input);
/* The paths of the stores of the source that goes by this name, one a line. */
const char *stores_of(const char *agent);
