/* Secrets that their own shape gives away, wherever they stand. */
#include "label.h"

#define MIN_CUT 6       /* what is left of a vendor's token before an ellipsis */
#define MIN_HINTED 16   /* after a prefix such as live_ or pat_ */
#define MIN_PREFIXED 28 /* after any other; most identifiers are shorter */
#define MIN_BARE 32
#define MAX_BARE 128

#define BETWEEN_WORDS (~(ALNUM | LINE_END))

static struct span body_at(const struct scan *scan, size_t at, uint64_t alphabet, size_t limit)
{
    struct span body = {at, at};
    for (char c; span_len(body) < limit && is_of(c = peek(scan, body.end), alphabet);) {
        if ((c == '.' && !is_at(scan, body.end + 1, URLSAFE)) || has_at(scan, body.end, "-->"))
            break;
        body.end++;
    }
    spend(scan, span_len(body));
    return body;
}

struct makeup {
    bool lower, upper, digit;
    size_t longest_run; /* of letters and digits */
};

static struct makeup makeup_of(const struct scan *scan, struct span span)
{
    uint64_t all = 0;
    size_t longest = 0;
    spend(scan, span_len(span));
    for (size_t at = span.start, run = 0; at < span.end; at++) {
        all |= byte_sets[(uint8_t)scan->text[at]];
        run = is_of(scan->text[at], ALNUM) ? run + 1 : 0;
        longest = MAX(run, longest);
    }
    return (struct makeup){all & LOWER, all & UPPER, all & DIGIT, longest};
}

/* Not sk-learn-upgrade-notes, npm_package_version or ghp_xxxxxxxx. */
static bool is_token_body(const struct scan *scan, struct span body, bool cut)
{
    struct makeup makeup = makeup_of(scan, body);
    if (memmem(scan->text + body.start, span_len(body), "xxxxxx", 6) ||
        memmem(scan->text + body.start, span_len(body), "XXXXXX", 6))
        return false;
    if (makeup.longest_run >= 4 && looks_random(scan, body))
        return true;
    bool camel_case = makeup.lower && makeup.upper && !makeup.digit;
    return !camel_case && makeup.longest_run >= (cut ? 8 : makeup.digit ? 10 : 16);
}

/* The long random segments of a path. */
static void mark_webhook(struct scan *scan, size_t at, size_t min_len)
{
    for (int n = 0; n < 8; n++) {
        struct span segment = {at, skip(scan, at, URLSAFE, SIZE_MAX)};
        bool cut = is_snip(scan, segment.end);
        if (span_len(segment) >= (cut ? MIN_CUT : min_len) && is_token_body(scan, segment, cut) &&
            skip(scan, at, DIGIT, SIZE_MAX) < segment.end)
            scan_mark(scan, segment);
        if (!is_any(peek(scan, segment.end), "/@"))
            return;
        at = segment.end + 1;
    }
}

void find_vendor_token(struct scan *scan, size_t start)
{
    const struct entry *prefix =
        lexicon_find_prefix(scan->lexicon, scan->text + start, scan->len - start);
    if (!prefix)
        return;
    const struct vendor_rule *rule = &vendor_rules[prefix->row - 1];
    size_t at = start + prefix->len;
    if (rule->alphabet == WEBHOOK) {
        mark_webhook(scan, at, rule->min_len);
        return;
    }
    struct span body = body_at(scan, at, rule->alphabet, 64);
    bool cut = is_snip(scan, body.end);
    if (span_len(body) < (cut ? MIN_CUT : rule->min_len) || !is_token_body(scan, body, cut))
        return;
    /* A short prefix may be the end of a name: my-task-as-1a2b... */
    if (prefix->len <= 4 && is_any(peek(scan, start - 1), "-_") && !makeup_of(scan, body).upper)
        return;
    /* The number of a bot or the ID of a key may come first. */
    struct span id = word_before(scan, start - (peek(scan, start - 1) == '.'));
    bool has_id = scan->text[start] == ':' ? is_at(scan, id.start, DIGIT)
                                           : id.end < start && looks_random(scan, id);
    struct span token = {has_id ? id.start : start + !is_of(scan->text[start], ALNUM),
                         body_at(scan, at, rule->alphabet, SIZE_MAX).end};
    scan_mark(scan, token);
    struct span next = {token.end + 1, skip(scan, token.end + 1, BASE64, 41)};
    if (span_len(token) == 20 && span_len(next) == 40) /* the other half of an AWS key */
        mark_if(scan, next, GRADE_RANDOM);
}

