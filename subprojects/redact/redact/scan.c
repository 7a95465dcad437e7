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

size_t escape_end(const struct scan *scan, size_t at)
{
    char before = peek(scan, at - 1), first = peek(scan, at), second = peek(scan, at + 1);
    size_t end = at;
    if (before == '\\' && is_any(first, "nrt0"))
        end = at + 1;
    else if (before == '\\' && is_any(first, "ux") && is_digit(second))
        end = skip(scan, at + 1, is_hex, first == 'u' ? 4 : 2);
    else if (before == '%' && is_digit(first) && is_hex(second))
        end = skip(scan, at, is_hex, has_at(scan, at, "25") ? 4 : 2);
    else if (is_any(before, "[;") && is_digit(first) &&
             peek(scan, skip(scan, at, is_digit, 3)) == 'm')
        end = skip(scan, at, is_digit, 3) + 1;
    return is_alnum(peek(scan, end)) ? end : at;
}
