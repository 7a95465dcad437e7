/* The files that a script plainly names. A wrong guess would export a word of the script, so this
 * asks for much. */
#include "shell.h"

#include "base/path.h"

#define FILE_EXTENSIONS                                                                         \
    "c cc cfg conf cpp cs css csv go h hpp html ini java js json jsonl jsx kt lock log lua md " \
    "mdx mjs mod php ps1 py rb rs sh sql swift toml ts tsx txt vue xml yaml yml zig"
/* Every operand of the first is a file. The first operand of the second is a pattern or a text. */
#define TAKE_FILES SHELL_PAGERS " rm rmdir cp mv touch mkdir remove-item"
#define TAKE_PATTERNS "grep egrep rg ag sed awk jq"
#define TAKE_TEXT "echo printf write-output write-host"

/* "src/a.xyz", "a.c" and "../other" do, and "user.name" does not. */
static bool looks_like_path(struct str word)
{
    struct str past_drive = path_is_windows(word) ? str_skip(word, 2) : word;
    for (size_t i = 0; i < past_drive.len; i++) {
        if (ascii_is_one_of(past_drive.data[i], "\"'=:,[]@|() "))
            return false;
    }
    struct str rest = word;
    struct str first = str_split(&rest, '/');
    if (path_is_windows(word) || str_is_one_of(first, "~ ..") ||
        (!first.len && rest.len > 1 && !str_equal(str_split(&rest, '/'), STR("dev"))))
        return true;

    struct str name = path_name(word);
    const char *dot = name.len ? memrchr(name.data, '.', name.len) : NULL;
    if (!dot || str_contains(name, STR("..")))
        return false;
    struct str extension = str_skip(name, (size_t)(dot - name.data) + 1);
    if (name.len == word.len)
        return str_is_one_of(extension, FILE_EXTENSIONS);
    return extension.len && extension.data[0] >= 'a' && extension.data[0] <= 'z';
}

/* Unquoted, and with $HOME written as ~. */
static struct str plain_word(struct buf *out, struct str word)
{
    static const char *const homes[] = {"$HOME", "${HOME}", "$env:USERPROFILE", "%USERPROFILE%"};
    word = shell_unquote(out, word);
    for (size_t i = 0; i < ARRAY_LEN(homes); i++) {
        struct str home = str_from(homes[i]);
        if (str_starts_with(word, home) &&
            (word.len == home.len || word.data[home.len] == '/' || word.data[home.len] == '\\')) {
            out->data[home.len - 1] = '~';
            return str_skip(word, home.len - 1);
        }
    }
    return word;
}

static void visit_arguments(const struct shell_command *command, struct buf *scratch,
                            const struct shell_visitor *visitor)
{
    struct program program = shell_program(command->words[0]);
    if (program_is(&program, TAKE_TEXT))
        return;
    bool moves = program_is(&program, SHELL_MOVERS);
    bool takes_files = program_is(&program, TAKE_FILES);
    bool awaits_pattern = program_is(&program, TAKE_PATTERNS);
    if (command->n_words == 1 && program_is(&program, "cd"))
        visitor->change_directory(visitor->context, STR("~"));
    for (size_t i = 1; i < command->n_words; i++) {
        struct str word = plain_word(scratch, command->words[i]);
        if (awaits_pattern)
            awaits_pattern = str_span(word, ascii_is_digit) == word.len || word.data[0] == '-';
        else if (!shell_is_operand(word))
            continue;
        else if (moves)
            visitor->change_directory(visitor->context, word);
        else if (takes_files || looks_like_path(word))
            visitor->file(visitor->context, word);
    }
}

void shell_visit_files(struct str script, struct buf *word, const struct shell_visitor *visitor)
{
    struct shell_lexer lexer = {.rest = script};
    for (struct shell_command command; shell_next(&lexer, &command);) {
        if (command.n_words)
            visit_arguments(&command, word, visitor);
        for (size_t i = 0; i < command.n_files; i++) {
            struct str file = plain_word(word, command.files[i]);
            if (shell_is_operand(file))
                visitor->file(visitor->context, file);
        }
    }
}