/* The roles of the few words before this place. */
static uint64_t roles_before(const struct scan *scan, size_t at, int n_words)
{
    size_t start = at;
    for (int n = 0; n < n_words; n++)
        start = skip_back(scan, skip_back(scan, start, BETWEEN_WORDS, 6), ALNUM, 24);
    return roles_within(scan, (struct span){start, at});
}

struct shape {
    struct span body; /* the token without the short words that it starts with */
    uint64_t prefix_roles;
    unsigned n_prefixes;
};

static struct shape shape_of(const struct scan *scan, struct span token)
{
    struct shape shape = {.body = token};
    for (;;) {
        struct span word = {shape.body.start, skip(scan, shape.body.start, ALNUM, 16)};
        struct makeup makeup = makeup_of(scan, word);
        uint64_t roles = roles_of(scan, word);
        bool plain = span_len(word) <= 6 ? !(makeup.lower && makeup.upper && makeup.digit)
                                         : span_len(word) <= 12 && !makeup.digit &&
                                               (!makeup.upper || !looks_random(scan, word));
        if (word.end >= token.end || !plain)
            return shape;
        if (shape.n_prefixes && scan->text[word.end] == '_' && token.end - word.end > MIN_BARE)
            roles &= ~ROLE_ID_PREFIX; /* whose token it is: acme_org_ */
        shape.prefix_roles |= roles;
        shape.n_prefixes++;
        shape.body.start = word.end + 1;
    }
}

/* Shapes whose mark is not at the front. */
static bool has_inner_mark(const struct scan *scan, struct span token)
{
    size_t len = span_len(token);
    if (has_at(scan, token.start + 4, "Q~")) /* Microsoft Entra */
        return len >= 37 || is_snip(scan, token.end);
    if (has_at(scan, token.start, "SK") && (len == 34 || is_snip(scan, token.end))) /* Twilio */
        return is_all(scan, (struct span){token.start + 2, token.end}, HEX_LIKE);
    return len > 35 && has_at(scan, token.start + 32, "-us") && /* Mailchimp */
           is_all(scan, (struct span){token.start, token.start + 32}, HEX_LIKE);
}

/* Whether the body is long enough for what comes before it, and where it stands. */
static bool is_long_enough(const struct scan *scan, struct span token, const struct shape *shape,
                           bool in_path)
{
    struct makeup makeup = makeup_of(scan, shape->body);
    bool mixed_case = makeup.lower && makeup.upper, cut = is_snip(scan, token.end);
    size_t len = span_len(shape->body);

    if (shape->prefix_roles & ROLE_KEY_PREFIX && shape->n_prefixes <= 4 &&
        (mixed_case || (!in_path && len >= 24)))
        return cut || len >= MIN_HINTED;
    if (shape->n_prefixes > 3 || makeup.longest_run < 10)
        return false;
    bool after_flag = has_at(scan, token.start - 4, " -") && peek(scan, token.start - 1) == ' ' &&
                      is_any(peek(scan, token.start - 2) | 0x20, "akpstw");
    if (!shape->n_prefixes)
        return mixed_case && makeup.digit && !in_path && peek(scan, token.end) != '=' &&
               !is_public(scan, token) && len >= (after_flag ? MIN_HINTED : MIN_BARE) &&
               (len <= MAX_BARE || makeup.longest_run < len);
    bool underscore = scan->text[shape->body.start - 1] == '_';
    if (in_path)
        return mixed_case && underscore && len >= MIN_BARE && is_at(scan, token.start, LOWER);
    struct span prefix = {token.start, shape->body.start - 1};
    bool vendor_like = span_len(prefix) <= 4 || looks_random(scan, prefix);
    if (is_all(scan, shape->body, HEX_LIKE)) /* people put words before hashes and UUIDs too */
        return (len >= MIN_BARE || (cut && underscore)) &&
               (makeup.longest_run < len ? vendor_like && underscore : vendor_like || underscore);
    return len >= MIN_PREFIXED || (cut && (underscore || mixed_case));
}

