#include "grade.h"

#include <assert.h>

#define MIN_VALUE 4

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
    unsigned row = (first | 0x20) - 'a', column = (second | 0x20) - 'a';
    assert(row < 26 && column < 26);
    return followers[row][column] != '.';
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
    size_t end = MIN(span.end, span.start + GRADE_LIMIT);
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

uint32_t roles_within(const struct scan *scan, struct span span)
{
    uint32_t roles = 0;
    for (struct span part = {0, span.start}; span_len(part = next_part(scan, part.end, span.end));)
        roles |= roles_of(scan, part);
    return roles;
}

/* A value, and what it is made of. */
struct census {
    struct span span;
    char first, last;
    unsigned lower, upper, letters, digits;
    unsigned joiners; /* what names and sentences hold too */
    unsigned slashes, blanks;
    unsigned symbols;     /* all else */
    unsigned signs;       /* the symbols that people put in passwords */
    unsigned operators;   /* the signs that arithmetic has too */
    unsigned longest_run; /* of letters and digits */
    bool has_filler;      /* xxxxxx, ****** */
    bool has_separator;   /* of two values */
    bool has_foreign, has_mask_or_url;
    bool has_field;   /* of a template */
    bool has_decimal; /* 1.4 */
};

/* xxxx as a word of its own, or six of x or * anywhere. */
static bool ends_filler(const struct scan *scan, size_t start, size_t at, unsigned run)
{
    size_t same = 0;
    while (same < 5 && at - same > start && scan->text[at - same - 1] == scan->text[at])
        same++;
    return same == 5 || (same >= 3 && (!run || run == same));
}

static struct census take_census(const struct scan *scan, struct span span)
{
    struct census value = {span, scan->text[span.start], .last = scan->text[span.end - 1]};
    unsigned run = 0;
    for (size_t at = span.start; at < span.end; at++) {
        char c = scan->text[at];
        if ((c | 0x20) == 'x' || c == '*')
            value.has_filler |= ends_filler(scan, span.start, at, run);
        if (is_alnum(c)) {
            value.letters += c >= 'A';
            value.lower += c >= 'a';
            value.digits += c < 'A';
            value.longest_run += ++run > value.longest_run;
            continue;
        }
        run = 0;
        value.slashes += c == '/' || (c == '\\' && peek(scan, at + 1) != ' ');
        value.has_foreign |= !is_ascii(c);
        bool escape = c == '%' && is_any(peek(scan, at + 1), "23") &&
                      is_any(peek(scan, at + 2), "ABCDF"); /* %2F */
        value.has_separator |= escape || is_any(c, ",:/\\|{");
        value.has_decimal |= c == '.' && is_at(scan, at - 1, DIGIT) && is_at(scan, at + 1, DIGIT);
        value.blanks += c == ' ';
        value.signs += is_of(c, SIGN);
        value.operators += is_any(c, "+*%");
        if (is_any(c, "_-./\\:, ") || !is_ascii(c))
            value.joiners++;
        else
            value.symbols++;
        value.has_mask_or_url |= has_at(scan, at, REDACT_MASK) || has_at(scan, at, "://");
        value.has_field |= at + 1 < span.end && (has_at(scan, at, "${") || has_at(scan, at, "{{"));
    }
    value.upper = value.letters - value.lower;
    return value;
}

