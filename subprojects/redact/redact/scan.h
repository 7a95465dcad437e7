/* One pass over a text. The scanner offers each word that may matter to the rules, and they mark
 * the secrets. To keep time linear, a rule either looks a bounded way from its word, or marks what
 * it passed over, or records how far it got. To keep it short, rules pay for what they read. */
#pragma once

#include "ascii.h"
#include "lexicon.h"
#include "redact.h"

#define MASK_LEN (sizeof REDACT_MASK - 1)
#define SNIP_LEN 3 /* of either ellipsis */

/* A shorter text has no room for a label and a secret. */
#define MIN_SCANNED 8

struct span {
    size_t start;
    size_t end;
};

/* A byte for each byte of the text: whether it is secret. Cleared only once there is a secret. */
struct marks {
    char *bytes;
    size_t capacity;
    bool any;
    bool failed;
};

struct scan {
    const char *text;
    size_t len;
    const struct lexicon *lexicon;
    struct marks *marks;
    ptrdiff_t *allowance; /* of work, in bytes read; the scan stops once it is negative */
    /* How far each rule has read. */
    size_t token_end;
    size_t password_end;
    size_t nearby_end;
    size_t command_end;
    size_t here_end;
    size_t cookies_end;
    size_t phrase_end;
    size_t manifest_end;
    bool in_secret; /* the last manifest's kind was Secret */
};

/* The text has at least MIN_SCANNED bytes. */
void scan_text(struct scan *scan);
void scan_mark(struct scan *scan, struct span secret);
/* Marks a copy of a secret, unless that is a piece of a mask. */
void scan_mark_copy(struct scan *scan, struct span copy);
/* The next run of marked bytes. Without one, the empty end of the text. */
struct span next_marked(const struct scan *scan, size_t at);

/* The rules, by the file that holds them. */
void find_vendor_token(struct scan *scan, size_t start);      /* token.c */
void find_random_token(struct scan *scan, struct span word);  /* token.c */
void find_bare_password(struct scan *scan, struct span word); /* token.c */
void find_seed_phrase(struct scan *scan, size_t at);          /* series.c */
void find_in_string(struct scan *scan, size_t close);         /* series.c */
void find_labelled(struct scan *scan, struct span word);      /* assignment.c */
void find_foreign_labelled(struct scan *scan, size_t at);     /* nearby.c */
void find_userinfo(struct scan *scan, struct span word);      /* url.c */
void find_armored(struct scan *scan, size_t dashes);          /* pem.c */
void find_bare_key(struct scan *scan, size_t start);          /* pem.c */
void find_putty_key(struct scan *scan, size_t colon);         /* pem.c */
void find_in_manifest(struct scan *scan, struct span name);   /* manifest.c */
void find_here_input(struct scan *scan, size_t at);           /* command.c */
void find_in_command(struct scan *scan, struct span word);    /* command.c */

/* Zero outside the text, at either end: the position before the first wraps around. */
static inline char peek(const struct scan *scan, size_t at)
{
    return at < scan->len ? scan->text[at] : '\0';
}

static inline bool is_at(const struct scan *scan, size_t at, uint64_t set)
{
    return is_of(peek(scan, at), set);
}

static inline size_t span_len(struct span span)
{
    return span.end - span.start;
}

static inline void spend(const struct scan *scan, size_t work)
{
    *scan->allowance -= (ptrdiff_t)work;
}

static inline bool is_marked(const struct scan *scan, size_t at)
{
    return scan->marks->any && at < scan->len && scan->marks->bytes[at];
}

[[gnu::always_inline]] static inline bool has_at(const struct scan *scan, size_t at,
                                                 const char *literal)
{
    size_t len = strlen(literal);
    return peek(scan, at) == literal[0] && len <= scan->len - at &&
           !memcmp(scan->text + at, literal, len);
}

static inline bool span_is(const struct scan *scan, struct span span, const char *lower)
{
    return span_len(span) == strlen(lower) &&
           equal_folded(scan->text + span.start, lower, strlen(lower));
}

/* Past at most `limit` bytes of a set. */
static inline size_t skip(const struct scan *scan, size_t at, uint64_t set, size_t limit)
{
    size_t from = at, end = at < scan->len && limit < scan->len - at ? at + limit : scan->len;
    while (at < end && is_of(scan->text[at], set))
        at++;
    spend(scan, 2 + (at - from) / 2);
    return at;
}

