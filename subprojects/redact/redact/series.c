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

/* No sentence goes on for so long without a short word, or one such as "the". */
static size_t seed_end(const struct scan *scan, struct span word)
{
    size_t n = 0, end = 0;
    bool spaced = peek(scan, word.end) == ' ';
    for (; span_len(word) >= 3 && span_len(word) <= 8; word = next_item(scan, end)) {
        uint32_t roles = roles_of(scan, word);
        if (skip(scan, word.start + !n, LOWER, 8) != word.end ||
            (roles & ROLE_KEYWORD && roles & ROLE_EVERYDAY) || (!n && roles & ROLE_PHRASE))
            break;
        end = word.end;
        if (++n >= MIN_SEED && spaced && is_any(peek(scan, end), ",\"'`"))
            break;
    }
    return n >= MIN_SEED ? end : 0;
}

void find_quoted_seed(struct scan *scan, size_t close)
{
    size_t start = skip_back(scan, close, LOWER | SPACE, MAX_SEED_LEN);
    if (close - start >= 4 * MIN_SEED && is_at(scan, start - 1, QUOTES) &&
        seed_end(scan, word_at(scan, start)) == close)
        scan_mark(scan, (struct span){start, close});
}

/* Items of one length, as in JBSW Y3DP EHPK, or small numbers, as in 0x2b, 0x7e or 43, 126. */
static size_t groups_end(const struct scan *scan, const struct label *label, struct span first)
{
    struct span all = first;
    bool bytes = is_digit(scan->text[first.start]) && peek(scan, first.end) == ',' &&
                 (span_len(first) < 4 || has_at(scan, first.start, "0x"));
    size_t n = 1;
    for (struct span item; span_len(item = next_item(scan, all.end)); n++, all.end = item.end) {
        bool alike = span_len(item) == span_len(first) && !is_any(peek(scan, item.end), ":=") &&
                     memcmp(scan->text + item.start, scan->text + first.start, 3) && /* db01 db02 */
                     !roles_of(scan, item);
        if (bytes ? !is_digit(scan->text[item.start]) || span_len(item) > 4 : !alike)
            break;
    }
    if (bytes || n < MIN_GROUPS || roles_of(scan, first))
        return bytes && n >= MIN_BYTES ? all.end : 0;
    bool codes = label->roles & ROLE_PIN && is_all(scan, first, HEX_LIKE);
    bool app_password = label->strength == LABEL_PASSWORD && span_len(all) == 19 &&
                        skip(scan, all.start, LOWER | SPACE, 19) == all.end;
    bool algorithms = span_len(first) == 5 && grade_of(scan, first) == GRADE_TERM; /* RS256 */
    return codes || app_password || (looks_random(scan, all) && !algorithms) ? all.end : 0;
}

size_t mark_series(struct scan *scan, const struct label *label, struct span first, bool linked)
{
    size_t end = label->roles & ROLE_PHRASE ? seed_end(scan, first) : 0;
    if (!end && label->strength >= LABEL_KEY && span_len(first) <= MAX_GROUP &&
        (span_len(first) >= 4 ? linked : is_digit(scan->text[first.start])))
        end = groups_end(scan, label, first);
    scan_mark(scan, (struct span){first.start, end});
    return end;
}
