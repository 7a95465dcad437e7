#include "js-values.h"

#include "base/utf8.h"

enum {
    MAX_DEPTH = 16
};

struct conversion {
    struct js_scope *scope;
    struct buf *out;
    size_t round;
    unsigned depth;
    struct js_value value;
};

void js_bind(struct js_scope *scope, struct js_binding binding)
{
    scope->bindings[scope->n_bindings++ % JS_MAX_BINDINGS] = binding;
}

/* ---- Finding values -------------------------------------------------------------------------- */

/* Once the budget is spent, the script seems to end. */
static struct str take_token(struct conversion *conversion, struct js_lexer *lexer)
{
    size_t *budget = &conversion->scope->budget;
    if (!*budget) {
        lexer->rest = STR("");
        conversion->value = (struct js_value){0};
    }
    size_t len = lexer->rest.len;
    struct str token = js_next_token(lexer);
    *budget -= MIN_OF(*budget, len - lexer->rest.len + 1);
    return token;
}

/* As js_accept, within the budget. */
static bool take(struct conversion *conversion, struct js_lexer *lexer, struct str wanted)
{
    struct js_lexer ahead = *lexer;
    if (!str_equal(take_token(conversion, &ahead), wanted))
        return false;
    *lexer = ahead;
    return true;
}

/* Passes over the rest of an expression. Returns whether there was any. */
static bool skip_expression(struct conversion *conversion, struct js_lexer *lexer)
{
    size_t depth = 0;
    for (bool is_first = true;; is_first = false) {
        struct js_lexer ahead = *lexer;
        struct str token = take_token(conversion, &ahead);
        /* A word cannot go on from a value, so it starts the next statement. */
        if (!token.len || (!depth && js_is_sign(token, ",;)]}")) ||
            (is_first && lexer->follows_value && js_is_word(token)))
            return !is_first;
        depth = depth + js_is_sign(token, "([{") - js_is_sign(token, ")]}");
        *lexer = ahead;
    }
}

/* These four give the place of a value, which is empty if it is unknown. */

static struct js_lexer find_named(struct conversion *conversion, struct js_lexer *lexer,
                                  struct str name);

/* Just within the bracket that opens a list or an object, which may be given by name. */
static struct js_lexer enter(struct conversion *conversion, struct js_lexer place,
                             struct str bracket)
{
    struct str token = take_token(conversion, &place);
    if (js_is_word(token) && conversion->depth < MAX_DEPTH) {
        conversion->depth++;
        struct js_lexer named = find_named(conversion, &place, token);
        place = skip_expression(conversion, &place) ? (struct js_lexer){0}
                                                    : enter(conversion, named, bracket);
        conversion->depth--;
        return place;
    }
    if (!str_equal(token, bracket))
        return (struct js_lexer){0};

    /* With more after it, it is only a part of the value. */
    struct js_lexer end = place;
    do
        skip_expression(conversion, &end);
    while (js_is_sign(take_token(conversion, &end), ","));
    end.follows_value = true;
    return skip_expression(conversion, &end) ? (struct js_lexer){0} : place;
}

static struct js_lexer find_element(struct conversion *conversion, struct js_lexer list,
                                    size_t index)
{
    list = enter(conversion, list, STR("["));
    for (; index; index--) {
        skip_expression(conversion, &list);
        if (!take(conversion, &list, STR(",")))
            return (struct js_lexer){0};
    }
    return take(conversion, &list, STR("]")) ? (struct js_lexer){0} : list;
}

static struct js_lexer find_member(struct conversion *conversion, struct js_lexer object,
                                   struct str name)
{
    object = enter(conversion, object, STR("{"));
    do {
        struct js_lexer ahead = object;
        if (str_equal(js_unquoted(take_token(conversion, &ahead)), name))
            return take(conversion, &ahead, STR(":")) ? ahead : object;
        skip_expression(conversion, &object);
    } while (take(conversion, &object, STR(",")));
    return (struct js_lexer){0};
}

