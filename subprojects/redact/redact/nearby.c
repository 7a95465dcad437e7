/* Values that only stand near a label: in a sentence, a provider's error, a call or a list. The
 * text is read word by word, since it may start inside a string and be in any language. */
#include "label.h"

#define REACH 18      /* words after a label */
#define REACH_WEAK 7  /* words after one such as user */
#define REACH_ON 6    /* words after a secret, or on the next line */
#define REACH_BACK 80 /* bytes before a label */
#define MAX_GAP 96    /* bytes between two words */
#define MIN_NEARBY 6
#define IN_WORD (NAME | SIGN | ACCENT | MARK('/'))

enum distance {
    LINKED,   /* the password is VALUE, the password for staging: VALUE */
    ADJACENT, /* with password VALUE */
    ARGUMENT, /* find("password").fill("VALUE"), use VALUE as the password */
    DISTANT,
    UNRELATED, /* the password for user VALUE */
};

static const enum grade least_grades[][UNRELATED] = {
    [LABEL_PASSWORD] = {GRADE_NAME, GRADE_NAME, GRADE_MIXED, GRADE_LIKELY},
    [LABEL_SECRET] = {GRADE_MIXED, GRADE_LIKELY, GRADE_LIKELY, GRADE_COINED},
    [LABEL_KEY] = {GRADE_COINED, GRADE_COINED, GRADE_COINED, GRADE_COINED},
    [LABEL_PARAMETER] = {GRADE_NEVER, GRADE_NEVER, GRADE_NEVER, GRADE_NEVER},
};

/* What can stand between two words. */
enum {
    COLON = 1 << 0, /* or a dash or an arrow */
    COMMA = 1 << 1,
    SLASH = 1 << 2,
    BREAK = 1 << 3,
    QUOTE = 1 << 4, /* just before the second */
    CLAUSE = 1 << 5,
    STATEMENT = 1 << 6,
    CALL = 1 << 7,
};

struct reader {
    const struct label *label;
    struct span word;
    uint64_t before;      /* the roles of the word before it */
    unsigned gap, passed; /* the signs since that word, and since the label */
    int n_read, n_left;
    int n_public;     /* words left in which random text is an identifier */
    size_t found_len; /* of the last secret, since a list holds more of its kind */
    bool settled;     /* the label has had its value, so no link leads to it any more */
    bool after_user;  /* the word before stands where a user's name would */
    bool saw_name;    /* and is no plain word */
};

static bool starts_word(const struct scan *scan, size_t at)
{
    char c = scan->text[at];
    return is_of(c, IN_WORD) && ((uint8_t)c & 0xc0) != 0x80 &&
           (!is_any(c, "-/*") || is_at(scan, at + 1 + (peek(scan, at + 1) == c), ALNUM));
}

static unsigned sign_at(const struct scan *scan, size_t at)
{
    static const uint8_t signs[128] = {[':'] = COLON,           ['='] = COLON,
                                       ['-'] = COLON,           ['/'] = SLASH,
                                       ['{'] = CLAUSE,          [','] = COMMA | CLAUSE,
                                       ['\n'] = BREAK | CLAUSE, ['\''] = CLAUSE,
                                       ['"'] = CLAUSE,          [';'] = STATEMENT | CLAUSE};
    char c = scan->text[at];
    if (c == '(')
        return is_at(scan, at - 1, ALNUM) && is_ascii(peek(scan, at + 1)) ? CALL : 0;
    if (is_ascii(c))
        return is_escaped_break(scan, at) ? BREAK : signs[(int)c];
    bool dash = has_at(scan, at, "→") || has_at(scan, at, "—") || has_at(scan, at, "–");
    return dash || has_at(scan, at, "：") ? COLON : has_at(scan, at, "／") ? SLASH : 0;
}

/* Moves to the next word, and notes the signs on the way. */
static bool next_word(const struct scan *scan, struct reader *reader, size_t end)
{
    size_t at = reader->word.end, limit = MIN(at + MAX_GAP, end);
    for (reader->gap = 0; at < limit && !starts_word(scan, at);
         at += 1 + is_escaped_break(scan, at))
        reader->gap |= sign_at(scan, at);
    spend(scan, 12 + 3 * (at - reader->word.end));
    bool prefix = span_len(reader->word) == 1 && is_any(peek(scan, at - 2), "bfr"); /* b'bytes' */
    if (is_at(scan, at - 1, QUOTES) && (at - reader->word.end > 1 || prefix)) /* not in it's */
        reader->gap |= QUOTE;
    reader->passed |= reader->gap;
    reader->word = (struct span){at, at < limit ? skip(scan, at, IN_WORD, end - at) : at};
    return span_len(reader->word);
}

