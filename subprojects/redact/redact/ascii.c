#include "ascii.h"

/* clang-format off */
const uint16_t byte_classes[256] = {
    ['a' ... 'f'] = BYTE_LOWER | BYTE_HEX, ['g' ... 'z'] = BYTE_LOWER,
    ['A' ... 'F'] = BYTE_UPPER | BYTE_HEX, ['G' ... 'Z'] = BYTE_UPPER,
    ['0' ... '9'] = BYTE_DIGIT | BYTE_HEX,
    ['-'] = BYTE_DASH | BYTE_STOP, ['_'] = BYTE_DASH, ['.'] = BYTE_DOT,
    ['+'] = BYTE_BASE64 | BYTE_SIGN, ['/'] = BYTE_BASE64, ['='] = BYTE_BASE64 | BYTE_STOP,
    [':'] = BYTE_STOP, ['"'] = BYTE_STOP, ['\''] = BYTE_STOP, ['>'] = BYTE_STOP, ['('] = BYTE_STOP,
    ['\\'] = BYTE_ESCAPE, ['%'] = BYTE_ESCAPE | BYTE_SIGN, ['['] = BYTE_ESCAPE, [';'] = BYTE_ESCAPE,
    ['!'] = BYTE_SIGN, ['@'] = BYTE_SIGN, ['#'] = BYTE_SIGN, ['$'] = BYTE_SIGN, ['^'] = BYTE_SIGN,
    ['&'] = BYTE_SIGN, ['*'] = BYTE_SIGN, ['?'] = BYTE_SIGN, ['~'] = BYTE_SIGN,
    [0x80 ... 0xc1] = BYTE_ACCENT, [0xc3 ... 0xdf] = BYTE_ACCENT,
};
/* clang-format on */
