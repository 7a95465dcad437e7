#include "value.h"

#define MAX_ESCAPES 7 /* the backslashes before a quote in JSON in JSON in JSON */

static const struct {
    char open[8], close[8];
} long_quotes[] = {
    {"\"\"\"", "\"\"\""}, {"'''", "'''"}, {"&quot;", "&quot;"}, {"%22", "%22"},         {"“", "”"},
    {"‘", "’"},           {"«", "»"},     {"「", "」"},         {"\\u0022", "\\u0022"},
};

struct quote read_quote(const struct scan *scan, size_t at)
{
    char c = peek(scan, at);
    if (is_any(c, "&%\\\xc2\xe2\xe3") || (is_of(c, QUOTES) && c == peek(scan, at + 1)))
        for (size_t i = 0; i < sizeof long_quotes / sizeof *long_quotes; i++)
            if (c == long_quotes[i].open[0] && has_at(scan, at, long_quotes[i].open))
                return (struct quote){long_quotes[i].close, strlen(long_quotes[i].close)};
    size_t mark = skip(scan, at, MARK('\\'), MAX_ESCAPES);
    return is_at(scan, mark, QUOTES) ? (struct quote){scan->text + at, mark + 1 - at}
                                     : (struct quote){0};
}

/* The length of a quote that is part of the value: 'it''s' in SQL, 'it'\''s' in a shell. */
static size_t inner_quote_len(const struct scan *scan, size_t at)
{
    if (has_at(scan, at, "'\\''"))
        return 4;
    if (has_at(scan, at, "'\"'\"'"))
        return 5;
    return has_at(scan, at, "''") && is_at(scan, at + 2, ALNUM) ? 2 : 0;
}

static struct value quoted_at(const struct scan *scan, size_t start, struct quote quote, size_t end)
{
    size_t at = start;
    while (at < end && (at = skip(scan, at, URLSAFE, end - at)) < end &&
           !is_at(scan, at, LINE_END) && !is_cut(scan, at)) {
        size_t inner = at > start && scan->text[at] == '\'' ? inner_quote_len(scan, at) : 0;
        if (!inner && scan->text[at] == quote.close[0] && quote.len <= scan->len - at &&
            !memcmp(scan->text + at, quote.close, quote.len))
            return (struct value){{start, at}, at + quote.len, true};
        at += inner ? inner : scan->text[at] == '\\' && at + 1 < scan->len ? 2 : 1;
    }
    return (struct value){{start, at}, at, true};
}

/* Whether this & ; # or , ends a field, rather than being part of a password. */
static bool ends_field(const struct scan *scan, size_t at)
{
    char next = peek(scan, at + 1);
    if (is_gap(next) || is_of(next, QUOTES) || next == '\\' || has_at(scan, at, "&amp;"))
        return true;
    struct span name = {at + 1, skip(scan, at + 1, NAME, 32)};
    bool words = peek(scan, at) == ';' && is_gap(peek(scan, name.end)) && is_all(scan, name, ALPHA);
    bool worded = is_all(scan, name, LOWER) || holds(scan, name, '_') || roles_of(scan, name);
    return span_len(name) > words && (worded || !looks_random(scan, name)) && /* &a=, ;make test */
           (words || is_any(peek(scan, name.end), "=:") || is_snip(scan, name.end - SNIP_LEN) ||
            is_snip(scan, name.end));
}

static bool ends_bare(const struct scan *scan, size_t at)
{
    char c = scan->text[at], next = peek(scan, at + 1);
    switch (c) {
    case '\\':
        return is_gap(next) || is_any(next, "nrt0\"'\\") || has_at(scan, at, "\\x0") ||
               has_at(scan, at, "\\u00");
    case '&':
    case ';':
    case ',':
        return has_at(scan, at, "&&") || ends_field(scan, at);
    case '#':
        return is_of(next, LOWER) && ends_field(scan, at);
    case '<':
        return next == '/' || has_at(scan, at, "<br");
    case '|':
        return is_gap(next) || next == '|';
    case '.':
        return is_cut(scan, at);
    case '%':
        return has_at(scan, at, "%22");
    default:
        /* Accented letters belong to a value. Longer characters are punctuation, or a script
         * that puts no space after it. */
        return is_gap(c) || is_of(c, QUOTES) || (uint8_t)c >= 0xe0 || (uint8_t)c == 0xc2;
    }
}

