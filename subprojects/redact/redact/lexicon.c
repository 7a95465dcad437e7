#include "lexicon.h"

#include "ascii.h"

/* The first and the last four bytes, without their case: all of most words. */
static uint64_t word_key(const char *word, size_t len)
{
    if (len >= 4)
        return (uint64_t)load_four(word) << 32 | load_four(word + len - 4) | 0x2020202020202020;
    const uint8_t *bytes = (const uint8_t *)word;
    return len ? bytes[0] << 16 | bytes[len / 2] << 8 | bytes[len - 1] | 0x202020 : 0;
}

static inline size_t word_slot(const struct lexicon *lexicon, const char *word, size_t len)
{
    uint64_t key = word_key(word, len);
    size_t slot = (key * 0x9e3779b97f4a7c15 >> 48) % LEXICON_SLOTS;
    for (const struct entry *entry; (entry = &lexicon->words[slot])->len;) {
        if (entry->key == key && entry->len == len &&
            (len <= 8 || equal_folded(word + 4, entry->word + 4, len - 8)))
            break;
        slot = (slot + 1) % LEXICON_SLOTS;
    }
    return slot;
}

const struct entry *lexicon_find(const struct lexicon *lexicon, const char *word, size_t len)
{
    return &lexicon->words[word_slot(lexicon, word, len)];
}

static uint32_t prefix_key(const char *prefix)
{
    return load_four(prefix) & 0xffffff;
}

const struct entry *lexicon_find_prefix(const struct lexicon *lexicon, const char *text, size_t len)
{
    const struct entry *best = NULL;
    if (len < 4)
        return NULL;
    uint32_t key = prefix_key(text);
    for (size_t slot = hash_key(key) % PART_SLOTS; lexicon->prefixes[slot].len;) {
        const struct entry *entry = &lexicon->prefixes[slot];
        if (entry->key == key && entry->len <= len &&
            entry->word[entry->len - 1] == text[entry->len - 1] &&
            !memcmp(text, entry->word, entry->len) && (!best || entry->len > best->len))
            best = entry;
        slot = (slot + 1) % PART_SLOTS;
    }
    return best;
}

const struct entry *lexicon_find_foreign(const struct lexicon *lexicon, const char *text,
                                         size_t len, size_t at)
{
    for (size_t slot = hash_key(foreign_key(text + at));; slot++) {
        const struct entry *entry = &lexicon->foreign[slot % PART_SLOTS];
        size_t start = at - entry->key_at;
        if (!entry->len || (start <= at && start + entry->len <= len &&
                            equal_folded(text + start, entry->word, entry->len)))
            return entry->len ? entry : NULL;
    }
}

static void add_part(struct entry *table, struct entry entry)
{
    size_t slot = hash_key(entry.key);
    while (table[slot % PART_SLOTS].len)
        slot++;
    table[slot % PART_SLOTS] = entry;
}

/* Steps through a list. The entry starts as the list, with no length. */
static bool next_word(struct entry *entry)
{
    entry->word += entry->len + strspn(entry->word + entry->len, " ");
    return (entry->len = strcspn(entry->word, " "));
}

static struct entry *add_word(struct lexicon *lexicon, struct entry word)
{
    struct entry *entry = &lexicon->words[word_slot(lexicon, word.word, word.len)];
    if (!entry->len)
        *entry = (struct entry){word.word, word_key(word.word, word.len), .len = word.len};
    return entry;
}

/* An `ending` may have any letter or digit before it. */
static void add_tail(struct lexicon *lexicon, unsigned sets, const char *word, size_t len,
                     bool ending)
{
    char four[4] = {0};
    size_t n = 0;
    for (; n < 4 && n < len && is_of(word[len - 1 - n], ALNUM); n++)
        four[3 - n] = word[len - 1 - n];
    filter_add(&lexicon->filter, sets, tail_key(four, 4, n));
    for (four[0] = '0'; ending && n == 3 && four[0] <= 'Z'; four[0]++)
        filter_add(&lexicon->filter, sets, tail_key(four, 4, 4));
}

/* A prefix of three bytes may have any byte of a token after it. */
static void add_head(struct lexicon *lexicon, const char *prefix, size_t len)
{
    char four[4];
    memcpy(four, prefix, sizeof four);
    if (len > 3)
        filter_add(&lexicon->filter, SET_PREFIXES, head_key(four));
    for (four[3] = '-'; len == 3 && four[3] <= '_'; four[3]++)
        if (is_of(four[3], URLSAFE))
            filter_add(&lexicon->filter, SET_PREFIXES, head_key(four));
}

static unsigned sets_of(uint64_t roles)
{
    return (roles & (ROLES_LABEL | ROLE_ACCOUNT | ROLE_PHRASE) ? SET_LABELS : 0) |
           ((roles & (ROLE_PRINTS | ROLE_FILTER)) == ROLE_PRINTS ? SET_TOOLS : 0) |
           (roles & (ROLE_NEUTRAL | ROLE_VALUE) ? SET_TRAILERS : 0);
}

static void add_words(struct lexicon *lexicon, const struct word_rule *rule)
{
    for (; rule->words; rule++)
        for (struct entry word = {.word = rule->words}; next_word(&word);) {
            add_word(lexicon, word)->roles |= rule->roles;
            add_tail(lexicon, sets_of(rule->roles), word.word, word.len,
                     rule->roles & (ROLE_ENDING | ROLE_NEUTRAL));
        }
}

static void add_tools(struct lexicon *lexicon)
{
    for (size_t row = 0; tool_rules[row].names; row++)
        for (struct entry name = {.word = tool_rules[row].names}; next_word(&name);) {
            add_word(lexicon, name)->row = (uint8_t)(row + 1);
            if (tool_rules[row].usages[0])
                add_tail(lexicon, SET_TOOLS, name.word, name.len, false);
        }
}

static void add_vendors(struct lexicon *lexicon)
{
    for (size_t row = 0; vendor_rules[row].prefixes; row++)
        for (struct entry prefix = {vendor_rules[row].prefixes, .row = row + 1};
             next_word(&prefix);) {
            prefix.key = prefix_key(prefix.word);
            add_part(lexicon->prefixes, prefix);
            add_head(lexicon, prefix.word, prefix.len);
        }
}

static void add_foreign_labels(struct lexicon *lexicon)
{
    for (const struct word_rule *rule = foreign_labels; rule->words; rule++)
        for (struct entry label = {rule->words, .roles = rule->roles}; next_word(&label);) {
            for (label.key_at = label.len - 2; is_ascii(label.word[label.key_at]);)
                label.key_at--;
            label.key = foreign_key(label.word + label.key_at);
            add_part(lexicon->foreign, label);
            filter_add(&lexicon->filter, SET_FOREIGN, label.key);
        }
}

void lexicon_init(struct lexicon *lexicon)
{
    add_words(lexicon, label_words);
    add_words(lexicon, context_words);
    add_tools(lexicon);
    add_tail(lexicon, SET_TOOLS, "exe", 3, false);
    add_vendors(lexicon);
    add_foreign_labels(lexicon);
}
