/* Values that are masked wherever they stand, in time that does not depend on how many there are.
 * They form an Aho-Corasick automaton. */
#pragma once

#include "scan.h"

/* Zeroed, it holds none. */
struct known {
    struct node *nodes; /* the first is the root */
    size_t n_nodes, capacity;
    size_t shortest;
    bool linked;          /* the nodes' fallbacks are up to date */
    struct filter starts; /* each four bytes in a row within the start of a value */
};

/* `len` is not zero. False when memory runs out. */
bool known_add(struct known *known, const char *value, size_t len);
/* The text of the scan is NAME=value. False when memory runs out. */
bool known_add_variable(struct known *known, struct scan *scan); /* environment.c */
/* There is at least one value. */
void known_mark(struct known *known, struct scan *scan);
/* Wipes the values too. */
void known_free(struct known *known);
