#include "ascii.h"

/* clang-format off */
const uint8_t byte_classes[256] = {
    ['a' ... 'f'] = BYTE_LOWER | BYTE_HEX, ['g' ... 'z'] = BYTE_LOWER,
    ['A' ... 'F'] = BYTE_UPPER | BYTE_HEX, ['G' ... 'Z'] = BYTE_UPPER,
    ['0' ... '9'] = BYTE_DIGIT | BYTE_HEX,
    ['-'] = BYTE_DASH, ['_'] = BYTE_DASH, ['.'] = BYTE_DOT,
    ['+'] = BYTE_BASE64, ['/'] = BYTE_BASE64, ['='] = BYTE_BASE64,
    ['\\'] = BYTE_ESCAPE, ['%'] = BYTE_ESCAPE, ['['] = BYTE_ESCAPE, [';'] = BYTE_ESCAPE,
};
/* clang-format on */