static struct js_lexer find_binding(struct conversion *conversion, struct str name)
{
    const struct js_scope *scope = conversion->scope;
    for (size_t age = 1; age <= MIN_OF(scope->n_bindings, JS_MAX_BINDINGS); age++) {
        const struct js_binding *bound =
            &scope->bindings[(scope->n_bindings - age) % JS_MAX_BINDINGS];
        if (!str_equal(bound->name, name))
            continue;
        if (!bound->is_element)
            return bound->value;
        conversion->value.has_more |=
            find_element(conversion, bound->value, conversion->round + 1).rest.len != 0;
        struct js_lexer element = find_element(conversion, bound->value, conversion->round);
        return bound->is_member ? find_member(conversion, element, name)
               : bound->index_plus_one
                   ? find_element(conversion, element, bound->index_plus_one - 1)
                   : element;
    }
    return (struct js_lexer){0};
}

/* It takes any `.member` or `[0]` that follows the name. */
static struct js_lexer find_named(struct conversion *conversion, struct js_lexer *lexer,
                                  struct str name)
{
    struct js_lexer place = find_binding(conversion, name);
    for (struct js_lexer ahead = *lexer;; *lexer = ahead) {
        struct str sign = take_token(conversion, &ahead);
        struct str key = js_is_sign(sign, ".[") ? take_token(conversion, &ahead) : STR("");
        if (js_is_sign(sign, "."))
            place = find_member(conversion, place, key);
        else if (js_is_sign(key, "0123456789") && take(conversion, &ahead, STR("]")))
            place = find_element(conversion, place, (size_t)(key.data[0] - '0'));
        else
            return place;
    }
}

/* ---- Strings --------------------------------------------------------------------------------- */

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
    if (js_is_sign(letter, "x") && n_digits >= 2) {
        buf_printf(out, "\\u00%.2s", text.data + 1);
        return 3;
    }
    if (js_is_sign(letter, "bfnrt\"\\") || (js_is_sign(letter, "u") && n_digits == 4)) {
        buf_put_char(out, '\\');
        buf_put(out, letter);
    } else if (letter.len && !js_is_sign(letter, "\n")) {
        put_char(out, letter.data[0]);
    }
    return letter.len;
}

static void put_value(struct conversion *conversion, struct js_lexer *lexer);
static void put_operand(struct conversion *conversion, struct js_lexer *lexer);

/* Makes the value that was put at `start` a part of the string before it. One that is neither a
 * string nor a number is taken back. */
static bool splice(struct buf *out, size_t start)
{
    struct str value = str_skip(buf_str(out), start);
    bool is_string = js_is_string(value);
    bool is_number = value.len && ascii_is_digit(value.data[0]);
    if (is_string)
        memmove(out->data + start, value.data + 1, value.len - 2);
    out->len = start + (is_string || is_number ? value.len - (is_string ? 2 : 0) : 0);
    return is_string || is_number;
}

/* `text` follows "${". Returns how much of it has been put, which is nothing if it is computed. */
static size_t put_substitution(struct conversion *conversion, struct str text)
{
    size_t start = conversion->out->len;
    struct js_lexer lexer = {.rest = text};
    put_value(conversion, &lexer);
    if (splice(conversion->out, start) && take(conversion, &lexer, STR("}")))
        return text.len - lexer.rest.len;
    conversion->out->len = start;
    conversion->value.is_literal = false;
    return 0;
}

static void put_string(struct conversion *conversion, struct str token, bool is_raw)
{
    struct str body = js_unquoted(token);
    buf_put_char(conversion->out, '"');
    for (size_t i = 0; i < body.len; i++) {
        char c = body.data[i];
        size_t n_taken = 0;
        if (c == '$' && token.data[0] == '`' && str_starts_with(str_skip(body, i), STR("${")))
            n_taken = put_substitution(conversion, str_skip(body, i + 2));
        if (n_taken)
            i += n_taken + 1;
        else if (c == '\\' && !is_raw)
            i += put_escape(conversion->out, str_skip(body, i + 1));
        else
            put_char(conversion->out, c);
    }
    buf_put_char(conversion->out, '"');
}

