#include "times.h"

#include "base/clock.h"
#include "base/timestamp.h"

static bool is_in_clock_time(char c)
{
    return ascii_is_digit(c) || c == ':' || c == '.' || c == ',';
}

/* Writes the zone as RFC 3339 has it. A name may follow an offset, as in "+0100 CET". */
static void put_zone(struct buf *out, struct str zone)
{
    if (str_equal_fold(zone, STR("Z")) || str_equal_fold(zone, STR("UTC")) ||
        str_equal_fold(zone, STR("GMT"))) {
        buf_put_char(out, 'Z');
        return;
    }
    struct str offset = str_split(&zone, ' ');
    struct str minutes = str_skip(offset, 3);
    buf_put(out, str_head(offset, 3));
    if (!str_starts_with(minutes, STR(":")))
        buf_put_char(out, ':');
    buf_put(out, minutes.len ? minutes : STR("00"));
}

int64_t time_from_text(struct str text)
{
    const size_t date_len = STR("2006-01-02").len;
    int64_t time = timestamp_parse(text);
    text = str_trim(text);
    if (time || text.len <= date_len ||
        (text.data[date_len] != ' ' && ascii_lower(text.data[date_len]) != 't'))
        return time;

    struct str rest = str_skip(text, date_len + 1);
    struct str clock = str_head(rest, str_span(rest, is_in_clock_time));
    struct str zone = str_trim(str_skip(rest, clock.len));
    struct str whole = str_split(&clock, ',');
    struct buf strict = {0};
    buf_printf(&strict, "%.*sT%.*s%s%s%.*s", (int)date_len, text.data, STR_ARG(whole),
               whole.len == STR("15:04").len ? ":00" : "", clock.len ? "." : "", STR_ARG(clock));
    put_zone(&strict, zone);
    time = strict.failed ? 0 : timestamp_parse(buf_str(&strict));
    buf_free(&strict);
    return time;
}

int64_t time_from_unix(int64_t time)
{
    int64_t unit = time > INT64_MAX / SECOND ? MILLISECOND : SECOND;
    return time > 0 && time <= INT64_MAX / unit ? time * unit : 0;
}

int64_t time_from_json(struct json value)
{
    int64_t whole;
    if (json_kind(value) == JSON_STRING)
        return time_from_text(json_str(value));
    if (json_to_int(value, &whole))
        return time_from_unix(whole);
    double seconds = json_double(value);
    return seconds > 0 && seconds < (double)(INT64_MAX / SECOND) ? (int64_t)(seconds * SECOND) : 0;
}

int64_t duration_from_ms(int64_t milliseconds)
{
    return milliseconds > 0 && milliseconds < INT64_MAX / 4 / MILLISECOND
               ? milliseconds * MILLISECOND
               : 0;
}
