/* Secrets on a command's standard input, or on their way to a file. */
#include "command.h"

#define MAX_LINES 8 /* of a here-document */
#define MIN_PHRASE 16

bool asks_for_stdin(const struct scan *scan, struct span argument)
{
    size_t len = MIN(argument.end + strlen(" /dev/stdin"), scan->len) - argument.start;
    return span_len(argument) >= 5 && span_len(argument) <= 32 &&
           (memmem(scan->text + argument.start, len, "stdin", 5) ||
            has_at(scan, argument.end - 3, "-fd")) &&
           mentions_secrets(scan, argument);
}

bool is_secret_file(const struct scan *scan, struct span path)
{
    struct span name = {skip_back(scan, path.end, NAME, 32), path.end};
    struct span last = word_before(scan, name.end);
    if (last.start > name.start + 1 && scan->text[last.start - 1] == '.' &&
        !(roles_of(scan, last) & ROLES_LABEL))
        name.end = last.start - 1;
    return label_of(scan, name).strength >= LABEL_KEY;
}

/* Each line of what a command is fed: password, or user:password. */
static void mark_input(struct scan *scan, struct span input, enum grade least)
{
    for (size_t at = input.start, start = at; at <= input.end; at++) {
        if (at < input.end && !is_escaped_break(scan, at))
            continue;
        struct span line = {start, at < input.end ? at : input.end};
        size_t user = skip(scan, start, NAME, span_len(line));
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
    if (is_setting(scan, input) || holds(scan, input, ' '))
        return; /* it has a label if it is secret */
    for (struct span rest;
         span_len(rest = span_after(scan, input, ':')) && peek(scan, rest.start) != '/';)
        input = rest;
    mark_if(scan, input, span_len(input) < MIN_PHRASE ? GRADE_NAME : GRADE_WORD);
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

/* What is fed to a tool that no rule names. The command's own words may speak of secrets. */
static void mark_offered(struct scan *scan, struct span input, struct span command)
{
    if (mentions_secrets(scan, command)) {
        bool phrase = span_len(input) >= MIN_PHRASE && is_all(scan, input, LOWER | SPACE) &&
                      !(roles_within(scan, input) & ROLE_KEYWORD);
        mark_input(scan, input, phrase ? GRADE_WORD : GRADE_NAME);
    } else if (!is_all(scan, input, HEX_LIKE) && !holds(scan, input, ' ')) {
        mark_input(scan, input, GRADE_LIKELY);
    }
}

void end_command(struct scan *scan, struct command *command, size_t end, bool piped)
{
    if (command->ends_in_secret)
        mark_if(scan, command->last, GRADE_WORD);
    struct span input = span_len(command->here) ? command->here : command->printed;
    spend(scan, 32 + 4 * span_len(input)); /* each command of a pipeline reads it again */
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
             (!command->has_document || is_at(scan, input.end, LINE_END)))
        mark_offered(scan, input, (struct span){command->start, end});
    *command = (struct command){
        .start = end, .printed = piped && !command->reads_secret ? printed : (struct span){0}};
}