/* It says where the secret is kept, or holds its place. */
static bool is_reference(const struct scan *scan, const struct census *value)
{
    size_t at = value->span.start + (value->first == '\\'), end = value->span.end;
    char first = peek(scan, at), second = peek(scan, at + 1);
    if (is_any(first, "{<[(")) {
        bool odbc_quotes = first == '{' && peek(scan, end) == ';' && value->digits; /* {a;1}; */
        bool closed = is_any(value->last, "}>])") || is_any(second, "{%<[");        /* <key1> */
        return !odbc_quotes && (closed || !value->digits);
    }
    if (is_any(first, "$%@*&!:?#")) {
        bool expansion = is_any(second, "{([%"); /* ${KEY1}, $(cat f1), &[u8] */
        bool name = !(value->lower && value->digits) && value->symbols <= 2; /* %KEY1%, #field */
        bool member = first == '$' && value->symbols == 1 && value->joiners; /* $env:key1 */
        bool colour =
            end - at == 7 && is_all(scan, (struct span){at + 1, end}, HEX_LIKE); /* #1a2b3c */
        bool format = first == '%' && value->symbols > 1 && !value->upper;       /* %3$s.%4$s */
        bool pointer = is_any(first, "*&") && ((is_lower(second) && !value->upper) ||
                                               is_any(peek(scan, end), ",){")); /* *uint16 */
        return pointer || format || expansion || name || member || colour;
    }
    struct span word = word_at(scan, at), tag = word_before(scan, end);
    char after = word.end + 1 < end ? scan->text[word.end] : 0;
    bool store = after == ':' && roles_of(scan, word) & ROLE_STORE;       /* env:KEY1 */
    bool property = after == '=' && roles_of(scan, word) & ROLE_ABOUT;    /* id=key1 */
    bool version = peek(scan, tag.start - 1) == ':' && !value->symbols && /* db-key:2 */
                   (span_is(scan, tag, "latest") || (span_len(tag) == 1 && is_digit(value->last)));
    return value->has_field || store || property || version;
}

/* A name that goes on as only code does. */
static bool is_code(const struct scan *scan, const struct census *value)
{
    struct span span = value->span;
    size_t start = span.start + is_any(value->first, "*&$~@");
    struct span name = {start, skip(scan, start, ALNUM | MARK('_'), span.end - start)};
    if (!span_len(name) || is_digit(scan->text[start]))
        return false;
    char next = peek(scan, name.end), after = peek(scan, name.end + 1);
    bool field =
        next == '=' && is_of(after, QUOTES) && peek(scan, span.start - 1) != after; /* a=" */
    if (field)
        return !looks_random(scan, name);
    bool member = (next == '.' && (is_of(after, ALPHA) || after == '_')) || /* a.b, a::b */
                  has_at(scan, name.end, "::") || has_at(scan, name.end, "->") ||
                  has_at(scan, name.end, "?.") || has_at(scan, name.end, "!(");
    if (name.end == span.end || !(member || is_any(next, "([<{")))
        return false;
    bool quoted = is_at(scan, span.start - 1, QUOTES);
    bool literal =
        quoted && !member && (value->digits > 1 || looks_random(scan, span)); /* 'Fox(88)' */
    if (literal || !value->digits)
        return !literal;
    bool bracket = is_any(value->last, "([{)]}>"); /* f(x1), Vec<u8>, oauth2.Token{} */
    bool goes_on = !quoted && is_any(peek(scan, span.end), ",\"'"); /* f(x1, */
    if (!member)
        return bracket || goes_on;
    bool method = peek(scan, skip(scan, start, NAME, span.end - start)) == '('; /* a.f(x1 */
    bool names_secret = is_lower(scan->text[start]) && is_lower(after) &&       /* config.apiKey2 */
                        roles_within(scan, (struct span){name.end, span.end}) & ROLE_ENDING;
    bool inner_digits = !is_digit(scan->text[name.end - 1]) && !is_digit(value->last) &&
                        !value->signs && !looks_random(scan, span); /* aws.s3Client */
    return bracket || method || names_secret || inner_digits;
}

static bool is_path(const struct scan *scan, const struct census *value)
{
    struct span span = value->span, last = word_before(scan, span.end);
    bool file = last.start > span.start && scan->text[last.start - 1] == '.' && /* key1.pem */
                roles_of(scan, last) & ROLE_EXTENSION && value->symbols <= 1;
    bool rooted = is_any(value->first, "/.~") || has_at(scan, span.start + 1, ":/") ||
                  has_at(scan, span.start + 1, ":\\"); /* ~/x, C:\x */
    if (file || !value->slashes || (value->symbols > 1 && !rooted))
        return file;
    size_t first = skip(scan, span.start + 1, LOWER, span_len(span) - 1);
    bool word_first = first > span.start + (value->slashes > 2 ? 2 : 3) &&
                      is_any(peek(scan, first), "/-_.");         /* cache/a1b2 */
    bool few_capitals = value->upper < 4;                        /* not base64, as /aB3K/xQ9Z is */
    bool plain = rooted || value->slashes > 1 || !value->digits; /* A/B/C1, And/Or */
    return (few_capitals && (rooted || word_first)) || (plain && !looks_random(scan, span));
}