/* The general rule: random text, most often after a short prefix. */
static bool is_secret_shape(const struct scan *scan, struct span token)
{
    char before = peek(scan, token.start - 1), after = peek(scan, token.end);
    size_t last = skip_back(scan, token.end, ALNUM, 6);
    bool in_path = is_any(before, "/\\") || after == '/', file = peek(scan, last - 1) == '.';
    if (file || before == '+' || after == '+' || (in_path && is_all(scan, token, HEX_LIKE)))
        return false;
    struct shape shape = shape_of(scan, token);
    /* The more its shape says, the less the words before it count. */
    int n_words = shape.prefix_roles & ROLE_KEY_PREFIX || holds(scan, shape.body, '.') ? 0
                  : shape.n_prefixes                                                   ? 1
                                                                                       : 3;
    bool assigned = before == '=' || is_any(peek(scan, token.start - 2), "=: "); /* NextToken: */
    bool follows_id = has_at(scan, token.start - 5, "Id, "); /* Client(clientId, "VALUE") */
    uint64_t public = follows_id ? 0 : ROLE_IDENTIFIER | (assigned ? ROLE_HARMLESS : 0);
    return !(shape.prefix_roles & ROLE_ID_PREFIX) && is_long_enough(scan, token, &shape, in_path) &&
           looks_random(scan, shape.body) && !(roles_before(scan, token.start, n_words) & public);
}

/* /reset-password/VALUE */
static bool follows_label_in_path(const struct scan *scan, struct span token)
{
    if (peek(scan, token.start - 1) != '/' || span_len(token) < 20 ||
        span_len(span_after(scan, token, '.')))
        return false;
    struct label label = label_of(
        scan, (struct span){skip_back(scan, token.start - 1, URLSAFE, 32), token.start - 1});
    return label.strength >= (is_all(scan, token, HEX_LIKE) ? LABEL_SECRET : LABEL_KEY) &&
           !label.vague;
}

/* prefix_BASE64, whose slashes make it look like a path. */
static void mark_prefixed_base64(struct scan *scan, struct span word)
{
    struct span body = {skip_back(scan, word.start, BASE64, 64), skip(scan, word.end, BASE64, 64)};
    if (peek(scan, body.start - 1) != '_' || span_len(body) < MIN_BARE ||
        is_at(scan, body.end + (peek(scan, body.end) == '.'), NAME))
        return;
    struct span prefix = word_before(scan, body.start - 1);
    if (makeup_of(scan, body).upper && looks_random(scan, body) &&
        !(roles_of(scan, prefix) & ROLE_ID_PREFIX) && peek(scan, prefix.start - 1) != '/')
        scan_mark(scan, (struct span){prefix.start, skip(scan, body.end, BASE64, SIZE_MAX)});
}

/* A vendor's token with no space before it: -eghp_..., keysk-... */
static bool mark_glued(struct scan *scan, struct span token)
{
    size_t end = skip(scan, token.start + 1, LOWER, 12);
    if (!has_at(scan, token.start - 2, " -") &&
        !makeup_of(scan, (struct span){end, token.end}).upper)
        return false; /* task-1a2b... */
    for (size_t at = token.start + 1; at <= end && !is_marked(scan, token.end - 1); at++)
        find_vendor_token(scan, at);
    return is_marked(scan, token.end - 1);
}

/* Small letters and a number, as in velvetfalcon42, that no word before calls a name. */
static bool is_unnamed_coinage(const struct scan *scan, struct span word)
{
    size_t number = skip(scan, word.start, LOWER, 24), rest = skip(scan, number, DIGIT, 4);
    return number > word.start + 2 && rest > number + 1 &&
           skip(scan, rest, LOWER, 24) == word.end &&
           is_at(scan, word.start - 1, GAP | QUOTES | FOREIGN | any_of("=:>")) &&
           is_at(scan, word.end, GAP | QUOTES | FOREIGN | any_of(",;&<")) &&
           !(roles_before(scan, word.start, 1) & (ROLES_CODE | ROLE_PLACE | ROLE_ACCOUNT));
}

