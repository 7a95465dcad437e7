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
struct bits {
    uint64_t alnum;
    uint64_t lower;
    uint64_t joiners; /* what stands between the words of a name or a path */
    uint64_t solid;   /* ASCII that is no white space */
    uint64_t rare;    /* what is not ASCII, and < */
};

struct block {
    size_t base;
    struct bits is;
    uint64_t alnum_before; /* in the block before */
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

/* Adds 16 bytes, less the first `seen`, from bit `first` on. */
static inline void classify_lanes(struct bits *is, const char *text, size_t seen, size_t first)
{
    lanes c;
    memcpy(&c, text, sizeof c);
    is->alnum |= top_bits(within(c | 0x20, 'a', 'z') | within(c, '0', '9')) >> seen << first;
    is->lower |= top_bits(within(c, 'a', 'z')) >> seen << first;
    is->joiners |= top_bits(within(c, '-', '/') | (lanes)(c == '_')) >> seen << first;
    is->solid |= top_bits((lanes)((signed_lanes)c > ' ')) >> seen << first;
    is->rare |= top_bits(c | (lanes)(c == '<')) >> seen << first;
}

/* `text` has at least 16 readable bytes, and is zero from `len` up to there. */
static inline struct bits classify(const char *text, size_t len, size_t base)
{
    struct bits is = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK; i += sizeof(lanes)) {
        if (base + i + sizeof(lanes) > len) {
            /* A load that would pass the end overlaps the one before it. */
            size_t last = len > sizeof(lanes) ? len - sizeof(lanes) : 0;
            classify_lanes(&is, text + last, base + i - last, i);
            break;
        }
        classify_lanes(&is, text + base + i, 0, i);
    }
    return is;
}