static bool is_address(const struct scan *scan, const struct census *value)
{
    struct span digits = {value->span.start + 2, value->span.end};
    bool hex = has_at(scan, value->span.start, "0x") &&
               skip(scan, digits.start, HEX, 56) + 3 >= digits.end;
    if (hex) /* a wallet's 40 digits, or 0x7ffd21a0 */
        return span_len(digits) == 40 || span_len(digits) < 20;
    struct span host = value->signs == 1 ? span_after(scan, value->span, '@') : (struct span){0};
    return span_len(span_after(scan, host, '.')) && is_lower(value->last) &&
           is_at(scan, host.start - 2, NAME); /* ann@example.org */
}

static bool is_technical(const struct scan *scan, const struct census *value)
{
    struct span first = next_part(scan, value->span.start, value->span.end);
    bool camel_case =
        is_at(scan, first.end - 1, ALPHA) && is_at(scan, first.end, ALPHA); /* goFox8 */
    bool symbols = value->symbols > (value->last == '?'); /* Java17!, but not Java17? */
    if (symbols || !value->digits || value->has_foreign || camel_case)
        return false;
    if (!value->letters)
        return value->joiners && value->digits < 24; /* 10.0.0.1 */
    bool long_run = value->longest_run >= MIN_RANDOM;
    if (is_digit(scan->text[first.start])) {
        bool time = value->letters <= 2 && value->joiners >= 4; /* 2024-01-02T03:04:05Z */
        bool quantity = (!value->lower || !value->upper) && span_len(first) == value->digits &&
                        span_len(value->span) <= 8;                             /* 30min */
        bool version = span_len(first) <= 2 && value->has_decimal && !long_run; /* 1.3.0-beta2 */
        return time || quantity || version;
    }
    bool ticket = !value->lower && value->letters <= 5 && peek(scan, first.end) == '-'; /* AB-12 */
    bool by_chance = long_run && span_len(first) < 5; /* ed7069782199 */
    if (ticket || by_chance || !(roles_of(scan, first) & ROLE_TECHNICAL))
        return ticket;
    bool short_name = span_len(first) <= 2 && value->letters > 3; /* not sha256 or x86 */
    bool short_head = value->joiners && span_len(word_at(scan, first.start)) <= 5; /* v1.2-beta */
    return !short_name || (short_head && !looks_random(scan, value->span));
}

/* cargo-linux-1a2b3c4d: whatever follows, a person chose how it begins. */
static bool begins_with_words(const struct scan *scan, struct span value)
{
    size_t at = value.start;
    for (int n = 0; n < 2; n++) {
        struct span word = {at, skip(scan, at + is_upper(peek(scan, at)), LOWER, 16)};
        uint32_t roles = roles_of(scan, word);
        bool joined =
            span_len(word) >= 3 && word.end < value.end && is_any(peek(scan, word.end), "-_/:");
        if (joined && !n && roles & ROLE_ID_PREFIX && peek(scan, word.end) == '-')
            return true; /* build-1a2b3c4d */
        if (!joined || roles & ROLE_KEY_PREFIX)
            return false; /* acme_live_1a2b3c4d */
        at = word.end + 1;
    }
    return true;
}

static bool is_random(const struct scan *scan, const struct census *value)
{
    unsigned least = is_snip(scan, value->span.end) ? MIN_RANDOM_CUT : MIN_RANDOM;
    bool word = !value->digits && value->upper <= 1 && value->longest_run < 24; /* sijoituslohko */
    if (value->letters + value->digits < least || value->blanks || !value->letters || word)
        return false;
    bool hex = value->digits && value->longest_run >= 8 &&
               is_all(scan, value->span, HEX_LIKE); /* a UUID */
    return hex || (value->longest_run >= 6 && looks_random(scan, value->span) &&
                   !begins_with_words(scan, value->span));
}

