#include "describe.h"

#include "item.h"
#include "shell.h"

#define PATCH_START STR("*** Begin Patch")

/* The agents' names for the members of an input, the most telling first. */
#define PATH_MEMBERS "file_path", "filePath", "path", "absolute_path", "notebook_path", "dir_path"
#define WORKDIR_MEMBERS \
    "workdir", "working_dir", "working_directory", "cwd", "dir_path", "directory"
#define PATCH_MEMBERS "input", "patch", "patchText"
#define SUBAGENT_MEMBERS "subagent_type", "agent_type", "agent_name", "agent"
#define PROSE_MEMBERS "subject", "description", "task_name", "query", "url", "command"

enum {
    MAX_PATH = 4096
};

enum tool_kind tool_kind_of(tool_names names, struct str name)
{
    for (enum tool_kind kind = 0; kind < N_TOOL_KINDS; kind++) {
        if (names[kind] && str_is_one_of(name, names[kind]))
            return kind;
    }
    return TOOL_OTHER;
}

void description_free(struct description *description)
{
    summary_free(&description->summary);
    targets_free(&description->targets);
    buf_free(&description->workdir);
    buf_free(&description->paths);
    buf_free(&description->script);
    buf_free(&description->key);
    buf_free(&description->command);
    buf_free(&description->word);
}

static struct str add_path(struct description *description, struct str path)
{
    if (path.len)
        list_add(&description->paths, path);
    return targets_add(&description->targets, path);
}

/* Of a tool that is not understood, any string may name a path. */
static void add_strings(struct description *description, struct json value)
{
    struct str text = json_str(value);
    if (text.len) {
        buf_put(&description->script, text);
        buf_put_char(&description->script, '\n');
    }
    if (text.len && text.len < MAX_PATH && !str_contains(text, STR("\n")))
        list_add(&description->paths, text);
    JSON_FOR_EACH (child, value)
        add_strings(description, child);
}

/* ---- Patches --------------------------------------------------------------------------------- */

/* A patch's own lines start with a space, "+" or "-", so only its headers can match. */
static struct str next_patched_file(struct str *patch)
{
    while (patch->len) {
        struct str line = str_split(patch, '\n');
        struct str verb = str_starts_with(line, STR("*** ")) ? str_split(&line, ':') : STR("");
        if (str_ends_with(verb, STR(" File")) || str_equal(verb, STR("*** Move to")))
            return str_trim(line);
    }
    return STR("");
}

static void describe_patch(struct description *description, struct str patch)
{
    description->action = STR("edit");
    buf_set(&description->summary.text, STR("apply_patch"));
    size_t n_files = 0;
    for (struct str file; (file = next_patched_file(&patch)).len;) {
        struct str shown = add_path(description, file);
        if (n_files++ == 0)
            summary_add(&description->summary, shown);
    }
    if (n_files > 1)
        buf_printf(&description->summary.text, " and %zu more", n_files - 1);
}

/* ---- Commands -------------------------------------------------------------------------------- */

/* The command as one string, whether it was given as that or as an argument vector. */
static struct str command_of(struct description *description, struct json input)
{
    struct json argv = json_get(input, "command");
    if (!json_length(argv))
        return JSON_ANY_STR(input, "command", "cmd");

    struct buf *command = &description->command;
    bool is_script = false;
    size_t n_left = json_length(argv);
    buf_clear(command);
    JSON_FOR_EACH (argument, argv) {
        if (--n_left == 0 && is_script)
            return json_str(argument);
        is_script = str_is_one_of(json_str(argument), "-c -lc -Command /c");
        buf_put(command, json_str(argument));
        buf_put_char(command, ' ');
    }
    return buf_str(command);
}

/* The first line that runs something, without its comment or the text of a here-string. */
static struct str first_command_line(struct str script)
{
    struct str line = STR("");
    while (script.len &&
           (!line.len || line.data[0] == '#' || str_starts_with(line, STR("set -")))) {
        line = str_trim(str_split(&script, '\n'));
        line = str_before(str_before(line, STR("<<<")), PATCH_START);
    }
    struct shell_lexer lexer = {.rest = str_contains(line, STR("#")) ? line : STR("")};
    for (struct shell_command command; shell_next(&lexer, &command);)
        continue;
    return str_trim(lexer.comment ? str_head(line, (size_t)(lexer.comment - line.data)) : line);
}

static void visit_file(void *targets, struct str path)
{
    targets_add(targets, path);
}

static void visit_directory(void *targets, struct str path)
{
    targets_change_directory(targets, path);
}

