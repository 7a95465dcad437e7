/* Splits a shell line into commands, arguments and redirections, as far as a fragment allows. */
#include "command.h"

#define MAX_DEPTH 2  /* of commands quoted inside commands */
#define MAX_WORDS 48 /* after the last tool, since a sentence may name one */

struct argument {
    struct span text;   /* without its quotes, if they are around all of it */
    struct span string; /* the quoted part, which may hold a command */
    size_t next;
};

/* Past what separates arguments, in a shell or in a list of strings. */
static size_t skip_separators(const struct scan *scan, size_t at, size_t end)
{
    for (; at < end; at++) {
        char c = scan->text[at];
        if (c == '\\' && is_any(peek(scan, at + 1), "\r\n"))
            at += 1 + has_at(scan, at + 1, "\r\n");
        else if (!(is_of(c, BLANK) || is_any(c, ",[]")) || has_at(scan, at, REDACT_MASK))
            break;
    }
    return at < end ? at : end;
}

/* A line break written as \n, but not the start of a name in C:\run.bat or corp\nina. */
static bool is_written_break(const struct scan *scan, size_t at)
{
    return is_escaped_break(scan, at) && !is_at(scan, at + 2, LOWER);
}

static bool ends_argument(const struct scan *scan, size_t at)
{
    char c = scan->text[at];
    return is_gap(c) || is_any(c, "|)") || is_cut(scan, at) || is_written_break(scan, at) ||
           (is_any(c, ";&,") && !is_at(scan, at + 1, ALNUM));
}

static struct argument argument_at(const struct scan *scan, size_t start, size_t end)
{
    struct span string = {start, start};
    size_t at = start;
    while ((at = skip(scan, at, URLSAFE | MARK('/'), at < end ? end - at : 0)) < end &&
           !is_gap(scan->text[at])) {
        size_t quote = quote_len(scan, at);
        /* A quote opens a string only where a value can begin. Elsewhere it is an apostrophe, or
         * closes a string that began before the command. */
        bool after_flag =
            scan->text[start] == '-' && at - start <= 3 && !is_gap(peek(scan, at + quote));
        if (quote && (at == start || after_flag || is_any(scan->text[at - 1], "=:$/%"))) {
            struct value value = value_at(scan, at, end - at);
            if (at == start)
                return (struct argument){value.span, value.span, value.next};
            string = value.span;
            at = value.next;
        } else if (quote || ends_argument(scan, at)) {
            break;
        } else {
            at += scan->text[at] == '\\' && at + 1 < end ? 2 : 1;
        }
    }
    return (struct argument){{start, at}, string, at};
}

/* Reads >file, <file, <(echo), <<<string or <<END, and returns where the command goes on. */
static size_t read_redirection(struct scan *scan, struct command *command, size_t at, size_t end)
{
    size_t start = at;
    at = skip(scan, at, any_of("<>&-"), end - at);
    if (has_at(scan, start, "< <("))
        return at;
    struct argument target = argument_at(scan, skip(scan, at, BLANK, end - at), end);
    if (has_at(scan, start, "<<<")) {
        command->here = target.text;
    } else if (has_at(scan, start, "<<")) {
        size_t line = skip(scan, target.next, ~LINE_END, 64);
        command->has_document = peek(scan, line) == '\n' && line < end;
        if (command->has_document)
            command->here = value_at(scan, line + 1, SIZE_MAX).span;
    } else if (has_at(scan, start, "<(") &&
               roles_of(scan, word_at(scan, start + 2)) & ROLE_PRINTS) {
        target = argument_at(scan, skip_separators(scan, target.next, end), end);
        command->here = target.text;
    } else if (scan->text[start] == '>') {
        command->writes_secret |= is_secret_file(scan, target.text);
    }
    return target.next;
}

