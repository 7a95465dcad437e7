#include <ctype.h>

#include "path.h"
#include "shell-words.h"
#include "shell.h"
#include "text.h"

#define FILE_EXTENSIONS                                                                         \
    "c cc cfg conf cpp cs css csv go h hpp html ini java js json jsonl jsx kt lock log lua md " \
    "mdx mjs mod php ps1 py rb rs sh sql swift toml ts tsx txt vue xml yaml yml zig"
#define OPERATORS "|;&()<>"

/* Takes the next operator character, or the next word with its quotes. */
static struct str next_token(struct str *rest)
{
    *rest = str_trim(*rest);
    size_t n = 0;
    for (char quote = 0; n < rest->len; n++) {
        char c = rest->data[n];
        if (!quote && (ascii_is_space(c) || is_any_of(c, OPERATORS)))
            break;
        if (c == '\\' && quote != '\'')
            n++;
        else if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
    }
    struct str token = str_head(*rest, MAX_OF(n, 1));
    *rest = str_skip(*rest, token.len);
    return token;
}

static struct str unquoted(struct str word)
{
    bool is_quoted =
        word.len > 1 && is_any_of(word.data[0], "\"'") && word.data[word.len - 1] == word.data[0];
    return is_quoted ? str_skip(str_head(word, word.len - 1), 1) : word;
}

/* For the arguments of any program, so it asks for much: "src/a.xyz" or "a.c", not "user.name". */
static bool looks_like_file(struct str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (is_any_of(word.data[i], "\"'=:,[]@"))
            return false;
    struct str name = path_name(word);
    const char *dot = name.len ? memrchr(name.data, '.', name.len) : NULL;
    if (!dot || !is_operand(word) || str_contains(name, STR("..")))
        return false;
    struct str extension = str_skip(name, (size_t)(dot - name.data) + 1);
    if (name.len == word.len)
        return is_one_of(extension, FILE_EXTENSIONS);
    return extension.len && islower((unsigned char)extension.data[0]);
}

void shell_visit_files(struct str line, const struct shell_visitor *visitor)
{
    struct str program = STR("");
    bool takes_files = false;
    for (struct str word; (word = next_token(&line)).len;) {
        if (is_any_of(word.data[0], OPERATORS)) {
            takes_files = false;
            if (!is_any_of(word.data[0], "<>"))
                program = STR("");
        } else if (!program.len) {
            program = is_assignment(word) ? STR("") : word;
            takes_files = is_one_of(program, PAGERS);
        } else if (str_equal(program, STR("cd"))) {
            visitor->change_directory(visitor->context, unquoted(word));
        } else if (takes_files ? is_operand(unquoted(word)) : looks_like_file(word)) {
            visitor->file(visitor->context, unquoted(word));
        }
    }
}
