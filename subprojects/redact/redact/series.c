/* Secrets that are written as several words: seed phrases, spaced groups, codes and bytes. */
#include "label.h"

#define MIN_SEED 12 /* words */
#define MAX_SEED_LEN 220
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

/* No sentence goes on for a dozen words without a short one, or one such as "the". A passphrase
 * has fewer, so each of its words must be one that the rules do not know. */
static size_t phrase_end(const struct scan *scan, struct span word, bool passphrase)
{
    size_t n = 0, end = 0;
    bool spaced = peek(scan, word.end) == ' ';
    passphrase &= spaced && !has_at(scan, word.end - 2, "ed"); /* is stored somewhere safe */
    for (; span_len(word) >= 3 && span_len(word) <= 9; word = next_item(scan, end)) {
        uint32_t roles = roles_of(scan, word);
        if (skip(scan, word.start + !n, LOWER, 9) != word.end ||
            (roles & ROLE_KEYWORD && roles & ROLE_EVERYDAY) || (!n && roles & ROLE_PHRASE))
            break;
        passphrase &= !(roles & (ROLE_KEYWORD | ROLE_LINK | ROLE_ABOUT | ROLE_PLACEHOLDER));
        end = word.end;
        if (++n >= (passphrase ? MIN_GROUPS : MIN_SEED) && spaced &&
            is_any(peek(scan, end), ",\"'`\n"))
            break;
    }
    return (n >= MIN_SEED && (spaced || n % 6 == 0)) || (passphrase && n >= MIN_GROUPS) ? end : 0;
}

void find_in_string(struct scan *scan, size_t close)
{
    struct span text = {skip_back(scan, close, NAME | SIGN, GRADE_LIMIT), close};
    char before = peek(scan, text.start - 1);
    if (before == ' ') {
        size_t start = skip_back(scan, close, LOWER | SPACE, MAX_SEED_LEN);
        if (close - start >= 4 * MIN_SEED && is_at(scan, start - 1, QUOTES) &&
            phrase_end(scan, word_at(scan, start), false) == close)
            scan_mark(scan, (struct span){start, close});
    } else if (span_len(text) >= MIN_PASSWORD && !is_all(scan, text, ~DIGIT)) {
        size_t comma = text.start - 2 - (peek(scan, text.start - 2) == ' ');
        bool second = is_of(before, QUOTES) && peek(scan, comma) == ','; /* ann, "secret" */
        bool pair =
            before == ':' && is_at(scan, skip_back(scan, text.start - 1, NAME | MARK('@'), 32) - 1,
                                   QUOTES); /* "ann:secret" */
        if (second || pair)
            mark_between(scan, text, GRADE_COINED, GRADE_STRONG);
    }
}

/* Items of one length, as in JBSW Y3DP EHPK, or small numbers, as in 0x2b, 0x7e or 43, 126. */
static size_t groups_end(const struct scan *scan, const struct label *label, struct span first)
{
    struct span all = first;
    bool bytes = is_digit(scan->text[first.start]) && peek(scan, first.end) == ',' &&
                 (span_len(first) < 4 ? label->roles & (ROLE_SECRET | ROLE_ENDING | ROLE_PHRASE)
                                      : has_at(scan, first.start, "0x"));
    size_t n = 1;
    for (struct span item; span_len(item = next_item(scan, all.end)); n++, all.end = item.end) {
        bool alike = span_len(item) == span_len(first) && !is_any(peek(scan, item.end), ":=") &&
                     memcmp(scan->text + item.start, scan->text + first.start,
                            MIN(span_len(item), 3)) && /* db01 db02 */
                     !roles_of(scan, item);
        if (bytes ? !is_digit(scan->text[item.start]) || span_len(item) > 4 : !alike)
            break;
    }
    if (bytes || n < MIN_GROUPS || roles_of(scan, first))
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
    bool passphrase = linked &&
                      first.start > label->name.end + (peek(scan, label->name.end) == ' ') &&
                      label->strength == LABEL_PASSWORD;
    size_t end = label->roles & ROLE_PHRASE ? phrase_end(scan, first, passphrase) : 0;
    if (!end && label->strength >= LABEL_KEY && span_len(first) <= MAX_GROUP &&
        (span_len(first) >= 4 ? linked : is_digit(scan->text[first.start])))
        end = groups_end(scan, label, first);
    scan_mark(scan, (struct span){first.start, end});
    return end;
}
