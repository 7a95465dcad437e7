#include "parser.h"

#include <limits.h>
#include <stdlib.h>

#include "text.h"

#include "base/table.h"

enum {
    MAX_DEPTH = 256,
    /* A tokener keeps the room that its longest string took, so it is dropped after a long text. */
    MAX_KEPT_BYTES = 256 * 1024,
    N_MEMOS = 256,
    MAX_MEMO_BYTES = 1024,
};

struct memo {
    struct buf text;
    json_object *value;
};

static void drop_tokener(struct parser *parser)
{
    if (parser->tokener)
        json_tokener_free(parser->tokener);
    parser->tokener = NULL;
}

void parser_free(struct parser *parser)
{
    drop_tokener(parser);
    for (size_t i = 0; parser->memos && i < N_MEMOS; i++) {
        buf_free(&parser->memos[i].text);
        json_object_put(parser->memos[i].value);
    }
    free(parser->memos);
    parser->memos = NULL;
}

static json_object *refuse(struct parser *parser, const char *error)
{
    parser->error = error;
    return NULL;
}

static json_object *tokenize(json_tokener *tokener, int flags, struct str head, struct str tail,
                             bool *is_all)
{
    json_tokener_set_flags(tokener, flags);
    struct str last = head;
    json_object *value = json_tokener_parse_ex(tokener, head.data, (int)head.len);
    if (tail.len && json_tokener_get_error(tokener) == json_tokener_continue) {
        last = tail;
        value = json_tokener_parse_ex(tokener, tail.data, (int)tail.len);
    }
    *is_all = json_tokener_get_parse_end(tokener) == last.len;
    return value;
}

json_object *parser_parse_joined(struct parser *parser, struct str head, struct str tail)
{
    if (head.len == 0 || head.len + tail.len > INT_MAX)
        return refuse(parser, "not JSON");
    if (!parser->tokener && !(parser->tokener = json_tokener_new_ex(MAX_DEPTH)))
        return refuse(parser, "out of memory");

    json_tokener *tokener = parser->tokener;
    bool is_all;
    json_object *value = tokenize(tokener, JSON_TOKENER_STRICT, head, tail, &is_all);
    /* When strict, json-c 0.18 refuses a string with any byte outside ASCII. */
    if (json_tokener_get_error(tokener) == json_tokener_error_parse_string) {
        json_tokener_reset(tokener);
        value = tokenize(tokener, 0, head, tail, &is_all);
    }
    enum json_tokener_error error = json_tokener_get_error(tokener);
    if (head.len + tail.len > MAX_KEPT_BYTES)
        drop_tokener(parser);
    else if (!value)
        json_tokener_reset(tokener);

    if (is_all && (is_object(value) || json_object_is_type(value, json_type_array)))
        return value;
    json_object_put(value);
    if (error == json_tokener_continue)
        return refuse(parser, "unexpected end");
    return refuse(parser, error ? json_tokener_error_desc(error) : "not one object");
}

json_object *parser_parse_without_usage(struct parser *parser, struct str text)
{
    const struct str start = STR(",\"usage\":{");
    struct str head = text_before(text, start);
    struct str tail = str_skip(text, head.len + start.len);
    for (size_t depth = 1; depth && tail.len; tail = str_skip(tail, 1))
        depth += (size_t)((tail.data[0] == '{') - (tail.data[0] == '}'));
    return tail.len ? parser_parse_joined(parser, head, tail) : NULL;
}

/* json-c takes a raw NUL for the end of the text. */
static json_object *parse_with_nul_escaped(struct parser *parser, struct str text)
{
    struct buf escaped = {0};
    for (size_t i = 0; i < text.len; i++)
        buf_put(&escaped, text.data[i] ? (struct str){text.data + i, 1} : STR("\\u0000"));
    json_object *value = escaped.failed ? refuse(parser, "out of memory")
                                        : parser_parse_joined(parser, buf_str(&escaped), STR(""));
    buf_free(&escaped);
    return value;
}

json_object *parser_parse(struct parser *parser, struct str text)
{
    json_object *value = parser_parse_joined(parser, text, STR(""));
    return value || !str_contains(text, STR("\0")) ? value : parse_with_nul_escaped(parser, text);
}

json_object *parser_parse_recurring(struct parser *parser, struct str text)
{
    if (text.len > MAX_MEMO_BYTES ||
        (!parser->memos && !(parser->memos = calloc(N_MEMOS, sizeof *parser->memos))))
        return parser_parse(parser, text);
    struct memo *memo = &parser->memos[table_hash(text) % N_MEMOS];
    if (!memo->value || !str_equal(buf_str(&memo->text), text)) {
        buf_set(&memo->text, text);
        json_object_put(memo->value);
        memo->value = parser_parse(parser, text);
    }
    return json_object_get(memo->value);
}

static bool is_whole(json_object *value)
{
    struct str text = as_str(value);
    switch (json_object_get_type(value)) {
    case json_type_int:
        return true;
    case json_type_double:
        return json_object_get_double(value) == (double)json_object_get_int64(value);
    default:
        return text.len && str_span(text, ascii_is_digit) == text.len;
    }
}

bool as_whole(json_object *value, int64_t *whole)
{
    bool found = is_whole(value);
    *whole = found ? json_object_get_int64(value) : 0;
    return found;
}
