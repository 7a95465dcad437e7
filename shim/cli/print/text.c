#include "text.h"

#include <stdio.h>

#include "base/utf8.h"
#include "say.h"

enum {
    MAX_COLUMNS = 16,
    MAX_PADDING = 60, /* one long cell does not push every row aside */
    COLUMN_GAP = 2
};

static uint32_t code_point(struct str character)
{
    const uint8_t *bytes = (const uint8_t *)character.data;
    uint32_t point = character.len == 1 ? bytes[0] : bytes[0] & (0x7fu >> character.len);
    for (size_t i = 1; i < character.len; i++)
        point = point << 6 | (bytes[i] & 0x3fu);
    return point;
}

static bool steers_terminal(uint32_t point)
{
    return point < 0x20 || (point >= 0x7f && point < 0xa0) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

static void put_character(struct buf *out, struct str character, bool quoted)
{
    uint32_t point = code_point(character);
    if (point == '\n' || point == '\t')
        buf_put(out, point == '\n' ? STR("\\n") : STR("\\t"));
    else if (steers_terminal(point))
        buf_printf(out, point < 0x80 ? "\\x%02x" : "\\u%04x", point);
    else if (quoted && (point == '"' || point == '\\'))
        buf_printf(out, "\\%c", (char)point);
    else
        buf_put(out, character);
}

static void put_escaped(struct buf *out, struct str text, bool quoted)
{
    while (text.len) {
        struct str valid = str_head(text, utf8_valid_len(str_head(text, 4)));
        struct str character = utf8_first(valid, 1);
        if (character.len)
            put_character(out, character, quoted);
        else
            buf_printf(out, "\\x%02x", (uint8_t)text.data[0]);
        text = str_skip(text, MAX_OF(character.len, 1));
    }
}

void text_put(struct buf *out, struct str text)
{
    put_escaped(out, text, false);
}

static bool is_plain_word(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte <= ' ' || byte > '~' || byte == '"' || byte == '\\')
            return false;
    }
    return text.len > 0;
}

void text_put_quoted(struct buf *out, struct str text)
{
    buf_put_char(out, '"');
    put_escaped(out, text, true);
    buf_put_char(out, '"');
}

void text_put_value(struct buf *out, struct str text)
{
    if (is_plain_word(text))
        buf_put(out, text);
    else
        text_put_quoted(out, text);
}

static size_t cell_width(struct str cell)
{
    size_t width = 0;
    for (size_t i = 0; i < cell.len; i++)
        width += ((uint8_t)cell.data[i] & 0xc0) != 0x80;
    return MIN_OF(width, MAX_PADDING);
}

void text_put_table(struct buf *out, const struct buf *rows)
{
    size_t widths[MAX_COLUMNS] = {0};
    for (struct str rest = buf_str(rows); rest.len;) {
        struct str row = str_split(&rest, '\n');
        for (size_t column = 0; row.len && column < MAX_COLUMNS; column++) {
            size_t width = cell_width(str_split(&row, '\t'));
            widths[column] = MAX_OF(widths[column], width);
        }
    }
    for (struct str rest = buf_str(rows); rest.len;) {
        struct str row = str_split(&rest, '\n');
        for (size_t column = 0; row.len && column < MAX_COLUMNS; column++) {
            struct str cell = str_split(&row, '\t');
            buf_put(out, cell);
            if (row.len)
                buf_printf(out, "%*s", (int)(widths[column] - cell_width(cell) + COLUMN_GAP), "");
        }
        buf_put_char(out, '\n');
    }
    out->failed |= rows->failed;
}

bool text_print(struct buf *text)
{
    bool whole = !text->failed;
    if (whole && text->len)
        fwrite(text->data, 1, text->len, stdout);
    fflush(stdout);
    buf_free(text);
    return whole || complain("out of memory");
}
