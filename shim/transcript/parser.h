/* json-c, as the readers use it. Every accessor takes NULL, and a member that is missing or of
 * another type reads as empty, zero or false. */
#pragma once

#include <json.h>

#include "base/buf.h"

/* Reuses one tokener. A zeroed parser is ready. */
struct parser {
    json_tokener *tokener;
    struct memo *memos; /* NULL until a text is parsed as recurring */
    const char *error;  /* why the last text was refused; static */
};

void parser_free(struct parser *parser);
/* The object or array that is all of `text`, for the caller to put; or NULL. */
json_object *parser_parse(struct parser *parser, struct str text);
/* The same, for a text that is `head` followed by `tail`. */
json_object *parser_parse_joined(struct parser *parser, struct str head, struct str tail);
/* The same, for a text that may well have come before. The value must not be changed. */
json_object *parser_parse_recurring(struct parser *parser, struct str text);
/* The same, without a response's "usage", whose many small members cost more than all the rest.
 * NULL if it has none, or if a brace in a string misled the cut. */
json_object *parser_parse_without_usage(struct parser *parser, struct str text);

/* Takes 3, 3.0 and "3", since JSON writers differ. False, with zero, for anything else. */
bool as_whole(json_object *value, int64_t *whole);

static inline struct str as_str(json_object *value)
{
    if (!json_object_is_type(value, json_type_string))
        return STR("");
    return (struct str){json_object_get_string(value), (size_t)json_object_get_string_len(value)};
}

static inline bool is_object(json_object *value)
{
    return json_object_is_type(value, json_type_object);
}

/* Also as tables and shells write it: 1, or "true". */
static inline bool is_true(json_object *value)
{
    return json_object_is_type(value, json_type_string) ? str_equal_fold(as_str(value), STR("true"))
                                                        : json_object_get_boolean(value);
}

static inline size_t n_elements(json_object *value)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
}

static inline json_object *member(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

static inline struct str member_str(json_object *object, const char *key)
{
    return as_str(member(object, key));
}

static inline bool member_is(json_object *object, const char *key, const char *value)
{
    return str_equal(member_str(object, key), str_from(value));
}

static inline int64_t member_int(json_object *object, const char *key)
{
    int64_t whole;
    as_whole(member(object, key), &whole);
    return whole;
}

static inline bool member_is_true(json_object *object, const char *key)
{
    return is_true(member(object, key));
}

/* `element` names each element of an array in turn, and nothing of any other value. */
#define JSON_FOR_EACH(element, array)                                          \
    for (struct array_cursor element##_at = {(array), 0}; element##_at.array_; \
         element##_at.array_ = NULL)                                           \
        for (json_object * (element); array_next(&element##_at, &(element));)

struct array_cursor {
    json_object *array_;
    size_t index;
};

static inline bool array_next(struct array_cursor *cursor, json_object **element)
{
    if (cursor->index >= n_elements(cursor->array_))
        return false;
    *element = json_object_array_get_idx(cursor->array_, cursor->index++);
    return true;
}
