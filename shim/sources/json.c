/* jsmn finds the tokens. It overlooks much of the punctuation between them and decodes nothing, so
 * a second pass over the tokens checks the grammar and links them for quick look-ups. */
#include "json.h"

#include <assert.h>
#include <stdlib.h>

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include "base/utf8.h"

/* After the second pass, a token's members mean:
 *   type    its enum json_kind, with ESCAPED added for a string that holds a backslash
 *   parent  the index of the first token that is not inside it
 *   size    for an array, its length; for an object, the index of its last member's name; for a
 *           name, that of the name before it. Zero is none. */
typedef jsmntok_t token;

enum {
    ESCAPED = 8,
    /* jsmn takes time by the depth at each closing bracket, so the depth is checked this often. */
    TOKENS_AT_A_TIME = 256,
    /* More than this is given back after the text that needed it. */
    USUAL_TOKENS = 64 * 1024,
    USUAL_BYTES = 1 << 20,
};

#define TOO_DEEP "nested more than 128 deep"

static const token *token_of(struct json value)
{
    return (const token *)value.parser->tokens + value.index;
}

static struct json value_at(struct json_parser *parser, int index)
{
    const token *tokens = parser->tokens;
    return (struct json){parser, index, (enum json_kind)(tokens[index].type & ~ESCAPED)};
}

static void set_type(token *t, unsigned type)
{
    t->type = type; /* NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange): see `token` */
}

static struct str text_of(const struct json_parser *parser, const token *t)
{
    return (struct str){parser->text + t->start, (size_t)(t->end - t->start)};
}

void json_parser_free(struct json_parser *parser)
{
    free(parser->tokens);
    buf_free(&parser->decoded);
    *parser = (struct json_parser){0};
}

/* ---- The first pass -------------------------------------------------------------------------- */

static bool reserve_tokens(struct json_parser *parser, size_t n_tokens)
{
    if (n_tokens <= parser->max_tokens)
        return true;
    void *tokens = reallocarray(parser->tokens, 2 * n_tokens, sizeof(token));
    if (tokens) {
        parser->tokens = tokens;
        parser->max_tokens = 2 * n_tokens;
    }
    return tokens;
}

/* A member's value has its name for a parent, so each level may be two links. */
static bool is_too_deep(const token *tokens, int index)
{
    int n_links = 0;
    for (; index >= 0 && n_links <= 2 * JSON_MAX_DEPTH; index = tokens[index].parent)
        n_links++;
    return index >= 0;
}

/* Finds the tokens of the first value, and maybe some more. Returns NULL, or what is wrong. */
static const char *tokenize(struct json_parser *parser, struct str text, int *n_tokens)
{
    jsmn_parser state;
    jsmn_init(&state);
    for (;;) {
        size_t limit = MIN_OF(state.toknext + TOKENS_AT_A_TIME, JSON_MAX_VALUES);
        if (!reserve_tokens(parser, limit))
            return "out of memory";
        token *tokens = parser->tokens;
        int status = jsmn_parse(&state, text.data, text.len, tokens, (unsigned)limit);
        *n_tokens = (int)state.toknext;
        if (state.toknext && tokens[0].end >= 0)
            return NULL;
        if (status != JSMN_ERROR_NOMEM)
            return status == JSMN_ERROR_PART && !memchr(text.data, '\0', text.len)
                       ? "unexpected end of data"
                       : "unexpected character";
        if (is_too_deep(tokens, state.toksuper))
            return TOO_DEEP;
        if (limit == JSON_MAX_VALUES)
            return "more than 4,000,000 values";
    }
}

/* ---- The second pass ------------------------------------------------------------------------- */

struct checker {
    struct str text;
    token *tokens;
    int n_tokens;
    int next;         /* the token to take */
    size_t at;        /* the byte to take */
    size_t backslash; /* the first one at or after the last string, or the text's length */
    bool is_too_deep;
};

/* The next byte that is not white space, or NUL at the end. */
static inline char peek(struct checker *checker)
{
    for (; checker->at < checker->text.len; checker->at++) {
        char c = checker->text.data[checker->at];
        if (c > ' ' || (c != ' ' && c != '\n' && c != '\t' && c != '\r'))
            return c;
    }
    return '\0';
}

static inline bool take(struct checker *checker, char c)
{
    bool is_next = peek(checker) == c;
    checker->at += is_next;
    return is_next;
}

static bool take_digits(struct str *text)
{
    size_t n_digits = str_span(*text, ascii_is_digit);
    *text = str_skip(*text, n_digits);
    return n_digits;
}

static bool take_one_of(struct str *text, char a, char b)
{
    bool is_next = text->len && (text->data[0] == a || text->data[0] == b);
    *text = str_skip(*text, is_next);
    return is_next;
}

static bool is_number(struct str text)
{
    take_one_of(&text, '-', '-');
    if (!take_one_of(&text, '0', '0') && !take_digits(&text))
        return false;
    if (take_one_of(&text, '.', '.') && !take_digits(&text))
        return false;
    if (!take_one_of(&text, 'e', 'E'))
        return !text.len;
    take_one_of(&text, '+', '-');
    return take_digits(&text) && !text.len;
}

