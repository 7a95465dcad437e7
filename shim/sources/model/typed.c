#include "typed.h"

enum {
    MAX_NAME = 64,
    /* Each may cost a look at all of the text, so what follows this many is left out. */
    MAX_TAGS = 64,
};

static bool is_in_name(char c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_';
}

/* The name of the tag whose bracket `rest` follows, if it is an agent's. */
static struct str agent_name(struct str rest, const char *other_names)
{
    struct str name = str_head(rest, str_span(str_head(rest, MAX_NAME), is_in_name));
    bool is_tag = name.len && name.len < rest.len && ascii_is_letter(name.data[0]) &&
                  (rest.data[name.len] == '>' || rest.data[name.len] == ' ');
    bool is_agents = str_contains(name, STR("-")) || str_contains(name, STR("_")) ||
                     str_is_one_of(name, other_names);
    return is_tag && is_agents ? name : STR("");
}

/* Takes the element that the text starts with, or all of the text if it is never closed. Its body
 * may quote its own closing tag, so one counts only if no other follows before the next opening. */
static bool take_element(struct str *text, struct str name)
{
    struct str rest = str_skip(*text, 1);
    bool is_closed = false;
    for (*text = STR(""); str_split(&rest, '<'), rest.len;) {
        bool closes = str_starts_with(rest, STR("/"));
        struct str tag = str_skip(rest, closes);
        if (!str_starts_with(tag, name) || tag.len == name.len || is_in_name(tag.data[name.len]))
            continue;
        if (!closes && is_closed)
            break;
        if (closes)
            *text = str_skip(tag, name.len + 1);
        is_closed |= closes;
    }
    return is_closed;
}

/* As in "<my-button> is broken" and "<my-button />". */
static bool has_no_body(struct str text)
{
    struct str tag = str_split(&text, '>');
    return str_ends_with(tag, STR("/")) || str_starts_with(text, STR(" "));
}

void typed_put_whole(struct buf *out, struct str text)
{
    text = str_trim(text);
    if (out->len && text.len)
        buf_put_char(out, '\n');
    buf_put(out, text);
}

void typed_put(struct buf *out, struct str text, const char *other_names)
{
    text = str_trim(text);
    /* What is appended need not start a line, but it does end the text. */
    bool may_be_appended = str_ends_with(text, STR(">")) &&
                           agent_name(str_after_last(text, STR("</")), other_names).len;
    size_t n_tags = 0;
    for (struct str rest = text; str_split(&rest, '<'), rest.len;) {
        struct str before = str_head(text, text.len - rest.len - 1);
        struct str after = str_skip(text, before.len);
        bool starts_line = !before.len || str_ends_with(before, STR("\n"));
        struct str name = starts_line || may_be_appended ? agent_name(rest, other_names) : STR("");
        if (!name.len)
            continue;
        if (++n_tags > MAX_TAGS)
            after = STR("");
        else if (!take_element(&after, name) && (!starts_line || has_no_body(rest)))
            continue;
        typed_put_whole(out, before);
        rest = text = str_trim(after);
    }
    typed_put_whole(out, text);
}
