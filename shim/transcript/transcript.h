/* Turns an input into items: the item stream or any agent's transcript, known by its content.
 * One forward parser serves a full read and a followed one, so both give the same items. */
#pragma once

#include "harness_telemetry.h"

#include "base/str.h"

struct transcript_output {
    void *context;
    /* One item, borrowed for the call, which may change it. `harness` is empty unless the input
     * names one. An HT_ITEM_EXIT carries the session's fields. Return false to stop reading. */
    bool (*item)(void *context, ht_item *item);
    /* Something was unreadable and is skipped. `line` is zero when no line is at fault. */
    void (*error)(void *context, const char *path, uint64_t line, const char *message);
};

struct transcript;

/* `path` is the name for errors. It also gives an agent's session its key, made absolute; pass
 * NULL for standard input. Returns NULL when out of memory. */
struct transcript *transcript_new(const char *path, const struct transcript_output *output);
/* The same, for a file that nobody named: if it is no transcript, that is not an error. */
struct transcript *transcript_new_found(const char *path, const struct transcript_output *output);
void transcript_free(struct transcript *transcript);

/* Takes the next bytes, cut anywhere. False: stop, as the output asked or the input is no
 * transcript (which has been reported). */
bool transcript_feed(struct transcript *transcript, struct str bytes);
/* No more bytes are there for now: reads a last line that is whole but for its newline. */
void transcript_pause(struct transcript *transcript);
/* The input has ended: reads a last line that has no newline, and emits the calls still open. */
bool transcript_finish(struct transcript *transcript);
/* Whether a record so far has shown the format. */
bool transcript_is_known(const struct transcript *transcript);

/* Reads the whole of a file, which may also be a Crush database, or of each transcript under a
 * folder. False: the output asked to stop. */
bool transcript_read_path(const char *path, const struct transcript_output *output);
