/* What a name such as DB_PASSWORD, x-api-key or refreshToken says about its value. */
#pragma once

#include "value.h"

#define MAX_NAME 64

enum strength {
    LABEL_NONE,
    LABEL_PARAMETER,
    LABEL_KEY,
    LABEL_SECRET,
    LABEL_PASSWORD,
};

struct label {
    struct span name;
    struct span word; /* the part of it that decides */
    enum strength strength;
    uint64_t roles; /* of that word */
    bool vague;     /* the word is an everyday one on its own, or unknown words follow it */
};

enum strength strength_of(uint64_t roles);
struct label label_of(const struct scan *scan, struct span name);
/* The roles of the labels among its words, whatever stands around them. */
uint64_t labels_within(const struct scan *scan, struct span text);

static inline bool mentions_secrets(const struct scan *scan, struct span text)
{
    return strength_of(labels_within(scan, text)) >= LABEL_KEY;
}

/* Marks the values under a label that heads a column, and returns whether it does. */
bool mark_column(struct scan *scan, const struct label *label);
/* Looks for the label's values in the words around it. `settled` says that syntax gave it one. */
void find_nearby(struct scan *scan, const struct label *label, bool settled);
/* Marks a seed phrase, or else groups or codes of one length, and returns where they end. */
size_t mark_series(struct scan *scan, const struct label *label, struct span first, bool linked);
/* Marks the value at `at` if it is a PIN and the label asks for one. */
bool mark_pin(struct scan *scan, const struct label *label, size_t at);

/* How surely the value is a literal that belongs to the label. */
enum tie {
    TIE_VARIABLE, /* NAME=value */
    TIE_LITERAL,  /* name=value, name: "value", --name value */
    TIE_LOOSE,    /* name: value, name = value, which may be code or a sentence */
    TIE_ARGUMENT, /* ("name", "value"), name == "value" */
    N_TIES,
};

/* Each returns whether it has dealt with what stands at `at`. */
/* A value in any form: a header's scheme, a list of cookies, a default or an account. */
bool mark_assigned(struct scan *scan, const struct label *label, size_t at, enum tie tie);
/* A single value. */
bool mark_if_secret(struct scan *scan, const struct label *label, size_t at, enum tie tie);
