#include "grade.h"

#define MIN_VALUE 4
#define MIN_PASSWORD 8
#define MIN_RANDOM 12
#define MIN_RANDOM_CUT 8

/* For each letter, those that often follow it in English and in source code. */
static const char followers[26][27] = {
    ".bcd..g.i.klmn.p.rstuvwxy.", /* a */
    "a...e...ij.l..o..rs.u...y.", /* b */
    "a.c.e..hi.klm.o..rstu.....", /* c */
    "a..de...i..l..o..rs.u.....", /* d */
    "abcdefg.i..lmnopqrst.vwxy.", /* e */
    "a...ef..i..l..o..rstu.....", /* f */
    "a...e.ghi..l.no..rs.u.....", /* g */
    "a...e...i.....o..r.t......", /* h */
    "abcdefg....lmnop.rst.v.x.z", /* i */
    "....e.........o...s.u.....", /* j */
    "....e...i.........s.......", /* k */
    "a..def..i..l..o...stu...y.", /* l */
    "ab..e...i...m.op..s.uv....", /* m */
    "a.cdefg.i.kl.nop..stuv....", /* n */
    "abcd.fg.i.klmnop.rstuvw.y.", /* o */
    "a...e...i..l..op.rstu...y.", /* p */
    "....................u.....", /* q */
    "a.cdefg.i.klmnop.rstu...y.", /* r */
    "a.c.e..hi.kl..op..stu.w.y.", /* s */
    "a.cdef.hi..lmnop.rstu.w.y.", /* t */
    "abcdef..i..lmn.p.rst......", /* u */
    "a...e...i.....o...........", /* v */
    "a...e..hi....no..rs.......", /* w */
    "..c.e...i......p...t......", /* x */
    "a............nop..st......", /* y */
    "....e.....................", /* z */
};

static bool often_follows(char first, char second)
{
    return followers[(first | 0x20) - 'a'][(second | 0x20) - 'a'] != '.';
}

/* From 0 for a pair that words are made of, to 2 for one they are not. */
static unsigned oddness(char first, char second, char third)
{
    if (is_digit(first) != is_digit(second))
        return 2;
    if (is_lower(first) && is_upper(second)) /* camelCase, if a word follows */
        return is_lower(third) && often_follows(second, third) ? 1 : 2;
    if (!often_follows(first, second))
        return 2;
    return is_upper(first) && is_upper(second) && is_lower(third);
}

bool looks_random(const struct scan *scan, struct span span)
{
    size_t end = span_len(span) < GRADE_LIMIT ? span.end : span.start + GRADE_LIMIT;
    spend(scan, 2 * (end - span.start));
    unsigned n_pairs = 0, odd = 0;
    unsigned streak = 0, in_words = 0; /* letters in runs of three or more that could be words */
    for (size_t at = span.start + 1; at < end; at++) {
        char first = scan->text[at - 1], second = scan->text[at];
        if (!is_alnum(first) || !is_alnum(second) || (is_digit(first) && is_digit(second))) {
            streak = 0;
            continue;
        }
        unsigned weight = oddness(first, second, peek(scan, at + 1));
        odd += weight;
        n_pairs++;
        streak = weight ? 0 : streak + 1;
        in_words += streak == 2 ? 3 : streak > 2;
    }
    /* Random text averages 1.1 to 1.6 a pair, and names 0.3. */
    return odd >= 4 && 4 * odd >= 3 * n_pairs &&
           (5 * in_words < 3 * n_pairs || 4 * odd >= 5 * n_pairs);
}

bool looks_like_password(const struct scan *scan, struct span span)
{
    if (span_len(span) < MIN_PASSWORD || span_len(span) > GRADE_LIMIT)
        return false;
    spend(scan, span_len(span));
    unsigned classes = 0;
    bool sign = false;
    for (size_t at = span.start; at < span.end; at++) {
        char c = scan->text[at];
        if (is_any(c, " /\\:.,="))
            return false;
        classes |= byte_classes[(uint8_t)c];
        sign |= is_any(c, "!@#$%^&*") || (c == '?' && at + 1 < span.end);
    }
    return sign && (classes & BYTE_ALNUM) == BYTE_ALNUM && grade_of(scan, span) >= GRADE_MIXED;
}

