/* A strict TOML 1.1 reader. It builds a tree that knows the line of every key, in linear time. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum {
    TOML_MAX_SIZE = 16 << 20, /* bytes */
    TOML_MAX_DEPTH = 128,     /* keys and array elements on the way to a value */
};

enum toml_type {
    TOML_STRING,
    TOML_INTEGER,
    TOML_FLOAT,
    TOML_BOOLEAN,
    TOML_DATETIME, /* or a date alone, or a time alone */
    TOML_ARRAY,
    TOML_TABLE,
};

struct toml_value {
    struct str key;          /* empty in an array */
    struct toml_value *next; /* in the same table or array, in the order of the file */
    unsigned line;
    uint8_t type;   /* enum toml_type */
    uint8_t origin; /* the reader's own, as is depth */
    uint8_t depth;
    union {
        /* Terminated. A string is decoded and may hold NUL; a float or a date is as written. */
        struct str text;
        int64_t integer;
        bool boolean;
        struct {
            struct toml_value *first, *last;
        } members;
    };
};

#define TOML_FOR_EACH(member, container)                                           \
    for (const struct toml_value *(member) = (container)->members.first; (member); \
         (member) = (member)->next)

struct toml_error {
    const char *problem; /* never quotes the file. NULL: out of memory. */
    unsigned line;
    struct str key; /* the one being defined, if any */
};

/* Returns the root table, or NULL and fills `error`. Either lives in the arena. A leading byte
 * order mark is skipped. */
const struct toml_value *toml_parse(struct arena *arena, struct str text, struct toml_error *error);

/* For building a tree from another syntax: appends an empty table, for the caller to change, to a
 * table or an array. The key is borrowed. NULL: out of memory. */
struct toml_value *toml_append(struct arena *arena, struct toml_value *container, struct str key,
                               unsigned line);