/* Whether a number says which of several things a word means. */
static bool is_serial(const struct scan *scan, struct span word, struct span number)
{
    bool padded = scan->text[number.start] == '0' && span_len(number) <= 3; /* worker01 */
    bool counted = span_len(word) < 3 ||
                   roles_of(scan, word) & (ROLE_TECHNICAL | ROLE_ID_PREFIX); /* Issue#48 */
    bool bits = span_is(scan, number, "32") || span_is(scan, number, "64") ||
                span_is(scan, number, "256"); /* toint64 */
    return padded || counted || bits;
}

/* A few words and a number, as in Velvet1988, or digits for letters, as in Tr0ub4dor. */
static bool is_made_up(const struct scan *scan, const struct census *value)
{
    unsigned n_words = 0, n_numbers = 0, n_scraps = 0, n_leet = 0, n_terms = 0;
    bool like_code = value->signs == value->operators; /* no sign but those of a+b */
    for (struct span word = {0}, part = {0, value->span.start};
         span_len(part = next_part(scan, part.end, value->span.end));) {
        char first = scan->text[part.start], before = peek(scan, part.start - 1);
        if (!is_digit(first)) {
            bool acronym = like_code && !is_lower(scan->text[part.end - 1]);   /* OpenSSL32 */
            n_scraps += acronym || span_len(part) < (is_upper(first) ? 2 : 3); /* 4aec8cd2 */
            n_terms += like_code && roles_of(scan, part) & ROLES_CODE;
            n_words++;
            word = part;
        } else if (span_len(part) == 1 && is_of(before, ALPHA) && is_lower(peek(scan, part.end))) {
            n_leet += is_any(first, "0134"); /* the 0 of r0ot */
        } else {
            bool suffix = part.end == value->span.end && value->signs == (before == '#'); /* a#1 */
            if ((suffix || !value->signs) && is_serial(scan, word, part))
                return false;
            n_numbers++;
        }
    }
    bool leet = n_leet && value->upper && n_scraps <= n_leet + 1; /* S3cr3t */
    bool identifier = n_terms && (n_words > 1 || value->signs);   /* OldValue12, Size*20 */
    return (leet || (!n_scraps && n_words <= 4)) && n_numbers <= 2 && !identifier;
}

/* For letters and digits with no space. */
static enum grade grade_of_mix(const struct scan *scan, const struct census *value)
{
    struct span span = value->span;
    bool both_cases = value->lower && value->upper;
    bool compound = value->has_separator || value->has_decimal;       /* ann:Pw1, a%2Fb, lib1.4 */
    bool joined = value->joiners && !both_cases && !value->symbols && /* prod-db-2 */
                  value->longest_run < MIN_RANDOM && !looks_random(scan, span);
    bool free_words = joined && !compound && value->digits > 1 &&
                      value->lower >= 5 && /* velvet-88 */
                      !(roles_within(scan, span) & ~ROLE_EVERYDAY) && is_made_up(scan, value);
    if (joined && !free_words)
        return GRADE_NAME;
    bool brief = span_len(span) + !!value->signs < MIN_PASSWORD;       /* hunter2 */
    bool pieces = value->joiners + value->symbols > value->signs + 2;  /* a.b.c.D1 */
    bool operators = value->signs && value->signs == value->operators; /* Fox+88 */
    bool sum =
        operators && (value->signs > 1 || is_digit(value->first) || value->digits < 2); /* 4+len */
    if (brief || compound || pieces || sum)
        return GRADE_MIXED;
    bool generated =
        both_cases && !value->joiners && !operators && looks_random(scan, span); /* xK9#mP2$ */
    bool at_host =
        !both_cases && is_lower(peek(scan, span_after(scan, span, '@').start)); /* ann@db12 */
    if (value->signs && !at_host && (generated || is_made_up(scan, value)))
        return both_cases ? GRADE_STRONG : GRADE_COINED;

    bool counter = value->digits == 1 && is_any(value->last, "012");      /* argument1 */
    bool model = value->upper == 1 && !value->joiners && !value->symbols; /* Galaxy23 */
    bool enough_digits = value->digits > (model ? 2 : 1) || (value->letters >= 9 && !counter);
    bool enough_letters = value->lower >= (both_cases ? 3 : 6); /* not shop2024 */
    if (!enough_digits || !enough_letters || !is_made_up(scan, value))
        return GRADE_MIXED;
    bool inner_number = !is_digit(value->last) && !is_digit(value->first); /* blue42fox */
    bool two_words =
        value->digits > 1 && (inner_number || value->letters >= 10); /* velvetfalcon42 */
    bool name_style = both_cases != (value->joiners > 0); /* SalesReport24, sales-report-24 */
    return two_words && !name_style ? GRADE_COINED : GRADE_LIKELY;
}