static bool is_hex_or_dash(char c)
{
    return is_hex(c) || c == '-';
}

bool is_hex_like(const struct scan *scan, struct span span)
{
    return skip(scan, span.start, is_hex_or_dash, span_len(span)) == span.end;
}

uint32_t roles_within(const struct scan *scan, struct span span)
{
    uint32_t roles = 0;
    for (struct span part = {0, span.start}; span_len(part = next_part(scan, part.end, span.end));)
        roles |= roles_of(scan, part);
    return roles;
}

struct census {
    unsigned lower, upper, digits;
    unsigned joiners; /* what names and sentences hold too */
    unsigned slashes, blanks;
    unsigned symbols;     /* all else */
    unsigned longest_run; /* of letters and digits */
    bool has_repeats;     /* xxxxxx, ****** */
    bool has_foreign;
    bool has_mask_or_url;
    bool has_field; /* of a template */
};

/* xxxx as a word of its own, or six of x or * anywhere. */
static bool ends_repeats(const struct scan *scan, size_t start, size_t at, unsigned run)
{
    size_t same = 0;
    while (same < 5 && at - same > start && scan->text[at - same - 1] == scan->text[at])
        same++;
    return same == 5 || (same >= 3 && (!run || run == same));
}

static struct census take_census(const struct scan *scan, struct span value)
{
    struct census census = {0};
    unsigned run = 0;
    for (size_t at = value.start; at < value.end; at++) {
        char c = scan->text[at];
        if (is_any(c, "xX*"))
            census.has_repeats |= ends_repeats(scan, value.start, at, run);
        if (is_alnum(c)) {
            census.lower += is_lower(c);
            census.upper += is_upper(c);
            census.digits += is_digit(c);
            run++;
            census.longest_run = run > census.longest_run ? run : census.longest_run;
            continue;
        }
        run = 0;
        census.slashes += c == '/' || (c == '\\' && peek(scan, at + 1) != ' ');
        census.has_foreign |= !is_ascii(c);
        census.blanks += c == ' ';
        if (is_any(c, "_-./\\:, ") || !is_ascii(c))
            census.joiners++;
        else
            census.symbols++;
        census.has_mask_or_url |= has_at(scan, at, REDACT_MASK) || has_at(scan, at, "://");
        census.has_field |=
            at + 1 < value.end && (has_at(scan, at, "${") || has_at(scan, at, "{{"));
    }
    return census;
}

static bool is_identifier(char c)
{
    return is_alnum(c) || c == '_';
}

/* $VAR, ${VAR}, $(command), %VAR%, {field}, <your key>, %s, @file, env:VAR and their like. */
static bool is_reference(const struct scan *scan, struct span value, const struct census *census)
{
    size_t at = value.start + (scan->text[value.start] == '\\');
    char first = peek(scan, at), second = peek(scan, at + 1), last = scan->text[value.end - 1];
    bool name_like = !(census->lower && census->digits) && census->symbols <= 2;
    if ((is_any(first, "$#%@") && is_any(second, "{(")) || (is_any(first, "&*") && second == '['))
        return true;
    if (first == '#' && span_len(value) == 7 && is_hex_like(scan, (struct span){at + 1, value.end}))
        return true; /* a colour */
    if (first == '{' && has_at(scan, value.end, ";") && census->digits)
        return false; /* ODBC's quotes */
    if (is_any(first, "{<[("))
        return is_any(last, "}>])") || is_any(second, "{%<[") || !census->digits;
    if (is_any(first, "$%@*&!:?"))
        return name_like || (first == '$' && census->symbols == 1 && census->joiners);
    if (census->has_field)
        return true;
    struct span word = word_at(scan, at);
    char after = word.end + 1 < value.end ? scan->text[word.end] : 0;
    return is_any(after, ":=") && roles_of(scan, word) & (after == ':' ? ROLE_STORE : ROLE_ABOUT);
}

static bool is_member_name(char c)
{
    return is_alpha(c) || c == '_' || c == '.';
}

