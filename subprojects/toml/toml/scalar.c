/* The values that are written without quotes or brackets: booleans, numbers and dates. */
#include "base/timestamp.h"

#include "reader.h"

static bool is_scalar_byte(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '+' || c == '-' || c == '.' || c == ':';
}

/* Takes one byte if it is among the choices. */
static bool take_any(struct str *text, const char *choices)
{
    bool found = text->len && text->data[0] && strchr(choices, text->data[0]);
    *text = str_skip(*text, found);
    return found;
}

static bool has_digit_at(struct str text, size_t at, int base)
{
    return at < text.len && (unsigned)ascii_hex_value(text.data[at]) < (unsigned)base;
}

/* Takes one or more digits, with single underscores between them. */
static bool take_digits(struct str *text, int base)
{
    size_t len = 0;
    while (has_digit_at(*text, len, base)) {
        len++;
        len += has_digit_at(*text, len + 1, base) && text->data[len] == '_';
    }
    *text = str_skip(*text, len);
    return len > 0;
}

/* The same in base ten, without a leading zero. */
static bool take_whole_number(struct str *text)
{
    return take_any(text, "0") || take_digits(text, 10);
}

static int base_of(struct str text)
{
    return str_starts_with(text, STR("0x"))   ? 16
           : str_starts_with(text, STR("0o")) ? 8
           : str_starts_with(text, STR("0b")) ? 2
                                              : 10;
}

static bool is_integer(struct str text)
{
    int base = base_of(text);
    if (base == 10) {
        take_any(&text, "+-");
        return take_whole_number(&text) && !text.len;
    }
    text = str_skip(text, 2);
    return take_digits(&text, base) && !text.len;
}

/* False when a well-formed integer does not fit. */
static bool convert_integer(struct str text, int64_t *integer)
{
    int base = base_of(text);
    int sign = text.data[0] == '-' ? -1 : 1;
    *integer = 0;
    for (size_t i = base == 10 ? 0 : 2; i < text.len; i++) {
        int digit = ascii_hex_value(text.data[i]);
        if (digit >= 0 && (__builtin_mul_overflow(*integer, base, integer) ||
                           __builtin_add_overflow(*integer, sign * digit, integer)))
            return false;
    }
    return true;
}

static bool is_float(struct str text)
{
    take_any(&text, "+-");
    if (str_equal(text, STR("inf")) || str_equal(text, STR("nan")))
        return true;
    if (!take_whole_number(&text) || (take_any(&text, ".") && !take_digits(&text, 10)))
        return false;
    if (take_any(&text, "eE")) {
        take_any(&text, "+-");
        return take_digits(&text, 10) && !text.len;
    }
    return !text.len;
}

static bool take_field(struct str *text, size_t n_digits, int *field)
{
    if (str_span(*text, ascii_is_digit) != n_digits)
        return false;
    for (*field = 0; n_digits > 0; n_digits--) {
        *field = *field * 10 + text->data[0] - '0';
        *text = str_skip(*text, 1);
    }
    return true;
}

static bool take_at_most(struct str *text, int highest)
{
    int field;
    return take_field(text, 2, &field) && field <= highest;
}

static bool take_date(struct str *text)
{
    struct date date;
    return take_field(text, 4, &date.year) && take_any(text, "-") &&
           take_field(text, 2, &date.month) && take_any(text, "-") &&
           take_field(text, 2, &date.day) && date_is_valid(date);
}

static bool take_hour_and_minute(struct str *text)
{
    return take_at_most(text, 23) && take_any(text, ":") && take_at_most(text, 59);
}

static bool take_time(struct str *text)
{
    if (!take_hour_and_minute(text))
        return false;
    if (!take_any(text, ":"))
        return true;
    if (!take_at_most(text, 60))
        return false;
    if (!take_any(text, "."))
        return true;
    size_t n_digits = str_span(*text, ascii_is_digit);
    *text = str_skip(*text, n_digits);
    return n_digits > 0;
}

static bool is_offset(struct str text)
{
    return (take_any(&text, "Zz") || (take_any(&text, "+-") && take_hour_and_minute(&text))) &&
           !text.len;
}

static bool is_datetime(struct str text)
{
    struct str time = text;
    if (take_time(&time))
        return !time.len;
    if (!take_date(&text))
        return false;
    return !text.len ||
           (take_any(&text, "Tt ") && take_time(&text) && (!text.len || is_offset(text)));
}

/* A scalar holds no space, except for one between a date and its time. */
static size_t scalar_len(struct str text)
{
    struct str rest = text;
    bool has_space = take_date(&rest) && take_any(&rest, " ") && has_digit_at(rest, 0, 10);
    size_t start = has_space ? text.len - rest.len : 0;
    return start + str_span(str_skip(text, start), is_scalar_byte);
}

bool toml_read_scalar(struct reader *reader, struct toml_value *value)
{
    struct str text = reader_take(reader, scalar_len(reader->rest));
    if (str_equal(text, STR("true")) || str_equal(text, STR("false"))) {
        value->type = TOML_BOOLEAN;
        value->boolean = text.data[0] == 't';
        return true;
    }
    if (is_integer(text)) {
        value->type = TOML_INTEGER;
        return convert_integer(text, &value->integer) ||
               reader_fail(reader, "the integer does not fit in 64 bits");
    }
    if (is_float(text))
        value->type = TOML_FLOAT;
    else if (is_datetime(text))
        value->type = TOML_DATETIME;
    else
        return reader_unexpected(reader,
                                 "expected a value: true, false, a number, a date, or text in "
                                 "quotes");
    return reader_keep(reader, text, &value->text);
}