static size_t take_bit(uint64_t *bits)
{
    size_t bit = (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return bit;
}

/* The 64 bits below `bit`, the nearest of them on top. */
static inline uint64_t bits_below(uint64_t bits, uint64_t before, size_t bit)
{
    return bits << 1 << (BLOCK - 1 - bit) | before >> bit;
}

/* How many are set at the top, up to 63. */
static inline size_t run_of(uint64_t bits)
{
    return (size_t)__builtin_clzll(~bits | 1);
}

/* The word that ends just before this bit. It may have begun in an earlier block. */
static inline struct span word_ending(const struct scan *scan, const struct block *block,
                                      size_t bit)
{
    size_t len = run_of(bits_below(block->is.alnum, block->alnum_before, bit));
    size_t end = block->base + bit;
    return (struct span){len < BLOCK - 1 ? end - len : skip_back(scan, end, ALNUM, SIZE_MAX), end};
}

static bool may_be_prefix(const struct scan *scan, size_t at)
{
    return filter_has(&scan->lexicon->filter, SET_PREFIXES, head_key(scan->text + at));
}

[[gnu::noinline]] static void visit_start(struct scan *scan, size_t at)
{
    spend(scan, 24);
    size_t plain = skip_escape(scan, at);
    if (may_be_prefix(scan, at) && !is_marked(scan, at))
        find_vendor_token(scan, at);
    if (plain > at && !is_marked(scan, plain))
        find_vendor_token(scan, plain);
}

static inline void visit_starts(struct scan *scan, const struct block *block, uint64_t starts)
{
    /* A token has no gap in its first MIN_TOKEN bytes. */
    uint64_t near = ~block->is.solid;
    near |= near >> 1;
    near |= near >> 2;
    near |= near >> (MIN_TOKEN - 4);
    for (starts &= ~near; starts;) {
        size_t at = block->base + take_bit(&starts);
        if (at + MIN_TOKEN <= scan->len &&
            (may_be_prefix(scan, at) ||
             (is_of(scan->text[at - (at > 0)], ESCAPE) && !is_of(scan->text[at], UPPER))))
            visit_start(scan, at);
    }
}

[[gnu::noinline]] static void visit_end(struct scan *scan, struct span word, unsigned sets,
                                        bool is_one_part)
{
    spend(scan, 24);
    if (has_at(scan, word.end + 1, "----")) /* even if it is masked, the key may not be */
        find_armored(scan, word.end);
    if (is_marked(scan, word.end - 1))
        return;
    word.start = skip_escape(scan, word.start);
    char next = peek(scan, word.end);
    if (next == ':' && is_gap(peek(scan, word.end + 1))) {
        find_putty_key(scan, word.end);
        find_in_manifest(scan, word);
    } else if (next == ':') {
        if (has_at(scan, word.end, ":AA") && is_at(scan, word.end - 1, DIGIT)) /* Telegram */
            find_vendor_token(scan, word.end);
        find_userinfo(scan, word);
    } else if (next == '~') {
        find_random_token(scan, word);
    } else if (is_of(next, SIGN)) {
        find_bare_password(scan, word);
    } else if (is_of(next, QUOTES) &&
               (span_len(word) >= MIN_TOKEN || is_at(scan, word.start - 1, NAME | SIGN))) {
        find_in_string(scan, word.end);
    }
    if (sets & SET_LABELS || ((sets & SET_TRAILERS || is_any(next, "=:\"'>(")) &&
                              (!is_one_part || is_at(scan, word.start - 1, NAME))))
        find_labelled(scan, word);
    else if (has_at(scan, word.end - 2, "/i")) /* a field that a pattern names: /password/i */
        find_labelled(scan, word_before(scan, word.start - 1));
    if (sets & SET_TOOLS)
        find_in_command(scan, word);
}

/* `ends` are just past the last word of a name. */
static inline void visit_ends(struct scan *scan, const struct block *block, uint64_t ends)
{
    static const uint8_t lens[16] = {[8] = 1, 1, 1, 1, 2, 2, 3, 4};
    while (ends) {
        size_t bit = take_bit(&ends);
        size_t end = block->base + bit;
        uint64_t last_four = bits_below(block->is.alnum, block->alnum_before, bit) >> (BLOCK - 4);
        unsigned sets =
            filter_sets(&scan->lexicon->filter, tail_key(scan->text, end, lens[last_four])) &
            (SET_LABELS | SET_TRAILERS | SET_TOOLS);
        if (sets | is_at(scan, end, SIGN | any_of("=:\"'>-(")) |
            (last_four >> 2 == 2 && scan->text[end - 1] == 'i')) {
            struct span word = word_ending(scan, block, bit);
            visit_end(scan, word, sets,
                      run_of(bits_below(block->is.lower, 0, bit)) + 1 >= span_len(word));
        }
    }
}

/* Most long words are all small letters but for a capital or two. */
static inline void visit_long_words(struct scan *scan, const struct block *block, uint64_t ends)
{
    while (ends) {
        size_t bit = take_bit(&ends);
        struct span word = word_ending(scan, block, bit);
        uint64_t unusual = ~bits_below(block->is.lower, 0, bit), len = span_len(word);
        unusual = len <= 16 ? unusual >> 1 >> (BLOCK - 1 - len) : UINT64_MAX;
        uint64_t more = unusual & (unusual - 1);
        if (more & (more - 1) || (more && is_at(scan, word.start + take_bit(&unusual), DIGIT)))
            find_random_token(scan, (struct span){skip_escape(scan, word.start), word.end});
    }
}

static void visit_rare(struct scan *scan, size_t base, uint64_t rare)
{
    if (!base)
        rare &= ~UINT64_C(1);
    while (rare) {
        size_t at = base + take_bit(&rare);
        if (at + 1 == scan->len)
            return;
        if (scan->text[at] == '<')
            find_here_input(scan, at);
        else if (filter_has(&scan->lexicon->filter, SET_FOREIGN, foreign_key(scan->text + at)))
            find_foreign_labelled(scan, at);
    }
}

/* The positions that have fewer than LONG_WORD letters and digits just before them. */
static uint64_t near_a_gap(const struct block *block)
{
    uint64_t near = ~block->is.alnum << 1;
    near |= near << 1;
    near |= near << 2;
    near |= near << 4;
    near |= near << (LONG_WORD - 8);
    return near | ((UINT64_C(1) << LONG_WORD) - 1) >> run_of(block->alnum_before);
}

/* A seed phrase is small letters and single gaps, never after fewer than three, for about a block.
 * Takes the length of such text before the block, and returns that at its end. */
static inline size_t visit_plain_words(struct scan *scan, const struct block *block, size_t before)
{
    uint64_t gaps = ~(block->is.solid | block->is.rare);
    uint64_t plain = block->is.lower | (gaps & ~(gaps << 1 | gaps << 2 | gaps << 3));
    if (before + (size_t)__builtin_ctzll(~plain | UINT64_C(1) << (BLOCK - 1)) >= BLOCK - 1)
        find_seed_phrase(scan, block->base - before);
    return run_of(plain);
}

void scan_text(struct scan *scan)
{
    size_t n_plain = 0;
    char padded[sizeof(lanes)] = {0};
    const char *text = scan->text;
    if (scan->len < sizeof padded) {
        /* Two moves that overlap cost less than one of unknown length. */
        memcpy(padded, text, MIN_SCANNED);
        memcpy(padded + scan->len - MIN_SCANNED, text + scan->len - MIN_SCANNED, MIN_SCANNED);
        text = padded;
    }
    for (struct block block = {0}; block.base <= scan->len && *scan->allowance >= 0;
         block.base += BLOCK) {
        block.alnum_before = block.is.alnum;
        block.is = classify(text, scan->len, block.base);
        uint64_t alnum = block.is.alnum;
        uint64_t after_alnum = alnum << 1 | block.alnum_before >> (BLOCK - 1);
        uint64_t ends = ~alnum & after_alnum;

        visit_starts(scan, &block, alnum & ~after_alnum);
        visit_ends(scan, &block, ends & ~(block.is.joiners & alnum >> 1));
        visit_long_words(scan, &block, ends & ~near_a_gap(&block));
        if (block.is.rare)
            visit_rare(scan, block.base, block.is.rare);
        if (scan->len >= BLOCK - 1)
            n_plain = visit_plain_words(scan, &block, n_plain);
    }
}
