/* Syntax that ties a value to a label: assignments, fields, headers, flags, elements and calls. */
#include "label.h"

#define PAIR_FILLER ((GAP & ~ZERO) | QUOTES | any_of("\\,{<>/-:"))

/* The length of the operator that stands here and can give a name its value, or zero. */
static size_t operator_len(const struct scan *scan, size_t at)
{
    static const char operators[][7] = {"===", "==",  "=>",   "=",  ":=",  "::",     ":-", ":",
                                        "?=",  "+=",  "?\?=", "??", "||=", "||",     "<-", "->",
                                        "%3D", "%3A", "%3d",  "：", "＝",  "\\u003d"};
    char c = peek(scan, at);
    if (is_any(c, "=:") && !is_any(peek(scan, at + 1), "=>:-"))
        return 1;
    for (size_t i = 0;
         (is_any(c, "=:?+|<-%\\") || !is_ascii(c)) && i < sizeof operators / sizeof *operators; i++)
        if (c == operators[i][0] && has_at(scan, at, operators[i]))
            return strlen(operators[i]);
    return 0;
}

static enum tie tie_of(const struct scan *scan, const struct label *label, struct span sign,
                       size_t at)
{
    char symbol = scan->text[sign.start];
    bool tight = is_any(symbol, "=%") && at == sign.end;
    if (span_len(sign) == 2 && is_any(symbol, "=-") && !has_at(scan, sign.start, "=>"))
        return TIE_ARGUMENT;
    if (label->strength == LABEL_PARAMETER) /* or a header of a vendor's own */
        return tight || (peek(scan, label->name.start) | 0x20) == 'x' ? TIE_LITERAL : TIE_LOOSE;
    if (tight && is_all(scan, label->name, ~LOWER))
        return TIE_VARIABLE;
    struct value value = value_peek(scan, at);
    if (value.quoted)
        return TIE_LITERAL;
    size_t before = skip_back(scan, label->name.start, BLANK, 64);
    bool keyword_argument =
        is_any(peek(scan, value.span.end), ",)") || peek(scan, before - 1) == '(';
    if (tight)
        return keyword_argument ? TIE_LOOSE : TIE_LITERAL;
    /* A line that holds nothing else is configuration. */
    bool alone = (is_at(scan, before - 1, LINE_END) || is_escaped_break(scan, before - 2)) &&
                 is_line_rest_empty(scan, value.span.end);
    return alone && symbol == ':' && span_len(sign) == 1 ? TIE_LITERAL : TIE_LOOSE;
}

/* A name that is itself a value, with the secret in the next field: `name: X, value: secret`,
 * `<key>X</key><string>secret`, `--name X --value secret`. */
static bool mark_paired(struct scan *scan, const struct label *label, size_t at)
{
    for (int n = 0; n < 4; n++) {
        at = skip(scan, at, PAIR_FILLER, 48);
        if (peek(scan, at - 1) == '\\' && peek(scan, at) == 'n')
            at = skip(scan, at + 1, PAIR_FILLER, 48);
        struct span field = word_at(scan, at);
        at = field.end;
        if (!n && peek(scan, field.start - 1) == '/')
            continue; /* the name's closing tag */
        uint64_t roles = roles_of(scan, field);
        if (!(roles & (ROLE_VALUE | ROLE_JARGON | ROLE_KEYWORD)))
            return false;
        at = skip_blanks(scan, at + quote_len(scan, at));
        if (is_any(peek(scan, at), ":=>"))
            at = skip_blanks(scan, at + 1);
        else if (peek(scan, field.start - 1) != '-')
            return false;
        if (roles & ROLE_VALUE) {
            mark_assigned(scan, label, at, TIE_LITERAL);
            return true;
        }
        at = value_at(scan, at, 256).next;
    }
    return false;
}

/* user, password = "ann", "secret": the last name has the last value. */
static size_t skip_tuple(const struct scan *scan, const struct label *label, size_t sign, size_t at)
{
    if (!has_at(scan, label->name.start - 2, ", ") || peek(scan, sign - 1) != ' ')
        return at;
    size_t next = value_peek(scan, at + is_any(peek(scan, at), "([")).next;
    for (int n = 0; n < 4 && has_at(scan, next, ", ") && is_at(scan, next + 2, QUOTES); n++)
        next = value_peek(scan, at = next + 2).next;
    return at;
}

