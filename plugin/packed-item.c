#include "plugin/packed-item.h"

/* The layout: the numbers, the session's start and strings, the item's strings, the targets. */
struct numbers {
    uint32_t kind;
    uint32_t n_targets;
    uint64_t flags;
    int64_t seq, time, observed_at, end_time, result_bytes, outside_count;
    int64_t session_started_at; /* last, as the session's bytes start here */
};

typedef uint32_t packed_len;

static const size_t string_offsets[] = {
    offsetof(ht_item, harness),    offsetof(ht_item, adapter),       offsetof(ht_item, session_key),
    offsetof(ht_item, session_id), offsetof(ht_item, session_title), offsetof(ht_item, session_cwd),
    offsetof(ht_item, model),      offsetof(ht_item, timestamp),     offsetof(ht_item, name),
    offsetof(ht_item, text),       offsetof(ht_item, action),
};

enum {
    N_SESSION_STRINGS = 7,
    N_STRINGS = ARRAY_LEN(string_offsets),
};

_Static_assert(sizeof(struct numbers) + (N_STRINGS + HT_MAX_TARGETS) * sizeof(packed_len) <=
                   HT_ITEM_OVERHEAD,
               "hosts pace themselves by HT_ITEM_OVERHEAD");

static ht_str *string_at(const ht_item *item, size_t index)
{
    return (ht_str *)((const char *)item + string_offsets[index]);
}

static size_t n_targets_kept(const ht_item *item)
{
    return item->kind == HT_ITEM_TOOL ? (size_t)MIN_OF(item->n_targets, HT_MAX_TARGETS) : 0;
}

static packed_len len_kept(ht_str string)
{
    return (packed_len)MIN_OF(string.len, HT_MAX_STRING + 1);
}

static size_t string_size(ht_str string, bool *is_valid)
{
    *is_valid &= string.data || !string.len;
    return sizeof(packed_len) + len_kept(string);
}

size_t item_packed_size(const ht_item *item)
{
    size_t n_targets = n_targets_kept(item);
    bool is_valid = item->targets || !n_targets;
    size_t size = sizeof(struct numbers);
    for (size_t i = 0; i < N_STRINGS; i++)
        size += string_size(*string_at(item, i), &is_valid);
    for (size_t i = 0; is_valid && i < n_targets; i++)
        size += string_size(item->targets[i], &is_valid);
    return is_valid ? size : 0;
}

static char *pack_string(char *to, ht_str string)
{
    packed_len len = len_kept(string);
    to = mempcpy(to, &len, sizeof len);
    return len ? mempcpy(to, string.data, len) : to;
}

void item_pack(char *to, const ht_item *item)
{
    struct numbers numbers = {
        .kind = item->kind,
        .n_targets = (uint32_t)n_targets_kept(item),
        .flags = item->flags,
        .seq = item->seq,
        .time = item->time,
        .observed_at = item->observed_at,
        .end_time = item->end_time,
        .result_bytes = item->result_bytes,
        .outside_count = item->outside_count,
        .session_started_at = item->session_started_at,
    };
    to = mempcpy(to, &numbers, sizeof numbers);
    for (size_t i = 0; i < N_STRINGS; i++)
        to = pack_string(to, *string_at(item, i));
    for (size_t i = 0; i < numbers.n_targets; i++)
        to = pack_string(to, item->targets[i]);
}

static ht_str unpack_string(const char **at)
{
    packed_len len;
    memcpy(&len, *at, sizeof len);
    ht_str string = {*at + sizeof len, len};
    *at = string.data + len;
    return string;
}

size_t item_unpack(const char *from, struct unpacked_item *unpacked)
{
    struct numbers numbers;
    memcpy(&numbers, from, sizeof numbers);
    ht_item *item = &unpacked->item;
    item->kind = numbers.kind;
    item->n_targets = numbers.n_targets;
    item->targets = unpacked->targets;
    item->flags = numbers.flags;
    item->seq = numbers.seq;
    item->time = numbers.time;
    item->observed_at = numbers.observed_at;
    item->end_time = numbers.end_time;
    item->result_bytes = numbers.result_bytes;
    item->outside_count = numbers.outside_count;
    item->session_started_at = numbers.session_started_at;

    const char *session = from + offsetof(struct numbers, session_started_at);
    const char *at = from + sizeof numbers;
    for (size_t i = 0; i < N_SESSION_STRINGS; i++)
        *string_at(item, i) = unpack_string(&at);
    unpacked->session = (struct str){session, (size_t)(at - session)};
    for (size_t i = N_SESSION_STRINGS; i < N_STRINGS; i++)
        *string_at(item, i) = unpack_string(&at);
    for (size_t i = 0; i < numbers.n_targets; i++)
        unpacked->targets[i] = unpack_string(&at);
    return (size_t)(at - from);
}
