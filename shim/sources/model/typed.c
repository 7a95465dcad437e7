#include "typed.h"

enum {
    MAX_NAME = 64
};

static bool is_in_name(char c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_';
}

/* The name of the opening tag that the text starts with, if it is an agent's. */
static struct str agent_tag(struct str text, const char *other_names)
{
    struct str rest = str_starts_with(text, STR("<")) ? str_skip(text, 1) : STR("");
    struct str name = str_head(rest, str_span(str_head(rest, MAX_NAME), is_in_name));
    bool is_tag = name.len && name.len < rest.len && ascii_is_letter(name.data[0]) &&
                  (rest.data[name.len] == '>' || rest.data[name.len] == ' ');
    bool is_agents = str_contains(name, STR("-")) || str_contains(name, STR("_")) ||
                     str_is_one_of(name, other_names);
    return is_tag && is_agents ? name : STR("");
}

/* What follows the element that the text starts with. Its body may quote its own closing tag, so a
 * closing tag counts only if no other follows before the next opening one. */
static struct str after_element(struct str text, struct str name)
{
    struct str after = STR("");
    bool is_closed = false;
    for (struct str rest = str_skip(text, 1); str_split(&rest, '<'), rest.len;) {
        bool closes = str_starts_with(rest, STR("/"));
        struct str tag = str_skip(rest, closes);
        if (!str_starts_with(tag, name) || tag.len == name.len || is_in_name(tag.data[name.len]))
            continue;
        if (!closes && is_closed)
            break;
        if (closes)
            after = str_skip(tag, name.len + 1);
        is_closed |= closes;
    }
    return after;
}

static void put_paragraph(struct buf *out, struct str text)
{
    text = str_trim(text);
    if (out->len && text.len)
        buf_put_char(out, '\n');
    buf_put(out, text);
}

void typed_put(struct buf *out, struct str text, const char *other_names)
{
    const char *typed = NULL; /* the start of the lines that are still to be put */
    for (struct str rest = str_trim(text); rest.len;) {
        struct str name = agent_tag(rest, other_names);
        if (!name.len) {
            typed = typed ? typed : rest.data;
            str_split(&rest, '\n');
            continue;
        }
        if (typed)
            put_paragraph(out, (struct str){typed, (size_t)(rest.data - typed)});
        typed = NULL;
        rest = str_trim(after_element(rest, name));
    }
    if (typed)
        put_paragraph(out, str_skip(text, (size_t)(typed - text.data)));
}
