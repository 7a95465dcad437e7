#include "output.h"

#include "shim/sources/model/times.h"

/* These answer in JSON, unless they refuse. */
#define JSON_TOOLS                                                                         \
    "spawn_agent wait wait_agent close_agent resume_agent send_input interrupt_agent "     \
    "list_agents request_user_input request_permissions create_goal get_goal update_goal " \
    "list_mcp_resources list_mcp_resource_templates read_mcp_resource"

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

/* What Codex answers in place of any tool. */
static bool is_refusal(struct str tool, struct str text)
{
    static const char *const starts[] = {
        "unsupported call:",
        "unsupported custom tool call:",
        "failed to parse function arguments",
        "err: ",
        "tool call error",
        "tool call failed",
        "tool call cancelled",
        "Tool call blocked by",
        "user rejected MCP tool call",
        "user cancelled MCP tool call",
        "This action was rejected",
    };
    for (size_t i = 0; i < ARRAY_LEN(starts); i++) {
        if (str_starts_with(text, str_from(starts[i])))
            return true;
    }
    struct str rest = str_starts_with(text, tool) ? str_skip(text, tool.len) : STR("");
    return str_starts_with(rest, STR(" failed")) || str_starts_with(rest, STR(" is unavailable")) ||
           str_starts_with(rest, STR(" is not allowed")) ||
           str_starts_with(rest, STR(" handler received")) ||
           (codex_tool_kind(tool) == TOOL_READ &&
            (str_starts_with(text, STR("unable to ")) || str_starts_with(text, STR("failed to "))));
}

/* Codex has hundreds of ways to refuse, and they change. Where it gives a success a fixed form,
 * any sentence in its place is a refusal. */
static bool is_sentence(struct str text)
{
    struct str line = str_split(&text, '\n');
    return str_contains(str_after(line, STR(" ")), STR(" ")) && line.data[0] != '{' &&
           line.data[0] != '[' && !str_starts_with(line, STR("Success")) &&
           !str_starts_with(line, STR("Wall time")) &&
           !str_starts_with(line, STR("Warning: truncated output")) &&
           !str_starts_with(line, STR("Total output lines"));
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
            ((runs_command || str_is_one_of(tool, JSON_TOOLS)) && is_sentence(text));
    return result;
}
