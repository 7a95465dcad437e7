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
    if (is_of(first, DIGIT) != is_of(second, DIGIT))
        return 2;
    if (is_of(first, LOWER) && is_of(second, UPPER)) /* camelCase, if a word follows */
        return is_of(third, LOWER) && often_follows(second, third) ? 1 : 2;
    if (!often_follows(first, second))
        return 2;
    return is_of(first, UPPER) && is_of(second, UPPER) && is_of(third, LOWER);
}

bool looks_random(const struct scan *scan, struct span span)
{
    size_t end = MIN(span.end, span.start + GRADE_LIMIT);
    spend(scan, 2 * (end - span.start));
    unsigned n_pairs = 0, odd = 0;
    for (size_t at = span.start + 1; at < end; at++) {
        char first = scan->text[at - 1], second = scan->text[at];
        if (is_of(first, ALNUM) && is_of(second, ALNUM) &&
            !(is_of(first, DIGIT) && is_of(second, DIGIT))) {
            odd += oddness(first, second, peek(scan, at + 1));
            n_pairs++;
        }
    }
    /* Random text averages 1.1 to 1.6 a pair, and names 0.3. */
    return odd >= 4 && 6 * odd >= 5 * n_pairs;
}

uint64_t roles_within(const struct scan *scan, struct span span)
{
    uint64_t roles = 0;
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
    bool has_filler;      /* xxxx, **** */
    bool has_separator;   /* of two values */
    bool has_foreign, has_mask_or_url;
    bool has_field;   /* of a template */
    bool has_decimal; /* 1.4 */
};

static struct census take_census(const struct scan *scan, struct span span)
{
    struct census value = {span, scan->text[span.start], .last = scan->text[span.end - 1]};
    unsigned run = 0;
    for (size_t at = span.start; at < span.end; at++) {
        char c = scan->text[at];
        if (is_any(c, "xX*") && at + 4 <= span.end)
            value.has_filler |= load_four(scan->text + at) == c * 0x01010101U;
        if (is_of(c, ALNUM)) {
            value.letters += c >= 'A';
            value.lower += c >= 'a';
            value.digits += c < 'A';
            value.longest_run += ++run > value.longest_run;
            continue;
        }
        run = 0;
        value.slashes += c == '/' || (c == '\\' && peek(scan, at + 1) != ' ');
        value.has_foreign |= !is_ascii(c);
        value.has_separator |= is_any(c, ",:/\\|{");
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
    bool dangling = is_any(value.last, "_-") && is_of(scan->text[span.end - 2], DIGIT) &&
                    is_of(value.first, UPPER); /* Velvet88_ */
    value.signs += dangling;
    value.joiners -= dangling;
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
        bool closed = is_any(value->last, "}>])") || is_any(second, "{%<[") ||
                      (first == '[' && is_of(second, DIGIT)); /* <key1>, [32]byte */
        return !odbc_quotes && (closed || !value->digits);
    }
    if (is_any(first, "$%@*&!:?#")) {
        bool expansion = is_any(second, "{([%"); /* ${KEY1}, $(cat f1), &[u8] */
        bool name = !(value->lower && value->digits) && value->symbols <= 2; /* %KEY1%, #field */
        bool selector = first == '#' && value->joiners && !value->upper;     /* #login-form2 */
        bool colour = end - at == 7 && skip(scan, at + 1, HEX, 6) == end;    /* #1a2b3c */
        bool format = first == '%' && value->symbols > 1 && !value->upper;   /* %3$s.%4$s */
        bool pointer = is_any(first, "*&") && is_of(second, LOWER) && !value->upper; /* *uint16 */
        return pointer || format || expansion || name || selector || colour;
    }
    struct span word = word_at(scan, at), tag = word_before(scan, end);
    char after = word.end + 1 < end ? scan->text[word.end] : 0;
    bool store = after == ':' && roles_of(scan, word) & ROLE_STORE;    /* env:KEY1 */
    bool property = after == '=' && roles_of(scan, word) & ROLE_ABOUT; /* id=key1 */
    bool version =
        peek(scan, tag.start - 1) == ':' && !value->symbols && /* db-key:2 */
        (span_is(scan, tag, "latest") || (span_len(tag) == 1 && is_of(value->last, DIGIT)));
    bool glob = value->last == '*' && is_any(peek(scan, end - 2), ":/.");    /* v2:* */
    bool rules = is_any(after, "|,") && roles_of(scan, word) & ROLE_KEYWORD; /* required|min:8 */
    return value->has_field || store || property || version || rules || glob;
}

