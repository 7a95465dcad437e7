#include "sinks/otlp/html.h"

struct replacement {
    const char *from, *to;
};

/* How each kind of markup starts and ends. The first that matches counts. */
static const struct replacement markup[] = {
    {"<!--", "-->"},
    {"<script", "</script>"},
    {"<style", "</style>"},
    {"<", ">"},
};

/* Any other is left as it is, and the scrubber hides the word that holds it. */
static const struct replacement entities[] = {
    {"&amp;", "&"},  {"&lt;", "<"},  {"&gt;", ">"},   {"&quot;", "\""}, {"&#34;", "\""},
    {"&apos;", "'"}, {"&#39;", "'"}, {"&#x27;", "'"}, {"&nbsp;", " "},
};

static bool take_prefix(struct str *rest, struct str prefix)
{
    bool found = str_equal_fold(str_head(*rest, prefix.len), prefix);
    if (found)
        *rest = str_skip(*rest, prefix.len);
    return found;
}

/* Takes the next character off the page. Markup counts as a space. */
static char take_character(struct str *rest)
{
    char first = rest->data[0];
    for (size_t i = 0; first == '<' && i < ARRAY_LEN(markup); i++) {
        if (take_prefix(rest, str_from(markup[i].from))) {
            struct str end = str_from(markup[i].to);
            while (rest->len && !take_prefix(rest, end))
                *rest = str_skip(*rest, 1);
            return ' ';
        }
    }
    for (size_t i = 0; first == '&' && i < ARRAY_LEN(entities); i++) {
        if (take_prefix(rest, str_from(entities[i].from)))
            return entities[i].to[0];
    }
    *rest = str_skip(*rest, 1);
    return ascii_is_space(first) ? ' ' : first;
}

void html_put_text(struct buf *out, struct str page)
{
    for (char last = ' '; page.len;) {
        char next = take_character(&page);
        if (next != ' ' || last != ' ')
            buf_put_char(out, next);
        last = next;
    }
}
