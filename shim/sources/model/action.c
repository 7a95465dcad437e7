/* What a script does, by the programs that it runs. A word among their arguments decides only as
 * the subcommand of a program that has them. */
#include "shell.h"

/* Each runs the command that follows it, or that follows one of these subcommands. */
#define WRAPPERS "sudo env time timeout nice nohup command exec stdbuf xvfb-run npx bunx pnpx uvx"
#define LAUNCHERS "uv poetry pipenv pdm hatch pixi bundle npm pnpm yarn bun mise"
#define LAUNCHES "run exec dlx x"
#define INTERPRETERS "python python3 py"

#define CHECKERS                                                                                \
    "pytest unittest tox nox mypy pyright flake8 pylint tsc vue-tsc eslint jest vitest mocha "  \
    "rspec rubocop phpunit phpstan ctest shellcheck golangci-lint staticcheck clang-tidy bats " \
    "invoke-pester"
/* These verify if their subcommand, script or target is one of the next list. */
#define BUILDERS                                                                                \
    "npm pnpm yarn bun deno go cargo swift dotnet zig mix meson bazel flutter dart ruff biome " \
    "playwright turbo nx composer mise task"
#define MAKERS "make just ninja rake mvn mvnw gradle gradlew sbt xcodebuild"
#define CHECKS "test tests check lint vet clippy nextest typecheck type verify build compile e2e"
#define OPTIONS_WITH_VALUE \
    "--filter -F -C --prefix -w --workspace --dir --cwd -p --package -f -u --with --project"

#define SEARCHERS "grep egrep rg ag find fd ls tree dir get-childitem gci select-string sls findstr"
#define HARMLESS                                                                                 \
    SHELL_PAGERS " " SHELL_MOVERS " wc sort uniq cut awk tr echo printf which file stat du pwd " \
                 "dirname basename true set select-object where-object sort-object "             \
                 "measure-object format-table write-output write-host"

enum {
    VERIFIES = 1 << 0,
    SEARCHES = 1 << 1,
    READS = 1 << 2,
    RUNS_OTHER = 1 << 3
};

struct words {
    const struct str *next;
    const struct str *end;
};

/* The next word that is no option, option's value, duration or assignment, without taking it. */
static struct str peek_operand(struct words *words)
{
    for (; words->next < words->end; words->next++) {
        struct str word = *words->next;
        if (word.data[0] != '-' && word.data[0] != '+' && !ascii_is_digit(word.data[0]) &&
            !str_contains(word, STR("=")))
            return word;
        words->next += words->next + 1 < words->end && str_is_one_of(word, OPTIONS_WITH_VALUE);
    }
    return STR("");
}

static struct str take_operand(struct words *words)
{
    struct str operand = peek_operand(words);
    words->next += operand.len != 0;
    return operand;
}

/* As in "test" and "test:unit". */
static bool is_check(struct str word)
{
    return str_is_one_of(str_head(word, str_span(word, ascii_is_alnum)), CHECKS) &&
           !str_contains(word, STR(".")) && !str_contains(word, STR("/"));
}

static bool verifies(struct program program, struct words words)
{
    for (;; program = shell_program(take_operand(&words))) {
        bool runs_module = program_is(&program, INTERPRETERS) && words.next < words.end &&
                           str_equal(*words.next, STR("-m"));
        bool launches =
            program_is(&program, LAUNCHERS) && str_is_one_of(peek_operand(&words), LAUNCHES);
        words.next += launches;
        if (program_is(&program, CHECKERS) ||
            (program_is(&program, BUILDERS) && is_check(peek_operand(&words))))
            return true;
        if (program_is(&program, MAKERS))
            break;
        if (!runs_module && !launches && !program_is(&program, WRAPPERS " pnpm yarn bun"))
            return false;
    }
    for (struct str target; (target = take_operand(&words)).len;) {
        if (is_check(target))
            return true;
    }
    return false;
}

static bool has_any(struct words words, const char *list)
{
    while (words.next < words.end && !str_is_one_of(*words.next, list))
        words.next++;
    return words.next < words.end;
}

static bool names_file(struct words words)
{
    while (words.next < words.end && !shell_is_operand(*words.next))
        words.next++;
    return words.next < words.end;
}

static unsigned classify(const struct shell_command *command)
{
    if (!command->n_words)
        return RUNS_OTHER;
    struct program program = shell_program(command->words[0]);
    struct words words = {command->words + 1, command->words + command->n_words};
    if (verifies(program, words))
        return VERIFIES;
    if (command->writes_file)
        return RUNS_OTHER;
    if (program_is(&program, SEARCHERS))
        return has_any(words, "-exec -execdir -delete --exec") ? RUNS_OTHER : SEARCHES;
    if (program_is(&program, "git") && str_is_one_of(peek_operand(&words), "grep ls-files"))
        return SEARCHES;
    if (program_is(&program, SHELL_PAGERS) && names_file(words))
        return READS;
    if (program_is(&program, "sed") && command->n_words > 2 && str_equal(*words.next, STR("-n")))
        return names_file((struct words){words.next + 2, words.end}) ? READS : 0;
    return program_is(&program, HARMLESS) ? 0 : RUNS_OTHER;
}

struct str shell_action(struct str script)
{
    struct shell_lexer lexer = {.rest = script};
    struct shell_command command;
    unsigned does = 0;
    while (!(does & VERIFIES) && shell_next(&lexer, &command))
        does |= classify(&command);
    return does & VERIFIES     ? STR("verify")
           : does & RUNS_OTHER ? STR("exec")
           : does & SEARCHES   ? STR("search")
           : does & READS      ? STR("read")
                               : STR("exec");
}
