/* Basic and literal strings, on one line or several. */
#include "base/utf8.h"

#include "reader.h"

static bool is_plain(char c)
{
    return (!ascii_is_control(c) || c == '\t') && c != '"' && c != '\'' && c != '\\';
}

static bool read_code_point(struct reader *reader, int n_digits)
{
    uint32_t code_point = 0;
    for (; n_digits > 0; n_digits--) {
        int digit = ascii_hex_value(reader_peek(reader));
        if (digit < 0)
            return reader_fail(reader, "\\x, \\u and \\U take 2, 4 and 8 hexadecimal digits; "
                                       "write a backslash as \\\\");
        code_point = code_point << 4 | (uint32_t)digit;
        reader_take(reader, 1);
    }
    return utf8_put(&reader->scratch, code_point) ||
           reader_fail(reader, "the escape names no Unicode character");
}

/* A backslash at the end of a line takes all the white space after it. */
static bool skip_line_break(struct reader *reader)
{
    unsigned first_line = reader->line;
    do
        reader_skip_blanks(reader);
    while (reader_accept_newline(reader));
    return reader->line > first_line;
}

static bool read_escape(struct reader *reader, bool multiline)
{
    static const char letters[] = "btnfre\"\\";
    static const char meanings[] = "\b\t\n\f\r\033\"\\";
    char letter = reader_peek(reader);
    const char *known = memchr(letters, letter, sizeof letters - 1);
    if (known) {
        reader_take(reader, 1);
        buf_put_char(&reader->scratch, meanings[known - letters]);
        return true;
    }
    if (letter == 'x' || letter == 'u' || letter == 'U') {
        reader_take(reader, 1);
        return read_code_point(reader, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    }
    return (multiline && skip_line_break(reader)) ||
           reader_fail(reader, "unknown escape; write a backslash as \\\\");
}

/* Up to two quotes just before a closing three belong to the string. */
static bool accept_end(struct reader *reader, struct str delimiter)
{
    if (!reader_accept(reader, delimiter))
        return false;
    for (size_t n = 1; n < delimiter.len && reader_accept(reader, str_head(delimiter, 1)); n++)
        buf_put_char(&reader->scratch, delimiter.data[0]);
    return true;
}

static bool read_contents(struct reader *reader, struct str delimiter)
{
    bool multiline = delimiter.len > 1;
    unsigned first_line = reader->line;
    if (multiline)
        reader_accept_newline(reader);
    for (;;) {
        buf_put(&reader->scratch, reader_take(reader, str_span(reader->rest, is_plain)));
        if (accept_end(reader, delimiter))
            return true;
        if (delimiter.data[0] == '"' && reader_accept(reader, STR("\\"))) {
            if (!read_escape(reader, multiline))
                return false;
        } else if (!ascii_is_control(reader_peek(reader))) {
            buf_put(&reader->scratch, reader_take(reader, 1));
        } else if (reader->rest.len && !reader_accept_newline(reader)) {
            return reader_fail(reader, "a control character in a string; write it as an escape");
        } else if (multiline && reader->rest.len) {
            buf_put_char(&reader->scratch, '\n');
        } else {
            reader->line = first_line;
            return reader_fail(reader, "the string has no closing quote");
        }
    }
}

bool toml_read_string(struct reader *reader, bool is_key, struct str *text)
{
    struct str delimiter = reader_peek(reader) == '"' ? STR("\"\"\"") : STR("'''");
    if (is_key || !reader_accept(reader, delimiter))
        delimiter = reader_take(reader, 1);
    buf_clear(&reader->scratch);
    if (!read_contents(reader, delimiter))
        return false;
    return reader->scratch.failed ? reader_out_of_memory(reader)
                                  : reader_keep(reader, buf_str(&reader->scratch), text);
}
