/* Secrets among a command's arguments. rules/tools.c explains the usages and their steps. */
#include "command.h"

/* Most steps differ by their second byte. */
static inline bool is_step(const char *step, const char *name)
{
    return step[0] == '<' && step[1] == name[1] && !strncmp(step, name, strlen(name));
}

/* Empty after the last. */
static const char *next_step(const char *step)
{
    step = strchrnul(step, ' ');
    return step + (*step == ' ');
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
        if (flag && n <= len && text[n - 1] == step[n - 1] && !memcmp(text, step, n)) {
            bool separated = n < len && is_any(text[n], "=:");
            rest->start = argument.start + n + separated;
            if (n == len || separated || (n <= 3 && step[0] == '-'))
                return true;
        }
        /* The last of several short flags: curl -su, but not influx -host */
        if (flag && n == 2 && len > 2 && len <= 6 && text[len - 1] == step[1] &&
            skip(scan, argument.start + 1, LOWER, 4) < argument.start + 5 &&
            skip(scan, argument.start + 1, ALPHA, len - 1) == argument.end && step[1] != 'p')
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

static void take_likely(struct scan *scan, struct span value)
{
    bool port = is_at(scan, value.start, DIGIT) && span_len(span_after(scan, value, ':'));
    if (!port && !is_setting(scan, value))
        mark_if(scan, value, peek(scan, value.start - 1) == '\'' ? GRADE_WORD : GRADE_NAME);
}

static void take_account(struct scan *scan, struct span value, char separator)
{
    size_t database = span_after(scan, value, '@').start;
    if (separator == '/' && database < value.end)
        value.end = database - 1;
    if (holds(scan, value, separator))
        mark_account(scan, value, separator, GRADE_TERM);
    else
        mark_if(scan, value, GRADE_RANDOM);
}

static void take(struct scan *scan, const char *step, struct span value)
{
    if (is_step(step, "<secret>") || is_step(step, "<joined>"))
        mark_if(scan, value, GRADE_TERM);
    else if (is_step(step, "<likely>"))
        take_likely(scan, value);
    else if (is_step(step, "<strong>") && !is_setting(scan, value))
        mark_between(scan, value, GRADE_LIKELY, GRADE_STRONG);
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

/* -keyout and -print0 are no -k or -p with a value. */
static bool is_long_option(const struct scan *scan, struct span flag)
{
    size_t end = skip(scan, flag.start + 1, LOWER, 24);
    struct span rest = {flag.start + 2, flag.end};
    return end > flag.start + 3 && is_all(scan, rest, URLSAFE) &&
           grade_of(scan, rest) < GRADE_LIKELY;
}

/* Moves one usage on by one argument. `*flag` is the flag that it last met: having taken that
 * flag's value, it waits for the flag again. */
static void advance(struct scan *scan, struct command *command, const char **step,
                    const char **flag, struct span argument)
{
    struct span value = argument;
    spend(scan, **step == '<' ? 16 : 2);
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
        if (!is_step(*step, "<joined>") && (!span_len(value) || is_long_option(scan, argument))) {
            *step = span_len(value) ? met : *step;
            return;
        }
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
    else if (!is_step(*step, "<name=secret>") &&
             (!is_step(*step, "<strong>") || command->n_idle > 6))
        *step = next_step(*step);
}

const struct entry *program_of(const struct scan *scan, struct span argument)
{
    if (span_len(argument) > 4 && has_at(scan, argument.end - 4, ".exe"))
        argument.end -= 4;
    size_t start = skip_back(scan, argument.end, URLSAFE, MIN(span_len(argument), 24));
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
        command->joins |= usage && is_step(next_step(usage), "<joined>");
    }
    command->n_idle = 0;
}

void read_argument(struct scan *scan, struct command *command, struct span argument)
{
    spend(scan, 40);
    command->n_idle++;
    if (!span_len(argument))
        return;
    if (!is_flag(scan, argument) && !(command->ends_in_secret && scan->text[argument.start] == '/'))
        command->last = argument;
    for (size_t tool = 0; tool < MAX_TOOLS && tool < command->n_tools; tool++)
        for (size_t i = 0; i < MAX_USAGES; i++)
            if (command->steps[tool][i] && *command->steps[tool][i])
                advance(scan, command, &command->steps[tool][i], &command->flags[tool][i],
                        argument);
    command->reads_secret |= is_flag(scan, argument) && asks_for_stdin(scan, argument);

    const struct entry *program = program_of(scan, argument);
    if (program->roles & ROLE_FILTER) {
        command->filters = true;
        command->copies |= program->roles & ROLE_PRINTS;
    } else {
        command->prints |= program->roles & ROLE_PRINTS;
    }
    command->encodes |= span_is(scan, argument, "base64");
    if (program->row && !is_marked(scan, argument.start) &&
        !(command->joins && is_flag(scan, argument)))
        follow_tool(command, &tool_rules[program->row - 1]);
}
