#include "plugin/packed-item.h"

#include <assert.h>

/* The layout: the header, the numbers, the strings and the targets. An item that sets a member of
 * ABI 1.1 goes on with the extension's numbers and strings, and the attributes. Last come the
 * session's fields, which are half of a usual item, unless they repeat the item's before. */
struct header {
    uint8_t kind;
    uint8_t flags;
    uint8_t signals;
    uint8_t n_targets;
    bool is_extended;
    bool repeats_session;
};

typedef uint32_t packed_len;

#define AT(member) offsetof(ht_item, member)

static const uint16_t numbers[] = {
    AT(seq), AT(time), AT(observed_at), AT(end_time), AT(result_bytes), AT(outside_count),
};
static const uint16_t session_numbers[] = {AT(session_started_at)};
static const uint16_t session_strings[] = {
    AT(harness),       AT(adapter),     AT(session_key), AT(session_id),
    AT(session_title), AT(session_cwd), AT(model),       AT(traceparent),
};
static const uint16_t item_strings[] = {AT(timestamp), AT(name), AT(text), AT(action)};
static const uint16_t extension_numbers[] = {AT(turn_started_at), AT(ticket)};
static const uint16_t extension_strings[] = {AT(key), AT(parent_key), AT(turn_key)};

/* Runs a statement for each member of a table. Unrolled, each offset is a constant. */
#define FOR_EACH_MEMBER(table, statement)                                          \
    _Pragma("GCC unroll 8") for (size_t each = 0; each < ARRAY_LEN(table); each++) \
    {                                                                              \
        void *member = (char *)item + (table)[each];                               \
        statement;                                                                 \
    }

enum {
    N_NUMBERS = ARRAY_LEN(numbers) + ARRAY_LEN(session_numbers) + ARRAY_LEN(extension_numbers),
    N_STRINGS = ARRAY_LEN(session_strings) + ARRAY_LEN(item_strings) + ARRAY_LEN(extension_strings),
};

_Static_assert(sizeof(struct header) + N_NUMBERS * sizeof(int64_t) + sizeof(uint8_t) +
                       (N_STRINGS + HT_MAX_TARGETS) * sizeof(packed_len) <=
                   HT_ITEM_OVERHEAD,
               "hosts pace themselves by HT_ITEM_OVERHEAD");
_Static_assert(sizeof(uint32_t) + sizeof(packed_len) + sizeof(int64_t) <= HT_ATTRIBUTE_OVERHEAD,
               "and by HT_ATTRIBUTE_OVERHEAD");

static bool is_extended(const ht_item *item)
{
    return item->key.len | item->parent_key.len | item->turn_key.len | item->n_attributes |
           item->ticket;
}

static size_t n_targets_kept(const ht_item *item)
{
    return item->kind == HT_ITEM_TOOL ? (size_t)MIN_OF(item->n_targets, HT_MAX_TARGETS) : 0;
}

static size_t n_attributes_kept(const ht_item *item)
{
    return (size_t)MIN_OF(item->n_attributes, HT_MAX_ATTRIBUTES);
}

static packed_len len_kept(const ht_str *string)
{
    return (packed_len)MIN_OF(string->len, HT_MAX_STRING + 1);
}

static size_t string_size(const ht_str *string, bool *is_valid)
{
    *is_valid &= string->data || !string->len;
    return sizeof(packed_len) + len_kept(string);
}

static size_t extension_size(const ht_item *item, bool *is_valid)
{
    size_t size = ARRAY_LEN(extension_numbers) * sizeof(int64_t) + sizeof(uint8_t);
    FOR_EACH_MEMBER(extension_strings, size += string_size(member, is_valid))
    *is_valid &= item->attributes || !item->n_attributes;
    for (size_t i = 0; *is_valid && i < n_attributes_kept(item); i++) {
        const ht_attribute *attribute = &item->attributes[i];
        size += sizeof attribute->type + string_size(&attribute->name, is_valid);
        size += attribute->type == HT_ATTRIBUTE_STRING ? string_size(&attribute->string, is_valid)
                                                       : sizeof attribute->integer;
    }
    return size;
}

size_t item_packed_size(const ht_item *item)
{
    size_t n_targets = n_targets_kept(item);
    bool is_valid = item->targets || !n_targets;
    size_t size =
        sizeof(struct header) + (ARRAY_LEN(numbers) + ARRAY_LEN(session_numbers)) * sizeof(int64_t);
    FOR_EACH_MEMBER(session_strings, size += string_size(member, &is_valid))
    FOR_EACH_MEMBER(item_strings, size += string_size(member, &is_valid))
    for (size_t i = 0; is_valid && i < n_targets; i++)
        size += string_size(&item->targets[i], &is_valid);
    if (is_extended(item))
        size += extension_size(item, &is_valid);
    return is_valid ? size : 0;
}