static enum json_kind kind_of_word(struct str word)
{
    return is_number(word)                 ? JSON_NUMBER
           : str_equal(word, STR("null"))  ? JSON_NULL
           : str_equal(word, STR("false")) ? JSON_FALSE
           : str_equal(word, STR("true"))  ? JSON_TRUE
                                           : JSON_NONE;
}

/* The next token, if it starts at the next byte. Otherwise jsmn has passed over something. */
static inline token *take_token(struct checker *checker)
{
    if (checker->next == checker->n_tokens ||
        (size_t)checker->tokens[checker->next].start != checker->at)
        return NULL;
    token *taken = &checker->tokens[checker->next++];
    taken->parent = checker->next;
    return taken;
}

/* Takes the string whose opening quote has just been taken. */
static inline token *take_string(struct checker *checker)
{
    token *string = take_token(checker);
    if (!string)
        return NULL;
    if (checker->backslash < checker->at) {
        struct str rest = str_skip(checker->text, checker->at);
        checker->backslash = checker->at + str_split(&rest, '\\').len;
    }
    checker->at = (size_t)string->end + 1;
    set_type(string, JSON_STRING | (checker->backslash < checker->at ? ESCAPED : 0));
    return string;
}

static bool check_name(struct checker *checker, token *object)
{
    token *name = take(checker, '"') ? take_string(checker) : NULL;
    if (!name)
        return false;
    name->size = object->size;
    object->size = checker->next - 1;
    return take(checker, ':');
}

static bool check_word(struct checker *checker, token *word)
{
    struct str text = {checker->text.data + word->start, (size_t)(word->end - word->start)};
    set_type(word, kind_of_word(text));
    checker->at = (size_t)word->end;
    return word->type;
}

static bool check_container(struct checker *checker, token *container, int depth);

static inline bool check_value(struct checker *checker, int depth)
{
    if (take(checker, '"'))
        return take_string(checker);
    token *value = take_token(checker);
    return value && (value->type == JSMN_PRIMITIVE ? check_word(checker, value)
                                                   : check_container(checker, value, depth + 1));
}

static bool check_container(struct checker *checker, token *container, int depth)
{
    bool is_object = container->type == JSMN_OBJECT;
    char closer = is_object ? '}' : ']';
    set_type(container, is_object ? JSON_OBJECT : JSON_ARRAY);
    container->size = 0;
    checker->at++;
    if ((checker->is_too_deep = depth > JSON_MAX_DEPTH))
        return false;
    if (take(checker, closer))
        return true;
    do {
        if ((is_object && !check_name(checker, container)) || !check_value(checker, depth))
            return false;
        container->size += !is_object;
    } while (take(checker, ','));
    container->parent = checker->next;
    return take(checker, closer);
}

static const char *parse_first(struct json_parser *parser, struct str *text)
{
    struct checker checker = {.text = *text};
    if (text->len > JSON_MAX_BYTES)
        return "longer than 64 MiB";
    if (peek(&checker) != '{' && peek(&checker) != '[')
        return "not an object";
    const char *error = tokenize(parser, *text, &checker.n_tokens);
    if (error)
        return error;

    checker.tokens = parser->tokens;
    checker.text.len = (size_t)checker.tokens[0].end;
    if (!check_value(&checker, 0))
        return checker.is_too_deep ? TOO_DEEP : "unexpected character";
    *text = str_skip(*text, checker.at);
    return NULL;
}

struct json json_parse_first(struct json_parser *parser, struct str *text)
{
    if (text->len < USUAL_TOKENS &&
        (parser->max_tokens > USUAL_TOKENS || parser->decoded.capacity > USUAL_BYTES))
        json_parser_free(parser);
    parser->text = text->data;
    parser->failed = false;
    parser->error = parse_first(parser, text);
    return parser->error ? (struct json){} : value_at(parser, 0);
}

struct json json_parse(struct json_parser *parser, struct str text)
{
    struct json value = json_parse_first(parser, &text);
    struct checker rest = {.text = text};
    peek(&rest);
    if (!json_exists(value) || rest.at == text.len)
        return value;
    parser->error = "unexpected character";
    return (struct json){0};
}

/* ---- Strings --------------------------------------------------------------------------------- */

static uint32_t four_hex_digits(const char *digits)
{
    uint32_t value = 0;
    for (int i = 0; i < 4; i++)
        value = value << 4 | (uint32_t)ascii_hex_value(digits[i]);
    return value;
}

