/* Repeatable randomness, and credentials made of it, so that the source holds none. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* SplitMix64. Any state is a good seed. */
struct rng {
    uint64_t state;
};

uint64_t rng_next(struct rng *rng);
/* From zero to limit - 1. */
uint64_t rng_below(struct rng *rng, uint64_t limit);

#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define ALPHANUMERIC UPPER_CASE "abcdefghijklmnopqrstuvwxyz0123456789"
/* These strings live as long as the process. */
const char *rng_text(struct rng *rng, const char *alphabet, size_t len);
/* Shaped like a GitHub token, which a redactor knows with no context. */
const char *made_up_token(struct rng *rng);
