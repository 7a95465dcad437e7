/* What every step of one load or reload shares: its memory, its first error and its warnings.
 *
 * Running out of memory is sticky. A function that makes a string then returns an empty one, so
 * callers go on without checking; nothing more is logged or reported, and the load fails. */
#pragma once

#include "base/arena.h"
#include "base/buf.h"
#include "base/table.h"

#include "sinks/runner/log.h"

/* What a message is about. Without a file, that is the host's environment. */
struct position {
    const char *file;
    unsigned line; /* zero: the whole file */
};

#define NOWHERE ((struct position){0})

/* Where a setting came from. */
enum source {
    SOURCE_DEFAULT,
    SOURCE_FILE,
    SOURCE_ENV_FILE,
    SOURCE_ENV,
};

struct load {
    struct arena *arena; /* of the object being built */
    struct log *log;
    const char *home; /* empty when the host has none */
    struct environment environment;

    bool out_of_memory;
    const char *problem;
    struct table warnings;
    struct redactor *redactor;
};

/* Frees what the load itself holds, and gives the host its outcome. */
ht_status load_finish(struct load *load, const ht_error *error);

/* Both return false, so that a failing step is one statement. */
__attribute__((format(printf, 3, 4))) bool load_fail(struct load *load, struct position at,
                                                     const char *format, ...);
bool load_out_of_memory(struct load *load);

/* The same warning is logged once. */
__attribute__((format(printf, 3, 4))) void load_warn(struct load *load, struct position at,
                                                     const char *format, ...);

/* Zeroed, or NULL. */
void *load_alloc(struct load *load, size_t size);
/* The table's entry for `key`, added as a zeroed object of `size` bytes if there is none, or NULL.
 * The key is copied. */
void *load_entry(struct load *load, struct table *table, struct str key, size_t size);

/* These strings are terminated. */
struct str load_copy(struct load *load, struct str text);
struct str load_lower(struct load *load, struct str text);
const char *load_keep(struct load *load, const char *text); /* a copy; NULL stays NULL */
struct str load_take(struct load *load, struct buf *buf);
__attribute__((format(printf, 2, 3))) const char *load_printf(struct load *load, const char *format,
                                                              ...);
/* The operator's own text, fit for a message: redacted, capped and on one line. */
const char *load_show(struct load *load, struct str text);
const char *load_strerror(struct load *load, int error);
