/* How much a value, taken alone, looks like a secret. The stronger the label and the tighter its
 * tie to the value, the lower the grade that is masked. */
#pragma once

#include "scan.h"

/* Only this much of a value is looked at. */
#define GRADE_LIMIT 56
#define MIN_PASSWORD 8 /* with no label to vouch for it */

enum grade {
    GRADE_NONE,   /* a reference, code, a path, a keyword, a placeholder or armor */
    GRADE_TERM,   /* sha256, v1.2, PROJ-123, ann@example.com */
    GRADE_WORD,   /* postgres, db_pass, two words, 1234 */
    GRADE_NAME,   /* prod-db-2, 123456 */
    GRADE_MIXED,  /* hunter2, p@ss!, Windows11 */
    GRADE_LIKELY, /* Velvet1988: what a person makes up, as a password or as a name */
    GRADE_COINED, /* velvetfalcon42, Velvet_falcon42: words that no name would join so */
    GRADE_STRONG, /* Velvet1988!: what password rules ask for */
    GRADE_RANDOM, /* what a generator makes */
    GRADE_NEVER,  /* no value has this grade */
};

/* A `literal` cannot be code, whatever signs it holds. */
enum grade grade_as(const struct scan *scan, struct span span, bool literal);
#define grade_of(scan, value) grade_as(scan, value, false)
/* Marks the value if its grade is in this range, and returns whether it is. */
bool mark_between(struct scan *scan, struct span value, enum grade least, enum grade most);
#define mark_if(scan, value, least) mark_between(scan, value, least, GRADE_RANDOM)
/* Whether neighbouring letters and digits pair up as words never do. Says nothing of length. */
bool looks_random(const struct scan *scan, struct span span);

/* Whether random text starts as a public key, a picture or an address of content does. */
bool is_public(const struct scan *scan, struct span text);

/* name=value, rather than a password with = in it. */
bool is_setting(const struct scan *scan, struct span text);
/* The roles of all its parts together. */
uint64_t roles_within(const struct scan *scan, struct span span);
