/* Values that only their column ties to a label: CSV, Markdown, a database's output, INSERT. */
#include "label.h"

#define MAX_HEADER 256
#define MAX_ROW 1024
#define IN_HEADER (NAME | BLANK | QUOTES | any_of(",;|*"))
#define PADDING (QUOTES | any_of(" *"))

static size_t count(const struct scan *scan, struct span span, char separator)
{
    size_t n = 0;
    for (size_t at = span.start; at < span.end; at++)
        n += scan->text[at] == separator;
    return n;
}

/* The start of a cell, or the row's end if it has too few. */
static size_t cell_at(const struct scan *scan, struct span row, char separator, size_t column)
{
    spend(scan, span_len(row));
    for (; column && span_len(row); column--) {
        size_t at = skip(scan, row.start, SPACE, span_len(row));
        if (at < row.end && quote_len(scan, at))
            at = value_at(scan, at, row.end - at).next;
        row = span_after(scan, (struct span){at < row.end ? at : row.end, row.end}, separator);
    }
    return skip(scan, row.start, SPACE, span_len(row));
}

static void mark_cell(struct scan *scan, const struct label *label, struct span row, char separator,
                      size_t column)
{
    size_t at = cell_at(scan, row, separator, column);
    if (at >= row.end)
        return;
    const char *end = quote_len(scan, at) ? NULL : memchr(scan->text + at, separator, row.end - at);
    struct span cell = value_at(scan, at, (end ? (size_t)(end - scan->text) : row.end) - at).span;
    mark_if(scan, cell, label->strength == LABEL_PASSWORD ? GRADE_NAME : GRADE_RANDOM);
}

static struct span rest_of_line(const struct scan *scan, size_t at)
{
    return (struct span){at, skip(scan, at, ~LINE_END, MAX_ROW)};
}

/* (name, password) VALUES ('ann', 'secret'), ... from the end of the names. */
static bool mark_inserted(struct scan *scan, const struct label *label, size_t at, size_t column)
{
    struct span word = word_at(scan, skip(scan, at + 1, GAP, 16));
    if (!span_is(scan, word, "values"))
        return false;
    for (at = word.end; peek(scan, at = skip(scan, at, GAP, 16)) == '(' && *scan->allowance >= 0;) {
        struct span row = rest_of_line(scan, at + 1);
        mark_cell(scan, label, row, ',', column);
        const char *end = memmem(scan->text + row.start, span_len(row), "),", 2);
        if (!end)
            break;
        at = (size_t)(end - scan->text) + 2;
    }
    return true;
}

/* The lines below that have as many cells. A rule may come first. */
static bool mark_rows(struct scan *scan, const struct label *label, struct span header,
                      char separator, size_t column)
{
    size_t n_separators = count(scan, header, separator), n_rows = 0;
    for (struct span row = header; *scan->allowance >= 0; n_rows++) {
        row.end += peek(scan, row.end) == '\r';
        if (peek(scan, row.end) != '\n')
            break;
        row = rest_of_line(scan, row.end + 1);
        spend(scan, 16 + 2 * span_len(row));
        if (count(scan, row, separator) >= n_separators)
            mark_cell(scan, label, row, separator, column);
        else if (n_rows || !is_any(peek(scan, row.start), "-+"))
            break;
    }
    return n_rows;
}

bool mark_column(struct scan *scan, const struct label *label)
{
    char after = peek(scan, skip(scan, label->name.end, PADDING, 64));
    if (label->strength < LABEL_SECRET || label->vague || !is_any(after, ",;|\t)\r\n"))
        return false;
    struct span header = {skip_back(scan, label->name.start, IN_HEADER, MAX_HEADER),
                          skip(scan, label->name.end, IN_HEADER, MAX_HEADER)};
    struct span before = {header.start, label->name.start};
    spend(scan, 2 * span_len(header));
    if (peek(scan, header.start - 1) == '(' && peek(scan, header.end) == ')')
        return mark_inserted(scan, label, header.end, count(scan, before, ','));

    char separator = is_any(after, ",;|\t")
                         ? after
                         : peek(scan, skip_back(scan, label->name.start, PADDING, 64) - 1);
    /* With a space after each comma, it is a sentence or code. */
    bool spaced = separator == ',' && memmem(scan->text + header.start, span_len(header), ", ", 2);
    return is_at(scan, header.start - 1, LINE_END) && is_any(separator, ",;|\t") && !spaced &&
           mark_rows(scan, label, header, separator, count(scan, before, separator));
}
