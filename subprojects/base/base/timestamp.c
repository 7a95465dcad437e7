/* timegm and gmtime_r would do the calendar, but they take glibc's time zone lock and read TZ,
 * which races with a host that calls setenv. */
#include "timestamp.h"

#include "clock.h"

enum {
    DAY_SECONDS = 86400,
    ERA_DAYS = 146097,      /* the calendar repeats every 400 years */
    DAYS_TO_EPOCH = 719468, /* from 0000-03-01: with March first, a leap day ends its year */
};

static int days_before_year(int year)
{
    return year * 365 + year / 4 - year / 100 + year / 400;
}

static int days_before_month(int months_after_march)
{
    return (153 * months_after_march + 2) / 5;
}

static int date_to_days(struct date date)
{
    return days_before_year(date.year - (date.month < 3)) +
           days_before_month((date.month + 9) % 12) + date.day - 1 - DAYS_TO_EPOCH;
}

static struct date date_from_days(int days)
{
    days += DAYS_TO_EPOCH;
    int year = (days + 2) * 400 / ERA_DAYS;
    year -= days_before_year(year) > days;
    days -= days_before_year(year);
    int month = (5 * days + 2) / 153;
    return (struct date){year + (month >= 10), (month + 2) % 12 + 1,
                         days - days_before_month(month) + 1};
}

bool date_is_valid(struct date date)
{
    static const int month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
    return date.month >= 1 && date.month <= 12 && date.day >= 1 &&
           date.day <= month_days[date.month - 1] + (leap && date.month == 2);
}

/* In the pattern, '0' stands for any digit. */
static bool starts_like(struct str text, struct str pattern)
{
    if (text.len < pattern.len)
        return false;
    bool like = true;
    for (size_t i = 0; i < pattern.len; i++)
        like &= (unsigned)(text.data[i] - pattern.data[i]) <= (pattern.data[i] == '0' ? 9U : 0U);
    return like;
}

static int two_digits(const char *at)
{
    return (at[0] - '0') * 10 + at[1] - '0';
}

static int64_t take_fraction(struct str *text)
{
    static const int scales[] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    if (!starts_like(*text, STR(".0")))
        return 0;
    int64_t fraction = 0;
    size_t n_digits = 0;
    for (*text = str_skip(*text, 1); starts_like(*text, STR("0")); *text = str_skip(*text, 1)) {
        if (n_digits < ARRAY_LEN(scales))
            fraction += (text->data[0] - '0') * scales[n_digits++];
    }
    return fraction;
}

static bool parse_offset(struct str text, int *seconds)
{
    *seconds = 0;
    if (text.len != 6)
        return str_equal(text, STR("Z"));
    if (!starts_like(text, STR("+00:00")) && !starts_like(text, STR("-00:00")))
        return false;
    int hours = two_digits(text.data + 1);
    int minutes = two_digits(text.data + 4);
    *seconds = (hours * 60 + minutes) * (text.data[0] == '-' ? -60 : 60);
    return hours < 24 && minutes < 60;
}

int64_t timestamp_parse(struct str text)
{
    const struct str pattern = STR("0000-00-00T00:00:00");
    if (!starts_like(text, pattern))
        return 0;
    const char *at = text.data;
    struct date date = {two_digits(at) * 100 + two_digits(at + 2), two_digits(at + 5),
                        two_digits(at + 8)};
    int hour = two_digits(at + 11);
    int minute = two_digits(at + 14);
    int second = two_digits(at + 17);

    struct str rest = str_skip(text, pattern.len);
    int64_t fraction = take_fraction(&rest);
    int offset;
    if (!date_is_valid(date) || hour > 23 || minute > 59 || second > 59 ||
        !parse_offset(rest, &offset))
        return 0;

    int64_t seconds =
        (int64_t)date_to_days(date) * DAY_SECONDS + (hour * 60 + minute) * 60 + second - offset;
    return seconds >= 0 && seconds < NEVER / SECOND ? seconds * SECOND + fraction : 0;
}

static void fill_digits(char *at, int n_digits, unsigned value)
{
    for (; n_digits > 0; value /= 10)
        at[--n_digits] = (char)('0' + value % 10);
}

void timestamp_put(struct buf *out, int64_t time)
{
    struct date date = date_from_days((int)(time / SECOND / DAY_SECONDS));
    unsigned seconds = (unsigned)(time / SECOND % DAY_SECONDS);
    char text[] = "YYYY-MM-DDThh:mm:ss.fffffffffZ";
    fill_digits(text, 4, (unsigned)date.year);
    fill_digits(text + 5, 2, (unsigned)date.month);
    fill_digits(text + 8, 2, (unsigned)date.day);
    fill_digits(text + 11, 2, seconds / 3600);
    fill_digits(text + 14, 2, seconds / 60 % 60);
    fill_digits(text + 17, 2, seconds % 60);
    fill_digits(text + 20, 9, (unsigned)(time % SECOND));
    buf_put(out, (struct str){text, sizeof text - 1});
}
