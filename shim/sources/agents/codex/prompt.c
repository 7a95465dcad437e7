#include "prompt.h"

#include "shim/sources/model/typed.h"

/* Whatever follows these was written by a model, or comes from a file. */
static bool starts_untyped(struct str text)
{
    return str_starts_with(text, STR("# AGENTS.md instructions")) ||
           str_starts_with(text, STR("# Context from my IDE setup")) ||
           str_starts_with(text, STR("# Files mentioned by the user")) ||
           str_starts_with(text, STR("A previous agent produced the plan below")) ||
           str_starts_with(text, STR("PLEASE IMPLEMENT THIS PLAN:"));
}

/* An editor puts its selection first, and then a heading. The selection may quote that. */
static struct str without_editor_context(struct str text)
{
    const struct str headings[] = {STR("\n## My request for Codex:"), STR("\n## My request:")};
    for (size_t i = 0; i < ARRAY_LEN(headings); i++) {
        if (str_contains(text, headings[i]))
            text = str_after_last(text, headings[i]);
    }
    return text;
}

static void put_text(struct buf *out, struct str text)
{
    /* `codex exec` appends what was piped to it, which may hold either tag. */
    if (str_ends_with(str_trim(text), STR("</stdin>")))
        text = str_before(text, STR("<stdin>\n"));
    text = str_trim(without_editor_context(text));
    if (starts_untyped(text))
        return;
    if (str_starts_with(text, STR("<")))
        typed_put(out, text, "heartbeat image skill");
    else
        typed_put_whole(out, text);
}

void codex_put_typed(struct buf *out, struct json content)
{
    buf_clear(out);
    put_text(out, json_str(content));
    JSON_FOR_EACH (block, content)
        put_text(out, json_get_str(block, "text"));
}
