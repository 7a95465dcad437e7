/* Classes of bytes. Unlike <ctype.h>, they ignore the host's locale. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A class of several ranges is looked up, since random text would mislead a branch for each. */
enum byte_class {
    BYTE_LOWER = 1 << 0,
    BYTE_UPPER = 1 << 1,
    BYTE_DIGIT = 1 << 2,
    BYTE_HEX = 1 << 3,
    BYTE_DASH = 1 << 4,
    BYTE_DOT = 1 << 5,
    BYTE_BASE64 = 1 << 6,
    BYTE_ESCAPE = 1 << 7,
    BYTE_SIGN = 1 << 8, /* what people put in a password when a rule asks for a symbol */
    BYTE_ACCENT =
        1 << 9, /* of a letter of two bytes; longer ones are punctuation, or unspaced scripts */
    BYTE_STOP = 1 << 10, /* after any word, a rule may have work */
    BYTE_ALNUM = BYTE_LOWER | BYTE_UPPER | BYTE_DIGIT,
};
extern const uint16_t byte_classes[256];

static inline bool is_of(char c, unsigned classes)
{
    return byte_classes[(uint8_t)c] & classes;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_lower_or_space(char c)
{
    return is_lower(c) || c == ' ';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_alpha(char c)
{
    return is_lower((char)(c | 0x20));
}

static inline bool is_alnum(char c)
{
    return is_of(c, BYTE_ALNUM);
}

static inline bool is_hex(char c)
{
    return is_of(c, BYTE_HEX);
}

static inline bool is_ascii(char c)
{
    return (uint8_t)c < 0x80;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* White space, a control character, or the zero that stands beyond the text. */
static inline bool is_gap(char c)
{
    return (uint8_t)c <= ' ';
}

static inline bool is_solid(char c)
{
    return !is_gap(c);
}

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || !c;
}

static inline bool is_in_line(char c)
{
    return !is_line_end(c);
}

static inline bool is_quote(char c)
{
    return c == '"' || c == '\'' || c == '`';
}

static inline bool is_urlsafe(char c)
{
    return is_of(c, BYTE_ALNUM | BYTE_DASH);
}

static inline bool is_name(char c)
{
    return is_of(c, BYTE_ALNUM | BYTE_DASH | BYTE_DOT);
}

static inline bool is_base64(char c)
{
    return is_of(c, BYTE_ALNUM | BYTE_BASE64);
}

/* With a literal set, this unrolls to a bit test. */
static inline __attribute__((always_inline)) bool is_any(char c, const char *set)
{
    bool found = false;
#pragma GCC unroll 24
    for (size_t i = 0; i < __builtin_strlen(set); i++)
        found = found || c == set[i];
    return found;
}

static inline bool equal_folded(const char *text, const char *lower, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if ((is_upper(text[i]) ? text[i] | 0x20 : text[i]) != lower[i])
            return false;
    return true;
}
