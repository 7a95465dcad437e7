#include "random.h"

#include <string.h>

#include "must.h"

uint64_t rng_next(struct rng *rng)
{
    uint64_t z = rng->state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

uint64_t rng_below(struct rng *rng, uint64_t limit)
{
    return rng_next(rng) % limit;
}

const char *rng_text(struct rng *rng, const char *alphabet, size_t len)
{
    char *text = textf("%*s", (int)len, "");
    size_t n_letters = strlen(alphabet);
    for (size_t i = 0; i < len; i++)
        text[i] = alphabet[rng_below(rng, n_letters)];
    return text;
}

const char *made_up_token(struct rng *rng)
{
    return textf("ghp_%s", rng_text(rng, ALPHANUMERIC, 36));
}
