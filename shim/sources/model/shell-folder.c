/* Where a shell may be after a command. A `cd` can fail, be skipped or run in a subshell, so the
 * answer is a list of folders, with the likeliest first. */
#include "call.h"
#include "shell.h"

enum {
    MAX_FOLDERS = 32 /* past this, the list says only that some are unknown */
};

#define RETURNERS "popd pop-location"

struct trail {
    struct session *session;
    struct buf folders;
    struct buf next;
    size_t n_next;
    bool has_destination;
};

static bool is_blank_or_and(char c)
{
    return ascii_is_space(c) || c == '&';
}

/* Where the script's last chain of `&&` begins. If the script succeeds, each `cd` from there on has
 * run, in the shell itself, and succeeded. */
static const char *last_chain(struct str script)
{
    const char *chain = script.data, *end = script.data + script.len;
    struct shell_lexer lexer = {.rest = script};
    struct shell_command command;
    for (struct str from = script; shell_next(&lexer, &command); from = lexer.rest) {
        struct program program = shell_program(command.n_words ? command.words[0] : STR(""));
        if (program_is(&program, "exit return exec"))
            return end;
        bool moves = program_is(&program, SHELL_MOVERS " " RETURNERS);
        const char *rest = end - lexer.rest.len;
        bool is_doubled = lexer.rest.len && rest[0] == rest[-1];
        bool is_last = !str_trim(lexer.rest).len && !strchr("&)`", rest[-1]);
        bool goes_on = is_doubled ? rest[-1] == '&' : rest[-1] == '|' && !moves;
        bool is_plain =
            !moves || (from.data + str_span(from, is_blank_or_and) == command.words[0].data &&
                       (from.data == script.data || from.data[-1] != '|'));
        if (!is_plain || !(is_last || goes_on))
            chain = rest;
    }
    return chain;
}

static void add_next(struct trail *trail, struct str folder)
{
    if (trail->n_next >= MAX_FOLDERS)
        folder = STR("");
    if (list_has(buf_str(&trail->next), folder))
        return;
    list_add(&trail->next, folder);
    trail->n_next++;
}

static void add_all(struct trail *trail, struct str folders)
{
    LIST_FOR_EACH (folder, folders)
        add_next(trail, folder);
}

static void ignore_file(void *, struct str)
{
}

static void add_destinations(void *context, struct str path)
{
    struct trail *trail = context;
    struct targets *targets = &trail->session->reader->workspace->description.targets;
    trail->has_destination = true;
    LIST_FOR_EACH (folder, buf_str(&trail->folders)) {
        targets_start(targets, folder, folder);
        targets_change_directory(targets, path);
        bool is_known = !targets_failed(targets) && (folder.len || path.data[0] == '/');
        add_next(trail, is_known ? buf_str(&targets->workdir) : STR(""));
    }
}

static void follow_command(struct trail *trail, const struct shell_command *command, bool is_likely,
                           bool is_sure)
{
    struct session *session = trail->session;
    struct program program = shell_program(command->words[0]);
    struct str last = command->words[command->n_words - 1];
    struct str text = {command->words[0].data,
                       (size_t)(last.data + last.len - command->words[0].data)};
    buf_clear(&trail->next);
    trail->n_next = 0;
    trail->has_destination = false;
    if (!is_likely)
        add_all(trail, buf_str(&trail->folders));
    shell_visit_files(text, &session->reader->workspace->description.word,
                      &(struct shell_visitor){trail, ignore_file, add_destinations});
    if (!is_sure || !trail->has_destination)
        add_all(trail, buf_str(&trail->folders));
    if (program_is(&program, RETURNERS) || str_equal(last, STR("-")))
        add_all(trail, buf_str(&session->visited));
    else if (!trail->has_destination)
        add_next(trail, STR(""));
    buf_set(&trail->folders, buf_str(&trail->next));
}

void call_follow_shell(struct session *session, const struct call *call, enum shell_result result)
{
    struct str script = call->kind == TOOL_SHELL ? call->item->origin.script : STR("");
    struct trail trail = {.session = session};
    const char *chain = nullptr;
    struct shell_lexer lexer = {.rest = script};
    for (struct shell_command command; shell_next(&lexer, &command);) {
        struct program program = shell_program(command.n_words ? command.words[0] : STR(""));
        if (!program_is(&program, SHELL_MOVERS " " RETURNERS))
            continue;
        if (!chain) {
            chain = last_chain(script);
            session_get_folders(session, &trail.folders);
        }
        const char *start = command.words[0].data;
        bool opens_subshell = start > script.data && start[-1] == '(';
        follow_command(&trail, &command, result != SHELL_FAILED && !opens_subshell,
                       result == SHELL_SUCCEEDED && start >= chain);
    }
    if (chain)
        session_move_among(
            session, trail.folders.failed || trail.next.failed ? STR("") : buf_str(&trail.folders));
    buf_free(&trail.folders);
    buf_free(&trail.next);
}
