/* A borrowed run of bytes. It is not terminated and may hold NUL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ARRAY_LEN(array) (sizeof(array) / sizeof(array)[0])
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

struct str {
    const char *data; /* may be NULL when len is zero */
    size_t len;
};

#define STR(literal) ((struct str){"" literal, sizeof(literal) - 1})
/* The arguments of a "%.*s". */
#define STR_ARG(s) (int)(s).len, (s).len ? (s).data : ""

static inline struct str str_from(const char *terminated)
{
    return (struct str){terminated, terminated ? strlen(terminated) : 0};
}

static inline bool str_equal(struct str a, struct str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

/* The first n bytes, or all of a shorter string. */
static inline struct str str_head(struct str s, size_t n)
{
    return (struct str){s.data, MIN_OF(s.len, n)};
}

/* What follows the first n bytes. */
static inline struct str str_skip(struct str s, size_t n)
{
    return n < s.len ? (struct str){s.data + n, s.len - n} : STR("");
}

static inline bool str_starts_with(struct str s, struct str prefix)
{
    return str_equal(str_head(s, prefix.len), prefix);
}

static inline bool str_ends_with(struct str s, struct str suffix)
{
    return s.len >= suffix.len && str_equal(str_skip(s, s.len - suffix.len), suffix);
}

static inline bool str_contains(struct str s, struct str part)
{
    return part.len == 0 || (s.data && memmem(s.data, s.len, part.data, part.len));
}

static inline bool ascii_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool ascii_is_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool ascii_is_alnum(char c)
{
    return ascii_is_digit(c) || ascii_is_letter(c);
}

static inline bool ascii_is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7f;
}

/* For a literal set, this compiles to a test of one bit. */
static inline bool ascii_is_one_of(char c, const char *set)
{
    bool is_in_set = false;
#pragma GCC unroll 16
    for (size_t i = 0; i < strlen(set); i++)
        is_in_set |= c == set[i];
    return is_in_set;
}

/* The value of a hexadecimal digit, or -1. */
static inline int ascii_hex_value(char c)
{
    c = ascii_lower(c);
    return ascii_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Equal but for the case of ASCII letters, whatever the locale. */
static inline bool str_equal_fold(struct str a, struct str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
            return false;
    }
    return true;
}

/* How many bytes at the start pass the test. */
static inline size_t str_span(struct str s, bool (*test)(char c))
{
    size_t len = 0;
    while (len < s.len && test(s.data[len]))
        len++;
    return len;
}

/* The integer that the text starts with. False, with zero, if it has none of up to 18 digits. */
static inline bool str_to_int(struct str s, int64_t *integer)
{
    bool is_negative = str_starts_with(s, STR("-"));
    struct str digits = str_skip(s, is_negative);
    digits = str_head(digits, str_span(str_head(digits, 19), ascii_is_digit));
    *integer = 0;
    if (!digits.len || digits.len > 18)
        return false;
    for (size_t i = 0; i < digits.len; i++)
        *integer = *integer * 10 + (digits.data[i] - '0');
    *integer = is_negative ? -*integer : *integer;
    return true;
}

/* Without ASCII white space at either end. */
static inline struct str str_trim(struct str s)
{
    while (s.len && ascii_is_space(s.data[s.len - 1]))
        s.len--;
    while (s.len && ascii_is_space(s.data[0]))
        s = str_skip(s, 1);
    return s;
}

/* What precedes the first `marker`, or all of the text. */
static inline struct str str_before(struct str s, struct str marker)
{
    const char *found = s.len ? memmem(s.data, s.len, marker.data, marker.len) : NULL;
    return found ? str_head(s, (size_t)(found - s.data)) : s;
}

/* What follows the first `marker`, or nothing. */
static inline struct str str_after(struct str s, struct str marker)
{
    return str_skip(s, str_before(s, marker).len + marker.len);
}

/* What follows the last `marker`, or nothing. */
static inline struct str str_after_last(struct str s, struct str marker)
{
    for (size_t end = s.len; end >= marker.len && end; end--) {
        if (memcmp(s.data + end - marker.len, marker.data, marker.len) == 0)
            return str_skip(s, end);
    }
    return STR("");
}

static inline struct str str_between(struct str s, struct str open, struct str close)
{
    return str_before(str_after(s, open), close);
}

/* Whether `word` is one of the words of `list`, which single spaces separate. */
static inline bool str_is_one_of(struct str word, const char *list)
{
    if (!word.len || !word.data[0])
        return false;
    const char *end = list + strlen(list);
    for (const char *at = list; (at = strchr(at, word.data[0])); at++) {
        if ((at == list || at[-1] == ' ') && word.len <= (size_t)(end - at) &&
            (at[word.len] == ' ' || !at[word.len]) && memcmp(at, word.data, word.len) == 0)
            return !memchr(word.data, ' ', word.len);
    }
    return false;
}

/* Returns what precedes the first `separator` and leaves what follows it in *rest. Without one,
 * returns all of *rest and leaves it empty. */
static inline struct str str_split(struct str *rest, char separator)
{
    const char *found = rest->len ? memchr(rest->data, separator, rest->len) : NULL;
    struct str head = found ? str_head(*rest, (size_t)(found - rest->data)) : *rest;
    *rest = str_skip(*rest, head.len + (found != NULL));
    return head;
}
