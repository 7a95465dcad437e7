/* Secrets among a command's arguments and on its standard input. rules/tools.c has the usages. */
#include "label.h"

#define MAX_TOOLS 3 /* followed at once: sudo docker exec db mysql */
#define MAX_DEPTH 2 /* of commands quoted inside commands */
#define MAX_LINES 8
#define MIN_PHRASE 16
#define MAX_WORDS 48 /* after the last tool, since a sentence may name one */

struct argument {
    struct span text;   /* without its quotes, if they are around all of it */
    struct span string; /* the quoted part, which may hold a command */
    size_t next;
};

struct command {
    const char *steps[MAX_TOOLS][MAX_USAGES]; /* what each usage waits for */
    const char *flags[MAX_TOOLS][MAX_USAGES]; /* the step just met, if that was a flag */
    size_t n_tools;
    size_t n_idle;
    size_t start;
    bool has_document;
    bool prints, copies, filters, encodes, reads_secret, writes_secret, ends_in_secret;
    struct span last;    /* argument that is no flag */
    struct span printed; /* by the command before the pipe */
    struct span here;    /* <<< string */
};

static bool is_step(const char *step, const char *name)
{
    return !strncmp(step, name, strlen(name));
}

/* Empty after the last. */
static const char *next_step(const char *step)
{
    step = strchrnul(step, ' ');
    return step + (*step == ' ');
}

static bool is_flag(const struct scan *scan, struct span argument)
{
    return span_len(argument) > 1 && scan->text[argument.start] == '-';
}

/* Whether `argument` is one of the step's words. What is joined to a flag is left in `*rest`. */
static bool meets(const struct scan *scan, const char *step, struct span argument,
                  struct span *rest)
{
    const char *text = scan->text + argument.start;
    size_t len = span_len(argument);
    bool flag = is_any(step[0], "-/");
    if (flag != is_any(text[0], "-/"))
        return false;
    for (size_t n;; step += n + 1) {
        for (n = 0; step[n] > ' ' && step[n] != '|';)
            n++;
        spend(scan, 2 + n);
        *rest = (struct span){argument.end, argument.end};
        if (!flag && n == len && equal_folded(text, step, n))
            return true;
        if (flag && n <= len && text[1] == step[1] && !memcmp(text, step, n)) {
            bool separated = n < len && is_any(text[n], "=:");
            rest->start = argument.start + n + separated;
            if (n == len || separated || (n <= 3 && step[0] == '-'))
                return true;
        }
        /* The last of several short flags: curl -su */
        if (flag && n == 2 && len > 2 && len <= 6 && text[len - 1] == step[1] &&
            skip(scan, argument.start + 1, is_alpha, len - 1) == argument.end && step[1] != 'p')
            return true;
        if (step[n] != '|')
            return false;
    }
}

static struct span unquoted(const struct scan *scan, struct span span)
{
    if (!span_len(span))
        return span;
    size_t quote = quote_len(scan, span.start + (scan->text[span.start] == '$'));
    return quote ? value_at(scan, span.start, span_len(span)).span : span;
}

static void mark_if(struct scan *scan, struct span value, enum grade least)
{
    if (grade_of(scan, value) >= least)
        scan_mark(scan, value);
}

/* name=value */
static bool is_setting(const struct scan *scan, struct span text)
{
    struct span name = {text.start, skip(scan, text.start, is_name, span_len(text))};
    return name.end + 1 < text.end && scan->text[name.end] == '=' &&
           scan->text[name.end + 1] != '=' &&
           (span_len(name) > 5 ? !looks_random(scan, name) : !looks_random(scan, text));
}

static void take_likely(struct scan *scan, struct span value)
{
    bool port = is_digit(peek(scan, value.start)) && span_len(span_after(scan, value, ':'));
    if (!port && !is_setting(scan, value))
        mark_if(scan, value, peek(scan, value.start - 1) == '\'' ? GRADE_WORD : GRADE_NAME);
}

static void take_account(struct scan *scan, struct span value, char separator)
{
    size_t database = span_after(scan, value, '@').start;
    if (separator == '/' && database < value.end)
        value.end = database - 1;
    if (memchr(scan->text + value.start, separator, span_len(value)))
        mark_account(scan, value, separator, GRADE_WORD);
    else
        mark_if(scan, value, GRADE_RANDOM);
}