/* Reads to the end of the line, or until the tools are far behind. Returns how far it got. */
static size_t read_commands(struct scan *scan, struct span text, struct span printed, int depth)
{
    struct command command = {.start = text.start, .printed = printed};
    size_t at = text.start;
    while ((at = skip_separators(scan, at, text.end)) < text.end) {
        char c = scan->text[at];
        if (is_of(c, LINE_END) || is_written_break(scan, at) || command.n_idle > MAX_WORDS ||
            *scan->allowance < 0)
            break;
        if (is_any(c, "|;&") || has_at(scan, at, "-> ")) {
            end_command(scan, &command, at, c == '|');
            at += has_at(scan, at, "|\n") ? 2 : 1;
            if (!depth && !span_len(command.printed))
                break; /* the scanner will find the next tool */
            continue;
        }
        if (is_any(c, "<>") || (is_of(c, DIGIT) && peek(scan, at + 1) == '>')) {
            bool string = has_at(scan, at, "<<<");
            at = read_redirection(scan, &command, at + is_of(c, DIGIT), text.end);
            if (string && depth < MAX_DEPTH)
                read_commands(scan, command.here, (struct span){0}, depth + 1);
            continue;
        }
        struct argument argument = argument_at(scan, at, text.end);
        at = argument.next > at ? argument.next : at + 1;
        if (command.copies && span_len(command.printed))
            command.writes_secret |= is_secret_file(scan, argument.text);
        read_argument(scan, &command, argument.text);
        if (depth < MAX_DEPTH && span_len(argument.string) && holds(scan, argument.string, ' ') &&
            !is_marked(scan, argument.string.start))
            read_commands(scan, argument.string, command.printed, depth + 1);
    }
    end_command(scan, &command, at, false);
    return at;
}

/* PowerShell needs no echo: "secret" | tool */
static struct span piped_string(const struct scan *scan, size_t tool)
{
    size_t close = tool - strlen("\" | ");
    if (!has_at(scan, close + 1, " | ") || !is_at(scan, close, QUOTES))
        return (struct span){0};
    size_t open = skip_back(scan, close, ~GAP, 512), before = skip_back(scan, open, BLANK, 64);
    bool first = is_at(scan, before - 1, LINE_END) || is_any(peek(scan, before - 1), ";>=");
    return first && open < close && scan->text[open] == scan->text[close]
               ? (struct span){open + 1, close}
               : (struct span){0};
}

void find_in_command(struct scan *scan, struct span word)
{
    size_t quote = quote_len(scan, word.end);
    char next = peek(scan, word.end + quote);
    if (word.start < scan->command_end || !(is_of(next, BLANK) || (quote && next == ',')))
        return;
    size_t start = start_of(scan, word, NAME);
    const struct entry *program = program_of(scan, (struct span){start, word.end});
    if (!program->row && (program->roles & (ROLE_PRINTS | ROLE_FILTER)) != ROLE_PRINTS)
        return;
    if (quote && is_at(scan, start - 1, any_of("\\/"))) /* "C:\Program Files\7z.exe" */
        start = skip_back(scan, start, NAME | any_of(":\\/ ()"), 96);
    start -= quote && start >= quote && quote_len(scan, start - quote) == quote ? quote : 0;
    scan->command_end =
        read_commands(scan, (struct span){start, scan->len}, piped_string(scan, start), 0);
}

/* The command may name no known tool, so it is read from its start. */
void find_here_input(struct scan *scan, size_t at)
{
    if (at < scan->here_end || !has_at(scan, at, "<<") || !is_at(scan, at - 1, BLANK))
        return;
    size_t next = skip_blanks(scan, at + 2);
    if (peek(scan, next) != '<' && !is_at(scan, skip(scan, next, QUOTES | any_of("-\\"), 2), UPPER))
        return; /* a shift, or a stream */
    size_t start = skip_back(scan, at, ~(LINE_END | any_of(";&|")), 128);
    spend(scan, at - start);
    scan->here_end = read_commands(scan, (struct span){start, scan->len}, (struct span){0}, 0);
}
