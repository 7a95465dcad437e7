#include "duration.h"

#include "clock.h"

static bool is_numeric(char c)
{
    return ascii_is_digit(c) || c == '.';
}

/* Takes the longest prefix that is all number, or all unit. */
static struct str take_run(struct str *text, bool numeric)
{
    size_t len = 0;
    while (len < text->len && is_numeric(text->data[len]) == numeric)
        len++;
    struct str run = str_head(*text, len);
    *text = str_skip(*text, len);
    return run;
}

static int64_t unit_size(struct str name)
{
    static const struct {
        const char *name;
        int64_t size;
    } units[] = {
        {"ns", 1},
        {"us", MICROSECOND},
        {"\u00b5s", MICROSECOND},
        {"\u03bcs", MICROSECOND},
        {"ms", MILLISECOND},
        {"s", SECOND},
        {"m", MINUTE},
        {"h", HOUR},
    };
    for (size_t i = 0; i < ARRAY_LEN(units); i++) {
        if (str_equal(name, str_from(units[i].name)))
            return units[i].size;
    }
    return 0;
}

static bool add_term(int64_t *total, struct str number, int64_t unit)
{
    struct str whole = str_split(&number, '.');
    if (!unit || whole.len + number.len == 0 || str_contains(number, STR(".")))
        return false;

    int64_t value = 0;
    for (size_t i = 0; i < whole.len; i++) {
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, (whole.data[i] - '0') * unit, &value))
            return false;
    }
    int64_t fraction = 0;
    for (size_t i = number.len; i > 0; i--)
        fraction = (fraction + (number.data[i - 1] - '0') * unit) / 10;
    return !__builtin_add_overflow(value, fraction, &value) &&
           !__builtin_add_overflow(*total, value, total);
}

bool duration_parse(struct str text, int64_t *duration)
{
    bool negative = str_starts_with(text, STR("-"));
    if (negative || str_starts_with(text, STR("+")))
        text = str_skip(text, 1);

    int64_t total = 0;
    if (!str_equal(text, STR("0"))) {
        do {
            struct str number = take_run(&text, true);
            if (!add_term(&total, number, unit_size(take_run(&text, false))))
                return false;
        } while (text.len);
    }
    *duration = negative ? -total : total;
    return true;
}

static void put_decimal(struct buf *out, uint64_t value, uint64_t unit, const char *name)
{
    buf_put_int(out, (int64_t)(value / unit));
    if (value % unit)
        buf_put_char(out, '.');
    while ((value %= unit)) {
        unit /= 10;
        buf_put_char(out, (char)('0' + value / unit));
    }
    buf_put(out, str_from(name));
}

void duration_put(struct buf *out, int64_t duration)
{
    uint64_t size = duration < 0 ? -(uint64_t)duration : (uint64_t)duration;
    if (duration < 0)
        buf_put_char(out, '-');

    if (size >= HOUR)
        put_decimal(out, size / HOUR, 1, "h");
    if (size >= MINUTE)
        put_decimal(out, size % HOUR / MINUTE, 1, "m");
    if (size >= SECOND || size == 0)
        put_decimal(out, size % MINUTE, SECOND, "s");
    else if (size >= MILLISECOND)
        put_decimal(out, size, MILLISECOND, "ms");
    else if (size >= MICROSECOND)
        put_decimal(out, size, MICROSECOND, "\u00b5s");
    else
        put_decimal(out, size, 1, "ns");
}
