#include "content.h"

#include "text.h"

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

static bool is_injected(struct str text)
{
    return str_starts_with(text, STR("# AGENTS.md instructions")) ||
           (str_starts_with(text, STR("<")) && str_ends_with(text, STR(">")));
}

/* Agents put files, selections and skills in front of what was typed. */
static struct str without_attachments(struct str text)
{
    static const struct {
        const char *start;
        const char *end;
    } attachments[] = {
        {"<system-reminder>", "</system-reminder>"},
        {"<ide_selection>", "</ide_selection>"},
        {"<ide_opened_file>", "</ide_opened_file>"},
        {"<file name=", "</file>"},
        {"<skill name=", "</skill>"},
        {"# Context from my IDE setup:", "## My request for Codex:"},
    };
    for (size_t i = 0; i < ARRAY_LEN(attachments);) {
        if (str_starts_with(text, str_from(attachments[i].start))) {
            text = str_trim(text_after(text, str_from(attachments[i].end)));
            i = 0;
        } else {
            i++;
        }
    }
    return text;
}

static void put_text(struct buf *out, struct str text)
{
    text = without_attachments(str_trim(text));
    if (!text.len || is_injected(text))
        return;
    if (out->len)
        buf_put_char(out, '\n');
    buf_put(out, text);
}

struct str content_text(struct buf *out, json_object *content)
{
    buf_clear(out);
    put_text(out, as_str(content));
    JSON_FOR_EACH (block, content)
        put_text(out, member_str(block, "text"));
    return buf_str(out);
}

struct str content_first_text(json_object *content)
{
    JSON_FOR_EACH (block, content)
        if (member(block, "text"))
            return member_str(block, "text");
    return as_str(content);
}