/* Adds what follows a "+" to the string that has just been put. */
static void put_addend(struct conversion *conversion, struct js_lexer *lexer)
{
    size_t start = --conversion->out->len;
    put_operand(conversion, lexer);
    if (!splice(conversion->out, start)) {
        buf_put(conversion->out, STR(UTF8_ELLIPSIS));
        conversion->value.is_literal = false;
        skip_expression(conversion, lexer);
    }
    buf_put_char(conversion->out, '"');
}

/* ---- Other values ---------------------------------------------------------------------------- */

static void put_unknown(struct conversion *conversion)
{
    buf_put(conversion->out, STR("null"));
    conversion->value.is_literal = false;
}

static void put_member(struct conversion *conversion, struct js_lexer *lexer)
{
    struct js_lexer ahead = *lexer;
    struct str name = take_token(conversion, &ahead);
    put_string(conversion, name, false);
    buf_put_char(conversion->out, ':');
    /* Without a colon, the name is the value too. */
    if (take(conversion, &ahead, STR(":")))
        *lexer = ahead;
    put_value(conversion, lexer);
}

static void put_container(struct conversion *conversion, struct js_lexer *lexer, bool is_object)
{
    struct str end = is_object ? STR("}") : STR("]");
    buf_put_char(conversion->out, is_object ? '{' : '[');
    for (bool is_first = true; !take(conversion, lexer, end); is_first = false) {
        if (!is_first)
            buf_put_char(conversion->out, ',');
        (is_object ? put_member : put_value)(conversion, lexer);
        if (!take(conversion, lexer, STR(","))) {
            conversion->value.is_literal &= take(conversion, lexer, end);
            break;
        }
    }
    buf_put(conversion->out, end);
    lexer->follows_value = true;
}

/* Only a plain integer keeps its value, which matters only for the number of a process. */
static void put_number(struct buf *out, struct str token)
{
    bool is_plain = str_span(token, ascii_is_digit) == token.len && token.data[0] != '0';
    buf_put(out, is_plain ? token : STR("0"));
}

static void put_operand(struct conversion *conversion, struct js_lexer *lexer)
{
    struct js_lexer ahead = *lexer;
    struct str token = take_token(conversion, &ahead);
    bool is_raw = str_equal(token, STR("String")) && take(conversion, &ahead, STR(".")) &&
                  take(conversion, &ahead, STR("raw"));
    if (is_raw)
        token = take_token(conversion, &ahead);
    if (conversion->depth >= MAX_DEPTH || str_equal(token, STR("await")) ||
        !(js_is_string(token) || js_is_word(token) || js_is_sign(token, "{["))) {
        put_unknown(conversion);
        return;
    }
    *lexer = ahead;
    conversion->depth++;
    if (js_is_string(token)) {
        put_string(conversion, token, is_raw);
    } else if (!js_is_word(token)) {
        put_container(conversion, lexer, js_is_sign(token, "{"));
    } else if (ascii_is_digit(token.data[0])) {
        put_number(conversion->out, token);
    } else if (str_is_one_of(token, "true false null")) {
        buf_put(conversion->out, token);
    } else {
        struct js_lexer named = find_named(conversion, lexer, token);
        put_value(conversion, &named);
    }
    conversion->depth--;
}

static void put_value(struct conversion *conversion, struct js_lexer *lexer)
{
    struct buf *out = conversion->out;
    size_t start = out->len;
    put_operand(conversion, lexer);
    while (js_is_string(str_skip(buf_str(out), start)) && take(conversion, lexer, STR("+")))
        put_addend(conversion, lexer);
    /* With more to it, the operand was a part of something else, such as a list that is joined. */
    if (skip_expression(conversion, lexer)) {
        out->len = start;
        put_unknown(conversion);
    }
}

struct js_value js_put_value(struct buf *out, struct js_scope *scope, struct js_lexer place,
                             size_t round)
{
    struct conversion conversion = {
        .scope = scope, .out = out, .round = round, .value.is_literal = true};
    put_value(&conversion, &place);
    return conversion.value;
}
