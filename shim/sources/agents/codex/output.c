#include "output.h"

#include "shim/sources/model/shell.h"
#include "shim/sources/model/times.h"

/* These answer in JSON, in a fixed phrase or not at all, unless they refuse. */
#define FIXED_FORM_TOOLS                                                               \
    "spawn_agent wait wait_agent close_agent resume_agent send_input interrupt_agent " \
    "send_message followup_task list_agents request_user_input request_permissions "   \
    "create_goal get_goal update_goal update_plan view_image "                         \
    "list_mcp_resources list_mcp_resource_templates read_mcp_resource"

static bool starts_with_any(struct str text, const char *const *starts)
{
    while (*starts && !str_starts_with(text, str_from(*starts)))
        starts++;
    return *starts;
}

#define STARTS_WITH_ANY(text, ...) \
    starts_with_any(text, (const char *const[]){__VA_ARGS__, nullptr})

struct json codex_output_content(struct json output)
{
    return json_is_object(output) ? json_get(output, "content") : output;
}

struct str codex_output_first_text(struct json output)
{
    struct json content = codex_output_content(output);
    return json_kind(content) == JSON_STRING ? json_str(content)
                                             : json_get_str(json_first(content), "text");
}

size_t codex_output_size(struct json output)
{
    struct json content = codex_output_content(output);
    size_t size = json_str_len(content);
    JSON_FOR_EACH (block, content)
        size += json_str_len(json_get(block, "text")) + (size != 0);
    return size;
}

bool codex_number_after(struct str text, struct str label, int64_t *number)
{
    return str_starts_with(text, label) && str_to_int(str_skip(text, label.len), number);
}

struct result codex_result_of_header(struct str text)
{
    /* Some versions first repeat the command, whose lines could be anything. */
    if (str_starts_with(text, STR("Command: ")))
        text = str_skip(text, str_before(text, STR("\nWall time: ")).len + 1);

    struct result result = {0};
    struct outcome *outcome = &result.outcome;
    while (text.len) {
        struct str line = str_split(&text, '\n');
        if (codex_number_after(line, STR("Process exited with code "), &outcome->exit_code) ||
            codex_number_after(line, STR("Exit code: "), &outcome->exit_code))
            result.is_known = outcome->has_exit_code = true;
        else if (codex_number_after(line, STR("Process running with session ID "), &result.process))
            result.is_known = true;
        else if (str_starts_with(line, STR("aborted by user")) || str_equal(line, STR("aborted")))
            result.is_aborted = outcome->is_error = true;
        else if (!str_starts_with(line, STR("Wall time")) &&
                 !str_starts_with(line, STR("Chunk ID: ")))
            break;
    }
    return result;
}

struct result codex_result_of_json(struct json object)
{
    struct json metadata = json_get(object, "metadata");
    struct json fields = json_exists(json_get(metadata, "exit_code")) ? metadata : object;
    struct result result = {.outcome.is_error = json_get_bool(fields, "timed_out")};
    result.outcome.has_exit_code =
        json_to_int(json_get(fields, "exit_code"), &result.outcome.exit_code);
    if (!result.outcome.has_exit_code)
        result.process = json_get_int(fields, "session_id");
    result.is_known = result.outcome.has_exit_code || result.process;
    double seconds = json_double(json_get(fields, "duration_seconds"));
    if (seconds > 0 && seconds < 1e9)
        result.duration = duration_from_ms((int64_t)(seconds * 1000));
    return result;
}

static bool is_separator(char c)
{
    return c == ' ' || c == '_' || c == ':' || c == '=';
}

static struct str skip_word(struct str text, struct str word)
{
    if (str_equal_fold(str_head(text, word.len), word))
        text = str_skip(text, word.len);
    return str_skip(text, str_span(text, is_separator));
}

/* Finds the number after a word, in any letter case, which a second word may follow. */
static bool find_label(struct str line, struct str word, struct str second, int64_t *number)
{
    constexpr size_t longest_label = 200;
    for (size_t i = 0; line.len <= longest_label && i < line.len; i++) {
        struct str rest = str_skip(line, i);
        if ((!i || !ascii_is_letter(line.data[i - 1])) &&
            str_equal_fold(str_head(rest, word.len), word) &&
            str_to_int(skip_word(skip_word(rest, word), second), number))
            return true;
    }
    return false;
}

