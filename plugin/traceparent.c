#include "plugin/traceparent.h"

static bool is_lower_hex(char c)
{
    return ascii_is_digit(c) || (c >= 'a' && c <= 'f');
}

/* Takes the next field, which must give exactly `size` bytes. */
static bool take_field(struct str *rest, void *field, size_t size)
{
    struct str digits = str_split(rest, '-');
    if (digits.len != 2 * size || str_span(digits, is_lower_hex) != digits.len)
        return false;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)field)[i] = (uint8_t)(ascii_hex_value(digits.data[2 * i]) * 16 +
                                          ascii_hex_value(digits.data[2 * i + 1]));
    return true;
}

struct trace_context traceparent_parse(struct str text)
{
    static const struct trace_context none;
    struct trace_context context;
    uint8_t version, flags;
    struct str rest = text = str_trim(text);
    if (!take_field(&rest, &version, sizeof version) ||
        !take_field(&rest, &context.trace_id, sizeof context.trace_id) ||
        !take_field(&rest, &context.span_id, sizeof context.span_id) ||
        !take_field(&rest, &flags, sizeof flags))
        return none;

    /* Only a later version may have further fields. */
    bool has_more = rest.len || str_ends_with(text, STR("-"));
    bool is_valid = version != 0xff && !(version == 0 && has_more) && context.span_id &&
                    !str_equal(trace_id_bytes(&context.trace_id), trace_id_bytes(&none.trace_id));
    return is_valid ? context : none;
}
