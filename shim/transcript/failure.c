#include "failure.h"

#include "text.h"

static bool has_failure_code(struct str line, struct str label)
{
    return str_starts_with(line, label) &&
           !str_equal(str_trim(str_skip(line, label.len)), STR("0"));
}

static bool json_says_failed(struct parser *parser, struct str output)
{
    json_object *result = parser_parse(parser, output);
    bool failed = member_int(result, "exit_code") || member_is_true(result, "timed_out") ||
                  member_int(member(result, "metadata"), "exit_code");
    json_object_put(result);
    return failed;
}

bool codex_has_failed(struct parser *parser, struct str output)
{
    output = str_trim(output);
    if (str_starts_with(output, STR("{")))
        return json_says_failed(parser, output);
    if (str_starts_with(output, STR("apply_patch verification failed")) ||
        str_starts_with(output, STR("Script failed")))
        return true;
    while (output.len) {
        struct str line = str_split(&output, '\n');
        if (str_starts_with(line, STR("Output:")))
            break;
        if (has_failure_code(line, STR("Process exited with code ")) ||
            has_failure_code(line, STR("Exit code: ")) ||
            str_starts_with(line, STR("aborted by user")))
            return true;
    }
    return false;
}

bool crush_has_failed(struct str output)
{
    if (str_ends_with(str_trim(output), STR("</cwd>")))
        output = text_before(output, STR("<cwd>"));
    output = str_trim(output);
    if (str_ends_with(output, STR("Command was aborted before completion")))
        return true;
    bool is_nonzero = false;
    for (; output.len && ascii_is_digit(output.data[output.len - 1]); output.len--)
        is_nonzero |= output.data[output.len - 1] != '0';
    return is_nonzero && str_ends_with(output, STR("Exit code "));
}
