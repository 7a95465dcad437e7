/* Sets of bytes. Unlike <ctype.h>, they ignore the host's locale. A set is a mask of 64 bits, so
 * sets combine with | and ~, and any of them is tested with one look-up. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

/* The set of one punctuation mark, or of the space. ASCII has them in four runs. */
#define MARK(c) (UINT64_C(1) << ((c) - ((c) < '0' ? 32 : (c) < 'A' ? 42 : (c) < 'a' ? 68 : 94)))

enum byte_set : uint64_t {
    SPACE = MARK(' '),
    DIGIT = MARK('~') << 1,
    A_TO_F = DIGIT << 1,
    G_TO_Z = DIGIT << 2,
    CAPITAL_A_TO_F = DIGIT << 3,
    CAPITAL_G_TO_Z = DIGIT << 4,
    TAB = DIGIT << 5,
    NEWLINE = DIGIT << 6,
    ZERO = DIGIT << 7, /* also stands beyond the text */
    CONTROL = DIGIT << 8,
    ACCENT = DIGIT << 9, /* a byte of a letter that takes two, or any byte that continues one */
    WIDE = DIGIT << 10,  /* starts punctuation, or a script that puts no space between words */

    LOWER = A_TO_F | G_TO_Z,
    UPPER = CAPITAL_A_TO_F | CAPITAL_G_TO_Z,
    ALPHA = LOWER | UPPER,
    ALNUM = ALPHA | DIGIT,
    HEX = DIGIT | A_TO_F | CAPITAL_A_TO_F,
    HEX_LIKE = HEX | MARK('-'), /* a key, but as likely a hash or a UUID */
    URLSAFE = ALNUM | MARK('-') | MARK('_'),
    NAME = URLSAFE | MARK('.'),
    BASE64 = ALNUM | MARK('+') | MARK('/') | MARK('='),
    FOREIGN = ACCENT | WIDE,
    BLANK = SPACE | TAB,
    LINE_END = NEWLINE | ZERO,
    GAP = BLANK | LINE_END | CONTROL,
    QUOTES = MARK('"') | MARK('\'') | MARK('`'),
    /* What people put in a password when a rule asks for a symbol. */
    SIGN = MARK('!') | MARK('@') | MARK('#') | MARK('$') | MARK('%') | MARK('^') | MARK('&') |
           MARK('*') | MARK('?') | MARK('+') | MARK('~'),
    ESCAPE = MARK('\\') | MARK('%') | MARK('[') | MARK(';'), /* before the n of \n, or a colour */
};
extern const uint64_t byte_sets[256];

/* The set of these punctuation marks. For a literal, it is a constant. */
[[gnu::always_inline]] static inline uint64_t any_of(const char *marks)
{
    uint64_t set = 0;
#pragma GCC unroll 24
    for (size_t i = 0; i < __builtin_strlen(marks); i++)
        set |= MARK(marks[i]);
    return set;
}

static inline bool is_of(char c, uint64_t set)
{
    return byte_sets[(uint8_t)c] & set;
}

/* For any bytes. With a literal, this unrolls to a bit test. */
[[gnu::always_inline]] static inline bool is_any(char c, const char *bytes)
{
    bool found = false;
#pragma GCC unroll 24
    for (size_t i = 0; i < __builtin_strlen(bytes); i++)
        found = found || c == bytes[i];
    return found;
}

static inline bool is_ascii(char c)
{
    return (uint8_t)c < 0x80;
}

static inline bool is_gap(char c)
{
    return (uint8_t)c <= ' ';
}

static inline bool equal_folded(const char *text, const char *lower, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if ((is_of(text[i], UPPER) ? text[i] | 0x20 : text[i]) != lower[i])
            return false;
    return true;
}
