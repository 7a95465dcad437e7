/* The value that an assignment gives to a label. assignment.c finds where it starts. */
#include "label.h"

static const enum grade least_grades[][N_TIES] = {
    [LABEL_PASSWORD] = {GRADE_WORD, GRADE_WORD, GRADE_NAME, GRADE_MIXED},
    [LABEL_SECRET] = {GRADE_WORD, GRADE_NAME, GRADE_MIXED, GRADE_MIXED},
    [LABEL_KEY] = {GRADE_LIKELY, GRADE_COINED, GRADE_COINED, GRADE_COINED},
    [LABEL_PARAMETER] = {GRADE_STRONG, GRADE_STRONG, GRADE_NEVER, GRADE_NEVER},
};

static enum grade least_grade(const struct label *label, enum tie tie)
{
    enum grade least = least_grades[label->strength][tie];
    enum grade if_vague = label->strength == LABEL_PASSWORD ? GRADE_NAME : GRADE_COINED;
    return label->vague && least < if_vague ? if_vague : least;
}

/* Whether words name or ask for a secret, rather than being one: db_password, "Wrong password". */
static bool speaks_of_secrets(const struct scan *scan, const struct label *label, struct span value,
                              enum tie tie)
{
    if (tie == TIE_VARIABLE || span_is(scan, value, "secret"))
        return false;
    for (size_t at = value.start + 1; at + 1 < value.end; at++)
        if (!is_ascii(scan->text[at]) &&
            lexicon_find_foreign(scan->lexicon, scan->text, value.end, at))
            return true;
    bool opens = !is_at(scan, value.start, LOWER) ||
                 roles_of(scan, word_at(scan, value.start)) & ROLE_KEYWORD;
    uint64_t telling = ROLE_ENDING | (opens ? ROLE_PASSWORD : 0) |
                       (opens && holds(scan, value, ' ') ? ROLE_KEYWORD : 0);
    return roles_within(scan, value) &
           (telling | (label->strength < LABEL_PASSWORD ? ROLE_JARGON : 0));
}

bool mark_if_secret(struct scan *scan, const struct label *label, size_t at, enum tie tie)
{
    static const char *const literal_marks[] = {"pass:", "RAW(", "<![CDATA[", "q{", "qq{", "%q{"};
    for (size_t i = 0; i < sizeof literal_marks / sizeof *literal_marks; i++)
        at += has_at(scan, at, literal_marks[i]) ? strlen(literal_marks[i]) : 0;
    struct value value = value_peek(scan, at);
    enum grade grade = grade_of(scan, value.span);
    size_t open = label->name.start - 1; /* -e "NAME=two words" */
    if (tie == TIE_VARIABLE && !value.quoted && open && is_at(scan, open, QUOTES) &&
        roles_of(scan, word_before(scan, open - 1)) & ROLE_SETS)
        value.span.end = MAX(value.span.end, value_at(scan, open, SIZE_MAX).span.end);
    /* A password may look like anything, where nothing else could be meant. */
    if (grade == GRADE_TERM && (tie <= TIE_LITERAL || value.quoted) &&
        label->strength == LABEL_PASSWORD)
        grade = GRADE_WORD;
    if (grade < least_grade(label, tie))
        return mark_pin(scan, label, at);
    char first = scan->text[value.span.start];
    struct span field = word_at(scan, at);
    /* What looked like an opening quote closed a string: input("Password: ") + ... */
    bool closes = is_of(first, BLANK) || (is_any(first, "),;]}+.") && grade < GRADE_LIKELY);
    bool syntax = value.quoted ? closes : first == '-' && grade < GRADE_LIKELY;
    bool setting = tie == TIE_LOOSE && peek(scan, field.end) == '=' && /* Unauthorized: key=value */
                   roles_of(scan, field) & ROLES_LABEL;
    bool wordy = grade <= (label->strength == LABEL_PASSWORD ? GRADE_WORD : GRADE_NAME);
    if (syntax || setting || (peek(scan, at) == '`' && grade == GRADE_WORD) ||
        (wordy && speaks_of_secrets(scan, label, value.span, tie)))
        return false;
    mark_value(scan, at, value);
    return true;
}

/* Bearer VALUE. An Authorization header may name any scheme. */
static bool mark_after_scheme(struct scan *scan, const struct label *label, size_t at)
{
    at += quote_len(scan, at);
    struct span scheme = {at, skip(scan, at, URLSAFE, 20)};
    size_t gap = has_at(scan, scheme.end, "%20") ? 3 : is_any(peek(scan, scheme.end), " +");
    if (!gap || !span_len(scheme))
        return false;
    bool known = roles_of(scan, scheme) & ROLE_SCHEME;
    if (!known && (!(label->roles & ROLE_ACCOUNT) || gap != 1 || peek(scan, scheme.end) == '+' ||
                   grade_of(scan, scheme) > GRADE_NAME))
        return false;
    at = skip_blanks(scan, scheme.end + gap);
    struct span first = {at, skip(scan, at, NAME, 24)};
    if (peek(scan, first.end) == '=' && is_at(scan, first.end + 1, NAME | QUOTES | MARK('\\')))
        return true; /* parameters, which have labels of their own */
    at = !known && peek(scan, first.end) == ':' ? first.end + 1 : at; /* whm root:VALUE */
    return mark_value_if(scan, at, known ? GRADE_NAME : GRADE_RANDOM) ||
           has_at(scan, at, REDACT_MASK);
}

bool mark_assigned(struct scan *scan, const struct label *label, size_t at, enum tie tie)
{
    size_t inner = at + quote_len(scan, at);
    if (has_at(scan, inner, REDACT_MASK))
        return true;
    if (label->roles & ROLE_COOKIE) {
        mark_cookies(scan, inner);
        if (scan->cookies_end > inner)
            return true;
    }
    if (has_at(scan, inner, "${")) { /* ${NAME:-default} */
        size_t end = skip(scan, inner + 2, NAME, MAX_NAME);
        if (peek(scan, end) == ':')
            mark_if_secret(scan, label, end + 1 + is_any(peek(scan, end + 1), "-="), TIE_LOOSE);
        return true;
    }
    if (mark_after_scheme(scan, label, at))
        return true;
    if (label->roles & ROLE_ACCOUNT && label->strength > LABEL_PARAMETER) {
        struct span account = value_at(scan, at, SIZE_MAX).span;
        if (mark_account(scan, account, ':', GRADE_NAME) ||
            (holds(scan, account, '/') && !is_all(scan, account, BASE64) &&
             mark_account(scan, account, '/', GRADE_MIXED)))
            return true;
    }
    return mark_if_secret(scan, label, at, tie);
}
