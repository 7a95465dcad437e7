#include "sinks/json-writer.h"

enum {
    LONGEST_ESCAPE = sizeof "\\u0000" - 1
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Whether any of eight bytes is a control character, a quote or a backslash. Flipping bit 1 makes
 * the quote the next value after the controls, and taking n from a byte below n sets its top bit.
 */
static bool word_needs_escape(uint64_t word)
{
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
    if (!buf_reserve(out, text.len * LONGEST_ESCAPE))
        return;
    char *to = out->data + out->len;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        if (word_needs_escape(word)) {
            for (size_t i = 0; i < sizeof word; i++)
                to = put_byte(to, (unsigned char)text.data[at + i]);
        } else {
            to = mempcpy(to, &word, sizeof word);
        }
    }

    /* A clean last word can overlap what was written, since that was copied as it is. */
    uint64_t last = 0;
    if (text.len >= sizeof last)
        memcpy(&last, text.data + text.len - sizeof last, sizeof last);
    if (word_needs_escape(last)) {
        for (; at < text.len; at++)
            to = put_byte(to, (unsigned char)text.data[at]);
    } else {
        to = mempcpy(to + (text.len - at) - sizeof last, &last, sizeof last);
    }
    out->len = (size_t)(to - out->data);
}
