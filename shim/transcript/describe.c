#include "describe.h"

#include "path.h"
#include "shell.h"
#include "text.h"

#include "base/utf8.h"
#include "redact/redact.h"

#define READ_TOOLS "Read read view"
#define EDIT_TOOLS "Edit Write MultiEdit NotebookEdit edit write multiedit apply_patch"
#define SEARCH_TOOLS "Grep Glob LS grep glob find ls view_image"
#define SHELL_TOOLS "Bash bash exec_command write_stdin shell shell_command local_shell"
#define PATCH_START "*** Begin Patch"

enum {
    MAX_SUMMARY = 256,
    MAX_PATH = 4096 /* anything longer names no file */
};

void description_free(struct description *description)
{
    redactor_free(description->redactor);
    buf_free(&description->summary);
    buf_free(&description->targets);
    buf_free(&description->cwd);
    buf_free(&description->workdir);
    buf_free(&description->path);
    buf_free(&description->command);
}

/* ---- The summary ----------------------------------------------------------------------------- */

static size_t count_lines(struct str text)
{
    size_t n = 0;
    for (; text.len; n++)
        str_split(&text, '\n');
    return n;
}

/* The whole text is redacted first, since a cut could hide what marks a secret as one. The line
 * lasts until the next call. */
static struct str redacted_first_line(struct description *description, struct str text)
{
    text = str_trim(text);
    if (!text.len)
        return text;
    if (!description->redactor)
        description->redactor = redactor_new();
    struct str safe = {0};
    if (description->redactor)
        safe.data = redact(description->redactor, text.data, text.len, &safe.len);
    if (!safe.data) {
        description->summary.failed = true;
        return STR("");
    }
    struct str line = text_before(safe, STR("\n"));
    /* A mask that took a line break with it may have drawn up text from further down. */
    if (safe.data != text.data && count_lines(safe) != count_lines(text))
        line = str_head(line, text_before(line, STR(REDACT_MASK)).len + STR(REDACT_MASK).len);
    return str_trim(line);
}

/* Cuts between words: the plugin also masks secrets that only it knows, if it sees them whole. */
static void put_line(struct description *description, struct str line)
{
    struct buf *summary = &description->summary;
    if (summary->len && line.len)
        buf_put_char(summary, ' ');
    if (line.len <= MAX_SUMMARY) {
        buf_put(summary, line);
        return;
    }
    const char *space = memrchr(line.data, ' ', MAX_SUMMARY - STR(UTF8_ELLIPSIS).len);
    if (!space) {
        utf8_put_capped(summary, line, MAX_SUMMARY);
        return;
    }
    buf_put(summary, str_head(line, (size_t)(space - line.data) + 1));
    buf_put(summary, STR(UTF8_ELLIPSIS));
}

static void put_text(struct description *description, struct str text)
{
    put_line(description, redacted_first_line(description, text));
}

void describe_text(struct description *description, struct str text)
{
    buf_clear(&description->summary);
    put_text(description, text);
}

/* ---- The targets ----------------------------------------------------------------------------- */

struct str description_target(const struct description *description, size_t index)
{
    struct str through = str_head(buf_str(&description->targets), description->target_ends[index]);
    return str_skip(through, index ? description->target_ends[index - 1] : 0);
}

static bool has_target(const struct description *description, struct str path)
{
    for (size_t i = 0; i < description->n_targets; i++)
        if (str_equal(description_target(description, i), path))
            return true;
    return false;
}

/* Returns the path as a summary should show it, until the next call. */
static struct str add_target(struct description *description, struct str path)
{
    if (!path.len || path.len > MAX_PATH || str_equal(path, STR("/dev/null")))
        return STR("");
    buf_clear(&description->path);
    path_put_resolved(&description->path, buf_str(&description->workdir), path);
    struct str inside;
    if (!path_is_under(buf_str(&description->path), buf_str(&description->cwd), &inside)) {
        description->n_outside++;
        return buf_str(&description->path);
    }
    if (inside.len && description->n_targets < HT_MAX_TARGETS && !has_target(description, inside)) {
        buf_put(&description->targets, inside);
        description->target_ends[description->n_targets++] = description->targets.len;
    }
    return inside;
}

static void visit_file(void *description, struct str path)
{
    add_target(description, path);
}

static void change_directory(void *context, struct str path)
{
    struct description *description = context;
    buf_clear(&description->path);
    path_put_resolved(&description->path, buf_str(&description->workdir), path);
    if (description->path.len <= MAX_PATH)
        buf_set(&description->workdir, buf_str(&description->path));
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
            struct str shown = add_target(description, str_trim(str_skip(line, headers[i].len)));
            if (n_files++ == 0 && summarise)
                put_text(description, shown);
        }
    }
    return n_files;
}

/* ---- Each kind of tool ----------------------------------------------------------------------- */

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
    buf_put(&description->summary, STR("apply_patch"));
    size_t n_files = add_patch_targets(description, patch, true);
    if (n_files > 1)
        buf_printf(&description->summary, " and %zu more", n_files - 1);
}

/* Only the first line is looked at, so a heredoc's body gives neither summary nor targets. */
static void describe_command(struct description *description, struct str command, bool summarise)
{
    struct str line = redacted_first_line(description, command);
    line = str_trim(text_before(text_before(line, STR("<<<")), STR(PATCH_START)));
    if (summarise)
        put_line(description, line);
    shell_visit_files(line, &(struct shell_visitor){description, visit_file, change_directory});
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
    change_directory(description,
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
            buf_clear(&description->summary);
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
    buf_put(&description->summary, use->name);
    struct str pattern = member_str(use->input, "pattern");
    put_text(description, pattern);
    struct str path =
        add_target(description, FIRST_MEMBER(use->input, "file_path", "path", "notebook_path"));
    if (pattern.len && path.len)
        buf_put(&description->summary, STR(" in"));
    put_text(description, path);
}

static void describe_other(struct description *description, const struct tool_use *use)
{
    struct str command = command_of(description, use->input);
    if (!str_equal(use->name, STR("PowerShell")))
        buf_put(&description->summary, use->name);
    if (command.len)
        describe_command(description, command, true);
    else
        put_text(description,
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
    description->n_targets = 0;
    description->n_outside = 0;
    buf_clear(&description->summary);
    buf_clear(&description->targets);
    buf_clear(&description->cwd);
    path_put_resolved(&description->cwd, str_head(cwd, MAX_PATH), STR(""));
    buf_set(&description->workdir, buf_str(&description->cwd));

    describe_by_name(description, use);
    if (!description->summary.len)
        buf_put(&description->summary, use->name);
    return !description->summary.failed && !description->targets.failed &&
           !description->cwd.failed && !description->workdir.failed && !description->path.failed &&
           !description->command.failed;
}
