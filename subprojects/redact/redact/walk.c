/* The hot loop. It classifies 64 bytes at a time into bit sets, finds the edges of words in those,
 * and turns most words away on one filter bit. */
#include "scan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define BLOCK 64
#define MIN_TOKEN 8
#define LONG_WORD 12 /* a random token has a run of letters and digits this long */

typedef int8_t signed_lanes __attribute__((vector_size(16)));
typedef uint8_t lanes __attribute__((vector_size(16)));

/* A bit for each byte. */
struct block {
    size_t base;
    uint64_t alnum;

    uint64_t joiners; /* what stands between the words of a name or a path */
    bool foreign;     /* not all of it is ASCII */
};

/* The top bit of each lane. */
static uint64_t top_bits(lanes value)
{
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)value);
#else
    uint64_t halves[2], bits = 0;
    memcpy(halves, &value, sizeof halves);
    for (int i = 0; i < 2; i++)
        bits |= ((le64toh(halves[i]) & 0x8080808080808080) * 0x0002040810204081 >> 56) << 8 * i;
    return bits;
#endif
}

/* One signed comparison, once `first` is moved to the bottom of the range. */
static lanes within(lanes c, char first, char last)
{
    return (lanes)((signed_lanes)(c + (uint8_t)(0x80 - first)) < (int8_t)(0x81 + last - first));
}

/* `text` has at least 16 readable bytes, and is zero from `len` up to there. */
static struct block classify(const char *text, size_t len, size_t base)
{
    struct block block = {.base = base};
    size_t n = len - base < BLOCK ? len - base : BLOCK;
    size_t last = len > sizeof(lanes) ? len - sizeof(lanes) : 0;
    uint64_t foreign = 0;
    for (size_t i = 0; i < n; i += sizeof(lanes)) {
        /* A load that would pass the end overlaps the one before it, and is shifted into place. */
        size_t from = base + i < last ? base + i : last, seen = base + i - from;
        lanes c;
        memcpy(&c, text + from, sizeof c);
        block.alnum |= top_bits(within(c | 0x20, 'a', 'z') | within(c, '0', '9')) >> seen << i;
        block.joiners |= top_bits(within(c, '-', '/') | (lanes)(c == '_')) >> seen << i;
        foreign |= top_bits(c);
    }
    block.foreign = foreign;
    return block;
}

