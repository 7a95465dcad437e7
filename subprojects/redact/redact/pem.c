/* The body of a private key in PEM armor, even when one of its ends is cut off. */
#include "grade.h"

#define MAX_TITLE 48
#define MIN_LINE 16
#define MAX_LINE 256
#define IN_KEY (BASE64 | MARK('%'))

/* Past what can stand between two lines of a key in a file, a string literal, a page or a diff. */
static size_t skip_line_break(const struct scan *scan, size_t at)
{
    for (size_t end = at + 64; at < end && at < scan->len; at++) {
        char c = scan->text[at];
        if (is_escaped_break(scan, at))
            at++;
        else if (has_at(scan, at, "<br") || has_at(scan, at, "&#"))
            at = skip(scan, at + 2, IN_KEY, 3);
        else if (!is_gap(c) && !is_of(c, QUOTES) && !is_any(c, "\\,>#|") &&
                 !has_at(scan, at, "+ ") && !has_at(scan, at - 1, " ."))
            break;
    }
    return at < scan->len ? at : scan->len;
}

/* Past a header such as "Proc-Type: 4,ENCRYPTED", if one stands here. */
static size_t skip_header(const struct scan *scan, size_t at)
{
    size_t end = skip(scan, at, URLSAFE, 16);
    if (end == at || !has_at(scan, end, ": "))
        return at;
    while (end < at + 128 && !is_at(scan, end, LINE_END) && !is_escaped_break(scan, end))
        end++;
    return skip_line_break(scan, end);
}

/* Lines of base64. A short one counts only as the last before the armor or a cut. */
static struct span body_after(const struct scan *scan, size_t at)
{
    at = skip_line_break(scan, at);
    for (int n = 0; n < 3; n++)
        at = skip_header(scan, at);
    struct span body = {at, at};
    for (int n_short = 0; n_short < 2;) {
        struct span line = {at, skip(scan, at, IN_KEY, SIZE_MAX)};
        while (has_at(scan, line.end, "\\/")) /* as some write JSON */
            line.end = skip(scan, line.end + 1, IN_KEY, SIZE_MAX);
        if (!span_len(line))
            break;
        at = skip_line_break(scan, line.end);
        bool last = has_at(scan, at, "----") || is_snip(scan, line.end) ||
                    (line.end == scan->len && looks_random(scan, line));
        n_short = span_len(line) < MIN_LINE ? n_short + 1 : 0;
        if (!n_short || last)
            body.end = line.end;
    }
    return body;
}

static struct span body_before(const struct scan *scan, size_t at)
{
    struct span body = {0};
    for (int n = 0;; n++) {
        at = skip_back(scan, at, (GAP & ~ZERO) | QUOTES | MARK('\\'), 64);
        while (at >= 2 && is_escaped_break(scan, at - 2))
            at -= 2;
        struct span line = {skip_back(scan, at, BASE64, SIZE_MAX), at};
        at = line.start;
        line.start += span_len(line) && is_escaped_break(scan, at - 1);
        bool first = is_snip(scan, line.start - SNIP_LEN) || !line.start;
        if (!span_len(line) || (n && span_len(line) < MIN_LINE && !first))
            return body;
        if (!n)
            body.start = body.end = line.end;
        if (span_len(line) >= MIN_LINE || looks_random(scan, line) || body.start < body.end)
            body.start = line.start;
    }
}

/* A key whose lines each start with something else: a line number, a file's name, a log's prefix.
 */
static void mark_prefixed_lines(struct scan *scan, size_t at)
{
    for (bool inside = false;; inside = true) {
        at += peek(scan, at) == '\r';
        if (peek(scan, at) != '\n')
            return;
        struct span line = {at + 1, skip(scan, at + 1, ~LINE_END, MAX_LINE)};
        spend(scan, 2 * span_len(line));
        at = line.end;
        for (size_t i = line.start; i < line.end; i++)
            if (is_cut(scan, i))
                line.end = i;
        struct span key = {skip_back(scan, line.end, BASE64, span_len(line)), line.end};
        if (span_len(key) < (inside || line.end < at ? 4 : MIN_LINE) || !looks_random(scan, key))
            return;
        scan_mark(scan, key);
    }
}

/* Without armor, a private key still starts as one: a sequence whose first number is zero. */
void find_bare_key(struct scan *scan, size_t start)
{
    if (has_at(scan, start, "MII") && has_at(scan, start + 6, "IBA"))
        scan_mark(scan, body_after(scan, start));
}

void find_putty_key(struct scan *scan, size_t colon)
{
    if (has_at(scan, colon - strlen("Private-Lines"), "Private-Lines: "))
        scan_mark(scan, body_after(scan, skip(scan, colon + 2, DIGIT, 4)));
}

void find_armored(struct scan *scan, size_t dashes)
{
    struct span title = {skip_back(scan, dashes, ALNUM | SPACE, MAX_TITLE), dashes};
    title.start += peek(scan, title.start) == ' '; /* SSH2's armor has a space for a dash */
    const char *text = scan->text + title.start;
    bool secret = memmem(text, span_len(title), "PRIVATE", 7) ||
                  memmem(text, span_len(title), "Static key", 10);
    if (has_at(scan, title.start, "BEGIN ")) {
        struct span body = body_after(scan, dashes + 5);
        if (secret && !span_len(body))
            mark_prefixed_lines(scan, dashes + 5);
        else if (secret)
            scan_mark(scan, body);
        else if (body.end > scan->token_end)
            scan->token_end = body.end; /* a certificate is random, and public */
    } else if (secret && has_at(scan, title.start, "END ") && title.start >= 5) {
        scan_mark(scan, body_before(scan, title.start - 5));
    }
}