static inline char *pack_string(char *to, const ht_str *string)
{
    packed_len len = len_kept(string);
    to = mempcpy(to, &len, sizeof len);
    return len ? mempcpy(to, string->data, len) : to;
}

static char *pack_extension(char *to, const ht_item *item)
{
    FOR_EACH_MEMBER(extension_numbers, to = mempcpy(to, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(extension_strings, to = pack_string(to, member))
    *to++ = (char)n_attributes_kept(item);
    for (size_t i = 0; i < n_attributes_kept(item); i++) {
        const ht_attribute *attribute = &item->attributes[i];
        to = pack_string(mempcpy(to, &attribute->type, sizeof attribute->type), &attribute->name);
        to = attribute->type == HT_ATTRIBUTE_STRING
                 ? pack_string(to, &attribute->string)
                 : mempcpy(to, &attribute->integer, sizeof attribute->integer);
    }
    return to;
}

size_t item_pack(char *start, const ht_item *item, struct str *last_session)
{
    assert(item->kind <= UINT8_MAX);
    struct header header = {
        .kind = (uint8_t)item->kind,
        .flags = (uint8_t)item->flags,
        .signals = (uint8_t)item->signals,
        .n_targets = (uint8_t)n_targets_kept(item),
        .is_extended = is_extended(item),
    };
    char *to = start + sizeof header;
    FOR_EACH_MEMBER(numbers, to = mempcpy(to, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(item_strings, to = pack_string(to, member))
    for (size_t i = 0; i < header.n_targets; i++)
        to = pack_string(to, &item->targets[i]);
    if (header.is_extended)
        to = pack_extension(to, item);

    struct str session = {to, 0};
    FOR_EACH_MEMBER(session_numbers, to = mempcpy(to, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(session_strings, to = pack_string(to, member))
    session.len = (size_t)(to - session.data);
    header.repeats_session = str_equal(session, *last_session);
    memcpy(start, &header, sizeof header);
    if (header.repeats_session)
        return (size_t)(session.data - start);
    *last_session = session;
    return (size_t)(to - start);
}

static const char *unpack_bytes(const char *at, void *to, size_t size)
{
    memcpy(to, at, size);
    return at + size;
}

static const char *unpack_string(const char *at, ht_str *string)
{
    packed_len len;
    at = unpack_bytes(at, &len, sizeof len);
    *string = (ht_str){at, len};
    return at + len;
}

static const char *unpack_extension(const char *at, struct unpacked_item *unpacked)
{
    ht_item *item = &unpacked->item;
    FOR_EACH_MEMBER(extension_numbers, at = unpack_bytes(at, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(extension_strings, at = unpack_string(at, member))
    item->attributes = unpacked->attributes;
    item->n_attributes = (uint8_t)*at++;
    for (size_t i = 0; i < item->n_attributes; i++) {
        ht_attribute *attribute = &unpacked->attributes[i];
        at = unpack_bytes(at, &attribute->type, sizeof attribute->type);
        at = unpack_string(at, &attribute->name);
        at = attribute->type == HT_ATTRIBUTE_STRING
                 ? unpack_string(at, &attribute->string)
                 : unpack_bytes(at, &attribute->integer, sizeof attribute->integer);
    }
    return at;
}

static const char *unpack_session(const char *at, struct unpacked_item *unpacked)
{
    ht_item *item = &unpacked->item;
    const char *start = at;
    FOR_EACH_MEMBER(session_numbers, at = unpack_bytes(at, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(session_strings, at = unpack_string(at, member))
    unpacked->session = (struct str){start, (size_t)(at - start)};
    return at;
}

size_t item_unpack(const char *from, struct unpacked_item *unpacked)
{
    struct header header;
    const char *at = unpack_bytes(from, &header, sizeof header);
    ht_item *item = &unpacked->item;
    FOR_EACH_MEMBER(extension_numbers, memset(member, 0, sizeof(int64_t)))
    FOR_EACH_MEMBER(extension_strings, memset(member, 0, sizeof(ht_str)))
    item->n_attributes = 0;
    item->kind = header.kind;
    item->flags = header.flags;
    item->signals = header.signals;
    item->n_targets = header.n_targets;
    item->targets = unpacked->targets;

    FOR_EACH_MEMBER(numbers, at = unpack_bytes(at, member, sizeof(int64_t)))
    FOR_EACH_MEMBER(item_strings, at = unpack_string(at, member))
    for (size_t i = 0; i < header.n_targets; i++)
        at = unpack_string(at, &unpacked->targets[i]);
    if (header.is_extended)
        at = unpack_extension(at, unpacked);
    if (!header.repeats_session)
        at = unpack_session(at, unpacked);
    assert(unpacked->session.len);
    return (size_t)(at - from);
}