static void describe_shell(struct description *description, const struct tool_use *use)
{
    struct str command = use->text.len ? use->text : command_of(description, use->input);
    buf_put(&description->script, command);
    struct str patch = str_skip(command, str_before(command, PATCH_START).len);
    if (patch.len && str_starts_with(str_trim(command), STR("apply_patch"))) {
        describe_patch(description, patch);
        return;
    }
    description->action = shell_action(command);
    struct str safe = summary_redact(&description->summary, str_before(command, PATCH_START));
    struct str line = first_command_line(safe);
    if (line.len)
        buf_clear(&description->summary.text);
    summary_add_line(&description->summary, line);
    shell_visit_files(safe, &description->word,
                      &(struct shell_visitor){&description->targets, visit_file, visit_directory});
    for (struct str file; (file = next_patched_file(&patch)).len;)
        add_path(description, file);
}

/* ---- Other tools ----------------------------------------------------------------------------- */

static void describe_file_tool(struct description *description, const struct tool_use *use,
                               struct str action)
{
    description->action = action;
    struct str pattern = json_get_str(use->input, "pattern");
    struct str path = use->text.len ? use->text : JSON_ANY_STR(use->input, PATH_MEMBERS);
    description->quotes_prose |= str_contains(pattern, STR(" "));
    summary_add(&description->summary, pattern);
    struct str shown = add_path(description, path);
    if (pattern.len && shown.len)
        buf_put(&description->summary.text, STR(" in"));
    summary_add(&description->summary, shown);

    /* A search's pattern or filter may be a path too, taken from where it searches. */
    JSON_FOR_EACH (member, use->kind == TOOL_SEARCH && path.len ? use->input : (struct json){}) {
        if (str_is_one_of(json_name(member), "pattern glob include") && json_str(member).len) {
            buf_printf(&description->paths, "%.*s/", STR_ARG(path));
            list_add(&description->paths, json_str(member));
        }
    }
    if (use->kind != TOOL_EDIT || !path.len)
        add_strings(description, use->input);
}

/* A name is one word. With more, it is prose like the rest. */
static void add_name(struct description *description, struct str name)
{
    description->quotes_prose |= str_contains(name, STR(" "));
    summary_add(&description->summary, name);
}

static void describe_other(struct description *description, const struct tool_use *use)
{
    if (use->kind == TOOL_SUBAGENT)
        add_name(description,
                 use->text.len ? use->text : JSON_ANY_STR(use->input, SUBAGENT_MEMBERS));
    else
        add_name(description, json_get_str(use->input, "skill"));
    struct str prose = JSON_ANY_STR(use->input, PROSE_MEMBERS);
    description->quotes_prose |= prose.len != 0;
    summary_add(&description->summary, prose);

    buf_put(&description->script, use->text);
    buf_put_char(&description->script, '\n');
    add_strings(description, use->input);
}

static void describe_by_kind(struct description *description, const struct tool_use *use)
{
    switch (use->kind) {
    case TOOL_SHELL:
        describe_shell(description, use);
        break;
    case TOOL_READ:
        describe_file_tool(description, use, STR("read"));
        break;
    case TOOL_EDIT:
        describe_file_tool(description, use, STR("edit"));
        break;
    case TOOL_SEARCH:
        describe_file_tool(description, use, STR("search"));
        break;
    case TOOL_PATCH:
        describe_patch(description,
                       use->text.len ? use->text : JSON_ANY_STR(use->input, PATCH_MEMBERS));
        break;
    default:
        describe_other(description, use);
    }
}

bool describe(struct description *description, const struct tool_use *use, struct str root,
              struct str folder)
{
    description->action = STR("other");
    description->quotes_prose = false;
    buf_set(&description->summary.text, use->name);
    buf_clear(&description->paths);
    buf_clear(&description->script);
    buf_set(&description->workdir, use->workdir);
    if (!use->workdir.len && use->kind == TOOL_SHELL)
        buf_set(&description->workdir, JSON_ANY_STR(use->input, WORKDIR_MEMBERS));
    targets_start(&description->targets, root, folder);
    targets_change_directory(&description->targets, buf_str(&description->workdir));

    describe_by_kind(description, use);
    if (use->program.len) {
        buf_put_char(&description->script, '\n');
        buf_put(&description->script, use->program);
    }
    return !(description->summary.text.failed || targets_failed(&description->targets) ||
             description->workdir.failed || description->paths.failed ||
             description->script.failed || description->key.failed || description->command.failed ||
             description->word.failed);
}
