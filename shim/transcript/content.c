#include "content.h"

#include <stdio.h>

#include "text.h"

#define REMINDER_START STR("<system-reminder>")
#define REMINDER_END STR("</system-reminder>")

enum {
    MAX_TAG_NAME = 60
};

size_t content_size(json_object *content)
{
    size_t size = as_str(content).len;
    JSON_FOR_EACH (block, content) {
        size_t n = member_str(block, "text").len;
        if (!n)
            n = member_str(block, "content").len;
        size += n + (size && n);
    }
    return size;
}

/* Whole texts that an agent files under the user's name. Some of them quote output and files. */
static bool is_injected(struct str text)
{
    const struct str starts[] = {
        STR("# AGENTS.md instructions"),
        STR("<task-notification>"),
        STR("This session is being continued from a previous conversation"),
        STR("Another language model started to solve this problem"),
        STR("Warning: apply_patch was requested via"),
        STR("Warning: The maximum number of unified exec processes"),
    };
    for (size_t i = 0; i < ARRAY_LEN(starts); i++)
        if (str_starts_with(text, starts[i]))
            return true;
    return false;
}

static bool is_in_tag_name(char c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_';
}

/* What follows the file, selection, skill or notice that a text starts with; or all of it. Each
 * version has new tags for these, but unlike those of HTML their names are of several words. */
static struct str after_attachment(struct str text)
{
    if (str_starts_with(text, STR("# Context from my IDE setup:")))
        return text_after(text, STR("## My request for Codex:"));
    if (!str_starts_with(text, STR("<")))
        return text;
    struct str name = str_skip(text, 1);
    name.len = str_span(str_head(name, MAX_TAG_NAME), is_in_tag_name);
    char end[MAX_TAG_NAME + sizeof "</>"];
    snprintf(end, sizeof end, "</%.*s>", STR_ARG(name));
    bool is_known = is_one_of(name, "system-reminder ide_selection ide_opened_file") ||
                    str_starts_with(text, STR("<file name=")) ||
                    str_starts_with(text, STR("<skill name="));
    bool has_words = str_contains(name, STR("-")) || str_contains(name, STR("_"));
    /* A text that is tags from end to end is dropped whole: output may quote its own closing tag.
     */
    bool precedes_text =
        has_words && !str_ends_with(text, STR(">")) && str_contains(text, str_from(end));
    return is_known || precedes_text ? text_after(text, str_from(end)) : text;
}

static void put_line(struct buf *out, struct str text)
{
    text = str_trim(text);
    if (out->len && text.len)
        buf_put_char(out, '\n');
    buf_put(out, text);
}

static void put_typed(struct buf *out, struct str text)
{
    text = str_trim(text);
    for (size_t len = SIZE_MAX; text.len < len; text = str_trim(after_attachment(text))) {
        if (is_injected(text))
            return;
        len = text.len;
    }
    if (str_starts_with(text, STR("<")) && str_ends_with(text, STR(">")))
        return;
    /* Reminders also come after what was typed. */
    for (; str_contains(text, REMINDER_END); text = text_after(text, REMINDER_END))
        put_line(out, text_before(text_before(text, REMINDER_END), REMINDER_START));
    put_line(out, text);
}

struct str content_text(struct buf *out, json_object *content)
{
    buf_clear(out);
    put_typed(out, as_str(content));
    JSON_FOR_EACH (block, content)
        put_typed(out, member_str(block, "text"));
    return buf_str(out);
}

struct str content_first_text(json_object *content)
{
    JSON_FOR_EACH (block, content)
        if (member(block, "text"))
            return member_str(block, "text");
    return as_str(content);
}