void find_random_token(struct scan *scan, struct span word)
{
    if (word.end <= scan->token_end || is_marked(scan, word.start))
        return;
    find_bare_key(scan, word.start);
    if (is_unnamed_coinage(scan, word))
        mark_between(scan, word, GRADE_COINED, GRADE_COINED);
    if (!looks_random(scan, word) && !has_at(scan, word.end - 1, "Q~"))
        return;
    size_t start = start_of(scan, word, DOTTED);
    start = skip(scan, start, ~ALNUM, 64);
    struct span token = {start, body_at(scan, word.end, DOTTED, SIZE_MAX).end};
    scan->token_end = token.end;

    if (is_any(peek(scan, token.start - 1), "+/") || is_any(peek(scan, token.end), "+/="))
        mark_prefixed_base64(scan, word);
    if (has_inner_mark(scan, token) || follows_label_in_path(scan, token) ||
        (!mark_glued(scan, token) && is_secret_shape(scan, token))) {
        scan_mark(scan, token);
        return;
    }
    /* The scanner knows a label by its last word, and so passes over SECRET_3 ?= VALUE. */
    size_t name_end = skip_back(scan, token.start, BETWEEN_WORDS, 6);
    if (is_at(scan, name_end, BLANK) && is_at(scan, name_end - 1, ALNUM))
        find_labelled(scan, word_before(scan, name_end));
}

/* Whether the sign after a word stands as it does in passwords, and not in code or an address. */
static bool is_password_sign(const struct scan *scan, struct span word, size_t end)
{
    char sign = scan->text[word.end], next = peek(scan, word.end + 1);
    bool after_number = is_of(scan->text[word.end - 1], DIGIT),
         capital = is_of(scan->text[word.start], UPPER);
    if (!is_of(next, ALNUM))
        return sign != '?' && (after_number || sign == '!'); /* Velvet88#, but not Image2x* */
    if (is_of(next, UPPER)) /* velvet$Tiger88, but not Outer$Inner12 or Sales2024!B12 */
        return is_at(scan, word.end + 2, LOWER) && (after_number || !capital || sign != '$');
    if (is_of(next, DIGIT)) /* Velvet@88, but not maxWidth*100 or My%20Files */
        return capital && end - word.end > 2 && skip(scan, word.end + 1, DIGIT, 8) + 1 >= end;
    return sign == '!' || ((after_number || capital) && sign != '@'); /* not Admin12@server */
}

/* Little but a password has words, a number and a sign. An e-mail address may be a user's name. */
void find_bare_password(struct scan *scan, struct span word)
{
    if (word.end < scan->password_end)
        return;
    struct span all = {start_of(scan, word, NAME | SIGN),
                       skip(scan, word.end, NAME | SIGN, GRADE_LIMIT)};
    scan->password_end = all.end;
    all.end -= is_any(scan->text[all.end - 1], ".?") && all.end > word.end + 1;
    char sign = scan->text[word.end], before = peek(scan, all.start - 1);
    bool inside = is_any(peek(scan, all.end), "=(/[{") || is_any(before, "\\{</");
    if (sign == '@' && before == '/' &&
        is_gap(peek(scan, word_before(scan, all.start - 1).start - 1)))
        mark_between(scan, (struct span){all.start, word.end}, GRADE_LIKELY,
                     GRADE_STRONG); /* a/pw@db */
    bool starts = all.start == word.start ? is_at(scan, all.start, ALPHA)
                                          : is_at(scan, all.start, sign == '@' ? ALPHA : UPPER);
    if (span_len(all) < MIN_PASSWORD || inside || !starts ||
        (sign != '@' && is_all(scan, all, ~DIGIT)))
        return;
    enum grade grade = grade_of(scan, all);
    struct label user = {all, all, LABEL_PARAMETER, ROLE_ACCOUNT | ROLE_OWNER, false};
    if (grade == GRADE_TERM && sign == '@')
        find_nearby(scan, &user, true);
    bool telling = is_any(sign, "!#$") || word.end + 1 == all.end;
    bool quoted = is_of(before, QUOTES) && peek(scan, all.end) == before && sign != '@';
    bool encoded = grade == GRADE_RANDOM && is_any(sign, "+?%*"); /* base64, or a URL */
    bool issue =
        sign == '#' && is_all(scan, (struct span){word.end + 1, all.end}, DIGIT) && /* Avahi#355 */
        all.end > word.end + 3 && !has_at(scan, word.end, "#19") && !has_at(scan, word.end, "#20");
    if (grade >= (telling ? GRADE_LIKELY : GRADE_STRONG) && !encoded && !issue &&
        !is_all(scan, all, ~LOWER) && (quoted || is_password_sign(scan, word, all.end)) &&
        !holds(scan, all, '.') &&
        !(roles_before(scan, all.start, 2) & ROLE_OFFER)) /* coupon code Spring2025! */
        scan_mark(scan, all);
}
