#include "shell.h"

#include "base/path.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static bool ends_command(char c)
{
    return c == '\n' || c == ';' || c == '|' || c == '&' || c == '(' || c == ')';
}

static bool is_redirection(char c)
{
    return c == '<' || c == '>';
}

static bool is_in_variable_name(char c)
{
    return ascii_is_alnum(c) || c == '_';
}

static bool take(struct str *rest, struct str prefix)
{
    bool is_next = str_starts_with(*rest, prefix);
    if (is_next)
        *rest = str_skip(*rest, prefix.len);
    return is_next;
}

static void skip_blanks(struct str *rest)
{
    do
        *rest = str_skip(*rest, str_span(*rest, is_blank));
    while (take(rest, STR("\\\n")) || take(rest, STR("`\n")));
}

/* All that ends or quotes a word, so that any other byte costs one test. */
static const bool is_special[256] = {
    [' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true, [';'] = true,
    ['|'] = true, ['&'] = true,  ['('] = true,  [')'] = true,  ['<'] = true,
    ['>'] = true, ['"'] = true,  ['\''] = true, ['\\'] = true,
};

static struct str take_word(struct str *rest)
{
    skip_blanks(rest);
    size_t n = 0;
    for (char quote = 0; n < rest->len; n++) {
        char c = rest->data[n];
        if (!is_special[(unsigned char)c])
            continue;
        if (!quote && (is_blank(c) || ends_command(c) || is_redirection(c)))
            break;
        if (c == '\\' && quote != '\'')
            n++;
        else if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
    }
    struct str word = str_head(*rest, n);
    *rest = str_skip(*rest, n);
    return word;
}

static void skip_heredoc(struct shell_lexer *lexer)
{
    while (lexer->heredoc_end.len && lexer->rest.len &&
           !str_equal(str_trim(str_split(&lexer->rest, '\n')), lexer->heredoc_end))
        continue;
    lexer->heredoc_end = STR("");
}

static bool is_quoting(char c)
{
    return c == '"' || c == '\'' || c == '\\';
}

static void take_redirection(struct shell_lexer *lexer, struct shell_command *command)
{
    struct str *rest = &lexer->rest;
    if (take(rest, STR("<<<"))) {
        take_word(rest);
        return;
    }
    if (take(rest, STR("<<-")) || take(rest, STR("<<"))) {
        struct str end = take_word(rest);
        end = str_skip(end, str_span(end, is_quoting));
        end.len -= end.len && is_quoting(end.data[end.len - 1]);
        lexer->heredoc_end = end;
        return;
    }
    bool writes = rest->data[0] == '>';
    *rest = str_skip(*rest, str_span(*rest, is_redirection));
    bool is_descriptor = take(rest, STR("&"));
    struct str file = take_word(rest);
    if (is_descriptor || !file.len || str_starts_with(file, STR("/dev/")) ||
        str_is_one_of(file, "$null nul NUL"))
        return;
    command->writes_file |= writes;
    if (command->n_files < ARRAY_LEN(command->files))
        command->files[command->n_files++] = file;
}

/* What may stand before a program. */
static bool is_preamble(struct str word)
{
    size_t n = str_span(word, is_in_variable_name);
    return (n && n < word.len && word.data[n] == '=') ||
           str_is_one_of(word, "{ } ! if then elif else fi while until do done");
}

static void take_command(struct shell_lexer *lexer, struct shell_command *command)
{
    struct str *rest = &lexer->rest;
    for (skip_blanks(rest); rest->len && !ends_command(rest->data[0]); skip_blanks(rest)) {
        size_t n_digits = str_span(*rest, ascii_is_digit);
        if (rest->data[0] == '#') {
            lexer->comment = lexer->comment ? lexer->comment : rest->data;
            *rest = str_skip(*rest, str_before(*rest, STR("\n")).len);
        } else if (n_digits < rest->len && is_redirection(rest->data[n_digits])) {
            *rest = str_skip(*rest, n_digits);
            take_redirection(lexer, command);
        } else {
            struct str word = take_word(rest);
            if (command->n_words < SHELL_MAX_WORDS && (command->n_words || !is_preamble(word)))
                command->words[command->n_words++] = word;
        }
    }
    if (take(rest, STR("\n")))
        skip_heredoc(lexer);
    else
        *rest = str_skip(*rest, 1);
}

bool shell_next(struct shell_lexer *lexer, struct shell_command *command)
{
    command->n_words = command->n_files = 0;
    command->writes_file = false;
    while (lexer->rest.len && !command->n_words && !command->n_files)
        take_command(lexer, command);
    return command->n_words || command->n_files;
}

/* A backslash before a letter or a digit quotes nothing, and is a Windows separator. */
static bool is_quotable(char c)
{
    return !is_in_variable_name(c) && c != '.';
}

struct str shell_unquote(struct buf *out, struct str word)
{
    char quote = 0;
    size_t len = 0;
    buf_set(out, word);
    char *bytes = out->data;
    for (size_t i = 0, end = out->len; i < end; i++) {
        char c = word.data[i];
        if (!is_special[(unsigned char)c]) {
            bytes[len++] = c;
            continue;
        }
        if (c == '\\' && quote != '\'' && i + 1 < end && is_quotable(word.data[i + 1]))
            bytes[len++] = word.data[++i];
        else if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else
            bytes[len++] = c;
    }
    out->len = len;
    return buf_str(out);
}

struct program shell_program(struct str word)
{
    struct program program = {0};
    struct str name = path_name(word);
    for (size_t i = 0; i < name.len; i++) {
        if (name.data[i] == '\\')
            program.len = 0;
        else if (!is_quoting(name.data[i]) && program.len < sizeof program.name)
            program.name[program.len++] = ascii_lower(name.data[i]);
    }
    if (str_ends_with((struct str){program.name, program.len}, STR(".exe")))
        program.len -= strlen(".exe");
    return program;
}

bool shell_is_operand(struct str word)
{
    for (size_t i = 0; i < word.len; i++) {
        if (!word.data[i] || ascii_is_one_of(word.data[i], "<>$*?{}`\n"))
            return false;
    }
    return str_span(word, ascii_is_digit) < word.len && word.data[0] != '-' && word.data[0] != '+';
}
