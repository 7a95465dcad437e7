/* Values that only a sentence ties to a label: prompts, and the errors that providers send. */
#include "label.h"

#define REACH 9 /* words */
#define MIN_IN_SENTENCE 6

enum tie {
    TIE_LINKED,   /* the password is VALUE, the password for staging: VALUE */
    TIE_ADJACENT, /* with password VALUE */
    TIE_DISTANT,
    N_TIES,
};

static const enum grade least_grades[][N_TIES] = {
    [LABEL_PASSWORD] = {GRADE_NAME, GRADE_NAME, GRADE_RANDOM},
    [LABEL_SECRET] = {GRADE_MIXED, GRADE_RANDOM, GRADE_RANDOM},
    [LABEL_KEY] = {GRADE_RANDOM, GRADE_RANDOM, GRADE_NEVER},
    [LABEL_PARAMETER] = {GRADE_NEVER, GRADE_NEVER, GRADE_NEVER},
};

/* req_8Hq2..., request_id=..., sha256:... */
static bool is_named_identifier(const struct scan *scan, struct span value)
{
    struct span name = {value.start, skip(scan, value.start, is_name, span_len(value))};
    struct span first = word_at(scan, value.start);
    if (name.end < value.end && is_any(scan->text[name.end], "=:") && span_len(name) > 1 &&
        (roles_of(scan, word_before(scan, name.end)) ||
         (span_len(name) > 3 && is_lower(scan->text[name.start]) && !looks_random(scan, name))))
        return true;
    return is_any(peek(scan, first.end), "_-") && !is_upper(peek(scan, first.end - 1)) &&
           roles_of(scan, first) & ROLE_ID_PREFIX;
}

static enum grade least_grade(const struct scan *scan, const struct label *label, size_t at,
                              enum tie tie)
{
    enum grade least = least_grades[label->strength][tie];
    if (label->roles & ROLE_ACCOUNT && has_at(scan, at - 3, " / "))
        return GRADE_NAME; /* admin / hunter2 */
    if (tie == TIE_ADJACENT && span_len(label->name) == 4 &&
        has_at(scan, label->name.start, "AUTH"))
        return GRADE_NAME; /* the command of Redis and SMTP */
    if (!label->vague)
        return least;
    if (tie == TIE_DISTANT)
        return GRADE_NEVER;
    if (label->strength != LABEL_PASSWORD)
        return GRADE_RANDOM;
    return has_at(scan, at - 4, " is ") ? GRADE_NAME : GRADE_MIXED; /* not "pass item-2 on" */
}

/* correct-horse-battery, but not end-to-end */
static bool is_joined_phrase(const struct scan *scan, struct span value)
{
    int n_words = 0;
    for (struct span word = {0, value.start}; span_len(word = next_part(scan, word.end, value.end));
         n_words++)
        if (span_len(word) < 3 || (word.end < value.end && scan->text[word.end] != '-'))
            return false;
    return n_words >= 3 && !(roles_within(scan, value) & (ROLE_ENDING | ROLE_KEYWORD));
}

/* Quotes can show that plain words are a password. */
static bool is_quoted_phrase(const struct scan *scan, const struct label *label, struct value value)
{
    bool closed = value.next > value.span.end, in_list = is_quote(peek(scan, label->name.end));
    return value.quoted && closed && !in_list && scan->text[value.span.end] != '`' &&
           is_alnum(scan->text[value.span.start]) &&
           !(roles_within(scan, value.span) & (ROLE_ENDING | ROLE_KEYWORD));
}

/* admin:hunter2, admin/hunter2 */
static bool mark_pair(struct scan *scan, struct span value, enum grade grade)
{
    return !(roles_of(scan, word_at(scan, value.start)) & ROLE_IDENTIFIER) &&
           (mark_account(scan, value, ':', GRADE_NAME) ||
            (grade != GRADE_RANDOM && mark_account(scan, value, '/', GRADE_MIXED)));
}