static bool mark_after_operator(struct scan *scan, const struct label *label, struct span sign)
{
    /* A scope, the scheme or user of a URL, or the type in an ARN. */
    if ((has_at(scan, label->name.start - 1, ":secret:") &&
         is_at(scan, label->name.start - 2, DIGIT)) ||
        has_at(scan, sign.start, "::") || has_at(scan, sign.start, "://") ||
        (span_is(scan, sign, ":") && has_at(scan, label->name.start - 3, "://")))
        return true;
    size_t at = skip_blanks(scan, sign.end);
    if (has_at(scan, at, "** ") || has_at(scan, at, "!!str ")) /* **Password:** and YAML's tag */
        at = skip_blanks(scan, skip(scan, at + 2, LOWER, 3));
    if (is_line_rest_empty(scan, at) && peek(scan, at) != '#')
        return false; /* it may be on the line below */
    if (span_is(scan, sign, "=") || span_is(scan, sign, ":="))
        at = skip_tuple(scan, label, sign.start, at);
    if (peek(scan, at) == '{' && mark_paired(scan, label, at))
        return true;
    /* After a colon and a word, a sentence may yet lead to the secret. */
    bool sentence = at > sign.end && !quote_len(scan, at) &&
                    (!is_any(peek(scan, at), "$<") || has_at(scan, at, "<%")) &&
                    !has_at(scan, at, "{{");
    return mark_assigned(scan, label, at, tie_of(scan, label, sign, at)) || !sentence;
}

/* <name>value, <name type="text">value, <entry key="name">value */
static bool mark_element(struct scan *scan, const struct label *label, size_t at)
{
    char before = peek(scan, label->name.start - 1);
    if (before == '<' && peek(scan, at) == ' ')
        at = skip(scan, at, ~any_of("<>"), MAX_NAME);
    if (peek(scan, at) != '>' || !(is_any(before, "<:") || is_of(before, QUOTES)))
        return false;
    at = skip_to_next_line(scan, at + 1);
    if (peek(scan, at) == '<' && peek(scan, at + 1) != '!')
        return false;
    size_t end = value_peek(scan, at).next;
    bool closed = peek(scan, skip_to_next_line(scan, end)) == '<';
    if (!closed && is_any(peek(scan, label->name.start - 2), ":=/"))
        return true; /* a placeholder: user:<password>@host */
    return mark_assigned(scan, label, at, closed ? TIE_LITERAL : TIE_ARGUMENT);
}

/* Returns whether the syntax says what the label's value is. */
static bool mark_tied(struct scan *scan, const struct label *label)
{
    size_t at = label->name.end;
    size_t size_end = skip(scan, at + 1, DIGIT, 4);
    if (peek(scan, at) == '[' && peek(scan, size_end) == ']')
        at = size_end + 1;
    else if (has_at(scan, at, "**"))
        at += 2;
    size_t quote = quote_len(scan, at);
    at += quote;
    if (quote ? is_any(peek(scan, at), "])") : peek(scan, at) == ']')
        at++;
    size_t next = skip_blanks(scan, at);

    struct span sign = {next, next + operator_len(scan, next)};
    if (span_len(sign))
        return mark_after_operator(scan, label, sign);
    if (mark_element(scan, label, at) || mark_paired(scan, label, at))
        return true;
    bool variable = next > at && is_all(scan, label->name, ~LOWER) && quote_len(scan, next);
    if (label->strength == LABEL_PARAMETER) /* set -x BW_SESSION "value", or cookies.txt */
        return (variable || peek(scan, at) == '\t') &&
               mark_if_secret(scan, label, next, TIE_LITERAL);
    if (mark_column(scan, label))
        return true;
    bool flag = scan->text[label->name.start] == '-';
    if (quote && peek(scan, next) == ',') {
        next = skip_blanks(scan, next + 1);
        return quote_len(scan, next) &&
               mark_assigned(scan, label, next, flag ? TIE_LITERAL : TIE_ARGUMENT);
    }
    /* Some files need no operator: ENV NAME value. */
    bool compound = span_len(label->word) < span_len(label->name);
    return next > at && (flag || compound) &&
           (mark_assigned(scan, label, next, flag ? TIE_LITERAL : TIE_LOOSE) || flag);
}

void find_labelled(struct scan *scan, struct span word)
{
    bool done = has_at(scan, word.end + 1, REDACT_MASK) ||
                (peek(scan, word.end) == ' ' && is_marked(scan, word.end + 1));
    if (span_len(word) > MAX_NAME || done ||
        (is_at(scan, word.end, NAME) && is_at(scan, word.end + 1, ALNUM)))
        return; /* the name goes on */
    struct span name = {start_of(scan, word, NAME), word.end};
    bool call = peek(scan, name.end) == '(';
    uint64_t roles = labels_within(scan, name);
    if (!strength_of(roles))
        return;
    struct label label = label_of(scan, name);
    /* A call's last words say what it does: passwordField.sendKeys(), loginAs(). */
    bool signs =
        (roles & (ROLE_SECRET | ROLE_ENDING | ROLE_EVERYDAY)) == ROLE_SECRET; /* hmac.new */
    if (call && (signs || roles & (ROLE_PASSWORD | ROLE_ACCOUNT | ROLE_PHRASE)))
        label = (struct label){name, name, strength_of(roles), roles, false};
    if (!label.strength)
        return;
    bool settled = call || mark_tied(scan, &label) || scan->text[name.start] == '.';
    bool one_word = peek(scan, name.end) == '=' || scan->text[name.start] == '-'; /* to a shell */
    bool grouped = label.roles & ROLE_PHRASE || peek(scan, name.end + 5) == ' ';  /* =abcd efgh */
    if (!one_word || !is_marked(scan, name.end + 1) || grouped)
        find_nearby(scan, &label, settled);
}
