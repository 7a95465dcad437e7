#include "lexicon.h"

#include "ascii.h"

static void filter_add(struct lexicon *lexicon, unsigned sets, uint32_t key)
{
    lexicon->filter.sets[hash_key(key)] |= sets;
}

static size_t word_slot(const struct lexicon *lexicon, const char *word, size_t len)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < len; i++)
        hash = hash * 31 + (uint8_t)(word[i] | 0x20);
    size_t slot = hash_key(hash) % LEXICON_SLOTS;
    for (const struct entry *entry; (entry = &lexicon->words[slot])->len;) {
        if (entry->len == len && equal_folded(word, entry->word, len))
            break;
        slot = (slot + 1) % LEXICON_SLOTS;
    }
    return slot;
}

const struct entry *lexicon_find(const struct lexicon *lexicon, const char *word, size_t len)
{
    return &lexicon->words[word_slot(lexicon, word, len)];
}

static size_t prefix_slot(const char *prefix)
{
    return hash_key(load_four(prefix) & 0xffffff) % VENDOR_SLOTS;
}

const struct entry *lexicon_find_prefix(const struct lexicon *lexicon, const char *text, size_t len)
{
    const struct entry *best = NULL;
    if (len < 4)
        return NULL;
    for (size_t slot = prefix_slot(text); lexicon->prefixes[slot].len;) {
        const struct entry *entry = &lexicon->prefixes[slot];
        if (entry->word[0] == text[0] && entry->len <= len &&
            !memcmp(text, entry->word, entry->len) && (!best || entry->len > best->len))
            best = entry;
        slot = (slot + 1) % VENDOR_SLOTS;
    }
    return best;
}

/* Steps through a list. `*word` starts at the list, and `*len` at zero. */
static bool next_word(const char **word, size_t *len)
{
    *word += *len + ((*word)[*len] == ' ');
    for (*len = 0; !is_gap((*word)[*len]);)
        ++*len;
    return *len;
}

static struct entry *add_word(struct lexicon *lexicon, const char *word, size_t len)
{
    struct entry *entry = &lexicon->words[word_slot(lexicon, word, len)];
    entry->word = word;
    entry->len = (uint8_t)len;
    return entry;
}

/* An `ending` may have any letter or digit before it. */
static void add_tail(struct lexicon *lexicon, unsigned sets, const char *word, size_t len,
                     bool ending)
{
    char four[4] = {0};
    size_t n = 0;
    for (; n < 4 && n < len && is_alnum(word[len - 1 - n]); n++)
        four[3 - n] = word[len - 1 - n];
    filter_add(lexicon, sets, tail_key(four, 4, n));
    for (four[0] = '0'; ending && n == 3 && four[0] <= 'Z'; four[0]++)
        filter_add(lexicon, sets, tail_key(four, 4, 4));
}

/* A prefix of three bytes may have any byte of a token after it. */
static void add_head(struct lexicon *lexicon, const char *prefix, size_t len)
{
    char four[4];
    memcpy(four, prefix, sizeof four);
    if (len > 3)
        filter_add(lexicon, SET_PREFIXES, head_key(four));
    for (four[3] = '-'; len == 3 && four[3] <= '_'; four[3]++)
        if (is_urlsafe(four[3]))
            filter_add(lexicon, SET_PREFIXES, head_key(four));
}

static unsigned sets_of(uint32_t roles)
{
    unsigned sets = roles & ROLES_LABEL ? SET_PARTS : 0;
    if (roles & (ROLES_LABEL | ROLE_NEUTRAL | ROLE_VALUE | ROLE_ARMOR))
        sets |= SET_LABELS;
    return roles & ROLE_PRINTS ? sets | SET_TOOLS : sets;
}

static void add_words(struct lexicon *lexicon, const struct word_rule *rule)
{
    for (; rule->words; rule++) {
        size_t len = 0;
        for (const char *word = rule->words; next_word(&word, &len);) {
            add_word(lexicon, word, len)->roles |= rule->roles;
            if (sets_of(rule->roles))
                add_tail(lexicon, sets_of(rule->roles), word, len, rule->roles & ROLE_ENDING);
        }
    }
}

static void add_tools(struct lexicon *lexicon)
{
    for (size_t row = 0; tool_rules[row].names; row++) {
        size_t len = 0;
        for (const char *name = tool_rules[row].names; next_word(&name, &len);) {
            add_word(lexicon, name, len)->row = (uint8_t)(row + 1);
            add_tail(lexicon, SET_TOOLS, name, len, false);
        }
    }
}

static void add_vendors(struct lexicon *lexicon)
{
    for (size_t row = 0; vendor_rules[row].prefixes; row++) {
        size_t len = 0;
        for (const char *prefix = vendor_rules[row].prefixes; next_word(&prefix, &len);) {
            size_t slot = prefix_slot(prefix);
            while (lexicon->prefixes[slot].len)
                slot = (slot + 1) % VENDOR_SLOTS;
            lexicon->prefixes[slot] = (struct entry){prefix, 0, (uint8_t)len, (uint8_t)(row + 1)};
            add_head(lexicon, prefix, len);
        }
    }
}

static void add_foreign_labels(struct lexicon *lexicon)
{
    struct foreign_entry *entry = lexicon->foreign;
    for (const struct word_rule *rule = foreign_labels; rule->words; rule++) {
        size_t len = 0;
        for (const char *word = rule->words; next_word(&word, &len); entry++) {
            *entry = (struct foreign_entry){word, rule->roles, (uint8_t)len, 0, 0};
            while (is_ascii(word[entry->n_ascii]))
                entry->n_ascii++;
            entry->key = (uint16_t)foreign_key(word + entry->n_ascii);
            filter_add(lexicon, SET_FOREIGN, entry->key);
        }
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