/* Takes the escape that follows a backslash. jsmn has checked its form. */
static uint32_t take_escape(struct str *text)
{
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    char c = text->data[0];
    if (c != 'u') {
        *text = str_skip(*text, 1);
        const char *letter = c == 'n' ? letters + 2 : strchr(letters, c);
        return (uint32_t)(letter ? controls[letter - letters] : c);
    }
    uint32_t high = four_hex_digits(text->data + 1);
    *text = str_skip(*text, strlen("u0000"));
    if (high < 0xd800 || high > 0xdfff)
        return high;
    uint32_t low = str_starts_with(*text, STR("\\u")) ? four_hex_digits(text->data + 2) : 0;
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return 0xfffd;
    *text = str_skip(*text, strlen("\\u0000"));
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/* The first value's end bounds every string in it, and no string grows by being decoded. So the
 * room is reserved once, and a string that was handed out never moves. */
static struct str decode(struct json_parser *parser, const token *string)
{
    struct buf *out = &parser->decoded;
    buf_clear(out);
    if (!buf_reserve(out, (size_t)((const token *)parser->tokens)->end + sizeof(uint32_t))) {
        parser->failed = true;
        return STR("");
    }
    out->len = (size_t)string->start;
    for (struct str rest = text_of(parser, string); rest.len;) {
        buf_put(out, str_split(&rest, '\\'));
        if (rest.len)
            utf8_put(out, take_escape(&rest));
    }
    assert(out->len <= (size_t)string->end);
    return str_skip(buf_str(out), (size_t)string->start);
}

struct str json_str(struct json value)
{
    if (json_kind(value) != JSON_STRING)
        return STR("");
    const token *string = token_of(value);
    return string->type & ESCAPED ? decode(value.parser, string) : text_of(value.parser, string);
}

size_t json_str_len(struct json value)
{
    if (json_kind(value) != JSON_STRING)
        return 0;
    size_t len = 0;
    for (struct str rest = text_of(value.parser, token_of(value)); rest.len;) {
        len += str_split(&rest, '\\').len;
        if (rest.len) {
            uint32_t c = take_escape(&rest);
            len += 1U + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
        }
    }
    return len;
}

struct str json_any_str(struct json object, const char *const *names)
{
    struct str value = STR("");
    for (; *names && !value.len; names++)
        value = json_get_str(object, *names);
    return value;
}

/* ---- Other values ---------------------------------------------------------------------------- */

struct str json_raw(struct json value)
{
    return value.parser ? text_of(value.parser, token_of(value)) : STR("");
}

/* A number's token is followed by punctuation, at which strtod stops. */
double json_double(struct json value)
{
    return json_kind(value) == JSON_NUMBER ? strtod(json_raw(value).data, NULL) : 0;
}

bool json_to_int(struct json value, int64_t *integer)
{
    enum json_kind kind = json_kind(value);
    struct str digits = kind == JSON_NUMBER || kind == JSON_STRING ? json_raw(value) : STR("");
    int sign = take_one_of(&digits, '-', '-') ? -1 : 1;
    bool is_whole = digits.len;
    *integer = 0;
    for (size_t i = 0; is_whole && i < digits.len; i++)
        is_whole = ascii_is_digit(digits.data[i]) &&
                   !__builtin_mul_overflow(*integer, 10, integer) &&
                   !__builtin_add_overflow(*integer, sign * (digits.data[i] - '0'), integer);
    if (is_whole)
        return true;

    double number = json_double(value);
    is_whole = kind == JSON_NUMBER && number > -0x1p53 && number < 0x1p53 &&
               number == (double)(int64_t)number;
    *integer = is_whole ? (int64_t)number : 0;
    return is_whole;
}

bool json_is_true(struct json value)
{
    enum json_kind kind = json_kind(value);
    return kind == JSON_STRING ? str_equal_fold(json_str(value), STR("true"))
                               : kind == JSON_TRUE || json_double(value) != 0;
}

/* Most names differ from the one that is sought in their length or their first letter. */
static bool is_name(struct json_parser *parser, const token *key, struct str name)
{
    if (key->type & ESCAPED)
        return str_equal(decode(parser, key), name);
    struct str text = text_of(parser, key);
    return text.len == name.len && (!name.len || text.data[0] == name.data[0]) &&
           str_equal(text, name);
}

struct json json_member(struct json object, struct str name)
{
    if (!json_is_object(object))
        return (struct json){0};
    const token *tokens = object.parser->tokens;
    for (int i = tokens[object.index].size; i; i = tokens[i].size) {
        if (is_name(object.parser, &tokens[i], name))
            return value_at(object.parser, i + 1);
    }
    return (struct json){0};
}

size_t json_length(struct json array)
{
    return json_kind(array) == JSON_ARRAY ? (size_t)token_of(array)->size : 0;
}

static struct json child_at(struct json container, int index)
{
    if (index == token_of(container)->parent)
        return (struct json){0};
    return value_at(container.parser, index + json_is_object(container));
}

struct json json_first(struct json container)
{
    return container.parser ? child_at(container, container.index + 1) : container;
}

struct json json_next(struct json container, struct json child)
{
    return child_at(container, token_of(child)->parent);
}

struct str json_name(struct json child)
{
    return json_str(value_at(child.parser, child.index - 1));
}

bool json_may_have_held(struct str text, const char *strings)
{
    constexpr size_t telling_length = 48;
    if (text.len < telling_length || text.data[0] != '{' || memchr(text.data, '\0', text.len))
        return true;
    while (text.len) {
        if (str_is_one_of(str_split(&text, '"'), strings))
            return true;
    }
    return false;
}
