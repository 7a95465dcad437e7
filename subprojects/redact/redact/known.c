#include "known.h"

#include <stdlib.h>

#define START_LEN 8 /* so much of a value before an ellipsis is that value, cut short */

/* Stands for the start of one or more values. As a child or a sibling, zero is none. */
struct node {
    uint32_t child, sibling;
    uint32_t fallback; /* the longest end of this text that also starts a value */
    uint32_t queued;   /* the next node to link */
    uint32_t depth;
    uint32_t match_len; /* of the longest value that ends here */
    char byte;
};

static uint32_t child_of(const struct node *nodes, uint32_t parent, char byte)
{
    uint32_t child = nodes[parent].child;
    while (child && nodes[child].byte != byte)
        child = nodes[child].sibling;
    return child;
}

static uint32_t step(const struct node *nodes, uint32_t state, char byte)
{
    uint32_t next;
    while (!(next = child_of(nodes, state, byte)) && state)
        state = nodes[state].fallback;
    return next;
}

void known_free(struct known *known)
{
    if (known->nodes)
        explicit_bzero(known->nodes, known->n_nodes * sizeof *known->nodes);
    free(known->nodes);
}

/* realloc would leave a copy of the values behind. */
static bool grow(struct known *known, size_t capacity)
{
    struct node *nodes = capacity < UINT32_MAX ? calloc(capacity, sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    if (known->nodes)
        memcpy(nodes, known->nodes, known->n_nodes * sizeof *nodes);
    known_free(known);
    known->nodes = nodes;
    known->n_nodes += !known->n_nodes;
    known->capacity = capacity;
    return true;
}

bool known_add(struct known *known, const char *value, size_t len)
{
    if (known->n_nodes + len >= known->capacity && !grow(known, 2 * (known->n_nodes + len)))
        return false;
    struct node *nodes = known->nodes;
    uint32_t state = 0;
    for (size_t i = 0; i < len; i++) {
        uint32_t next = child_of(nodes, state, value[i]);
        if (!next) {
            next = known->n_nodes++;
            nodes[next] =
                (struct node){.sibling = nodes[state].child, .depth = i + 1, .byte = value[i]};
            nodes[state].child = next;
        }
        state = next;
        if (i + 4 <= len && i + 4 <= START_LEN)
            filter_add(&known->starts, 1, load_four(value + i));
    }
    nodes[state].match_len = len;
    if (!known->shortest || len < known->shortest)
        known->shortest = len;
    known->linked = false;
    return true;
}

/* Breadth first, since a fallback is nearer the root than its node. */
static void link_nodes(struct node *nodes)
{
    for (uint32_t parent = 0, last = 0;; parent = nodes[parent].queued) {
        for (uint32_t child = nodes[parent].child; child; child = nodes[child].sibling) {
            struct node *node = &nodes[child];
            node->fallback = parent ? step(nodes, nodes[parent].fallback, node->byte) : 0;
            if (node->match_len < node->depth)
                node->match_len = nodes[node->fallback].match_len;
            last = nodes[last].queued = child;
        }
        if (parent == last)
            return;
    }
}

void known_mark(struct known *known, struct scan *scan)
{
    if (!known->linked)
        link_nodes(known->nodes);
    known->linked = true;
    size_t window = known->shortest < START_LEN ? known->shortest : START_LEN;
    for (size_t at = 0, state = 0; *scan->allowance >= 0;) {
        /* No value starts up to the window's last four bytes, unless the filter has those. */
        while (!state && window >= 4 && at + window <= scan->len &&
               !filter_has(&known->starts, 1, load_four(scan->text + at + window - 4)))
            at += window - 3;
        if (at + (state ? 1 : window) > scan->len)
            return;
        state = step(known->nodes, state, scan->text[at++]);
        const struct node *node = &known->nodes[state];
        size_t len = node->depth >= START_LEN && is_snip(scan, at) ? node->depth : node->match_len;
        if (len)
            scan_mark_copy(scan, (struct span){at - len, at});
    }
}
