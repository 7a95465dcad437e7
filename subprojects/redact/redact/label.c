#include "label.h"

#define MAX_ENDING 11

enum strength strength_of(uint64_t roles)
{
    if (roles & ROLE_PASSWORD)
        return LABEL_PASSWORD;
    if (roles & (ROLE_SECRET | ROLE_COOKIE))
        return LABEL_SECRET;
    if (roles & (ROLE_KEY | ROLE_PIN))
        return LABEL_KEY;
    return roles & (ROLE_PARAMETER | ROLE_ACCOUNT | ROLE_PHRASE) ? LABEL_PARAMETER : LABEL_NONE;
}

[[gnu::always_inline]] static inline bool may_be_label(const struct scan *scan, struct span part)
{
    return filter_has(&scan->lexicon->filter, SET_LABELS,
                      tail_key(scan->text, part.end, span_len(part)));
}

/* The roles of a part. In PGPASSWORD or accesskey, they are the ending's, and `*before` takes
 * those of the rest. */
static inline uint64_t roles_of_part(const struct scan *scan, struct span part, uint64_t *before)
{
    uint64_t roles = roles_of(scan, part);
    size_t len = span_len(part);
    if (roles || len < 4 || !may_be_label(scan, part))
        return roles;
    for (size_t n = len - 1 < MAX_ENDING ? len - 1 : MAX_ENDING; n >= 3; n--) {
        roles = roles_of(scan, (struct span){part.end - n, part.end});
        if (roles & ROLE_ENDING) {
            *before = roles_of(scan, (struct span){part.start, part.end - n});
            return roles;
        }
    }
    return 0;
}

uint64_t labels_within(const struct scan *scan, struct span text)
{
    uint64_t all = 0, before;
    for (struct span part = {0, text.start};
         part.end < text.end && span_len(part = next_part(scan, part.end, text.end));)
        if (may_be_label(scan, part))
            all |= roles_of_part(scan, part, &before);
    return all;
}

static void take_word(const struct scan *scan, struct label *label, struct span part,
                      uint64_t roles, uint64_t before)
{
    enum strength strength = strength_of(roles);
    if (strength == LABEL_KEY && before & ROLE_PRIVATE && roles & (ROLE_ENDING | ROLE_PHRASE))
        strength = LABEL_SECRET;
    else if (before & ROLE_ONE_TIME &&
             (span_is(scan, part, "code") || span_is(scan, part, "codes")))
        strength = strength_of(roles = ROLE_SECRET | ROLE_PIN);
    else if (strength < LABEL_PASSWORD && !(roles & ROLE_PIN) &&
             before & (strength == LABEL_SECRET ? ROLE_HARMLESS : ROLE_PUBLIC))
        strength = LABEL_NONE;
    bool alone = span_len(part) == span_len(label->name) && roles_of(scan, part);
    bool action = part.start > label->name.start && before & (ROLE_SWITCH | ROLE_KEYWORD) &&
                  !(before & (ROLE_NEUTRAL | ROLE_PRIVATE | ROLE_EVERYDAY)); /* update_password */
    *label = (struct label){label->name, part, strength, strength ? roles : 0,
                            action || (alone && roles & ROLE_EVERYDAY)};
}

/* Takes in a part that follows the deciding word, or that comes before there is one. */
static void take_other(const struct scan *scan, struct label *label, struct span part,
                       uint64_t roles)
{
    /* Vault's secret_id is the one ID that is a secret. */
    bool secret_id = span_is(scan, part, "id") && part.end == label->name.end &&
                     span_is(scan, label->word, "secret");
    if ((roles & ROLE_ABOUT && !secret_id) || label->strength == LABEL_PARAMETER)
        *label = (struct label){.name = label->name};
    else if (!(roles & ROLE_NEUTRAL))
        label->vague = true;
}

struct label label_of(const struct scan *scan, struct span name)
{
    struct label label = {.name = name};
    spend(scan, 16);
    bool verdict = span_len(name) == 4 && has_at(scan, name.start, "PASS") && /* PASS: TestParse */
                   (has_at(scan, name.start - 4, "--- ") ||
                    span_is(scan, next_part(scan, name.end, MIN(name.end + 8, scan->len)), "test"));
    struct span last = word_before(scan, name.end);
    bool by_chance = span_len(last) >= 16 && looks_random(scan, last); /* base64 may end in Pw */
    if (verdict || by_chance || has_at(scan, name.start - 5, "sudo passwd "))
        return label;

    /* In a sentence, the word before counts as part of the name: API key, public key. */
    uint64_t before = 0;
    if (is_any(peek(scan, name.start - 1), " /") && peek(scan, name.end) != '=')
        before = roles_of(scan, word_before(scan, name.start - 1));
    for (struct span part = {0, name.start};
         span_len(part = next_part(scan, part.end, name.end));) {
        if (is_of(scan->text[part.start], DIGIT))
            continue;
        uint64_t roles = roles_of_part(scan, part, &before);
        if (strength_of(roles) > (label.strength ? LABEL_PARAMETER : LABEL_NONE))
            take_word(scan, &label, part, roles, before);
        else
            take_other(scan, &label, part, roles);
        bool lasts = roles & (ROLE_KEY | ROLE_TECHNICAL); /* PublicKeyToken */
        before = roles | (lasts ? before & ROLE_HARMLESS : 0);
    }
    if (label.strength == LABEL_PASSWORD &&
        (has_at(scan, name.start - 5, " and ") || peek(scan, name.start - 1) == '/'))
        label.roles |= ROLE_ACCOUNT;       /* user and password, user/pass */
    if (has_at(scan, name.start, "AUTH ")) /* the command of Redis and SMTP */
        return (struct label){name, name, LABEL_PASSWORD, label.roles, false};
    /* The last name of a path: /etc/passwd: No such file. */
    label.vague |= peek(scan, name.start - 1) == '/' && is_at(scan, name.start - 2, NAME) &&
                   peek(scan, name.end) != '/';
    return label;
}

bool mark_pin(struct scan *scan, const struct label *label, size_t at)
{
    if (!(label->roles & ROLE_PIN) || label->vague)
        return false;
    struct span pin = value_peek(scan, at).span;
    if (span_len(pin) < 4 || skip(scan, pin.start, DIGIT, 12) != pin.end)
        return false;
    scan_mark(scan, pin);
    return true;
}