/* A name that goes on as only code does. */
static bool is_code(const struct scan *scan, const struct census *value)
{
    struct span span = value->span;
    size_t start = span.start + is_any(value->first, "*&$~@!");
    struct span name = {start, skip(scan, start, ALNUM | MARK('_'), span.end - start)};
    if (!span_len(name) || is_of(scan->text[start], DIGIT))
        return false;
    char next = peek(scan, name.end), after = peek(scan, name.end + 1);
    bool member = (next == '.' && (is_of(after, ALPHA) || after == '_')) || /* a.b, a::b */
                  has_at(scan, name.end, "::") || has_at(scan, name.end, "->") ||
                  has_at(scan, name.end, "?.") || has_at(scan, name.end, "!(");
    if (name.end == span.end || !(member || is_any(next, "([<{")))
        return false;
    bool quoted = is_at(scan, span.start - 1, QUOTES);
    bool literal = quoted && !member && (value->digits > 1 || looks_random(scan, span));
    if (literal || !value->digits) /* 'Fox(88)' is a literal */
        return !literal;
    bool bracket = is_any(value->last, "([{)]}>"); /* f(x1), Vec<u8>, oauth2.Token{} */
    bool goes_on = !quoted && is_any(peek(scan, span.end), ",\"'"); /* f(x1, */
    if (!member)
        return bracket || goes_on;
    bool method = is_any(peek(scan, skip(scan, start, NAME, span.end - start)), "({"); /* a.f(x1 */
    bool known_member =
        is_at(scan, start, LOWER) && !looks_random(scan, span) && /* ed25519.PrivateKey */
        roles_within(scan, (struct span){name.end, span.end}) & (ROLE_ENDING | ROLES_CODE);
    return bracket || method || known_member;
}

static bool is_path(const struct scan *scan, const struct census *value)
{
    struct span span = value->span, last = word_before(scan, span.end);
    bool file = last.start > span.start && scan->text[last.start - 1] == '.' && /* key1.pem */
                roles_of(scan, last) & ROLE_EXTENSION && value->symbols <= 1;
    bool rooted = is_any(value->first, "/.~") || scan->text[span.start + 1] == ':'; /* ~/x, C:\x */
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
    return span_len(span_after(scan, host, '.')) && is_of(value->last, LOWER) &&
           is_at(scan, host.start - 2, NAME); /* ann@example.org */
}

static bool is_technical(const struct scan *scan, const struct census *value)
{
    struct span span = value->span, word = {span.start, skip(scan, span.start, ALPHA, 24)};
    bool symbols = value->symbols > (value->last == '?'); /* Java17!, but not Java17? */
    if (symbols || !value->digits || value->has_foreign)
        return false;
    if (!value->letters)
        return value->joiners && value->digits < 24; /* 10.0.0.1 */
    bool long_run = value->longest_run >= MIN_RANDOM;
    if (!span_len(word)) {
        size_t n_leading = skip(scan, span.start, DIGIT, 8) - span.start;
        bool time = value->letters <= 2 && value->joiners >= 4; /* 2024-01-02T03:04:05Z */
        bool quantity = n_leading == value->digits && span_len(span) <= 8 &&
                        (!value->lower || !value->upper);                 /* 30min */
        bool version = n_leading <= 2 && value->has_decimal && !long_run; /* 1.3.0-beta2 */
        return time || quantity || version;
    }
    uint64_t roles = roles_of(scan, word);
    bool numbered = word.end + value->digits == span.end; /* a word, and then only digits */
    bool ticket = !value->lower && value->letters <= 5 && /* AB-12, ENSG00000141510 */
                  (peek(scan, word.end) == '-' || (numbered && value->digits >= 8));
    bool counted =
        numbered && value->digits <= 2 && roles & ROLE_JARGON && value->upper; /* Helm3 */
    bool by_chance = long_run && span_len(word) < 5;                           /* ed7069782199 */
    if (by_chance || !(roles & ROLE_TECHNICAL))
        return ticket || counted;
    bool short_name = span_len(word) <= 2 && value->letters > 3;         /* not sha256 or x86 */
    return !short_name || (value->joiners && !looks_random(scan, span)); /* v1.2-beta */
}