static struct value bare_at(const struct scan *scan, size_t start, size_t end)
{
    size_t at = start;
    int depth = 0;
    for (; (at = skip(scan, at, URLSAFE, end - at)) < end; at++) {
        char c = scan->text[at];
        if (has_at(scan, at, "\\ ") && at + 2 < end && is_of(scan->text[at + 2], ALNUM))
            at++; /* a shell's escaped space */
        else if (ends_bare(scan, at))
            break;
        spend(scan, 6);
        depth += is_any(c, "([{<") - is_any(c, ")]}>");
        if (depth < 0 && is_any(c, ")]}>") && !is_at(scan, at + 1, ALNUM))
            break;
    }
    struct value value = {{start, at}, at, false};
    while (value.span.end > start && is_any(scan->text[value.span.end - 1], ".,;:"))
        value.span.end--;
    return value;
}

struct value value_at(const struct scan *scan, size_t at, size_t limit)
{
    /* b"bytes", @"verbatim", $'shell', N'SQL' */
    size_t open = at + (is_any(peek(scan, at), "bfruNE@$") && is_any(peek(scan, at + 1), "\"'"));
    struct quote quote = quote_at(scan, open);
    size_t start = quote.len ? open + quote.len : at;
    if (start >= scan->len)
        return (struct value){{scan->len, scan->len}, scan->len, false};
    size_t end = limit < scan->len - start ? start + limit : scan->len;
    struct value value = quote.len ? quoted_at(scan, start, quote, end) : bare_at(scan, start, end);
    spend(scan, 12 + (value.next - start) / 2);
    return value;
}

void mark_value(struct scan *scan, size_t at, struct value head)
{
    bool whole = head.next - head.span.start < GRADE_LIMIT;
    scan_mark(scan, whole ? head.span : value_at(scan, at, SIZE_MAX).span);
}

bool mark_value_if(struct scan *scan, size_t at, enum grade least)
{
    struct value value = value_peek(scan, at);
    if (grade_of(scan, value.span) < least)
        return false;
    mark_value(scan, at, value);
    return true;
}

bool mark_account(struct scan *scan, struct span account, char separator, enum grade least)
{
    struct span password = span_after(scan, account, separator);
    if (!span_len(account) || scan->text[password.start - 1] != separator)
        return false;
    struct span user = {account.start, password.start - 1};
    enum grade grade = grade_of(scan, password);
    /* user:password is how manuals write it. */
    if (grade == GRADE_WORD && roles_of(scan, password) & (ROLE_PASSWORD | ROLE_KEY))
        grade = GRADE_NONE;
    bool key_as_user = grade <= GRADE_WORD && grade_of(scan, user) == GRADE_RANDOM &&
                       !has_at(scan, password.start, REDACT_MASK);
    if (key_as_user)
        scan_mark(scan, user);
    if (key_as_user ? grade == GRADE_WORD && !roles_within(scan, password) : grade >= least)
        scan_mark(scan, password);
    return key_as_user || grade >= least;
}

void mark_cookies(struct scan *scan, size_t at)
{
    while (at >= scan->cookies_end) {
        struct span name = {at, skip(scan, at, NAME, 64)};
        if (!span_len(name) || peek(scan, name.end) != '=')
            return;
        struct span value = {
            name.end + 1,
            skip(scan, name.end + 1, ~(GAP | QUOTES | FOREIGN | any_of(";,\\")), SIZE_MAX)};
        scan->cookies_end = value.end;
        if (is_snip(scan, value.end - SNIP_LEN))
            value.end -= SNIP_LEN;
        bool likely = span_len(value) >= 20 || roles_within(scan, name) & ROLES_LABEL;
        mark_if(scan, value, likely ? GRADE_MIXED : GRADE_RANDOM);
        if (peek(scan, value.end) != ';')
            return;
        at = skip_blanks(scan, value.end + 1);
    }
}
