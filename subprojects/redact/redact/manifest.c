/* A Kubernetes Secret in YAML. Every value of its data is secret, whatever its name. */
#include "value.h"

static bool is_secret_kind(const struct scan *scan, size_t at)
{
    return has_at(scan, at, "kind: Secret") && is_gap(peek(scan, at + strlen("kind: Secret")));
}

/* Marks the values of the lines that are indented further than `indent`, and returns the start of
 * the first line that is not. With GRADE_NEVER it only skips them. */
static size_t read_block(struct scan *scan, size_t at, size_t indent, enum grade least)
{
    for (;;) {
        at = skip(scan, at, ~LINE_END, SIZE_MAX);
        at += has_at(scan, at, "\r\n") ? 2 : 1;
        size_t name = skip_blanks(scan, at), colon = skip(scan, name, NAME, 253);
        if (name - at <= indent)
            return name;
        if (has_at(scan, colon, ": "))
            mark_value_if(scan, colon + 2, least);
    }
}

void find_in_manifest(struct scan *scan, struct span name)
{
    size_t colon = name.end;
    if (name.start < scan->manifest_end)
        return;
    if (has_at(scan, name.start, "kind:")) {
        scan->in_secret = is_secret_kind(scan, name.start);
    } else if (is_at(scan, colon + 1, LINE_END) &&
               (span_is(scan, name, "data") || span_is(scan, name, "stringdata"))) {
        size_t indent = name.start - skip_back(scan, name.start, BLANK, 64);
        /* kubectl sorts the fields, which puts the kind after the data. */
        scan->manifest_end = read_block(scan, colon, indent, GRADE_NEVER);
        if (has_at(scan, scan->manifest_end, "kind:") ? is_secret_kind(scan, scan->manifest_end)
                                                      : scan->in_secret)
            read_block(scan, colon, indent, span_is(scan, name, "data") ? GRADE_WORD : GRADE_NAME);
    }
}
