#include "scan.h"

#include <stdlib.h>

void scan_mark(struct scan *scan, struct span secret)
{
    struct marks *marks = scan->marks;
    if (secret.start >= secret.end || marks->failed)
        return;
    if (!marks->any) {
        if (marks->capacity < scan->len) {
            free(marks->bytes);
            marks->bytes = malloc(scan->len);
            marks->capacity = marks->bytes ? scan->len : 0;
        }
        if ((marks->failed = !marks->bytes))
            return;
        memset(marks->bytes, 0, scan->len);
        marks->any = true;
    }
    memset(marks->bytes + secret.start, 1, span_len(secret));
}

void scan_mark_copy(struct scan *scan, struct span copy)
{
    for (size_t back = 0; back <= copy.start && back + span_len(copy) <= MASK_LEN; back++)
        if (has_at(scan, copy.start - back, REDACT_MASK))
            return;
    spend(scan, span_len(copy) / 16); /* copies may overlap */
    scan_mark(scan, copy);
}

static size_t find_mark(const struct scan *scan, size_t at, bool marked)
{
    const char *marks = scan->marks->bytes;
    const char *found = scan->marks->any ? memchr(marks + at, marked, scan->len - at) : NULL;
    return found ? (size_t)(found - marks) : scan->len;
}

struct span next_marked(const struct scan *scan, size_t at)
{
    at = find_mark(scan, at, true);
    return (struct span){at, find_mark(scan, at, false)};
}

size_t wide_blank_len(const struct scan *scan, size_t at)
{
    uint8_t third = peek(scan, at + 2);
    if (has_at(scan, at, "\xe2\x80")) /* the spaces of typesetters */
        return third >= 0x80 && (third <= 0x8b || third == 0xaf) ? 3 : 0;
    return has_at(scan, at, "\u00a0") ? 2 : has_at(scan, at, "\u3000") ? 3 : 0;
}

size_t escape_end(const struct scan *scan, size_t at)
{
    char before = peek(scan, at - 1), first = peek(scan, at), second = peek(scan, at + 1);
    size_t end = at;
    if (before == '\\' && is_any(first, "nrt0"))
        end = at + 1;
    else if (before == '\\' && is_any(first, "ux") && is_of(second, DIGIT))
        end = skip(scan, at + 1, HEX, first == 'u' ? 4 : 2);
    else if (before == '%' && is_of(first, DIGIT) && is_of(second, HEX))
        end = skip(scan, at, HEX, has_at(scan, at, "25") ? 4 : 2);
    else if (is_any(before, "[;") && is_of(first, DIGIT) &&
             peek(scan, skip(scan, at, DIGIT, 3)) == 'm')
        end = skip(scan, at, DIGIT, 3) + 1;
    return is_at(scan, end, ALNUM) ? end : at;
}