/* A word such as "to" leads to the value only if it is near the label, or a quote follows. */
static bool is_introduced(const struct reader *reader)
{
    bool weak = reader->before & ROLE_EVERYDAY && reader->n_read > 3 && !(reader->gap & QUOTE);
    return reader->gap & COLON || (reader->before & ROLE_LINK && !weak);
}

static enum distance distance_of(const struct scan *scan, const struct reader *reader)
{
    struct span word = reader->word, name = reader->label->name;
    unsigned gap = reader->gap;
    bool first = !reader->n_read && !reader->settled && word.start - name.end <= 7;
    bool leads_on = reader->before & (ROLE_LINK | ROLE_VALUE);
    bool named = reader->before & (ROLE_ABOUT | ROLE_IDENTIFIER) && !leads_on;
    bool setting = peek(scan, word.start - 1) == '=' && is_at(scan, word.start - 2, ALNUM);
    bool alike =
        span_len(word) == reader->found_len && skip(scan, word.start + 1, LOWER, 64) < word.end;
    bool in_jar = reader->label->roles & ROLE_COOKIE && gap & QUOTE && !named; /* {"a": "VALUE"} */
    bool field = (gap & (COLON | BREAK)) == COLON && reader->n_read && !in_jar &&
                 (named || !alike) && !(reader->before & (ROLE_NEUTRAL | ROLE_VALUE));
    if (field &&
        (setting || (!leads_on && (reader->settled || (named && reader->passed & CLAUSE)))))
        return UNRELATED;
    bool particle = first && !is_ascii(peek(scan, name.end)); /* 密码是 */
    if (alike || (!reader->settled && (particle || is_introduced(reader))))
        return LINKED;
    if (gap & QUOTE && (!(reader->passed & STATEMENT) || leads_on))
        return first ? ADJACENT : ARGUMENT;
    if (named && !(gap & (COMMA | SLASH | BREAK)))
        return UNRELATED;
    bool leads_back = word.end < name.start
                          ? roles_of(scan, word_at(scan, word.end + 1)) & ROLE_LINK &&
                                (leads_on || span_len(word) > MIN_PASSWORD)
                          : has_at(scan, word.start - 5, "from ") && has_at(scan, word.end, " to ");
    return leads_back ? ARGUMENT : first && !(gap & BREAK) ? ADJACENT : DISTANT;
}

/* A label such as login announces a user's name first, and the password later. */
static enum grade least_for_account(const struct scan *scan, const struct reader *reader)
{
    const struct label *label = reader->label;
    bool sure = label->strength > LABEL_PARAMETER, owner = label->roles & ROLE_OWNER;
    bool next_string = reader->gap & QUOTE && reader->gap & COMMA;
    if (sure && reader->after_user && has_at(scan, reader->word.start - 3, " / "))
        return GRADE_WORD; /* login: ann / swordfish */
    if (sure && reader->after_user && reader->saw_name && label->roles & ROLE_ACCOUNT)
        return GRADE_MIXED;                 /* creds: ann_1 and hunter2 */
    if (reader->gap & SLASH || next_string) /* ("ann", "hunter2") */
        return (reader->n_read ? sure : is_at(scan, label->name.end, QUOTES) && owner)
                   ? GRADE_MIXED
                   : GRADE_LIKELY;
    bool with = reader->before & ROLE_LINK && reader->before & ROLE_EVERYDAY; /* protected with */
    bool listed = reader->gap & (owner ? COMMA | COLON | QUOTE : COMMA) || (owner && with);
    if (sure ? reader->n_read || reader->gap & CALL : listed && reader->n_read <= (!owner || with))
        return GRADE_LIKELY;
    return sure || reader->n_read || owner ? GRADE_COINED : GRADE_NEVER;
}

