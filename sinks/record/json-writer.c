#include "sinks/record/json-writer.h"

#include <endian.h>

enum {
    LONGEST_ESCAPE = sizeof "\\u0000" - 1,
    WORD = sizeof(uint64_t),
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Zero unless one of eight bytes is a control character, a quote or a backslash; the lowest bit set
 * lies in the first of those. Flipping bit 1 makes the quote the next value after the controls, and
 * taking n from a byte below n sets its top bit. */
static uint64_t escapes_in(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, WORD);
    word = le64toh(word);
    uint64_t control_or_quote = (word ^ EACH_BYTE(2)) - EACH_BYTE(0x21);
    uint64_t backslash = (word ^ EACH_BYTE('\\')) - EACH_BYTE(1);
    return (control_or_quote | backslash) & ~word & EACH_BYTE(0x80);
}

static char *put_byte(char *to, unsigned char byte)
{
    static const char short_escapes[256] = {
        ['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't',
    };
    if (short_escapes[byte]) {
        *to++ = '\\';
        *to++ = short_escapes[byte];
    } else if (byte >= ' ') {
        *to++ = (char)byte;
    } else {
        to = mempcpy(to, "\\u00", 4);
        *to++ = "01"[byte >> 4];
        *to++ = "0123456789abcdef"[byte & 15];
    }
    return to;
}

void json_put_text(struct buf *out, struct str text)
{
    if (!text.len || !buf_reserve(out, text.len * LONGEST_ESCAPE))
        return;
    char *to = out->data + out->len;
    const char *at = text.data, *end = at + text.len;
    while (end - at >= WORD) {
        uint64_t escapes = escapes_in(at);
        memcpy(to, at, WORD);
        if (escapes) {
            int n_plain = __builtin_ctzll(escapes) / 8;
            to = put_byte(to + n_plain, (unsigned char)at[n_plain]);
            at += n_plain + 1;
        } else {
            to += WORD;
            at += WORD;
        }
    }

    /* A clean last word can overlap what was written, since that was copied as it is. */
    if (text.len >= WORD && !escapes_in(end - WORD)) {
        to = mempcpy(to + (end - at) - WORD, end - WORD, WORD);
    } else {
        while (at < end)
            to = put_byte(to, (unsigned char)*at++);
    }
    out->len = (size_t)(to - out->data);
}