/* cargo-linux-1a2b3c4d: whatever follows, a person chose how it begins. */
static bool begins_with_words(const struct scan *scan, struct span value)
{
    size_t at = value.start;
    for (int n = 0; n < 2; n++) {
        struct span word = {at, skip(scan, at + is_at(scan, at, UPPER), LOWER, 16)};
        uint64_t roles = roles_of(scan, word);
        if (span_len(word) < 3 || !is_any(peek(scan, word.end), "-_/:") || roles & ROLE_KEY_PREFIX)
            return false; /* acme_live_1a2b3c4d */
        if (roles & (ROLE_ID_PREFIX | ROLES_CODE) &&
            (scan->text[word.end] == '-' || word.end + 16 >= value.end))
            return true; /* build-1a2b3c4d, field_1a2b3c4d */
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
               is_all(scan, value->span, HEX_LIKE);     /* a UUID */
    bool groups = value->joiners >= 3 && !value->lower; /* T7GB4-VSBQ5-DTMZP-Q5TZ6 */
    unsigned least_run = value->has_separator                       ? 8
                         : groups && !holds(scan, value->span, '_') ? 4
                                                                    : 6;
    return hex || (value->longest_run >= least_run && looks_random(scan, value->span) &&
                   !begins_with_words(scan, value->span));
}

bool is_public(const struct scan *scan, struct span text)
{
    for (const char *const *prefix = public_prefixes; *prefix; prefix++)
        if (scan->text[text.start] == **prefix && has_at(scan, text.start, *prefix))
            return true;
    return span_len(text) == 46 && has_at(scan, text.start, "Qm"); /* IPFS */
}

/* What a password manager makes may hold any sign, and so look like code: g(KRA~oQO~X */
static bool is_generated(const struct scan *scan, const struct census *value)
{
    return value->signs >= 2 && value->signs > value->operators && value->lower >= 2 &&
           value->upper >= 2 && value->blanks <= 2 && !value->has_field &&
           !value->has_mask_or_url && !value->slashes && looks_random(scan, value->span);
}

/* Whether a number says which of several things a word means. */
static bool is_serial(const struct scan *scan, struct span word, struct span number)
{
    bool padded = scan->text[number.start] == '0' && span_len(number) <= 3; /* worker01 */
    bool counted = span_len(word) < 3 ||
                   roles_of(scan, word) & (ROLE_TECHNICAL | ROLE_ID_PREFIX); /* Issue#48 */
    bool bits = span_is(scan, number, "32") || span_is(scan, number, "64");  /* toint64 */
    return padded || counted || bits;
}

/* Also as the start or end of a longer word: reporting, gpunode. */
static bool holds_jargon(const struct scan *scan, struct span word)
{
    uint64_t roles = roles_of(scan, word);
    for (size_t n = 4; n < span_len(word); n++)
        roles |= roles_of(scan, (struct span){word.start, word.start + n}) |
                 roles_of(scan, (struct span){word.end - n, word.end});
    return roles & ROLE_JARGON || roles_of(scan, word) & ROLES_CODE;
}

/* A few words and a number, as in Velvet1988, or digits for letters, as in Tr0ub4dor. */
static bool is_made_up(const struct scan *scan, const struct census *value)
{
    unsigned n_words = 0, n_numbers = 0, n_scraps = 0, n_leet = 0;
    bool like_code = value->signs == value->operators; /* no sign but those of a+b */
    for (struct span word = {0}, part = {0, value->span.start};
         span_len(part = next_part(scan, part.end, value->span.end));) {
        char first = scan->text[part.start], before = peek(scan, part.start - 1);
        if (!is_of(first, DIGIT)) {
            bool acronym = like_code && !is_of(scan->text[part.end - 1], LOWER);   /* OpenSSL32 */
            n_scraps += acronym || span_len(part) < (is_of(first, UPPER) ? 2 : 3); /* 4aec8cd2 */
            if (like_code && holds_jargon(scan, part))
                return false; /* SalesReport24, Size*20 */
            n_words++;
            word = part;
        } else if (span_len(part) == 1 && is_of(before, ALPHA) && is_at(scan, part.end, LOWER)) {
            n_leet += is_any(first, "0134"); /* the 0 of r0ot */
        } else {
            bool suffix = part.end == value->span.end &&
                          value->signs == (before == '#' ||
                                           (before == '@' && span_len(part) <= 2)); /* React@18 */
            if ((suffix || !value->signs) && is_serial(scan, word, part))
                return false;
            n_numbers++;
        }
    }
    bool leet = n_leet && value->upper && n_scraps <= n_leet + 1; /* S3cr3t */
    return (leet || (!n_scraps && n_words <= 4)) && n_numbers <= 2;
}

/* For letters and digits with no space. */
static enum grade grade_of_mix(const struct scan *scan, const struct census *value)
{
    struct span span = value->span;
    bool both_cases = value->lower && value->upper;
    bool compound = value->has_separator || value->has_decimal; /* ann:Pw1, lib1.4 */
    uint64_t roles = value->symbols ? 0 : roles_within(scan, span);
    bool worded = roles & (ROLE_JARGON | ROLE_ENDING | ROLE_PRIVATE); /* lms-db-pass2 */
    bool joined = value->joiners && !both_cases && !value->symbols && /* prod-db-2 */
                  value->longest_run < MIN_RANDOM && (worded || !looks_random(scan, span));
    bool free_words = !compound && value->digits > 1 && !(roles & ~ROLE_EVERYDAY); /* velvet-88 */
    bool counted = roles & ROLE_JARGON && !value->upper && value->digits <= 2;     /* editor2 */
    if (counted || (joined && !(free_words && is_made_up(scan, value))))
        return GRADE_NAME;
    bool brief = span_len(span) + !!value->signs < MIN_PASSWORD;       /* hunter2 */
    bool pieces = value->joiners + value->symbols > value->signs + 2;  /* a.b.c.D1 */
    bool operators = value->signs && value->signs == value->operators; /* Fox+88 */
    bool sum = operators &&
               (value->signs > 1 || is_of(value->first, DIGIT) || value->digits < 2); /* 4+len */
    bool variable = value->signs == 1 && is_any(value->first, "$*&") &&
                    is_at(scan, span.start + 1, LOWER); /* $indent2 */
    if (brief || compound || pieces || sum || variable)
        return GRADE_MIXED;
    bool generated = both_cases && !value->joiners && looks_random(scan, span); /* xK9#mP2a */
    bool at_host =
        !both_cases && is_at(scan, span_after(scan, span, '@').start, LOWER); /* a@db12 */
    if (value->signs && !at_host && (generated || is_made_up(scan, value)))
        return both_cases ? GRADE_STRONG : GRADE_COINED;

    bool counter = value->digits == 1 && is_any(value->last, "012");      /* argument1 */
    bool model = value->upper == 1 && !value->joiners && !value->symbols; /* Galaxy23 */
    bool enough_digits = value->digits > (model ? 2 : 1) || (value->letters >= 9 && !counter);
    bool enough_letters = value->lower >= (both_cases ? 3 : 6); /* not shop2024 */
    if (!enough_digits || !enough_letters || !is_made_up(scan, value))
        return GRADE_MIXED;
    bool inner_number = !is_of(value->last, DIGIT) && !is_of(value->first, DIGIT); /* blue42fox */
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
        bool spaced_password = /* my Velvet1988! */
            value->blanks == 1 && !roles_of(scan, word_at(scan, value->span.start)) &&
            grade_of(scan, span_after(scan, value->span, ' ')) >= GRADE_LIKELY;
        return spaced_password ? GRADE_MIXED : GRADE_WORD;
    }
    if (value->digits)
        return grade_of_mix(scan, value);
    bool symbols = value->signs > value->operators + is_any(value->last, "!?$"); /* p@ss, not a+b */
    bool run_together = value->longest_run >= 18 && !value->upper; /* correcthorsebattery */
    bool scrambled = value->lower && (value->upper > 1 || value->letters >= 16) &&
                     looks_random(scan, value->span); /* xKqZp */
    return symbols || run_together || scrambled ? GRADE_MIXED : GRADE_WORD;
}

