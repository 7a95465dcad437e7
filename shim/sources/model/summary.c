#include "summary.h"

#include <unistd.h>

#include "base/utf8.h"
#include "redact/redact.h"

enum {
    MAX_SUMMARY = 256
};

void summary_free(struct summary *summary)
{
    redactor_free(summary->redactor);
    buf_free(&summary->text);
}

static size_t count_lines(struct str text)
{
    size_t n = 0;
    for (; text.len; n++)
        str_split(&text, '\n');
    return n;
}

/* The whole text is redacted first, since a cut could hide what marks a secret as one. */
struct str summary_redact(struct summary *summary, struct str text)
{
    text = str_trim(text);
    if (!text.len)
        return text;
    if (!summary->redactor)
        summary->redactor = redactor_new_with_environment(environ);
    struct str safe = {0};
    if (summary->redactor)
        safe.data = redact(summary->redactor, text.data, text.len, &safe.len);
    if (!safe.data) {
        summary->text.failed = true;
        return STR("");
    }
    if (safe.data != text.data && count_lines(safe) != count_lines(text))
        return str_head(safe, str_before(safe, STR(REDACT_MASK)).len + strlen(REDACT_MASK));
    return safe;
}

/* Cuts between words: the plugin also masks secrets that only it knows, if it sees them whole. */
void summary_add_line(struct summary *summary, struct str line)
{
    struct buf *out = &summary->text;
    if (out->len && line.len)
        buf_put_char(out, ' ');
    if (line.len <= MAX_SUMMARY) {
        buf_put(out, line);
        return;
    }
    const char *space = memrchr(line.data, ' ', MAX_SUMMARY - STR(UTF8_ELLIPSIS).len);
    if (!space) {
        utf8_put_capped(out, line, MAX_SUMMARY);
        return;
    }
    buf_put(out, str_head(line, (size_t)(space - line.data) + 1));
    buf_put(out, STR(UTF8_ELLIPSIS));
}

void summary_add(struct summary *summary, struct str text)
{
    summary_add_line(summary, str_trim(str_before(summary_redact(summary, text), STR("\n"))));
}
