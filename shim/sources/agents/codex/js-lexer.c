#include "js-lexer.h"

enum {
    MAX_TEMPLATE_DEPTH = 16
};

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
        else if (n_braces && depth < MAX_TEMPLATE_DEPTH && js_is_string(str_skip(text, i)))
            i += string_length(str_skip(text, i), depth + 1) - 1;
        else if (n_braces)
            n_braces = n_braces + (c == '{') - (c == '}');
        else if (c == quote || (c == '\n' && quote != '`'))
            return i + 1;
        else if (c == '{' && quote == '`' && text.data[i - 1] == '$' && text.data[i - 2] != '\\')
            n_braces = 1;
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

struct str js_next_token(struct js_lexer *lexer)
{
    struct str text = skip_blanks(lexer->rest);
    size_t len = 1;
    if (js_is_word(text))
        len = str_span(text, js_is_in_word);
    else if (js_is_string(text))
        len = string_length(text, 0);
    else if (!lexer->follows_value && str_starts_with(text, STR("/")))
        len = regex_length(text);
    else if (str_starts_with(text, STR("=>")) || str_starts_with(text, STR("&&")) ||
             str_starts_with(text, STR("||")))
        len = 2;
    struct str token = str_head(text, len);
    lexer->rest = str_skip(text, len);
    lexer->follows_value = (js_is_word(token) && !str_equal(token, STR("return"))) ||
                           js_is_string(token) || js_is_sign(token, ")]");
    return token;
}

bool js_accept(struct js_lexer *lexer, struct str wanted)
{
    struct js_lexer ahead = *lexer;
    if (!str_starts_with(skip_blanks(ahead.rest), wanted) ||
        !str_equal(js_next_token(&ahead), wanted))
        return false;
    *lexer = ahead;
    return true;
}