/* A call, an index, a generic type or a member: a name that goes on as only code does. */
static bool is_code(const struct scan *scan, struct span value, const struct census *census)
{
    size_t start = value.start + is_any(scan->text[value.start], "*&$~@");
    struct span name = {start, skip(scan, start, is_identifier, value.end - start)};
    if (!span_len(name) || is_digit(scan->text[name.start]))
        return false;
    char next = peek(scan, name.end), after = peek(scan, name.end + 1);
    bool member = (next == '.' && (is_alpha(after) || after == '_')) ||
                  has_at(scan, name.end, "::") || has_at(scan, name.end, "->") ||
                  has_at(scan, name.end, "?.") || has_at(scan, name.end, "!(");
    if (next == '=' && is_quote(after) && peek(scan, value.start - 1) != after)
        return !looks_random(scan, name); /* the next field */
    if (name.end == value.end || !(member || is_any(next, "([<")))
        return false;
    size_t chain_end = skip(scan, start, is_member_name, value.end - start);
    return !census->digits || is_any(scan->text[value.end - 1], "([)]") ||
           (member && peek(scan, chain_end) == '(') ||
           (next == '<' && scan->text[value.end - 1] == '>') ||
           (is_any(next, "([") && is_any(peek(scan, value.end), ",\"'") &&
            !is_quote(peek(scan, value.start - 1))) ||
           (member && is_lower(scan->text[name.start]) && is_lower(after) &&
            roles_within(scan, (struct span){name.end, value.end}) & ROLE_ENDING) ||
           (member && !is_digit(scan->text[name.end - 1]) && !looks_random(scan, value) &&
            !is_digit(scan->text[value.end - 1]));
}

static bool is_path(const struct scan *scan, struct span value, const struct census *census)
{
    const char *text = scan->text + value.start;
    struct span extension = word_before(scan, value.end);
    if (extension.start > value.start && scan->text[extension.start - 1] == '.' &&
        roles_of(scan, extension) & ROLE_EXTENSION && census->symbols <= 1)
        return true;
    bool rooted = is_any(text[0], "/.~") || (text[1] == ':' && is_any(text[2], "/\\"));
    if (!census->slashes || (census->symbols > 1 && !rooted))
        return false;
    /* Base64 holds slashes too, but no word comes before its first. */
    size_t first = skip(scan, value.start + 1, is_lower, span_len(value) - 1);
    bool word_first = first > value.start + 3 && is_any(peek(scan, first), "/-_.");
    if (census->upper < 4 && (rooted || word_first))
        return true;
    return (rooted || census->slashes > 1 || !census->digits) && !looks_random(scan, value);
}

/* sha256, v1.2.3, AES-256-GCM, 30s, 2024-01-02T03:04:05Z, PROJ-123 */
static bool is_technical(const struct scan *scan, struct span value, const struct census *census)
{
    struct span first = next_part(scan, value.start, value.end);
    unsigned letters = census->lower + census->upper;
    bool one_case = !census->lower || !census->upper;
    bool camel_case = is_alpha(scan->text[first.end - 1]) && is_alpha(peek(scan, first.end));
    if (census->symbols || !census->digits || census->has_foreign || camel_case)
        return false;
    if (!letters || (letters <= 2 && span_len(first) == 4 && is_digit(scan->text[first.start]) &&
                     census->joiners >= 4))
        return census->joiners;
    if (scan->text[first.start] == '0' && (peek(scan, first.end) | 0x20) == 'x')
        return span_len(value) <= 20 && skip(scan, first.end + 1, is_hex, 20) + 3 >= value.end;
    if (is_digit(scan->text[first.start])) /* a quantity and its unit */
        return one_case && span_len(first) == census->digits && span_len(value) <= 8;
    if (!census->lower && letters <= 5 && peek(scan, first.end) == '-')
        return true;
    return roles_of(scan, first) & ROLE_TECHNICAL &&
           (span_len(first) > 2
                ? census->longest_run < MIN_RANDOM
                : letters <= 3 || (census->joiners && span_len(word_at(scan, first.start)) <= 5 &&
                                   !looks_random(scan, value)));
}

