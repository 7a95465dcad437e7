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

bool text_mentions(struct str text, struct str word)
{
    for (; text.len >= word.len; text = str_skip(text, 1)) {
        if (str_equal_fold(str_head(text, word.len), word))
            return true;
    }
    return false;
}

enum {
    MAX_LETTERS = 32 /* far more than any key of ours has */
};

struct letters {
    char at[MAX_LETTERS];
    size_t len;
};

static struct letters letters_of(struct str text)
{
    struct letters letters = {0};
    for (size_t i = 0; i < text.len && letters.len < MAX_LETTERS; i++) {
        if (ascii_is_alnum(text.data[i]))
            letters.at[letters.len++] = ascii_lower(text.data[i]);
    }
    return letters;
}

static bool is_within(struct str a, struct str b, size_t n_typos)
{
    size_t n_same = 0;
    while (n_same < a.len && n_same < b.len && a.data[n_same] == b.data[n_same])
        n_same++;
    a = str_skip(a, n_same);
    b = str_skip(b, n_same);
    if (!a.len || !b.len)
        return a.len + b.len <= n_typos;
    if (!n_typos || a.len > b.len + n_typos || b.len > a.len + n_typos)
        return false;

    n_typos--;
    bool swapped = a.len > 1 && b.len > 1 && a.data[0] == b.data[1] && a.data[1] == b.data[0];
    return is_within(str_skip(a, 1), b, n_typos) || is_within(a, str_skip(b, 1), n_typos) ||
           is_within(str_skip(a, 1), str_skip(b, 1), n_typos) ||
           (swapped && is_within(str_skip(a, 2), str_skip(b, 2), n_typos));
}

bool text_is_near(struct str text, struct str name, size_t n_typos)
{
    struct letters a = letters_of(text);
    struct letters b = letters_of(name);
    return is_within((struct str){a.at, a.len}, (struct str){b.at, b.len}, n_typos);
}