static enum grade least_grade(const struct scan *scan, const struct reader *reader,
                              enum distance distance)
{
    const struct label *label = reader->label;
    enum strength strength = label->strength - (label->vague && label->strength > LABEL_KEY);
    enum grade least = least_grades[strength][distance];
    if (label->roles & (ROLE_ACCOUNT | ROLE_PASSWORD))
        least = MIN(least, least_for_account(scan, reader));
    /* In the middle of a sentence, Catalyst9300 is a name. */
    bool name = label->strength < LABEL_PASSWORD || is_all(scan, reader->word, ALNUM);
    bool led =
        reader->gap || reader->before & ROLE_LINK || !is_ascii(peek(scan, reader->word.start - 2));
    bool unled = distance == DISTANT && least > GRADE_MIXED && name && !led &&
                 (reader->n_read > 2 || label->vague);
    return unled ? MAX(least, GRADE_COINED) : least;
}

/* Plain words are a password as correct-horse-battery, but not as end-to-end. Where a link leads to
 * them, quotes are enough. */
static bool is_phrase(const struct scan *scan, struct value value, bool linked)
{
    struct span all = value.span;
    int n_words = 0;
    bool joined = true;
    for (struct span word = {0, all.start}; span_len(word = next_part(scan, word.end, all.end));
         n_words++)
        joined &= span_len(word) >= 3 && (word.end == all.end || peek(scan, word.end) == '-');
    bool quoted = linked && value.quoted && value.next > all.end;
    return peek(scan, all.end) != '`' && (quoted || (joined && n_words >= 3)) &&
           !(roles_within(scan, all) &
             (ROLE_ENDING | ROLE_KEYWORD | (linked ? 0 : ROLES_CODE | ROLES_LABEL)));
}

/* Random text that is more likely a request's ID, a commit or a UUID. */
static bool is_identifier(const struct scan *scan, const struct reader *reader, struct span value,
                          enum distance distance)
{
    struct span first = word_at(scan, value.start);
    bool prefixed = is_any(peek(scan, first.end), "_-") && is_at(scan, first.end - 1, LOWER) &&
                    roles_of(scan, first) & ROLE_ID_PREFIX;
    value.start += has_at(scan, value.start, "0x") ? 2 : 0;
    size_t len = skip(scan, value.start, HEX, 80) - value.start;
    bool sure = reader->label->strength >= LABEL_SECRET && !reader->label->vague;
    bool key_length =
        len >= 32 && len % 16 == 0 && (sure || reader->n_read <= 2 || reader->before & ROLE_LINK);
    bool acronyms = distance >= ARGUMENT && span_len(value) < 16 && !(reader->gap & QUOTE) &&
                    !(reader->label->roles & ROLE_PASSWORD); /* K8SJobUID */
    return reader->n_public > 0 || prefixed || acronyms ||
           (distance == DISTANT && !key_length &&
            !(reader->gap & BREAK && is_at(scan, value.end, LINE_END)) &&
            is_all(scan, value, HEX_LIKE));
}

/* Whether the word is a variable, a field's name or an option, rather than a literal. */
static bool is_syntax(const struct scan *scan, const struct reader *reader)
{
    struct span word = reader->word;
    char before = peek(scan, word.start - 1), first = scan->text[word.start];
    bool member = !is_of(first, ALNUM) && is_ascii(before) && is_of(before, ~GAP); /* f().member */
    bool variable = reader->passed & CALL && !is_of(first, DIGIT);
    return !(reader->gap & QUOTE) && (is_any(before, "{<\\") || has_at(scan, word.start, "--") ||
                                      ((member || variable) && !(reader->gap & COLON)));
}

