/* JSON as the sources read it. A text is checked whole and indexed, and nothing is copied or
 * decoded until it is asked for. Every accessor takes an absent value, and a value that is absent
 * or of another type reads as empty, zero or false. */
#pragma once

#include "base/buf.h"

enum {
    JSON_MAX_BYTES = 64 << 20,
    JSON_MAX_DEPTH = 128,
    JSON_MAX_VALUES = 4000000, /* member names count too */
};

/* Holds one text at a time. A zeroed one is ready. */
struct json_parser {
    const char *text;
    void *tokens;
    size_t max_tokens;
    struct buf decoded; /* each string at the offset that it has in the text */
    bool failed;        /* memory ran out while a string was decoded, so it read as empty */
    const char *error;  /* why the last text was refused; static */
};

enum json_kind {
    JSON_NONE,
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_NUMBER,
    JSON_TRUE,
    JSON_FALSE,
    JSON_NULL,
};

/* It and its strings last while the text does, until the parser's next parse. A zeroed one is
 * absent. */
struct json {
    struct json_parser *parser;
    int index;
    enum json_kind kind;
};

void json_parser_free(struct json_parser *parser);
/* The object or array that is all of `text`. Otherwise it is absent, and `error` says why. */
struct json json_parse(struct json_parser *parser, struct str text);
/* The same for the one that `text` starts with. On success `text` becomes what follows it. */
struct json json_parse_first(struct json_parser *parser, struct str *text);

/* Whether a text that does not parse may have had one of these strings or names, which spaces
 * separate. It may, unless it starts as a record does and has enough to show what kind it was. */
bool json_may_have_held(struct str text, const char *strings);

/* Of members with the same name, the last counts. */
struct json json_member(struct json object, struct str name);
/* The number of an array's elements. */
size_t json_length(struct json array);
/* A lone surrogate becomes U+FFFD, and other bytes are as they came. */
struct str json_str(struct json value);
/* The length that json_str would give, at less cost. */
size_t json_str_len(struct json value);
/* A number as it was written, or the JSON of an object or array. */
struct str json_raw(struct json value);
/* Takes 3, 3.0 and "3", since writers differ. False, with zero, for anything else. */
bool json_to_int(struct json value, int64_t *integer);
double json_double(struct json value);
/* Also as tables and shells write it: 1, or "true". */
bool json_is_true(struct json value);

/* The first element of an array or the first member's value of an object, and the next one. */
struct json json_first(struct json container);
struct json json_next(struct json container, struct json child);
/* The name of a value that those two gave from an object. */
struct str json_name(struct json child);

static inline enum json_kind json_kind(struct json value)
{
    return value.kind;
}

static inline bool json_exists(struct json value)
{
    return value.parser;
}

/* Present, and not null. */
static inline bool json_is_set(struct json value)
{
    return value.parser && json_kind(value) != JSON_NULL;
}

static inline bool json_is_object(struct json value)
{
    return json_kind(value) == JSON_OBJECT;
}

static inline int64_t json_int(struct json value)
{
    int64_t integer;
    json_to_int(value, &integer);
    return integer;
}

static inline struct json json_get(struct json object, const char *name)
{
    return json_member(object, (struct str){name, strlen(name)});
}

static inline struct str json_get_str(struct json object, const char *name)
{
    return json_str(json_get(object, name));
}

static inline int64_t json_get_int(struct json object, const char *name)
{
    return json_int(json_get(object, name));
}

static inline bool json_get_bool(struct json object, const char *name)
{
    return json_is_true(json_get(object, name));
}

static inline bool json_has(struct json object, const char *name, const char *string)
{
    return str_equal(json_get_str(object, name), (struct str){string, strlen(string)});
}

/* The first of these members that is a string and not empty. `names` ends with NULL. */
struct str json_any_str(struct json object, const char *const *names);
#define JSON_ANY_STR(object, ...) json_any_str(object, (const char *const[]){__VA_ARGS__, NULL})

/* `child` names each element of an array, or each member's value of an object, in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its variable */
#define JSON_FOR_EACH(child, container)                                                            \
    for (struct json child##_of = (container), child = json_first(child##_of); json_exists(child); \
         child = json_next(child##_of, child))
/* NOLINTEND(bugprone-macro-parentheses) */