static void take(struct scan *scan, const char *step, struct span value)
{
    if (is_step(step, "<secret>") || is_step(step, "<joined>"))
        mark_if(scan, value, GRADE_WORD);
    else if (is_step(step, "<likely>"))
        take_likely(scan, value);
    else if (is_step(step, "<strong>") && !is_marked(scan, value.end - 1) &&
             looks_like_password(scan, value))
        scan_mark(scan, value);
    else if (is_step(step, "<random>"))
        mark_if(scan, value, GRADE_RANDOM);
    else if (is_step(step, "<user"))
        take_account(scan, value, step[strlen("<user")]);
    else if (is_step(step, "<account>"))
        mark_account(scan, value, span_len(span_after(scan, value, ':')) ? ':' : '/', GRADE_NAME);
    else if (is_step(step, "<name=secret>"))
        mark_if(scan, unquoted(scan, span_after(scan, value, '=')), GRADE_NAME);
    else if (is_step(step, "<cookies>"))
        mark_cookies(scan, value.start);
}

/* Moves one usage on by one argument. `*flag` is the flag that it last met: having taken that
 * flag's value, it waits for the flag again. */
static void advance(struct scan *scan, struct command *command, const char **step,
                    const char **flag, struct span argument)
{
    struct span value = argument;
    if (**step != '<') {
        if (!meets(scan, *step, argument, &value))
            return;
        const char *met = *step;
        *step = next_step(met);
        *flag = is_any(*met, "-/") && !*next_step(*step) ? met : NULL;
        command->reads_secret |= is_step(*step, "<stdin>");
        command->ends_in_secret |= is_step(*step, "<last>");
        if (is_step(*step, "<last>"))
            command->last = (struct span){0};
        if (!span_len(value) && !is_step(*step, "<joined>"))
            return;
        value = unquoted(scan, value);
    } else if (is_flag(scan, argument) && !(*flag && grade_of(scan, argument) == GRADE_RANDOM)) {
        *step = *flag ? *flag : *step; /* the flag had no value */
        return;
    }
    bool waits_for_pair = is_step(*step, "<account>") || (!*flag && is_step(*step, "<user/"));
    if (waits_for_pair && !span_len(span_after(scan, value, ':')) &&
        !span_len(span_after(scan, value, '/')))
        return;
    take(scan, *step, value);
    if (*flag)
        *step = *flag;
    else if (!is_step(*step, "<name=secret>") && !is_step(*step, "<strong>"))
        *step = next_step(*step);
}

/* The entry for the program that an argument names: /usr/bin/mysql, mysql.exe, mariadb-dump. */
static const struct entry *program_of(const struct scan *scan, struct span argument)
{
    if (span_len(argument) > 4 && has_at(scan, argument.end - 4, ".exe"))
        argument.end -= 4;
    size_t start = skip_back(scan, argument.end, is_urlsafe,
                             span_len(argument) < 24 ? span_len(argument) : 24);
    while (start < argument.end && scan->text[start] == '-')
        start++;
    return entry_of(scan, (struct span){start, argument.end});
}

static void follow_tool(struct command *command, const struct tool_rule *tool)
{
    if (!tool->usages[0]) {
        command->n_tools = 0;
        return;
    }
    size_t slot = command->n_tools++ % MAX_TOOLS;
    for (size_t i = 0; i < MAX_USAGES; i++) {
        const char *usage = command->steps[slot][i] = tool->usages[i];
        command->flags[slot][i] = NULL;
        command->reads_secret |= usage && is_step(usage, "<stdin>");
        command->ends_in_secret |= usage && is_step(usage, "<last>");
    }
    command->n_idle = 0;
    command->last = (struct span){0};
}

/* --password-stdin, --passphrase-fd 0, --token-file -, -pass stdin */
static bool asks_for_stdin(const struct scan *scan, struct span argument)
{
    if (!is_flag(scan, argument) || span_len(argument) > 32 || span_len(argument) < 5)
        return false;
    struct span last = word_before(scan, argument.end);
    bool from_stdin =
        span_is(scan, last, "stdin") || span_is(scan, last, "fd") ||
        has_at(scan, argument.end - 2, "=-") || has_at(scan, argument.end, " stdin") ||
        has_at(scan, argument.end, " /dev/stdin") || has_at(scan, argument.end, " fd:0") ||
        (has_at(scan, argument.end, " -") && is_gap(peek(scan, argument.end + 2)));
    return (from_stdin || has_at(scan, argument.start, "--stdin") ||
            has_at(scan, argument.start, "--with-")) &&
           mentions_secrets(scan, argument);
}

