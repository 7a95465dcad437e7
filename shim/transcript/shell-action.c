#include <strings.h>

#include "path.h"
#include "shell-words.h"
#include "shell.h"
#include "text.h"

#define SEARCHERS "grep rg ag find fd ls tree"
#define HARMLESS \
    "cd cat head tail wc sort uniq cut awk echo which file stat du pwd dirname basename true"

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
