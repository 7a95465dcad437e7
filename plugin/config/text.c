#include "plugin/config/text.h"

#include <stdint.h>

/* The length of the space beyond ASCII that `has` finds, or zero. */
static size_t wide_space_len(struct str text, bool (*has)(struct str text, struct str part))
{
    static const char *const spaces[] = {
        "\xc2\x85", "\u00a0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003",
        "\u2004",   "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a",
        "\u2028",   "\u2029", "\u202f", "\u205f", "\u3000",
    };
    for (size_t i = 0; i < ARRAY_LEN(spaces); i++) {
        if (has(text, str_from(spaces[i])))
            return strlen(spaces[i]);
    }
    return 0;
}

struct str text_trim(struct str text)
{
    for (size_t len = SIZE_MAX; text.len < len;) {
        len = text.len;
        text = str_trim(text);
        if (text.len && text.data[0] & 0x80)
            text = str_skip(text, wide_space_len(text, str_starts_with));
        if (text.len && text.data[text.len - 1] & 0x80)
            text.len -= wide_space_len(text, str_ends_with);
    }
    return text;
}

bool text_has_control(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_control(text.data[i]))
            return true;
    }
    return false;
}

/* Returns more than TEXT_MAX_NAME when the letters and digits do not fit. */
static size_t normalise(struct str text, char out[TEXT_MAX_NAME + 1])
{
    size_t len = 0;
    for (size_t i = 0; i < text.len && len <= TEXT_MAX_NAME; i++) {
        if (ascii_is_alnum(text.data[i]))
            out[len++] = ascii_lower(text.data[i]);
    }
    return len;
}

size_t text_distance(struct str text, struct str name)
{
    char a[TEXT_MAX_NAME + 1];
    char b[TEXT_MAX_NAME + 1];
    size_t a_len = normalise(text, a);
    size_t b_len = normalise(name, b);
    if (a_len > TEXT_MAX_NAME)
        return TEXT_MAX_NAME;

    size_t row[TEXT_MAX_NAME + 2];
    for (size_t j = 0; j <= b_len; j++)
        row[j] = j;
    for (size_t i = 0; i < a_len; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_len; j++) {
            size_t changed = diagonal + (a[i] != b[j]);
            diagonal = row[j + 1];
            row[j + 1] = MIN_OF(changed, MIN_OF(row[j], diagonal) + 1);
        }
    }
    return row[b_len];
}
