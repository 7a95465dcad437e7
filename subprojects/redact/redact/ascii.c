#include "ascii.h"

#define M(c) [c] = MARK(c)

/* clang-format off */
const uint64_t byte_sets[256] = {
    [0] = ZERO, ['\t'] = TAB, ['\n'] = NEWLINE, ['\r'] = NEWLINE,
    [1 ... 8] = CONTROL, [11 ... 12] = CONTROL, [14 ... 31] = CONTROL, [0x7f] = WIDE,
    ['0' ... '9'] = DIGIT, ['a' ... 'f'] = A_TO_F, ['g' ... 'z'] = G_TO_Z,
    ['A' ... 'F'] = CAPITAL_A_TO_F, ['G' ... 'Z'] = CAPITAL_G_TO_Z,
    [0x80 ... 0xc1] = ACCENT, [0xc2] = WIDE, [0xc3 ... 0xdf] = ACCENT, [0xe0 ... 0xff] = WIDE,
    M(' '), M('!'), M('"'), M('#'), M('$'), M('%'), M('&'), M('\''), M('('), M(')'), M('*'),
    M('+'), M(','), M('-'), M('.'), M('/'), M(':'), M(';'), M('<'), M('='), M('>'), M('?'),
    M('@'), M('['), M('\\'), M(']'), M('^'), M('_'), M('`'), M('{'), M('|'), M('}'), M('~'),
};
/* clang-format on */