static bool mark_candidate(struct scan *scan, const struct label *label, size_t at,
                           struct value value, enum tie tie)
{
    enum grade least = least_grade(scan, label, at, tie);
    if (least == GRADE_NEVER)
        return false;
    if (tie != TIE_DISTANT && mark_pin(scan, label, at))
        return true;
    if (span_len(value.span) < MIN_IN_SENTENCE)
        return false;
    enum grade grade = grade_of(scan, value.span);
    if (label->roles & ROLE_ACCOUNT && tie != TIE_DISTANT && mark_pair(scan, value.span, grade))
        return true;
    if (grade == GRADE_WORD && least == GRADE_NAME &&
        (is_quoted_phrase(scan, label, value) || is_joined_phrase(scan, value.span)))
        grade = GRADE_NAME;

    if (grade == GRADE_MIXED && looks_like_password(scan, value.span))
        grade = GRADE_RANDOM;

    bool flag = peek(scan, at) == '-' &&
                (grade < GRADE_RANDOM ||
                 (peek(scan, at + 1) == '-' && skip(scan, at + 2, is_lower, 4) == at + 6));
    /* Far from its label, hex is a commit or a UUID, unless it has a key's usual length. */
    size_t len = skip(scan, at, is_hex, 80) - at;
    bool hash = tie == TIE_DISTANT && !value.quoted && len != 32 && len != 48 && len != 64 &&
                is_hex_like(scan, value.span);
    if (grade < least || flag || hash || is_named_identifier(scan, value.span))
        return false;
    mark_value(scan, at, value);
    if (has_at(scan, at - 4, " to ")) { /* change the password from OLD to NEW */
        size_t old = skip_back(scan, at - 4, is_solid, GRADE_LIMIT);
        if (has_at(scan, old - 5, "from "))
            mark_value_if(scan, old, least);
    }
    return true;
}

static bool is_punctuation(char c)
{
    return is_blank(c) || is_any(c, ",:;=>()[]{}*|") || !is_ascii(c);
}

/* Moves to the next word. A colon, an arrow or another script's word links to it. */
static size_t skip_punctuation(const struct scan *scan, size_t at, enum tie *tie)
{
    for (size_t end = at + 48; at < end; at++) {
        char c = peek(scan, at);
        bool dash = is_any(c, "-/") && is_any(peek(scan, at + 1), " >");
        if (c == '`' && has_at(scan, at, "```") &&
            *tie == TIE_LINKED) { /* a fence, and its language */
            at = skip(scan, at + 3, is_lower, 10) - 1;
            continue;
        }
        bool break_after_colon = is_any(c, "\r\n") && *tie == TIE_LINKED;
        if (!is_punctuation(c) && !dash && !break_after_colon)
            break;
        if ((c == '[' && has_at(scan, at, REDACT_MASK)) || (!is_ascii(c) && quote_len(scan, at)))
            break;
        if (is_any(c, ":=") || dash || !is_ascii(c))
            *tie = TIE_LINKED;
    }
    return at;
}

/* The sentence ends with its line, but the value may have the next to itself. */
static bool mark_alone_below(struct scan *scan, const struct label *label, size_t at)
{
    at = skip(scan, at, is_gap, 16);
    struct value value = value_peek(scan, at);
    return is_line_end(peek(scan, value.next)) &&
           mark_candidate(scan, label, at, value, TIE_DISTANT);
}

static bool find_after(struct scan *scan, const struct label *label)
{
    enum tie tie = TIE_ADJACENT;
    size_t at = label->name.end + quote_len(scan, label->name.end);
    int n_public = 0; /* words left in which random text is an identifier */
    for (int n = 0; n < REACH; n++, n_public--) {
        size_t gap = at;
        at = skip_punctuation(scan, at, &tie);
        spend(scan, 4 * (at - gap));
        if (is_any(peek(scan, at), "\r\n"))
            return mark_alone_below(scan, label, at);
        struct value value = value_peek(scan, at);
        if (has_at(scan, value.span.start, REDACT_MASK) || is_marked(scan, value.span.start))
            return true;
        if (value.next == at || peek(scan, at) == '.')
            return false;
        if (n_public <= 0 && mark_candidate(scan, label, at, value, tie))
            return true;

        uint32_t roles = roles_of(scan, word_before(scan, value.span.end));
        if ((!n && roles & ROLE_ABOUT && peek(scan, at - 1) != '(') ||
            is_any(peek(scan, value.span.end), ";") ||
            (roles & ROLES_LABEL && label_of(scan, value.span).strength >= label->strength))
            return false; /* that label looks onward for itself */
        if (roles & ROLE_IDENTIFIER && !value.quoted)
            n_public = 3;
        bool sentence_ends = peek(scan, value.span.end) == '.';
        if (sentence_ends && n < REACH - 4)
            n = REACH - 4;
        bool colon = peek(scan, value.span.end) == ':';
        bool cipher = !n && span_is(scan, value.span, "0"); /* a router's: secret 0 VALUE */
        tie = !sentence_ends && (roles & ROLE_LINK || colon || cipher) ? TIE_LINKED : TIE_DISTANT;
        /* The quote of "it's" opens nothing. */
        at = value.next + (!value.quoted && is_quote(peek(scan, value.next)));
    }
    return false;
}

