/* Secrets that are written as several words: seed phrases, spaced groups, codes and bytes. */
#include "label.h"

#define MIN_SEED 12 /* words */
#define MIN_GROUPS 3
#define MAX_GROUP 14 /* bytes */
#define MIN_BYTES 16

/* Past a list's bullets and numbers too. */
static struct span next_item(const struct scan *scan, size_t at)
{
    at = skip(scan, at + (is_escaped_break(scan, at) ? 2 : 0),
              (GAP & ~ZERO) | QUOTES | any_of(",-*|"), 24);
    size_t number_end = skip(scan, at, DIGIT, 2);
    if (number_end > at && is_any(peek(scan, number_end), ".):"))
        at = skip_blanks(scan, number_end + 1);
    return (struct span){at, skip(scan, at, URLSAFE, 32)};
}

/* No sentence goes on for a dozen words without a short one, or one such as "the". With no label,
 * their number must be one that wallets use, and few may be usual in a sentence or a sorted list.
 * A passphrase has fewer words, so none may be usual. Other words give an empty span at their end.
 */
static struct span phrase_at(const struct scan *scan, struct span word, bool labelled,
                             bool passphrase)
{
    size_t n = 0, n_usual = 0, n_leading = 0, start = word.start, rest = start, end = 0;
    bool spaced = peek(scan, word.end) == ' ';
    passphrase &= spaced && !has_at(scan, word.end - 2, "ed"); /* is stored somewhere safe */
    for (; span_len(word) >= 3 && span_len(word) <= 8U + passphrase; word = next_item(scan, end)) {
        uint64_t roles = roles_of(scan, word);
        bool stop = roles & ROLE_KEYWORD && roles & ROLE_EVERYDAY;
        if (stop || skip(scan, word.start + (labelled && !n), LOWER, 9) != word.end)
            break;
        passphrase &= !(roles & (ROLE_KEYWORD | ROLE_LINK | ROLE_ABOUT | ROLE_PLACEHOLDER));
        end = word.end;
        n_usual +=
            roles || peek(scan, end - 1) == 's' || peek(scan, end + 1) == scan->text[word.start];
        rest = n == n_leading ? word.start : rest;
        n_leading += n == n_leading && roles & (ROLE_PHRASE | ROLE_LINK); /* seed phrase ist */
        if (++n >= (passphrase ? MIN_GROUPS : MIN_SEED) && spaced &&
            is_any(peek(scan, end), ",\"'`\n"))
            break;
    }
    bool regular = n <= 2 * MIN_SEED + n_leading && n % 3 <= n_leading && 2 * n_usual < n;
    bool secret = n >= MIN_SEED ? regular || (labelled && spaced) : passphrase && n >= MIN_GROUPS;
    return (struct span){!secret ? end : n >= n_leading + MIN_SEED ? rest : start, end};
}

void find_seed_phrase(struct scan *scan, size_t at)
{
    at = skip(scan, MAX(skip_back(scan, at, ALNUM, 24), scan->phrase_end), GAP, 1);
    for (struct span word; span_len(word = word_at(scan, at)); at = skip(scan, at, SPACE, 1)) {
        struct span phrase = phrase_at(scan, word, false, false);
        scan_mark(scan, phrase);
        scan->phrase_end = at = MAX(phrase.end, word.end);
    }
}

void find_in_string(struct scan *scan, size_t close)
{
    struct span text = {skip_back(scan, close, NAME | SIGN, GRADE_LIMIT), close};
    if (span_len(text) < MIN_PASSWORD || is_all(scan, text, ~DIGIT))
        return;
    char before = peek(scan, text.start - 1);
    size_t comma = text.start - 2 - (peek(scan, text.start - 2) == ' ');
    size_t user = skip_back(scan, text.start - 1, NAME | MARK('@'), 32);
    bool second = is_of(before, QUOTES) && peek(scan, comma) == ','; /* ann, "secret" */
    bool pair = before == ':' && is_at(scan, user - 1, QUOTES);      /* "ann:secret" */
    bool chars = has_at(scan, close + 1, ".toCharArray");            /* as Java takes a password */
    if (second || pair || chars)
        mark_between(scan, text, chars ? GRADE_MIXED : GRADE_COINED, GRADE_STRONG);
}

/* Items of one length, as in JBSW Y3DP EHPK, or small numbers, as in 0x2b, 0x7e or 43, 126. */
static size_t groups_end(const struct scan *scan, const struct label *label, struct span first)
{
    struct span all = first;
    bool bytes = is_of(scan->text[first.start], DIGIT) && peek(scan, first.end) == ',' &&
                 (span_len(first) < 4 ? label->roles & (ROLE_SECRET | ROLE_ENDING | ROLE_PHRASE)
                                      : has_at(scan, first.start, "0x"));
    size_t n = 1;
    for (struct span item; span_len(item = next_item(scan, all.end)); n++, all.end = item.end) {
        bool alike = span_len(item) == span_len(first) && !is_any(peek(scan, item.end), ":=") &&
                     memcmp(scan->text + item.start, scan->text + first.start,
                            MIN(span_len(item), 3)) && /* db01 db02 */
                     !roles_of(scan, item);
        if (bytes ? !is_of(scan->text[item.start], DIGIT) || span_len(item) > 4 : !alike)
            break;
    }
    bool pair = n == 2 && label->roles & ROLE_PIN && span_len(first) >= 8;
    if (bytes || (n < MIN_GROUPS && !pair) || roles_of(scan, first))
        return bytes && n >= MIN_BYTES ? all.end : 0;
    bool codes = label->roles & ROLE_PIN && is_all(scan, first, HEX_LIKE);
    bool app_password = label->roles & (ROLE_PASSWORD | ROLE_ACCOUNT) && span_len(all) == 19 &&
                        !is_any(peek(scan, all.end), " ,") &&
                        skip(scan, all.start, LOWER | SPACE, 19) == all.end;
    bool algorithms = span_len(first) == 5 && grade_of(scan, first) == GRADE_TERM; /* RS256 */
    return codes || app_password || (looks_random(scan, all) && !algorithms) ? all.end : 0;
}

size_t mark_series(struct scan *scan, const struct label *label, struct span first, bool linked)
{
    bool apart = first.start > label->name.end + (peek(scan, label->name.end) == ' ');
    struct span all = {0};
    if (label->roles & ROLE_PHRASE)
        all = phrase_at(scan, first, true, linked && apart && label->strength == LABEL_PASSWORD);
    linked =
        span_len(first) < 4 ? is_at(scan, first.start, DIGIT) : linked || label->roles & ROLE_PIN;
    if (!span_len(all) && linked && label->strength >= LABEL_KEY && span_len(first) <= MAX_GROUP)
        all = (struct span){first.start, groups_end(scan, label, first)};
    scan_mark(scan, all);
    return all.start < all.end ? all.end : 0;
}
