/* Claude Code files much under the user's name. Recent versions say who wrote each record, and
 * that decides. For earlier ones the text has to tell. */
#include "claude.h"

#include "shim/sources/model/typed.h"

enum author {
    AUTHOR_UNKNOWN,
    AUTHOR_PERSON,
    AUTHOR_OTHER,
};

struct str claude_first_text(struct json content)
{
    JSON_FOR_EACH (block, content) {
        struct json text = json_get(block, "text");
        if (json_exists(text))
            return json_str(text);
    }
    return json_str(content);
}

static enum author author_of(struct json record)
{
    struct str origin = json_get_str(json_get(record, "origin"), "kind");
    struct str mode = json_get_str(record, "commandMode");
    struct str row = json_get_str(record, "rowSource");
    if (origin.len)
        return str_equal(origin, STR("human")) ? AUTHOR_PERSON : AUTHOR_OTHER;
    if ((mode.len && !str_equal(mode, STR("prompt"))) || str_is_one_of(row, "recorded harness") ||
        json_has(record, "promptSource", "system"))
        return AUTHOR_OTHER;
    return mode.len || json_get_str(record, "promptSource").len ? AUTHOR_PERSON : AUTHOR_UNKNOWN;
}

static void put_typed(struct buf *out, struct str text, enum author author)
{
    text = str_trim(text);
    bool is_all_tags = str_starts_with(text, STR("<")) && str_ends_with(text, STR(">"));
    size_t len_before = out->len;
    typed_put(out, text, "");
    /* With no record of its author, a lone element of any name may be the agent's. */
    if (author != AUTHOR_PERSON && is_all_tags && str_ends_with(buf_str(out), text))
        out->len = len_before;
}

/* The records that Claude Code writes in a form of its own, whoever caused them. */
static enum speech read_fixed_form(struct str first, struct buf *text)
{
    if (str_starts_with(first, STR("[Request interrupted by user")))
        return SPEECH_INTERRUPT;
    if (str_starts_with(first, STR("<local-command-std")) ||
        str_starts_with(first, STR("<bash-std")))
        return SPEECH_COMMAND_OUTPUT;
    if (str_starts_with(first, STR("<bash-input>"))) {
        buf_put(text, str_between(first, STR("<bash-input>"), STR("</bash-input>")));
        return SPEECH_SHELL_COMMAND;
    }
    if (str_starts_with(first, STR("<task-notification>")) ||
        str_starts_with(first, STR("<teammate-message")))
        return SPEECH_WAKE_UP;
    if (!str_starts_with(first, STR("<command-")))
        return SPEECH_NONE;
    struct str arguments =
        str_trim(str_between(first, STR("<command-args>"), STR("</command-args>")));
    buf_put(text, str_between(first, STR("<command-name>"), STR("</command-name>")));
    buf_printf(text, "%s%.*s", arguments.len ? " " : "", STR_ARG(arguments));
    return SPEECH_TYPED;
}

/* Early versions flag none of these, though they may quote a summary or a hook's output. */
static bool is_notice(struct str text)
{
    struct str first_line = str_before(text, STR("\n"));
    struct str after_tool = str_after(first_line, STR(" "));
    return str_equal(after_tool, STR("hook feedback:")) ||
           str_equal(after_tool, STR("operation feedback:")) ||
           str_starts_with(text, STR("Operation stopped by hook")) ||
           str_starts_with(text, STR("This session is being continued from a previous")) ||
           str_starts_with(text, STR("Unknown slash command: ")) ||
           str_equal(text, STR("Commands are in the form `/command [args]`"));
}

enum speech claude_speech(struct json record, struct json content, struct buf *text)
{
    buf_clear(text);
    enum author author = author_of(record);
    struct str first = str_trim(claude_first_text(content));
    if (json_get_bool(record, "isCompactSummary") || (author != AUTHOR_PERSON && is_notice(first)))
        return SPEECH_NONE;

    enum speech speech = read_fixed_form(first, text);
    bool is_typed = author != AUTHOR_OTHER && !json_get_bool(record, "isMeta") &&
                    !json_get_bool(record, "isSynthetic") &&
                    !json_is_set(json_get(record, "sourceToolUseID"));
    if (speech != SPEECH_NONE && (is_typed || speech != SPEECH_TYPED))
        return speech;
    if (!is_typed) {
        bool starts_turn = json_is_set(json_get(record, "turnPromptId")) ||
                           (author == AUTHOR_OTHER && json_is_set(json_get(record, "origin")));
        return starts_turn ? SPEECH_WAKE_UP : SPEECH_NONE;
    }
    /* The user approved a plan, and the model wrote it. */
    if (json_is_set(json_get(record, "planContent")) ||
        str_starts_with(first, STR("Implement the following plan:\n")))
        return SPEECH_TYPED;

    bool has_attachment = false;
    put_typed(text, json_str(content), author);
    JSON_FOR_EACH (block, content) {
        has_attachment |= !json_has(block, "type", "text");
        if (json_has(block, "type", "text"))
            put_typed(text, json_get_str(block, "text"), author);
    }
    return text->len || has_attachment || author == AUTHOR_PERSON ? SPEECH_TYPED : SPEECH_NONE;
}