static inline size_t skip_back(const struct scan *scan, size_t at, uint64_t set, size_t limit)
{
    size_t from = at, start = at > scan->len ? at : at > limit ? at - limit : 0;
    while (at > start && is_of(scan->text[at - 1], set))
        at--;
    spend(scan, 2 + (from - at) / 2);
    return at;
}

static inline bool is_all(const struct scan *scan, struct span span, uint64_t set)
{
    return skip(scan, span.start, set, span_len(span)) == span.end;
}

static inline bool holds(const struct scan *scan, struct span span, char c)
{
    return memchr(scan->text + span.start, c, span_len(span));
}

size_t escape_end(const struct scan *scan, size_t at);
size_t wide_blank_len(const struct scan *scan, size_t at);

/* Past the rest of an escape that a word starts in: the n of \n, the 3D of %3D, a colour's 32m. */
static inline size_t skip_escape(const struct scan *scan, size_t at)
{
    return is_at(scan, at - 1, ESCAPE) ? escape_end(scan, at) : at;
}

/* The start of the name or token that a word is in. */
static inline size_t start_of(const struct scan *scan, struct span word, uint64_t set)
{
    size_t start = skip_escape(scan, skip_back(scan, word.start, set, 64));
    return start < word.start ? start : word.start;
}

/* Also past one space that is not ASCII, as pasted text has. */
static inline size_t skip_blanks(const struct scan *scan, size_t at)
{
    at = skip(scan, at, BLANK, 64);
    return is_ascii(peek(scan, at)) ? at : skip(scan, at + wide_blank_len(scan, at), BLANK, 64);
}

/* What follows the first `separator`. Without one, the empty end. */
static inline struct span span_after(const struct scan *scan, struct span span, char separator)
{
    const char *found = memchr(scan->text + span.start, separator, span_len(span));
    return (struct span){found ? (size_t)(found - scan->text) + 1 : span.end, span.end};
}

/* The letters and digits that start, or end, here. */
static inline struct span word_at(const struct scan *scan, size_t at)
{
    return (struct span){at, skip(scan, at, ALNUM, 24)};
}

static inline struct span word_before(const struct scan *scan, size_t at)
{
    return (struct span){skip_back(scan, at, ALNUM, 24), at};
}

static inline const struct entry *entry_of(const struct scan *scan, struct span word)
{
    spend(scan, 8);
    return lexicon_find(scan->lexicon, scan->text + word.start, span_len(word));
}

static inline uint64_t roles_of(const struct scan *scan, struct span word)
{
    return entry_of(scan, word)->roles;
}

/* The next part of a name: dbPassword2 and DB_PASSWORD_2 have three each. Empty at the end. */
static inline struct span next_part(const struct scan *scan, size_t at, size_t end)
{
    const char *text = scan->text;
    while (at < end && !is_of(text[at], ALNUM))
        at++;
    struct span part = {at, at};
    while (at < end && is_of(text[at], UPPER))
        at++;
    uint64_t rest = at == part.start && at < end && is_of(text[at], DIGIT) ? DIGIT : LOWER;
    for (part.end = at; part.end < end && is_of(text[part.end], rest);)
        part.end++;
    if (at > part.start + 1 && part.end > at + 1)
        part.end = at - 1; /* the API of APIKey */
    spend(scan, 4 + span_len(part) / 2);
    return part;
}

/* Whether an ellipsis stands here. */
static inline bool is_snip(const struct scan *scan, size_t at)
{
    return has_at(scan, at, "...") || has_at(scan, at, "…");
}

/* Whether the text was cut here. An ellipsis inside a word may be part of a password. */
static inline bool is_cut(const struct scan *scan, size_t at)
{
    return is_snip(scan, at) && !is_at(scan, at + SNIP_LEN, ALNUM);
}

/* Whether a line break written as \n or \r stands here. */
static inline bool is_escaped_break(const struct scan *scan, size_t at)
{
    return peek(scan, at) == '\\' && is_any(peek(scan, at + 1), "nr");
}

static inline bool is_line_rest_empty(const struct scan *scan, size_t at)
{
    at = skip_blanks(scan, at);
    return is_at(scan, at, LINE_END) || is_escaped_break(scan, at) || peek(scan, at) == '#';
}

/* Past the blanks and the one line break that stand here, and the next line's indent. */
static inline size_t skip_to_next_line(const struct scan *scan, size_t at)
{
    at = skip_blanks(scan, at);
    at += peek(scan, at) == '\r';
    at += is_escaped_break(scan, at) ? 2 : peek(scan, at) == '\n';
    return skip_blanks(scan, at);
}
