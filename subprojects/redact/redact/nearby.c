/* Values that only stand near a label: in a sentence, a provider's error, a call or a list. The
 * text is read word by word, since it may start inside a string and be in any language. */
#include "label.h"

#define REACH 18      /* words after a label */
#define REACH_ON 5    /* words after a secret, or on the next line */
#define REACH_BACK 80 /* bytes before a label */
#define MAX_GAP 96    /* bytes between two words */
#define MIN_NEARBY 6

enum distance {
    LINKED,   /* the password is VALUE, the password for staging: VALUE */
    ADJACENT, /* with password VALUE */
    ARGUMENT, /* find("password").fill("VALUE"), use VALUE as the password */
    DISTANT,
    UNRELATED, /* the password for user VALUE */
};

static const enum grade least_grades[][UNRELATED] = {
    [LABEL_PASSWORD] = {GRADE_NAME, GRADE_NAME, GRADE_MIXED, GRADE_LIKELY},
    [LABEL_SECRET] = {GRADE_MIXED, GRADE_LIKELY, GRADE_LIKELY, GRADE_STRONG},
    [LABEL_KEY] = {GRADE_STRONG, GRADE_STRONG, GRADE_STRONG, GRADE_RANDOM},
    [LABEL_PARAMETER] = {GRADE_NEVER, GRADE_NEVER, GRADE_NEVER, GRADE_NEVER},
};

/* What the words and signs since the label have shown. */
struct reader {
    const struct label *label;
    struct span word;
    uint32_t before; /* the roles of the word before it */
    int n_read, n_left;
    int n_public;     /* words left in which random text is an identifier */
    size_t found_len; /* of the last secret, since a list holds more of its kind */
    bool settled;     /* the label has had its value, so no link leads to it any more */
    bool past_clause, past_statement;
    bool colon, comma, slash, line_break, quote; /* since the word before */
};

/* Longer characters are punctuation, or a script that puts no space between words. */
static bool is_in_word(char c)
{
    return is_ascii(c) ? is_name(c) || is_sign(c) || c == '/' : (uint8_t)c < 0xe0 && c != '\xc2';
}

static bool starts_word(const struct scan *scan, size_t at)
{
    char c = scan->text[at];
    bool alone = is_any(c, "-/*") && !is_alnum(peek(scan, at + 1 + (peek(scan, at + 1) == c)));
    return is_in_word(c) && ((uint8_t)c & 0xc0) != 0x80 && !alone;
}

/* Moves to the next word, and notes the signs on the way. */
static bool next_word(const struct scan *scan, struct reader *reader, size_t end)
{
    size_t at = reader->word.end, limit = at + MAX_GAP < end ? at + MAX_GAP : end;
    reader->colon = reader->comma = reader->slash = reader->line_break = false;
    for (; at < limit && !starts_word(scan, at); at += 1 + is_escaped_break(scan, at)) {
        char c = scan->text[at];
        reader->colon |= is_any(c, ":=-") || has_at(scan, at, "：") || has_at(scan, at, "→") ||
                         has_at(scan, at, "—") || has_at(scan, at, "–");
        reader->comma |= c == ',';
        reader->slash |= c == '/';
        reader->line_break |= c == '\n' || is_escaped_break(scan, at);
        reader->past_statement |= c == ';';
        reader->past_clause |= is_any(c, ",;{\n\"'");
    }
    spend(scan, 12 + 4 * (at - reader->word.end));
    reader->quote = is_quote(peek(scan, at - 1)) && at - reader->word.end > 1; /* not in it's */
    reader->word = (struct span){at, at < limit ? skip(scan, at, is_in_word, end - at) : at};
    return span_len(reader->word);
}

static enum distance distance_of(const struct scan *scan, const struct reader *reader)
{
    struct span word = reader->word, name = reader->label->name;
    bool first = !reader->n_read && !reader->settled && word.start - name.end <= 7;
    bool leads_on = reader->before & (ROLE_LINK | ROLE_VALUE);
    bool named = reader->before & (ROLE_ABOUT | ROLE_IDENTIFIER) && !leads_on;
    bool other_field = reader->colon && reader->n_read && !leads_on && !reader->line_break &&
                       (reader->settled || (named && reader->past_clause));
    bool particle = first && !is_ascii(peek(scan, name.end)); /* 密码是 */
    bool leads_back = word.end < name.start
                          ? has_at(scan, word.end, " as ") || has_at(scan, word.end, " is ") ||
                                has_at(scan, word.end, " to ") || has_at(scan, word.end, " for ")
                          : has_at(scan, word.start - 5, "from ") && has_at(scan, word.end, " to ");
    if (other_field)
        return UNRELATED;
    bool alike =
        span_len(word) == reader->found_len && skip(scan, word.start + 1, is_lower, 64) < word.end;
    if (alike || (!reader->settled && (reader->colon || particle || reader->before & ROLE_LINK)))
        return LINKED;
    if (reader->quote && (!reader->past_statement || leads_on))
        return first ? ADJACENT : ARGUMENT;
    if (named && !reader->comma && !reader->slash && !reader->line_break)
        return UNRELATED;
    return leads_back ? ARGUMENT : first && !reader->line_break ? ADJACENT : DISTANT;
}

