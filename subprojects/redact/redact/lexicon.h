/* The rules, indexed for looking words up. */
#pragma once

#include <endian.h>
#include <string.h>

#include "rules/rules.h"

#define LEXICON_SLOTS 4096
#define PART_SLOTS 1024
#define HASH_BITS 15

struct entry {
    const char *word;
    uint64_t key; /* some of its bytes, to compare first */
    uint64_t roles : 40;
    uint8_t len;
    uint8_t row; /* one more than the word's row in tool_rules, or the prefix's in vendor_rules */
    uint8_t key_at; /* the middle of a foreign label's key */
};

enum set {
    SET_PREFIXES = 1 << 0, /* the heads of vendors' prefixes */
    SET_TOOLS = 1 << 1,    /* the tails of tools' names */
    SET_LABELS = 1 << 2,   /* the tails of labels */
    SET_TRAILERS = 1 << 3, /* the tails of words that leave a label before them in force */
    SET_FOREIGN = 1 << 4,  /* three bytes of each foreign label */
};

/* Sets of keys that may wrongly say yes. They turn most words away in a few cycles. */
struct filter {
    uint8_t sets[1 << HASH_BITS];
};

struct lexicon {
    struct filter filter;
    struct entry words[LEXICON_SLOTS];
    struct entry prefixes[PART_SLOTS], foreign[PART_SLOTS];
};

/* `lexicon` is zeroed. */
void lexicon_init(struct lexicon *lexicon);
/* An unknown word gives an entry with no length, roles or row. */
const struct entry *lexicon_find(const struct lexicon *lexicon, const char *word, size_t len);
/* The longest vendor prefix that `text` starts with, or NULL. */
const struct entry *lexicon_find_prefix(const struct lexicon *lexicon, const char *text,
                                        size_t len);

/* The foreign label whose key is around text[at], or NULL. */
const struct entry *lexicon_find_foreign(const struct lexicon *lexicon, const char *text,
                                         size_t len, size_t at);

static inline uint32_t hash_key(uint32_t key)
{
    return key * 0x9e3779b1U >> (32 - HASH_BITS);
}

static inline void filter_add(struct filter *filter, unsigned sets, uint32_t key)
{
    filter->sets[hash_key(key)] |= sets;
}

static inline unsigned filter_sets(const struct filter *filter, uint32_t key)
{
    return filter->sets[hash_key(key)];
}

static inline bool filter_has(const struct filter *filter, unsigned sets, uint32_t key)
{
    return filter_sets(filter, key) & sets;
}

static inline uint32_t load_four(const char *bytes)
{
    uint32_t four;
    memcpy(&four, bytes, sizeof four);
    return le32toh(four);
}

/* The first four bytes, the last of them without its case. */
static inline uint32_t head_key(const char *text)
{
    return load_four(text) | 0x20000000;
}

/* Up to four last bytes, without their case, of the `len` that end at text + end. The text has at
 * least four bytes. */
static inline uint32_t tail_key(const char *text, size_t end, size_t len)
{
    static const uint32_t masks[] = {0, 0xff000000, 0xffff0000, 0xffffff00, 0xffffffff};
    uint32_t four = end < 4 ? (uint32_t)((uint64_t)load_four(text) << 8 * (4 - end))
                            : load_four(text + end - 4);
    return (four | 0x20202020) & masks[len < 4 ? len : 4];
}

/* A byte and those on either side of it. */
static inline uint32_t foreign_key(const char *middle)
{
    const uint8_t *bytes = (const uint8_t *)middle;
    return bytes[-1] | bytes[0] << 8 | bytes[1] << 16 | 0x200020;
}
