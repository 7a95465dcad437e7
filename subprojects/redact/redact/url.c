/* Credentials before the @ of an address. Those in a query have labels. */
#include "value.h"

#define MAX_USERINFO 16384 /* some registries take a token of kilobytes as the password */
#define IN_ADDRESS (~(GAP | QUOTES | FOREIGN | any_of("<>\\")))

/* A port, and then the end of the authority. */
static bool is_port(const struct scan *scan, size_t at)
{
    size_t end = skip(scan, at, DIGIT, 5);
    return end > at && (!is_at(scan, end, IN_ADDRESS) || is_any(peek(scan, end), "/?#,;.)]"));
}

/* The @ that ends a userinfo, or zero. People leave @ / ? and # in passwords unescaped, so it is
 * the last one before the path. `*end` is where the search stopped. */
static size_t find_at_sign(const struct scan *scan, size_t at, size_t limit, size_t *end)
{
    size_t found = 0, start = at;
    for (limit += at; at < limit && is_at(scan, at, IN_ADDRESS) && !is_cut(scan, at); at++) {
        char c = scan->text[at];
        if ((c == '/' && found) || has_at(scan, at, "://"))
            break;
        if (c == '@')
            found = at;
    }
    spend(scan, 2 * (at - start));
    *end = at;
    return found;
}

/* scheme://user:password@host, scheme://token@host, and either cut before its @. */
static void find_after_scheme(struct scan *scan, size_t start)
{
    size_t colon = skip(scan, start, IN_ADDRESS & ~any_of(":/?#["), MAX_USERINFO), end;
    const char *sign = memchr(scan->text + start, '@', colon - start);
    if (peek(scan, colon) != ':' || is_port(scan, colon + 1)) {
        struct span user = {start, sign ? (size_t)(sign - scan->text)
                                        : skip(scan, start, URLSAFE, MAX_USERINFO)};
        if ((sign || is_snip(scan, user.end)) && grade_of(scan, user) == GRADE_RANDOM)
            scan_mark(scan, user);
        return;
    }
    size_t at_sign = find_at_sign(scan, colon + 1, MAX_USERINFO, &end);
    struct span password = {colon + 1, at_sign ? at_sign : end};
    if (!at_sign && (sign || (!is_snip(scan, end) && end < scan->len)))
        return;
    if (colon - start >= 32 && is_all(scan, (struct span){start, colon}, HEX))
        scan_mark(scan, (struct span){start, colon}); /* half of a pair of keys */
    if (grade_of(scan, password) > GRADE_WORD)
        scan_mark(scan, password);
    else if (at_sign)
        mark_account(scan, (struct span){start, at_sign}, ':', GRADE_TERM);
}

/* user:password@host, but not image:tag@sha256:... or 10:30Z@host */
static void find_without_scheme(struct scan *scan, struct span user)
{
    if (!memchr(scan->text + user.end, '@', MIN(scan->len - user.end, GRADE_LIMIT)))
        return;
    size_t end, at_sign = find_at_sign(scan, user.end + 1, GRADE_LIMIT, &end);
    if (!at_sign || (is_of(scan->text[user.start], DIGIT) && span_len(user) <= 2) ||
        span_is(scan, user, "mailto") || has_at(scan, at_sign, "@sha"))
        return;
    struct span password = {user.end + 1, at_sign}, host = word_at(scan, at_sign + 1);
    bool dsn = peek(scan, host.end) == '(';
    if (span_is(scan, user, "thin") || span_is(scan, user, "oci")) /* jdbc:oracle:thin:ann/pw@db */
        mark_account(scan, password, '/', GRADE_WORD);
    else if (!is_any(peek(scan, password.start), "/@") &&
             grade_of(scan, password) >= (dsn ? GRADE_WORD : GRADE_MIXED))
        mark_account(scan, (struct span){user.start, at_sign}, ':', GRADE_WORD);
}

/* A line of .pgpass, from the colon after PostgreSQL's port: host:port:database:user:password */
static void find_in_pgpass(struct scan *scan, size_t at)
{
    for (int n = 0; n < 2; n++) {
        if (is_at(scan, at + 1, DIGIT))
            return;
        at = has_at(scan, at, ":*") ? at + 2 : skip(scan, at + 1, NAME, 64);
        if (peek(scan, at) != ':')
            return;
    }
    mark_value_if(scan, at + 1, GRADE_WORD);
}

void find_userinfo(struct scan *scan, struct span word)
{
    if (has_at(scan, word.end, "://"))
        find_after_scheme(scan, word.end + 3);
    else if (has_at(scan, word.end, ":\\/\\/"))
        find_after_scheme(scan, word.end + 5);
    else if (span_is(scan, word, "5432") || span_is(scan, word, "5433") ||
             span_is(scan, word, "6432"))
        find_in_pgpass(scan, word.end);
    else if (!span_is(scan, word, "jdbc") && !span_is(scan, word, "oracle"))
        find_without_scheme(scan, word);
}