/* A label such as login announces a user's name first, and the password later. */
static enum grade least_for_account(const struct reader *reader, enum distance distance)
{
    bool sure = reader->label->strength > LABEL_PARAMETER;
    if (reader->slash || (distance == ARGUMENT && reader->comma))
        return sure || reader->n_read == 2 ? GRADE_MIXED : GRADE_LIKELY; /* ann / hunter2 */
    return sure || (reader->comma && reader->n_read <= 1) ? GRADE_LIKELY : GRADE_NEVER;
}

static enum grade least_grade(const struct reader *reader, enum distance distance)
{
    const struct label *label = reader->label;
    if (distance == UNRELATED)
        return GRADE_NEVER;
    enum strength strength = label->strength - (label->vague && label->strength > LABEL_KEY);
    enum grade least = least_grades[strength][distance];
    if (!(label->roles & (ROLE_ACCOUNT | ROLE_PASSWORD)) || least <= GRADE_MIXED)
        return least;
    return least < least_for_account(reader, distance) ? least
                                                       : least_for_account(reader, distance);
}

/* Plain words are a password in quotes, or as correct-horse-battery, but not as end-to-end. */
static bool is_phrase(const struct scan *scan, struct value value)
{
    struct span all = value.span;
    int n_words = 0;
    bool joined = true;
    for (struct span word = {0, all.start}; span_len(word = next_part(scan, word.end, all.end));
         n_words++)
        joined &= span_len(word) >= 3 && (word.end == all.end || peek(scan, word.end) == '-');
    bool quoted = value.quoted && value.next > all.end && scan->text[all.end] != '`';
    return (quoted || (joined && n_words >= 3)) &&
           !(roles_within(scan, all) & (ROLE_ENDING | ROLE_KEYWORD));
}

/* Random text that is more likely a request's ID, a commit or a UUID. */
static bool is_identifier(const struct scan *scan, const struct reader *reader, struct span value,
                          enum distance distance)
{
    struct span first = word_at(scan, value.start);
    bool prefixed = is_any(peek(scan, first.end), "_-") && is_lower(peek(scan, first.end - 1)) &&
                    roles_of(scan, first) & ROLE_ID_PREFIX;
    value.start += has_at(scan, value.start, "0x") ? 2 : 0;
    size_t len = skip(scan, value.start, is_hex, 80) - value.start;
    bool sure = reader->label->strength >= LABEL_SECRET && !reader->label->vague;
    bool key_length = len >= 32 && len % 16 == 0 && (sure || reader->n_read <= 2);
    return reader->n_public > 0 || prefixed ||
           (distance == DISTANT && !key_length && is_hex_like(scan, value));
}

static bool mark_word(struct scan *scan, const struct reader *reader)
{
    const struct label *label = reader->label;
    struct span word = reader->word;
    enum distance distance = distance_of(scan, reader);
    enum grade least = least_grade(reader, distance);
    if (label->roles & ROLE_PHRASE && span_len(word) - (has_at(scan, word.start, "0x") ? 2 : 0) == 64)
        return reader->n_public <= 0 && mark_value_if(scan, word.start, GRADE_RANDOM); /* a wallet's key */
    if (distance < DISTANT && mark_pin(scan, label, word.start))
        return true;
    bool plain = least > GRADE_NAME && !reader->quote &&
                 skip(scan, word.start + 1, is_lower, 14) == word.end;
    char before = peek(scan, word.start - 1);
    bool in_code = is_any(before, "{<\\") || /* {field}, f().member */
                   (!is_alnum(scan->text[word.start]) && !is_gap(before) && is_ascii(before) &&
                    !reader->quote && !reader->colon);
    if (least == GRADE_NEVER || plain || in_code)
        return false;

    size_t at = word.start - (reader->quote ? 1 + (peek(scan, word.start - 2) == '\\') : 0);
    struct value value = value_peek(scan, at);
    if (value.quoted && is_escaped_break(scan, value.span.end - 2))
        value.span.end -= 2; /* send "secret\r" */
    bool is_a_name =
        value.quoted ? peek(scan, value.next) == ':'
                     : is_any(peek(scan, word.end), ":=") && grade_of(scan, word) < GRADE_LIKELY;
    if (span_len(value.span) < MIN_NEARBY || is_a_name)
        return false;
    enum grade grade = grade_of(scan, value.span);
    if (grade < GRADE_RANDOM && least <= GRADE_LIKELY && span_len(span_after(scan, word, '/')))
        return mark_account(scan, word, '/', distance == DISTANT ? GRADE_LIKELY : GRADE_MIXED);
    if (grade == GRADE_WORD && (!value.quoted || !is_quote(peek(scan, label->name.end))) &&
        least == GRADE_NAME && reader->n_read <= 5 && is_phrase(scan, value))
        grade = GRADE_NAME;
    bool flag = peek(scan, at) == '-' && (grade < GRADE_LIKELY || peek(scan, at + 1) == '-');
    if (grade < least || flag ||
        (grade == GRADE_RANDOM && is_identifier(scan, reader, value.span, distance)))
        return false;
    mark_value(scan, at, value);
    return true;
}

