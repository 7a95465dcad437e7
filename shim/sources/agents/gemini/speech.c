/* Parts what a person typed from all else that Gemini records as a message of the user. */
#include "gemini.h"

#include "shim/sources/model/typed.h"

#define COMMAND_START STR("I ran the following shell command:\n```sh\n")
#define COMMAND_END STR("\n```\n\nThis produced the following result:\n```\n")

/* Gemini marks these in no other way. */
static const char *const notices[] = {
    "- **Workspace Directories:**",
    "Background execution update:",
    "Here is a summary of changes in the user's editor context",
    "Here is the user's editor context",
    "System: Please continue.",
    "System: Potential loop detected.",
    "This is the Gemini CLI. We are setting up",
    "User has manually exited Plan Mode.",
    "[Function Response:",
};

struct str gemini_first_text(struct json content)
{
    JSON_FOR_EACH (part, json_length(content) ? content : (struct json){}) {
        struct str text = json_is_object(part) ? json_get_str(part, "text") : json_str(part);
        if (text.len)
            return text;
    }
    return json_str(content);
}

static bool is_notice(struct str text)
{
    for (size_t i = 0; i < ARRAY_LEN(notices); i++) {
        if (str_starts_with(text, str_from(notices[i])))
            return true;
    }
    return str_contains(text, STR("<state_snapshot>"));
}

static bool has_results(struct json content)
{
    JSON_FOR_EACH (part, content) {
        if (json_exists(json_get(part, "functionResponse")))
            return true;
    }
    return false;
}

/* Gemini puts a backslash before each backslash and backtick of the command. */
static void read_command(struct speech *speech, struct str text)
{
    struct str command = str_before(text, COMMAND_END), result = str_after(text, COMMAND_END);
    if (!result.len)
        return;
    for (size_t i = 0; i < command.len; i++) {
        i += command.data[i] == '\\' && i + 1 < command.len &&
             (command.data[i + 1] == '\\' || command.data[i + 1] == '`');
        buf_put_char(&speech->text, command.data[i]);
    }
    struct str exited = STR("Command exited with code ");
    speech->kind = SPEECH_COMMAND;
    speech->outcome = (struct outcome){
        .is_error = str_starts_with(result, STR("Command was cancelled.")) ||
                    str_starts_with(result, STR("Command terminated by signal")),
        .n_bytes = str_before(result, STR("\n```")).len,
    };
    speech->outcome.has_exit_code =
        str_starts_with(result, exited) &&
        str_to_int(str_skip(result, exited.len), &speech->outcome.exit_code);
}

/* `displayContent` is what was typed, where that differs from what was sent. Early versions have
 * none, and put the files that a prompt names after it. */
static void read_prompt(struct speech *speech, struct json message, struct str sent)
{
    struct json shown = json_get(message, "displayContent");
    if (json_is_set(shown) && str_equal(sent, STR("Please continue.")))
        return;
    struct str text = json_is_set(shown) ? gemini_first_text(shown) : sent;
    typed_put(&speech->text, str_before(text, STR("--- Content from referenced")), "");
    if (speech->text.len)
        speech->kind = SPEECH_PROMPT;
}

void gemini_read_speech(struct speech *speech, struct json message)
{
    struct json content = json_get(message, "content");
    struct str text = gemini_first_text(content);
    speech->kind = SPEECH_NONE;
    buf_clear(&speech->text);
    if (str_starts_with(text, STR("User steering update:\n<user_input>"))) {
        speech->kind = SPEECH_STEERING;
        buf_put(&speech->text,
                str_trim(str_between(text, STR("<user_input>"), STR("</user_input>"))));
    } else if (has_results(content)) {
        return;
    } else if (str_starts_with(text, COMMAND_START)) {
        read_command(speech, str_skip(text, COMMAND_START.len));
    } else if (!is_notice(text)) {
        read_prompt(speech, message, text);
    }
}
