/* What the redactor knows, as data. The code beside this folder holds no vendor, tool or label. */
#pragma once

#include "../ascii.h"

/* What a word can mean. A word may have several roles, and case does not matter. */
enum role : uint64_t {
    /* Words that announce a secret */
    ROLE_PASSWORD = 1 << 0,  /* any value, even a plain word */
    ROLE_SECRET = 1 << 1,    /* a value that is no word or name */
    ROLE_KEY = 1 << 2,       /* a random value */
    ROLE_PARAMETER = 1 << 3, /* a random value, and only as name=value or a header */
    ROLE_PIN = 1 << 4,       /* digits */
    ROLE_COOKIE = 1 << 5,    /* a list of name=value */
    /* More about those */
    ROLE_EVERYDAY = 1 << 6, /* on its own, it usually means something else */
    ROLE_ENDING = 1 << 7,   /* counts at the end of a longer word: PGPASSWORD */
    ROLE_PHRASE = 1 << 8,   /* its value may hold spaces without quotes */
    ROLE_ACCOUNT = 1 << 9,  /* its value may be a user and a password */
    /* The other words of a name */
    ROLE_PRIVATE = 1 << 10,  /* makes a key a secret: api_key */
    ROLE_PUBLIC = 1 << 11,   /* makes a key harmless: cache_key */
    ROLE_HARMLESS = 1 << 12, /* and a token too: page_token */
    ROLE_ONE_TIME = 1 << 13, /* makes a code a secret: recovery_code */
    ROLE_SWITCH = 1 << 14,   /* makes the name that of a choice: --no-password */
    ROLE_ABOUT = 1 << 15,    /* the value describes the secret: token_url */
    ROLE_NEUTRAL = 1 << 16,  /* changes nothing: token_value */
    /* Words in values */
    ROLE_KEYWORD = 1 << 17,
    ROLE_PLACEHOLDER = 1 << 18,
    ROLE_TECHNICAL = 1 << 19, /* with digits, names a technology: sha256 */
    ROLE_EXTENSION = 1 << 20,
    ROLE_STORE = 1 << 21,  /* before a colon, says where a secret is kept: env:TOKEN */
    ROLE_SCHEME = 1 << 22, /* comes before the credential in a header */
    /* Words around values */
    ROLE_LINK = 1 << 23,       /* leads from a label to its value */
    ROLE_IDENTIFIER = 1 << 24, /* the random text after it is public */
    ROLE_VALUE = 1 << 25,      /* the second field of a name and value pair */
    ROLE_PRINTS = 1 << 26,     /* a command that writes its arguments */
    ROLE_FILTER = 1 << 27,     /* a command that works on any text; with PRINTS, copies it */
    /* Prefixes of random text */
    ROLE_ID_PREFIX = 1 << 28,
    ROLE_KEY_PREFIX = 1 << 29,
    ROLE_OWNER = 1 << 30,     /* an account itself, so the next word may be its password: root */
    ROLE_JARGON = 1ULL << 31, /* people name things with it, and seldom passwords: report */
    ROLE_PLACE = 1ULL << 32,  /* the next word says where or for whom: in */
    ROLE_OFFER = 1ULL << 33,  /* a code that only looks like a password follows: coupon */
    ROLE_SETS = 1ULL << 34,   /* the quoted text after it is one NAME=value: set */

    ROLES_LABEL = ROLE_PASSWORD | ROLE_SECRET | ROLE_KEY | ROLE_PARAMETER | ROLE_PIN | ROLE_COOKIE,
    ROLES_CODE = ROLE_KEY | ROLE_COOKIE | ROLE_ABOUT | ROLE_NEUTRAL | ROLE_TECHNICAL |
                 ROLE_IDENTIFIER | ROLE_JARGON,
};

/* Every table ends with a zeroed row. */

struct word_rule {
    uint64_t roles;
    const char *words; /* separated by spaces */
};
extern const struct word_rule label_words[], context_words[];

/* Labels that go beyond ASCII. They need no space around them, and only ASCII has its case folded.
 */
extern const struct word_rule foreign_labels[];

/* Alphabets of tokens, beside ALNUM and URLSAFE. */
#define DOTTED (NAME | MARK('~'))
#define ENCODED (DOTTED | BASE64 | MARK('%'))
#define WEBHOOK 0 /* the prefix is a public address, and the secret is in the path after it */

struct vendor_rule {
    const char *prefixes; /* separated by spaces; three bytes or more, and case matters */
    uint64_t alphabet;
    size_t min_len; /* of what follows the prefix, unless the text was cut there */
};
extern const struct vendor_rule vendor_rules[];

/* How random text starts when it is known to be public. Ends with NULL. */
extern const char *const public_prefixes[];

#define MAX_USAGES 5

struct tool_rule {
    const char *names; /* separated by spaces; no name is in two rows */
    const char *usages[MAX_USAGES];
};
extern const struct tool_rule tool_rules[];