enum grade grade_as(const struct scan *scan, struct span span, bool literal)
{
    if (span_len(span) < MIN_VALUE || has_at(scan, span.start, REDACT_MASK) ||
        has_at(scan, span.start, "-----"))
        return GRADE_NONE;
    if (span_len(span) > GRADE_LIMIT)
        span.end = span.start + GRADE_LIMIT;
    spend(scan, 32 + 3 * span_len(span));
    struct census value = take_census(scan, span);
    bool may_be_code = !literal || !value.digits || value.has_field; /* $KEY even in a variable */
    if (is_generated(scan, &value))
        return GRADE_RANDOM;
    if (value.has_filler || value.has_mask_or_url ||
        (may_be_code && (is_reference(scan, &value) || is_code(scan, &value))) ||
        is_path(scan, &value))
        return GRADE_NONE;
    if (is_address(scan, &value) || is_technical(scan, &value))
        return GRADE_TERM;
    if (is_random(scan, &value))
        return is_public(scan, span) ? GRADE_TERM : GRADE_RANDOM;
    enum grade grade = grade_of_words(scan, &value);
    if (grade > GRADE_NAME)
        return grade;
    bool prefix_only = is_snip(scan, span.end) && is_any(value.last, "-_"); /* sk-... */
    bool keyword = roles_of(scan, span) & ROLE_KEYWORD;                     /* null */
    bool placeholder = roles_within(scan, span) & ROLE_PLACEHOLDER;         /* your-key-here */
    return prefix_only || keyword || placeholder ? GRADE_NONE : grade;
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