static enum grade grade_of_words(const struct scan *scan, const struct census *value)
{
    if (value->has_foreign && value->digits > 1 && !value->blanks)
        return GRADE_MIXED; /* пароль123 */
    if (!value->letters && value->joiners > 2 && value->digits >= 24 && !value->has_decimal)
        return GRADE_RANDOM; /* a recovery key, in groups of digits */
    if (!value->letters)     /* 123456, 1234, ---- */
        return value->digits >= 6 ? GRADE_NAME : value->digits ? GRADE_WORD : GRADE_NONE;
    if (value->blanks) {
        bool salt = value->symbols >= 4 && looks_random(scan, value->span); /* ^aB3*x !Kq~9 */
        bool spaced_password =                                              /* my Velvet1988! */
            value->blanks == 1 && !roles_of(scan, word_at(scan, value->span.start)) &&
            grade_of(scan, span_after(scan, value->span, ' ')) >= GRADE_LIKELY;
        return salt || spaced_password ? GRADE_MIXED : GRADE_WORD;
    }
    if (value->digits)
        return grade_of_mix(scan, value);
    bool symbols = value->signs > is_any(value->last, "!?*");      /* p@ss, but not wrong! */
    bool run_together = value->longest_run >= 18 && !value->upper; /* correcthorsebattery */
    bool scrambled = value->lower && (value->upper > 1 || value->letters >= 16) &&
                     looks_random(scan, value->span); /* xKqZp */
    return symbols || run_together || scrambled ? GRADE_MIXED : GRADE_WORD;
}

static enum grade grade_as(const struct scan *scan, struct span span, bool literal)
{
    if (span_len(span) < MIN_VALUE || has_at(scan, span.start, REDACT_MASK) ||
        has_at(scan, span.start, "-----"))
        return GRADE_NONE;
    if (span_len(span) > GRADE_LIMIT)
        span.end = span.start + GRADE_LIMIT;
    spend(scan, 32 + 3 * span_len(span));
    struct census value = take_census(scan, span);
    bool may_be_code = !literal || !value.digits || value.has_field; /* $KEY even in a variable */
    if (value.has_filler || value.has_mask_or_url ||
        (may_be_code && (is_reference(scan, &value) || is_code(scan, &value))) ||
        is_path(scan, &value))
        return GRADE_NONE;
    if (is_address(scan, &value) || is_technical(scan, &value))
        return GRADE_TERM;
    if (is_random(scan, &value))
        return GRADE_RANDOM;
    enum grade grade = grade_of_words(scan, &value);
    if (grade > GRADE_NAME)
        return grade;
    bool prefix_only = is_snip(scan, span.end) && is_any(value.last, "-_"); /* sk-... */
    bool keyword = roles_of(scan, span) & ROLE_KEYWORD;                     /* null */
    bool placeholder = roles_within(scan, span) & ROLE_PLACEHOLDER;         /* your-key-here */
    return prefix_only || keyword || placeholder ? GRADE_NONE : grade;
}

enum grade grade_of(const struct scan *scan, struct span value)
{
    return grade_as(scan, value, false);
}

enum grade grade_of_literal(const struct scan *scan, struct span value)
{
    return grade_as(scan, value, true);
}

bool mark_between(struct scan *scan, struct span value, enum grade least, enum grade most)
{
    enum grade grade = grade_of(scan, value);
    if (grade < least || grade > most)
        return false;
    scan_mark(scan, value);
    return true;
}

bool is_setting(const struct scan *scan, struct span text)
{
    struct span name = {text.start, skip(scan, text.start, NAME, span_len(text))};
    return name.end + 1 < text.end && scan->text[name.end] == '=' &&
           scan->text[name.end + 1] != '=' &&
           (span_len(name) > 5 ? !looks_random(scan, name) : !looks_random(scan, text));
}