struct result codex_result_of_labels(struct str text, bool may_have_exit_code,
                                     bool may_have_process)
{
    struct result result = {0};
    const struct str lines[] = {
        str_after_last(text, STR("\n")),
        str_before(text, STR("\n")),
        str_before(str_after(text, STR("\n")), STR("\n")),
    };
    for (size_t i = 0; i < ARRAY_LEN(lines) && !result.is_known; i++) {
        result.outcome.has_exit_code =
            may_have_exit_code &&
            find_label(lines[i], STR("exit"), STR("code"), &result.outcome.exit_code);
        result.is_known =
            result.outcome.has_exit_code ||
            (may_have_process && find_label(lines[i], STR("session"), STR("id"), &result.process));
    }
    return result;
}

/* After a pipe, or in any list but one of `&&`, the exit code may be another program's. */
static bool stops_at_failure(struct str script)
{
    struct shell_lexer lexer = {.rest = script};
    const char *last_end = nullptr;
    for (struct shell_command command; shell_next(&lexer, &command);) {
        if (!command.n_words)
            continue;
        struct str first = command.words[0], last = command.words[command.n_words - 1];
        if (last_end &&
            !str_contains((struct str){last_end, (size_t)(first.data - last_end)}, STR("&&")))
            return false;
        last_end = last.data + last.len;
    }
    return true;
}

static bool is_line_of_failure(struct str command, struct str action, struct str line)
{
    if (str_equal(str_before(line, STR(": ")), str_before(command, STR(" "))) &&
        str_contains(line, STR(": No such file or directory")))
        return true;
    /* What these print is a file's text, which may be a log. */
    if (str_is_one_of(action, "read search"))
        return false;
    bool is_pytests = str_starts_with(line, STR("=")) && str_contains(line, STR(" failed"));
    return is_pytests || str_equal(line, STR("FAIL")) ||
           str_ends_with(line, STR(": command not found")) ||
           STARTS_WITH_ANY(line, "fatal: ", "make: *** ", "npm error ", "error: could not compile",
                           "error: test failed", "error: script \"", "zsh:1: ");
}

bool codex_output_tells_of_failure(struct str command, struct str action, struct str output)
{
    output = str_trim(output);
    struct str line = str_contains(output, STR("\n")) ? str_after_last(output, STR("\n")) : output;
    return is_line_of_failure(command, action, line) && stops_at_failure(command);
}

/* What Codex answers in place of any tool. */
static bool is_refusal(struct str tool, struct str text)
{
    struct str after_name = str_starts_with(text, tool) ? str_skip(text, tool.len) : STR("");
    return STARTS_WITH_ANY(text, "unsupported call:", "unsupported custom tool call:",
                           "failed to parse function arguments", "err: ", "aborted before ",
                           "tool call error", "tool call failed", "tool call cancelled",
                           "Tool call blocked by", "user rejected MCP tool call",
                           "user cancelled MCP tool call", "This action was rejected",
                           "This tool is unavailable", "automatic approval review ") ||
           STARTS_WITH_ANY(after_name, " failed", " is unavailable", " is not allowed",
                           " handler received", " expects ") ||
           (codex_tool_kind(tool) == TOOL_READ &&
            STARTS_WITH_ANY(text, "unable to ", "failed to "));
}

/* Codex has hundreds of ways to refuse, and they change. Where it gives a success a fixed form,
 * any sentence in its place is a refusal. */
static bool is_sentence(struct str text)
{
    struct str line = str_split(&text, '\n');
    return str_contains(str_after(line, STR(" ")), STR(" ")) &&
           !STARTS_WITH_ANY(line, "{", "[", "<", "Success", "Wall time", "attached local image",
                            "Warning: truncated output", "Total output lines");
}

struct result codex_result_of(struct json_parser *parser, struct str tool, struct str text)
{
    enum tool_kind kind = codex_tool_kind(tool);
    bool runs_command = kind == TOOL_SHELL || kind == TOOL_PATCH || codex_is_poll(tool);
    if (runs_command && str_starts_with(text, STR("{")))
        return codex_result_of_json(json_parse(parser, text));

    struct result result = codex_result_of_header(text);
    if (!runs_command)
        result = (struct result){.is_aborted = result.is_aborted};
    if (!result.is_known)
        result.outcome.is_error =
            result.is_aborted || is_refusal(tool, text) ||
            ((runs_command || str_is_one_of(tool, FIXED_FORM_TOOLS)) && is_sentence(text));
    return result;
}
