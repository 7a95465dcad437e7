/* Counts what is withheld, and says why: once for each session and reason, and in sum at the end.
 */
#pragma once

#include "consent.h"

#include "base/intmap.h"

/* A zeroed one is ready. */
struct withheld {
    uint64_t counts[N_REASONS];
    uint64_t total;
    struct intmap told;
};

void withheld_note(struct withheld *withheld, const struct item *item,
                   const struct verdict *verdict);
void withheld_say_totals(const struct withheld *withheld);
void withheld_free(struct withheld *withheld);

/* Warns of a configuration under which no session can leave, and of opt-outs that cover more than
 * was probably meant. */
void warn_of_configuration(struct consent *consent);
/* The part of that which `doctor` has no table for. */
void warn_of_stray(struct consent *consent);