static void read_argument(struct scan *scan, struct command *command, struct span argument)
{
    spend(scan, 64);
    command->n_idle++;
    if (!span_len(argument))
        return;
    if (!is_flag(scan, argument))
        command->last = argument;
    for (size_t tool = 0; tool < MAX_TOOLS && tool < command->n_tools; tool++)
        for (size_t i = 0; i < MAX_USAGES; i++)
            if (command->steps[tool][i] && *command->steps[tool][i])
                advance(scan, command, &command->steps[tool][i], &command->flags[tool][i],
                        argument);
    command->reads_secret |= asks_for_stdin(scan, argument);

    const struct entry *program = program_of(scan, argument);
    if (program->roles & ROLE_FILTER) {
        command->filters = true;
        command->copies |= program->roles & ROLE_PRINTS;
    } else {
        command->prints |= program->roles & ROLE_PRINTS;
    }
    command->encodes |= span_is(scan, argument, "base64");
    if (program->row && !is_marked(scan, argument.start))
        follow_tool(command, &tool_rules[program->row - 1]);
}

/* Each line of what a command is fed: password, or user:password. */
static void mark_input(struct scan *scan, struct span input, enum grade least)
{
    for (size_t at = input.start, start = at; at <= input.end; at++) {
        if (at < input.end && !is_escaped_break(scan, at))
            continue;
        struct span line = {start, at < input.end ? at : input.end};
        size_t user = skip(scan, start, is_name, span_len(line));
        if (peek(scan, user) != ':' || user == line.end || has_at(scan, user, "://"))
            mark_if(scan, line, least);
        else
            mark_account(scan, line, ':', least);
        start = ++at + 1;
    }
}

/* What goes into a file that is named for a secret. In .pgpass it is the last field. */
static void mark_stored(struct scan *scan, struct span input)
{
    if (is_setting(scan, input) || memchr(scan->text + input.start, ' ', span_len(input)))
        return; /* it has a label if it is secret */
    for (struct span rest;
         span_len(rest = span_after(scan, input, ':')) && peek(scan, rest.start) != '/';)
        input = rest;
    mark_if(scan, input, GRADE_NAME);
}

/* The rest of a here-document, which may as well be commands. */
static void mark_lines_after(struct scan *scan, size_t at)
{
    for (int n = 0; n < MAX_LINES && peek(scan, at) == '\n'; n++) {
        struct span line = value_peek(scan, at + 1).span;
        mark_input(scan, line, GRADE_MIXED);
        at = line.end;
    }
}

static bool is_lower_or_space(char c)
{
    return is_lower(c) || c == ' ';
}

/* What is fed to a tool that no rule names. The command's own words may speak of secrets. */
static void mark_offered(struct scan *scan, struct span input, struct span command)
{
    if (mentions_secrets(scan, command)) {
        bool phrase = span_len(input) >= MIN_PHRASE &&
                      skip(scan, input.start, is_lower_or_space, span_len(input)) == input.end &&
                      !(roles_within(scan, input) & ROLE_KEYWORD);
        mark_input(scan, input, phrase ? GRADE_WORD : GRADE_NAME);
    } else if (!is_hex_like(scan, input) &&
               !memchr(scan->text + input.start, ' ', span_len(input))) {
        mark_input(scan, input, GRADE_MIXED);
    }
}

static void end_command(struct scan *scan, struct command *command, size_t end, bool piped)
{
    if (command->ends_in_secret)
        mark_if(scan, command->last, GRADE_WORD);
    struct span input = span_len(command->here) ? command->here : command->printed;
    struct span printed = command->prints ? command->last : input;
    if (command->reads_secret && command->has_document)
        mark_lines_after(scan, input.end);
    if (command->reads_secret)
        mark_input(scan, input, GRADE_WORD);
    else if (command->writes_secret)
        mark_stored(scan, printed);
    else if (command->encodes)
        mark_account(scan, printed, ':', GRADE_MIXED);
    else if (span_len(input) && !command->filters && !is_setting(scan, input) &&
             (!command->has_document || is_line_end(peek(scan, input.end))))
        mark_offered(scan, input, (struct span){command->start, end});
    *command = (struct command){
        .start = end, .printed = piped && !command->reads_secret ? printed : (struct span){0}};
}

/* Past what separates arguments, in a shell or in a list of strings. */
static size_t skip_separators(const struct scan *scan, size_t at, size_t end)
{
    for (; at < end; at++) {
        char c = scan->text[at];
        if (c == '\\' && is_any(peek(scan, at + 1), "\r\n"))
            at += 1 + has_at(scan, at + 1, "\r\n");
        else if (!(is_blank(c) || is_any(c, ",[]")) || has_at(scan, at, REDACT_MASK))
            break;
    }
    return at < end ? at : end;
}

static bool ends_argument(const struct scan *scan, size_t at)
{
    char c = scan->text[at];
    return is_gap(c) || is_any(c, "|)") || is_cut(scan, at) || is_escaped_break(scan, at) ||
           (is_any(c, ";&,") && !is_alnum(peek(scan, at + 1)));
}