/* cargo-linux-1a2b3c4d: whatever follows, a person chose how it begins. */
static bool begins_with_words(const struct scan *scan, struct span value)
{
    struct span first = {value.start, skip(scan, value.start, is_lower, 16)};
    if (span_len(first) >= 3 && peek(scan, first.end) == '-' &&
        roles_of(scan, first) & ROLE_ID_PREFIX)
        return true;
    size_t at = value.start;
    for (int n = 0; n < 2; n++) {
        struct span word = {at, skip(scan, at + is_upper(peek(scan, at)), is_lower, 16)};
        if (span_len(word) < 3 || word.end >= value.end || !is_any(peek(scan, word.end), "-_/:") ||
            roles_of(scan, word) & ROLE_KEY_PREFIX)
            return false;
        at = word.end + 1;
    }
    return true;
}

static bool is_random(const struct scan *scan, struct span value, const struct census *census)
{
    unsigned letters = census->lower + census->upper;
    unsigned least = is_snip(scan, value.end) ? MIN_RANDOM_CUT : MIN_RANDOM;
    if (letters + census->digits < least || census->blanks || !letters)
        return false;
    if (census->digits && census->longest_run >= 8 && is_hex_like(scan, value))
        return true;
    return census->longest_run >= 6 && looks_random(scan, value) && !begins_with_words(scan, value);
}

static enum grade grade_of_words(const struct scan *scan, struct span value,
                                 const struct census *census)
{
    unsigned letters = census->lower + census->upper;
    if (census->has_foreign && census->digits && !census->blanks)
        return GRADE_MIXED;
    if (!letters)
        return census->digits >= 6 ? GRADE_NAME : census->digits ? GRADE_WORD : GRADE_NONE;
    if (census->blanks)
        return census->symbols >= 4 && looks_random(scan, value) ? GRADE_MIXED : GRADE_WORD;
    bool exclaimed = !census->digits && is_any(scan->text[value.end - 1], "!?*");
    if (census->symbols > exclaimed || (census->longest_run >= 16 && !census->upper))
        return GRADE_MIXED;
    if (!census->digits)
        return census->lower && census->upper > 1 && looks_random(scan, value) ? GRADE_MIXED
                                                                               : GRADE_WORD;
    bool one_case = !census->lower || !census->upper;
    return census->joiners && one_case && census->longest_run < MIN_RANDOM &&
                   !looks_random(scan, value)
               ? GRADE_NAME
               : GRADE_MIXED;
}

static enum grade grade_as(const struct scan *scan, struct span value, bool literal)
{
    if (span_len(value) < MIN_VALUE || has_at(scan, value.start, REDACT_MASK) ||
        has_at(scan, value.start, "-----"))
        return GRADE_NONE;
    if (span_len(value) > GRADE_LIMIT)
        value.end = value.start + GRADE_LIMIT;
    spend(scan, 32 + 3 * span_len(value));
    struct census census = take_census(scan, value);
    if (census.has_repeats || census.has_mask_or_url || is_path(scan, value, &census))
        return GRADE_NONE;
    if (!(literal && census.digits && !census.has_field) &&
        (is_reference(scan, value, &census) || is_code(scan, value, &census)))
        return GRADE_NONE;
    if (is_technical(scan, value, &census))
        return GRADE_TERM;
    if (is_random(scan, value, &census))
        return GRADE_RANDOM;
    enum grade grade = grade_of_words(scan, value, &census);
    bool prefix_only =
        is_snip(scan, value.end) && is_any(scan->text[value.end - 1], "-_"); /* sk-... */
    if (grade <= GRADE_NAME && (prefix_only || roles_of(scan, value) & ROLE_KEYWORD ||
                                roles_within(scan, value) & ROLE_PLACEHOLDER))
        return GRADE_NONE;
    return grade;
}

enum grade grade_of(const struct scan *scan, struct span value)
{
    return grade_as(scan, value, false);
}

enum grade grade_of_literal(const struct scan *scan, struct span value)
{
    return grade_as(scan, value, true);
}

void mark_if(struct scan *scan, struct span value, enum grade least)
{
    if (grade_of(scan, value) >= least)
        scan_mark(scan, value);
}

bool is_setting(const struct scan *scan, struct span text)
{
    struct span name = {text.start, skip(scan, text.start, is_name, span_len(text))};
    return name.end + 1 < text.end && scan->text[name.end] == '=' &&
           scan->text[name.end + 1] != '=' &&
           (span_len(name) > 5 ? !looks_random(scan, name) : !looks_random(scan, text));
}