/* Tries the value that ends at `at`, and returns its start. */
static size_t mark_preceding(struct scan *scan, const struct label *label, size_t at,
                             enum grade least, enum tie tie)
{
    at = skip_back(scan, at, is_solid, 128);
    struct value value = value_peek(scan, at);
    if (span_len(value.span) >= MIN_IN_SENTENCE && grade_of(scan, value.span) >= least &&
        !(at && roles_of(scan, word_before(scan, at - 1)) & ROLE_IDENTIFIER))
        mark_candidate(scan, label, at, value, tie);
    return at;
}

/* Use VALUE as the password. VALUE is not a valid key. Put VALUE in the file as the token. */
static void find_before(struct scan *scan, const struct label *label)
{
    size_t at = label->name.start;
    for (int n = 0; n < 6 && peek(scan, at - 1) == ' '; n++) {
        struct span word = word_before(scan, at - 1);
        at = word.start;
        bool is_for = span_is(scan, word, "for") ||
                      (!n && label->roles & ROLE_ACCOUNT && span_is(scan, word, "to"));
        bool is_as = span_is(scan, word, "as");
        if (peek(scan, at - 1) != ' ' || !(is_for || is_as || span_is(scan, word, "is")))
            continue;
        at = mark_preceding(scan, label, at - 1, is_for ? GRADE_MIXED : GRADE_NAME, TIE_ADJACENT);
        for (int more = 0; is_as && more < 4 && peek(scan, at - 1) == ' '; more++)
            at = mark_preceding(scan, label, at - 1, GRADE_MIXED, TIE_DISTANT);
        return;
    }
}

/* Try VALUE, that is the admin's password. */
static void find_strong_before(struct scan *scan, size_t at)
{
    at = skip_back(scan, at, is_solid, 1);
    for (int n = 0; n < REACH && peek(scan, at - 1) == ' '; n++) {
        at = skip_back(scan, at - 1, is_solid, GRADE_LIMIT);
        struct span value = value_peek(scan, at).span;
        if (looks_like_password(scan, value))
            scan_mark(scan, value);
    }
}

void find_in_sentence(struct scan *scan, const struct label *label)
{
    char next = peek(scan, label->name.end);
    if (has_at(scan, label->name.start, ".") || is_any(peek(scan, label->name.start - 1), "${"))
        return; /* a field in a template */
    if (!is_gap(next) && is_ascii(next) && !is_quote(next) && !is_any(next, ",:*=") &&
        !(is_any(next, ".?!") && is_gap(peek(scan, label->name.end + 1))))
        return;
    if (label->strength == LABEL_PARAMETER || find_after(scan, label))
        return;
    if (!label->vague || label->roles & ROLE_ACCOUNT)
        find_before(scan, label);
    if (!label->vague && label->strength == LABEL_PASSWORD)
        find_strong_before(scan, label->name.start);
}

void find_foreign_labelled(struct scan *scan, size_t at)
{
    uint32_t key = foreign_key(scan->text + at);
    spend(scan, 16);
    for (const struct foreign_entry *entry = scan->lexicon->foreign; entry->len; entry++) {
        if (entry->key != key || at < entry->key_at)
            continue;
        struct span name = {at - entry->key_at, at - entry->key_at + entry->len};
        if (name.end < scan->len &&
            equal_folded(scan->text + name.start, entry->word, entry->len) && !is_marked(scan, at))
            find_after(scan,
                       &(struct label){name, name, strength_of(entry->roles), entry->roles, false});
    }
}