static bool mark_word(struct scan *scan, const struct reader *reader, enum distance distance)
{
    const struct label *label = reader->label;
    struct span word = reader->word;
    enum grade least = least_grade(scan, reader, distance);
    if (label->roles & ROLE_PHRASE && skip_back(scan, word.end, HEX, 65) + 64 == word.end)
        return reader->n_public <= 0 &&
               mark_value_if(scan, word.start, GRADE_RANDOM); /* a wallet's key */
    if ((distance < DISTANT || reader->found_len || (span_len(word) == 6 && reader->n_read <= 5)) &&
        mark_pin(scan, label, word.start))
        return true;
    bool quoted = reader->gap & QUOTE;
    bool plain = !quoted && least > GRADE_WORD && skip(scan, word.start + 1, LOWER, 14) == word.end;
    if (least == GRADE_NEVER || plain || is_syntax(scan, reader))
        return false;

    size_t at = word.start - (quoted ? 1 + (peek(scan, word.start - 2) == '\\') : 0);
    struct value value = value_peek(scan, at);
    if (value.quoted && is_escaped_break(scan, value.span.end - 2)) /* send "secret\r" */
        value.span.end -= 2;
    value.span.end -= quoted && has_at(scan, value.span.end - 7, "{enter}") ? 7 : 0; /* Cypress */
    bool index = peek(scan, value.next) == ']' && is_at(scan, at - 2, ALNUM); /* form["name"] */
    bool setting = quoted && distance > ADJACENT && is_setting(scan, value.span);
    bool bare_key = is_any(peek(scan, word.end), ":=") && grade_of(scan, word) < GRADE_LIKELY;
    bool field = value.quoted ? index || setting || peek(scan, value.next) == ':' : bare_key;
    if ((span_len(value.span) < MIN_NEARBY && least > GRADE_WORD) || field)
        return false;
    enum grade grade = grade_of(scan, value.span);
    if (grade < GRADE_RANDOM && least <= GRADE_LIKELY && span_len(span_after(scan, word, '/')))
        return mark_account(scan, word, '/',
                            distance > ADJACENT || span_len(word) < 10 ? GRADE_LIKELY
                                                                       : GRADE_MIXED);
    bool linked = least == GRADE_NAME && !(value.quoted && is_at(scan, label->name.end, QUOTES));
    bool near = reader->n_read <= 5 || (linked && !value.quoted);
    bool wordy = label->roles & (ROLE_PASSWORD | ROLE_ACCOUNT) ? least <= GRADE_MIXED : quoted;
    if (grade == GRADE_WORD && near && wordy && label->strength >= LABEL_KEY &&
        is_phrase(scan, value, linked))
        grade = GRADE_LIKELY;
    /* Among weak labels, random text is mostly an ID. Only a client's arguments hold keys. */
    bool id = grade == GRADE_RANDOM && label->strength == LABEL_PARAMETER &&
              (least == GRADE_COINED || reader->gap & COLON || !reader->n_read);
    bool placed = (reader->before & ROLE_PLACE && !(reader->gap & ~(QUOTE | CLAUSE))) ||
                  has_at(scan, word.end, "の") || has_at(scan, word.end, "에서");
    bool whom = reader->before & (ROLE_KEYWORD | ROLE_ACCOUNT); /* for ann1987, not in Vault24 */
    if (grade < least || id || (placed && grade < (whom ? GRADE_STRONG : GRADE_COINED)) ||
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
    if (has_at(scan, word.end - 2, "Id")) /* requestId */
        last.start = word.end - 2;
    uint64_t roles = path ? 0 : roles_of(scan, span_len(last) ? last : word);
    bool flag = scan->text[word.start] == '-';
    bool typed = (reader->before & (ROLE_LINK | ROLE_KEYWORD)) == ROLE_LINK; /* type in VALUE */
    reader->before = roles & ~(typed ? ROLE_PLACE : 0);
    reader->before |= flag && span_len(word) > 4 ? ROLE_ABOUT : 0; /* its value follows */
    reader->passed |= scan->text[word.end - 1] == '.' ? CLAUSE : 0;
    reader->settled |= flag; /* a command, not a sentence */
    if (has_at(scan, word.end, "://"))
        reader->word.end = value_peek(scan, word.start).next;
    if (roles & ROLE_IDENTIFIER)
        reader->n_public = 4;
    if (roles & ROLE_SCHEME && reader->settled && reader->gap & COLON && !reader->n_read)
        return false; /* Authorization: Bearer, which looks onward for itself */
    if (word.start == label->name.end + 1 && roles & ROLE_ABOUT && !(roles & ROLE_LINK)) {
        reader->settled = true; /* in the password file, but nothing follows the token URL */
        return label->roles & (ROLE_PASSWORD | ROLE_ACCOUNT);
    }
    /* A label that says as much looks onward for itself. */
    bool says_less = strength_of(roles) < label->strength ||
                     label->roles & ~roles & (ROLE_ACCOUNT | ROLE_PHRASE | ROLE_PIN);
    return word.start < label->name.end || roles & ROLE_EVERYDAY || !(roles & ROLES_LABEL) ||
           (says_less && (!reader->found_len || label->roles & ROLE_COOKIE));
}

static void read_words(struct scan *scan, struct reader *reader, size_t end)
{
    for (; reader->n_left-- > 0 && next_word(scan, reader, end); reader->n_read++) {
        struct span word = reader->word;
        bool introduced = is_introduced(reader);
        bool led_past = introduced && reader->n_public < (reader->gap & COLON ? 4 : 3);
        reader->n_public = reader->gap & COMMA || led_past ? 0 : reader->n_public - 1;
        if (reader->gap & BREAK) {
            bool continues = reader->gap & (COMMA | QUOTE) || scan->text[word.start] == '.';
            bool awaited = introduced || continues || reader->label->roles & ROLE_ACCOUNT;
            int reach = reader->found_len ? 1 : awaited ? REACH_ON : 2; /* a list goes on at once */
            reader->settled |= !introduced && reader->n_read;
            reader->passed = continues ? reader->passed : STATEMENT | CLAUSE;
            reader->n_left = MIN(reader->n_left, reach);
        }
        enum distance distance = distance_of(scan, reader);
        bool linked = introduced || !reader->n_read || reader->gap & QUOTE;
        size_t series_end = mark_series(scan, reader->label, word, linked);
        if (series_end || is_marked(scan, word.end - 1) || is_marked(scan, word.start) ||
            has_at(scan, word.start - 1, REDACT_MASK) ||
            (distance != UNRELATED && mark_word(scan, reader, distance))) {
            bool whole = peek(scan, word.end) != ']' && !is_marked(scan, word.end);
            reader->word.end = series_end ? series_end : word.end;
            reader->found_len = whole && span_len(word) > MIN_NEARBY ? span_len(word) : 1;
            reader->settled |= distance != DISTANT; /* the password for NAME is VALUE */
            reader->before = ROLE_NEUTRAL;
            reader->n_left = REACH_ON;
        } else if (!pass_word(scan, reader)) {
            return;
        }
        if (!span_is(scan, word, "and")) {
            reader->after_user = (introduced || reader->gap & QUOTE) && reader->n_read <= 3;
            reader->saw_name = scan->text[word.start] != '-' && !is_all(scan, word, ALPHA);
        }
    }
}

/* A sentence may put the value first: use VALUE as the password. */
static void read_back(struct scan *scan, const struct label *label, size_t unread)
{
    size_t end = label->name.start;
    size_t start = skip_back(scan, end, ~LINE_END, MIN(unread, REACH_BACK));
    start = start ? skip(scan, start - 1, IN_WORD, end - start + 1) : 0;
    struct reader reader = {label,       {start, start},  .passed = STATEMENT,
                            .n_read = 3, .n_left = REACH, .settled = true};
    read_words(scan, &reader, end);
}

void find_nearby(struct scan *scan, const struct label *label, bool settled)
{
    struct span name = label->name;
    if (peek(scan, name.start - 1) == '%' || is_any(peek(scan, name.end), "@%") ||
        (label->strength == LABEL_PARAMETER && !(label->roles & (ROLE_ACCOUNT | ROLE_PHRASE))))
        return; /* user%password, password@host, and a name that only counts before = */
    int reach =
        label->strength == LABEL_PARAMETER && !(label->roles & ROLE_PHRASE) ? REACH_WEAK : REACH;
    struct reader reader = {label, {name.end, name.end}, .n_left = reach, .settled = settled};
    read_words(scan, &reader, scan->len);

    size_t unread = name.start > scan->nearby_end ? name.start - scan->nearby_end : 0;
    if (reader.found_len || (label->strength > LABEL_KEY && !label->vague))
        scan->nearby_end = name.end;
    char before = peek(scan, name.start - 1);
    bool in_sentence =
        !settled && !is_of(before, BASE64) && (before != ' ' || peek(scan, name.start - 2) != ',');
    if (!reader.found_len && label->strength >= LABEL_KEY &&
        (in_sentence || peek(scan, name.end) == '('))
        read_back(scan, label, unread);
}

void find_foreign_labelled(struct scan *scan, size_t at)
{
    const struct entry *entry = lexicon_find_foreign(scan->lexicon, scan->text, scan->len, at);
    spend(scan, 24);
    if (!entry || is_marked(scan, at))
        return;
    struct span name = {at - entry->key_at, at - entry->key_at + entry->len};
    if (is_of(entry->word[0], ALPHA | ACCENT)) /* the word may be inflected */
        name.end = skip(scan, name.end, ALPHA | ACCENT, 12);
    find_nearby(scan, &(struct label){name, name, strength_of(entry->roles), entry->roles, false},
                false);
}
