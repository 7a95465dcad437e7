#include "describe.h"

#include "shell.h"
#include "text.h"

#define READ_TOOLS "Read read view"
#define EDIT_TOOLS "Edit Write MultiEdit NotebookEdit edit write multiedit apply_patch"
#define SEARCH_TOOLS "Grep Glob LS grep glob find ls view_image"
#define SHELL_TOOLS "Bash bash exec_command write_stdin shell shell_command local_shell"
#define PATCH_START "*** Begin Patch"

void description_free(struct description *description)
{
    summary_free(&description->summary);
    targets_free(&description->targets);
    buf_free(&description->command);
}

static void visit_file(void *targets, struct str path)
{
    targets_add(targets, path);
}

static void visit_directory(void *targets, struct str path)
{
    targets_change_directory(targets, path);
}

/* A patch's own lines start with a space, "+" or "-", so only its headers can match. Returns how
 * many there were. */
static size_t add_patch_targets(struct description *description, struct str patch, bool summarise)
{
    const struct str headers[] = {STR("*** Add File: "), STR("*** Update File: "),
                                  STR("*** Delete File: "), STR("*** Move to: ")};
    size_t n_files = 0;
    while (patch.len) {
        struct str line = str_split(&patch, '\n');
        for (size_t i = 0; i < ARRAY_LEN(headers); i++) {
            if (!str_starts_with(line, headers[i]))
                continue;
            struct str shown =
                targets_add(&description->targets, str_trim(str_skip(line, headers[i].len)));
            if (n_files++ == 0 && summarise)
                summary_add(&description->summary, shown);
        }
    }
    return n_files;
}

static struct str first_member(json_object *input, const char *const *keys)
{
    struct str value = STR("");
    for (; *keys && !value.len; keys++)
        value = member_str(input, *keys);
    return value;
}

#define FIRST_MEMBER(input, ...) first_member(input, (const char *const[]){__VA_ARGS__, NULL})

static void describe_patch(struct description *description, struct str patch)
{
    description->action = STR("edit");
    buf_put(&description->summary.text, STR("apply_patch"));
    size_t n_files = add_patch_targets(description, patch, true);
    if (n_files > 1)
        buf_printf(&description->summary.text, " and %zu more", n_files - 1);
}

/* Only the first line is looked at, so a heredoc's body gives neither summary nor targets. */
static void describe_command(struct description *description, struct str command, bool summarise)
{
    struct str line = summary_first_line(&description->summary, command);
    line = str_trim(text_before(text_before(line, STR("<<<")), STR(PATCH_START)));
    if (summarise)
        summary_add_line(&description->summary, line);
    shell_visit_files(line,
                      &(struct shell_visitor){&description->targets, visit_file, visit_directory});
    if (str_contains(line, STR("apply_patch")))
        add_patch_targets(description, command, false);
}

/* The command as one string, whether it was given as that or as an argument vector. */
static struct str command_of(struct description *description, json_object *input)
{
    json_object *argv = member(input, "command");
    size_t argc = n_elements(argv);
    if (!argc)
        return FIRST_MEMBER(input, "command", "cmd");
    if (argc > 2 && is_one_of(as_str(json_object_array_get_idx(argv, argc - 2)), "-c -lc -Command"))
        return as_str(json_object_array_get_idx(argv, argc - 1));

    struct buf *command = &description->command;
    buf_clear(command);
    JSON_FOR_EACH (argument, argv) {
        buf_put(command, as_str(argument));
        buf_put_char(command, ' ');
    }
    return buf_str(command);
}

static void describe_shell(struct description *description, json_object *input)
{
    targets_change_directory(&description->targets,
                             FIRST_MEMBER(input, "workdir", "working_dir", "working_directory"));
    struct str command = command_of(description, input);
    if (str_starts_with(command, STR("apply_patch " PATCH_START))) {
        describe_patch(description, command);
        return;
    }
    description->action = shell_action(command);
    describe_command(description, command, true);
}

