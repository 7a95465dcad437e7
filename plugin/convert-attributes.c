/* The host's attributes. Most come again with each item, so what became of them is cached. */
#include "plugin/convert.h"
#include "sinks/record/fields.h"

enum {
    MAX_CACHED_LEN = 1024
};

/* Stands for an integer when the redactor judges its name. It has as many digits, and so one
 * verdict serves for every count of that size. */
static struct str stand_in(int64_t integer)
{
    size_t n_digits = 1;
    while (integer /= 10)
        n_digits++;
    return str_head(STR("7391582046820461937"), n_digits);
}

/* Adds the attribute as a record holds it, but for an integer's own bytes, or else nothing. */
static void add_scrubbed(struct converter *converter, struct name_value pair, bool is_integer)
{
    struct buf *strings = &converter->strings;
    size_t start = strings->len;
    if (fields_include(pair.name, converter->trace_style))
        return;
    convert_string(converter, pair.name, CAP_ATTRIBUTE_NAME);
    size_t value_start = string_start(strings);
    scrub_value(converter->scrubber, strings, pair, CAP_ATTRIBUTE);
    string_end(strings, value_start);
    if (strings->failed) {
        strings->len = start;
    } else if (is_integer && str_equal(str_skip(buf_str(strings), value_start), pair.value)) {
        record_string_len marker = RECORD_INTEGER;
        strings->len = value_start;
        memcpy(strings->data + value_start - sizeof marker, &marker, sizeof marker);
    }
}

static void add_through_cache(struct converter *converter, const ht_attribute *attribute)
{
    struct buf *strings = &converter->strings, *key = &converter->scratch;
    bool is_integer = attribute->type == HT_ATTRIBUTE_INTEGER;
    struct name_value pair = {
        str_of(attribute->name),
        is_integer ? stand_in(attribute->integer) : str_of(attribute->string),
    };
    if (pair.name.len + pair.value.len > MAX_CACHED_LEN) {
        add_scrubbed(converter, pair, is_integer);
        return;
    }

    const uint16_t head[] = {is_integer, (uint16_t)pair.name.len};
    buf_set(key, (struct str){(const char *)head, sizeof head});
    buf_put(key, pair.name);
    buf_put(key, pair.value);
    strings->failed |= key->failed;
    struct str cached = cache_find(&converter->attributes, buf_str(key));
    if (cached.data) {
        buf_put(strings, cached);
        return;
    }
    size_t start = strings->len;
    add_scrubbed(converter, pair, is_integer);
    if (!strings->failed)
        cache_add(&converter->attributes, buf_str(key), str_skip(buf_str(strings), start), 0);
}

static struct str name_at(const struct buf *strings, size_t offset)
{
    const char *cursor = strings->data + offset;
    return record_next_string(&cursor);
}

uint8_t convert_attributes(struct converter *converter, const ht_item *item)
{
    struct buf *strings = &converter->strings;
    size_t starts[HT_MAX_ATTRIBUTES];
    uint8_t n_kept = 0;
    for (size_t i = 0; i < item->n_attributes && !strings->failed; i++) {
        const ht_attribute *attribute = &item->attributes[i];
        size_t start = strings->len;
        if (attribute->name.len && attribute->type <= HT_ATTRIBUTE_INTEGER)
            add_through_cache(converter, attribute);
        if (strings->len == start || strings->failed)
            continue;

        /* Names are compared as they leave, since scrubbing can make two alike. */
        struct str name = name_at(strings, start);
        size_t earlier = 0;
        while (earlier < n_kept && !str_equal(name_at(strings, starts[earlier]), name))
            earlier++;
        if (earlier < n_kept) {
            strings->len = start;
            continue;
        }
        starts[n_kept++] = start;
        record_string_len value_len;
        memcpy(&value_len, name.data + name.len, sizeof value_len);
        if (value_len == RECORD_INTEGER)
            buf_put(strings, (struct str){(const char *)&attribute->integer, sizeof(int64_t)});
    }
    return n_kept;
}
