#include "shell.h"

#include <ctype.h>
#include <strings.h>

#include "path.h"
#include "text.h"

#define SEARCHERS "grep rg ag find fd ls tree"
#define PAGERS "cat head tail nl"
#define HARMLESS \
    "cd cat head tail wc sort uniq cut awk echo which file stat du pwd dirname basename true"
#define FILE_EXTENSIONS                                                                         \
    "c cc cfg conf cpp cs css csv go h hpp html ini java js json jsonl jsx kt lock log lua md " \
    "mdx mjs mod php ps1 py rb rs sh sql swift toml ts tsx txt vue xml yaml yml zig"

static bool is_any_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* Takes the next run of characters that are not white space. */
static struct str next_field(struct str *rest)
{
    size_t start = 0;
    while (start < rest->len && ascii_is_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->len && !ascii_is_space(rest->data[end]))
        end++;
    struct str field = str_skip(str_head(*rest, end), start);
    *rest = str_skip(*rest, end);
    return field;
}

static bool is_assignment(struct str word)
{
    size_t n = 0;
    while (n < word.len && (isalnum((unsigned char)word.data[n]) || word.data[n] == '_'))
        n++;
    return n > 0 && n < word.len && word.data[n] == '=';
}

/* Whether a pager's argument is a file, and not an option, a count or a pattern. */
static bool is_operand(struct str word)
{
    bool is_count = true;
    for (size_t i = 0; i < word.len; i++) {
        if (is_any_of(word.data[i], "<>$*?{}`"))
            return false;
        is_count &= ascii_is_digit(word.data[i]);
    }
    return !is_count && !is_any_of(word.data[0], "-+");
}

/* ---- The action ------------------------------------------------------------------------------ */

static bool verifies(struct str command)
{
    static const char *const checks[] = {
        "go test",    "go vet", "npm test",  "npm run build", "pnpm build",
        "cargo test", "pytest", "make test", "swift test",
    };
    for (size_t at = 0; at < command.len; at++) {
        char first = (char)(command.data[at] | 0x20);
        if (first != 'g' && first != 'n' && first != 'p' && first != 'm' && first != 's')
            continue;
        for (size_t i = 0; i < ARRAY_LEN(checks); i++) {
            if (checks[i][0] != first)
                continue;
            size_t len = strlen(checks[i]);
            if (len <= command.len - at && strncasecmp(command.data + at, checks[i], len) == 0)
                return true;
        }
    }
    return false;
}

/* The length of a redirection that writes no file, if the text starts with one. */
static size_t discard_len(struct str text)
{
    const struct str discards[] = {STR("2>&1"), STR("2>/dev/null"), STR(">/dev/null"),
                                   STR("> /dev/null")};
    for (size_t i = 0; i < ARRAY_LEN(discards); i++)
        if (str_starts_with(text, discards[i]))
            return discards[i].len;
    return 0;
}

/* Takes the next piece of a pipeline or list, blind to quoting. False if it writes to a file. */
static bool next_piece(struct str *rest, struct str *piece)
{
    size_t n = 0;
    while (n < rest->len && !is_any_of(rest->data[n], "|;&\n")) {
        size_t n_discard = is_any_of(rest->data[n], "2>") ? discard_len(str_skip(*rest, n)) : 0;
        if (!n_discard && rest->data[n] == '>')
            return false;
        n += MAX_OF(n_discard, 1);
    }
    *piece = str_head(*rest, n);
    *rest = str_skip(*rest, n + 1);
    return true;
}

static bool names_file(struct str arguments)
{
    for (struct str word; (word = next_field(&arguments)).len;)
        if (is_operand(word))
            return true;
    return false;
}

enum {
    SEARCHES = 1 << 0,
    READS = 1 << 1,
    RUNS_SED = 1 << 2, /* harmless beside a read, but not beside a search */
    RUNS_OTHER = 1 << 3
};

static unsigned classify_piece(struct str piece)
{
    /* As agent-trace has it, any redirection keeps a pager from counting as a read. */
    unsigned reads = str_contains(piece, STR(">")) ? 0 : READS;
    struct str program;
    do
        program = next_field(&piece);
    while (is_assignment(program));
    if (!program.len)
        return 0;
    program = path_name(program);

    struct str arguments = piece;
    struct str first = next_field(&piece);
    if (is_one_of(program, SEARCHERS) ||
        (str_equal(program, STR("git")) && is_one_of(first, "grep ls-files"))) {
        bool acts =
            str_contains(arguments, STR("-exec")) || str_contains(arguments, STR("-delete"));
        return acts ? RUNS_OTHER : SEARCHES;
    }
    if (is_one_of(program, PAGERS) && names_file(arguments))
        return reads;
    if (str_equal(program, STR("sed")) && str_equal(first, STR("-n"))) {
        next_field(&piece);
        return RUNS_SED | (names_file(piece) ? reads : 0);
    }
    return is_one_of(program, HARMLESS) ? 0 : RUNS_OTHER;
}

struct str shell_action(struct str command)
{
    if (verifies(command))
        return STR("verify");
    unsigned does = 0;
    for (struct str piece; command.len && !(does & RUNS_OTHER);)
        does |= next_piece(&command, &piece) ? classify_piece(piece) : RUNS_OTHER;
    if ((does & SEARCHES) && !(does & (RUNS_SED | RUNS_OTHER)))
        return STR("search");
    if ((does & READS) && !(does & (SEARCHES | RUNS_OTHER)))
        return STR("read");
    return STR("exec");
}

/* ---- The files ------------------------------------------------------------------------------- */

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
