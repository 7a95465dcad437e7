#include "sinks/record/json-writer.h"

#include <endian.h>

enum {
    WORD = sizeof(uint64_t)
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

char *json_escape(char *to, struct str text)
{
    if (!text.len)
        return to;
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
    return to;
}

void json_put_text(struct buf *out, struct str text)
{
    if (buf_reserve(out, text.len * JSON_LONGEST_ESCAPE))
        out->len = (size_t)(json_escape(out->data + out->len, text) - out->data);
}

/* All that stands round an attribute's name and value. Each is a literal, so that once inlined it
 * is copied by a few moves of a fixed size. */
struct notation {
    struct str before_name, after_name;
    struct str before_text, after_text;
    struct str before_integer, after_integer;
    struct str before_boolean;
    struct str before_list, after_list;
    struct str after_value;
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE char *copy(char *to, struct str text)
{
    return mempcpy(to, text.data, text.len);
}

ALWAYS_INLINE void put_list(struct buf *out, struct notation notation, const char *cursor,
                            int64_t n_strings)
{
    bool is_wrapped = notation.after_list.len;
    while (n_strings--) {
        buf_put(out, is_wrapped ? STR("{") : STR(""));
        buf_put(out, notation.before_text);
        json_put_text(out, record_next_string(&cursor));
        buf_put(out, notation.after_text);
        buf_put(out, is_wrapped ? STR("},") : STR(","));
    }
    json_close(out, ']');
    buf_put(out, notation.after_list);
}

ALWAYS_INLINE void put_attribute(struct buf *out, struct notation notation,
                                 const struct attribute *attribute)
{
    const size_t most_literals = 64 + FIELD_NAME_ROOM;
    size_t text_len = attribute->name.len + attribute->text.len;
    if (!buf_reserve(out, text_len * JSON_LONGEST_ESCAPE + most_literals))
        return;
    char *to = copy(out->data + out->len, notation.before_name);
    to = attribute->is_built_in ? copy_built_in_name(to, attribute->name)
                                : json_escape(to, attribute->name);
    to = copy(to, notation.after_name);
    switch (attribute->type) {
    case VALUE_TEXT:
        to = json_escape(copy(to, notation.before_text), attribute->text);
        out->len = (size_t)(copy(copy(to, notation.after_text), notation.after_value) - out->data);
        return;
    case VALUE_INTEGER:
        out->len = (size_t)(copy(to, notation.before_integer) - out->data);
        buf_put_int(out, attribute->integer);
        buf_put(out, notation.after_integer);
        break;
    case VALUE_BOOLEAN:
        to = copy(to, notation.before_boolean);
        to = attribute->integer ? copy(to, STR("true")) : copy(to, STR("false"));
        out->len = (size_t)(to - out->data);
        break;
    case VALUE_LIST:
        out->len = (size_t)(copy(to, notation.before_list) - out->data);
        put_list(out, notation, attribute->text.data, attribute->integer);
        break;
    }
    buf_put(out, notation.after_value);
}

void json_put_members(struct buf *out, const struct attribute *attributes, size_t n_attributes)
{
    const struct notation flat = {
        .before_name = STR("\""),
        .after_name = STR("\":"),
        .before_text = STR("\""),
        .after_text = STR("\""),
        .before_integer = STR(""),
        .after_integer = STR(""),
        .before_boolean = STR(""),
        .before_list = STR("["),
        .after_list = STR(""),
        .after_value = STR(","),
    };
    for (size_t i = 0; i < n_attributes; i++)
        put_attribute(out, flat, &attributes[i]);
}

void json_put_key_values(struct buf *out, const struct attribute *attributes, size_t n_attributes)
{
    const struct notation otlp = {
        .before_name = STR("{\"key\":\""),
        .after_name = STR("\",\"value\":{"),
        .before_text = STR("\"stringValue\":\""),
        .after_text = STR("\""),
        .before_integer = STR("\"intValue\":\""),
        .after_integer = STR("\""),
        .before_boolean = STR("\"boolValue\":"),
        .before_list = STR("\"arrayValue\":{\"values\":["),
        .after_list = STR("}"),
        .after_value = STR("}},"),
    };
    for (size_t i = 0; i < n_attributes; i++)
        put_attribute(out, otlp, &attributes[i]);
}
