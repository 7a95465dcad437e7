#include "utf8.h"

static bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The length of the character at `at`, or zero if it is invalid. */
static size_t character_len(const char *at, size_t n_left)
{
    uint8_t lead = (uint8_t)at[0];
    if (lead < 0x80)
        return 1;
    size_t len = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || len > n_left)
        return 0;

    uint8_t second = (uint8_t)at[1];
    uint8_t lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    bool valid = second >= lowest && second <= highest && (len < 3 || is_continuation(at[2])) &&
                 (len < 4 || is_continuation(at[3]));
    return valid ? len : 0;
}

static bool is_ascii(struct str text)
{
    uint64_t bits = 0;
    uint64_t word;
    if (text.len < sizeof word) {
        for (size_t i = 0; i < text.len; i++)
            bits |= (uint8_t)text.data[i];
    } else {
        memcpy(&bits, text.data + text.len - sizeof word, sizeof word);
        for (size_t i = 0; i + sizeof word < text.len; i += sizeof word) {
            memcpy(&word, text.data + i, sizeof word);
            bits |= word;
        }
    }
    return !(bits & UINT64_C(0x8080808080808080));
}

size_t utf8_valid_len(struct str text)
{
    size_t at = 0;
    while (at < text.len) {
        struct str block = str_head(str_skip(text, at), 128);
        size_t block_end = at + block.len;
        if (is_ascii(block))
            at = block_end;
        while (at < block_end) {
            size_t len = character_len(text.data + at, text.len - at);
            if (!len)
                return at;
            at += len;
        }
    }
    return at;
}

struct str utf8_head(struct str text, size_t max_bytes)
{
    while (max_bytes > 0 && max_bytes < text.len && is_continuation(text.data[max_bytes]))
        max_bytes--;
    return str_head(text, max_bytes);
}

struct str utf8_first(struct str text, size_t n_characters)
{
    if (text.len <= n_characters)
        return text;
    for (size_t at = 0; at < text.len; at++) {
        if (!is_continuation(text.data[at]) && n_characters-- == 0)
            return str_head(text, at);
    }
    return text;
}

bool utf8_put(struct buf *out, uint32_t code_point)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    if (code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff))
        return false;
    int n_more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buf_put_char(out, (char)(leads[n_more] | code_point >> 6 * n_more));
    while (n_more--)
        buf_put_char(out, (char)(0x80 | (code_point >> 6 * n_more & 0x3f)));
    return true;
}

void utf8_put_capped(struct buf *out, struct str text, size_t cap)
{
    size_t start = out->len;
    /* Repair never shortens, so what lies a whole character past the cap cannot matter. */
    text = str_head(text, cap + 4);
    while (text.len) {
        size_t n_valid = utf8_valid_len(text);
        buf_put(out, str_head(text, n_valid));
        if (n_valid < text.len)
            buf_put(out, STR("\ufffd"));
        text = str_skip(text, n_valid + 1);
    }
    if (out->len - start > cap) {
        const struct str ellipsis = STR(UTF8_ELLIPSIS);
        out->len = start + utf8_head(str_skip(buf_str(out), start), cap - ellipsis.len).len;
        buf_put(out, ellipsis);
    }
}
