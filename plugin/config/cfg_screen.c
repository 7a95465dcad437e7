#include "plugin/config/cfg_screen.h"

#include "base/utf8.h"

enum {
    MAX_GROUP_SIZE = 1000
};

struct screen {
    struct str rest;
    unsigned line;
    struct buf *out;
    char previous; /* the first byte of the last token */

    struct level {
        bool is_list;
        unsigned n_settings;
    } levels[TOML_MAX_DEPTH];
    size_t depth;
};

static bool is_one_of(char c, const char *choices)
{
    return c && strchr(choices, c);
}

static void pass(struct screen *screen, size_t len)
{
    struct str text = str_head(screen->rest, len);
    for (size_t i = 0; i < text.len; i++)
        screen->line += text.data[i] == '\n';
    buf_put(screen->out, text);
    screen->rest = str_skip(screen->rest, len);
}

static bool is_in_line(char c)
{
    return c != '\n' && c != '\r';
}

/* Each function below reads one token, and returns what is wrong with it or NULL. */

static const char *drop_block_comment(struct screen *screen)
{
    struct str body = str_skip(screen->rest, 2);
    const char *end = memmem(body.data, body.len, "*/", 2);
    if (!end)
        return "the comment has no closing */";
    struct str comment = str_head(body, (size_t)(end - body.data));
    for (size_t i = 0; i < comment.len; i++) {
        screen->line += comment.data[i] == '\n';
        if (comment.data[i] == '\n')
            buf_put_char(screen->out, '\n');
    }
    buf_put_char(screen->out, ' ');
    screen->rest = str_skip(body, (size_t)(end - body.data) + 2);
    return NULL;
}

static bool is_hex_digit(char c)
{
    return ascii_hex_value(c) >= 0;
}

static bool is_escape(struct str text)
{
    if (text.len && ascii_lower(text.data[0]) == 'x') {
        struct str digits = str_head(str_skip(text, 1), 2);
        return str_span(digits, is_hex_digit) == 2 && !str_equal(digits, STR("00"));
    }
    return text.len && is_one_of(text.data[0], "\\\"fnrt");
}

static const char *pass_string(struct screen *screen)
{
    if (!is_one_of(screen->previous, screen->levels[screen->depth].is_list ? "\"([," : "\"=:"))
        return "expected a name and = before the string";
    struct str text = screen->rest;
    for (size_t i = 1; i < text.len; i++) {
        if (text.data[i] == '"') {
            pass(screen, i + 1);
            return NULL;
        }
        if (!text.data[i])
            return "the string holds NUL";
        if (text.data[i] != '\\')
            continue;
        if (!is_escape(str_skip(text, ++i)))
            return "unknown escape; there are \\\\ \\\" \\f \\n \\r \\t and \\x01 to \\xff";
    }
    return "the string has no closing quote";
}

static bool is_word_byte(char c)
{
    return ascii_is_alnum(c) || is_one_of(c, "-+._*");
}

/* A name, a boolean or a number. */
static const char *pass_word(struct screen *screen)
{
    struct str word = str_head(screen->rest, str_span(screen->rest, is_word_byte));
    pass(screen, word.len);
    if (!ascii_is_digit(word.data[0]) && !is_one_of(word.data[0], "+-"))
        return NULL;

    bool is_hex = str_equal_fold(str_head(word, 2), STR("0x"));
    struct str digits = str_skip(word, is_hex ? 2 : 1);
    struct str suffix = str_skip(digits, str_span(digits, is_hex ? is_hex_digit : ascii_is_digit));
    if (!suffix.len)
        buf_put_char(screen->out, 'L');
    else if (!is_one_of(suffix.data[0], "L.eE"))
        return "not a number; put text, such as a duration, in double quotes";
    return NULL;
}

static const char *pass_punctuation(struct screen *screen, char c)
{
    if (is_one_of(c, "{([")) {
        if (++screen->depth == TOML_MAX_DEPTH)
            return "nested more than 128 deep";
        screen->levels[screen->depth] = (struct level){.is_list = c != '{'};
    } else if (is_one_of(c, "})]")) {
        screen->depth -= screen->depth > 0;
    } else if (is_one_of(c, "=:")) {
        if (++screen->levels[screen->depth].n_settings > MAX_GROUP_SIZE)
            return "more than 1000 settings in one group; write harnesses as a list";
    } else if (c == '@') {
        return "@include is not supported; name a directory of drop-ins in server.harness_d";
    } else if (!is_one_of(c, ",;")) {
        return "unexpected character; a .cfg file has libconfig's syntax, in UTF-8";
    }
    pass(screen, 1);
    return NULL;
}

static const char *screen_next(struct screen *screen)
{
    char c = screen->rest.data[0];
    /* libconfig's comments run on past one, and would take the settings after it. */
    if (c == '\r' && !str_starts_with(screen->rest, STR("\r\n")))
        return "a carriage return alone; lines end in LF or CR LF";
    if (ascii_is_space(c)) {
        pass(screen, 1);
        return NULL;
    }
    if (c == '#' || str_starts_with(screen->rest, STR("//"))) {
        screen->rest = str_skip(screen->rest, str_span(screen->rest, is_in_line));
        return NULL;
    }
    if (str_starts_with(screen->rest, STR("/*")))
        return drop_block_comment(screen);

    const char *problem = c == '"'          ? pass_string(screen)
                          : is_word_byte(c) ? pass_word(screen)
                                            : pass_punctuation(screen, c);
    screen->previous = c;
    return problem;
}

bool cfg_screen(struct str text, struct buf *out, struct toml_error *error)
{
    struct screen screen = {.rest = utf8_skip_bom(text), .line = 1, .out = out};
    const char *problem = NULL;
    while (screen.rest.len && !problem)
        problem = screen_next(&screen);
    *error = (struct toml_error){.problem = problem, .line = screen.line};
    return !problem;
}