static struct argument argument_at(const struct scan *scan, size_t start, size_t end)
{
    struct span string = {start, start};
    size_t at = start;
    while ((at = skip(scan, at, is_urlsafe, at < end ? end - at : 0)) < end &&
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

/* ~/.vault-token, password.txt, api.key */
static bool is_secret_file(const struct scan *scan, struct span path)
{
    struct span name = {skip_back(scan, path.end, is_name, 32), path.end};
    struct span last = word_before(scan, name.end);
    if (last.start > name.start + 1 && scan->text[last.start - 1] == '.' &&
        !(roles_of(scan, last) & ROLES_LABEL))
        name.end = last.start - 1;
    return label_of(scan, name).strength >= LABEL_KEY;
}

/* Reads >file, <file, <(echo), <<<string or <<END, and returns where the command goes on. */
static size_t read_redirection(struct scan *scan, struct command *command, size_t at, size_t end)
{
    size_t start = at;
    while (at < end && is_any(scan->text[at], "<>&-"))
        at++;
    if (has_at(scan, start, "< <("))
        return at;
    struct argument target = argument_at(scan, skip(scan, at, is_blank, end - at), end);
    if (has_at(scan, start, "<<<")) {
        command->here = target.text;
    } else if (has_at(scan, start, "<<")) {
        size_t line = target.next;
        while (line < target.next + 64 && !is_line_end(peek(scan, line)))
            line++;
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
        if (is_line_end(c) || is_escaped_break(scan, at) || command.n_idle > MAX_WORDS)
            break;
        if (is_any(c, "|;&") || has_at(scan, at, "-> ")) {
            end_command(scan, &command, at, c == '|');
            at += has_at(scan, at, "|\n") ? 2 : 1;
            if (!depth && !span_len(command.printed))
                break; /* the scanner will find the next tool */
            continue;
        }
        if (is_any(c, "<>") || (is_digit(c) && peek(scan, at + 1) == '>')) {
            bool string = has_at(scan, at, "<<<");
            at = read_redirection(scan, &command, at + is_digit(c), text.end);
            if (string && depth < MAX_DEPTH)
                read_commands(scan, command.here, (struct span){0}, depth + 1);
            continue;
        }
        struct argument argument = argument_at(scan, at, text.end);
        at = argument.next > at ? argument.next : at + 1;
        if (command.copies && span_len(command.printed))
            command.writes_secret |= is_secret_file(scan, argument.text);
        read_argument(scan, &command, argument.text);
        if (depth < MAX_DEPTH && span_len(argument.string) &&
            span_len(span_after(scan, argument.string, ' ')) &&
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
    if (!has_at(scan, close + 1, " | ") || !is_quote(peek(scan, close)))
        return (struct span){0};
    size_t open = skip_back(scan, close, is_solid, 512),
           before = skip_back(scan, open, is_blank, 64);
    bool first = is_line_end(peek(scan, before - 1)) || is_any(peek(scan, before - 1), ";>");
    return first && open < close && scan->text[open] == scan->text[close]
               ? (struct span){open + 1, close}
               : (struct span){0};
}

void find_in_command(struct scan *scan, struct span word)
{
    size_t quote = quote_len(scan, word.end);
    char next = peek(scan, word.end + quote);
    if (word.start < scan->command_end || !(is_blank(next) || (quote && next == ',')))
        return;
    size_t start = start_of(scan, word, is_name);
    const struct entry *program = program_of(scan, (struct span){start, word.end});
    if (!program->row && (program->roles & (ROLE_PRINTS | ROLE_FILTER)) != ROLE_PRINTS)
        return;
    bool quoted = quote && start >= quote && quote_len(scan, start - quote) == quote;
    scan->command_end =
        read_commands(scan, (struct span){quoted ? start - quote : start, scan->len},
                      piped_string(scan, start), 0);
}

static bool is_delimiter_mark(char c)
{
    return is_quote(c) || is_any(c, "-\\");
}

static bool is_in_command(char c)
{
    return !is_line_end(c) && !is_any(c, ";&|");
}

/* The command may name no known tool, so it is read from its start. */
void find_here_input(struct scan *scan, size_t at)
{
    if (at < scan->here_end || !has_at(scan, at, "<<") || !is_blank(scan->text[at - 1]))
        return;
    size_t next = skip_blanks(scan, at + 2);
    if (peek(scan, next) != '<' && !is_upper(peek(scan, skip(scan, next, is_delimiter_mark, 2))))
        return; /* a shift, or a stream */
    size_t start = skip_back(scan, at, is_in_command, 128);
    spend(scan, at - start);
    scan->here_end = read_commands(scan, (struct span){start, scan->len}, (struct span){0}, 0);
}
