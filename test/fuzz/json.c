/* Holds the sources' JSON to json-c. What we accept, json-c's strict mode accepts with the same
 * values. What json-c accepts, which is more than JSON, we accept once it has written it again. */
#include "shim/sources/json.h"

#include <json-c/json.h>
#include <math.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

static void compare(struct json ours, json_object *theirs);

static void compare_string(struct json ours, json_object *theirs)
{
    struct str text = {json_object_get_string(theirs), (size_t)json_object_get_string_len(theirs)};
    REQUIRE(str_equal(json_str(ours), text) && json_str_len(ours) == text.len);
}

static void compare_number(struct json ours, json_object *theirs)
{
    int64_t integer = json_object_get_int64(theirs);
    if (json_object_is_type(theirs, json_type_double))
        REQUIRE(json_double(ours) == json_object_get_double(theirs));
    else if (integer != INT64_MAX && integer != INT64_MIN) /* json-c saturates */
        REQUIRE(json_int(ours) == integer);
}

static void compare_array(struct json ours, json_object *theirs)
{
    size_t n = 0;
    REQUIRE(json_length(ours) == json_object_array_length(theirs));
    JSON_FOR_EACH (element, ours)
        compare(element, json_object_array_get_idx(theirs, n++));
    REQUIRE(n == json_length(ours));
}

static void compare_object(struct json ours, json_object *theirs)
{
    int n_names = 0;
    JSON_FOR_EACH (value, ours) {
        /* json-c ends a name at its first NUL. */
        if (str_contains(json_name(value), STR("\0")))
            return;
        n_names += json_member(ours, json_name(value)).index == value.index;
    }
    REQUIRE(n_names == json_object_object_length(theirs));
    json_object_object_foreach(theirs, name, value) compare(json_get(ours, name), value);
}

static void compare(struct json ours, json_object *theirs)
{
    enum json_kind kind = json_kind(ours);
    switch (json_object_get_type(theirs)) {
    case json_type_null:
        REQUIRE(kind == JSON_NULL);
        break;
    case json_type_boolean:
        REQUIRE(kind == (json_object_get_boolean(theirs) ? JSON_TRUE : JSON_FALSE));
        break;
    case json_type_double:
    case json_type_int:
        REQUIRE(kind == JSON_NUMBER);
        compare_number(ours, theirs);
        break;
    case json_type_string:
        REQUIRE(kind == JSON_STRING);
        compare_string(ours, theirs);
        break;
    case json_type_array:
        REQUIRE(kind == JSON_ARRAY);
        compare_array(ours, theirs);
        break;
    case json_type_object:
        REQUIRE(kind == JSON_OBJECT);
        compare_object(ours, theirs);
    }
}

static json_object *parse_theirs(struct str text, int max_depth, int flags)
{
    json_tokener *tokener = json_tokener_new_ex(max_depth);
    REQUIRE(tokener);
    json_tokener_set_flags(tokener, flags);
    json_object *value = json_tokener_parse_ex(tokener, text.data, (int)text.len);
    json_tokener_free(tokener);
    return value;
}

/* We let control characters stand in a string, and its strict mode does not. */
static bool has_raw_control(struct json value)
{
    struct str raw = json_kind(value) == JSON_STRING ? json_raw(value) : STR("");
    bool has = false;
    for (size_t i = 0; i < raw.len; i++)
        has |= ascii_is_control(raw.data[i]);
    JSON_FOR_EACH (child, value)
        has |= has_raw_control(child) ||
               (json_is_object(value) &&
                has_raw_control((struct json){child.parser, child.index - 1, JSON_STRING}));
    return has;
}

/* json-c repeats a number as it was written, which may be "1." or NaN, until it is set again. */
static void mend_numbers(json_object *value)
{
    if (json_object_is_type(value, json_type_double)) {
        double number = json_object_get_double(value);
        json_object_set_double(value, isfinite(number) ? number : 0);
    } else if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            mend_numbers(json_object_array_get_idx(value, i));
    } else if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, name, member)(void) name, mend_numbers(member);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size};
    struct json_parser parser = {0};
    struct json ours = json_parse(&parser, text);
    json_object *theirs;
    if (json_exists(ours)) {
        /* Its depth counts the innermost value too. */
        theirs =
            parse_theirs(text, JSON_MAX_DEPTH + 1, has_raw_control(ours) ? 0 : JSON_TOKENER_STRICT);
        compare(ours, theirs);
    } else {
        REQUIRE(parser.error);
        theirs = size ? parse_theirs(text, JSON_MAX_DEPTH, 0) : NULL;
    }
    if (json_object_is_type(theirs, json_type_object) ||
        json_object_is_type(theirs, json_type_array)) {
        mend_numbers(theirs);
        int style = size % 2 ? JSON_C_TO_STRING_PRETTY : JSON_C_TO_STRING_PLAIN;
        text.data = json_object_to_json_string_length(theirs, style, &text.len);
        compare(json_parse(&parser, text), theirs);
    }
    json_object_put(theirs);
    json_parser_free(&parser);
    return 0;
}
