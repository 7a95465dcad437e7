#include "javascript.h"

#include "base/utf8.h"

#define BRANCHING_WORDS "if for while catch switch function"

enum {
    MAX_DEPTH = 16
};

/* ---- Tokens ---------------------------------------------------------------------------------- */

static bool is_in_word(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static bool is_string(struct str token)
{
    return token.len >= 2 &&
           (token.data[0] == '"' || token.data[0] == '\'' || token.data[0] == '`');
}

static bool is_word(struct str token)
{
    return token.len && is_in_word(token.data[0]);
}

static bool is_char(struct str token, char c)
{
    return token.len == 1 && token.data[0] == c;
}

static bool is_any_char(struct str token, const char *chars)
{
    return token.len == 1 && token.data[0] && strchr(chars, token.data[0]);
}

static struct str skip_blanks(struct str text)
{
    for (;;) {
        text = str_skip(text, str_span(text, ascii_is_space));
        if (str_starts_with(text, STR("//")))
            str_split(&text, '\n');
        else if (str_starts_with(text, STR("/*")))
            text = str_after(str_skip(text, 2), STR("*/"));
        else
            return text;
    }
}

/* The length of the string or template that the text starts with. */
static size_t string_length(struct str text, unsigned depth)
{
    char quote = text.data[0];
    size_t n_braces = 0;
    for (size_t i = 1; i < text.len; i++) {
        char c = text.data[i];
        if (c == '\\')
            i++;
        else if (n_braces && depth < MAX_DEPTH && is_string(str_skip(text, i)))
            i += string_length(str_skip(text, i), depth + 1) - 1;
        else if (n_braces)
            n_braces = n_braces + (c == '{') - (c == '}');
        else if (c == quote || (c == '\n' && quote != '`'))
            return i + 1;
        else if (c == '$' && quote == '`' && str_starts_with(str_skip(text, i), STR("${")))
            n_braces = 1, i++;
    }
    return text.len;
}

static size_t regex_length(struct str text)
{
    bool is_in_class = false;
    for (size_t i = 1; i < text.len; i++) {
        char c = text.data[i];
        if (c == '\\')
            i++;
        else if (c == '\n' || (c == '/' && !is_in_class))
            return i + 1;
        else if (c == '[' || c == ']')
            is_in_class = c == '[';
    }
    return text.len;
}

/* A word or number, a string, a regular expression or a sign. Empty at the end. */
static struct str next_token(struct js_lexer *lexer)
{
    struct str text = skip_blanks(lexer->rest);
    size_t len = 1;
    if (is_word(text))
        len = str_span(text, is_in_word);
    else if (is_string(text))
        len = string_length(text, 0);
    else if (!lexer->follows_value && str_starts_with(text, STR("/")))
        len = regex_length(text);
    else if (str_starts_with(text, STR("=>")) || str_starts_with(text, STR("&&")) ||
             str_starts_with(text, STR("||")))
        len = 2;
    struct str token = str_head(text, len);
    lexer->rest = str_skip(text, len);
    lexer->follows_value = (is_word(token) && !str_equal(token, STR("return"))) ||
                           is_string(token) || is_any_char(token, ")]");
    return token;
}

/* Passes over the next token if it is this one, which is a sign or a word. */
static bool accept(struct js_lexer *lexer, struct str wanted)
{
    struct js_lexer ahead = *lexer;
    if (!str_starts_with(skip_blanks(ahead.rest), wanted) || !str_equal(next_token(&ahead), wanted))
        return false;
    *lexer = ahead;
    return true;
}

/* ---- Values, as JSON ------------------------------------------------------------------------- */

struct conversion {
    struct js_scanner *scanner;
    struct buf *out;
    unsigned depth;
    bool is_literal;
};

/* Once the budget is spent, the script seems to end. */
static struct str take_token(struct conversion *conversion, struct js_lexer *lexer)
{
    size_t *budget = &conversion->scanner->budget;
    if (!*budget)
        lexer->rest = STR("");
    size_t len = lexer->rest.len;
    struct str token = next_token(lexer);
    *budget -= MIN_OF(*budget, len - lexer->rest.len);
    return token;
}

static void put_char(struct buf *out, char c)
{
    if (ascii_is_control(c) || c == '"' || c == '\\')
        buf_printf(out, "\\u%04x", (unsigned)c);
    else
        buf_put_char(out, c);
}

static bool is_hex(char c)
{
    return ascii_hex_value(c) >= 0;
}

/* `text` follows a backslash. Returns how much of it the escape takes. */
static size_t put_escape(struct buf *out, struct str text)
{
    struct str letter = str_head(text, 1);
    size_t n_digits = str_span(str_head(str_skip(text, 1), 4), is_hex);
    if (is_char(letter, 'x') && n_digits >= 2) {
        buf_printf(out, "\\u00%.2s", text.data + 1);
        return 3;
    }
    if (is_any_char(letter, "bfnrt\"\\") || (is_char(letter, 'u') && n_digits == 4)) {
        buf_put_char(out, '\\');
        buf_put(out, letter);
    } else if (letter.len && !is_char(letter, '\n')) {
        put_char(out, letter.data[0]);
    }
    return letter.len;
}

/* A template's substitutions stay as they are written. */
static void put_string_body(struct conversion *conversion, struct str token, bool is_raw)
{
    struct str body = {token.data + 1, token.len - 2};
    for (size_t i = 0; i < body.len; i++) {
        char c = body.data[i];
        if (c == '$' && token.data[0] == '`' && str_starts_with(str_skip(body, i), STR("${")))
            conversion->is_literal = false;
        if (c == '\\' && !is_raw)
            i += put_escape(conversion->out, str_skip(body, i + 1));
        else
            put_char(conversion->out, c);
    }
}

/* Strings that are added up make one. An ellipsis stands for the part that is computed. */
static void put_string(struct conversion *conversion, struct js_lexer *lexer, struct str token,
                       bool is_raw)
{
    buf_put_char(conversion->out, '"');
    put_string_body(conversion, token, is_raw);
    for (struct js_lexer ahead = *lexer; accept(&ahead, STR("+")); *lexer = ahead) {
        if (!is_string(token = take_token(conversion, &ahead))) {
            buf_put(conversion->out, STR(UTF8_ELLIPSIS));
            break;
        }
        put_string_body(conversion, token, false);
    }
    buf_put_char(conversion->out, '"');
}

static void put_unknown(struct conversion *conversion)
{
    buf_put(conversion->out, STR("null"));
    conversion->is_literal = false;
}

/* Passes over the rest of an expression. Returns whether there was any. */
static bool skip_expression(struct conversion *conversion, struct js_lexer *lexer)
{
    size_t depth = 0;
    for (bool is_first = true;; is_first = false) {
        struct js_lexer ahead = *lexer;
        struct str token = take_token(conversion, &ahead);
        /* A word cannot go on from a value, so it starts the next statement. */
        if (!token.len || (!depth && is_any_char(token, ",;)]}")) ||
            (is_first && lexer->follows_value && is_word(token)))
            return !is_first;
        depth = depth + is_any_char(token, "([{") - is_any_char(token, ")]}");
        *lexer = ahead;
    }
}

static void put_value(struct conversion *conversion, struct js_lexer *lexer);

static void put_constant(struct conversion *conversion, struct str name)
{
    const struct js_scanner *scanner = conversion->scanner;
    for (size_t age = 1; age <= MIN_OF(scanner->n_constants, JS_MAX_CONSTANTS); age++) {
        auto constant = scanner->constants[(scanner->n_constants - age) % JS_MAX_CONSTANTS];
        if (str_equal(constant.name, name)) {
            put_value(conversion, &constant.value);
            return;
        }
    }
    put_unknown(conversion);
}

static void put_member(struct conversion *conversion, struct js_lexer *lexer)
{
    struct js_lexer ahead = *lexer;
    struct str name = take_token(conversion, &ahead);
    buf_put_char(conversion->out, '"');
    if (is_string(name))
        put_string_body(conversion, name, false);
    else if (is_word(name))
        buf_put(conversion->out, name);
    buf_put(conversion->out, STR("\":"));
    /* Without a colon, the name is the value too. */
    if (accept(&ahead, STR(":")))
        *lexer = ahead;
    put_value(conversion, lexer);
}

static void put_container(struct conversion *conversion, struct js_lexer *lexer, bool is_object)
{
    struct str end = is_object ? STR("}") : STR("]");
    buf_put_char(conversion->out, is_object ? '{' : '[');
    for (bool is_first = true; !accept(lexer, end); is_first = false) {
        if (!is_first)
            buf_put_char(conversion->out, ',');
        (is_object ? put_member : put_value)(conversion, lexer);
        if (!accept(lexer, STR(","))) {
            conversion->is_literal &= accept(lexer, end);
            break;
        }
    }
    buf_put(conversion->out, end);
    lexer->follows_value = true;
}

static bool is_integer(struct str token)
{
    return token.len && str_span(token, ascii_is_digit) == token.len &&
           (token.len == 1 || token.data[0] != '0');
}

static void put_operand(struct conversion *conversion, struct js_lexer *lexer)
{
    struct js_lexer ahead = *lexer;
    bool is_raw =
        accept(&ahead, STR("String")) && accept(&ahead, STR(".")) && accept(&ahead, STR("raw"));
    ahead = is_raw ? ahead : *lexer;
    struct str token = take_token(conversion, &ahead);
    if (conversion->depth > MAX_DEPTH || str_equal(token, STR("await")) ||
        !(is_string(token) || is_word(token) || is_any_char(token, "{["))) {
        put_unknown(conversion);
        return;
    }
    *lexer = ahead;
    if (is_string(token))
        put_string(conversion, lexer, token, is_raw);
    else if (!is_word(token))
        put_container(conversion, lexer, is_char(token, '{'));
    else if (is_integer(token) || str_is_one_of(token, "true false null"))
        buf_put(conversion->out, token);
    else if (ascii_is_digit(token.data[0]))
        buf_put_char(conversion->out, '0');
    else
        put_constant(conversion, token);
}

static void put_value(struct conversion *conversion, struct js_lexer *lexer)
{
    struct buf *out = conversion->out;
    size_t start = out->len;
    conversion->depth++;
    put_operand(conversion, lexer);
    conversion->depth--;
    bool is_open_ended = str_ends_with(str_skip(buf_str(out), start), STR(UTF8_ELLIPSIS "\""));
    if (!skip_expression(conversion, lexer))
        return;
    conversion->is_literal = false;
    /* The operand was only a part of something else, such as a list that is joined. */
    if (!is_open_ended) {
        out->len = start;
        put_unknown(conversion);
    }
}

/* ---- Calls ----------------------------------------------------------------------------------- */

void js_scanner_init(struct js_scanner *scanner, struct str source)
{
    *scanner = (struct js_scanner){.lexer.rest = source, .budget = 8 * source.len + 4096};
}

static void note_constant(struct js_scanner *scanner)
{
    struct js_lexer ahead = scanner->lexer;
    struct str name = next_token(&ahead);
    if (!is_word(name))
        return;
    /* That of a loop has no value here, and still hides an earlier one. */
    auto constant = &scanner->constants[scanner->n_constants++ % JS_MAX_CONSTANTS];
    constant->name = name;
    constant->value = accept(&ahead, STR("=")) ? ahead : (struct js_lexer){0};
}

/* What follows `tools`: a name after a dot or in brackets, and a parenthesis. */
static struct str take_tool_name(struct js_lexer *lexer)
{
    struct str name = STR("");
    if (accept(lexer, STR("."))) {
        name = next_token(lexer);
    } else if (accept(lexer, STR("["))) {
        struct str token = next_token(lexer);
        if (is_string(token) && accept(lexer, STR("]")))
            name = (struct str){token.data + 1, token.len - 2};
    }
    return str_span(name, is_in_word) == name.len && accept(lexer, STR("(")) ? name : STR("");
}

bool js_next_call(struct js_scanner *scanner, struct js_call *call, struct buf *argument)
{
    struct js_lexer *lexer = &scanner->lexer;
    for (struct str token, last = STR(""); (token = next_token(lexer)).len; last = token) {
        if (is_string(token) || is_char(last, '.'))
            continue;
        scanner->has_branched |= str_is_one_of(token, BRANCHING_WORDS " => && || ?");
        scanner->is_parallel |= str_equal(token, STR("Promise"));
        if (str_equal(token, STR("const")))
            note_constant(scanner);
        struct js_lexer ahead = *lexer;
        struct str name = str_equal(token, STR("tools")) ? take_tool_name(&ahead) : STR("");
        if (!name.len)
            continue;

        struct conversion conversion = {.scanner = scanner, .out = argument, .is_literal = true};
        buf_set(argument, STR("["));
        if (!accept(&ahead, STR(")")))
            put_value(&conversion, &ahead);
        buf_put_char(argument, ']');
        *call = (struct js_call){name, conversion.is_literal, scanner->has_branched};
        return true;
    }
    return false;
}