/* Takes the JavaScript string literal that `script` starts with, if any. */
static struct str next_literal(struct description *description, struct str *script)
{
    struct buf *literal = &description->command;
    buf_clear(literal);
    *script = str_trim(*script);
    if (!script->len || !is_one_of(str_head(*script, 1), "\" ' `"))
        return STR("");
    size_t i = 1;
    for (; i < script->len && script->data[i] != script->data[0]; i++) {
        bool is_escaped = script->data[i] == '\\' && i + 1 < script->len;
        char c = script->data[i += is_escaped];
        buf_put_char(literal, is_escaped && c == 'n' ? '\n' : c);
    }
    *script = str_skip(*script, i + 1);
    return buf_str(literal);
}

/* Codex's `exec` tool runs JavaScript. The script may hold anything, so it is described by the
 * patches and commands that are written literally in it. */
static void describe_script(struct description *description, struct str script)
{
    size_t n_commands = 0;
    description->action = STR("exec");
    for (struct str rest = script; rest.len;) {
        bool is_command =
            str_starts_with(rest, STR("cmd:")) || str_starts_with(rest, STR("\"cmd\":"));
        if (is_command)
            rest = text_after(rest, STR(":"));
        struct str literal = next_literal(description, &rest);
        if (!literal.len) {
            rest = str_skip(rest, 1);
        } else if (str_starts_with(literal, STR(PATCH_START))) {
            buf_clear(&description->summary.text);
            describe_patch(description, literal);
            return;
        } else if (is_command) {
            struct str action = shell_action(literal);
            bool agrees = n_commands++ == 0 || str_equal(action, description->action);
            description->action = agrees ? action : STR("exec");
            describe_command(description, literal, n_commands == 1);
        }
    }
}

static void describe_file_tool(struct description *description, const struct tool_use *use,
                               struct str action)
{
    description->action = action;
    buf_put(&description->summary.text, use->name);
    struct str pattern = member_str(use->input, "pattern");
    summary_add(&description->summary, pattern);
    struct str path = targets_add(&description->targets,
                                  FIRST_MEMBER(use->input, "file_path", "path", "notebook_path"));
    if (pattern.len && path.len)
        buf_put(&description->summary.text, STR(" in"));
    summary_add(&description->summary, path);
}

static void describe_other(struct description *description, const struct tool_use *use)
{
    struct str command = command_of(description, use->input);
    if (!str_equal(use->name, STR("PowerShell")))
        buf_put(&description->summary.text, use->name);
    if (command.len)
        describe_command(description, command, true);
    else
        summary_add(&description->summary,
                    FIRST_MEMBER(use->input, "skill", "subject", "description", "query", "url"));
}

static void describe_by_name(struct description *description, const struct tool_use *use)
{
    struct str name = use->name;
    struct str text = use->raw_input;
    if (str_equal(name, STR("apply_patch")))
        describe_patch(description, text.len ? text : FIRST_MEMBER(use->input, "input", "patch"));
    else if (is_one_of(name, SHELL_TOOLS))
        describe_shell(description, use->input);
    else if (is_one_of(name, READ_TOOLS))
        describe_file_tool(description, use, STR("read"));
    else if (is_one_of(name, EDIT_TOOLS))
        describe_file_tool(description, use, STR("edit"));
    else if (is_one_of(name, SEARCH_TOOLS))
        describe_file_tool(description, use, STR("search"));
    else if (str_equal(name, STR("exec")) && text.len)
        describe_script(description, text);
    else if (is_one_of(name, "js js_repl"))
        description->action = shell_action(text.len ? text : member_str(use->input, "code"));
    else
        describe_other(description, use);
}

bool describe(struct description *description, const struct tool_use *use, struct str cwd)
{
    description->action = STR("other");
    buf_clear(&description->summary.text);
    targets_start(&description->targets, cwd);

    describe_by_name(description, use);
    if (!description->summary.text.len)
        buf_put(&description->summary.text, use->name);
    return !description->summary.text.failed && !targets_failed(&description->targets) &&
           !description->command.failed;
}