/* Takes in a word that is no secret. Returns whether the label's value may still follow. */
static bool pass_word(const struct scan *scan, struct reader *reader)
{
    const struct label *label = reader->label;
    struct span word = reader->word, last = word_before(scan, word.end);
    bool path = is_any(scan->text[word.start], "/~") || has_at(scan, word.end, "://");
    uint32_t roles = path ? 0 : roles_of(scan, span_len(last) ? last : word);
    reader->before = roles;
    reader->past_clause |= scan->text[word.end - 1] == '.';
    reader->settled |= scan->text[word.start] == '-'; /* a command, not a sentence */
    if (has_at(scan, word.end, "://"))
        reader->word.end = value_peek(scan, word.start).next;
    if (roles & ROLE_IDENTIFIER)
        reader->n_public = 4;
    if (word.start == label->name.end + 1 && roles & ROLE_ABOUT && !(roles & ROLE_LINK)) {
        reader->settled = true; /* in the password file, but nothing follows the token URL */
        return label->roles & (ROLE_PASSWORD | ROLE_ACCOUNT);
    }
    /* A label that says as much looks onward for itself. */
    return word.start < label->name.end || roles & ROLE_EVERYDAY || !(roles & ROLES_LABEL) ||
           strength_of(roles) < label->strength ||
           label->roles & ~roles & (ROLE_ACCOUNT | ROLE_PHRASE | ROLE_PIN);
}

static void read_words(struct scan *scan, struct reader *reader, size_t end)
{
    for (; reader->n_left-- > 0 && next_word(scan, reader, end); reader->n_read++) {
        struct span word = reader->word;
        bool introduced = reader->colon || reader->before & ROLE_LINK || !reader->n_read;
        reader->n_public = reader->comma ? 0 : reader->n_public - 1;
        if (reader->line_break) {
            bool continues = reader->comma || reader->quote || scan->text[word.start] == '.';
            reader->settled |= !introduced;
            reader->past_statement |= !continues;
            reader->n_left = reader->n_left < REACH_ON ? reader->n_left : REACH_ON;
        }
        size_t series_end = mark_series(scan, reader->label, word, introduced);
        if (series_end || is_marked(scan, word.end - 1) || is_marked(scan, word.start) ||
            has_at(scan, word.start - 1, REDACT_MASK) || mark_word(scan, reader)) {
            reader->word.end = series_end ? series_end : word.end;
            reader->found_len = span_len(word) > MIN_NEARBY && !is_marked(scan, word.start - 1) &&
                                        !is_marked(scan, word.end)
                                    ? span_len(word)
                                    : 1;
            reader->settled = true;
            reader->before = 0;
            reader->n_left = REACH_ON;
        } else if (!pass_word(scan, reader)) {
            return;
        }
    }
}

void find_nearby(struct scan *scan, const struct label *label, bool settled)
{
    struct span name = label->name;
    if (peek(scan, name.start - 1) == '%' || is_any(peek(scan, name.end), "@%") ||
        (label->strength == LABEL_PARAMETER && !(label->roles & (ROLE_ACCOUNT | ROLE_PHRASE))))
        return; /* user%password, password@host, and a name that only counts before = */
    struct reader reader = {label, {name.end, name.end}, .n_left = REACH, .settled = settled};
    read_words(scan, &reader, scan->len);

    size_t unread = name.start > scan->nearby_end ? name.start - scan->nearby_end : 0;
    if (reader.found_len || (label->strength > LABEL_KEY && !label->vague))
        scan->nearby_end = name.end;
    if ((settled && peek(scan, name.end) != '(') || reader.found_len || label->strength < LABEL_KEY)
        return;
    size_t start =
        skip_back(scan, name.start, is_in_line, unread < REACH_BACK ? unread : REACH_BACK);
    start = start ? skip(scan, start - 1, is_in_word, name.start - start + 1) : 0;
    reader = (struct reader){label,           {start, start},  .n_read = 3,
                             .n_left = REACH, .settled = true, .past_statement = true};
    read_words(scan, &reader, name.start);
}

static bool is_letter(char c)
{
    return is_alpha(c) || (!is_ascii(c) && is_in_word(c));
}

void find_foreign_labelled(struct scan *scan, size_t at)
{
    uint32_t key = foreign_key(scan->text + at);
    spend(scan, 48);
    for (const struct foreign_entry *entry = scan->lexicon->foreign; entry->len; entry++) {
        if (entry->key != key || at < entry->key_at)
            continue;
        struct span name = {at - entry->key_at, at - entry->key_at + entry->len};
        if (name.end > scan->len || is_marked(scan, at) ||
            !equal_folded(scan->text + name.start, entry->word, entry->len))
            continue;
        if (is_in_word(entry->word[0])) /* the word may be inflected */
            name.end = skip(scan, name.end, is_letter, 12);
        struct label label = {name, name, strength_of(entry->roles), entry->roles, false};
        find_nearby(scan, &label, false);
    }
}