static size_t take_bit(uint64_t *bits)
{
    size_t bit = (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return bit;
}

/* The word that ends just before this bit. It may have begun in an earlier block. */
static inline struct span word_ending(const struct scan *scan, const struct block *block,
                                      size_t bit)
{
    uint64_t gaps = ~block->alnum & ((UINT64_C(1) << bit) - 1);
    size_t start = gaps ? block->base + BLOCK - (size_t)__builtin_clzll(gaps)
                        : skip_back(scan, block->base, is_alnum, SIZE_MAX);
    return (struct span){start, block->base + bit};
}

static __attribute__((noinline)) void visit_start(struct scan *scan, size_t at)
{
    size_t plain = skip_escape(scan, at);
    if (!is_marked(scan, at))
        find_vendor_token(scan, at);
    if (plain > at && !is_marked(scan, plain))
        find_vendor_token(scan, plain);
}

static void visit_starts(struct scan *scan, const struct block *block, uint64_t starts)
{
    static const bool escapes[256] = {['\\'] = 1, ['%'] = 1, ['['] = 1, [';'] = 1};
    const struct filter *filter = &scan->lexicon->filter;
    const char *text = scan->text;
    size_t base = block->base, left = scan->len - base;
    if (left < BLOCK + MIN_TOKEN)
        starts &= left > MIN_TOKEN ? (UINT64_C(1) << (left - MIN_TOKEN)) - 1 : 0;
    if (!base && starts & 1) { /* nothing is before it */
        starts--;
        if (filter_has(filter, SET_PREFIXES, head_key(text)))
            visit_start(scan, 0);
    }
    while (starts) {
        size_t at = base + take_bit(&starts);
        if (filter_has(filter, SET_PREFIXES, head_key(text + at)) | escapes[(uint8_t)text[at - 1]])
            visit_start(scan, at);
    }
}

static __attribute__((noinline)) void visit_end(struct scan *scan, struct span word, uint32_t key)
{
    const struct filter *filter = &scan->lexicon->filter;
    if (is_marked(scan, word.end - 1))
        return;
    word.start = skip_escape(scan, word.start);
    char next = peek(scan, word.end);
    if (next == ':') {
        if (is_digit(scan->text[word.end - 1]))
            find_vendor_token(scan, word.end);
        find_userinfo(scan, word);
        find_putty_key(scan, word.end);
        find_in_manifest(scan, word.end);
    } else if (next == '~') {
        find_random_token(scan, word);
    } else if (has_at(scan, word.end, "-----")) {
        find_armored(scan, word.end);
    }
    if (is_any(next, "=:\"'>") || filter_has(filter, SET_LABELS, key))
        find_labelled(scan, word);
    if (filter_has(filter, SET_TOOLS, key))
        find_in_command(scan, word);
}

/* `ends` are just past the last word of a name. */
static void visit_ends(struct scan *scan, const struct block *block, uint64_t ends)
{
    static const bool stops[256] = {
        ['='] = 1, [':'] = 1, ['"'] = 1, ['\''] = 1, ['>'] = 1, ['~'] = 1};
    const struct filter *filter = &scan->lexicon->filter;
    while (ends) {
        struct span word = word_ending(scan, block, take_bit(&ends));
        uint32_t key = tail_key(scan->text, word.end, span_len(word));
        bool stop = stops[(uint8_t)peek(scan, word.end)];
        if (filter_has(filter, SET_LABELS | SET_TOOLS, key) | stop)
            visit_end(scan, word, key);
    }
}

/* Most long words are all small letters but for a capital or two. */
static void visit_long_words(struct scan *scan, const struct block *block, uint64_t ends)
{
    while (ends) {
        struct span word = word_ending(scan, block, take_bit(&ends));
        uint64_t unusual = ~UINT64_C(0);
        if (span_len(word) <= sizeof(lanes) && word.end >= sizeof(lanes)) {
            lanes c;
            memcpy(&c, scan->text + word.end - sizeof c, sizeof c);
            unusual = top_bits(~within(c, 'a', 'z')) >> (sizeof c - span_len(word));
        }
        unusual &= unusual - 1;
        if (unusual & (unusual - 1))
            find_random_token(scan, (struct span){skip_escape(scan, word.start), word.end});
    }
}

static void visit_foreign(struct scan *scan, size_t base)
{
    for (size_t at = base; at < base + BLOCK && at + 2 < scan->len; at++)
        if (!is_ascii(scan->text[at]) &&
            filter_has(&scan->lexicon->filter, SET_FOREIGN, foreign_key(scan->text + at)))
            find_foreign_labelled(scan, at);
}

/* The positions that have fewer than LONG_WORD letters and digits just before them. */
static uint64_t near_a_gap(uint64_t alnum, uint64_t previous)
{
    uint64_t near = ~alnum << 1;
    near |= near << 1;
    near |= near << 2;
    near |= near << 4;
    near |= near << (LONG_WORD - 8);
    unsigned carried = (unsigned)__builtin_clzll(~previous | 1);
    return near | ((UINT64_C(1) << LONG_WORD) - 1) >> carried;
}

void scan_text(struct scan *scan)
{
    char padded[sizeof(lanes)] = {0};
    const char *text = scan->text;
    if (scan->len < sizeof padded) {
        /* Two moves that overlap cost less than one of unknown length. */
        memcpy(padded, text, MIN_SCANNED);
        memcpy(padded + scan->len - MIN_SCANNED, text + scan->len - MIN_SCANNED, MIN_SCANNED);
        text = padded;
    }
    uint64_t previous = 0;
    for (size_t base = 0; base <= scan->len && *scan->allowance >= 0; base += BLOCK) {
        struct block block = classify(text, scan->len, base);
        uint64_t after_alnum = block.alnum << 1 | previous >> (BLOCK - 1);
        uint64_t ends = ~block.alnum & after_alnum;

        visit_starts(scan, &block, block.alnum & ~after_alnum);
        visit_ends(scan, &block, ends & ~(block.joiners & block.alnum >> 1));
        visit_long_words(scan, &block, ends & ~near_a_gap(block.alnum, previous));
        if (block.foreign)
            visit_foreign(scan, base);
        previous = block.alnum;
    }
}
